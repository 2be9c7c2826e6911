import java.util.function.*;

// Lambdas and method references, and the inference of type arguments around them.
interface Task { void run() throws Exception; }
interface Source<T> { T get() throws Exception; }
interface Shape { double area(); default String describe() { return "area " + area(); } boolean equals(Object other); }
interface Named extends Supplier<String> { String get(); static Named of(String name) { return () -> name; } }
interface Three<A, B, C, R> { R apply(A a, B b, C c); }
record Person(String name, int age) { Person(String name) { this(name, 0); } }

final class Chain<T> {
    final List<T> items;
    Chain(List<T> items) { this.items = items; }
    @SafeVarargs static <T> Chain<T> of(T... items) { return new Chain<>(Arrays.asList(items)); }
    <R> Chain<R> map(Function<? super T, ? extends R> f) {
        List<R> mapped = new ArrayList<>();
        items.forEach(item -> mapped.add(f.apply(item)));
        return new Chain<>(mapped);
    }
    <R> Chain<R> flat(Function<? super T, ? extends Chain<? extends R>> f) {
        List<R> all = new ArrayList<>();
        items.forEach(item -> f.apply(item).items.forEach(all::add));
        return new Chain<>(all);
    }
    <A, R> R into(Fold<? super T, A, R> fold) {
        A state = fold.start().get();
        for (T item : items) fold.step().accept(state, item);
        return fold.end().apply(state);
    }
    public String toString() { return items.toString(); }
}

record Fold<T, A, R>(Supplier<A> start, BiConsumer<A, T> step, Function<A, R> end) {
    static <T> Fold<T, ?, List<T>> list() { return new Fold<T, List<T>, List<T>>(ArrayList::new, List::add, x -> x); }
    static <T, C extends Collection<T>> Fold<T, ?, C> to(Supplier<C> make) { return new Fold<>(make, Collection::add, c -> c); }
    static <T, U, A, R> Fold<T, ?, R> mapping(Function<? super T, ? extends U> f, Fold<? super U, A, R> next) {
        return new Fold<T, A, R>(next.start, (a, t) -> next.step.accept(a, f.apply(t)), next.end);
    }
    static <T, A, R, S> Fold<T, A, S> then(Fold<T, A, R> first, Function<R, S> f) {
        return new Fold<>(first.start, first.step, first.end.andThen(f));
    }
    static <T, K, D, A, M extends Map<K, D>> Fold<T, ?, M> by(Function<? super T, ? extends K> key, Supplier<M> make, Fold<? super T, A, D> each) {
        return new Fold<T, Map<K, A>, M>(LinkedHashMap::new, (map, t) -> each.step.accept(map.computeIfAbsent(key.apply(t), k -> each.start.get()), t), map -> {
            M result = make.get();
            map.forEach((k, a) -> result.put(k, each.end.apply(a)));
            return result;
        });
    }
}

class Parent { String who() { return "parent"; } Parent(Supplier<String> first) { first.get(); } }

class Child extends Parent {
    static final Comparator<String> SHORT_FIRST = (a, b) -> a.length() - b.length();
    private int count;
    private final Runnable tick = () -> count++;
    Child(String word) { super(() -> word + "!"); }
    String who() { return "child"; }
    String all() {
        Supplier<String> up = super::who, own = this::who, deep = () -> ((Supplier<String>) () -> super.who() + who()).get();
        tick.run();
        tick.run();
        return up.get() + own.get() + deep.get() + count;
    }
    String inner(int base) {
        class Adder { int plus(int x) { return x + base + count; } }
        IntFunction<Object> make = n -> new Object() {
            public String toString() { IntSupplier sum = () -> new Adder().plus(n); return sum.getAsInt() + Child.this.who(); }
        };
        return make.apply(4).toString();
    }
}

enum Operator {
    PLUS((a, b) -> a + b), MOST(Math::max), LEFT(Operator::left);
    final IntBinaryOperator op;
    Operator(IntBinaryOperator op) { this.op = op; }
    private static int left(int a, int b) { return a; }
}

