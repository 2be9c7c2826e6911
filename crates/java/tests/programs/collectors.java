import static java.util.stream.Collectors.*;
import java.util.function.*;
import java.util.stream.*;

enum Unit { SALES, LAB, DESK }

record Person(String name, Unit unit, int age, double pay, List<String> skills) {
    boolean isSenior() { return age >= 40; }
    @Override public String toString() { return name; }
}

class C {
    static Stream<Person> staff() {
        return Stream.of(
            new Person("Ada", Unit.LAB, 36, 5200.1, List.of("math", "code")),
            new Person("Bo", Unit.SALES, 52, 3100.2, List.of("talk")),
            new Person("Cy", Unit.LAB, 41, 4800.3, List.of("code", "talk")),
            new Person("Di", Unit.SALES, 36, 3900.7, List.of()),
            new Person("Eve", Unit.LAB, 29, 4800.3, List.of("math")));
    }
    static Stream<String> words() { return Arrays.stream("the cat and the dog and the bird".split(" ")); }
    static Stream<String> none() { return Stream.empty(); }
    static String kind(Object value) { return value.getClass().getSimpleName() + value; }

    // Containers
    //> C.kind(C.words().collect(toList())) + C.kind(C.words().collect(Collectors.toSet()))
    //> List<String> all = C.words().collect(Collectors.toList());; all.add(null);; all
    //> List<Object> all = C.words().limit(2).collect(toList());; all
    //> List<? extends CharSequence> all = C.words().limit(2).collect(toList());; all
    //> C.kind(C.words().collect(toCollection(TreeSet::new))) + C.kind(C.words().collect(toCollection(LinkedHashSet::new)))
    //> Deque<String> all = C.words().collect(toCollection(ArrayDeque::new));; all.peekLast()
    //> C.words().collect(toCollection(LinkedList::new)).getLast().length()
    //> C.staff().collect(toCollection(() -> new TreeSet<>(Comparator.comparingInt(Person::age))))
    //> C.words().collect(toUnmodifiableList()).add("x")
    //> C.words().collect(toUnmodifiableSet()).size() + " " + C.words().collect(toUnmodifiableList())
    //> C.words().collect(toUnmodifiableSet()).remove("x")
    //> Stream.of("a", null).collect(toUnmodifiableList())
    //> Stream.of("a", null).collect(toList()) + " " + Stream.of("a", null).collect(toSet())
    //> C.words().collect(collectingAndThen(toList(), Collections::unmodifiableList)).set(0, "")
    //> int size = C.words().collect(collectingAndThen(toSet(), Set::size));; size
    //> C.words().collect(collectingAndThen(toList(), list -> { Collections.reverse(list); return list; }))

    // Text and numbers
    //> C.words().collect(joining()) + C.words().collect(joining(", ")) + C.words().collect(joining("|", "<", ">"))
    //> C.none().collect(joining(",", "[", "]")) + Stream.of("a", null).collect(joining("-"))
    //> Stream.of(new StringBuilder("a"), "b").collect(joining("+"))
    //> Stream.of(1, 2).map(String::valueOf).collect(joining(" ")) + Stream.of(1, 2).map(Object::toString).collect(joining())
    //> C.words().collect(counting()) + " " + C.none().collect(counting())
    //> C.staff().collect(summingInt(Person::age)) + " " + C.staff().collect(summingDouble(Person::pay))
    //> C.words().collect(summingInt(w -> Integer.MAX_VALUE)) + " " + C.words().collect(summingLong(w -> Integer.MAX_VALUE))
    //> C.staff().collect(averagingInt(Person::age)) + " " + C.staff().collect(averagingDouble(Person::pay))
    //> C.words().collect(averagingLong(String::length)) + " " + C.none().collect(averagingInt(String::length))
    //> IntStream.range(1, 40).mapToObj(n -> new Random(n).doubles(n).boxed().collect(summingDouble(x -> x * x * x - 0.2))).toList()
    //> IntStream.range(1, 40).mapToObj(n -> new Random(n).doubles(n).boxed().collect(averagingDouble(x -> 1 / x))).toList()
    //> C.staff().collect(summarizingInt(Person::age)) + " " + C.staff().collect(summarizingDouble(Person::pay))
    //> C.none().collect(summarizingLong(String::length)) + " " + C.none().collect(summarizingDouble(String::length))
    //> C.staff().collect(maxBy(Comparator.comparing(Person::age))) + " " + C.staff().collect(minBy(Comparator.comparing(Person::unit)))
    //> C.words().collect(reducing((a, b) -> b)) + " " + C.none().collect(reducing(String::concat)) + C.words().collect(reducing((a, b) -> null))
    //> C.words().collect(reducing("", String::concat)) + C.words().collect(reducing(0, String::length, Integer::sum))

