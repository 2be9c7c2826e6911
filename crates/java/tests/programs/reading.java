import java.io.*;
import java.nio.charset.*;
import java.text.*;

// Text that is scanned, captured, matched, formatted and encoded.
class R {
    static final Scanner KEYBOARD = new Scanner(System.in);

    static int scan(String delimiter, int seed) {
        String[] pieces = {"1", "-20", "+3", "1,000", "12,34", "2.5", ".5e3", "7.", "NaN", "abc", "TRUE", "99999999999", " ", " ", "  ", "\n", "\r\n", ",", ",", "\t"};
        Random random = new Random(seed);
        List<Object> seen = new ArrayList<>();
        for (int round = 0; round < 60; round++) {
            String text = "";
            for (int i = random.nextInt(12); i > 0; i--) text += pieces[random.nextInt(pieces.length)] + (random.nextBoolean() ? " " : "");
            Scanner in = new Scanner(text);
            if (delimiter != null) in.useDelimiter(delimiter);
            for (int i = 0; i < 10; i++) {
                try {
                    seen.add(switch (random.nextInt(9)) {
                        case 0, 1 -> in.next();
                        case 2 -> in.nextLine();
                        case 3 -> in.nextInt();
                        case 4 -> in.nextDouble();
                        case 5 -> in.hasNextInt() + " " + in.hasNextLong() + " " + in.hasNextDouble();
                        case 6 -> in.hasNext() + " " + in.hasNextLine();
                        case 7 -> in.hasNextBoolean() ? in.nextBoolean() : in.hasNext("[a-c]+");
                        default -> in.nextLong();
                    });
                } catch (NoSuchElementException e) { seen.add(e); }
            }
        }
        return seen.toString().hashCode();
    }

    //> List.of(R.scan(null, 1), R.scan(null, 2), R.scan(",", 3), R.scan("\\s*,\\s*", 4), R.scan("", 5), R.scan("\\A", 6))
    //> var in = new Scanner("1\nabc\n");; in.nextInt();; try { in.nextInt(); } catch (InputMismatchException e) {};; in.nextLine()
    //> var in = new Scanner("1");; in.close();; in.hasNext()
    //> new Scanner(" a b c").tokens().limit(2).toList() + "" + new BufferedReader(new StringReader("a\n\nb")).lines().toList()
    //> Pattern.compile("\\d+").matcher("1 22").results().map(MatchResult::end).toList() + Pattern.compile("\\w").matcher("a-b").replaceAll(it -> it.group() + "$0")
    //> var in = new Scanner("300 12.50 123456789012345678901");; in.hasNextByte() + " " + in.nextShort() + in.nextBigDecimal() + in.nextBigInteger()
    //> new Scanner(new StringReader("a b")).next() + new Scanner(new ByteArrayInputStream("é".getBytes(StandardCharsets.UTF_8)), "UTF-8").next()

    static String captured(String typed) throws IOException {
        PrintStream console = System.out;
        InputStream keyboard = System.in;
        var bytes = new ByteArrayOutputStream();
        System.setOut(new PrintStream(bytes));
        System.setIn(new ByteArrayInputStream(typed.getBytes()));
        try (var in = new BufferedReader(new InputStreamReader(System.in))) {
            for (String line; (line = in.readLine()) != null; ) System.out.printf("<%s>", line).append('!').println(line.length());
            console.println("not captured");
        } finally {
            System.setOut(console);
            System.setIn(keyboard);
        }
        return bytes.toString();
    }

    //> R.captured("one\r\n\ntwo\rthree")
    //> var text = new StringWriter();; var out = new PrintWriter(text);; out.println(1.5);; out.write("ab", 1, 1);; out.close();; out.print(2);; text
    //> var bytes = new ByteArrayOutputStream();; var out = new PrintWriter(bytes);; out.println("a");; int before = bytes.size();; out.flush();; before + " " + bytes
    //> var bytes = new ByteArrayOutputStream();; var out = new PrintWriter(bytes, true);; out.println("a");; out.print("b");; bytes
    //> var in = new StringReader("abc");; char[] c = new char[5];; in.read() + " " + in.read(c) + c[1] + in.read(c)
    //> var in = new StringReader("abc");; in.close();; in.read()
    //> Appendable text = new StringBuilder("a");; text.append("bcd", 1, 2).append('e')
    //> new UncheckedIOException(new EOFException("end")).getMessage()

