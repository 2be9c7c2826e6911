import java.io.*;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import org.junit.platform.engine.*;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.*;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;

/** Each line of the input is a folder of classes and the test classes to run on a fresh copy. Prints what lines.rs does. */
public class Launch implements TestExecutionListener {
    static final PrintStream OUT = new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
    final Set<TestIdentifier> reported = new HashSet<>();
    TestPlan plan;

    public static void main(String[] none) throws Exception {
        Launcher launcher = LauncherFactory.create();
        for (String line : new BufferedReader(new InputStreamReader(System.in)).lines().toList()) {
            String[] words = line.split(" ");
            ClassLoader loader = new URLClassLoader(new URL[] {new File(words[0]).toURI().toURL()});
            Thread.currentThread().setContextClassLoader(loader);
            System.setOut(new PrintStream(OutputStream.nullOutputStream()));
            OUT.println("# " + line);
            for (String name : Arrays.asList(words).subList(1, words.length)) {
                var request = LauncherDiscoveryRequestBuilder.request().selectors(DiscoverySelectors.selectClass(loader.loadClass(name)));
                launcher.execute(request.build(), new Launch());
            }
        }
        Runtime.getRuntime().halt(0);
    }

    public void testPlanExecutionStarted(TestPlan plan) {
        this.plan = plan;
    }

    public void executionSkipped(TestIdentifier node, String reason) {
        report(node, "Skipped\t\t" + plain(reason) + "\t");
    }

    @SuppressWarnings("deprecation")
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        for (Thread thread : Thread.getAllStackTraces().keySet()) if (thread.getName().equals("Time-limited test")) thread.stop();
        Throwable thrown = result.getThrowable().orElse(null);
        if (thrown == null) {
            if (node.isTest()) report(node, "Passed\t\t\t");
            return;
        }
        String status = result.getStatus() == TestExecutionResult.Status.FAILED ? "Failed" : "Skipped";
        String verdict = String.join("\t", status, thrown.getClass().getName(), plain(thrown.getMessage()), line(thrown));
        if (!report(node, verdict)) OUT.println(path(node) + "\t" + verdict);
    }

    /** A container gives its verdict to all its tests that have none. False if there were none. */
    boolean report(TestIdentifier node, String verdict) {
        boolean isNew = false;
        for (TestIdentifier child : plan.getChildren(node)) isNew |= report(child, verdict);
        if (plan.getChildren(node).isEmpty() && reported.add(node)) {
            OUT.println(path(node) + "\t" + verdict);
            return true;
        }
        return isNew;
    }

    /** Without the engine, and without the groups of JUnit 4's Parameterized. */
    String path(TestIdentifier node) {
        TestIdentifier parent = plan.getParent(node).get();
        if (parent.getUniqueId().contains("[test:")) parent = plan.getParent(parent).get();
        return (parent.getParentId().isPresent() ? path(parent) + " > " : "") + plain(node.getDisplayName());
    }

    /** The line of the outermost call in the tests' own code. */
    static String line(Throwable thrown) {
        String line = "";
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (!frame.getClassName().matches("(java|jdk|com|org|junit|Launch)\\b.*")) line = "" + frame.getLineNumber();
        }
        boolean isWrapped = thrown.getClass() == Exception.class && thrown.getCause() != null;
        return line.isEmpty() && isWrapped ? line(thrown.getCause()) : line;
    }

    static String plain(String text) {
        return text == null ? "" : text.replaceAll("\tat .*\n", "").replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t");
    }
}
