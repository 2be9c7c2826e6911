class Pet { private String name = "field"; String show() { return ""; } }

class Shelf {
    private static class Slot {}
    public String drop(Object item) { return "item"; }
    private String drop(Slot slot) { return "slot"; }
    private String take(int count) { return "int"; }
    String take(long count) { return "long"; }
    String inside() { return drop(null) + take(1); }
}
//> new Shelf().drop(null) + new Shelf().take(1) + new Shelf().inside()

interface Named { String NAME = "interface"; default String name() { return "default"; } }

interface Brief extends Named { default String name() { return "short"; } }
interface Plain extends Named {}
interface Again extends Named { String name(); }
class Diamond implements Plain, Brief, Named {}
abstract class Open implements Plain, Again {}
//> new Diamond().name() + new Open() { public String name() { return "own"; } }.name()

class Names {
    static int depth = 2;
    static class Root { private int depth = 1; private static String NAME = "root"; String name() { return "root"; } }
    static class Leaf extends Root { int read() { return depth; } }
    static class Both extends Root implements Named {
        public String name() { return NAME + Named.super.name() + super.name(); }
        class Inner { String name() { return Both.super.name(); } }
    }
    static class Kind { static int size = 1; }
    static class Sized { int size = 2; }
    static Sized Kind = new Sized();

    static String captured() { String name = "local"; return new Pet() { String show() { return name; } }.show(); }
    static String outside() { return new Shelf().drop(null) + new Shelf().take(1); }
    static int handedOn(int n) {
        class First { int get() { return n; } }
        class Second { int get() { return new First().get() + 1; } }
        return new Second().get();
    }
}
//> new Names.Leaf().read()
//> new Names.Both().name() + new Names.Both().new Inner().name()
//> Names.Kind.size
//> Names.captured()
//> Names.outside()
//> Names.handedOn(4)
//> Comparable.class + " " + Names.Leaf.class
//> BigDecimal.valueOf(Double.NaN)
//> String.copyValueOf(new char[] {'a', 'b', 'c'}, 1, 2) + new String(new byte[] {104, 105})
//> Matcher m = Pattern.compile("a").matcher("aba"); m.find(); m.matches(); m.find();; m.start()
//> "" + (BigDecimal.valueOf(0) == BigDecimal.ZERO) + ("a".replace("a", "") == "") + (Collections.emptyList() == Collections.emptyList())
