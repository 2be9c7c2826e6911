import static java.util.Comparator.*;
import java.util.function.*;
import java.util.stream.*;

record Book(String title, String author, int year, double price) implements Comparable<Book> {
    private static final Comparator<Book> ORDER = comparing(Book::title).thenComparingInt(Book::year);
    @Override public int compareTo(Book other) { return ORDER.compare(this, other); }
    @Override public String toString() { return title + year; }
}

// Comparators, optionals and the functions that combine functions.
class K {
    static List<Book> books() {
        return Arrays.asList(new Book("b", "Lem", 1961, 9.5), new Book("a", null, 1999, 9.5),
            new Book("C", "Eco", 1980, 12), new Book("a", "Lem", 1957, 4));
    }
    static List<Book> by(Comparator<? super Book> order) { return books().stream().sorted(order).toList(); }

    //> K.by(Comparator.comparing(Book::year)) + " " + K.by(comparing(Book::title).thenComparing(Book::year).reversed())
    //> K.by(comparingDouble(Book::price).reversed().thenComparing(Book::title, String.CASE_INSENSITIVE_ORDER))
    //> K.by(comparingInt((Book b) -> b.title().length()).thenComparingDouble(b -> -b.price()).thenComparingLong(Book::year))
    //> K.by(Comparator.<Book, String>comparing(b -> b.title()).thenComparing(b -> b.price(), reverseOrder()))
    //> K.by(Comparator.<Book>comparingLong(b -> b.year() % 10).thenComparing((a, b) -> b.compareTo(a)))
    //> K.by(comparing(Book::author))
    //> K.by(comparing(Book::author, nullsFirst(naturalOrder()))) + " " + K.by(comparing(Book::author, nullsLast(reverseOrder())))
    //> K.by(comparing(Book::author, nullsFirst(String::compareTo)).reversed().thenComparing(naturalOrder()))
    //> K.by(naturalOrder()) + " " + K.by(Collections.reverseOrder()) + K.by(Book::compareTo) + K.by(comparing(Object::toString))
    //> K.by(Collections.reverseOrder(comparing(Book::price))) + " " + K.by((a, b) -> Double.compare(b.price(), a.price()))
    //> Collections.max(K.books(), comparing(Book::price)).title() + Collections.min(K.books(), comparingInt(b -> b.year())).year()
    //> var list = Arrays.asList("b", null, "a");; list.sort(Comparator.<String>nullsFirst(null).reversed());; list
    //> Comparator.<String>nullsLast(null).thenComparing(String::length).compare(null, null)
    //> Comparator.<String>naturalOrder().compare("a", "d") + " " + Comparator.<String>reverseOrder().compare("a", "d")
    //> Comparator.<String>naturalOrder().reversed() == Collections.<String>reverseOrder()
    //> Comparator<String> order = comparing(String::length);; order.reversed().reversed() == order
    //> Comparator.<String, String>comparing(null)
    //> Comparator.<String>naturalOrder().thenComparing((Comparator<String>) null)
    //> int[][] spans = {{3, 4}, {1, 9}, {1, 2}} ;; Arrays.sort(spans, Comparator.<int[]>comparingInt(s -> s[0]).thenComparingInt(s -> s[1]));; spans
    //> int[][] spans = {{3, 4}, {1, 9}} ;; Arrays.sort(spans, comparingInt(s -> s[0]));; spans
    //> PriorityQueue<int[]> queue = new PriorityQueue<>((a, b) -> b[1] - a[1]);; queue.add(new int[] {1, 2});; queue.add(new int[] {3, 4});; queue.poll()
    //> Queue<Book> queue = new PriorityQueue<>(comparingInt(b -> b.year()));; queue.addAll(K.books());; queue.peek()
    //> Map<String, Integer> map = new TreeMap<>(comparing(String::length).thenComparing(Function.identity()));; map.put("bb", 1);; map.put("c", 2);; map

    static Stream<Map.Entry<String, Integer>> entries() { return new TreeMap<>(Map.of("a", 2, "b", 1, "C", 2)).entrySet().stream(); }
    //> K.entries().sorted(Map.Entry.comparingByValue()).toList() + " " + K.entries().sorted(Map.Entry.comparingByKey(reverseOrder())).toList()
    //> K.entries().sorted(Map.Entry.<String, Integer>comparingByValue(reverseOrder()).thenComparing(Map.Entry::getKey, String::compareToIgnoreCase)).toList()
    //> K.entries().sorted(Collections.reverseOrder(Map.Entry.comparingByValue())).map(Map.Entry::getKey).toList()
    //> K.entries().sorted(comparing(Map.Entry<String, Integer>::getValue).reversed()).toList()
    //> Collections.max(K.entries().toList(), Map.Entry.comparingByValue()).getKey()

