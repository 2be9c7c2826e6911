package java.io;

// Input and output that stay in memory. Streams of bytes hold text as UTF-8.

interface Serializable {}
interface Closeable extends AutoCloseable { void close() throws IOException; }
interface Flushable { void flush() throws IOException; }

abstract class InputStream implements Closeable {
    abstract int read() throws IOException;
    int available() throws IOException { return 0; }
    void close() throws IOException {}
    int read(byte[] bytes) throws IOException { return read(bytes, 0, bytes.length); }

    int read(byte[] bytes, int offset, int count) throws IOException {
        Objects.checkFromIndexSize(offset, count, bytes.length);
        int done = 0;
        for (int next; done < count && (next = read()) >= 0; done++) bytes[offset + done] = (byte) next;
        return done == 0 && count > 0 ? -1 : done;
    }

    byte[] readAllBytes() throws IOException {
        var all = new ByteArrayOutputStream();
        for (int next; (next = read()) >= 0; ) all.write(next);
        return all.toByteArray();
    }
}

final class $Keyboard extends InputStream {
    int read() { throw $Support.unsupported("System.in"); }
    int available() { return read(); }
}

class ByteArrayInputStream extends InputStream {
    private byte[] bytes;
    private int at;
    ByteArrayInputStream(byte[] bytes) { this.bytes = $Support.nonNull(bytes); }
    int read() { return at < bytes.length ? bytes[at++] & 0xff : -1; }
    int read(byte[] bytes, int offset, int count) { return available() == 0 ? -1 : super.read(bytes, offset, count); }
    byte[] readAllBytes() { return super.readAllBytes(); }
    int available() { return bytes.length - at; }
}

abstract class OutputStream implements Closeable, Flushable {
    abstract void write(int value) throws IOException;
    void write(byte[] bytes) throws IOException { write(bytes, 0, bytes.length); }
    void flush() throws IOException {}
    void close() throws IOException {}
    void write(byte[] bytes, int offset, int count) throws IOException {
        Objects.checkFromIndexSize(offset, count, bytes.length);
        for (int i = 0; i < count; i++) write(bytes[offset + i]);
    }
}

class ByteArrayOutputStream extends OutputStream {
    private byte[] bytes = new byte[32];
    private int size;
    ByteArrayOutputStream() {}
    ByteArrayOutputStream(int capacity) { if (capacity < 0) throw new IllegalArgumentException("Negative initial size: " + capacity); }
    void write(int value) {
        if (size == bytes.length) bytes = Arrays.copyOf(bytes, 2 * size);
        bytes[size++] = (byte) value;
    }
    void write(byte[] bytes, int offset, int count) { super.write(bytes, offset, count); }
    void writeBytes(byte[] bytes) { write(bytes, 0, bytes.length); }
    int size() { return size; }
    void reset() { size = 0; }
    byte[] toByteArray() { return Arrays.copyOf(bytes, size); }
    String toString() { return new String(toByteArray()); }
    String toString(Charset charset) { return new String(toByteArray(), charset); }
    String toString(String charset) throws UnsupportedEncodingException { return new String(toByteArray(), charset); }
}

// What `PrintStream` and `PrintWriter` have in common.
//each PrintStream:OutputStream PrintWriter:Writer
abstract class $#t extends #W implements Appendable {
    private boolean isClosed;
    abstract void $write(String text) throws IOException;
    void $ended() {}
    void print(String text) { if (!isClosed) $write($Support.orNull(text)); }
    void print(Object value) { print(String.valueOf(value)); }
    void print(char[] chars) { print(new String(chars)); }
    void print(boolean value) { print(String.valueOf(value)); }
    void print(char value) { print(String.valueOf(value)); }
    void print(int value) { print(String.valueOf(value)); }
    void print(long value) { print(String.valueOf(value)); }
    void print(float value) { print(String.valueOf(value)); }
    void print(double value) { print(String.valueOf(value)); }
    void println() { print("\n"); $ended(); }
    void println(String text) { print(text); println(); }
    void println(Object value) { print(value); println(); }
    void println(char[] chars) { print(chars); println(); }
    void println(boolean value) { print(value); println(); }
    void println(char value) { print(value); println(); }
    void println(int value) { print(value); println(); }
    void println(long value) { print(value); println(); }
    void println(float value) { print(value); println(); }
    void println(double value) { print(value); println(); }
    #t printf(String format, Object... values) { print(String.format(format, values)); $ended(); return (#t) this; }
    #t printf(Locale locale, String format, Object... values) { return printf(format, values); }
    #t format(String format, Object... values) { return printf(format, values); }
    #t format(Locale locale, String format, Object... values) { return printf(format, values); }
    #t append(CharSequence text) { print(text); return (#t) this; }
    #t append(CharSequence text, int begin, int end) { return append(String.valueOf(text).substring(begin, end)); }
    #t append(char c) { print(c); return (#t) this; }
}
//end

// Without a target it is the console, of which only `System.out` is kept.
class PrintStream extends $PrintStream {
    private OutputStream target;
    private Charset charset;
    private boolean isKept;
    private PrintStream(boolean isKept) { this.isKept = isKept; }
    PrintStream(OutputStream target) { this(target, false); }
    PrintStream(OutputStream target, boolean flushes) { this.target = Objects.requireNonNull(target, "Null output stream"); }
    PrintStream(OutputStream target, boolean flushes, Charset charset) { this(target); this.charset = charset; }
    PrintStream(OutputStream target, boolean flushes, String charset) throws UnsupportedEncodingException {
        this(target, flushes, Charset.forName(charset));
    }
    void $write(String text) {
        if (isKept) $Support.write(text);
        else if (target != null) target.write(charset == null ? text.getBytes() : text.getBytes(charset));
    }
    void write(int value) { write(new byte[] {(byte) value}, 0, 1); }
    void write(byte[] bytes, int offset, int count) {
        if (target == null) print(new String(bytes, offset, count));
        else if (!isClosed) target.write(bytes, offset, count);
    }
    void flush() { if (target != null) target.flush(); }
    void close() { isClosed = true; if (target != null) target.close(); }
}

