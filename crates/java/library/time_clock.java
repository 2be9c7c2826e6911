package java.time;

// Instants and clocks. The only zones are UTC and fixed offsets.

final class Instant implements Temporal, $NoAdjuster, Comparable<Instant>, Serializable {
    static final Instant EPOCH = new Instant(0, 0), MIN = new Instant(-31557014167219200L, 0), MAX = new Instant(31556889864403199L, 999999999);
    private long seconds;
    private int nano;
    private Instant(long seconds, int nano) { this.seconds = seconds; this.nano = nano; }
    static Instant $at(long nano, long second) { return new Instant(second + $Time.ORIGIN * 86400, (int) nano); }
    static Instant now() { return ofEpochMilli($Fixed.millis()); }
    static Instant now(Clock clock) { return $Time.given(clock, "clock").instant(); }
    static Instant ofEpochSecond(long second) { return ofEpochSecond(second, 0); }
    static Instant ofEpochSecond(long second, long nanos) { return after(Duration.ofSeconds(second, nanos)); }
    static Instant ofEpochMilli(long millis) { return after(Duration.ofMillis(millis)); }
    private Duration sinceEpoch() { return new Duration(seconds, nano); }

    private static Instant after(Duration time) {
        if (time.seconds < MIN.seconds || time.seconds > MAX.seconds) throw new DateTimeException("Instant exceeds minimum or maximum instant");
        return new Instant(time.seconds, time.nano);
    }

    static Instant from(TemporalAccessor value) {
        if ($Time.given(value, "temporal") instanceof Instant own) return own;
        if (value instanceof ZonedDateTime zoned) return zoned.toInstant();
        throw $Time.lacks("Instant", value);
    }

    // Offsets, leap seconds and most errors are left out.
    static Instant parse(CharSequence text) {
        try {
            return LocalDateTime.parse(text, DateTimeFormatter.$iso("uuuu-MM-dd'T'HH:mm:ss[f]'Z'")).toInstant(ZoneOffset.UTC);
        } catch (DateTimeParseException failure) {
            if (failure.index == 0 && failure.cause == null || failure.index == text.length()) throw failure;
            throw $Support.unsupported("Instant.parse(\"" + text + "\")");
        }
    }

    long getEpochSecond() { return seconds; }
    int getNano() { return nano; }
    long toEpochMilli() { return new Duration(seconds, nano - nano % 1000000).toMillis(); }
    //each Seconds Millis Nanos
    Instant plus#t(long amount) { return after(sinceEpoch().plus#t(amount)); }
    Instant minus#t(long amount) { return after(sinceEpoch().minus#t(amount)); }
    //end
    Instant plus(long amount, TemporalUnit unit) { return after(sinceEpoch().plus(amount, ChronoUnit.$for(this, unit))); }
    Instant minus(long amount, TemporalUnit unit) { return (Instant) ChronoUnit.$back(this, amount, unit); }
    Instant plus(TemporalAmount amount) { return (Instant) amount.addTo(this); }
    Instant minus(TemporalAmount amount) { return (Instant) amount.subtractFrom(this); }
    Instant truncatedTo(TemporalUnit unit) { return minusNanos((Math.floorMod(seconds, 86400) * $Time.SECOND + nano) % ChronoUnit.$grain(unit)); }

    long until(Temporal end, TemporalUnit unit) {
        Instant other = from(end);
        ChronoUnit own = ChronoUnit.$for(this, unit);
        if (own == ChronoUnit.MILLIS) return Math.subtractExact(other.toEpochMilli(), toEpochMilli());
        return own.seconds == 0 ? Duration.between(this, other).toNanos() / own.nano : Duration.between(this, other).in($Time.SECOND) / own.seconds;
    }

    ZonedDateTime atZone(ZoneId zone) { return LocalDateTime.ofInstant(this, zone).atZone(zone); }
    boolean isSupported(TemporalUnit unit) { return unit != null && unit.getDuration().seconds <= 86400; }
    boolean isBefore(Instant other) { return compareTo(other) < 0; }
    boolean isAfter(Instant other) { return compareTo(other) > 0; }
    boolean equals(Object other) { return other instanceof Instant own && compareTo(own) == 0; }
    int compareTo(Instant other) { return sinceEpoch().compareTo(other.sinceEpoch()); }
    int hashCode() { return sinceEpoch().hashCode(); }

    String toString() {
        LocalTime time = LocalTime.ofSecondOfDay(Math.floorMod(seconds, 86400));
        return new LocalDate(Math.floorDiv(seconds, 86400)) + "T" + time + (time.second == 0 ? ":00" : "") + $Time.fraction(nano) + "Z";
    }
}

abstract class ZoneId implements Serializable {
    private String id;
    private ZoneId(String id) { this.id = id; }
    static ZoneId systemDefault() { $Fixed.millis(); return of("UTC"); }
    static ZoneId of(String id, Map<String, String> aliases) { throw $Support.unsupported("ZoneId.of"); }

