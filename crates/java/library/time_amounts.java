package java.time;

final class Duration implements TemporalAmount, Comparable<Duration>, Serializable {
    static final Duration ZERO = new Duration(0, 0);
    private long seconds;
    private int nano;
    private Duration(long seconds, int nano) { this.seconds = seconds; this.nano = nano; }
    static Duration $at(long nano, long seconds) { return new Duration(seconds, (int) nano); }
    static Duration of(long amount, TemporalUnit unit) { return ZERO.plus(amount, unit); }
    static Duration ofSeconds(long seconds, long nanos) { return new Duration($Time.add(seconds, Math.floorDiv(nanos, $Time.SECOND)), (int) Math.floorMod(nanos, $Time.SECOND)); }
    //each Days:86400 Hours:3600 Minutes:60 Seconds:1
    static Duration of#t(long amount) { return amount == 0 ? ZERO : new Duration($Time.times(amount, #W), 0); }
    long to#t() { return seconds / #W; }
    //end
    static Duration ofMillis(long millis) { return ofSeconds(Math.floorDiv(millis, 1000), Math.floorMod(millis, 1000) * 1000000); }
    static Duration ofNanos(long nanos) { return ofSeconds(0, nanos); }
    //each Days Hours Minutes Seconds Millis Nanos
    Duration plus#t(long amount) { return plus(of#t(amount)); }
    Duration minus#t(long amount) { return amount == Long.MIN_VALUE ? plus#t(Long.MAX_VALUE).plus#t(1) : plus#t(-amount); }
    //end

    static Duration between(Temporal start, Temporal end) {
        if (start instanceof LocalTime time) return apart(LocalTime.from(end).secondOfDay - time.secondOfDay, LocalTime.from(end).nano - time.nano);
        if (start instanceof LocalDateTime local) return between(local.toInstant(ZoneOffset.UTC), LocalDateTime.from(end).toInstant(ZoneOffset.UTC));
        if (start instanceof Instant instant) return apart(Instant.from(end).seconds - instant.seconds, Instant.from(end).nano - instant.nano);
        return ofSeconds(start.until(end, ChronoUnit.SECONDS));
    }

    private static Duration apart(long seconds, int nanos) { return new Duration(nanos < 0 ? seconds - 1 : seconds, nanos < 0 ? nanos + 1000000000 : nanos); }

    static Duration parse(CharSequence text) {
        String[] parts = $Parser.amounts(text, "(?:N)D)?(T(?:N)H)?(?:N)M)?(?:N)(?:[.,]([0-9]{0,9}))?S)?)?", "Duration");
        if (parts[3] != null && parts[3].length() == 1) throw new DateTimeParseException("Text cannot be parsed to a Duration", text, 0);
        Duration sum = ofDays($Parser.amount(parts[2], 13)).plusHours($Parser.amount(parts[4], 15)).plusMinutes($Parser.amount(parts[5], 16)).plusSeconds($Parser.amount(parts[6], 18));
        if (parts[7] != null) sum = sum.plusNanos($Time.nanos(parts[7]) * (parts[6].startsWith("-") ? -1 : 1));
        return parts[1].equals("-") ? sum.negated() : sum;
    }

    long getSeconds() { return seconds; }
    int getNano() { return nano; }
    boolean isZero() { return seconds == 0 && nano == 0; }
    boolean isNegative() { return seconds < 0; }
    long toMillis() { return in(1000000); }
    long toNanos() { return in(1); }
    long toDaysPart() { return toDays(); }
    int toHoursPart() { return (int) (toHours() % 24); }
    int toMinutesPart() { return (int) (toMinutes() % 60); }
    int toSecondsPart() { return (int) (seconds % 60); }
    int toMillisPart() { return nano / 1000000; }
    int toNanosPart() { return nano; }

    // In units of so many nanoseconds, at most a second's, rounded towards zero.
    private long in(long size) { return $Time.add($Time.times(seconds < 0 ? seconds + 1 : seconds, $Time.SECOND / size), (seconds < 0 ? nano - $Time.SECOND : nano) / size); }
    private BigInteger exact() { return BigInteger.valueOf(seconds).multiply(BigInteger.valueOf($Time.SECOND)).add(BigInteger.valueOf(nano)); }