    static Optional<Integer> number(String text) { return Optional.ofNullable(text).filter(t -> t.matches("\\d+")).map(Integer::valueOf); }
    //> Optional.of("12").flatMap(K::number).map(n -> n + 1).orElse(0) + " " + Optional.of("x").flatMap(K::number)
    //> Optional.of("x").flatMap(x -> null)
    //> K.number("x").or(() -> K.number("7")).or(() -> null) + " " + K.number(null).orElseGet(() -> -1)
    //> K.number("x").or(Optional::empty).orElseThrow()
    //> K.number("x").orElseThrow(() -> new IllegalArgumentException("no number"))
    //> K.number("x").orElseThrow(java.io.IOException::new)
    //> K.number("3").orElseThrow(IllegalStateException::new) + K.number("4").stream().count()
    //> var log = new ArrayList<Object>();; K.number("1").ifPresentOrElse(log::add, log::clear);; K.number("").ifPresentOrElse(log::add, () -> log.add("none"));; log
    //> OptionalLong.of(4) + " " + OptionalLong.empty() + OptionalLong.of(1L << 40).hashCode() + OptionalLong.of(4).equals(OptionalLong.of(4))
    //> OptionalInt.empty().orElseGet(() -> 3) + OptionalDouble.of(0.5).stream().sum() + OptionalLong.empty().stream().count()
    //> OptionalDouble.empty().orElseThrow(ArithmeticException::new)
    //> var log = new StringBuilder();; OptionalInt.of(1).ifPresent(log::append);; OptionalLong.empty().ifPresentOrElse(log::append, log::reverse);; log
    //> IntStream.empty().max() == OptionalInt.empty()
    //> Objects.requireNonNull(null, () -> "made " + "late")
    //> Objects.requireNonNullElseGet(null, () -> "b") + Objects.requireNonNullElseGet("a", null)
    //> Objects.requireNonNullElseGet(null, () -> null)

    //> Function<Integer, Integer> twice = x -> 2 * x;; twice.andThen(x -> x + 1).apply(5) + " " + twice.compose(String::length).apply("abc")
    //> Stream.<Function<Integer, Integer>>of(x -> x + 1, x -> x * x).reduce(Function.identity(), Function::andThen).apply(3)
    //> BiFunction<Integer, Integer, Integer> add = Integer::sum;; add.andThen(Integer::toBinaryString).apply(2, 3)
    //> Function<Integer, Function<Integer, Integer>> add = a -> b -> a + b;; add.apply(1).apply(2) + UnaryOperator.<String>identity().apply("x")
    //> Stream.of("a", "", " ", null).filter(Predicate.isEqual(null).negate()).filter(Predicate.not(String::isBlank)).toList()
    //> Stream.<Predicate<String>>of(s -> s.length() > 1, s -> s.startsWith("a")).reduce(s -> true, Predicate::and).or(String::isEmpty).test("ab")
    //> BiPredicate<String, String> starts = String::startsWith;; starts.and(String::endsWith).negate().or((a, b) -> false).test("aba", "a")
    //> IntPredicate even = x -> x % 2 == 0;; IntStream.range(0, 9).filter(even.negate().and(x -> x > 3).or(x -> x == 0)).toArray()
    //> IntUnaryOperator next = x -> x + 1;; next.andThen(x -> x * 2).compose(IntUnaryOperator.identity()).compose(Math::abs).applyAsInt(-3)
    //> var log = new StringBuilder();; Consumer<String> put = log::append;; put.andThen(s -> log.append(s.length())).accept("ab");; log
    //> var log = new StringBuilder();; LongConsumer put = log::append;; put.andThen(put).accept(7);; log
    //> var map = new TreeMap<String, Integer>();; BiConsumer<String, Integer> put = map::put;; put.andThen((k, v) -> map.merge(k, v, Integer::sum)).accept("a", 2);; map
    //> BinaryOperator.minBy(comparing(String::length)).apply("ab", "cd") + BinaryOperator.<String>maxBy(naturalOrder()).apply("a", "b")
    //> Map<Integer, List<String>> map = new HashMap<>();; K.books().forEach(b -> map.computeIfAbsent(b.year() / 10, k -> new ArrayList<>()).add(b.title()));; map
}
