import java.util.*;

class Name {
    final String s;
    Name(String s) { this.s = Objects.requireNonNull(s); }
    public boolean equals(Object o) { return o instanceof Name n && s.equalsIgnoreCase(n.s); }
    public int hashCode() { return s.hashCode(); }
}

class Pt {
    int x;
    Pt(int x) { this.x = x; }
    public boolean equals(Object o) { return o instanceof Pt p && p.x == x; }
    public int hashCode() { return x; }
}

class ColouredPt extends Pt {
    int c;
    ColouredPt(int x, int c) { super(x); this.c = c; }
    public boolean equals(Object o) { return o instanceof ColouredPt p && p.x == x && p.c == c; }
}

class IntSet {
    private List<Integer> l = new ArrayList<>();
    void add(int x) { if (!l.contains(x)) l.add(x); }
    public boolean equals(Object o) { return o instanceof IntSet s && l.containsAll(s.l) && s.l.containsAll(l); }
    public int hashCode() { return l.hashCode(); }
}

class Cached {
    private int v, h;
    void set(int x) { v = x; }
    public boolean equals(Object o) { return o instanceof Cached c && c.v == v; }
    public int hashCode() { if (h == 0) h = v * 31; return h; }
}

/** Throws when it is compared with any of the others. */
class Cast {
    public boolean equals(Object o) { return (Cast) o != null; }
    public int hashCode() { return 0; }
}

/** Correct, and has endlessly many states. */
class Log {
    private final List<String> lines = new ArrayList<>();
    void info(String s) { lines.add("i" + s); }
    void warn(String s) { lines.add("w" + s); }
    void count(int n) { lines.add("c" + n); }
    void span(int a, int b) { lines.add(a + "-" + b); }
    public boolean equals(Object o) { return o instanceof Log l && l.lines.equals(lines); }
    public int hashCode() { return lines.hashCode(); }
}
