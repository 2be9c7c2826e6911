package org.junit.internal;

// The runner gives a test that calls this static fields of its own.
final class Exported {
    static boolean ranAfresh() { return false; }
}

// What a file with tests can ask of a Class beyond the library: the reflection that Partwise's exports use.
final class $Mirror {
    private static final int SUPERCLASS = 0, ENCLOSING = 1, COMPONENT = 2, MODIFIERS = 3, FIELDS = 4, METHOD = 5, VALUE = 6, ARRAY = 7,
        DECLARED = 8, INITIALIZER = 9, TARGET = 10, RESULT = 11;
    private static final Map<String, Class<?>> PRIMITIVES = new HashMap<>();
    private Class<?> type;
    static $Mirror of(Class<?> type) { $Mirror mirror = new $Mirror(); mirror.type = $Support.nonNull(type); return mirror; }
    private static native Object reflect(int question, int id, Object object, int index);
    private Object ask(int question) { return reflect(question, type.id, null, 0); }

    Class<?> getSuperclass() { return (Class<?>) ask(SUPERCLASS); }
    Class<?> getEnclosingClass() { return (Class<?>) ask(ENCLOSING); }
    int getModifiers() { return (Integer) ask(MODIFIERS); }
    boolean isRecord() { return type != Record.class && Record.class.isAssignableFrom(type); }
    boolean isAnonymousClass() { return type.getSimpleName().isEmpty(); }
    $Loader getClassLoader() { return new $Loader(); }

    // No object is an instance of a primitive type, as none is of Void.
    Class<?> getComponentType() {
        if (!type.isArray() || type.name.length() > 2) return (Class<?>) ask(COMPONENT);
        return PRIMITIVES.computeIfAbsent(type.simpleName.replace("[]", ""), name -> {
            Class<?> primitive = (Class<?>) $Support.duplicate(Void.class);
            primitive.name = primitive.simpleName = name;
            return primitive;
        });
    }

    Field[] getDeclaredFields() {
        Object[] facts = (Object[]) ask(FIELDS);
        Field[] fields = new Field[facts.length / 2];
        for (int i = 0; i < fields.length; i++) fields[i] = new Field(type, (String) facts[2 * i], (Integer) facts[2 * i + 1], i);
        return fields;
    }

    Method getDeclaredMethod(String name, Class<?>... parameters) throws NoSuchMethodException {
        Object[] facts = (Object[]) reflect(DECLARED, type.id, name, 0);
        for (int i = 0; i < facts.length; i += 3) {
            if (!Arrays.equals(parameters, (Object[]) facts[i + 2])) continue;
            Method method = new Method(type, name, (Integer) facts[i + 1]);
            method.id = (Integer) facts[i];
            method.parameters = parameters.clone();
            return method;
        }
        throw $Support.unsupported("Class.getDeclaredMethod");
    }

    Field getDeclaredField(String name) throws NoSuchFieldException {
        for (Field field : getDeclaredFields()) if (field.getName().equals(name)) return field;
        throw new NoSuchFieldException(name);
    }

    Method getMethod(String name, Class<?>... parameters) throws NoSuchMethodException {
        boolean isOfObject = name.equals("equals") ? parameters.length == 1 && parameters[0] == Object.class : parameters.length == 0;
        Object[] facts = isOfObject ? (Object[]) reflect(METHOD, type.id, name, 0) : null;
        if (facts == null) throw $Support.unsupported("Class.getMethod");
        return new Method((Class<?>) facts[0], name, (Integer) facts[1]);
    }
}

final class $Loader {
    void setDefaultAssertionStatus(boolean isEnabled) { if (!isEnabled) throw $Support.unsupported("ClassLoader"); }
}

package java.lang.reflect;

abstract class $Member {
    private Class<?> owner;
    private String name;
    private int modifiers;
    private boolean isAccessible;
    void setAccessible(boolean isAccessible) { this.isAccessible = isAccessible; }
    Class<?> getDeclaringClass() { return owner; }
    String getName() { return name; }
    int getModifiers() { return modifiers; }
    boolean isSynthetic() { return false; }
}

class InvocationTargetException extends ReflectiveOperationException {
    InvocationTargetException(Throwable cause) { this.cause = cause; }
    Throwable getTargetException() { return getCause(); }
}

final class Method extends $Member {
    private int id;
    private Class<?>[] parameters;
    private static native Object invokeById(int id, Object a, Object b, Object c, Object d);

    Object invoke(Object receiver, Object... arguments) throws IllegalAccessException, InvocationTargetException {
        boolean isStatic = Modifier.isStatic(modifiers);
        boolean fits = isAccessible && parameters != null && arguments != null && arguments.length == parameters.length && arguments.length < 4;
        for (int i = 0; fits && i < arguments.length; i++) fits = arguments[i] == null || parameters[i].isInstance(arguments[i]);
        if (!fits || !isStatic && !owner.isInstance(receiver)) throw $Support.unsupported("Method.invoke");
        if ($Mirror.reflect($Mirror.INITIALIZER, owner.id, null, 0) instanceof Integer initializer) invokeById(initializer, null, null, null, null);
        int target = isStatic ? id : (Integer) $Mirror.reflect($Mirror.TARGET, receiver.getClass().id, null, id);
        Object[] all = Arrays.copyOf(arguments, 3);
        try {
            Object result = isStatic ? invokeById(target, all[0], all[1], all[2], null) : invokeById(target, receiver, all[0], all[1], all[2]);
            return $Mirror.reflect($Mirror.RESULT, owner.id, result, id);
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
    }

    private Method(Class<?> owner, String name, int modifiers) { this.owner = owner; this.name = name; this.modifiers = modifiers; }
}

final class Field extends $Member {
    private int index;
    private Field(Class<?> owner, String name, int modifiers, int index) { this.owner = owner; this.name = name; this.modifiers = modifiers; this.index = index; }

    Object get(Object object) throws IllegalAccessException {
        if (!isAccessible || Modifier.isStatic(modifiers) || !owner.isInstance(object)) throw $Support.unsupported("Field.get");
        return $Mirror.reflect($Mirror.VALUE, owner.id, object, index);
    }
}

class Modifier {
    //each Public:1 Private:2 Protected:4 Static:8 Final:16 Abstract:1024
    static boolean is#t(int modifiers) { return (modifiers & #W) != 0; }
    //end
}

final class Array {
    private Array() {}

    static int getLength(Object array) {
        //each boolean byte short char int long float double Object
        if (array instanceof #t[] values) return values.length;
        //end
        throw array == null ? new NullPointerException() : new IllegalArgumentException("Argument is not an array");
    }

    static Object get(Object array, int index) {
        if (index < 0 || index >= getLength(array)) throw new ArrayIndexOutOfBoundsException();
        //each boolean byte short char int long float double
        if (array instanceof #t[] values) return values[index];
        //end
        return ((Object[]) array)[index];
    }

    static Object newInstance(Class<?> element, int length) {
        //each boolean byte short char int long float double
        if (element.getName().equals("#t")) return new #t[length];
        //end
        return $Mirror.reflect($Mirror.ARRAY, element.id, null, length);
    }
}
