package java.time;

// Dates and times of day. The solver runs this code, so order rests on one number, arithmetic needs no bit operations,
// and a value that is in range is so by the form of its term. The first fields of a class, and its `$at`, are those
// that src/datum/temporal.rs describes.

class DateTimeException extends RuntimeException {
    DateTimeException(String message) { this.message = message; }
    DateTimeException(String message, Throwable cause) { $init(message, cause); }
}

final class $Time {
    static final long SECOND = 1000000000, DAY = 86400 * SECOND, ORIGIN = 19723;
    static final int YEARS = 999999999;

    static int check(long value, long least, long most, String field) {
        if (value >= least && value <= most) return (int) value;
        String range = least + " - " + (field == "DayOfMonth" ? "28/31" : field == "DayOfYear" ? "365/366" : field == "YearOfEra" ? most + "/1000000000" : "" + most);
        throw new DateTimeException("Invalid value for " + field + " (valid values " + range + "): " + value);
    }

    static int year(long year) { return check(year, -YEARS, YEARS, "Year"); }
    static int month(long month) { return check(month, 1, 12, "MonthOfYear"); }
    static boolean isLeap(long year) { return Math.floorMod(year, 4L) == 0 && (Math.floorMod(year, 100L) != 0 || Math.floorMod(year, 400L) == 0); }
    static int length(int month, boolean leap) { return month == 2 ? leap ? 29 : 28 : month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31; }
    static long add(long a, long b) { return Math.unless(b > 0 && a > Long.MAX_VALUE - b || b < 0 && a < Long.MIN_VALUE - b, a + b); }
    static long times(long a, long positive) { return Math.unless(a > Long.MAX_VALUE / positive || a < Long.MIN_VALUE / positive, a * positive); }
    static int order(long a, long b, int gap) { return a < b ? Math.min(gap, -1) : a > b ? Math.max(gap, 1) : 0; }
    static <T> T given(T value, String name) { return Objects.requireNonNull(value, name); }

    static String padded(long value, int width) {
        String digits = "" + Math.abs(value);
        return (value < 0 ? "-" : "") + "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    static String fraction(int nano) {
        return nano == 0 ? "" : "." + padded(nano, 9).substring(0, nano % 1000000 == 0 ? 3 : nano % 1000 == 0 ? 6 : 9);
    }

    // The digits of a second's fraction, as nanoseconds.
    static int nanos(String digits) { return Integer.parseInt((digits + "000000000").substring(0, 9)); }

    static DateTimeException lacks(String wanted, TemporalAccessor value) {
        String type = $Support.nonNull(value).getClass().getName();
        return new DateTimeException("Unable to obtain " + wanted + " from TemporalAccessor: " + value + " of type " + type);
    }

    static String display(Enum<?> constant, TextStyle style, Locale locale) {
        if (!locale.name.equals("en") && !locale.name.equals("en_US")) throw $Support.unsupported("getDisplayName");
        String name = constant.name.charAt(0) + constant.name.substring(1).toLowerCase();
        return name.substring(0, style.ordinal < 2 ? name.length() : style.ordinal < 4 ? 3 : 1);
    }
}

enum DayOfWeek implements TemporalAccessor, TemporalAdjuster {
    MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY;
    private static final DayOfWeek[] ALL = values();
    static DayOfWeek from(TemporalAccessor value) { return value instanceof DayOfWeek own ? own : LocalDate.$in(value, "DayOfWeek").getDayOfWeek(); }
    static DayOfWeek of(int value) {
        if (value < 1 || value > 7) throw new DateTimeException("Invalid value for DayOfWeek: " + value);
        return ALL[value - 1];
    }
    int getValue() { return ordinal + 1; }
    DayOfWeek plus(long days) { return ALL[Math.floorMod(ordinal + days % 7, 7)]; }
    DayOfWeek minus(long days) { return plus(-(days % 7)); }
    String getDisplayName(TextStyle style, Locale locale) { return $Time.display(this, style, locale); }
    Temporal adjustInto(Temporal value) { return value.plus(ordinal - LocalDate.$in(value, null).getDayOfWeek().ordinal, ChronoUnit.DAYS); }
}

