package org.junit.internal;

// What the runner in src/junit calls, and what the frameworks share.
final class $Runner {
    static int assertions;

    static Object[] items(Object source) {
        ArrayList<Object> items = new ArrayList<>();
        Iterator<?> each;
        if (source instanceof Iterable<?> iterable) each = iterable.iterator();
        else if (source instanceof Iterator<?> iterator) each = iterator;
        else if (isArray(source)) return elements(source);
        else if (source instanceof BaseStream<?, ?> stream) each = stream.iterator();
        else throw $Support.unsupported("@MethodSource");
        while (each.hasNext()) items.add(each.next());
        return items.toArray();
    }

    static boolean isArray(Object value) { return value != null && value.getClass().getName().charAt(0) == '['; }

    // Those of an array of any type.
    static Object[] elements(Object array) {
        //each boolean byte short char int long float double
        if (array instanceof #t[] values) {
            Object[] boxes = new Object[values.length];
            for (int i = 0; i < boxes.length; i++) boxes[i] = values[i];
            return boxes;
        }
        //end
        return (Object[]) array;
    }

    static Object[] arguments(Object item) {
        if (item instanceof Arguments arguments) return $Support.nonNull(arguments.get());
        return item instanceof Object[] values && !item.getClass().getName().startsWith("[[") ? values : new Object[] {item};
    }

    static Object[] parameters(Object item) { return item instanceof Object[] values ? values : new Object[] {item}; }
    static Object payload(Object value) { return value instanceof Named<?> named ? named.getPayload() : value; }
    static boolean matches(String name, String pattern) { return name.matches(pattern); }
    static String identity(Object value) { return value.getClass().getName() + "@" + Integer.toHexString(System.identityHashCode(value)); }

    static String show(Object value) {
        try {
            return $Support.display(value instanceof Named<?> named ? named.getName() : value);
        } catch (Throwable thrown) {
            return identity(value);
        }
    }

    // As MessageFormat writes it.
    static String formatted(Object value) {
        return value instanceof Number number ? new DecimalFormat("#,##0.###").format(number) : String.valueOf(value);
    }

    static Object empty(Class<?> type) {
        if (type == String.class) return "";
        if (type == List.class) return Collections.emptyList();
        if (type == Set.class) return Collections.emptySet();
        return type == Map.class ? Collections.emptyMap() : null;
    }

    static Object parse(String text, Class<?> type) {
        if (type == Boolean.class) return Boolean.valueOf(text);
        if (type == Character.class && text.length() == 1) return text.charAt(0);
        text = text.replace("_", "");
        //each Float Double
        if (type == #t.class) return #t.valueOf(text);
        //end
        boolean isNegative = text.startsWith("-");
        if (isNegative || text.startsWith("+")) text = text.substring(1);
        int skipped = text.startsWith("0x") || text.startsWith("0X") ? 2 : text.startsWith("#") ? 1 : 0;
        int radix = skipped > 0 ? 16 : text.startsWith("0") ? 8 : 10;
        text = (isNegative ? "-" : "+") + text.substring(skipped);
        //each byte short int long
        if (type == #W.class && Long.parseLong(text, radix) == (#t) Long.parseLong(text, radix)) return (#t) Long.parseLong(text, radix);
        //end
        throw new IllegalArgumentException();
    }

    // JUnit 4's `expected =`.
    static void expect(Class<?> expected, Throwable thrown) {
        assertions++;
        if (thrown == null) throw new AssertionError("Expected exception: " + expected.getName());
        if (expected.isInstance(thrown)) return;
        if (thrown instanceof AssumptionViolatedException) throw thrown;
        throw new Exception("Unexpected exception, expected<" + expected.getName() + "> but was<" + thrown.getClass().getName() + ">", thrown);
    }

    static void applyRule(Object rule, Throwable thrown) {
        if (rule instanceof ExpectedException expectation) expectation.check(thrown);
        else if (!(rule instanceof org.junit.rules.Timeout)) throw $Support.unsupported("@Rule");
        else if (thrown != null) throw thrown;
    }

    static String canonicalName(Class<?> type) {
        return type.getSimpleName().isEmpty() ? type.getName() : type.getName().replace('$', '.');
    }
}