    //> var m = Pattern.compile("(?<year>\\d+)-(\\d+)-(?<day>\\d+)").matcher("on 2024-5-17");; m.find() + m.group("day") + m.start("year") + m.replaceAll("${day}.$2")
    //> var m = Pattern.compile("(?<a>x)\\k<a>").matcher("xx");; m.matches() + m.group("b")
    //> var m = Pattern.compile("\\d+").matcher("12 345 6");; m.lookingAt() + m.group() + m.find(4) + m.group() + m.find() + m.group() + m.reset("a1").lookingAt()
    //> var m = Pattern.compile("c(a)t").matcher("a cat, cats");; var text = new StringBuffer();; while (m.find()) { m.appendReplacement(text, "d$1g"); };; m.appendTail(text)
    //> var m = Pattern.compile("a").matcher("aba");; m.find();; MatchResult first = m.toMatchResult();; m.find();; first.end() + " " + m.end()
    //> Pattern.compile("^a.b", Pattern.MULTILINE | Pattern.DOTALL | Pattern.CASE_INSENSITIVE).matcher("x\nA\nb").find()
    //> Arrays.toString(Pattern.compile("*", Pattern.LITERAL).split("a*b**", -1))
    //> "e\u0301 1½ €,\u00a0Ж".replaceAll("\\p{M}", "m").replaceAll("\\p{N}", "n").replaceAll("[\\p{P}\\p{Sc}]", "p").replaceAll("\\h", "_").replaceAll("\\p{Lu}", "U")

    static int characters() {
        int hash = 0;
        for (int c = -1; c < 0x110005; c += c < 0x3100 ? 1 : 97) {
            hash = 31 * hash + Character.getType(c) + (Character.isJavaIdentifierStart(c) ? 32 : 0) + (Character.isJavaIdentifierPart(c) ? 64 : 0)
                + (Character.isTitleCase(c) ? 128 : 0) + (Character.isDefined(c) ? 256 : 0);
        }
        return hash;
    }

    //> R.characters()
    //> "a\n  b\r\n\n".indent(2) + "a\n   b".indent(-2) + "".indent(1)
    //> "a\uD83D\uDE00b".offsetByCodePoints(0, 2) + " " + "a\uD83D\uDE00b".codePointBefore(3) + new String(new int[] {97, 98, 0x1f600}, 1, 2).length()
    //> new String(new byte[] {97, 98, 99}, 1, 2) + new String(new byte[] {-23}, "ISO-8859-1")
    //> new String(new byte[1], 1, 2)
    //> new StringJoiner(",", "[", "]").add("a").merge(new StringJoiner("-", "<", ">").add("b").add("c"))
    //> Collections.list(new StringTokenizer("1+ 2", "+ ", true))

    static String decoded(String... texts) {
        String all = "";
        for (String text : texts) {
            try { all += Arrays.toString(Base64.getDecoder().decode(text)); } catch (IllegalArgumentException e) { all += e.getMessage().hashCode(); }
        }
        return all;
    }

    //> R.decoded("", "QQ==", "QQ", "QUI=", "QUI", "QUJD", "/+8=", "Q", "QQ=", "QUJDR", "QUJD=", "QUJDR=", "QQ==QQ", "Q Q=", "QUI==", "=QQQ")
    //> Base64.getEncoder().encodeToString("Many".getBytes()) + Base64.getUrlEncoder().withoutPadding().encodeToString(new byte[] {-1, -2})
    //> HexFormat.of().formatHex(new byte[] {1, -85}) + HexFormat.of().withUpperCase().toHexDigits((byte) -1) + Arrays.toString(HexFormat.of().parseHex("7fA0"))
    //> HexFormat.of().parseHex("7g")
    //> NumberFormat.getCurrencyInstance(Locale.US).format(-1234.565) + NumberFormat.getInstance().format(1234.56789) + NumberFormat.getPercentInstance().format(0.255)
    //> var f = NumberFormat.getNumberInstance(Locale.US);; f.setMinimumFractionDigits(4);; f.setGroupingUsed(false);; f.format(12345.5) + NumberFormat.getIntegerInstance().format(2.5)
    //> var f = new DecimalFormat();; f.setMaximumFractionDigits(1);; f.setMinimumIntegerDigits(2);; f.format(0.25) + f.format(1234L)
}
