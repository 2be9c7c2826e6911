package java.time.format;

enum TextStyle { FULL, FULL_STANDALONE, SHORT, SHORT_STANDALONE, NARROW, NARROW_STANDALONE }
enum ResolverStyle { STRICT, SMART, LENIENT }

class DateTimeParseException extends DateTimeException {
    private String text;
    private int index;
    // The JDK's own message would show its internals.
    private boolean isUnworded;
    DateTimeParseException(String message, CharSequence text, int index) { this(message, text, index, null); }
    DateTimeParseException(String message, CharSequence text, int index, Throwable cause) { super(message, cause); this.text = text.toString(); this.index = index; }
    String getParsedString() { return text; }
    int getErrorIndex() { return index; }
    String getMessage() { if (isUnworded) throw $Support.unsupported("DateTimeParseException.getMessage"); return message; }
}

// A pattern is read anew at each use, in English. In ISO's patterns `f` is a point with the digits that a fraction needs.
final class DateTimeFormatter {
    static final DateTimeFormatter ISO_LOCAL_DATE = $iso("uuuu-MM-dd"), ISO_LOCAL_TIME = $iso("HH:mm[:ss[f]]"), ISO_LOCAL_DATE_TIME = $iso("uuuu-MM-dd'T'HH:mm[:ss[f]]");
    static final DateTimeFormatter ISO_DATE = ISO_LOCAL_DATE.zoned(), ISO_TIME = ISO_LOCAL_TIME.zoned(), ISO_DATE_TIME = ISO_LOCAL_DATE_TIME.zoned(), BASIC_ISO_DATE = $iso("uuuuMMdd").zoned();
    private static final String LETTERS = "uyMdEHhamsSf";
    private String pattern;
    private boolean isIso, isStrict, mayHaveOffset;
    private DateTimeFormatter(String pattern, boolean isIso) { this.pattern = pattern; this.isIso = isStrict = isIso; }
    static DateTimeFormatter $iso(String pattern) { return new DateTimeFormatter(pattern, true); }
    private DateTimeFormatter zoned() { var copy = $iso(pattern); copy.mayHaveOffset = true; return copy; }
    static DateTimeFormatter ofPattern(String pattern, Locale locale) { return ofPattern(pattern).withLocale(locale); }
    DateTimeFormatter withLocale(Locale locale) { $Time.display(Month.MAY, TextStyle.FULL, locale); return this; }
    String toString() { throw $Support.unsupported("DateTimeFormatter.toString"); }

    static DateTimeFormatter ofPattern(String pattern) {
        var formatter = new DateTimeFormatter($Time.given(pattern, "pattern"), false);
        for (int at = 0, open = 0; at < pattern.length(); at = formatter.end(at)) {
            char letter = pattern.charAt(at);
            // How often each of the letters may be repeated, after a 0 for all others.
            int most = isLetter(letter) ? "0994242212290".charAt(LETTERS.indexOf(letter) + 1) - '0' : "{}#".indexOf(letter) >= 0 ? 0 : 999;
            open += letter == '[' ? 1 : letter == ']' ? -1 : 0;
            if (formatter.end(at) > Math.min(at + most, pattern.length()) || open < 0) throw $Support.unsupported("DateTimeFormatter.ofPattern(\"" + pattern + "\")");
        }
        return formatter;
    }

    DateTimeFormatter withResolverStyle(ResolverStyle style) {
        if (style.ordinal == 2 || isIso) throw $Support.unsupported("DateTimeFormatter.withResolverStyle");
        var copy = new DateTimeFormatter(pattern, false);
        copy.isStrict = style.ordinal == 0;
        return copy;
    }

    private static boolean isLetter(char c) { return c >= 'A' && c <= 'Z' || c >= 'a' && c <= 'z'; }

    // Where the run of one letter, the quoted text or the sign ends that starts here.
    private int end(int start) {
        char first = pattern.charAt(start);
        int at = start + 1;
        while (isLetter(first) && at < pattern.length() && pattern.charAt(at) == first) at++;
        if (first != '\'') return at;
        while (at < pattern.length() && (pattern.charAt(at) != '\'' || pattern.startsWith("''", at))) at += pattern.charAt(at) == '\'' ? 2 : 1;
        return at + 1;
    }

