// Corners of the language.
class Order {
    static StringBuilder log = new StringBuilder();
    static int note(int x) { log.append(x); return x; }
    //> int i = 1;; i + i++ * ++i - i
    //> int i = 0; i = i++ + i++; i += i++;; i
    //> int[] a = {0, 1, 2}; int i = 0; a[i] = i = 2; a[i--] += i;; a
    //> int[] a = null; try { a[Order.note(1)] = Order.note(2); } catch (NullPointerException e) { Order.note(3); };;; Order.log
    //> int[] a = {}; try { a[Order.note(1)] += Order.note(2); } catch (RuntimeException e) { Order.note(3); };;; Order.log
    //> StringBuilder s = new StringBuilder("a");; s + "-" + s.append("b")
    //> String s = "a"; s += s += "b"; s += 1 + 2; s += 'c'; s += null; s += 1.0f;; s
    //> Object o = "a"; o += "b";; o
    //> byte b = 100; b += 100; b >>>= 1; short s = 1; s *= 1.9e5; char c = 'a'; c += 1.7; c++;; b + " " + s + c
    //> Integer a = 127, b = 127, c = 128, d = 128; Long e = 1L; Character f = 'x'; f++; c++; c--;; "" + (a == b) + (c == d) + e.equals(1) + f
    //> Integer none = null;; true ? none : 0
    //> "" + (true ? 1 : 'a') + (true ? 65 : 'a') + (false ? 1.0 : 2) + (true ? null : 0) + (true ? Integer.valueOf(1) : Double.valueOf(2))
    //> int i = 66;; "" + (true ? 'a' : i) + (char) i + (i + 'a') + (byte) 200 + (int) 1e20 + (long) Double.NaN + (char) -1.5 + (short) 1e9
    //> String a = "hi", b = "h" + "i", h = "h"; final String f = "h";; "" + (a == b) + (a == h + "i") + (a == f + "i") + (a == (h + "i").intern()) + (a == new String(a))
    //> 0x7fff_ffff + 1 + " " + 017 + " " + 0b101 + " " + -2147483648 + " " + 0xffffffff + " " + 1e-4 + " " + .5f + " " + '\u0041' + "\101\s\t\""
    //> Object[] a = new String[1]; a[0] = 1;; a
    //> new int[2][3][]
    //> new int[0][-1]
    //> int[][] a = {{1}, {2, 3,}, {}}; int[][] b = a.clone(); b[0][0] = 9; b[1] = null;; a
    //> Object o = new int[0][];; "" + (o instanceof Object[]) + (o instanceof int[]) + (o instanceof int[][]) + o.getClass().getName()
    //> Object o = 1L;; (int) o
    //> Object o = 1;; o == (Object) 1
    //> List<Integer> l = new ArrayList<>(List.of(5, 6, 0, 1)); l.remove(1); l.remove((Integer) 5); l.remove(Integer.valueOf(7));; l
    //> List raw = new ArrayList<String>(); raw.add(1); List<String> l = raw; Object o = l.get(0);; o + " " + l
    //> List raw = new ArrayList<String>(); raw.add(1); List<String> l = raw; String s = l.get(0);; s
}

class Overloads {
    static String f(long x) { return "long"; }
    static String f(Integer x) { return "Integer"; }
    static String f(Object x) { return "Object"; }
    static String f(int... x) { return "varargs" + x.length; }
    static String g(char x) { return "char"; }
    static String g(double x) { return "double"; }
    static String g(CharSequence x) { return "CharSequence"; }
    static String g(String x) { return "String"; }
    static <T> T any(Object x) { return (T) x; }
    //> String s = Overloads.any("a"); int n = Overloads.any(2);; s + n
    //> String s = Overloads.any(1);; s
    @SafeVarargs static <T> String h(T... x) { return x.getClass().getSimpleName() + x.length; }
    //> Overloads.f(1) + Overloads.f('a') + Overloads.f(1.0) + Overloads.f() + Overloads.f(1, 2) + Overloads.f((Integer) 1) + Overloads.f((Short) (short) 1)
    //> Overloads.g((byte) 1) + Overloads.g('a') + Overloads.g(null) + Overloads.g(new StringBuilder()) + Overloads.g((Character) 'a')
    //> Overloads.h("a", "b") + Overloads.h(new int[3]) + Overloads.h(new Integer[3]) + Overloads.<Number>h(1) + Overloads.h()
}

