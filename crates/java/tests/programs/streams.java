import java.util.function.*;
import java.util.stream.*;

// Streams of objects and numbers: their results, and the order in which they call what they are given.
class S {
    static final List<String> WORDS = List.of("pear", "fig", "apple", "kiwi", "fig", "banana");
    static final StringBuilder log = new StringBuilder();
    static Stream<String> words() { return WORDS.stream(); }
    static List<Integer> four() { return new ArrayList<>(List.of(1, 2, 3, 4)); }
    static <T> Consumer<T> note(String tag) { return value -> log.append(tag).append(value).append(' '); }
    static void see(int value) { log.append(value).append(' '); }
    static Stream<Integer> seen() { return Stream.of(3, 1, 4, 1, 5, 2).peek(note("s")); }
    static Stream<Integer> copies(int n) {
        return Stream.of(n, 10 * n, 100 * n).peek(note("i")).onClose(() -> log.append("closed "));
    }
    // The result or the exception's name, after what was noted on the way.
    static String trace(Supplier<?> work) {
        try {
            Object result = work.get();
            return log + "=> " + result;
        } catch (RuntimeException thrown) {
            return log + "=> " + thrown.getClass().getSimpleName();
        }
    }
    static String steps(Runnable work) { return trace(() -> { work.run(); return ""; }); }

    // Results
    //> S.words().filter(w -> w.length() > 3).map(String::toUpperCase).sorted().toList()
    //> S.words().distinct().skip(1).limit(3).toList()
    //> S.words().sorted(Comparator.comparing(String::length)).toArray(String[]::new)
    //> S.words().map(String::length).toArray(Integer[]::new)
    //> S.words().toArray(n -> new CharSequence[n]).length + " " + S.words().toArray().getClass().getSimpleName()
    //> S.trace(() -> S.words().toArray(Integer[]::new))
    //> S.words().flatMap(w -> w.chars().mapToObj(c -> (char) c)).distinct().sorted().toList()
    //> S.words().flatMapToInt(String::chars).sum() + S.words().flatMapToLong(w -> LongStream.of(1, 2)).sum()
    //> S.words().flatMapToDouble(w -> w.length() > 4 ? DoubleStream.of(0.5) : null).sum()
    //> S.words().<String>mapMulti((w, next) -> { if (w.length() == 3) { next.accept(w); next.accept("!"); } }).toList()
    //> S.words().mapMultiToInt((w, next) -> w.chars().limit(2).forEach(next)).toArray()
    //> S.words().takeWhile(w -> w.length() < 5).toList() + " " + S.words().dropWhile(w -> w.length() < 5).toList()
    //> S.words().reduce("", (a, b) -> a + b.charAt(0)) + S.words().reduce(String::concat)
    //> S.words().reduce(0, (sum, w) -> sum + w.length(), Integer::sum)
    //> Stream.<String>empty().reduce(String::concat) + " " + Stream.empty().findAny() + Stream.of().count()
    //> S.words().min(Comparator.comparingInt(String::length)).get() + S.words().max(Comparator.naturalOrder()).get()
    //> Stream.of("a", "b").max((a, b) -> 0).get() + Stream.of("a", "b").min((a, b) -> 0).get()
    //> S.words().anyMatch("fig"::equals) + " " + S.words().allMatch(w -> w.length() > 3) + S.words().noneMatch(String::isEmpty)
    //> Stream.empty().anyMatch(x -> true) + " " + Stream.empty().allMatch(x -> false) + Stream.empty().noneMatch(x -> true)
    //> S.words().collect(StringBuilder::new, StringBuilder::append, StringBuilder::append).toString()
    //> List<String> all = S.words().collect(ArrayList::new, ArrayList::add, ArrayList::addAll);; all
    //> Stream.iterate(1, x -> 3 * x).limit(6).toList() + " " + Stream.iterate("a", s -> s.length() < 4, s -> s + "b").toList()
    //> Stream.iterate(new int[] {0, 1}, p -> new int[] {p[1], p[0] + p[1]}).limit(10).map(p -> p[0]).toList()
    //> int[] n = {0} ;; Stream.generate(() -> n[0]++).skip(2).limit(3).toList() + " " + n[0]
    //> Stream.concat(Stream.of(1, 2), Stream.of(0.5)).map(Number::doubleValue).toList()
    //> Stream.of(List.of(1, 2), List.<Integer>of(), List.of(3)).flatMap(List::stream).toList()
    //> Stream.of(Optional.of(1), Optional.<Integer>empty()).flatMap(Optional::stream).toList()
    //> Stream.of(1, "a", 2.0, null).filter(String.class::isInstance).count()
    //> Stream.of(new int[] {1, 2}).count() + " " + Stream.of(new Integer[] {1, 2}).count()
    //> Arrays.stream(new int[][] {{1, 2}, {3}}).map(int[]::clone).toArray(int[][]::new)
    //> Arrays.stream(new int[][] {{1, 2}, {3}}).flatMapToInt(Arrays::stream).sum()
    //> Arrays.stream("3 1 2".split(" ")).mapToInt(Integer::parseInt).sorted().toArray()
    //> Stream.<String>builder().add("a").add("b").build().toList()
    //> Stream.Builder<String> b = Stream.builder();; b.build();; b.add("a")
    //> IntStream.Builder b = IntStream.builder().add(1);; b.accept(2);; b.build().sum()
    //> var b = DoubleStream.builder();; b.build();; b.build()
    //> S.words().parallel().map(String::length).toList() + " " + S.WORDS.parallelStream().isParallel()
    //> S.words().parallel().unordered().sequential().isParallel()
    //> Stream.of(new BigDecimal("1.0"), new BigDecimal("2.5")).reduce(BigDecimal.ZERO, BigDecimal::add)
    //> new TreeMap<>(Map.of("a", 2, "b", 1)).entrySet().stream().filter(e -> e.getValue() > 1).map(Map.Entry::getKey).toList()
    //> new PriorityQueue<>(List.of(5, 3, 4, 1)).stream().toList() + " " + new ArrayDeque<>(S.four()).stream().toList()
    //> S.four().toArray(Integer[]::new)