enum Month implements TemporalAccessor, TemporalAdjuster {
    JANUARY, FEBRUARY, MARCH, APRIL, MAY, JUNE, JULY, AUGUST, SEPTEMBER, OCTOBER, NOVEMBER, DECEMBER;
    private static final Month[] ALL = values();
    static Month from(TemporalAccessor value) { return value instanceof Month own ? own : value instanceof YearMonth both ? both.getMonth() : LocalDate.$in(value, "Month").getMonth(); }
    static Month of(int value) {
        if (value < 1 || value > 12) throw new DateTimeException("Invalid value for MonthOfYear: " + value);
        return ALL[value - 1];
    }
    int getValue() { return ordinal + 1; }
    Month plus(long months) { return ALL[Math.floorMod(ordinal + months % 12, 12)]; }
    Month minus(long months) { return plus(-(months % 12)); }
    int length(boolean leap) { return $Time.length(ordinal + 1, leap); }
    int minLength() { return length(false); }
    int maxLength() { return length(true); }
    int firstDayOfYear(boolean leap) { return new LocalDate(leap ? 0 : 1, ordinal + 1, 1).getDayOfYear(); }
    Month firstMonthOfQuarter() { return ALL[ordinal / 3 * 3]; }
    String getDisplayName(TextStyle style, Locale locale) { return $Time.display(this, style, locale); }
    Temporal adjustInto(Temporal value) { return value.plus(ordinal + 1 - LocalDate.$in(value, null).month, ChronoUnit.MONTHS); }
}

final class LocalDate implements Temporal, TemporalAdjuster, Comparable<LocalDate>, Serializable {
    static final LocalDate MIN = new LocalDate(-$Time.YEARS, 1, 1), MAX = new LocalDate($Time.YEARS, 12, 31), EPOCH = new LocalDate(1970, 1, 1);
    private int year, month, day;
    private long epochDay;

    // In both constructors years start in March, so that a leap day comes last.
    private LocalDate(int year, int month, int day) {
        long past = year + (month + 9L) / 12 - 1, leapDays = Math.floorDiv(past, 4) - Math.floorDiv(past, 100) + Math.floorDiv(past, 400);
        this.year = year; this.month = month; this.day = day;
        epochDay = 365 * past + leapDays + (153 * ((month + 9) % 12) + 2) / 5 + day - 719469;
    }

    private LocalDate(long epochDay) {
        long quarters = 4 * (epochDay + 719468) + 3;
        int inCentury = Math.floorMod(quarters, 146097) / 4 * 4 + 3, fifths = inCentury % 1461 / 4 * 5 + 308, months = fifths / 153;
        year = (int) (100 * Math.floorDiv(quarters, 146097) + inCentury / 1461 + months / 12);
        month = months % 12 + 1;
        day = fifths % 153 / 5 + 1;
        this.epochDay = epochDay;
    }

    static LocalDate $at(long day) { return new LocalDate(day + $Time.ORIGIN); }
    static LocalDate $clipped(int year, int month, int day) { return new LocalDate(year, month, Math.min(day, $Time.length(month, $Time.isLeap(year)))); }

    static LocalDate $in(TemporalAccessor value, String wanted) {
        if (value instanceof LocalDate date) return date;
        if (value instanceof LocalDateTime both) return both.date;
        if (value instanceof ZonedDateTime zoned) return zoned.local.date;
        if (wanted == null) throw $Support.unsupported(value.getClass().getSimpleName() + ".with");
        throw $Time.lacks(wanted, value);
    }

    static LocalDate from(TemporalAccessor value) { return $in($Time.given(value, "temporal"), "LocalDate"); }
    static LocalDate ofInstant(Instant instant, ZoneId zone) { return LocalDateTime.ofInstant(instant, zone).date; }
    static LocalDate of(int year, Month month, int day) { return of($Time.year(year), $Time.given(month, "month").ordinal + 1, day); }

    static LocalDate of(int year, int month, int day) {
        $Time.year(year);
        $Time.month(month);
        if ($Time.check(day, 1, 31, "DayOfMonth") > $Time.length(month, $Time.isLeap(year))) {
            throw new DateTimeException(day == 29 ? "Invalid date 'February 29' as '" + year + "' is not a leap year" : "Invalid date '" + Month.of(month) + " " + day + "'");
        }
        return new LocalDate(year, month, day);
    }

    static LocalDate ofYearDay(int year, int day) {
        LocalDate first = new LocalDate($Time.year(year), 1, 1);
        if ($Time.check(day, 1, 366, "DayOfYear") > first.lengthOfYear()) throw new DateTimeException("Invalid date 'DayOfYear 366' as '" + year + "' is not a leap year");
        return first.plusDays(day - 1);
    }