abstract class Writer implements Appendable, Closeable, Flushable {
    protected Writer() {}
    abstract void write(char[] chars, int offset, int count) throws IOException;
    void write(char[] chars) throws IOException { write(chars, 0, chars.length); }
    void write(int c) throws IOException { write(new char[] {(char) c}); }
    void write(String text) throws IOException { write(text.toCharArray()); }
    void write(String text, int offset, int count) throws IOException { write(text.substring(offset, offset + count)); }
    Writer append(CharSequence text) throws IOException { write(String.valueOf(text)); return this; }
    Writer append(CharSequence text, int begin, int end) throws IOException { return append(String.valueOf(text).substring(begin, end)); }
    Writer append(char c) throws IOException { write(c); return this; }
}

class StringWriter extends Writer {
    private StringBuffer text = new StringBuffer();
    void write(char[] chars, int offset, int count) { text.append(chars, offset, count); }
    void write(int c) { text.append((char) c); }
    void write(String part) { text.append(part); }
    void write(String part, int offset, int count) { text.append(part, offset, offset + count); }
    StringWriter append(CharSequence part) { text.append(part); return this; }
    StringWriter append(CharSequence part, int begin, int end) { text.append(part, begin, end); return this; }
    StringWriter append(char c) { text.append(c); return this; }
    StringBuffer getBuffer() { return text; }
    String toString() { return text.toString(); }
    void flush() {}
    void close() throws IOException {}
}

// On a stream it holds its text back until it is flushed. When a full buffer is passed on is not modelled.
class PrintWriter extends $PrintWriter {
    private Writer writer;
    private OutputStream stream;
    private String held = "";
    private boolean flushes;
    PrintWriter(Writer writer) { this(writer, false); }
    PrintWriter(Writer writer, boolean flushes) { this.writer = $Support.nonNull(writer); this.flushes = flushes; }
    PrintWriter(OutputStream stream) { this(stream, false); }
    PrintWriter(OutputStream stream, boolean flushes) { this.stream = $Support.nonNull(stream); this.flushes = flushes; }
    void $ended() { if (flushes) flush(); }
    void $write(String text) {
        if (writer != null) writer.write(text);
        else if ((held += text).length() >= 8192) throw $Support.unsupported("PrintWriter + 8192 char");
    }
    void write(char[] chars, int offset, int count) { print(new String(chars, offset, count)); }
    void write(char[] chars) { print(chars); }
    void write(int c) { print((char) c); }
    void write(String text) { print($Support.nonNull(text)); }
    void write(String text, int offset, int count) { super.write(text, offset, count); }
    void close() { flush(); isClosed = true; (writer != null ? (Closeable) writer : stream).close(); }
    void flush() {
        if (writer == null) stream.write(held.getBytes());
        held = "";
        (writer != null ? (Flushable) writer : stream).flush();
    }
}

abstract class Reader implements Closeable {
    protected Reader() {}
    abstract int read(char[] chars, int offset, int count) throws IOException;
    int read(char[] chars) throws IOException { return read(chars, 0, chars.length); }
    int read() throws IOException {
        char[] one = new char[1];
        return read(one) < 0 ? -1 : one[0];
    }
}

// Takes in all of its source when it is first read.
abstract class $TextReader extends Reader {
    private Closeable source;
    private Charset charset;
    private String text;
    private int at;
    private boolean isClosed;

    private int left() throws IOException {
        if (isClosed) throw new IOException("Stream closed");
        if (text == null && source instanceof InputStream stream) {
            text = charset == null ? new String(stream.readAllBytes()) : new String(stream.readAllBytes(), charset);
        } else if (text == null) {
            StringBuilder all = new StringBuilder();
            for (int next; (next = ((Reader) source).read()) >= 0; ) all.append((char) next);
            text = all.toString();
        }
        return text.length() - at;
    }

    private String line(String ends) throws IOException {
        if (left() == 0) return null;
        int start = at;
        while (at < text.length() && ends.indexOf(text.charAt(at)) < 0) at++;
        String line = text.substring(start, at);
        at = Math.min(at + (text.startsWith("\r\n", at) ? 2 : 1), text.length());
        return line;
    }

    int read() throws IOException { return left() == 0 ? -1 : text.charAt(at++); }
    int read(char[] chars, int offset, int count) throws IOException {
        int taken = Math.min(left(), count);
        Objects.checkFromIndexSize(offset, count, chars.length);
        text.getChars(at, at += taken, chars, offset);
        return taken == 0 && count > 0 ? -1 : taken;
    }
    void close() throws IOException { isClosed = true; if (source != null) source.close(); }
}

class StringReader extends $TextReader {
    StringReader(String text) { this.text = $Support.nonNull(text); }
    void close() { isClosed = true; }
}

class InputStreamReader extends $TextReader {
    InputStreamReader(InputStream stream) { source = $Support.nonNull(stream); }
    InputStreamReader(InputStream stream, Charset charset) { this(stream); this.charset = charset; }
}

class BufferedReader extends $TextReader {
    BufferedReader(Reader reader) { source = $Support.nonNull(reader); }
    String readLine() throws IOException { return line("\n\r"); }
    Stream<String> lines() { return Stream.iterate(0, i -> left() > 0, i -> i).map(i -> readLine()); }
}