class L {
    static final Chain<Person> PEOPLE = Chain.of(new Person("Bo", 30), new Person("Ann", 25), new Person("Cy", 30));
    static String kind(Task task) { return "task"; }
    static <T> String kind(Source<T> source) { return "source"; }
    static String number(IntSupplier f) { return "int"; }
    static String number(Supplier<Integer> f) { return "Integer"; }
    static String arity(Function<String, Object> f) { return "one"; }
    static String arity(BiFunction<String, String, Object> f) { return "two"; }
    static String shape(Consumer<String> f) { return "consumer"; }
    static String shape(Function<String, String> f) { return "function"; }
    static void nothing() {}
    static <T> T get(Source<T> source) { try { return source.get(); } catch (Exception e) { return null; } }
    static <T> T any() { return null; }
    static <X extends Throwable> void raise(Supplier<? extends X> make) throws X { throw make.get(); }
    static <T, U extends Comparable<? super U>> Comparator<T> key(Function<? super T, ? extends U> f) {
        return (a, b) -> f.apply(a).compareTo(f.apply(b));
    }
    static <T extends Comparable<T>> List<T> sorted(List<T> items) { var copy = new ArrayList<>(items); copy.sort(T::compareTo); return copy; }
    static Function<Integer, Function<Integer, Integer>> adder() { return a -> b -> a + b; }
    static IntUnaryOperator factorial;
    static int sum(int... xs) { int sum = 0; for (int x : xs) sum += x; return sum; }
    static List<Integer> loops() {
        List<Supplier<Integer>> later = new ArrayList<>();
        for (int x : new int[] {1, 2}) later.add(() -> x);
        for (int i = 0; i < 2; i++) { int copy = i * 10; later.add(() -> copy); }
        return new Chain<>(later).map(Supplier::get).items;
    }
    static String pattern(Object o) { return o instanceof String s && get(() -> s.isEmpty()) ? "empty" : "other"; }
    static String choose(int n) {
        UnaryOperator<String> f = n == 0 ? String::trim : n == 1 ? s -> s + s : switch (n) { case 2 -> String::toUpperCase; default -> s -> "?"; };
        return f.apply(" a") + Chain.of("b").map(n > 0 ? s -> s + "+" : s -> s + "-");
    }
    static int local(int base) { class Box { int get() { return base; } } return get(Box::new).get(); }
    static String closed(StringBuilder log) throws Exception { AutoCloseable c = () -> log.append("closed"); try (c) { log.append("open "); } return log.toString(); }
    static String locked(Object lock) { synchronized (lock) { return "in"; } }

