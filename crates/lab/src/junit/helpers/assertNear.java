// Equality in which a double may be off by one part in 10^12, and a float by one in 10^6.
private static void assertNear(Object expected, Object actual) throws Exception {
    assertNear(expected, actual, -1);
}

// Equality in which each number may be off by the tolerance, unless that is negative.
private static void assertNear(Object expected, Object actual, double tolerance) throws Exception {
    if (expected instanceof java.util.List<?> a && actual instanceof java.util.List<?> b) {
        assertNear(a.toArray(), b.toArray(), tolerance);
    } else if (expected instanceof java.util.Map<?, ?> a && actual instanceof java.util.Map<?, ?> b) {
        assertEquals(a.keySet(), b.keySet());
        for (Object key : a.keySet()) assertNear(a.get(key), b.get(key), tolerance);
    } else if (expected != null && actual != null && expected.getClass().isArray() && actual.getClass().isArray()) {
        int length = java.lang.reflect.Array.getLength(expected);
        assertEquals(length, java.lang.reflect.Array.getLength(actual));
        for (int i = 0; i < length; i++) {
            assertNear(java.lang.reflect.Array.get(expected, i), java.lang.reflect.Array.get(actual, i), tolerance);
        }
    } else if (expected == null || actual == null || expected.getClass() != actual.getClass()) {
        assertEquals(expected, actual);
    } else if (expected.getClass().isRecord()) {
        for (var component : expected.getClass().getRecordComponents()) {
            var field = expected.getClass().getDeclaredField(component.getName());
            field.setAccessible(true);
            assertNear(field.get(expected), field.get(actual), tolerance);
        }
    } else if (expected instanceof Double || expected instanceof Float) {
        double value = ((java.lang.Number) expected).doubleValue();
        double usual = Double.isFinite(value) ? Math.abs(value) * (expected instanceof Float ? 1e-6 : 1e-12) : 0;
        assertEquals(value, ((java.lang.Number) actual).doubleValue(), tolerance < 0 ? usual : tolerance);
    } else if (expected instanceof java.lang.Number && tolerance >= 0) {
        var distance = new java.math.BigDecimal("" + expected).subtract(new java.math.BigDecimal("" + actual));
        if (distance.abs().doubleValue() > tolerance) assertEquals(expected, actual);
    } else {
        assertEquals(expected, actual);
    }
}