    static LocalDate ofEpochDay(long day) {
        $Time.check(day, -365243219162L, 365241780471L, "EpochDay");
        return new LocalDate(day);
    }

    int getYear() { return year; }
    int getMonthValue() { return month; }
    Month getMonth() { return Month.ALL[month - 1]; }
    int getDayOfMonth() { return day; }
    int getDayOfYear() { return (367 * month - 362) / 12 + day - (month <= 2 ? 0 : isLeapYear() ? 1 : 2); }
    DayOfWeek getDayOfWeek() { return DayOfWeek.ALL[Math.floorMod(epochDay + 3, 7)]; }
    long toEpochDay() { return epochDay; }
    boolean isLeapYear() { return $Time.isLeap(year); }
    int lengthOfMonth() { return $Time.length(month, isLeapYear()); }
    int lengthOfYear() { return isLeapYear() ? 366 : 365; }
    private long months() { return 12L * year + month - 1; }

    LocalDate withYear(int year) { return $clipped($Time.year(year), month, day); }
    LocalDate withMonth(int month) { return $clipped(year, $Time.month(month), day); }
    LocalDate withDayOfMonth(int day) { return of(year, month, day); }
    LocalDate withDayOfYear(int day) { return ofYearDay(year, day); }

    LocalDate plusDays(long days) {
        long sum = $Time.add(epochDay, days);
        // Just past the last date, it is the year that the JDK objects to.
        if (sum > MAX.epochDay && days <= 59 - day) $Time.year($Time.YEARS + 1);
        return days == 0 ? this : ofEpochDay(sum);
    }

    LocalDate plusWeeks(long weeks) { return plusDays($Time.times(weeks, 7)); }
    LocalDate plusMonths(long months) { return months == 0 ? this : $clipped($Time.year(Math.floorDiv(months += months(), 12)), Math.floorMod(months, 12) + 1, day); }
    LocalDate plusYears(long years) { return years == 0 ? this : $clipped($Time.year(year + years), month, day); }
    //each Days Weeks Months Years
    LocalDate minus#t(long amount) { return amount == Long.MIN_VALUE ? plus#t(Long.MAX_VALUE).plus#t(1) : plus#t(-amount); }
    //end

    LocalDate plus(long amount, TemporalUnit unit) {
        ChronoUnit own = ChronoUnit.$for(this, unit);
        return own.months > 0 ? own.months > 1 ? plusYears($Time.times(amount, own.months / 12)) : plusMonths(amount) : plusDays($Time.times(amount, own.seconds / 86400));
    }

    long until(Temporal end, TemporalUnit unit) {
        LocalDate other = from(end);
        ChronoUnit own = ChronoUnit.$for(this, unit);
        return own.months > 0 ? monthsUntil(other) / own.months : (other.epochDay - epochDay) / (own.seconds / 86400);
    }

    private long monthsUntil(LocalDate end) {
        long months = end.months() - months();
        return end.epochDay < epochDay ? Math.min(0, end.day > day ? months + 1 : months) : Math.max(0, end.day < day ? months - 1 : months);
    }

    Period until(LocalDate end) {
        long months = monthsUntil($Time.given(end, "temporal")), apart = end.months() - months();
        int days = end.day - day;
        if (months > apart) days -= end.lengthOfMonth();
        if (months < apart) days = end.day + Math.max(0, $Time.length((end.month + 10) % 12 + 1, end.isLeapYear()) - day);
        return new Period((int) (months / 12), (int) (months % 12), days);
    }

    Stream<LocalDate> datesUntil(LocalDate end) {
        if (end.epochDay < epochDay) throw new IllegalArgumentException(end + " < " + this);
        return LongStream.range(epochDay, end.epochDay).mapToObj(LocalDate::ofEpochDay);
    }
    Stream<LocalDate> datesUntil(LocalDate end, Period step) { throw $Support.unsupported("LocalDate.datesUntil"); }