    // Maps
    //> C.kind(C.staff().collect(toMap(Person::name, Person::age)))
    //> C.staff().collect(toMap(Person::name, Function.identity())).get("Bo").age()
    //> C.staff().collect(toMap(Person::age, Person::name))
    //> C.staff().collect(toMap(Person::age, p -> null))
    //> C.words().limit(1).collect(toMap(w -> null, w -> w))
    //> C.words().collect(toMap(w -> w, w -> 1, Integer::sum)) + " " + C.words().collect(toMap(w -> w, w -> 1, (a, b) -> null))
    //> C.kind(C.staff().collect(toMap(Person::age, Person::name, (a, b) -> a + "&" + b, TreeMap::new)))
    //> C.staff().collect(toMap(Person::unit, p -> p, BinaryOperator.maxBy(Comparator.comparingDouble(Person::pay)), () -> new EnumMap<>(Unit.class)))
    //> Stream.of(1, 17, 33, 49).collect(toMap(x -> x, x -> x)) + " " + Stream.of(1, 17, 33, 49).collect(toMap(x -> x, x -> x, (a, b) -> a))
    //> IntStream.range(0, 14).boxed().collect(groupingBy(x -> 8 * x, counting()))
    //> C.staff().collect(toUnmodifiableMap(Person::name, Person::age)).put("x", 1)
    //> new TreeMap<>(C.words().collect(toUnmodifiableMap(w -> w, String::length, Integer::sum)))
    //> C.words().collect(toUnmodifiableMap(String::length, w -> w))
    //> C.kind(C.words().collect(toConcurrentMap(w -> w, w -> 1, Integer::sum)).keySet().size()) + C.words().collect(groupingByConcurrent(String::length)).get(4)
    //> C.ranking()
    static Map<String, Long> ranking() {
        return words().collect(groupingBy(Function.identity(), counting())).entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
            .limit(4)
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, (a, b) -> a, LinkedHashMap::new));
    }

    // Groups
    //> C.kind(C.words().collect(groupingBy(String::length))) + C.kind(C.words().collect(groupingBy(String::length)).get(4))
    //> C.words().collect(groupingBy(w -> null))
    //> C.words().collect(groupingBy(w -> w.charAt(0), TreeMap::new, mapping(String::toUpperCase, toSet())))
    //> "mississippi".chars().mapToObj(c -> (char) c).collect(groupingBy(Function.identity(), LinkedHashMap::new, counting())).entrySet().stream().filter(e -> e.getValue() == 2).map(Map.Entry::getKey).findFirst().orElse('?')
    //> C.staff().collect(groupingBy(Person::unit, TreeMap::new, averagingDouble(Person::pay))).firstEntry()
    //> C.staff().collect(groupingBy(Person::age, filtering(p -> p.pay() > 4000, counting())))
    //> C.staff().collect(groupingBy(Person::isSenior, flatMapping(p -> p.skills().stream(), toCollection(TreeSet::new))))
    //> C.staff().collect(groupingBy(p -> p.age() / 10 * 10, mapping(Person::name, joining("/"))))
    //> C.staff().collect(groupingBy(p -> List.of(p.unit().name(), p.isSenior()), summingInt(Person::age)))
    //> C.staff().flatMap(p -> p.skills().stream().map(s -> Map.entry(s, p))).collect(groupingBy(Map.Entry::getKey, mapping(Map.Entry::getValue, toList())))
    //> C.staff().flatMap(p -> p.skills().stream().map(s -> new AbstractMap.SimpleEntry<>(s, p.age()))).collect(toMap(e -> e.getKey(), e -> e.getValue(), Math::max))
    //> C.nested() + " " + C.bestPaid() + " " + C.anagrams("tea", "ate", "tan", "eat", "nat")
    static Map<Unit, Map<Boolean, List<String>>> nested() {
        return staff().collect(groupingBy(Person::unit, () -> new EnumMap<>(Unit.class),
            partitioningBy(Person::isSenior, mapping(Person::name, toList()))));
    }
    static SortedMap<String, String> bestPaid() {
        return staff().collect(groupingBy(p -> p.unit().name(), TreeMap::new,
            collectingAndThen(maxBy(Comparator.comparingDouble(Person::pay)), best -> best.map(Person::name).orElse(""))));
    }
    static List<List<String>> anagrams(String... words) {
        return new ArrayList<>(Arrays.stream(words).collect(groupingBy(word -> {
            char[] letters = word.toCharArray();
            Arrays.sort(letters);
            return new String(letters);
        })).values());
    }
    //> C.staff().collect(groupingBy(Person::age, collectingAndThen(minBy(Comparator.comparing(Person::name)), Optional::get)))
    //> C.words().collect(groupingBy(w -> w, counting())).entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey).orElseThrow()
    //> C.staff().collect(partitioningBy(Person::isSenior)) + " " + C.none().collect(partitioningBy(String::isEmpty, counting()))
    //> var parts = C.words().collect(partitioningBy(w -> w.length() > 3));; parts.get(true).add("x");; parts.get(null) + " " + parts
    //> C.words().collect(partitioningBy(String::isEmpty)).put(true, null)
    //> C.staff().collect(teeing(summingInt(Person::age), counting(), (sum, count) -> sum / (double) count))
    //> C.words().collect(teeing(minBy(String::compareTo), maxBy(Comparator.<String>naturalOrder()), (a, b) -> a.get() + b.get()))

    // Collectors of one's own
    //> C.words().collect(Collector.of(() -> new StringJoiner("."), StringJoiner::add, StringJoiner::merge, StringJoiner::toString))
    //> C.words().collect(C.lastOnes(2)) + " " + C.words().collect(groupingBy(String::length, C.lastOnes(1)))
    static <T> Collector<T, ?, Deque<T>> lastOnes(int count) {
        return Collector.of(ArrayDeque::new, (kept, element) -> {
            if (kept.size() == count) kept.removeFirst();
            kept.add(element);
        }, (a, b) -> b);
    }
    //> C.lastOnes(1).characteristics()
    //> Stream.of(2, 3, 4).collect(new Product()) + " " + Stream.of(2, 3, 4, 5).collect(partitioningBy(x -> x > 3, new Product()))
    //> C.byHand(joining("-"), "a", "b") + C.byHand(toList(), 1, 2)
    @SafeVarargs
    static <T, A, R> R byHand(Collector<? super T, A, R> collector, T... elements) {
        A container = collector.supplier().get();
        for (T element : elements) collector.accumulator().accept(container, element);
        return collector.finisher().apply(container);
    }
}

class Product implements Collector<Integer, long[], Long> {
    @Override public Supplier<long[]> supplier() { return () -> new long[] {1}; }
    @Override public BiConsumer<long[], Integer> accumulator() { return (product, x) -> product[0] *= x; }
    @Override public BinaryOperator<long[]> combiner() { return (a, b) -> new long[] {a[0] * b[0]}; }
    @Override public Function<long[], Long> finisher() { return product -> product[0]; }
    @Override public Set<Characteristics> characteristics() { return EnumSet.of(Characteristics.UNORDERED); }
}