class Flow {
    //> Flow.cleanup(0) + Flow.cleanup(1) + Flow.cleanup(2) + Flow.cleanup(3)
    static String cleanup(int how) {
        String log = "";
        outer:
        for (int i = 0; i < 2; i++) {
            try {
                try {
                    if (how == 0) continue outer;
                    if (how == 1) break;
                    if (how == 2) return log + "r";
                    log += 1 / (how - 3);
                } finally {
                    log += "f";
                }
            } catch (ArithmeticException | NullPointerException e) {
                log += e.getMessage();
            } finally {
                log += "g";
            }
        }
        return log;
    }

    //> Flow.overridden()
    @SuppressWarnings("finally")
    static int overridden() { try { throw new Error(); } finally { return 2; } }

    //> Flow.fall(1) + Flow.fall(2) + Flow.fall(3) + Flow.fall(9)
    static String fall(int x) {
        String log = "";
        switch (x) { case 1: int y; log += "a"; default: log += "d"; case 2: y = 1; log += y; break; case 3: log += "c"; }
        return log;
    }

    //> Flow.days("feb", true) + Flow.days("apr", false) + Flow.days("Aa", false) + Flow.days("BB", false)
    //> Flow.days(null, true)
    static long days(String month, boolean leap) {
        return 1 + switch (month) {
            case "apr", "jun" -> 30;
            case "feb" -> { if (leap) yield 29; yield 28; }
            case "Aa" -> 1L;
            default -> 31;
        };
    }

    //> Flow.describe(1) + Flow.describe("abc") + Flow.describe(null) + Flow.describe(new int[2])
    static String describe(Object o) {
        if (o instanceof Integer n && n > 0) return "positive " + n;
        if (o instanceof int[] n) return "array " + n.length;
        if (!(o instanceof String s)) return "other";
        return s.toUpperCase();
    }

    static class Resource implements AutoCloseable {
        final String name;
        Resource(String name) { this.name = name; }
        public void close() { Order.log.append(name); throw new IllegalStateException(name); }
    }

    //> Flow.resources()
    static String resources() {
        try (Resource a = new Resource("a"); var b = new Resource("b")) {
            throw new Exception("body");
        } catch (Exception e) {
            return Order.log + e.getMessage() + Arrays.toString(e.getSuppressed());
        }
    }

    //> Flow.block()
    static String block() {
        int n = 0;
        done: { do { if (++n > 3) break done; } while (n < 9); n = -1; }
        return n + """
            one
              two \
            three\n"quoted"
          """;
    }
}

interface Named {
    String GREETING = "hi " + Order.note(7);
    String name();
    default String greet() { return GREETING + name(); }
    static String all(Named... all) { String s = ""; for (var one : all) s += one.greet(); return s; }
}

abstract class Animal implements Named, Comparable<Animal> {
    static { Order.note(1); }
    String kind = "animal";
    { Order.note(3); }
    Animal() { Order.log.append(name()); }
    static String of() { return "Animal"; }
    public int compareTo(Animal other) { return name().compareTo(other.name()); }
    Animal self() { return this; }
    public String toString() { return getClass().getSimpleName(); }
}

//> new Dog(); new Dog("Rex");; Order.log
//> Animal a = new Dog();; a.kind + ((Dog) a).kind + a.of() + a.self() + Named.all(a, new Dog("Rex") { public String greet() { return "!" + super.greet(); } })
//> Comparable c = new Dog();; c.compareTo("cat")
//> Collections.max(List.of(new Dog("a"), new Dog("c"), new Dog("b"))).name()
//> Dog d = new Dog("a"); Dog e = d.clone(); d.name = "b";; e.name
class Dog extends Animal implements Cloneable {
    static { Order.note(2); }
    String kind = "dog", name = "Fido";
    Dog() { this("Spot"); Order.note(5); }
    Dog(String name) { super(); this.name = name; Order.note(4); }
    static String of() { return "Dog"; }
    public String name() { return name; }
    Dog self() { return this; }
    public String greet() { return super.kind + super.greet(); }
    public Dog clone() { try { return (Dog) super.clone(); } catch (CloneNotSupportedException e) { throw new AssertionError(e); } }
}

//> Broken.value
//> try { Broken.value++; } catch (ExceptionInInitializerError e) { Order.log.append(e.getCause()); };;; Order.log + " " + Broken.FIXED
//> try { Broken.value++; } catch (Error e) { };;; Broken.value
class Broken {
    static final int FIXED = Later.BASE * 2;
    static int value = 1 / Order.note(0);
}

