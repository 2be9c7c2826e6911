// Equality in which a double may be off by one part in 10^12, and a float by one in 10^6.
private static void assertAlike(Object expected, Object actual) throws Exception {
    assertAlike(expected, actual, -1);
}

// Equality in which each number may be off by the tolerance, unless that is negative.
private static void assertAlike(Object expected, Object actual, double tolerance) throws Exception {
    boolean areEqual = java.util.Objects.equals(expected, actual) && java.util.Objects.equals(actual, expected);
    if (areEqual || areAlike(expected, actual, tolerance, java.util.List.of())) return;
    fail("expected, and then actual: " + java.util.Arrays.deepToString(new Object[] {expected, actual}));
}

// An object is compared by its own equals, or else by its own toString, or else part by part. The owners are the pairs
// of objects that the two are part of.
private static boolean areAlike(Object a, Object b, double tolerance, java.util.List<Object[]> owners) throws Exception {
    if (a == null || b == null) return a == b;
    java.lang.Class<?> type = a.getClass();
    if (type == b.getClass() && (a instanceof java.lang.Double || a instanceof java.lang.Float)) {
        double value = ((java.lang.Number) a).doubleValue(), other = ((java.lang.Number) b).doubleValue();
        double usual = java.lang.Math.abs(value) * (a instanceof java.lang.Float ? 1e-6 : 1e-12);
        if (!java.lang.Double.isFinite(value)) return a.equals(b);
        return java.lang.Math.abs(value - other) <= (tolerance < 0 ? usual : tolerance);
    } else if (type == b.getClass() && a instanceof java.lang.Number && tolerance > 0) {
        return new java.math.BigDecimal("" + a).subtract(new java.math.BigDecimal("" + b)).abs().doubleValue() <= tolerance;
    }
    var equals = type.getMethod("equals", Object.class);
    boolean isGenerated = type.isRecord() && java.lang.reflect.Modifier.isFinal(equals.getModifiers());
    if (!equals.getDeclaringClass().getName().startsWith("java.") && !isGenerated) return a.equals(b);
    Object kind = kindOf(a);
    if (kind.equals("equals")) return a.equals(b);
    if (!kind.equals(kindOf(b))) return false;
    if (kind.equals("toString")) return a.toString().equals(b.toString());
    boolean isCut = owners.size() >= 200 || owners.stream().anyMatch(pair -> pair[0] == a);
    boolean isOtherCut = owners.size() >= 200 || owners.stream().anyMatch(pair -> pair[1] == b);
    if (isCut || isOtherCut) return isCut == isOtherCut;
    var path = new java.util.ArrayList<>(owners);
    path.add(new Object[] {a, b});
    var free = new java.util.LinkedList<>(partsOf(b, kind));
    for (Object part : partsOf(a, kind)) {
        var others = free.iterator();
        boolean isFound = false;
        while (others.hasNext() && !(isFound = areAlike(part, others.next(), tolerance, path))) {
            if (!kind.equals("set") && !kind.equals("map")) return false;
        }
        if (!isFound) return false;
        others.remove();
    }
    return free.isEmpty();
}

// How a value is compared. For an object that is compared by its fields, its class.
private static Object kindOf(Object value) throws Exception {
    java.lang.Class<?> type = value.getClass(), base = type;
    if (type.isArray()) return "array";
    while (!base.getName().startsWith("java.")) base = base.getSuperclass();
    if (base != Object.class && !java.lang.reflect.Modifier.isAbstract(base.getModifiers())) {
        if (value instanceof java.util.Map) return "map";
        if (value instanceof java.util.Collection) return value instanceof java.util.Set ? "set" : "list";
        if (value instanceof java.util.Map.Entry) return "entry";
        if (value instanceof java.util.Optional || value instanceof java.util.OptionalDouble) return type;
    }
    if (type.isRecord()) return type;
    if (type.getMethod("equals", Object.class).getDeclaringClass() != Object.class) return "equals";
    return type.getMethod("toString").getDeclaringClass() != Object.class ? "toString" : type;
}

private static java.util.List<Object> partsOf(Object value, Object kind) throws Exception {
    var parts = new java.util.ArrayList<Object>();
    if (kind.equals("array")) {
        for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) parts.add(java.lang.reflect.Array.get(value, i));
    } else if (kind instanceof String) {
        if (value instanceof java.util.Map<?, ?> map) parts.addAll(map.entrySet());
        else if (value instanceof java.util.Collection<?> items) parts.addAll(items);
        else if (value instanceof java.util.Map.Entry<?, ?> entry) {
            java.util.Collections.addAll(parts, entry.getKey(), entry.getValue());
        }
    } else if (value instanceof java.util.Optional<?> optional) {
        optional.ifPresent(parts::add);
    } else if (value instanceof java.util.OptionalDouble optional) {
        optional.ifPresent(parts::add);
    }
    java.lang.Class<?> owner = kind instanceof String ? Object.class : value.getClass();
    for (; !owner.getName().startsWith("java."); owner = owner.getSuperclass()) {
        for (var field : owner.getDeclaredFields()) {
            if (field.isSynthetic() || java.lang.reflect.Modifier.isStatic(field.getModifiers())) continue;
            field.setAccessible(true);
            parts.add(field.get(value));
        }
    }
    return parts;
}