    LocalDateTime atTime(LocalTime time) { return LocalDateTime.of(this, time); }
    LocalDateTime atTime(int hour, int minute) { return atTime(hour, minute, 0, 0); }
    LocalDateTime atTime(int hour, int minute, int second) { return atTime(hour, minute, second, 0); }
    LocalDateTime atTime(int hour, int minute, int second, int nano) { return atTime(LocalTime.of(hour, minute, second, nano)); }
    LocalDateTime atStartOfDay() { return atTime(LocalTime.MIN); }
    ZonedDateTime atStartOfDay(ZoneId zone) { return atStartOfDay().atZone(zone); }
    Temporal adjustInto(Temporal value) { return value.plus(epochDay - $in(value, null).epochDay, ChronoUnit.DAYS); }
    boolean isSupported(TemporalUnit unit) { return unit != null && unit.isDateBased(); }

    boolean isBefore(LocalDate other) { return epochDay < other.epochDay; }
    boolean isAfter(LocalDate other) { return epochDay > other.epochDay; }
    boolean isEqual(LocalDate other) { return epochDay == other.epochDay; }
    boolean equals(Object other) { return other instanceof LocalDate date && epochDay == date.epochDay; }
    int compareTo(LocalDate other) { return $Time.order(epochDay, other.epochDay, year != other.year ? year - other.year : month != other.month ? month - other.month : day - other.day); }
    int hashCode() { return year & -2048 ^ (year << 11) + (month << 6) + day; }
    String toString() { return (year > 9999 ? "+" : "") + new YearMonth(year, month) + "-" + $Time.padded(day, 2); }

    static LocalDate now() { return now(ZoneOffset.UTC); }
    static LocalDate now(ZoneId zone) { return now(Clock.system(zone)); }
    static LocalDate now(Clock clock) { return from(clock.$now()); }
    static LocalDate parse(CharSequence text) { return parse(text, DateTimeFormatter.ISO_LOCAL_DATE); }
    static LocalDate parse(CharSequence text, DateTimeFormatter formatter) { return (LocalDate) $Parser.read(text, formatter, "LocalDate"); }
    String format(DateTimeFormatter formatter) { return $Time.given(formatter, "formatter").format(this); }
    LocalDate with(TemporalAdjuster adjuster) { return (LocalDate) adjuster.adjustInto(this); }
    LocalDate plus(TemporalAmount amount) { return (LocalDate) amount.addTo(this); }
    LocalDate minus(TemporalAmount amount) { return (LocalDate) amount.subtractFrom(this); }
    LocalDate minus(long amount, TemporalUnit unit) { return (LocalDate) ChronoUnit.$back(this, amount, unit); }
}

final class LocalTime implements Temporal, TemporalAdjuster, Comparable<LocalTime>, Serializable {
    // `of` gives one object for each full hour, as the JDK's does.
    private static final LocalTime[] HOURS = new LocalTime[24];
    static { for (int hour = 0; hour < 24; hour++) HOURS[hour] = new LocalTime(60 * hour, 0, 0); }
    static final LocalTime MIN = HOURS[0], MIDNIGHT = MIN, NOON = HOURS[12], MAX = new LocalTime($Time.DAY - 1);
    private int hour, minute, second, nano, secondOfDay;
    private long nanoOfDay;
    private LocalTime(long nanos) { this((int) (nanos / $Time.SECOND / 60), (int) (nanos / $Time.SECOND % 60), (int) (nanos % $Time.SECOND)); nanoOfDay = nanos; }

    private LocalTime(int minutes, int second, int nano) {
        hour = minutes / 60; minute = minutes % 60; this.second = second; this.nano = nano;
        secondOfDay = 60 * minutes + second;
        nanoOfDay = secondOfDay * $Time.SECOND + nano;
    }

    static LocalTime $at(long nano, long second, long minutes) { return new LocalTime((int) minutes, (int) second, (int) nano); }
    static LocalTime ofInstant(Instant instant, ZoneId zone) { return LocalDateTime.ofInstant(instant, zone).time; }
    static LocalTime ofSecondOfDay(long second) { return new LocalTime($Time.check(second, 0, 86399, "SecondOfDay") * $Time.SECOND); }
    static LocalTime ofNanoOfDay(long nano) { $Time.check(nano, 0, $Time.DAY - 1, "NanoOfDay"); return new LocalTime(nano); }
    static LocalTime of(int hour, int minute) { return of(hour, minute, 0, 0); }
    static LocalTime of(int hour, int minute, int second) { return of(hour, minute, second, 0); }