class Later { static final int BASE = 21; static { Order.note(9); } }

//> Op.values()
//> Op.valueOf("MINUS").apply(5, 3) + Op.PLUS.symbol + Op.MINUS.ordinal() + Op.PLUS.compareTo(Op.TIMES) + Op.TIMES.level() + Op.BY_SYMBOL
//> Op.valueOf("plus")
//> Op op = null; switch (op) { default: };;; 0
enum Op {
    PLUS("+") { int apply(int a, int b) { return a + b; } },
    MINUS("-") { int apply(int a, int b) { return a - b; } @Override public String toString() { return "less"; } },
    TIMES("*") { int apply(int a, int b) { return a * b; } };
    static final Map<String, Op> BY_SYMBOL = new TreeMap<>();
    static { for (Op op : values()) BY_SYMBOL.put(op.symbol, op); }
    final String symbol;
    Op(String symbol) { this.symbol = symbol; }
    abstract int apply(int a, int b);
    int level() { return switch (this) { case PLUS, MINUS -> 1; case TIMES -> 2; }; }
}

//> new Range(1, 3) + " " + new Range(3, 1).equals(new Range(1, 3)) + new Range(2).hashCode() + new Range(1, 4).high()
//> int sum = 0; for (int i : new Range(1, 4)) sum += i;; sum
//> new Pair<>("a", new Pair<>(1.5, 'c')).second().first() + " " + new Pair<>(null, 0.0).equals(new Pair<>(null, -0.0))
//> new HashSet<>(List.of(new Pair<>(1, "x"), new Pair<>(2, "y"), new Pair<>(1, "x"), new Pair<>(true, 3L)))
record Range(int low, int high) implements Iterable<Integer> {
    Range(int only) { this(only, only); }
    Range { if (low > high) { int t = low; low = high; high = t; } }
    public Iterator<Integer> iterator() {
        return new Iterator<>() {
            int at = low;
            public boolean hasNext() { return at <= high; }
            public Integer next() { return at++; }
        };
    }
}

record Pair<A, B>(A first, B second) {}

//> Outer o = new Outer(); Outer.Inner i = o.new Inner(); i.new Deep().bump();; i.both() + o.locals(3)
class Outer {
    private int x = 1;
    private int twice() { return 2 * x; }
    class Inner {
        int x = 10;
        String both() { return x + " " + Outer.this.x + " " + twice(); }
        class Deep extends Inner { void bump() { x++; Inner.this.x += 5; Outer.this.x++; } }
    }

    String locals(int n) {
        String prefix = "p";
        int[] calls = {0};
        class Counter {
            int left;
            Counter(int left) { this.left = left; calls[0]++; }
            String run() { return left == 0 ? prefix + n + x : new Counter(left - 1).run(); }
        }
        record Local(int v) {}
        Object nested = new Object() {
            public String toString() { return new Object() { public String toString() { return prefix + twice(); } }.toString(); }
        };
        return new Counter(n).run() + calls[0] + new Local(n) + nested;
    }
}

//> try { throw new Overdrawn(5); } catch (Exception e) { Order.log.append(e + " " + new RuntimeException(e).getMessage()); };;; Order.log
class Overdrawn extends Exception {
    Overdrawn(int by) { super("by " + by); }
}

//> Tree<String> t = new Tree<>(); for (String s : "m c x a d".split(" ")) t.add(s);; t.inOrder(t.root, new ArrayList<>()) + t.root.left.value.toUpperCase()
class Tree<T extends Comparable<T>> {
    class Node { T value; Node left, right; Node(T value) { this.value = value; } }
    Node root;
    void add(T value) { root = add(root, value); }
    private Node add(Node node, T value) {
        if (node == null) return new Node(value);
        if (value.compareTo(node.value) < 0) node.left = add(node.left, value); else node.right = add(node.right, value);
        return node;
    }
    <C extends Collection<? super T>> C inOrder(Node node, C into) {
        if (node != null) { inOrder(node.left, into).add(node.value); inOrder(node.right, into); }
        return into;
    }
}

//> Garbage.churn()
class Garbage {
    static String churn() {
        Map<Integer, String> kept = new HashMap<>();
        String text = "";
        for (int i = 0; i < 60000; i++) {
            kept.put(i % 1000, "v" + i);
            if (i % 20 == 0) text += i % 7;
        }
        return kept.hashCode() + " " + text.hashCode();
    }
}
