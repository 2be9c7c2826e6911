package java.util;

// The older classes for dates, on top of `java.time` and in its default zone. The Julian calendar is not modelled.

class Date implements Comparable<Date>, Cloneable, Serializable {
    private long millis;
    Date() { this(System.currentTimeMillis()); }
    Date(long millis) { this.millis = millis; }
    Date(int year, int month, int day) { this(new GregorianCalendar(1900 + year, month, day).getTimeInMillis()); }
    static Date from(Instant instant) { return new Date(instant.toEpochMilli()); }
    Instant toInstant() { return Instant.ofEpochMilli(getTime()); }
    long getTime() { return millis; }
    void setTime(long millis) { this.millis = millis; }
    boolean before(Date other) { return compareTo(other) < 0; }
    boolean after(Date other) { return compareTo(other) > 0; }
    int compareTo(Date other) { return Long.compare(getTime(), other.getTime()); }
    boolean equals(Object other) { return other instanceof Date that && getTime() == that.getTime(); }
    int hashCode() { return Long.hashCode(getTime()); }
    Object clone() { return $Support.duplicate(this); }
    int getYear() { return local().getYear() - 1900; }
    int getMonth() { return local().getMonthValue() - 1; }
    int getDate() { return local().getDayOfMonth(); }
    String toString() { return new SimpleDateFormat("EEE MMM dd HH:mm:ss 'UTC' yyyy").format(this); }
    private LocalDateTime local() { return Calendar.gregorian(LocalDateTime.ofInstant(toInstant(), ZoneId.systemDefault())); }
}

// Fields that are set out of their range spill over when the date is next read.
abstract class Calendar implements Comparable<Calendar>, Cloneable, Serializable {
    static final int YEAR = 1, MONTH = 2, DATE = 5, DAY_OF_MONTH = 5, DAY_OF_YEAR = 6, DAY_OF_WEEK = 7, HOUR = 10,
        HOUR_OF_DAY = 11, MINUTE = 12, SECOND = 13, MILLISECOND = 14;
    static final int JANUARY = 0, FEBRUARY = 1, MARCH = 2, APRIL = 3, MAY = 4, JUNE = 5, JULY = 6, AUGUST = 7,
        SEPTEMBER = 8, OCTOBER = 9, NOVEMBER = 10, DECEMBER = 11;
    static final int SUNDAY = 1, MONDAY = 2, TUESDAY = 3, WEDNESDAY = 4, THURSDAY = 5, FRIDAY = 6, SATURDAY = 7;
    private int[] values = new int[15];
    private Calendar() {}
    static Calendar getInstance() { return new GregorianCalendar(); }
    private static Error refusal(int field) { return $Support.unsupported("Calendar + field " + field); }

    private static LocalDateTime gregorian(LocalDateTime time) {
        if (time.getYear() <= 1582) throw $Support.unsupported("Calendar + year " + time.getYear());
        return time;
    }

    private LocalDateTime local() {
        long seconds = (60L * values[HOUR_OF_DAY] + values[MINUTE]) * 60 + values[SECOND];
        LocalDate date = LocalDate.of(values[YEAR], 1, 1).plusMonths(values[MONTH]).plusDays(values[DATE] - 1L);
        return gregorian(date.atStartOfDay().plusSeconds(seconds).plusNanos(1_000_000L * values[MILLISECOND]));
    }

    private LocalDateTime settle(LocalDateTime time) {
        set(time.getYear(), time.getMonthValue() - 1, time.getDayOfMonth(), time.getHour(), time.getMinute(), time.getSecond());
        values[MILLISECOND] = time.getNano() / 1_000_000;
        return time;
    }

    void set(int year, int month, int day) { values[YEAR] = year; values[MONTH] = month; values[DATE] = day; }
    void set(int year, int month, int day, int hour, int minute) { set(year, month, day); values[HOUR_OF_DAY] = hour; values[MINUTE] = minute; }
    void set(int year, int month, int day, int hour, int minute, int second) { set(year, month, day, hour, minute); values[SECOND] = second; }
    void set(int field, int value) {
        if (field != YEAR && field != MONTH && field != DATE && (field < HOUR_OF_DAY || field > MILLISECOND)) throw refusal(field);
        values[field] = value;
    }

    int get(int field) {
        LocalDateTime time = settle(local());
        return switch (field) {
            case YEAR, MONTH, DATE, HOUR_OF_DAY, MINUTE, SECOND, MILLISECOND -> values[field];
            case DAY_OF_YEAR -> time.getDayOfYear();
            case DAY_OF_WEEK -> time.getDayOfWeek().getValue() % 7 + 1;
            case HOUR -> time.getHour() % 12;
            default -> throw refusal(field);
        };
    }

