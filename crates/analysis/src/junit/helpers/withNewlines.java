// The value with \n for each line separator of this platform.
@SuppressWarnings("unchecked")
private static <T> T withNewlines(T value) throws Exception {
    if (value instanceof String text) return (T) text.replace(System.lineSeparator(), "\n");
    if (value instanceof StringBuilder text) return (T) new StringBuilder(withNewlines(text.toString()));
    if (value instanceof java.util.Optional<?> it) return (T) java.util.Optional.ofNullable(withNewlines(it.orElse(null)));
    if (value instanceof java.util.List<?> it) return (T) java.util.Arrays.asList(withNewlines(it.toArray()));
    if (value instanceof java.util.Set<?> it) return (T) new java.util.HashSet<>(java.util.Arrays.asList(withNewlines(it.toArray())));
    if (value instanceof java.util.Map<?, ?> map) {
        var copy = new java.util.LinkedHashMap<>();
        for (var entry : map.entrySet()) copy.put(withNewlines(entry.getKey()), withNewlines(entry.getValue()));
        return (T) copy;
    }
    if (value instanceof Object[] array) {
        Object[] copy = array.clone();
        for (int i = 0; i < copy.length; i++) copy[i] = withNewlines(copy[i]);
        return (T) copy;
    }
    if (!(value instanceof Record)) return value;
    var components = value.getClass().getRecordComponents();
    var types = new Class<?>[components.length];
    var parts = new Object[components.length];
    for (int i = 0; i < parts.length; i++) {
        var field = value.getClass().getDeclaredField(components[i].getName());
        field.setAccessible(true);
        types[i] = field.getType();
        parts[i] = field.get(value);
        if (types[i].isInstance(withNewlines(parts[i]))) parts[i] = withNewlines(parts[i]);
    }
    var constructor = value.getClass().getDeclaredConstructor(types);
    constructor.setAccessible(true);
    return (T) constructor.newInstance(parts);
}