    private static Duration ofExact(BigInteger nanos) {
        BigInteger second = BigInteger.valueOf($Time.SECOND), whole = nanos.divide(second);
        if (!whole.equals(BigInteger.valueOf(whole.longValue()))) throw new ArithmeticException("Exceeds capacity of Duration: " + nanos);
        return ofSeconds(whole.longValue(), nanos.remainder(second).longValue());
    }

    Duration plus(Duration other) { return ofSeconds($Time.add(seconds, other.seconds), nano + other.nano); }
    Duration minus(Duration other) { return minusSeconds(other.seconds).plusNanos(-other.nano); }
    Duration minus(long amount, TemporalUnit unit) { return amount == Long.MIN_VALUE ? plus(Long.MAX_VALUE, unit).plus(1, unit) : plus(-amount, unit); }

    Duration plus(long amount, TemporalUnit unit) {
        if ($Time.given(unit, "unit") != ChronoUnit.DAYS && unit.isDurationEstimated()) throw new UnsupportedTemporalTypeException("Unit must not have an estimated duration");
        Duration size = unit.getDuration();
        if (size.seconds == 0) return plus(ofSeconds(amount / ($Time.SECOND / size.nano), amount % ($Time.SECOND / size.nano) * size.nano));
        return plusSeconds($Time.times(amount, size.seconds));
    }

    Duration multipliedBy(long factor) {
        boolean isSmall = seconds == (int) seconds && factor == (int) factor;
        return isSmall ? ofSeconds(seconds * factor, nano * factor) : ofExact(exact().multiply(BigInteger.valueOf(factor)));
    }

    Duration dividedBy(long divisor) {
        if (divisor == 0) throw new ArithmeticException("Cannot divide by zero");
        return seconds == (int) seconds ? ofNanos(toNanos() / divisor) : ofExact(exact().divide(BigInteger.valueOf(divisor)));
    }

    long dividedBy(Duration divisor) {
        if ($Time.given(divisor, "divisor").isZero()) throw new ArithmeticException(isZero() ? "Division undefined" : "Division by zero");
        if (seconds != (int) seconds || divisor.seconds != (int) divisor.seconds) throw $Support.unsupported("Duration.dividedBy");
        return toNanos() / divisor.toNanos();
    }

    Duration negated() { return seconds == Long.MIN_VALUE ? multipliedBy(-1) : ofSeconds(-seconds, -nano); }
    Duration abs() { return seconds < 0 ? negated() : this; }
    Duration withSeconds(long seconds) { return new Duration(seconds, nano); }
    Duration withNanos(int nano) { return new Duration(seconds, $Time.check(nano, 0, 999999999, "NanoOfSecond")); }
    //each addTo:plus subtractFrom:minus
    Temporal #t(Temporal value) {
        if (seconds != 0) value = value.#W(seconds, ChronoUnit.SECONDS);
        return nano == 0 ? value : value.#W(nano, ChronoUnit.NANOS);
    }
    //end

    boolean equals(Object other) { return other instanceof Duration own && seconds == own.seconds && nano == own.nano; }
    int compareTo(Duration other) { return seconds == other.seconds ? nano - other.nano : $Time.order(seconds, other.seconds, 0); }
    int hashCode() { return Long.hashCode(seconds) + 51 * nano; }

    String toString() {
        boolean borrows = seconds < 0 && nano > 0;
        long whole = borrows ? seconds + 1 : seconds;
        String text = "PT" + Period.part(whole / 3600, "H") + Period.part(whole / 60 % 60, "M"), fraction = "." + $Time.padded(borrows ? $Time.SECOND - nano : nano, 9);
        if (whole % 60 == 0 && nano == 0 && whole != 0) return text;
        while (fraction.endsWith("0")) fraction = fraction.substring(0, fraction.length() - 1);
        return text + (seconds < 0 ? "-" : "") + Math.abs(whole % 60) + (nano == 0 ? "" : fraction) + "S";
    }
}

final class Period implements TemporalAmount, Serializable {
    static final Period ZERO = new Period(0, 0, 0);
    private int years, months, days;
    private Period(int years, int months, int days) { this.years = years; this.months = months; this.days = days; }
    static Period $at(long days, long months, long years) { return new Period((int) years, (int) months, (int) days); }
    static Period of(int years, int months, int days) { return years == 0 && months == 0 && days == 0 ? ZERO : new Period(years, months, days); }
    static Period ofWeeks(int weeks) { return ofDays(Math.multiplyExact(weeks, 7)); }
    static Period between(LocalDate start, LocalDate end) { return start.until(end); }
    //each Years:years Months:months Days:days
    static Period of#t(int #W) { return ZERO.with#t(#W); }
    int get#t() { return #W; }
    Period with#t(int #W) { return of(years, months, days); }
    Period plus#t(long amount) { return with#t(Math.toIntExact($Time.add(#W, amount))); }
    Period minus#t(long amount) { return plus#t(amount == Long.MIN_VALUE ? Long.MAX_VALUE : -amount); }
    //end