    // Null
    //> Stream.of("a", null, "a", null).distinct().toList() + " " + Stream.ofNullable(null).count()
    //> Stream.of("a", null).filter(Objects::nonNull).toList() + " " + Stream.of((String) null).toList()
    //> Stream.of(null, "a").findFirst()
    //> Stream.of("a", "b").reduce((a, b) -> null)
    //> Stream.of("a", null).sorted().toList()
    //> Stream.of((String) null).sorted().toList()
    //> Stream.of((String[]) null)
    //> Stream.of("a").toList().contains(null)
    //> Stream.of("a").toList().add("b")
    //> Stream.of("a").toList().get(1)
    //> Stream.of(1, null).mapToInt(x -> x).sum()
    //> Stream.of(new Object(), new Object()).sorted().toList()
    static String refusing(List<Runnable> calls) { return calls.stream().map(S::steps).collect(Collectors.joining()); }
    //> S.refusing(List.of(() -> S.words().filter(null), () -> S.words().map(null), () -> S.words().flatMap(null)))
    //> S.refusing(List.of(() -> S.words().sorted(null), () -> S.words().peek(null), () -> S.words().mapToInt(null)))
    //> S.refusing(List.of(() -> Stream.empty().forEach(null), () -> Stream.empty().anyMatch(null), () -> Stream.empty().max(null)))
    //> S.refusing(List.of(() -> IntStream.empty().map(null), () -> IntStream.empty().reduce(null), () -> Stream.generate(null)))