    //> new Child("a").all() + new Child("b").inner(100)
    //> Child.SHORT_FIRST.reversed().compare("a", "bcd")
    //> Operator.PLUS.op.applyAsInt(2, 3) + " " + Operator.MOST.op.applyAsInt(2, 3) + Operator.LEFT.op.applyAsInt(2, 3)
    //> Shape s = () -> 2;; s.describe() + s.equals(s) + s.equals(null) + (s instanceof Shape)
    //> Supplier<String> s = Named.of("n");; s.get() + Named.of("m").get()
    //> L.kind(() -> L.nothing()) + L.kind(() -> L.sum(1)) + L.kind(() -> 1) + L.kind(() -> {}) + L.kind(() -> { return 1; })
    //> L.kind(L::nothing) + L.kind(L::adder) + L.kind(() -> new Person("a")) + L.kind(Object::new)
    //> L.kind(() -> L.kind(() -> L.kind(() -> { class A {} new Object() {}; })))
    //> L.number(() -> 1) + L.number(() -> Integer.valueOf(1)) + L.number("a"::length)
    //> L.arity(a -> a) + L.arity((a, b) -> a) + L.arity(String::length) + L.arity(String::concat)
    //> L.shape(s -> { s.trim(); }) + L.shape(s -> { return s; }) + L.shape(s -> s + s) + L.shape((String s) -> s.trim())
    //> L.PEOPLE.map(Person::name).map(String::length).map(n -> n * 1.5).items.get(0).isNaN()
    //> L.PEOPLE.flat(p -> Chain.of(p.name(), "-")).map(s -> s.charAt(0)).map(c -> (char) (c + 1))
    //> L.PEOPLE.into(Fold.list()).get(1).name()
    //> L.PEOPLE.into(Fold.mapping(p -> p.name(), Fold.to(TreeSet::new))).first().length()
    //> L.PEOPLE.into(Fold.by(Person::age, TreeMap::new, Fold.mapping(p -> p.name().toLowerCase(), Fold.list()))).lastEntry().getValue().get(0).length()
    //> Map<Integer, Integer> m = L.PEOPLE.into(Fold.by(p -> p.age(), HashMap::new, Fold.then(Fold.list(), l -> l.get(0).name().length())));; m
    //> int n = L.PEOPLE.into(Fold.then(Fold.list(), List::size));; n
    //> var all = new ArrayList<>(L.PEOPLE.items); all.sort(L.key(p -> p.name()));; all
    //> var all = new ArrayList<>(L.PEOPLE.items); all.sort(L.key(Person::age).reversed());; all
    //> var all = new ArrayList<>(Map.of("a", 2).entrySet()); all.sort(L.key(Map.Entry::getValue));; all
    //> PriorityQueue<int[]> q = new PriorityQueue<>((a, b) -> b[0] - a[0]); q.add(new int[] {1}); q.add(new int[] {2});; q.peek()[0]
    //> Queue<int[]> q = new PriorityQueue<>(4, L.key(a -> a[0])); q.add(new int[] {2}); q.add(new int[] {1});; q.peek()[0]
    //> L.sorted(List.of("b", "a")) + "" + L.loops() + L.adder().apply(1).apply(2)
    //> L.factorial = n -> n < 2 ? 1 : n * L.factorial.applyAsInt(n - 1);; L.factorial.applyAsInt(5)
    //> Function<String, Person> one = Person::new; BiFunction<String, Integer, Person> two = Person::new;; one.apply("a") + "" + two.apply("b", 1)
    //> IntFunction<int[][]> f = int[][]::new; UnaryOperator<int[]> g = int[]::clone;; f.apply(2).length + g.apply(new int[3]).length
    //> Function<char[], String> f = String::new; Supplier<List<String>> g = ArrayList<String>::new;; f.apply(new char[] {'a'}) + g.get()
    //> Three<Integer, Integer, Integer, Integer> f = L::sum; IntSupplier g = L::sum;; f.apply(1, 2, 3) + g.getAsInt()
    //> IntFunction<String> f = Integer::toString; Function<Object, String> g = String::valueOf;; f.apply(1) + g.apply(null)
    //> Function<Integer, Double> f = Math::sqrt; ToLongFunction<String> g = String::length;; f.apply(4) + " " + g.applyAsLong("ab")
    //> String s = null; Supplier<Integer> f = s::length;; 1
    //> StringBuilder[] b = {new StringBuilder("a")}; Supplier<String> f = b[0]::toString; b[0] = null;; f.get()
    //> Function f = (Function<String, Integer>) s -> 1;; f.apply(2)
    //> ToIntFunction<Integer> f = x -> x;; f.applyAsInt(null)
    //> Supplier<Byte> b = () -> 1; Supplier<Character> c = () -> 65; DoubleSupplier d = () -> 'a';; "" + b.get() + c.get() + d.getAsDouble()
    //> Chain.of(1, 2).map(x -> x > 1 ? "many" : x).map(x -> x.toString()) + "" + Chain.of(1, 2).map(x -> x > 1 ? 2.5 : x)
    //> Chain.of(1, 2).map(x -> { if (x > 1) return null; return x * 2L; }) + "" + Chain.of(1, 2.5).map(x -> x.intValue())
    //> Chain.of(1).map(x -> new int[] {x}).map(a -> a[0]) + "" + Chain.of(1).map(x -> switch (x) { case 1 -> "a"; default -> "b"; }).map(String::length)
    //> List<IntSupplier> all = List.of(() -> 1, () -> 2);; all.get(1).getAsInt()
    //> Map<String, BinaryOperator<Integer>> ops = Map.of("+", (a, b) -> a + b, "max", Integer::max);; ops.get("max").apply(1, 2)
    //> Map<String, List<Integer>> m = new HashMap<>(); m.computeIfAbsent("a", k -> new ArrayList<>()).add(1);; m
    //> int n = L.get(() -> 1) + L.get(() -> "ab").length(); long big = L.get(() -> 1); String none = L.any();; n + big + none
    //> L.get(() -> { throw new Exception(); }) + L.pattern("") + L.pattern(1)
    //> L.raise(() -> new IllegalStateException("x"));; 1
    //> L.raise(ArithmeticException::new);; 1
    //> L.choose(0) + L.choose(1) + L.choose(2) + L.choose(3)
    //> BinaryOperator<String> f = (var a, var b) -> a + b, g = (final String a, String b) -> b;; f.apply("a", "b") + g.apply("a", "b")
    //> int late; late = 3; final int k = 2; IntUnaryOperator f = x -> { switch (x) { case k: return late; default: return 0; } };; f.applyAsInt(2)
    //> Object o = (Runnable & java.io.Serializable) () -> {};; o instanceof Runnable
    //> List<? extends Number> xs = List.of(1, 2); double[] sum = {0}; xs.forEach(x -> sum[0] += x.doubleValue());; sum[0]
    //> List<? super Integer> xs = new ArrayList<Object>(List.of("a")); var b = new StringBuilder(); xs.forEach(x -> b.append(x));; b
    //> L.local(3) + L.closed(new StringBuilder())
    //> L.locked("a")
    //> L.locked(null)
}
