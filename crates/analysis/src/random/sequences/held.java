var seen = java.util.Collections.newSetFromMap(new java.util.IdentityHashMap<>());
for (var left = new java.util.LinkedList<java.lang.Object>(java.util.Collections.singleton($root)); !left.isEmpty(); ) {
    var next = left.pop();
    if (next == null || !seen.add(next)) continue;
    if (next instanceof $Part part) { $check; continue; }
    if (next instanceof java.lang.Object[] all) java.util.Collections.addAll(left, all);
    if (next instanceof java.util.Collection<?> all) left.addAll(all);
    if (next instanceof java.util.Map<?, ?> all) { left.addAll(all.keySet()); left.addAll(all.values()); }
    if (next instanceof java.util.Optional<?> one) left.add(one.orElse(null));
    for (java.lang.Class<?> owner = next.getClass(); !owner.getName().startsWith("java."); owner = owner.getSuperclass()) {
        for (var field : owner.getDeclaredFields()) {
            field.setAccessible(true);
            if (!java.lang.reflect.Modifier.isStatic(field.getModifiers())) left.add(field.get(next));
        }
    }
}