    // Laziness
    //> S.steps(() -> S.seen().filter(x -> x > 1).map(x -> x * 2))
    //> S.steps(() -> S.seen().filter(x -> x > 1).peek(S.note("f")).map(x -> x * 2).forEach(S.note("t")))
    //> S.trace(() -> S.seen().filter(x -> x > 3).findFirst())
    //> S.trace(() -> S.seen().anyMatch(x -> x == 1)) + S.trace(() -> S.seen().allMatch(x -> x < 5))
    //> S.steps(() -> S.seen().sorted().peek(S.note("o")).limit(2).forEach(S.note("t")))
    //> S.steps(() -> S.seen().limit(2).sorted().forEachOrdered(S.note("t")))
    //> S.trace(() -> S.seen().limit(0).toList()) + S.trace(() -> S.seen().sorted().limit(0).toList())
    //> S.trace(() -> S.seen().skip(2).peek(S.note("k")).limit(2).toList())
    //> S.trace(() -> S.seen().distinct().peek(S.note("d")).limit(4).toList())
    //> S.trace(() -> S.seen().takeWhile(x -> x < 4).toList()) + S.trace(() -> S.seen().dropWhile(x -> x < 4).findAny())
    //> S.trace(() -> S.seen().flatMap(S::copies).limit(4).toList())
    //> S.trace(() -> S.seen().limit(2).flatMap(S::copies).toList())
    //> S.trace(() -> S.seen().flatMap(S::copies).filter(x -> x == 10).findFirst())
    //> S.trace(() -> Stream.of(1, 2).flatMap(a -> Stream.of(a, 7).flatMap(S::copies)).findFirst())
    //> S.trace(() -> Stream.of(1, 2).flatMap(a -> S.seen().sorted().peek(S.note("o"))).limit(2).toList())
    //> S.trace(() -> S.seen().flatMap(S::copies).map(x -> 1 / (x - 30)).toList())
    //> Stream.of(1).flatMap(x -> Stream.iterate(x, y -> y + 1)).limit(3).toList()
    //> S.trace(() -> S.seen().<Integer>mapMulti((x, next) -> { next.accept(x); next.accept(-x); }).peek(S.note("m")).findFirst())
    //> S.trace(() -> Stream.iterate(1, x -> { S.see(x); return x + 1; }).limit(3).toList())
    //> S.trace(() -> IntStream.iterate(1, x -> { S.see(-x); return x < 3; }, x -> { S.see(x); return x + 1; }).sum())
    //> S.trace(() -> Stream.concat(S.seen().limit(2), S.copies(1)).limit(3).toList())
    //> S.trace(() -> Stream.concat(S.seen().flatMap(S::copies), S.seen()).findFirst())
    //> S.trace(() -> S.seen().sorted((a, b) -> { S.see(10 * a + b); return a - b; }).toList())

    // What is known of the elements saves work.
    //> S.trace(() -> S.seen().map(x -> 1 / 0).count()) + S.trace(() -> S.seen().sorted().skip(1).limit(3).count())
    //> S.trace(() -> S.seen().filter(x -> true).count()) + S.trace(() -> S.seen().distinct().count())
    //> S.trace(() -> Stream.concat(S.seen().skip(9), S.seen()).count() + S.four().stream().peek(S::see).count())
    //> S.trace(() -> Stream.iterate(1, x -> x + 1).peek(S::see).limit(2).count())
    //> S.trace(() -> "ab".chars().peek(S::see).count() + "a\nb".lines().peek(S.note("l")).count())
    //> S.trace(() -> IntStream.range(0, 4).peek(S::see).boxed().sorted().findFirst())
    //> S.trace(() -> IntStream.range(0, 4).peek(S::see).map(x -> x).sorted().findFirst())
    //> S.trace(() -> IntStream.range(0, 4).peek(S::see).distinct().sorted().findFirst())
    //> S.trace(() -> IntStream.range(0, 4).peek(S::see).asLongStream().asDoubleStream().sorted().findFirst())
    //> S.trace(() -> new TreeSet<>(S.four()).stream().peek(S::see).sorted().findFirst())
    //> S.trace(() -> new TreeSet<>(S.four()).descendingSet().stream().peek(S::see).sorted().findFirst())
    //> S.trace(() -> new HashSet<>(S.four()).stream().peek(S::see).distinct().count())
    //> Stream.of("1.0", "1.00", "1.0").map(BigDecimal::new).sorted().distinct().toList()
    //> LongStream.range(0, 1L << 60).count() + " " + IntStream.rangeClosed(Integer.MIN_VALUE, Integer.MAX_VALUE).count()

