// One array from its parts. Written in one piece, it would be too long for a method.
@SuppressWarnings("unchecked")
private static <A> A joined(A[] parts) {
    int length = 0;
    for (A part : parts) length += java.lang.reflect.Array.getLength(part);
    A whole = (A) java.lang.reflect.Array.newInstance(parts[0].getClass().getComponentType(), length);
    for (int i = parts.length - 1; i >= 0; i--) {
        int count = java.lang.reflect.Array.getLength(parts[i]);
        System.arraycopy(parts[i], 0, whole, length -= count, count);
    }
    return whole;
}

@SuppressWarnings("unchecked")
private static <T> java.util.List<T> listed(Object[] elements) {
    return (java.util.List<T>) java.util.Arrays.asList(elements);
}
