import java.util.function.*;
import java.util.stream.*;

// Generic code around streams, as programs have it. Most of its types are inferred.
sealed interface Shape permits Circle, Square { double area(); }
record Circle(double radius) implements Shape { public double area() { return 3 * radius * radius; } }
record Square(double side) implements Shape { public double area() { return side * side; } }
record Pair<A, B>(A first, B second) {
    static <A, B> Pair<A, B> of(A first, B second) { return new Pair<>(first, second); }
    <C> Pair<A, C> map(Function<? super B, ? extends C> function) { return of(first, function.apply(second)); }
}

record Node<T>(T value, List<Node<T>> children) {
    @SafeVarargs static <T> Node<T> of(T value, Node<T>... children) { return new Node<>(value, List.of(children)); }
    Stream<T> values() { return Stream.concat(Stream.of(value), children.stream().flatMap(Node::values)); }
    int height() { return 1 + children.stream().mapToInt(Node::height).max().orElse(0); }
}

enum Sign implements IntBinaryOperator {
    PLUS("+", Integer::sum), TIMES("*", (a, b) -> a * b), MAX("^", Math::max);
    static final Map<String, Sign> BY_TEXT = Stream.of(values()).collect(Collectors.toMap(sign -> sign.text, sign -> sign));
    private final String text;
    private final IntBinaryOperator operator;
    Sign(String text, IntBinaryOperator operator) { this.text = text; this.operator = operator; }
    public int applyAsInt(int a, int b) { return operator.applyAsInt(a, b); }
}

class P {
    static List<Shape> shapes() { return Stream.of(new Circle(1), new Square(2), new Circle(0.5)).collect(Collectors.toList()); }
    //> P.shapes().stream().filter(Circle.class::isInstance).map(Circle.class::cast).map(Circle::radius).toList()
    //> P.shapes().stream().flatMap(s -> s instanceof Circle c ? Stream.of(c.radius()) : Stream.empty()).toList()
    //> P.shapes().stream().collect(Collectors.groupingBy(s -> s.getClass().getSimpleName(), Collectors.summingDouble(Shape::area)))
    //> P.shapes().stream().collect(Collectors.groupingBy(Object::getClass, Collectors.counting())).get(Circle.class)
    //> Stream.of(1, 2).map(n -> n > 1 ? new Circle(n) : new Square(n)).mapToDouble(Shape::area).sum()
    //> Stream.of(1, 2).map(n -> switch (n) { case 1 -> new Circle(n); default -> new Square(n); }).map(s -> s.area()).toList()
    //> Stream.of(1.0, 2.0).map(Square::new).max(Comparator.comparing(Shape::area)).map(Square::side).orElse(0.0)
    //> Stream.<Supplier<Shape>>of(() -> new Circle(1)).map(Supplier::get).findAny().orElseGet(() -> new Square(1))
    //> P.total(P.shapes()) + P.total(List.of(new Circle(2))) + P.sum(List.of(1, 2.5f, 3L))
    static double total(Collection<? extends Shape> shapes) { return shapes.stream().map(Shape::area).reduce(0.0, Double::sum); }
    static double sum(List<? extends Number> numbers) { return numbers.stream().mapToDouble(Number::doubleValue).sum(); }

    //> var tree = Node.of(1, Node.of(2, Node.of(3)), Node.of(4));; tree.values().toList() + " " + tree.height()
    //> IntStream.rangeClosed(1, 4).reduce(Sign.BY_TEXT.get("*")) + " " + Arrays.stream(Sign.values()).map(Enum::name).toList()
    //> EnumSet.allOf(Sign.class).stream().filter(s -> s.applyAsInt(2, 2) == 4).collect(Collectors.toCollection(() -> EnumSet.noneOf(Sign.class)))
    //> Stream.of("a", "bb").map(s -> Pair.of(s, s.length()).map(n -> n / 2.0)).sorted(Comparator.comparing(Pair::second, Comparator.reverseOrder())).toList()
    //> Stream.of("a", "bb").map(s -> new Pair<>(s, s.length())).collect(Collectors.toMap(Pair::first, Pair::second))
    //> Stream.of("a", "bb").map(s -> new Object() { int size = s.length(); String text = s; }).filter(o -> o.size > 1).map(o -> o.text).toList()

