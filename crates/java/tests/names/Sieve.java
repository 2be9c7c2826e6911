import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/**
 * Compiles the programs 0.txt, 1.txt and so on, in which a line may end in "//" and a harmless substitute. Each line that
 * javac refuses gives way to its substitute, until all compile. The lines marked "/*?" join in the second stage.
 * Prints "refused PROGRAM ROUND LINE", with the round 0 for the second stage, and "result PROGRAM CLASS TEXT".
 */
public class Sieve {
    static class Unit extends SimpleJavaFileObject {
        final int program, firstLine;
        final StringBuilder text = new StringBuilder();

        Unit(int program, int firstLine) {
            super(URI.create("text:/" + program + "/" + firstLine + ".java"), Kind.SOURCE);
            this.program = program;
            this.firstLine = firstLine;
        }

        public CharSequence getCharContent(boolean ignore) { return text; }
        public boolean isNameCompatible(String name, Kind kind) { return !name.endsWith("-info"); }
    }

    public static void main(String[] arguments) throws Exception {
        List<List<String>> programs = new ArrayList<>();
        for (int i = 0; i < Integer.parseInt(arguments[0]); i++) programs.add(Files.readAllLines(Path.of(i + ".txt")));
        Files.createDirectories(Path.of("classes"));
        for (boolean asks : new boolean[] {false, true}) {
            for (int round = 1; ; round++) {
                var refused = compile(programs, asks);
                if (round > 40) throw new Error("substitutes are refused: " + refused);
                if (refused.isEmpty()) break;
                for (var place : refused) {
                    List<String> lines = programs.get(place.get(0));
                    lines.set(place.get(1), substitute(lines.get(place.get(1))));
                    System.out.println("refused " + place.get(0) + " " + (asks ? 0 : round) + " " + place.get(1));
                }
            }
        }
        var loader = new URLClassLoader(new URL[] {new File("classes").toURI().toURL()});
        for (int i = 0; i < programs.size(); i++) {
            for (String name : programs.get(i).get(0).substring(3).split(" ")) {
                var constructor = loader.loadClass(name).getDeclaredConstructor();
                var method = constructor.getDeclaringClass().getDeclaredMethod("all");
                constructor.setAccessible(true);
                method.setAccessible(true);
                System.out.println("result " + i + " " + name + " " + method.invoke(constructor.newInstance()));
            }
        }
    }

    static String substitute(String line) { return line.contains("//") ? line.substring(line.indexOf("//") + 2) : line; }

    /** Gives the program and the line of each error. */
    static Set<List<Integer>> compile(List<List<String>> programs, boolean asks) {
        List<Unit> units = new ArrayList<>();
        for (int program = 0; program < programs.size(); program++) {
            for (int i = 1; i < programs.get(program).size(); i++) {
                String line = programs.get(program).get(i);
                if (line.startsWith("package ")) units.add(new Unit(program, i));
                units.get(units.size() - 1).text.append(line.startsWith("/*?") && !asks ? substitute(line) : line).append('\n');
            }
        }
        var errors = new DiagnosticCollector<JavaFileObject>();
        var options = List.of("-proc:none", "-nowarn", "-Xmaxerrs", "99999", "-XDstringConcat=inline", "-d", "classes");
        boolean isSound = ToolProvider.getSystemJavaCompiler().getTask(null, null, errors, options, null, units).call();
        Set<List<Integer>> places = new LinkedHashSet<>();
        for (var error : errors.getDiagnostics()) {
            if (error.getKind() == Diagnostic.Kind.ERROR && error.getSource() instanceof Unit unit) {
                places.add(List.of(unit.program, unit.firstLine + (int) error.getLineNumber() - 1));
            }
        }
        if (!isSound && places.isEmpty()) throw new Error("javac itself has crashed. Try another seed.");
        return places;
    }
}
