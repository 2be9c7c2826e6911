import java.net.URI;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/** Prints for each line of a file whether javac accepts it as a source. */
public class Verdicts {
    public static void main(String[] arguments) throws Exception {
        var javac = ToolProvider.getSystemJavaCompiler();
        var files = javac.getStandardFileManager(null, null, null);
        for (String line : Files.readAllLines(Path.of(arguments[0]))) {
            var unit = new SimpleJavaFileObject(URI.create("text:/Line.java"), JavaFileObject.Kind.SOURCE) {
                public CharSequence getCharContent(boolean ignore) { return "import java.util.*; " + line; }
            };
            var errors = new DiagnosticCollector<JavaFileObject>();
            var task = javac.getTask(null, files, errors, List.of("-proc:none"), null, List.of(unit));
            ((com.sun.source.util.JavacTask) task).analyze();
            System.out.println(errors.getDiagnostics().stream().noneMatch(it -> it.getKind() == Diagnostic.Kind.ERROR));
        }
    }
}
