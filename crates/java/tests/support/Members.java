import java.lang.reflect.*;
import java.net.URI;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;

/**
 * Compares the library with the JDK that runs this. It reads a line for each class of the library: its name, whether it
 * is final or an interface, its ancestors and its members. It prints what the library lacks, and after a `!` what it declares wrongly.
 * The arguments are the packages, and the single classes, that are to be known by name.
 */
public class Members {
    /** A field or nested class has only a name. */
    record Own(String name, String kind, String result, List<String> parameters, List<String> thrown) {}

    static final Map<String, String[]> LIBRARY = new LinkedHashMap<>();
    static final Map<String, Set<String>> LACKING = new TreeMap<>();
    static final List<String> WIDENING = List.of("byte", "short", "int", "long", "float", "double");

    public static void main(String[] arguments) throws Exception {
        for (String line : Files.readAllLines(Path.of(arguments[0]))) LIBRARY.put(line.split("\t")[0], line.split("\t"));
        for (String name : Arrays.copyOfRange(arguments, 1, arguments.length)) listClasses(name);
        for (String[] line : LIBRARY.values()) compare(Class.forName(line[0]), line);
        LACKING.forEach((owner, names) -> {
            if (!names.isEmpty() || owner.endsWith("*")) System.out.println((owner + ": " + String.join(" ", names)).trim());
        });
    }

    static void listClasses(String pattern) throws Exception {
        String home = pattern.substring(0, pattern.lastIndexOf('.'));
        Set<String> names = LACKING.computeIfAbsent(pattern.endsWith("*") ? pattern : home, key -> new TreeSet<>());
        Stream<String> all = !pattern.endsWith("*") ? Stream.of(pattern)
            : Files.list(Path.of(URI.create("jrt:/java.base/" + home.replace('.', '/'))))
                .map(file -> home + "." + file.getFileName()).filter(name -> name.matches("[^$-]*\\.class"))
                .map(name -> name.replace(".class", ""));
        all.filter(name -> !LIBRARY.containsKey(name) && isOpen(type(name).getModifiers()))
            .forEach(name -> names.add(type(name).getSimpleName()));
    }

