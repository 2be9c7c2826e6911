package java.util;

// Numbers are read as in an English locale.
final class Scanner implements Iterator<String>, Closeable {
    private static final String WHOLE = "([0-9]+|[1-9][0-9]{0,2}(,[0-9]{3})+)";
    private $TextReader in;
    private String delimiter;
    // Of the token that was last looked for.
    private int start, end;
    Scanner(String text) { in = new StringReader(text); }
    Scanner(InputStream stream) { in = new InputStreamReader(Objects.requireNonNull(stream, "source")); }
    Scanner(InputStream stream, Charset charset) { in = new InputStreamReader(stream, charset); }
    Scanner(InputStream stream, String charset) { this(stream, Charset.forName(charset)); }
    Scanner(Reader reader) { in = new BufferedReader(reader); }
    Scanner useDelimiter(String pattern) { return useDelimiter(Pattern.compile(pattern)); }
    Scanner useDelimiter(Pattern pattern) { delimiter = pattern.expression(); return this; }
    Scanner useLocale(Locale locale) { return this; }
    void close() { in.close(); }
    void remove() { throw new UnsupportedOperationException(); }

    private String text() {
        if (in.isClosed) throw new IllegalStateException("Scanner closed");
        in.left();
        return in.text;
    }

    private String peek() {
        String text = text();
        start = in.at;
        if (delimiter == null) {
            while (start < text.length() && Character.isWhitespace(text.charAt(start))) start++;
            for (end = start; end < text.length() && !Character.isWhitespace(text.charAt(end)); ) end++;
        } else {
            Matcher gap = new Matcher(delimiter, text);
            if (gap.find(start) && gap.first == start) start = gap.last;
            end = gap.find(start) && (gap.last > start || gap.find()) ? gap.first : text.length();
        }
        return start == text.length() ? null : text.substring(start, end);
    }

    // A token that does not fit stays, but the delimiters before it are gone.
    private String expect(String pattern) {
        String token = peek();
        in.at = start;
        if (token == null) throw new NoSuchElementException();
        if (pattern != null && !hasNext(pattern)) throw new InputMismatchException();
        return token;
    }

    private <T> T taken(T value) { in.at = end; return value; }
    boolean hasNext() { return peek() != null; }
    String next() { return taken(expect(null)); }
    String next(String pattern) { return taken(expect($Support.nonNull(pattern))); }
    Stream<String> tokens() { return Stream.iterate(0, i -> hasNext(), i -> i).map(i -> next()); }
    boolean hasNextLine() { return in.at < text().length(); }
    boolean hasNextBoolean() { return hasNext("(?i)true|false"); }
    boolean nextBoolean() { return Boolean.parseBoolean(next("(?i)true|false")); }

    boolean hasNext(String pattern) {
        String token = peek();
        return token != null && token.matches(pattern);
    }

    String nextLine() {
        if (!hasNextLine()) throw new NoSuchElementException("No line found");
        return in.line("\n\r\u2028\u2029\u0085");
    }

    private String number(boolean isWhole) {
        if (hasNext("(?s)[+-]?0[xX].*[pP].*|.*[\u221e\\p{Nd}&&[^0-9]].*")) throw $Support.unsupported("Scanner + " + peek());
        String pattern = isWhole ? WHOLE : "(NaN|Infinity|(" + WHOLE + "(\\.[0-9]*)?|\\.[0-9]+)([eE][+-]?[0-9]+)?)";
        return expect("[+-]?" + pattern).replace(",", "");
    }

    //each Byte:byte Short:short Int:int Long:long Float:float Double:double BigInteger:BigInteger BigDecimal:BigDecimal
    #W next#t() {
        try {
            return taken($#t());
        } catch (NumberFormatException unfit) {
            throw new InputMismatchException(unfit.getMessage());
        }
    }

    boolean hasNext#t() {
        int at = in.at;
        try {
            next#t();
            return true;
        } catch (NoSuchElementException unfit) {
            return false;
        } finally {
            in.at = at;
        }
    }
    //end
    //each Byte:Byte Short:Short Int:Integer Long:Long
    private #W $#t() { return #W.valueOf(number(true)); }
    //end
    //each Float Double
    private #t $#t() { return #t.valueOf(number(false)); }
    //end
    private BigInteger $BigInteger() { return new BigInteger(number(true)); }
    private BigDecimal $BigDecimal() { return new BigDecimal(number(false)); }
}
