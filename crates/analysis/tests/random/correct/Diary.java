import java.time.*;
import java.util.*;

// Its exported tests pass on any day, and whatever the dice show.
class Diary {
    private final TreeMap<LocalDate, Duration> booked = new TreeMap<>();

    void book(LocalDate day, Duration length) {
        if (day == null || length == null || length.isNegative()) throw new IllegalArgumentException();
        booked.merge(day, length, Duration::plus);
    }

    LocalDate first() { return booked.isEmpty() ? null : booked.firstKey(); }
    List<Duration> lengths() { return new ArrayList<>(booked.values()); }
    LocalDateTime stamp() { return LocalDateTime.now(); }
    int luckyNumber() { return new Random().nextInt(1000); }
}
