import java.time.*;
import java.time.format.*;
import java.time.temporal.*;

// java.time. A sweep sums up many results, exceptions and their messages too, in a hash.
class Dates {
    static int hash;
    static void note(Object value) { hash = 31 * hash + ("" + value).hashCode(); }
    static void both(Object value) { note(value); note(value.hashCode()); }
    static void note(RuntimeException thrown) { note(thrown.getClass().getName() + thrown.getMessage()); }
    static LocalDate date(Random random) { return LocalDate.ofEpochDay(19000 + size(random, 22)); }
    static LocalTime time(Random random) { return LocalTime.ofNanoOfDay(random.nextInt(86400) / (1 + 59 * random.nextInt(2)) * 1000000000L + nano(random)); }
    static int nano(Random random) { return new int[] {0, 0, 1, 1000, 1000000}[random.nextInt(5)] * random.nextInt(1000); }
    static long size(Random random, int bits) { return random.nextLong() >> 63 - random.nextInt(bits); }
    static ChronoUnit unit(Random random) { return ChronoUnit.values()[random.nextInt(14)]; }
    static Duration duration(Random random, int bits) { return Duration.ofSeconds(size(random, bits), nano(random)); }
    static Period period(Random random) { return Period.of((int) size(random, 5), (int) size(random, 7), (int) size(random, 9)); }

    //> Dates.days(LocalDate.of(1999, 12, 1), 1600, 1)
    //> Dates.days(LocalDate.of(1899, 12, 1), 150, 1) + " " + Dates.days(LocalDate.of(-1, 12, 1), 500, 1) + " " + Dates.days(LocalDate.of(9999, 12, 1), 99, 1)
    //> Dates.days(LocalDate.MIN, 700, 1043550007) + " " + Dates.days(LocalDate.MAX, 400, -1)
    static int days(LocalDate date, int count, int step) {
        for (; count > 0; count--, date = date.plusDays(step)) {
            both(date);
            both(YearMonth.from(date));
            note(date.getDayOfWeek() + " " + date.getMonth() + date.getDayOfYear() + date.isLeapYear() + date.lengthOfMonth() + " " + date.lengthOfYear());
            note(LocalDate.of(date.getYear(), date.getMonthValue(), date.getDayOfMonth()).toEpochDay() + " " + date.toEpochDay());
            note(LocalDate.ofYearDay(date.getYear(), date.getDayOfYear()));
        }
        return hash;
    }

    //> Dates.periods()
    static int periods() {
        for (int from = 0; from < 130; from += from % 30 > 25 || from % 30 < 2 ? 1 : 12) {
            for (int to = -400; to < 500; to += 7) {
                LocalDate a = LocalDate.of(2023, 12, 1).plusDays(from), b = a.plusDays(to);
                both(Period.between(a, b));
                note(ChronoUnit.MONTHS.between(a, b) + " " + ChronoUnit.YEARS.between(a, b) + " " + a.compareTo(b) + a.isBefore(b) + a.isAfter(b));
            }
        }
        return hash;
    }

    //> Dates.sweep(0, 14)
    //> Dates.sweep(14, 24)
    //> Dates.sweep(24, 36)
    //> Dates.sweep(36, 47)
    static List<Integer> sweep(int first, int end) {
        List<Integer> hashes = new ArrayList<>();
        for (int kind = first; kind < end; kind++) {
            hash = 0;
            Random random = new Random(kind);
            for (int i = 0; i < 150; i++) {
                try { both(one(kind, random)); } catch (RuntimeException thrown) { note(thrown); }
            }
            hashes.add(hash);
        }
        return hashes;
    }

