import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.util.*;
import javax.tools.ToolProvider;

/** Arguments: the calls per class, then each package with its number of calls. Prints one line for each call. */
public class Driver {
    public static void main(String[] arguments) throws Exception {
        if (Runtime.version().feature() != 17) throw new Error("These tests need Java 17, not " + Runtime.version());
        List<String> options = new ArrayList<>(List.of("-encoding", "UTF-8", "-nowarn", "-proc:none", "-d", "classes"));
        for (int i = 1; i < arguments.length; i += 2) options.add(arguments[i] + "/Subject.java");
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, options.toArray(new String[0])) != 0) System.exit(1);
        PrintStream results = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        for (int i = 1; i < arguments.length; i += 2) {
            int count = Integer.parseInt(arguments[i + 1]), perClass = Integer.parseInt(arguments[0]);
            ClassLoader loader = null;
            for (int call = 0; call < count; call++) {
                // Each call starts with fresh static fields, except in the long generated subjects, which have none.
                if (loader == null || count < perClass / 2) loader = new URLClassLoader(new URL[] {new File("classes").toURI().toURL()});
                Method method = loader.loadClass(arguments[i] + ".Calls" + call / perClass).getDeclaredMethod("call" + call);
                method.setAccessible(true);
                results.println(escaped(outcome(method)));
            }
        }
    }

    static String outcome(Method method) throws Exception {
        try {
            String text = Arrays.deepToString(new Object[] {method.invoke(null)});
            return text.substring(1, text.length() - 1);
        } catch (InvocationTargetException wrapper) {
            return "throws " + wrapper.getCause().getClass().getSimpleName() + ": " + wrapper.getCause().getMessage();
        }
    }

    static String escaped(String text) {
        StringBuilder ascii = new StringBuilder();
        for (char c : text.toCharArray()) {
            if (c >= 32 && c < 127) ascii.append(c);
            else ascii.append(Character.isSurrogate(c) ? "\\ufffd" : String.format("\\u%04x", (int) c));
        }
        return ascii.toString();
    }
}