    static LocalTime of(int hour, int minute, int second, int nano) {
        int minutes = 60 * $Time.check(hour, 0, 23, "HourOfDay") + $Time.check(minute, 0, 59, "MinuteOfHour");
        return minute == 0 && second == 0 && nano == 0 ? HOURS[hour] : new LocalTime(minutes, $Time.check(second, 0, 59, "SecondOfMinute"), $Time.check(nano, 0, 999999999, "NanoOfSecond"));
    }

    static LocalTime from(TemporalAccessor value) {
        if ($Time.given(value, "temporal") instanceof LocalTime time) return time;
        if (value instanceof LocalDateTime || value instanceof ZonedDateTime) return LocalDateTime.from(value).time;
        throw $Time.lacks("LocalTime", value);
    }

    //each Hour:hour Minute:minute Second:second Nano:nano
    int get#t() { return #W; }
    LocalTime with#t(int #W) { return of(hour, minute, second, nano); }
    LocalTime minus#ts(long amount) { return plus#ts(-(amount % $Time.DAY)); }
    //end
    //each Hours:HOURS Minutes:MINUTES Seconds:SECONDS Nanos:NANOS
    LocalTime plus#t(long amount) { return plus(amount, ChronoUnit.#W); }
    //end
    int toSecondOfDay() { return secondOfDay; }
    long toNanoOfDay() { return nanoOfDay; }

    LocalTime plus(long amount, TemporalUnit unit) {
        long size = ChronoUnit.$for(this, unit).nanos();
        return new LocalTime(Math.floorMod(nanoOfDay + Math.floorMod(amount, $Time.DAY / size) * size, $Time.DAY));
    }

    long until(Temporal end, TemporalUnit unit) { return (from(end).nanoOfDay - nanoOfDay) / ChronoUnit.$for(this, unit).nanos(); }
    LocalTime truncatedTo(TemporalUnit unit) { return new LocalTime(nanoOfDay - nanoOfDay % ChronoUnit.$grain(unit)); }
    LocalDateTime atDate(LocalDate date) { return LocalDateTime.of(date, this); }
    boolean isSupported(TemporalUnit unit) { return unit != null && unit.isTimeBased(); }

    Temporal adjustInto(Temporal value) {
        if (value instanceof LocalDateTime both) return atDate(both.date);
        if (value instanceof LocalTime) return this;
        throw $Support.unsupported("LocalTime.adjustInto");
    }

    boolean isBefore(LocalTime other) { return nanoOfDay < other.nanoOfDay; }
    boolean isAfter(LocalTime other) { return nanoOfDay > other.nanoOfDay; }
    boolean equals(Object other) { return other instanceof LocalTime time && nanoOfDay == time.nanoOfDay; }
    int compareTo(LocalTime other) { return $Time.order(nanoOfDay, other.nanoOfDay, 0); }
    int hashCode() { return Long.hashCode(nanoOfDay); }
    String toString() { return $Time.padded(hour, 2) + ":" + $Time.padded(minute, 2) + (second + nano == 0 ? "" : ":" + $Time.padded(second, 2) + $Time.fraction(nano)); }

    static LocalTime now() { return now(ZoneOffset.UTC); }
    static LocalTime now(ZoneId zone) { return now(Clock.system(zone)); }
    static LocalTime now(Clock clock) { return from(clock.$now()); }
    static LocalTime parse(CharSequence text) { return parse(text, DateTimeFormatter.ISO_LOCAL_TIME); }
    static LocalTime parse(CharSequence text, DateTimeFormatter formatter) { return (LocalTime) $Parser.read(text, formatter, "LocalTime"); }
    String format(DateTimeFormatter formatter) { return $Time.given(formatter, "formatter").format(this); }
    LocalTime with(TemporalAdjuster adjuster) { return (LocalTime) adjuster.adjustInto(this); }
    LocalTime plus(TemporalAmount amount) { return (LocalTime) amount.addTo(this); }
    LocalTime minus(TemporalAmount amount) { return (LocalTime) amount.subtractFrom(this); }
    LocalTime minus(long amount, TemporalUnit unit) { return (LocalTime) ChronoUnit.$back(this, amount, unit); }
}