    static Period parse(CharSequence text) {
        String[] parts = $Parser.amounts(text, "(?:N)Y)?(?:N)M)?(?:N)W)?(?:N)D)?", "Period");
        Period sum = ZERO.plusYears($Parser.amount(parts[2], 9)).plusMonths($Parser.amount(parts[3], 9)).plusDays(7 * $Parser.amount(parts[4], 8) + $Parser.amount(parts[5], 9));
        return parts[1].equals("-") ? sum.negated() : sum;
    }

    //each plus minus
    Period #t(TemporalAmount amount) {
        if (!(amount instanceof Period other)) throw $Support.unsupported("Period.#t");
        return #tYears(other.years).#tMonths(other.months).#tDays(other.days);
    }
    //end
    //each addTo:plus subtractFrom:minus
    Temporal #t(Temporal value) {
        if (months == 0 && years != 0) value = value.#W(years, ChronoUnit.YEARS);
        else if (toTotalMonths() != 0) value = value.#W(toTotalMonths(), ChronoUnit.MONTHS);
        return days == 0 ? value : value.#W(days, ChronoUnit.DAYS);
    }
    //end
    Period multipliedBy(int factor) { return of(Math.multiplyExact(years, factor), Math.multiplyExact(months, factor), Math.multiplyExact(days, factor)); }
    Period negated() { return multipliedBy(-1); }
    Period normalized() { return of(Math.toIntExact(toTotalMonths() / 12), (int) (toTotalMonths() % 12), days); }
    long toTotalMonths() { return 12L * years + months; }
    boolean isZero() { return years == 0 && months == 0 && days == 0; }
    boolean isNegative() { return years < 0 || months < 0 || days < 0; }
    boolean equals(Object other) { return other instanceof Period own && years == own.years && months == own.months && days == own.days; }
    int hashCode() { return years + (months << 8 | months >>> 24) + (days << 16 | days >>> 16); }
    private static String part(long amount, String unit) { return amount == 0 ? "" : amount + unit; }
    String toString() { return isZero() ? "P0D" : "P" + part(years, "Y") + part(months, "M") + part(days, "D"); }
}

package java.time.temporal;

interface TemporalAccessor {}
interface TemporalAdjuster { Temporal adjustInto(Temporal value); }

interface Temporal extends TemporalAccessor {
    boolean isSupported(TemporalUnit unit);
    Temporal plus(long amount, TemporalUnit unit);
    long until(Temporal end, TemporalUnit unit);
    default Temporal minus(long amount, TemporalUnit unit) { throw $Support.unsupported("Temporal.minus"); }
    default Temporal plus(TemporalAmount amount) { throw $Support.unsupported("Temporal.plus"); }
    default Temporal minus(TemporalAmount amount) { throw $Support.unsupported("Temporal.minus"); }
}

// For the classes that can adjust a date in the JDK, but not here.
interface $NoAdjuster extends TemporalAdjuster {
    default Temporal adjustInto(Temporal value) { throw $Support.unsupported(getClass().getSimpleName() + ".adjustInto"); }
}

interface TemporalAmount {
    Temporal addTo(Temporal value);
    Temporal subtractFrom(Temporal value);
}

interface TemporalUnit {
    Duration getDuration();
    boolean isDurationEstimated();
    boolean isDateBased();
    boolean isTimeBased();
    long between(Temporal start, Temporal end);
}

class UnsupportedTemporalTypeException extends DateTimeException {
    UnsupportedTemporalTypeException(String message) { super(message); }
    UnsupportedTemporalTypeException(String message, Throwable cause) { super(message, cause); }
}

