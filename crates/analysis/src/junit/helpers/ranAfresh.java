// Runs the calling test on newly loaded classes, so that it starts with fresh static fields. False within that run.
private static boolean ranAfresh() throws Throwable {
    java.lang.Class<?> tests = java.lang.invoke.MethodHandles.lookup().lookupClass();
    ClassLoader usual = tests.getClassLoader();
    if ("afresh".equals(usual.getName())) return false;
    ClassLoader fresh = new ClassLoader("afresh", usual) {
        @Override
        protected java.lang.Class<?> loadClass(String name, boolean link) throws ClassNotFoundException {
            String itsPackage = name.substring(0, Math.max(0, name.lastIndexOf('.')));
            if (!java.util.List.of(PACKAGES).contains(itsPackage)) return super.loadClass(name, link);
            if (findLoadedClass(name) != null) return findLoadedClass(name);
            try (var file = usual.getResourceAsStream(name.replace('.', '/') + ".class")) {
                if (file == null) return super.loadClass(name, link);
                byte[] code = file.readAllBytes();
                return defineClass(name, code, 0, code.length, tests.getProtectionDomain());
            } catch (java.io.IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    };
    var constructor = fresh.loadClass(tests.getName()).getDeclaredConstructor();
    String caller = new Throwable().getStackTrace()[1].getMethodName();
    var test = constructor.getDeclaringClass().getDeclaredMethod(caller);
    constructor.setAccessible(true);
    test.setAccessible(true);
    try {
        test.invoke(constructor.newInstance());
    } catch (java.lang.reflect.InvocationTargetException e) {
        throw e.getCause();
    }
    return true;
}