    // Iterators and spliterators
    //> var it = S.seen().filter(x -> x > 3).iterator();; S.trace(() -> it.hasNext() + " " + it.hasNext() + it.next())
    //> var it = S.seen().flatMap(S::copies).iterator();; S.trace(() -> it.next() + " " + it.next())
    //> var it = S.seen().sorted().limit(2).iterator();; S.trace(() -> it.next() + " " + it.next() + it.hasNext())
    //> Stream.empty().iterator().next()
    //> var it = S.words().iterator();; it.next();; it.remove();; 0
    //> PrimitiveIterator.OfInt it = IntStream.of(4, 5, 6).iterator();; it.nextInt() + it.next() + " " + it.hasNext()
    //> var it = S.four().iterator();; it.next();; S.steps(() -> it.forEachRemaining(S::see))
    //> Iterable<String> all = S.words()::iterator;; String.join("+", all)
    //> Iterable<Integer> all = () -> S.four().iterator();; S.trace(() -> StreamSupport.stream(all.spliterator(), false).peek(S::see).count())
    //> StreamSupport.stream(Spliterators.spliteratorUnknownSize(S.WORDS.iterator(), Spliterator.ORDERED), false).skip(4).toList()
    //> var rest = S.seen().spliterator();; rest.tryAdvance(S.note("a"));; S.steps(() -> rest.forEachRemaining(S.note("b")))
    //> S.countdown(5).filter(x -> x % 2 == 1).toList()
    static Stream<Integer> countdown(int from) {
        return StreamSupport.stream(new Spliterators.AbstractSpliterator<Integer>(Long.MAX_VALUE, Spliterator.ORDERED) {
            int left = from;
            @Override public boolean tryAdvance(Consumer<? super Integer> action) {
                if (left == 0) return false;
                action.accept(left--);
                return true;
            }
        }, false);
    }

    // Using a stream twice, and closing it
    //> var s = S.words();; s.count();; s.count()
    //> var s = S.words();; s.filter(w -> true);; s.map(w -> w)
    //> var s = IntStream.of(1);; s.boxed();; s.sum()
    //> var s = S.words();; s.iterator();; s.toList()
    //> var s = S.words();; s.skip(0);; s.parallel();; s.count()
    //> var s = S.words();; s.close();; s.findFirst()
    //> var s = S.words();; var t = s.sorted();; s.close();; t.findFirst()
    //> var s = S.words();; Stream.of(1, 2).flatMap(x -> s).toList()
    //> var s = S.words();; Stream.concat(s, s)
    //> S.steps(() -> { try (var s = S.copies(1).map(x -> x).onClose(() -> S.see(0))) { s.findFirst(); s.close(); } })
    //> S.steps(() -> Stream.concat(S.copies(1), S.copies(2)).close())
    //> S.closing()
    static String closing() {
        try (IntStream s = IntStream.of(1).onClose(() -> see(1 / 0)).onClose(() -> Integer.parseInt("x"))) {
            return "" + s.sum();
        } catch (ArithmeticException thrown) {
            return thrown + " " + Arrays.toString(thrown.getSuppressed());
        }
    }
    //> S.words().limit(-1)
    //> IntStream.of(1).skip(-2)

