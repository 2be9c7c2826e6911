package java.nio.charset;

final class StandardCharsets {
    static final Charset UTF_8 = new Charset("UTF-8", 0x10ffff), ISO_8859_1 = new Charset("ISO-8859-1", 0xff),
        US_ASCII = new Charset("US-ASCII", 0x7f);
    private StandardCharsets() {}
}

class Charset implements Comparable<Charset> {
    private String name;
    private int lastCode;
    private Charset(String name, int lastCode) { this.name = name; this.lastCode = lastCode; }
    String name() { return name; }
    String toString() { return name; }
    int compareTo(Charset other) { return name.compareToIgnoreCase(other.name); }

    static Charset forName(String name) {
        for (Charset known : List.of(StandardCharsets.UTF_8, StandardCharsets.ISO_8859_1, StandardCharsets.US_ASCII)) {
            if (name.equalsIgnoreCase(known.name)) return known;
        }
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

package java.util;

final class Base64 {
    private static final String LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    private Base64() {}
    //each Encoder Decoder
    static #t get#t() { return new #t(LETTERS + "+/"); }
    static #t getUrl#t() { return new #t(LETTERS + "-_"); }
    //end

    static class Encoder {
        private String digits, padding = "=";
        private Encoder(String digits) { this.digits = digits; }
        Encoder withoutPadding() { Encoder plain = new Encoder(digits); plain.padding = ""; return plain; }
        byte[] encode(byte[] bytes) { return encodeToString(bytes).getBytes(); }
        String encodeToString(byte[] bytes) {
            StringBuilder text = new StringBuilder();
            for (int bit = 0; bit < 8 * bytes.length; bit += 6) {
                int pair = bytes[bit / 8] << 8 | (bit / 8 + 1 < bytes.length ? bytes[bit / 8 + 1] & 0xff : 0);
                text.append(digits.charAt(pair >> 10 - bit % 8 & 63));
            }
            return text + padding.repeat(-text.length() & 3);
        }
    }

    static class Decoder {
        private String digits;
        private Decoder(String digits) { this.digits = digits; }
        byte[] decode(String text) { return decode(text.getBytes(StandardCharsets.ISO_8859_1)); }
        byte[] decode(byte[] text) {
            if (text.length == 1) throw new IllegalArgumentException("Input byte[] should at least have 2 bytes for base64 bytes");
            var bytes = new ByteArrayOutputStream();
            int at = 0;
            for (int bits = 0; at < text.length && text[at] != '='; at++) {
                int digit = digits.indexOf(text[at]);
                if (digit < 0) throw new IllegalArgumentException("Illegal base64 character " + Integer.toString(text[at], 16));
                bits = bits << 6 | digit;
                if (at % 4 > 0) bytes.write(bits >> 6 - at % 4 * 2);
            }
            int end = at == text.length ? at : at + (at % 4 == 2 ? 2 : 1);
            if (end > at && (at % 4 == 0 || end > text.length || text[end - 1] != '=')) {
                throw new IllegalArgumentException("Input byte array has wrong 4-byte ending unit");
            }
            if (at % 4 == 1) throw new IllegalArgumentException("Last unit does not have enough valid bits");
            if (end < text.length) throw new IllegalArgumentException("Input byte array has incorrect ending byte at " + end);
            return bytes.toByteArray();
        }
    }
}

final class HexFormat {
    private String digit;
    private HexFormat(String digit) { this.digit = digit; }
    static HexFormat of() { return new HexFormat("%02x"); }
    HexFormat withUpperCase() { return new HexFormat("%02X"); }
    String toHexDigits(byte value) { return String.format(digit, value); }

    String formatHex(byte[] bytes) {
        StringBuilder text = new StringBuilder();
        for (byte each : bytes) text.append(toHexDigits(each));
        return text.toString();
    }

    static int fromHexDigit(int c) {
        if (c < 128 && Character.digit(c, 16) >= 0) return Character.digit(c, 16);
        throw new NumberFormatException("not a hexadecimal digit: \"" + (char) c + "\" = " + c);
    }

    byte[] parseHex(CharSequence text) {
        if (text.length() % 2 == 1) throw new IllegalArgumentException("string length not even: " + text.length());
        byte[] bytes = new byte[text.length() / 2];
        for (int i = 0; i < text.length(); i++) bytes[i / 2] = (byte) (bytes[i / 2] << 4 | fromHexDigit(text.charAt(i)));
        return bytes;
    }
}