enum ChronoUnit implements TemporalUnit {
    NANOS(0, 1), MICROS(0, 1000), MILLIS(0, 1000000), SECONDS(1, 0), MINUTES(60, 0), HOURS(3600, 0), HALF_DAYS(43200, 0), DAYS(86400, 0), WEEKS(604800, 0),
    MONTHS(1), YEARS(12), DECADES(120), CENTURIES(1200), MILLENNIA(12000), ERAS(12000000000L), FOREVER(Long.MAX_VALUE, 999999999);
    private long seconds, months;
    private int nano;
    ChronoUnit(long seconds, int nano) { this.seconds = seconds; this.nano = nano; }
    ChronoUnit(long months) { seconds = months * 2629746; this.months = months; }
    private long nanos() { return seconds * $Time.SECOND + nano; }
    Duration getDuration() { return new Duration(seconds, nano); }
    boolean isDurationEstimated() { return !isTimeBased(); }
    boolean isDateBased() { return !isTimeBased() && this != FOREVER; }
    boolean isTimeBased() { return seconds < 86400; }
    long between(Temporal start, Temporal end) { return start.until(end, this); }
    String toString() { return this == HALF_DAYS ? "HalfDays" : $Time.display(this, TextStyle.FULL, Locale.US); }

    static ChronoUnit $for(Temporal value, TemporalUnit unit) {
        if ($Support.nonNull(unit) == ERAS || !(unit instanceof ChronoUnit own)) throw $Support.unsupported("TemporalUnit");
        if (!value.isSupported(unit)) throw new UnsupportedTemporalTypeException("Unsupported unit: " + unit);
        return own;
    }

    static Temporal $back(Temporal value, long amount, TemporalUnit unit) { return amount == Long.MIN_VALUE ? value.plus(Long.MAX_VALUE, unit).plus(1, unit) : value.plus(-amount, unit); }

    static long $grain(TemporalUnit unit) {
        if (unit.getDuration().seconds > 86400) throw new UnsupportedTemporalTypeException("Unit is too large to be used for truncation");
        return ((ChronoUnit) unit).nanos();
    }
}

final class TemporalAdjusters {
    private TemporalAdjusters() {}
    static TemporalAdjuster ofDateAdjuster(UnaryOperator<LocalDate> change) { return value -> change.apply(LocalDate.$in(value, null)).adjustInto(value); }
    static TemporalAdjuster firstDayOfMonth() { return ofDateAdjuster(date -> date.withDayOfMonth(1)); }
    static TemporalAdjuster lastDayOfMonth() { return ofDateAdjuster(date -> date.withDayOfMonth(date.lengthOfMonth())); }
    static TemporalAdjuster firstDayOfNextMonth() { return ofDateAdjuster(date -> date.withDayOfMonth(1).plusMonths(1)); }
    static TemporalAdjuster firstDayOfYear() { return ofDateAdjuster(date -> date.withDayOfYear(1)); }
    static TemporalAdjuster lastDayOfYear() { return ofDateAdjuster(date -> date.withDayOfYear(date.lengthOfYear())); }
    static TemporalAdjuster firstDayOfNextYear() { return ofDateAdjuster(date -> date.withDayOfYear(1).plusYears(1)); }
    static TemporalAdjuster next(DayOfWeek day) { return seeking(day, 1, 1); }
    static TemporalAdjuster nextOrSame(DayOfWeek day) { return seeking(day, 1, 0); }
    static TemporalAdjuster previous(DayOfWeek day) { return seeking(day, -1, 1); }
    static TemporalAdjuster previousOrSame(DayOfWeek day) { return seeking(day, -1, 0); }
    static TemporalAdjuster firstInMonth(DayOfWeek day) { return dayOfWeekInMonth(1, day); }
    static TemporalAdjuster lastInMonth(DayOfWeek day) { return dayOfWeekInMonth(-1, day); }

    static TemporalAdjuster dayOfWeekInMonth(int count, DayOfWeek day) {
        TemporalAdjuster end = count < 0 ? lastDayOfMonth() : firstDayOfMonth(), first = seeking($Time.given(day, "dayOfWeek"), count < 0 ? -1 : 1, 0);
        return ofDateAdjuster(date -> date.with(end).with(first).plusWeeks(count < 0 ? count + 1L : count - 1L));
    }

    private static TemporalAdjuster seeking(DayOfWeek day, int direction, int least) {
        int wanted = day.ordinal;
        return ofDateAdjuster(date -> date.plusDays(direction * (least + Math.floorMod(direction * (wanted - date.getDayOfWeek().ordinal) - least, 7))));
    }
}