    void add(int field, int amount) {
        if (amount == 0) return;
        LocalDateTime time = local();
        settle(switch (field) {
            case YEAR -> time.plusYears(amount);
            case MONTH -> time.plusMonths(amount);
            case DATE, DAY_OF_YEAR, DAY_OF_WEEK -> time.plusDays(amount);
            case HOUR, HOUR_OF_DAY -> time.plusHours(amount);
            case MINUTE -> time.plusMinutes(amount);
            case SECOND -> time.plusSeconds(amount);
            case MILLISECOND -> time.plusNanos(1_000_000L * amount);
            default -> throw refusal(field);
        });
    }

    int getActualMaximum(int field) {
        if (field != DATE) throw refusal(field);
        return local().toLocalDate().lengthOfMonth();
    }

    void clear() { settle(LocalDate.EPOCH.atStartOfDay()); }
    long getTimeInMillis() { return settle(local()).atZone(ZoneId.systemDefault()).toInstant().toEpochMilli(); }
    void setTimeInMillis(long millis) { settle(new Date(millis).local()); }
    Date getTime() { return new Date(getTimeInMillis()); }
    void setTime(Date date) { setTimeInMillis(date.getTime()); }
    Instant toInstant() { return getTime().toInstant(); }
    int compareTo(Calendar other) { return Integer.signum(local().compareTo(other.local())); }
    boolean before(Object other) { return other instanceof Calendar that && compareTo(that) < 0; }
    boolean after(Object other) { return other instanceof Calendar that && compareTo(that) > 0; }
    boolean equals(Object other) { return other instanceof Calendar that && compareTo(that) == 0; }
    int hashCode() { $Support.unspecified(); return local().hashCode(); }
    String toString() { throw $Support.unsupported("Calendar.toString"); }

    Object clone() {
        Calendar copy = (Calendar) $Support.duplicate(this);
        copy.values = values.clone();
        return copy;
    }
}

class GregorianCalendar extends Calendar {
    GregorianCalendar() { setTime(new Date()); }
    GregorianCalendar(int year, int month, int day) { set(year, month, day); }
    GregorianCalendar(int year, int month, int day, int hour, int minute) { set(year, month, day, hour, minute); }
    GregorianCalendar(int year, int month, int day, int hour, int minute, int second) { set(year, month, day, hour, minute, second); }
    boolean isLeapYear(int year) { return year <= 1582 ? year % 4 == 0 : Year.isLeap(year); }
}

package java.text;

abstract class DateFormat implements Cloneable, Serializable {
    private String pattern;
    private boolean isLenient = true;
    private DateFormat() {}
    void setLenient(boolean isLenient) { this.isLenient = isLenient; }
    Object clone() { return $Support.duplicate(this); }
    private Error refusal() { return $Support.unsupported("SimpleDateFormat(\"" + pattern + "\")"); }

    // These letters mean the same to both kinds of formatter.
    String format(Date date) {
        if (!pattern.matches("('[^']+'|[^a-zA-Z'\\[\\]{}#]|([yME])\\2{0,3}+(?!\\2)|([dHhms])\\3?+(?!\\3)|SSS(?!S)|a(?!a))*")) throw refusal();
        return date.local().format(DateTimeFormatter.ofPattern(pattern, Locale.US));
    }

    // Reads numbers that have something between them.
    Date parse(String text) throws ParseException {
        if (!pattern.matches("(?:(?:yyyy|MM?|dd?|HH?|mm?|ss?)(?:[-/.:, ]+|$))+")) throw refusal();
        Calendar calendar = new GregorianCalendar(1970, 0, 1);
        Matcher part = new Matcher("([a-zA-Z])\\1*|.", pattern), number = new Matcher("[ \t]*(-?[0-9]+)(E[-0-9])?", text);
        int at = 0;
        while (part.find()) {
            int field = " yM  d     Hms".indexOf(part.group().charAt(0));
            if (field <= 0 ? !text.startsWith(part.group(), at) : !number.find(at) || number.first != at) throw unparseable(text, at);
            if (field > 0 && (number.group(2) != null || number.group(1).length() > 9)) throw refusal();
            if (field > 0) calendar.set(field, Integer.parseInt(number.group(1)) - (field == Calendar.MONTH ? 1 : 0));
            at = field > 0 ? number.last : at + 1;
        }
        int[] written = calendar.values.clone();
        Date date = calendar.getTime();
        if (isLenient || Arrays.equals(written, calendar.values)) return date;
        throw unparseable(text, at);
    }

    private static ParseException unparseable(String text, int at) { return new ParseException("Unparseable date: \"" + text + "\"", at); }
}

class SimpleDateFormat extends DateFormat {
    SimpleDateFormat(String pattern) { this.pattern = $Support.nonNull(pattern); }
    SimpleDateFormat(String pattern, Locale locale) { this(pattern); }
}
