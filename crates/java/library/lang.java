package java.lang;

class Object {
    Object() {}
    boolean equals(Object other) { return this == other; }
    int hashCode() { return System.identityHashCode(this); }
    String toString() { return getClass().getName() + "@" + Integer.toHexString(hashCode()); }
    native Class<?> getClass();
    protected Object clone() throws CloneNotSupportedException {
        if (!(this instanceof Cloneable)) throw new CloneNotSupportedException(getClass().getName());
        return $Support.duplicate(this);
    }
}

final class Class<T> implements Serializable {
    private String name, simpleName;
    private int id;
    private boolean isInterface;
    private Class() {}
    boolean isInstance(Object value) { return value != null && isSubclass(value.getClass().id, id); }
    private static native boolean isSubclass(int id, int other);
    String getName() { return name; }
    String getSimpleName() { return simpleName; }
    String toString() { return (isInterface ? "interface " : "class ") + name; }
    boolean isInterface() { return isInterface; }
    boolean isArray() { return name.startsWith("["); }
    boolean isAssignableFrom(Class<?> other) { return isSubclass(other.id, id); }
    T cast(Object value) {
        if (value == null || isInstance(value)) return (T) value;
        throw new ClassCastException("Cannot cast " + value.getClass().name + " to " + name);
    }
}

interface Cloneable {}
interface Runnable { void run(); }
interface AutoCloseable { void close() throws Exception; }
interface Comparable<T> { int compareTo(T other); }
abstract class Record {}
final class Void { private Void() {} }

interface Appendable {
    Appendable append(CharSequence text) throws IOException;
    Appendable append(CharSequence text, int begin, int end) throws IOException;
    Appendable append(char c) throws IOException;
}

interface Iterable<T> {
    Iterator<T> iterator();
    default Spliterator<T> spliterator() { return Spliterators.spliteratorUnknownSize(iterator(), 0); }
    default void forEach(Consumer<? super T> action) {
        $Support.nonNull(action);
        for (T element : this) action.accept(element);
    }
}

abstract class Enum<E> implements Comparable<E>, Serializable {
    private String name;
    private int ordinal;
    String name() { return name; }
    int ordinal() { return ordinal; }
    String toString() { return name; }
    int compareTo(E other) { return ordinal - ((Enum<?>) other).ordinal; }
    static <E extends Enum<E>> E valueOf(Class<E> type, String name) { throw $Support.unsupported("Enum.valueOf"); }
    static <E extends Enum<E>> E $valueOf(Class<E> type, String name, E[] all) {
        return $Support.constant(all, name, type.getName().replace('$', '.'));
    }
}

final class System {
    static PrintStream out = new PrintStream(true), err = new PrintStream(false);
    static InputStream in = new $Keyboard();
    private System() {}
    static native void arraycopy(Object from, int fromIndex, Object to, int toIndex, int count);
    static native int identityHashCode(Object object);
    static String lineSeparator() { return "\n"; }
    static void setOut(PrintStream stream) { out = stream; }
    static void setErr(PrintStream stream) { err = stream; }
    static void setIn(InputStream stream) { in = stream; }
    static void gc() {}
    static String getProperty(String key) {
        if (key.equals("line.separator")) return lineSeparator();
        throw $Support.unsupported("System.getProperty(\"" + key + "\")");
    }
    static void exit(int status) { throw $Support.unsupported("System.exit"); }
    static long currentTimeMillis() { return $Fixed.millis(); }
    static long nanoTime() { return $Fixed.millis() * 1000000; }
}

// What the compiler and the machine call, and the natives that belong to no class of Java's.
final class $Support {
    static native String ofChar(char value);
    static native String ofLong(long value);
    static native String ofFloat(float value);
    static native String ofDouble(double value);
    static native String ofChars(char[] chars, int offset, int count);
    static native double parse(String text, boolean single);
    static native String formatDouble(double value, int places, boolean scientific);
    static native int[] findAll(String pattern, String text, boolean whole);
    static native int[] findAll(String pattern, String text, boolean whole, int from);
    static native int groupNumber(String pattern, String name);
    static native Object resize(Object array, int length);
    static native Object duplicate(Object object);
    static native Class<?> classLiteral(int id);
    static native void write(String text);
    static native Error unsupported(String what);
    static native void unspecified();
    // How often code has asked for a message that the JVM words.
    static int jvmMessagesRead;

    static String ofBoolean(boolean value) { return value ? "true" : "false"; }
    static String orNull(String text) { return text == null ? "null" : text; }
    static String text(Object value) { return value == null ? "null" : orNull(value.toString()); }
    static boolean equal(Object a, Object b) { return a == b || a != null && a.equals(b); }
    static int hash(Object value) { return value == null ? 0 : value.hashCode(); }
    static String message(Throwable thrown) { return thrown.getMessage(); }

    static <T> T nonNull(T value) {
        if (value != null) return value;
        NullPointerException thrown = new NullPointerException();
        thrown.isWritten = false;
        throw thrown;
    }

    static <E extends Enum<E>> E constant(E[] constants, String name, String type) {
        if (name == null) throw new NullPointerException("Name is null");
        for (E constant : constants) if (constant.name.equals(name)) return constant;
        throw new IllegalArgumentException("No enum constant " + type + "." + name);
    }

    static void close(AutoCloseable resource, Throwable failure) {
        try {
            if (resource != null) resource.close();
        } catch (Throwable thrown) {
            if (failure == null) throw thrown;
            failure.addSuppressed(thrown);
        }
    }

    static String display(Object value) {
        if (value instanceof Object[] array) return Arrays.deepToString(array);
        //each boolean byte short char int long float double
        if (value instanceof #t[] array) return Arrays.toString(array);
        //end
        return text(value);
    }

    // The elements of a collection, or a map's keys and values in turn.
    static Object[] contents(Object container) {
        if (!(container instanceof Map<?, ?> map)) return ((Collection<?>) container).toArray();
        Object[] contents = new Object[2 * map.size()];
        int i = 0;
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            contents[i++] = entry.getKey();
            contents[i++] = entry.getValue();
        }
        return contents;
    }

    static void fill(Object container, Object[] contents) {
        for (int i = 0; i < contents.length; i++) {
            if (container instanceof Map map) map.put(contents[i], contents[++i]);
            else ((Collection) container).add(contents[i]);
        }
    }
}