    static boolean isOpen(int modifiers) { return (modifiers & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0; }
    static List<String> words(String text) { return text.isEmpty() ? List.of() : List.of(text.split(" ")); }
    static List<String> names(Class<?>[] types) { return Stream.of(types).map(Class::getTypeName).toList(); }

    /** Null for a primitive, and for a class that only the library has. */
    static Class<?> type(String name) {
        try {
            if (!name.endsWith("[]")) return Class.forName(name, false, ClassLoader.getSystemClassLoader());
            Class<?> element = type(name.substring(0, name.length() - 2));
            return element == null ? null : element.arrayType();
        } catch (ClassNotFoundException unknown) {
            return null;
        }
    }

    static void compare(Class<?> type, String[] line) {
        List<String> ancestors = words(line[2]);
        boolean isFinal = Modifier.isFinal(type.getModifiers()) || type.isEnum();
        boolean canBeExtended = !isFinal && Stream.of(type.getDeclaredConstructors()).anyMatch(it -> isOpen(it.getModifiers()));
        if (line[1].equals("final") && canBeExtended) System.out.println("! " + line[0] + " must not be final");
        for (String other : LIBRARY.keySet()) {
            boolean isAbove = type(other).isAssignableFrom(type) && isOpen(type(other).getModifiers());
            if (isAbove && !ancestors.contains(other)) System.out.println("! " + line[0] + " must extend " + other);
        }
        List<Own> own = Stream.of(line).skip(3).map(member -> Arrays.copyOf(member.split(",", -1), 5))
            .map(it -> new Own(it[0], it[1], it[2], it[3] == null ? null : words(it[3]), it[4] == null ? null : words(it[4]))).toList();
        List<Member> members = new ArrayList<>(List.of(type.getMethods()));
        members.addAll(List.of(type.getFields()));
        members.addAll(List.of(type.getDeclaredConstructors()));
        for (var owner = type; owner != null && !isFinal; owner = owner.getSuperclass()) {
            Stream.concat(Stream.of(owner.getDeclaredMethods()), Stream.of(owner.getDeclaredFields()))
                .filter(member -> Modifier.isProtected(member.getModifiers()))
                .filter(member -> members.stream().noneMatch(it -> it.getName().equals(member.getName()))).forEach(members::add);
        }
        Set<String> lacking = new TreeSet<>();
        for (var nested : type.getClasses()) lacking.add(nested.getSimpleName());
        own.forEach(member -> lacking.remove(member.name));
        if (type.isInterface() && !line[1].equals("interface")) lacking.add("implements");
        for (var member : members) {
            String name = member instanceof Constructor ? "new" : member.getName();
            if (!isOpen(member.getModifiers())) continue;
            List<Own> named = own.stream().filter(it -> it.name.equals(name) && it.kind != null == member instanceof Executable).toList();
            if (named.isEmpty() && !name.equals("new")) lacking.add(name);
            else if (member instanceof Executable method && named.stream().noneMatch(it -> takes(it, method))) {
                lacking.add(name + "/" + (method.isVarArgs() ? "*" : method.getParameterCount()));
            } else if (member instanceof Executable method) compareHeads(type, method, named);
        }
        for (String ancestor : ancestors) {
            LACKING.getOrDefault(ancestor, Set.of()).stream().filter(name -> !name.startsWith("new/")).forEach(lacking::remove);
        }
        LACKING.put(line[0], lacking);
    }

    /** Whether the library's method takes all arguments that the JDK's does. */
    static boolean takes(Own own, Executable method) {
        Class<?>[] given = method.getParameterTypes();
        int last = own.parameters.size() - 1;
        boolean spreads = own.kind.contains("varargs") && !method.isVarArgs();
        if (spreads ? given.length < last : given.length != last + 1) return false;
        return IntStream.range(0, given.length).allMatch(i -> {
            String wanted = spreads && i >= last ? own.parameters.get(last).replace("[]", "") : own.parameters.get(i);
            int width = WIDENING.indexOf(given[i].getName());
            return wanted.equals(given[i].getTypeName()) || wanted.equals("java.lang.Object")
                || width >= 0 && width < WIDENING.indexOf(wanted) || given[i] == char.class && wanted.equals("int")
                || type(wanted) != null && type(wanted).isAssignableFrom(given[i]);
        });
    }

    /** What would make the checker refuse a call of the method, or a class that overrides or inherits it. */
    static void compareHeads(Class<?> type, Executable method, List<Own> named) {
        List<Own> same = named.stream().filter(it -> it.parameters.equals(names(method.getParameterTypes()))).toList();
        if (same.isEmpty() || method.isSynthetic()) return;
        Own own = same.get(0);
        String start = "! " + type.getName() + "." + own.name + own.parameters + " must ";
        List<String> checked = Stream.of(method.getExceptionTypes()).filter(it -> !RuntimeException.class.isAssignableFrom(it))
            .map(Class::getName).filter(LIBRARY::containsKey).toList();
        if (!Set.copyOf(checked).equals(Set.copyOf(own.thrown)) && !own.thrown.contains("?")) System.out.println(start + "throw " + checked);
        if (!(method instanceof Method it)) return;
        if (Modifier.isStatic(it.getModifiers()) && !own.kind.contains("static")) System.out.println(start + "be static");
        boolean isAbstract = same.stream().allMatch(other -> other.kind.contains("abstract"));
        if (isAbstract && !Modifier.isAbstract(it.getModifiers())) System.out.println(start + "have a body");
        Class<?> result = it.getReturnType(), ours = type(own.result);
        boolean isKnown = result.isPrimitive() || LIBRARY.containsKey(result.getName());
        if (isKnown && !own.result.equals(result.getName()) && !own.result.equals("?") && (ours == null || !result.isAssignableFrom(ours))) {
            System.out.println(start + "return " + result.getName());
        }
    }
}
