import java.nio.file.*;
import java.util.*;
import javax.tools.ToolProvider;
import org.jacoco.core.analysis.*;
import org.jacoco.core.data.*;
import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.runtime.*;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.notification.*;

/**
 * Compiles each folder with javac, runs its test class with JUnit under JaCoCo, and writes what happened to the
 * folder's report.txt. The arguments are, for each: the folder, the JUnit version, and the test's file name.
 */
public class Driver {
    public static void main(String[] args) throws Exception {
        for (int i = 0; i < args.length; i += 3) {
            Path folder = Path.of(args[i]);
            Files.write(folder.resolve("report.txt"), run(folder, args[i + 1].equals("4"), args[i + 2]));
        }
        // A test that timed out is still running.
        System.exit(0);
    }

    static List<Path> files(Path folder, String ending) throws Exception {
        try (var all = Files.walk(folder)) {
            return all.filter(path -> path.toString().endsWith(ending)).toList();
        }
    }

    /** Debian's JaCoCo cannot read a sealed class, which an enum is once one of its constants has a body. */
    static boolean isSealed(byte[] code) {
        return new String(code, java.nio.charset.StandardCharsets.ISO_8859_1).contains("PermittedSubclasses");
    }

    static List<String> run(Path folder, boolean four, String testFile) throws Exception {
        List<String> options = new ArrayList<>(List.of("-encoding", "US-ASCII", "-proc:none", "-nowarn", "-d", folder.toString()));
        files(folder, ".java").forEach(path -> options.add(path.toString()));
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, options.toArray(String[]::new)) != 0) {
            System.exit(1);
        }
        IRuntime runtime = new LoggerRuntime();
        RuntimeData data = new RuntimeData();
        runtime.startup(data);
        ClassLoader loader = new ClassLoader(Driver.class.getClassLoader()) {
            final Map<String, byte[]> instrumented = new java.util.concurrent.ConcurrentHashMap<>();

            byte[] code(String file) throws java.io.IOException {
                if (!instrumented.containsKey(file)) {
                    byte[] plain = Files.readAllBytes(folder.resolve(file));
                    instrumented.put(file, isSealed(plain) ? plain : new Instrumenter(runtime).instrument(plain, file));
                }
                return instrumented.get(file);
            }

            /** A test that starts afresh reads the classes again. */
            @Override
            public java.io.InputStream getResourceAsStream(String file) {
                try {
                    return new java.io.ByteArrayInputStream(code(file));
                } catch (java.io.IOException e) {
                    return super.getResourceAsStream(file);
                }
            }

            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                try {
                    byte[] code = code(name.replace('.', '/') + ".class");
                    return defineClass(name, code, 0, code.length);
                } catch (java.io.IOException e) {
                    throw new ClassNotFoundException(name, e);
                }
            }
        };
        Path compiled = files(folder, testFile.replace(".java", ".class")).get(0);
        Class<?> test = loader.loadClass(folder.relativize(compiled).toString().replace(".class", "").replace('/', '.'));
        Map<String, Boolean> passed = new LinkedHashMap<>();
        if (four) {
            runFour(test, passed);
        } else {
            runFive(test, passed);
        }
        List<String> lines = new ArrayList<>();
        passed.forEach((name, ok) -> lines.add((ok ? "passed\t" : "failed\t") + name.replaceAll("[^ -~]", "?")));

        ExecutionDataStore store = new ExecutionDataStore();
        data.collect(store, new SessionInfoStore(), false);
        runtime.shutdown();
        CoverageBuilder coverage = new CoverageBuilder();
        for (Path file : files(folder, ".class")) {
            byte[] plain = Files.readAllBytes(file);
            if (!isSealed(plain)) {
                new Analyzer(store, coverage).analyzeClass(plain, file.toString());
            }
        }
        for (IClassCoverage type : coverage.getClasses()) {
            for (IMethodCoverage method : type.getMethods()) {
                ICounter branches = method.getBranchCounter();
                lines.add("branches\t" + method.getName() + "\t" + branches.getCoveredCount() + "\t" + branches.getTotalCount());
            }
        }
        return lines;
    }

    static void runFour(Class<?> test, Map<String, Boolean> passed) {
        JUnitCore core = new JUnitCore();
        core.addListener(new RunListener() {
            @Override
            public void testStarted(Description test) {
                passed.put(test.getMethodName(), true);
            }

            @Override
            public void testFailure(Failure failure) {
                passed.put(failure.getDescription().getMethodName(), false);
            }
        });
        core.run(test);
    }

    static void runFive(Class<?> test, Map<String, Boolean> passed) {
        var request = LauncherDiscoveryRequestBuilder.request().selectors(DiscoverySelectors.selectClass(test)).build();
        LauncherFactory.create().execute(request, new TestExecutionListener() {
            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                boolean ok = result.getStatus() == TestExecutionResult.Status.SUCCESSFUL;
                if (test.isTest() || !ok) {
                    passed.put(test.getDisplayName(), ok);
                }
            }
        });
    }
}