    static Object one(int kind, Random r) {
        LocalDate a = date(r), b = date(r);
        LocalTime s = time(r), t = time(r);
        LocalDateTime x = a.atTime(s), y = b.atTime(t);
        Instant p = x.toInstant(ZoneOffset.UTC), q = y.toInstant(ZoneOffset.ofHours(-3));
        long n = size(r, r.nextInt(4) == 0 ? 64 : 12);
        int i = r.nextInt(70) - 3, j = r.nextInt(16) - 1;
        DayOfWeek day = DayOfWeek.of(1 + r.nextInt(7));
        return switch (kind) {
            case 0 -> LocalDate.of(2020 + r.nextInt(4), j, 27 + r.nextInt(6));
            case 1 -> a.plus(n, unit(r));
            case 2 -> a.minus(n, unit(r));
            case 3 -> a.until(b, unit(r));
            case 4 -> List.of(a.minusDays(n), a.minusWeeks(n), a.minusMonths(n), a.minusYears(n));
            case 5 -> List.of(a.withMonth(j), a.withYear(i), a.withDayOfMonth(i / 2), a.withDayOfYear(300 + i));
            case 6 -> List.of(a.plus(period(r)), a.minus(period(r)), x.plus(period(r)), a.with(b), x.with(b), x.with(t), a.with(day), x.with(Month.of(j)));
            case 7 -> List.of(a.with(TemporalAdjusters.next(day)), a.with(TemporalAdjusters.nextOrSame(day)), x.with(TemporalAdjusters.previous(day)), a.with(TemporalAdjusters.previousOrSame(day)));
            case 8 -> List.of(a.with(TemporalAdjusters.firstDayOfMonth()), x.with(TemporalAdjusters.lastDayOfMonth()), a.with(TemporalAdjusters.firstDayOfNextMonth()),
                a.with(TemporalAdjusters.firstDayOfYear()), a.with(TemporalAdjusters.lastDayOfYear()), a.with(TemporalAdjusters.firstDayOfNextYear()));
            case 9 -> List.of(a.with(TemporalAdjusters.firstInMonth(day)), a.with(TemporalAdjusters.lastInMonth(day)), a.with(TemporalAdjusters.dayOfWeekInMonth(j - 6, day)));
            case 10 -> LocalTime.of(i / 2, i, r.nextInt(62), nano(r) - 1);
            case 11 -> s.plus(n, unit(r));
            case 12 -> List.of(s.plusHours(n), s.minusHours(n), s.minusMinutes(n), s.minusSeconds(n), s.minusNanos(n), s.plus(duration(r, 40)), s.minus(duration(r, 40)));
            case 13 -> s.until(t, unit(r)) + " " + s.compareTo(t) + s.isBefore(t) + s.toSecondOfDay() + " " + s.getHour() + s.getMinute() + s.getSecond() + s.getNano();
            case 14 -> List.of(s.truncatedTo(unit(r)), x.truncatedTo(unit(r)), p.truncatedTo(unit(r)));
            case 15 -> List.of(s.withMinute(i), s.withSecond(i), s.withHour(j), x.withNano(i), x.withMonth(j), LocalTime.ofSecondOfDay(1300 * i));
            case 16 -> x.plus(n, unit(r));
            case 17 -> x.minus(n % 1000000000000L, unit(r));
            case 18 -> x.until(r.nextBoolean() ? y : a.plusMonths(j - 5).atTime(t), unit(r));
            case 19 -> x.compareTo(y) + " " + x.compareTo(a.atTime(t)) + x.isBefore(y) + x.isAfter(a.atTime(t)) + x.isEqual(y) + p.compareTo(q) + p.compareTo(p.plusNanos(i));
            case 20 -> List.of(Duration.between(x, y), Duration.between(s, t), Duration.between(p, q), Duration.between(s, y), x.plus(duration(r, 40)), x.minus(duration(r, 40)));
            case 21 -> Duration.of(n, unit(r));
            case 22 -> List.of(duration(r, 64).plus(duration(r, 64)), duration(r, 20).minus(duration(r, 20)), duration(r, 9).minusMillis(n), duration(r, 9).plusDays(n));
            case 23 -> List.of(duration(r, 50).multipliedBy(n), duration(r, 50).dividedBy(n), duration(r, 9).negated(), duration(r, 9).abs());
            case 24 -> {
                Duration d = duration(r, 40);
                yield List.of(d.toDays(), d.toHours(), d.toMinutes(), d.toSeconds(), d.toMillis(), d.toHoursPart(), d.toMinutesPart(), d.toSecondsPart(), d.toMillisPart(), d.toNanos());
            }
            case 25 -> duration(r, 4).compareTo(duration(r, 4)) + " " + duration(r, 30).dividedBy(duration(r, 9).plusSeconds(600));
            case 26 -> List.of(Duration.parse(duration(r, 30).toString()), Period.parse(period(r).toString()), Instant.parse(p.toString()));
            case 27 -> List.of(period(r).plus(period(r)), period(r).minus(period(r)), period(r).normalized(), period(r).multipliedBy((int) n), period(r).minusDays(n));
            case 28 -> p.plus(n, unit(r));
            case 29 -> p.until(q, unit(r));
            case 30 -> List.of(p.toEpochMilli(), Instant.ofEpochMilli(n), p.minusMillis(n), p.atZone(ZoneId.of("UTC")), q.atZone(ZoneOffset.ofHours(j)), LocalDate.ofInstant(q, ZoneOffset.UTC));
            case 31 -> YearMonth.from(a).plus(n, unit(r));
            case 32 -> YearMonth.from(a).until(b, unit(r)) + " " + YearMonth.from(a).compareTo(YearMonth.from(b)) + YearMonth.from(x).atEndOfMonth() + YearMonth.from(a).isValidDay(i);
            case 33 -> List.of(Year.from(a).minus(n, unit(r)), Year.from(a).until(y, ChronoUnit.DECADES), Year.isLeap(n), Year.of(i).atDay(300 + i));
            case 34 -> day.plus(n) + " " + day.minus(n) + Month.of(j).plus(n) + Month.of(j).minus(n) + Month.of(j).firstDayOfYear(i > 30) + Month.of(j).length(i > 30) + Month.of(j).firstMonthOfQuarter();
            case 35 -> day.getDisplayName(TextStyle.values()[r.nextInt(6)], Locale.ENGLISH) + a.getMonth().getDisplayName(TextStyle.values()[r.nextInt(6)], Locale.US) + unit(r) + unit(r).getDuration();
            case 36 -> x.format(DateTimeFormatter.ofPattern("u uu uuu uuuu y yy yyyy yyyyy M MM MMM MMMM d dd E EEEE H HH h hh a m mm s ss S SSS 'o''clock' ''[ d]"));
            case 37 -> List.of(x.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME), x.format(DateTimeFormatter.ISO_DATE), s.format(DateTimeFormatter.ISO_TIME));
            case 38 -> DateTimeFormatter.ofPattern("uyMdEHhamsS".charAt(r.nextInt(11)) + "[ d][ H]").format(List.<TemporalAccessor>of(a, s, YearMonth.from(a), Year.from(a), day, a.getMonth()).get(r.nextInt(6)));
            case 39 -> LocalDate.parse(typo(a, r));
            case 40 -> LocalTime.parse(typo(s, r));
            case 41 -> LocalDateTime.parse(typo(x, r));
            case 42 -> reread(x.withYear(2000 + i), "dd/MM/yyyy HH:mm", ResolverStyle.SMART, r);
            case 43 -> reread(x.withYear(2000 + i), "d.M.uu H:m:s", ResolverStyle.STRICT, r);
            case 44 -> reread(x.withYear(2000 + i), "EEE, MMMM d, y h:mm a", ResolverStyle.SMART, r);
            case 45 -> reread(x.withYear(2000 + i), "yyyyMMddHHmmss.SSS", ResolverStyle.SMART, r);
            default -> r.nextBoolean() ? Duration.parse(typo(duration(r, 20), r)) : Period.parse(typo(period(r), r));
        };
    }

    static String typo(Object value, Random random) {
        StringBuilder text = new StringBuilder(value.toString());
        int at = random.nextInt(text.length());
        char sign = "0123345699-+:.t ".charAt(random.nextInt(16));
        switch (random.nextInt(8)) {
            case 0 -> text.deleteCharAt(at);
            case 1 -> text.insert(at + 1, sign);
            case 2 -> text.setLength(at);
            case 3 -> {}
            default -> text.setCharAt(at, sign);
        }
        return text.toString();
    }

    static Object reread(LocalDateTime value, String pattern, ResolverStyle style, Random random) {
        DateTimeFormatter formatter = DateTimeFormatter.ofPattern(pattern, Locale.US).withResolverStyle(style);
        return LocalDateTime.parse(typo(formatter.format(value), random), formatter);
    }

    static String refusal(String text, DateTimeFormatter formatter) {
        try { return "" + LocalDate.parse(text, formatter); } catch (DateTimeParseException e) { return e.getParsedString() + " at " + e.getErrorIndex(); }
    }

    //> LocalDate.of(2023, 2, 29)
    //> LocalDate.of(2024, Month.APRIL, 31)
    //> LocalDate.of(1000000000, 13, 0)
    //> LocalDate.of(2024, null, 1)
    //> LocalDate.MAX.plusDays(1)
    //> LocalDate.MIN.minusMonths(1)
    //> LocalDate.EPOCH.minusDays(Long.MIN_VALUE)
    //> LocalDate.ofYearDay(2023, 366)
    //> LocalDate.parse(null)
    //> LocalDate.parse("")
    //> LocalDate.parse("x".repeat(70))
    //> LocalDate.parse("31/02/2023", DateTimeFormatter.ofPattern("dd/MM/yyyy"))
    //> LocalDate.parse("31/02/2023", DateTimeFormatter.ofPattern("dd/MM/uuuu").withResolverStyle(ResolverStyle.STRICT))
    //> LocalDate.parse("0000-01-01", DateTimeFormatter.ofPattern("yyyy-MM-dd"))
    //> LocalDate.parse("29022024", DateTimeFormatter.ofPattern("ddMMyyyy"))
    //> LocalDate.parse("20240229", DateTimeFormatter.BASIC_ISO_DATE).format(DateTimeFormatter.BASIC_ISO_DATE)
    //> LocalDate.parse("2024-02-29", DateTimeFormatter.BASIC_ISO_DATE)
    //> LocalDateTime.parse("2024-02-29 24:00", DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm"))
    //> LocalTime.parse("09", DateTimeFormatter.ofPattern("HH")) + " " + LocalTime.parse("930", DateTimeFormatter.ofPattern("Hmm"))
    //> Dates.refusal("2024-01-01", DateTimeFormatter.ofPattern("yyyy-MM-dd").withResolverStyle(ResolverStyle.STRICT))
    //> Dates.refusal("2024-01", DateTimeFormatter.ofPattern("yyyy-MM")) + Dates.refusal("2024-1-1", DateTimeFormatter.ISO_DATE)
    //> YearMonth.parse("2024-02") + " " + YearMonth.parse("02/29", DateTimeFormatter.ofPattern("MM/yy")) + " " + Year.parse("2024")
    //> Year.parse("24")
    //> Instant.parse("2024-02-29")
    //> Instant.parse("yesterday")
    //> Instant.MIN + " " + Instant.MAX + " " + LocalDateTime.MIN + " " + LocalDateTime.MAX + " " + LocalTime.NOON
    //> Instant.MAX.plusNanos(1)
    //> Duration.between(LocalDate.EPOCH, LocalDate.MAX)
    //> Duration.between(LocalDateTime.MIN, LocalDateTime.MAX)
    //> Duration.between(LocalDateTime.MIN, LocalDate.MAX)
    //> Duration.ofSeconds(Long.MIN_VALUE).negated()
    //> Duration.ofHours(1).dividedBy(Duration.ZERO)
    //> Duration.ZERO.dividedBy(Duration.ZERO)
    //> Duration.parse("-p1dt2h-3m4,5s") + " " + Period.parse("-P1Y2W-3D") + " " + Period.ofWeeks(2) + " " + Duration.ofMillis(-500)
    //> Duration.parse("P1DT")
    //> LocalDate.EPOCH.plus(Duration.ofDays(1))
    //> LocalTime.NOON.plus(Period.ofDays(1))
    //> Instant.EPOCH.plus(Period.ofDays(1)).plus(Period.ofMonths(1))
    //> ChronoUnit.HOURS.between(LocalDate.EPOCH, LocalDate.MAX)
    //> ChronoUnit.DAYS.between(LocalDate.EPOCH, LocalTime.NOON)
    //> ChronoUnit.DAYS.between(LocalDate.EPOCH, null)
    //> Period.between(LocalDate.EPOCH, null)
    //> Period.between(LocalDate.MIN, LocalDate.MAX)
    //> DayOfWeek.of(8)
    //> (LocalTime.of(9, 0) == LocalTime.of(9, 0)) + " " + (LocalTime.of(9, 1) == LocalTime.of(9, 1)) + (Duration.ofDays(0) == Duration.ZERO) + (LocalDate.of(1970, 1, 1) == LocalDate.EPOCH)
    //> LocalDateTime.MIN.plus(1, ChronoUnit.FOREVER)
    //> Month.valueOf("May")
    //> Clock clock = Clock.fixed(Instant.parse("2024-02-29T23:30:00Z"), ZoneOffset.UTC);; clock + " " + LocalDate.now(clock) + LocalTime.now(clock) + Year.now(clock) + clock.millis() + LocalDateTime.now(clock.withZone(ZoneOffset.ofHours(1)))
    //> LocalDate.EPOCH.atStartOfDay(ZoneId.of("UTC")).toInstant()
    //> new TreeSet<>(List.of(LocalDate.MAX, LocalDate.EPOCH)) + " " + new HashSet<>(List.of(LocalDate.of(2024, 1, 9), LocalDate.of(2023, 5, 1), LocalDate.EPOCH))
    //> LocalDate.of(2024, 2, 27).datesUntil(LocalDate.of(2024, 3, 2)).toList()
    //> LocalDate.MAX.datesUntil(LocalDate.EPOCH)
    //> switch (LocalDate.EPOCH.getDayOfWeek()) { case SATURDAY, SUNDAY -> 0; case THURSDAY -> 1; default -> 2; }
}