    // Past the bracket that closes the optional section which goes on here.
    private int sectionEnd(int at) {
        while (at < pattern.length() && pattern.charAt(at) != ']') at = pattern.charAt(at) == '[' ? sectionEnd(at + 1) : end(at);
        return Math.min(at + 1, pattern.length());
    }

    private String literal(int at) {
        return pattern.charAt(at) != '\'' || end(at) == at + 2 ? "" + pattern.charAt(at) : pattern.substring(at + 1, end(at) - 1).replace("''", "'");
    }

    // The words for the values of a field from 0 on. Null if it is written as a number.
    private static String word(char letter, int count, int value) {
        if (letter == 'a') return value == 0 ? "AM" : "PM";
        if (letter != 'E' && (letter != 'M' || count < 3)) return null;
        return $Time.display(letter == 'E' ? DayOfWeek.ALL[value] : Month.ALL[value], count < 4 ? TextStyle.SHORT : TextStyle.FULL, Locale.US);
    }

    String format(TemporalAccessor value) {
        if ($Time.given(value, "temporal") instanceof ZonedDateTime || value instanceof Instant && isIso) throw $Support.unsupported("DateTimeFormatter.format");
        return format(value, 0);
    }

    private String format(TemporalAccessor value, int at) {
        String text = "";
        while (at < pattern.length() && pattern.charAt(at) != ']') {
            char letter = pattern.charAt(at);
            try {
                text += letter == '[' ? format(value, at + 1) : isLetter(letter) ? field(value, letter, end(at) - at) : literal(at);
            } catch (UnsupportedTemporalTypeException missing) {
                if (letter != '[') throw missing;
            }
            at = letter == '[' ? sectionEnd(at + 1) : end(at);
        }
        return text;
    }

    private String field(TemporalAccessor value, char letter, int count) {
        int index = LETTERS.indexOf(letter);
        if (value instanceof Instant && index > 9) throw $Support.unsupported("DateTimeFormatter.format");
        if (!(value instanceof LocalDateTime || (index > 4 ? value instanceof LocalTime : value instanceof LocalDate || value instanceof YearMonth && index < 3
                || value instanceof Year && index < 2 || value instanceof Month && index == 2 || value instanceof DayOfWeek && index == 4))) {
            String names = "Year YearOfEra MonthOfYear DayOfMonth DayOfWeek HourOfDay ClockHourOfAmPm AmPmOfDay MinuteOfHour SecondOfMinute NanoOfSecond NanoOfSecond";
            throw new UnsupportedTemporalTypeException("Unsupported field: " + names.split(" ")[index]);
        }
        if (index < 2) {
            int year = Year.from(value).year;
            if (letter == 'y' && year < 1) year = 1 - year;
            if (isIso && mayHaveOffset && pattern.length() == 8 && (year < 0 || year > 9999)) throw $Support.unsupported("DateTimeFormatter.BASIC_ISO_DATE");
            return count == 2 ? $Time.padded(Math.abs(year) % 100, 2) : (count > 3 && year > 0 && ("" + year).length() > count ? "+" : "") + $Time.padded(year, count);
        }
        LocalTime time = index > 4 ? LocalTime.from(value) : null;
        if (letter == 'S') return $Time.padded(time.nano, 9).substring(0, count);
        if (letter == 'f') return time.nano == 0 ? "" : $Time.fraction(time.nano).replaceAll("0+$", "");
        int number = switch (letter) {
            case 'M' -> Month.from(value).ordinal;
            case 'd' -> LocalDate.from(value).day;
            case 'E' -> DayOfWeek.from(value).ordinal;
            case 'H' -> time.hour;
            case 'h' -> (time.hour + 11) % 12 + 1;
            case 'a' -> time.hour / 12;
            default -> letter == 'm' ? time.minute : time.second;
        };
        return word(letter, count, number) != null ? word(letter, count, number) : $Time.padded(letter == 'M' ? number + 1 : number, count);
    }
}

// Each method that reads takes a position in the text, and gives the next one, or the complement of that of an error.
final class $Parser {
    private DateTimeFormatter formatter;
    private String text;
    // By the pattern's letters.
    private Long[] fields = new Long[11];
    private Long get(char letter) { return fields[DateTimeFormatter.LETTERS.indexOf(letter)]; }
    private Error unsupported() { return $Support.unsupported("parse(\"" + text + "\")"); }