    // Changing the source
    //> var list = S.four();; var s = list.stream().map(x -> -x);; list.add(5);; s.toList()
    //> var list = S.four();; S.steps(() -> list.stream().peek(S::see).forEach(list::add)) + list
    //> var list = S.four();; S.steps(() -> list.stream().peek(S.note("")).forEach(list::remove)) + list
    //> var list = S.four();; S.trace(() -> list.stream().peek(S::see).anyMatch(list::add)) + list
    //> var list = S.four();; list.stream().sorted().forEach(list::remove);; list
    //> var list = S.four();; list.stream().peek(x -> list.set(3, 9)).toList()
    //> var set = new HashSet<>(S.four());; S.steps(() -> set.stream().filter(x -> x == 4).forEach(set::remove))
    //> var set = new LinkedHashSet<>(S.four());; S.steps(() -> set.stream().filter(x -> x == 4).forEach(set::remove))
    //> var map = new TreeMap<>(Map.of(1, 2));; S.steps(() -> map.values().stream().forEach(x -> map.put(x, x)))
    //> var list = new LinkedList<>(S.four());; S.steps(() -> list.stream().forEach(list::add))
    //> int[] a = {1, 2, 3} ;; Arrays.stream(a).peek(x -> a[2] = 7).sum()

    // Numbers
    //> IntStream.rangeClosed(1, 10).filter(x -> x % 2 == 0).map(x -> x * x).sum()
    //> IntStream.range(3, 3).count() + IntStream.range(5, 2).count() + IntStream.rangeClosed(5, 4).sum()
    //> IntStream.rangeClosed(Integer.MAX_VALUE - 1, Integer.MAX_VALUE).toArray()
    //> LongStream.rangeClosed(Long.MIN_VALUE, Long.MAX_VALUE).limit(2).toArray()
    //> IntStream.of(Integer.MAX_VALUE, 1).sum() + " " + IntStream.of(Integer.MAX_VALUE, 1).average()
    //> LongStream.rangeClosed(1, 20).reduce(1, (a, b) -> a * b) + " " + LongStream.of(4, 6).reduce(Math::max)
    //> IntStream.of(3, -1, 2).min() + " " + IntStream.of(3, -1, 2).max().getAsInt() + LongStream.empty().max()
    //> IntStream.empty().average().orElse(-1) + " " + DoubleStream.empty().sum()
    //> IntStream.empty().max().getAsInt()
    //> IntStream.of(3, 1, 2).summaryStatistics() + " " + IntStream.empty().summaryStatistics()
    //> LongStream.of(3, 1L << 40).summaryStatistics() + " " + DoubleStream.of(0.5, -2).summaryStatistics()
    //> var s = new LongSummaryStatistics();; s.accept(3);; s.accept(4L);; s.combine(s);; IntStream.of(9).forEach(s);; s
    //> var s = DoubleStream.of(0.1, 0.2, 1e16).summaryStatistics();; s.combine(DoubleStream.of(0.7, -1e16).summaryStatistics());; s.getSum()
    //> DoubleStream.generate(() -> 0.1).limit(10).sum() + " " + DoubleStream.generate(() -> 0.1).limit(10).reduce(0, Double::sum)
    //> IntStream.range(1, 60).mapToDouble(n -> new Random(n).doubles(n).map(x -> (x - 0.5) * (1 << (int) (x * 999) % 9)).sum()).toArray()
    //> DoubleStream.of(1e308, 1e308).sum() + " " + DoubleStream.of(1 / 0.0, -1 / 0.0).sum() + DoubleStream.of(1 / 0.0, 1).average()
    //> DoubleStream.of(1, Double.NaN).max() + " " + DoubleStream.of(0.0, -0.0).min() + DoubleStream.of(-0.0).sum()
    //> DoubleStream.of(Double.NaN, 0.0, -0.0, 0.0, Double.NaN, -1).distinct().sorted().toArray()
    //> IntStream.range(0, 50).map(i -> i * 37 % 11).sorted().distinct().boxed().toList()
    //> IntStream.range(0, 3).mapToObj(i -> "#" + i).toList() + " " + IntStream.range(0, 3).mapToLong(i -> 1L << 40 + i).sum()
    //> LongStream.of(7, 9).mapToInt(x -> (int) x / 2).asDoubleStream().mapToLong(Math::round).mapToDouble(x -> x / 4.0).toArray()
    //> DoubleStream.iterate(1, x -> x / 2).takeWhile(x -> x > 0.1).mapToInt(x -> (int) (8 * x)).dropWhile(x -> x > 4).toArray()
    //> IntStream.range(1, 4).flatMap(i -> IntStream.range(0, i)).toArray()
    //> IntStream.of(1, 2).mapMulti((x, next) -> { next.accept(x); next.accept(x * 10); }).toArray()
    //> IntStream.concat(IntStream.of(1), IntStream.range(5, 7)).toArray()
    //> IntStream.range(2, 40).filter(n -> IntStream.rangeClosed(2, (int) Math.sqrt(n)).noneMatch(d -> n % d == 0)).toArray()
    //> IntStream.rangeClosed(1, 13).boxed().flatMap(a -> IntStream.rangeClosed(a, 13).filter(b -> Math.hypot(a, b) % 1 == 0).mapToObj(b -> new int[] {a, b})).map(Arrays::toString).toList()
    //> var two = IntStream.of(127, 127, 128, 128).boxed().toList();; (two.get(0) == two.get(1)) + " " + (two.get(2) == two.get(3))
    //> Arrays.stream(new long[] {1, 2, 3, 4}, 1, 3).sum() + " " + Arrays.stream(new String[] {"a", "b"}, 1, 2).toList()
    //> Arrays.stream(new int[2], 2, 1)
    //> Arrays.stream(new double[2], -1, 1)
    //> Arrays.stream(new String[2], 0, 3)
    //> int[] a = new int[4];; Arrays.setAll(a, i -> i * i);; Arrays.parallelPrefix(a, Integer::sum);; a
    //> String[] a = new String[2];; Arrays.setAll(a, "ab"::substring);; a
    //> double[] a = new double[2];; Arrays.setAll(a, i -> i / 2.0);; a

