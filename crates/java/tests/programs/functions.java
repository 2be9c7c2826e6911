import java.util.function.*;

// The functional interfaces as anonymous classes, and the methods that take them.
class F {
    static final Predicate<Integer> EVEN = new Predicate<>() { public boolean test(Integer x) { return x % 2 == 0; } };
    static final Predicate<Number> BIG = new Predicate<>() {
        public boolean test(Number x) { return x.intValue() > 2; }
    };
    static final UnaryOperator<Integer> TWICE = new UnaryOperator<>() {
        public Integer apply(Integer x) { return 2 * x; }
    };
    static final Function<String, Integer> LENGTH = new Function<>() {
        public Integer apply(String text) { return text.isEmpty() ? null : text.length(); }
    };
    static final BinaryOperator<Integer> SUM = new BinaryOperator<>() {
        public Integer apply(Integer a, Integer b) {
            return b == null ? a : (a + b) % 5 == 0 ? null : (Integer) (a + b);
        }
    };
    static List<Integer> four() { return new ArrayList<>(List.of(1, 2, 3, 4)); }

    //> F.LENGTH.andThen(F.TWICE).apply("abc") + F.TWICE.compose(F.LENGTH).apply("a")
    //> F.TWICE.andThen(null)
    //> F.without(F.four(), F.EVEN.negate()) + F.without(F.four(), F.EVEN.and(F.BIG))
    //> F.without(new LinkedList<>(F.four()), F.EVEN.or(F.BIG)) + F.without(new TreeSet<>(F.four()), F.BIG)
    //> F.without(new PriorityQueue<>(List.of(9, 2, 7, 4, 1, 5, 3)), F.EVEN)
    //> F.without(new ArrayDeque<>(F.four()), F.EVEN) + F.without(F.four().subList(0, 1), F.EVEN)
    //> F.without(List.of(1), F.EVEN)
    //> F.without(new ArrayList<>(), null)
    //> var map = new HashMap<>(Map.of(1, 2, 2, 3));; map.values().removeIf(F.EVEN) + " " + map
    static String without(Collection<Integer> items, Predicate<? super Integer> test) {
        return items.removeIf(test) + " " + items;
    }

    //> var list = F.four();; list.replaceAll(F.TWICE);; list
    //> var list = Arrays.asList(1, 2);; list.replaceAll(F.TWICE);; list
    //> List.<Integer>of().replaceAll(F.TWICE);; 0
    //> var list = Arrays.asList("ccc", "a", "bb");; list.sort(Comparator.comparing(F.LENGTH).reversed());; list
    //> Optional.of("ab").map(F.LENGTH).filter(F.EVEN).get() + " " + Optional.of("").map(F.LENGTH)
    //> Optional.<String>empty().orElseGet(new Supplier<>() { public String get() { return "x"; } })

    //> F.visit(F.four(), 0) + F.visit(new LinkedList<>(F.four()), 3)
    //> F.visit(F.four(), 3)
    static String visit(Collection<Integer> items, int removed) {
        StringBuilder text = new StringBuilder();
        Consumer<Integer> action = new Consumer<>() {
            public void accept(Integer x) { text.append(x).append(x == removed && items.remove(x)); }
        };
        items.forEach(action);
        Optional.of(7).ifPresent(action);
        return text.toString();
    }

    //> F.churn(new HashMap<>(), 1) + " " + F.churn(new HashMap<>(2), 2) + " " + F.churn(new HashMap<>(), 16)
    //> F.churn(new TreeMap<>(), 1) + " " + F.churn(new LinkedHashMap<>(4, 0.75f, true), 3)
    //> F.churn(Map.of(), 1)
    //> F.churn(Collections.emptyMap(), 1)
    static int churn(Map<Integer, Integer> map, int stride) {
        Random random = new Random(stride);
        int[] hash = {0};
        for (int i = 0; i < 300; i++) {
            int key = stride * random.nextInt(stride == 16 ? 14 : 90);
            Integer result = switch (random.nextInt(5)) {
                case 0 -> map.merge(key, i, SUM);
                case 1 -> map.compute(key, SUM);
                case 2 -> map.computeIfAbsent(key, TWICE);
                case 3 -> map.computeIfPresent(key, SUM);
                default -> map.put(key, i);
            };
            map.forEach(new BiConsumer<>() {
                public void accept(Integer a, Integer b) { hash[0] = 31 * hash[0] + Objects.hash(a, b, result); }
            });
        }
        return hash[0];
    }

    //> var map = new TreeMap<>(Map.of(1, 2, 2, 3));; map.replaceAll(F.SUM);; map
    //> new HashMap<Integer, Integer>().merge(1, null, F.SUM)
    //> F.fibonacci(new HashMap<>(), 5)
    //> F.fibonacci(new TreeMap<>(), 5)
    static long fibonacci(Map<Integer, Long> known, int n) {
        return n < 2 ? n : known.computeIfAbsent(n, new Function<>() {
            public Long apply(Integer m) { return fibonacci(known, m - 1) + fibonacci(known, m - 2); }
        });
    }

    //> F.groups("a", "bb", "c")
    static Object groups(String... words) {
        Map<Integer, List<String>> groups = new HashMap<>();
        for (String word : words) {
            groups.computeIfAbsent(word.length(), new Function<Integer, List<String>>() {
                public List<String> apply(Integer length) { return new ArrayList<>(); }
            }).add(word);
        }
        return groups;
    }

    //> new IntBinaryOperator() { public int applyAsInt(int a, int b) { return a - b; } }.applyAsInt(5, 3)
}