final class LocalDateTime implements Temporal, $NoAdjuster, Comparable<LocalDateTime>, Serializable {
    static final LocalDateTime MIN = new LocalDateTime(LocalDate.MIN, LocalTime.MIN), MAX = new LocalDateTime(LocalDate.MAX, LocalTime.MAX);
    private LocalDate date;
    private LocalTime time;
    private LocalDateTime(LocalDate date, LocalTime time) { this.date = date; this.time = time; }
    static LocalDateTime $at(long nano, long second, long minutes, long day) { return new LocalDateTime(LocalDate.$at(day), LocalTime.$at(nano, second, minutes)); }
    static LocalDateTime of(LocalDate date, LocalTime time) { return new LocalDateTime($Time.given(date, "date"), $Time.given(time, "time")); }
    //each int Month
    static LocalDateTime of(int year, #t month, int day, int hour, int minute) { return of(year, month, day, hour, minute, 0, 0); }
    static LocalDateTime of(int year, #t month, int day, int hour, int minute, int second) { return of(year, month, day, hour, minute, second, 0); }
    static LocalDateTime of(int year, #t month, int day, int hour, int minute, int second, int nano) { return LocalDate.of(year, month, day).atTime(hour, minute, second, nano); }
    //end
    static LocalDateTime ofInstant(Instant instant, ZoneId zone) { return ofEpochSecond($Time.given(instant, "instant").seconds, instant.nano, $Time.given(zone, "zone").offset()); }

    static LocalDateTime ofEpochSecond(long second, int nano, ZoneOffset offset) {
        $Time.check(nano, 0, 999999999, "NanoOfSecond");
        second += offset.seconds;
        return new LocalDateTime(LocalDate.ofEpochDay(Math.floorDiv(second, 86400)), new LocalTime(Math.floorMod(second, 86400) * $Time.SECOND + nano));
    }

    static LocalDateTime from(TemporalAccessor value) {
        if ($Time.given(value, "temporal") instanceof LocalDateTime both) return both;
        if (value instanceof ZonedDateTime zoned) return zoned.local;
        throw $Time.lacks("LocalDateTime", value);
    }

    LocalDate toLocalDate() { return date; }
    LocalTime toLocalTime() { return time; }
    //each Year:int MonthValue:int Month:Month DayOfMonth:int DayOfYear:int DayOfWeek:DayOfWeek
    #W get#t() { return date.get#t(); }
    //end
    //each Year Month DayOfMonth DayOfYear
    LocalDateTime with#t(int value) { return date.with#t(value).atTime(time); }
    //end
    //each Hour Minute Second Nano
    int get#t() { return time.get#t(); }
    LocalDateTime with#t(int value) { return date.atTime(time.with#t(value)); }
    //end
    //each Years:YEARS Months:MONTHS Weeks:WEEKS Days:DAYS Hours:HOURS Minutes:MINUTES Seconds:SECONDS Nanos:NANOS
    LocalDateTime plus#t(long amount) { return plus(amount, ChronoUnit.#W); }
    LocalDateTime minus#t(long amount) { return minus(amount, ChronoUnit.#W); }
    //end

    LocalDateTime plus(long amount, TemporalUnit unit) {
        if (!unit.isTimeBased()) return date.plus(amount, unit).atTime(time);
        // JDK 17 takes every 256 half days for one day.
        if (unit == ChronoUnit.HALF_DAYS) return plusDays(amount / 256).plusHours(amount % 256 * 12);
        long size = ((ChronoUnit) unit).nanos(), nanos = time.nanoOfDay + Math.floorMod(amount, $Time.DAY / size) * size;
        return new LocalDateTime(date.plusDays(Math.floorDiv(amount, $Time.DAY / size) + nanos / $Time.DAY), new LocalTime(nanos % $Time.DAY));
    }

    long until(Temporal end, TemporalUnit unit) {
        LocalDateTime other = from(end);
        long days = other.date.epochDay - date.epochDay, nanos = other.time.nanoOfDay - time.nanoOfDay;
        int carry = days > 0 && nanos < 0 ? -1 : days < 0 && nanos > 0 ? 1 : 0;
        if (!unit.isTimeBased()) return date.until(new LocalDate(other.date.epochDay + carry), unit);
        long size = ((ChronoUnit) unit).nanos();
        return $Time.add($Time.times(days + carry, $Time.DAY / size), (nanos - carry * $Time.DAY) / size);
    }

    LocalDateTime truncatedTo(TemporalUnit unit) { return date.atTime(time.truncatedTo(unit)); }
    long toEpochSecond(ZoneOffset offset) { return 86400 * date.epochDay + time.toSecondOfDay() - $Time.given(offset, "offset").seconds; }
    Instant toInstant(ZoneOffset offset) { return new Instant(toEpochSecond(offset), time.nano); }
    ZonedDateTime atZone(ZoneId zone) { return new ZonedDateTime(this, $Time.given(zone, "zone")); }
    boolean isSupported(TemporalUnit unit) { return unit != null && unit != ChronoUnit.FOREVER; }

    boolean isBefore(LocalDateTime other) { return compareTo(other) < 0; }
    boolean isAfter(LocalDateTime other) { return compareTo(other) > 0; }
    boolean isEqual(LocalDateTime other) { return compareTo(other) == 0; }
    boolean equals(Object other) { return other instanceof LocalDateTime both && date.equals(both.date) && time.equals(both.time); }
    int compareTo(LocalDateTime other) { return date.isEqual(other.date) ? time.compareTo(other.time) : date.compareTo(other.date); }
    int hashCode() { return date.hashCode() ^ time.hashCode(); }
    String toString() { return date + "T" + time; }

    static LocalDateTime now() { return now(ZoneOffset.UTC); }
    static LocalDateTime now(ZoneId zone) { return now(Clock.system(zone)); }
    static LocalDateTime now(Clock clock) { return from(clock.$now()); }
    static LocalDateTime parse(CharSequence text) { return parse(text, DateTimeFormatter.ISO_LOCAL_DATE_TIME); }
    static LocalDateTime parse(CharSequence text, DateTimeFormatter formatter) { return (LocalDateTime) $Parser.read(text, formatter, "LocalDateTime"); }
    String format(DateTimeFormatter formatter) { return $Time.given(formatter, "formatter").format(this); }
    LocalDateTime with(TemporalAdjuster adjuster) { return (LocalDateTime) adjuster.adjustInto(this); }
    LocalDateTime plus(TemporalAmount amount) { return (LocalDateTime) amount.addTo(this); }
    LocalDateTime minus(TemporalAmount amount) { return (LocalDateTime) amount.subtractFrom(this); }
    LocalDateTime minus(long amount, TemporalUnit unit) { return (LocalDateTime) ChronoUnit.$back(this, amount, unit); }
}

final class YearMonth implements Temporal, $NoAdjuster, Comparable<YearMonth>, Serializable {
    private int year, month;
    private long count;
    private YearMonth(int year, int month) { this.year = year; this.month = month; count = 12L * year + month - 1; }
    private YearMonth(long count) { year = (int) Math.floorDiv(count, 12); month = Math.floorMod(count, 12) + 1; this.count = count; }
    static YearMonth $at(long month) { return new YearMonth(month + 2024 * 12); }
    static YearMonth of(int year, int month) { return new YearMonth($Time.year(year), $Time.month(month)); }
    static YearMonth of(int year, Month month) { return of(year, $Time.given(month, "month").ordinal + 1); }
    static YearMonth from(TemporalAccessor value) { return value instanceof YearMonth own ? own : new YearMonth(LocalDate.$in($Time.given(value, "temporal"), "YearMonth").months()); }
    int getYear() { return year; }
    int getMonthValue() { return month; }
    Month getMonth() { return Month.ALL[month - 1]; }
    boolean isLeapYear() { return $Time.isLeap(year); }
    boolean isValidDay(int day) { return day >= 1 && day <= lengthOfMonth(); }
    int lengthOfMonth() { return $Time.length(month, isLeapYear()); }
    int lengthOfYear() { return isLeapYear() ? 366 : 365; }
    LocalDate atDay(int day) { return LocalDate.of(year, month, day); }
    LocalDate atEndOfMonth() { return LocalDate.$clipped(year, month, 31); }
    YearMonth withYear(int year) { return of(year, month); }
    YearMonth withMonth(int month) { return of(year, month); }
    YearMonth plusMonths(long months) { $Time.year(Math.floorDiv(count + months, 12)); return new YearMonth(count + months); }
    YearMonth plusYears(long years) { return new YearMonth($Time.year(year + years), month); }
    YearMonth minusMonths(long months) { return minus(months, ChronoUnit.MONTHS); }
    YearMonth minusYears(long years) { return minus(years, ChronoUnit.YEARS); }
    YearMonth plus(long amount, TemporalUnit unit) { return ChronoUnit.$for(this, unit).months > 1 ? plusYears($Time.times(amount, ((ChronoUnit) unit).months / 12)) : plusMonths(amount); }
    long until(Temporal end, TemporalUnit unit) { return (from(end).count - count) / ChronoUnit.$for(this, unit).months; }
    boolean isSupported(TemporalUnit unit) { return unit instanceof ChronoUnit own && own.months > 0; }
    boolean isBefore(YearMonth other) { return count < other.count; }
    boolean isAfter(YearMonth other) { return count > other.count; }
    boolean equals(Object other) { return other instanceof YearMonth own && count == own.count; }
    int compareTo(YearMonth other) { return $Time.order(count, other.count, year != other.year ? year - other.year : month - other.month); }
    int hashCode() { return year ^ month << 27; }
    String toString() { return $Time.padded(year, 4) + "-" + $Time.padded(month, 2); }

    static YearMonth now() { return now(ZoneOffset.UTC); }
    static YearMonth now(ZoneId zone) { return now(Clock.system(zone)); }
    static YearMonth now(Clock clock) { return from(clock.$now()); }
    static YearMonth parse(CharSequence text) { return parse(text, DateTimeFormatter.$iso("uuuu-MM")); }
    static YearMonth parse(CharSequence text, DateTimeFormatter formatter) { return (YearMonth) $Parser.read(text, formatter, "YearMonth"); }
    String format(DateTimeFormatter formatter) { return $Time.given(formatter, "formatter").format(this); }
    YearMonth plus(TemporalAmount amount) { return (YearMonth) amount.addTo(this); }
    YearMonth minus(TemporalAmount amount) { return (YearMonth) amount.subtractFrom(this); }
    YearMonth minus(long amount, TemporalUnit unit) { return (YearMonth) ChronoUnit.$back(this, amount, unit); }
}

final class Year implements Temporal, $NoAdjuster, Comparable<Year>, Serializable {
    static final int MIN_VALUE = -$Time.YEARS, MAX_VALUE = $Time.YEARS;
    private int year;
    private Year(int year) { this.year = year; }
    static Year $at(long year) { return new Year((int) year + 2024); }
    static Year of(int year) { return new Year($Time.year(year)); }
    static Year from(TemporalAccessor value) { return value instanceof Year own ? own : new Year(value instanceof YearMonth both ? both.year : LocalDate.$in($Time.given(value, "temporal"), "Year").year); }
    static boolean isLeap(long year) { return $Time.isLeap(year); }
    boolean isLeap() { return $Time.isLeap(year); }
    int getValue() { return year; }
    int length() { return isLeap() ? 366 : 365; }
    LocalDate atDay(int day) { return LocalDate.ofYearDay(year, day); }
    YearMonth atMonth(int month) { return YearMonth.of(year, month); }
    YearMonth atMonth(Month month) { return YearMonth.of(year, month); }
    Year plusYears(long years) { return new Year($Time.year(year + years)); }
    Year minusYears(long years) { return minus(years, ChronoUnit.YEARS); }
    Year plus(long amount, TemporalUnit unit) { return plusYears($Time.times(amount, ChronoUnit.$for(this, unit).months / 12)); }
    long until(Temporal end, TemporalUnit unit) { return (from(end).year - year) / (ChronoUnit.$for(this, unit).months / 12); }
    boolean isSupported(TemporalUnit unit) { return unit instanceof ChronoUnit own && own.months > 1; }
    boolean isBefore(Year other) { return year < other.year; }
    boolean isAfter(Year other) { return year > other.year; }
    boolean equals(Object other) { return other instanceof Year own && year == own.year; }
    int compareTo(Year other) { return year - other.year; }
    int hashCode() { return year; }
    String toString() { return "" + year; }

    static Year now() { return now(ZoneOffset.UTC); }
    static Year now(ZoneId zone) { return now(Clock.system(zone)); }
    static Year now(Clock clock) { return from(clock.$now()); }
    static Year parse(CharSequence text) {
        if (text.toString().matches("\\+.*|-0+")) throw $Support.unsupported("Year.parse");
        return parse(text, DateTimeFormatter.$iso("u"));
    }
    static Year parse(CharSequence text, DateTimeFormatter formatter) { return (Year) $Parser.read(text, formatter, "Year"); }
    String format(DateTimeFormatter formatter) { return $Time.given(formatter, "formatter").format(this); }
    Year plus(TemporalAmount amount) { return (Year) amount.addTo(this); }
    Year minus(TemporalAmount amount) { return (Year) amount.subtractFrom(this); }
    Year minus(long amount, TemporalUnit unit) { return (Year) ChronoUnit.$back(this, amount, unit); }
}
