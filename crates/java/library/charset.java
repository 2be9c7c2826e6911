package java.nio.charset;

final class StandardCharsets {
    static final Charset UTF_8 = new Charset("UTF-8", 0x10ffff), ISO_8859_1 = new Charset("ISO-8859-1", 0xff),
        US_ASCII = new Charset("US-ASCII", 0x7f);
    private StandardCharsets() {}
}

final class Charset {
    private String name;
    private int lastCode;
    private Charset(String name, int lastCode) { this.name = name; this.lastCode = lastCode; }
    String toString() { return name; }

    static Charset forName(String name) {
        if (name.equalsIgnoreCase("UTF-8")) return StandardCharsets.UTF_8;
        throw $Support.unsupported("Charset.forName(\"" + name + "\")");
    }

    // What Java makes of bytes that are not in the character set is not modelled.
    private String decode(byte[] bytes) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < bytes.length; ) {
            int code = bytes[i++] & 0xff, more = code < 0xc0 || lastCode <= 0xff ? 0 : code < 0xe0 ? 1 : code < 0xf0 ? 2 : 3;
            if (more > 0) code &= 0x3f >> more;
            for (; more > 0 && i < bytes.length; more--) code = code << 6 | bytes[i++] & 0x3f;
            text.append(Character.toString(Math.min(code, lastCode)));
        }
        if (!Arrays.equals(encode(text.toString()), bytes)) throw $Support.unsupported("new String(" + Arrays.toString(bytes) + ")");
        return text.toString();
    }

    private byte[] encode(String text) {
        byte[] bytes = new byte[3 * text.length()];
        int count = 0;
        for (int i = 0; i < text.length(); i++) {
            int code = text.codePointAt(i);
            if (code > 0xffff) i++;
            if (code > lastCode || code >= 0xd800 && code < 0xe000) code = '?';
            int more = code < 0x80 || lastCode == 0xff ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
            bytes[count++] = (byte) (more == 0 ? code : 0xff80 >> more | code >> 6 * more);
            while (more-- > 0) bytes[count++] = (byte) (0x80 | code >> 6 * more & 0x3f);
        }
        return Arrays.copyOf(bytes, count);
    }
}