    static ZoneId of(String id) {
        if ($Time.given(id, "zoneId").equals("Z")) return ZoneOffset.UTC;
        if (id.equals("UTC") || id.equals("GMT")) return new ZoneId(id) {};
        throw $Support.unsupported("ZoneId.of(\"" + id + "\")");
    }

    private ZoneOffset offset() { return this instanceof ZoneOffset own ? own : ZoneOffset.UTC; }
    String getId() { return id; }
    boolean equals(Object other) { return other instanceof ZoneId zone && id.equals(zone.id); }
    int hashCode() { return this instanceof ZoneOffset own ? own.seconds : id.hashCode(); }
    String toString() { return id; }
}

final class ZoneOffset extends ZoneId implements TemporalAccessor, $NoAdjuster, Comparable<ZoneOffset> {
    static final ZoneOffset UTC = new ZoneOffset(0);
    private int seconds;
    private ZoneOffset(int hours) { super(hours == 0 ? "Z" : (hours > 0 ? "+" : "") + $Time.padded(hours, 2) + ":00"); seconds = 3600 * hours; }
    static ZoneOffset of(String id) { if (id.equals("Z")) return UTC; throw $Support.unsupported("ZoneOffset.of"); }
    int getTotalSeconds() { return seconds; }
    int compareTo(ZoneOffset other) { return other.seconds - seconds; }

    static ZoneOffset ofHours(int hours) {
        if (hours < -18 || hours > 18) throw new DateTimeException("Zone offset hours not in valid range: value " + hours + " is not in the range -18 to 18");
        return hours == 0 ? UTC : new ZoneOffset(hours);
    }
}

// Only a step between an instant and a local date.
final class ZonedDateTime implements Temporal, Comparable<ZonedDateTime>, Serializable {
    private LocalDateTime local;
    private ZoneId zone;
    private ZonedDateTime(LocalDateTime local, ZoneId zone) { this.local = local; this.zone = zone; }
    Instant toInstant() { return local.toInstant(zone.offset()); }
    long toEpochSecond() { return toInstant().seconds; }
    LocalDateTime toLocalDateTime() { return local; }
    LocalDate toLocalDate() { return local.date; }
    LocalTime toLocalTime() { return local.time; }
    ZoneId getZone() { return zone; }
    boolean isSupported(TemporalUnit unit) { return local.isSupported(unit); }
    ZonedDateTime plus(long amount, TemporalUnit unit) { return new ZonedDateTime(local.plus(amount, unit), zone); }
    //each plus minus
    ZonedDateTime #t(TemporalAmount amount) { return new ZonedDateTime(local.#t(amount), zone); }
    //end
    ZonedDateTime minus(long amount, TemporalUnit unit) { return new ZonedDateTime(local.minus(amount, unit), zone); }
    long until(Temporal end, TemporalUnit unit) { throw $Support.unsupported("ZonedDateTime.until"); }
    int compareTo(ZonedDateTime other) { throw $Support.unsupported("ZonedDateTime.compareTo"); }
    boolean equals(Object other) { return other instanceof ZonedDateTime own && local.equals(own.local) && zone.equals(own.zone); }
    int hashCode() { return local.hashCode() ^ zone.offset().seconds ^ (zone.hashCode() << 3 | zone.hashCode() >>> 29); }
    String toString() { return "" + local + zone.offset() + (zone instanceof ZoneOffset ? "" : "[" + zone + "]"); }
}

abstract class Clock {
    protected Clock() {}
    static Clock fixed(Instant instant, ZoneId zone) { return new $Clock($Time.given(instant, "fixedInstant"), zone); }
    static Clock system(ZoneId zone) { return new $Clock(null, zone); }
    static Clock systemUTC() { return system(ZoneOffset.UTC); }
    static Clock systemDefaultZone() { return system(ZoneId.systemDefault()); }
    abstract Instant instant();
    abstract ZoneId getZone();
    abstract Clock withZone(ZoneId zone);
    long millis() { return instant().toEpochMilli(); }
    ZonedDateTime $now() { return instant().atZone(getZone()); }
}

final class $Clock extends Clock {
    // Null for the system's.
    private Instant fixed;
    private ZoneId zone;
    $Clock(Instant fixed, ZoneId zone) { this.fixed = fixed; this.zone = $Time.given(zone, "zone"); }
    Instant instant() { return fixed == null ? Instant.now() : fixed; }
    ZoneId getZone() { return zone; }
    Clock withZone(ZoneId zone) { return new $Clock(fixed, zone); }
    boolean equals(Object other) { return other instanceof $Clock own && Objects.equals(fixed, own.fixed) && zone.equals(own.zone); }
    int hashCode() { return fixed == null ? zone.hashCode() + 1 : fixed.hashCode() ^ zone.hashCode(); }
    String toString() { return (fixed == null ? "SystemClock[" : "FixedClock[" + fixed + ",") + zone + "]"; }
}
