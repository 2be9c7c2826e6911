// A value as the text of its fields, with sets and maps sorted.
private static String fieldsOf(Object value) throws Exception {
    return fieldsOf(value, new java.util.ArrayList<>());
}

// The owners are the objects that the value is part of.
private static String fieldsOf(Object value, java.util.List<Object> owners) throws Exception {
    if (value == null) return "null";
    if (value instanceof String text && (text.equals("null") || text.contains(", "))) return '"' + text + '"';
    if (value instanceof Enum<?> constant) return constant.name();
    java.lang.Class<?> type = value.getClass(), base = type;
    while (!base.getName().startsWith("java.")) base = base.getSuperclass();
    if (base == type && (value instanceof CharSequence || value instanceof java.lang.Number
            || value instanceof Boolean || value instanceof java.lang.Character)) return value.toString();
    if (type.getName().matches("java.time.(Local.*|Instant|Duration|Period|Year.*)")) return value.toString();
    if (type.getName().contains("$$Lambda")) return "…";
    if (owners.size() >= 200 || owners.stream().anyMatch(owner -> owner == value)) return "…";
    boolean isConcrete = base != Object.class && !java.lang.reflect.Modifier.isAbstract(base.getModifiers());
    var path = new java.util.ArrayList<>(owners);
    path.add(value);
    var parts = new java.util.ArrayList<String>();
    if (type.isArray()) {
        int length = java.lang.reflect.Array.getLength(value);
        for (int i = 0; i < length; i++) parts.add(fieldsOf(java.lang.reflect.Array.get(value, i), path));
    } else if (isConcrete && value instanceof java.util.Collection<?> items) {
        for (Object item : items) parts.add(fieldsOf(item, path));
        if (value instanceof java.util.Set) parts.sort(null);
    } else if (isConcrete && value instanceof java.util.Map<?, ?> map) {
        for (var entry : map.entrySet()) {
            parts.add(fieldsOf(entry.getKey(), path) + "=" + fieldsOf(entry.getValue(), path));
        }
        parts.sort(null);
        return "{" + String.join(", ", parts) + "}";
    } else if (base != type) {
        for (var owner = type; owner != base; owner = owner.getSuperclass()) {
            int position = 0;
            for (var field : owner.getDeclaredFields()) {
                if (field.isSynthetic() || java.lang.reflect.Modifier.isStatic(field.getModifiers())) continue;
                field.setAccessible(true);
                parts.add(position++, field.getName().replace("$" + owner.getSimpleName(), "") + "=" + fieldsOf(field.get(value), path));
            }
        }
        java.lang.Class<?> named = type.isAnonymousClass() ? type.getSuperclass() : type, outer = named.getEnclosingClass();
        return named.getSimpleName().replace(outer == null ? "" : "$" + outer.getSimpleName(), "") + parts;
    } else if (value instanceof java.util.Optional<?> optional) {
        return "Optional[" + fieldsOf(optional.orElse(null), path) + "]";
    } else if (value instanceof java.util.OptionalInt optional) {
        return "Optional[" + (optional.isPresent() ? optional.getAsInt() : null) + "]";
    } else if (value instanceof java.util.OptionalLong optional) {
        return "Optional[" + (optional.isPresent() ? optional.getAsLong() : null) + "]";
    } else if (value instanceof java.util.OptionalDouble optional) {
        return "Optional[" + (optional.isPresent() ? optional.getAsDouble() : null) + "]";
    } else if (value instanceof java.util.Map.Entry<?, ?> entry) {
        return fieldsOf(entry.getKey(), path) + "=" + fieldsOf(entry.getValue(), path);
    } else {
        return "…";
    }
    return parts.toString();
}