    private int set(char letter, long value, int next) {
        if (get(letter) != null) throw unsupported();
        fields[DateTimeFormatter.LETTERS.indexOf(letter)] = value;
        return next;
    }

    static Temporal read(CharSequence text, DateTimeFormatter formatter, String wanted) {
        $Parser parser = new $Parser();
        parser.formatter = $Time.given(formatter, "formatter");
        parser.text = $Time.given(text, "text").toString();
        int end = parser.section(0, 0);
        if (end == text.length()) {
            try {
                Temporal value = parser.resolved(wanted);
                if (value != null) return value;
            } catch (DateTimeException invalid) {
                throw parser.failure(": " + invalid.getMessage(), 0, invalid);
            }
            DateTimeParseException lacking = parser.failure("", 0, new DateTimeException(null));
            lacking.isUnworded = true;
            throw lacking;
        }
        if (formatter.mayHaveOffset && (end >= 0 ? "Zz+-".indexOf(text.charAt(end)) >= 0 : formatter.pattern.length() == 8 && !parser.text.matches("[^0-9+-].*|[0-9]{4}[^0-9].*"))) throw parser.unsupported();
        throw end < 0 ? parser.failure(" at index " + ~end, ~end, null) : parser.failure(", unparsed text found at index " + end, end, null);
    }

    private DateTimeParseException failure(String reason, int index, Throwable cause) {
        return new DateTimeParseException("Text '" + (text.length() > 64 ? text.substring(0, 64) + "..." : text) + "' could not be parsed" + reason, text, index, cause);
    }

    private int section(int from, int at) {
        String pattern = formatter.pattern;
        while (at >= 0 && from < pattern.length() && pattern.charAt(from) != ']') {
            char letter = pattern.charAt(from);
            int end = letter == '[' ? formatter.sectionEnd(from + 1) : formatter.end(from);
            if (letter == '[') {
                Long[] before = fields.clone();
                int next = section(from + 1, at);
                if (next < 0) fields = before; else at = next;
            } else if (DateTimeFormatter.isLetter(letter)) {
                at = DateTimeFormatter.word(letter, end - from, 0) != null ? word(letter, end - from, at) : number(letter, from, end, at);
            } else {
                String sign = formatter.literal(from);
                at = text.startsWith(sign, at) || formatter.isIso && text.startsWith(sign.toLowerCase(), at) ? at + sign.length() : ~at;
            }
            from = end;
        }
        return at;
    }

    private int word(char letter, int count, int at) {
        for (int value = 0; value < (letter == 'M' ? 12 : letter == 'E' ? 7 : 2); value++) {
            String word = DateTimeFormatter.word(letter, count, value);
            if (text.startsWith(word, at)) return set(letter, letter == 'a' ? value : value + 1, at + word.length());
        }
        return ~at;
    }

    private int digits(int at, int most) {
        int count = 0;
        while (count < most && at + count < text.length() && text.charAt(at + count) >= '0' && text.charAt(at + count) <= '9') count++;
        return count;
    }

    private int number(char letter, int from, int end, int at) {
        int count = end - from;
        if (letter == 'f') return !text.startsWith(".", at) ? at : set('S', $Time.nanos(text.substring(at + 1, at + 1 + digits(at + 1, 9))), at + 1 + digits(at + 1, 9));
        if (count == 2 || letter == 'S') {
            if (digits(at, count) < count) return ~at;
            String digits = text.substring(at, at + count);
            return set(letter, letter == 'S' ? $Time.nanos(digits) : Long.parseLong(digits) + (letter == 'u' || letter == 'y' ? 2000 : 0), at + count);
        }
        // It leaves their digits to the numbers that follow at once.
        int left = 0;
        for (String pattern = formatter.pattern; end < pattern.length() && DateTimeFormatter.isLetter(pattern.charAt(end)); end = formatter.end(end)) {
            int width = formatter.end(end) - end;
            if (DateTimeFormatter.word(pattern.charAt(end), width, 0) != null) break;
            if (width != 2) throw unsupported();
            left += 2;
        }
        boolean isMinus = text.startsWith("-", at), isPlus = text.startsWith("+", at);
        int start = isMinus || isPlus ? at + 1 : at, found = digits(start, 99), length = Math.max(count, found - left);
        if (length > (formatter.isIso ? 10 : 18) || formatter.mayHaveOffset && left > 0 && (start > at || length > 4)) throw unsupported();
        if (isPlus && count < 4) return ~at;
        if (found < count) return ~start;
        long value = Long.parseLong(text.substring(start, start + length));
        return (isMinus ? value == 0 : count > 3 && isPlus != length > count) ? ~at : set(letter, isMinus ? -value : value, start + length);
    }