    //> P.zip(List.of(1, 2, 3), List.of("a", "b"), Pair::new) + " " + P.zip(List.of(2), List.of("a"), (n, s) -> s.repeat(n))
    static <A, B, C> List<C> zip(List<A> as, List<B> bs, BiFunction<? super A, ? super B, ? extends C> join) {
        return IntStream.range(0, Math.min(as.size(), bs.size())).mapToObj(i -> join.apply(as.get(i), bs.get(i))).collect(Collectors.toList());
    }
    //> Stream.of("a", "bb", "c").filter(P.distinctBy(String::length)).toList()
    static <T> Predicate<T> distinctBy(Function<? super T, ?> key) {
        Set<Object> seen = new HashSet<>();
        return element -> seen.add(key.apply(element));
    }
    //> P.byValue(new TreeMap<>(Map.of("a", 1, "b", 3))) + " " + P.inverse(new TreeMap<>(Map.of("a", 1, "b", 1)))
    static <K, V extends Comparable<? super V>> Map<K, V> byValue(Map<K, V> map) {
        return map.entrySet().stream().sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .collect(LinkedHashMap::new, (all, e) -> all.put(e.getKey(), e.getValue()), Map::putAll);
    }
    static <K, V> Map<V, Set<K>> inverse(Map<? extends K, ? extends V> map) {
        return map.entrySet().stream()
            .collect(Collectors.groupingBy(Map.Entry::getValue, Collectors.mapping(Map.Entry::getKey, Collectors.toSet())));
    }
    //> P.largest(List.of("a", "c")) + " " + P.flat(List.of(1, List.of(2, List.of("x")))).toList()
    static <T extends Comparable<T>> Optional<T> largest(Collection<? extends T> items) {
        return items.stream().<T>map(Function.identity()).max(T::compareTo);
    }
    static Stream<?> flat(Object value) { return value instanceof List<?> list ? list.stream().flatMap(P::flat) : Stream.of(value); }
    //> P.permutations("abc").collect(Collectors.joining(" ")) + P.subsets(List.of(1, 2)) + P.chunks(List.of(1, 2, 3, 4, 5), 2)
    static Stream<String> permutations(String text) {
        return text.isEmpty() ? Stream.of("") : IntStream.range(0, text.length()).boxed()
            .flatMap(i -> permutations(text.substring(0, i) + text.substring(i + 1)).map(rest -> text.charAt(i) + rest));
    }
    static <T> List<List<T>> subsets(List<T> items) {
        return items.stream().reduce(List.of(List.of()), (all, item) -> Stream.concat(all.stream(),
            all.stream().map(set -> Stream.concat(set.stream(), Stream.of(item)).toList())).toList(), (a, b) -> a);
    }
    static <T> Collection<List<T>> chunks(List<T> items, int size) {
        return IntStream.range(0, items.size()).boxed()
            .collect(Collectors.groupingBy(i -> i / size, Collectors.mapping(items::get, Collectors.toList()))).values();
    }
    //> P.memoized((String s) -> s.length()).andThen(Optional::of).apply("abc")
    static <T, R> Function<T, R> memoized(Function<T, R> function) {
        Map<T, R> known = new HashMap<>();
        return key -> known.computeIfAbsent(key, function);
    }

    //> List<List<Integer>> graph = Stream.generate(ArrayList<Integer>::new).limit(2).collect(Collectors.toList());; graph
    //> List<Set<Integer>> graph = IntStream.range(0, 2).mapToObj(i -> new HashSet<Integer>()).collect(Collectors.toCollection(ArrayList::new));; graph
    //> List<Integer>[] graph = Stream.generate(ArrayList::new).limit(2).toArray(List[]::new);; Arrays.setAll(graph, i -> new LinkedList<>());; graph
    //> List<Long> all = Stream.of(1, 2).map(Long::valueOf).collect(Collectors.toList());; all
    //> Set<Character> all = "aba".chars().mapToObj(c -> (char) c).collect(Collectors.toSet());; all
    //> Stream.of("ab", "c").map(String::toCharArray).map(String::new).map(StringBuilder::new).map(StringBuilder::reverse).toList()
    //> Stream.of('a', 'b').mapToInt(c -> c - 'a').sum() + Stream.of('a').mapToInt(Character::charValue).sum()
    //> Stream.of(3, 1).sorted(Collections.reverseOrder()).max(Integer::compare).get() + Stream.of(3, 1).min(Integer::compareTo).get()
    //> IntStream.rangeClosed(1, 25).mapToObj(BigInteger::valueOf).reduce(BigInteger.ONE, BigInteger::multiply)
    //> Stream.of("a=1", "b=2").map(s -> s.split("=")).collect(Collectors.toMap(p -> p[0], p -> Integer.parseInt(p[1])))
    //> Stream.of(Map.of("a", 1), Map.of("a", 2)).map(Map::entrySet).flatMap(Collection::stream).collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Integer::sum))
    //> Stream.of(new Object[][] {{"a", 1}}).collect(Collectors.toMap(row -> (String) row[0], row -> (Integer) row[1])).get("a") + 1
    //> Optional.<List<String>>empty().map(Collection::stream).orElseGet(Stream::empty).map(String::trim).count()
    //> Optional.<List<String>>empty().orElse(Collections.emptyList()).stream().map(s -> s.length()).toList()
    //> Stream.of("a", "b").map(s -> { try { return Integer.parseInt(s, 11); } catch (NumberFormatException e) { return null; } }).toList()
    //> Stream.of(1, 2).peek(System.out::println).map(x -> x * 0.5).map(Math::round).toList()
    //> Stream.of(List.of(1), List.of(2)).map(ArrayList::new).peek(list -> list.add(0)).map(List::size).toList()
    //> Stream.of(Set.of(1), Set.of(2)).collect(HashSet::new, Set::addAll, Set::addAll)
    //> Collectors.toList().supplier().get() + " " + Stream.of("a").collect(Collectors.<String>toList()).get(0).length()
    //> List raw = List.of(1, 2);; raw.stream().map(Object::toString).filter(x -> x != null).count()
    //> IntStream.range(0, 20000).filter(i -> i % 3 == 0).boxed().sorted(Comparator.reverseOrder()).skip(5).findFirst()
}
