import java.util.*;
import java.util.function.*;
import java.util.stream.*;

public class Zoo {
    private static final Comparator<String> SHORTEST = Comparator.comparing(String::length);
    private final List<String> animals = new ArrayList<>();
    private final Predicate<String> isNew = name -> name != null && !animals.contains(name);

    public void admit(List<String> names) { if (names != null) names.stream().filter(isNew).forEach(animals::add); }
    public Optional<String> shortest() { return animals.stream().min(SHORTEST); }
    public OptionalLong longest() { return animals.stream().mapToLong(String::length).max(); }
    public Map<Integer, Long> lengths() { return animals.stream().collect(Collectors.groupingBy(String::length, Collectors.counting())); }
    public List<String> sorted() { return animals.stream().sorted().toList(); }
    public Stream<String> stream() { return animals.stream(); }
    public IntSupplier size() { return animals::size; }
}