    // Null if the fields are too few.
    private Temporal resolved(String wanted) {
        Long year = get('u'), month = get('M'), day = get('d'), hour = get('H'), minute = get('m'), second = get('s'), nano = get('S');
        if (year != null && get('y') != null || hour != null && (get('h') != null || get('a') != null)) throw unsupported();
        if (get('y') != null && !formatter.isStrict) year = (long) $Time.check(get('y'), 1, $Time.YEARS, "YearOfEra");
        LocalDate date = null;
        LocalTime time = null;
        if (year != null && month != null && day != null) {
            int y = $Time.year(year), m = $Time.month(month), d = $Time.check(day, 1, 31, "DayOfMonth");
            date = formatter.isStrict ? LocalDate.of(y, m, d) : LocalDate.$clipped(y, m, d);
        }
        if (get('h') != null && (get('h') != 0 || formatter.isStrict)) $Time.check(get('h'), 1, 12, "ClockHourOfAmPm");
        if (get('h') != null && get('a') != null) hour = get('h') % 12 + 12 * get('a');
        int excess = 0;
        if (hour != null && (minute != null || second == null) && (second != null || nano == null)) {
            int m = minute == null ? 0 : $Time.check(minute, 0, 59, "MinuteOfHour");
            long s = second == null ? 0 : second, n = nano == null ? 0 : nano;
            excess = !formatter.isStrict && hour == 24 && m == 0 && s == 0 && n == 0 ? 1 : 0;
            time = LocalTime.of($Time.check(hour - 24 * excess, 0, 23, "HourOfDay"), m, $Time.check(s, 0, 59, "SecondOfMinute"), (int) n);
        } else if (minute != null && (minute < 0 || minute > 59) || second != null && (second < 0 || second > 59) || hour != null || get('a') != null) {
            throw unsupported();
        }
        if (date != null && get('E') != null && get('E') != date.getDayOfWeek().getValue()) {
            throw new DateTimeException("Conflict found: Field DayOfWeek " + date.getDayOfWeek().getValue() + " differs from DayOfWeek " + get('E') + " derived from " + date);
        }
        if (date != null) date = date.plusDays(excess);
        if (wanted == "LocalTime") return time;
        if (wanted == "LocalDateTime") return date == null || time == null ? null : date.atTime(time);
        if (wanted == "LocalDate" || date != null) return wanted == "Year" ? Year.from(date) : wanted == "YearMonth" ? YearMonth.from(date) : date;
        if (year == null || Math.abs(year) > $Time.YEARS) return null;
        return wanted == "Year" ? Year.of(year.intValue()) : month == null || month < 1 || month > 12 ? null : YearMonth.of(year.intValue(), month.intValue());
    }

    // The sign of a Duration or Period and the groups of `form`, in which `N` opens a number.
    static String[] amounts(CharSequence text, String form, String type) {
        Matcher matcher = Pattern.compile("([-+]?)P" + form.replace("N", "([-+]?[0-9]+"), Pattern.CASE_INSENSITIVE).matcher($Time.given(text, "text"));
        if (!matcher.matches() || text.length() <= matcher.group(1).length() + 1) throw new DateTimeParseException("Text cannot be parsed to a " + type, text, 0);
        String[] groups = new String[matcher.groupCount() + 1];
        for (int i = 1; i < groups.length; i++) groups[i] = matcher.group(i);
        return groups;
    }

    // No sum of numbers of this length overflows.
    static long amount(String digits, int longest) {
        if (digits != null && digits.length() > longest) throw $Support.unsupported("parse(\"" + digits + "\")");
        return digits == null ? 0 : Long.parseLong(digits);
    }
}