    // Text and random numbers
    //> "a1b22".chars().filter(Character::isDigit).map(Character::getNumericValue).sum()
    //> "hello".chars().map(Character::toUpperCase).collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
    //> "a\ud83d\ude00\ud83d".codePoints().toArray()
    //> new StringBuilder("ab").chars().mapToObj(Character::toString).toList()
    //> Stream.of("", "\n", "a\r\nb\rc\n\nd", "a\n\n", "\r\r\n").map(s -> s.lines().map(String::length).toList()).toList()
    //> "abc".transform(String::length) + 1
    //> Stream.of("", ",", "a,b,,", ",a", "a").map(s -> Pattern.compile(",").splitAsStream(s).map(String::length).toList()).toList()
    //> S.words().filter(Pattern.compile("i.").asPredicate()).toList() + " " + S.words().filter(Pattern.compile(".i.").asMatchPredicate()).toList()
    //> new Random(1).ints(3).boxed().toList() + " " + new Random(1).ints(8, -5, 7).boxed().toList()
    //> new Random(2).ints(0, 16).limit(5).boxed().toList() + " " + new Random(2).ints().skip(2).findFirst()
    //> new Random(3).longs(2).boxed().toList() + " " + new Random(3).longs(4, 10, 1000).boxed().toList()
    //> new Random(4).doubles(2).boxed().toList() + " " + new Random(4).doubles(1, 3).limit(3).boxed().toList()
    //> new Random(5).ints(-1)
    //> new Random(5).ints(2, 2)
    //> new Random(5).doubles(1, 2, Double.NaN)
}
