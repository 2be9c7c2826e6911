package java.util.regex;

class PatternSyntaxException extends IllegalArgumentException {
    private PatternSyntaxException() {}
}

final class Pattern implements Serializable {
    static final int CASE_INSENSITIVE = 2, MULTILINE = 8, LITERAL = 16, DOTALL = 32;
    private String pattern;
    private int flags;
    private Pattern(String pattern) { this.pattern = pattern; }
    static Pattern compile(String pattern) { "".matches(pattern); return new Pattern(pattern); }
    static Pattern compile(String pattern, int flags) {
        Pattern compiled = (flags & LITERAL) == 0 ? compile(pattern) : new Pattern($Support.nonNull(pattern));
        compiled.flags = flags;
        return compiled;
    }
    private String expression() {
        if ((flags & ~(CASE_INSENSITIVE | MULTILINE | LITERAL | DOTALL)) != 0) throw $Support.unsupported("Pattern.compile(…, " + flags + ")");
        String letters = ((flags & CASE_INSENSITIVE) == 0 ? "" : "i") + ((flags & MULTILINE) == 0 ? "" : "m") + ((flags & DOTALL) == 0 ? "" : "s");
        return (letters.isEmpty() ? "" : "(?" + letters + ")") + ((flags & LITERAL) == 0 ? pattern : quote(pattern));
    }
    static boolean matches(String pattern, CharSequence text) { return text.toString().matches(pattern); }
    static String quote(String text) { return "\\Q" + text.replace("\\E", "\\E\\\\E\\Q") + "\\E"; }
    Matcher matcher(CharSequence text) { return new Matcher(expression(), text.toString()); }
    String[] split(CharSequence text) { return split(text, 0); }
    String[] split(CharSequence text, int limit) { return text.toString().split(expression(), limit); }
    String pattern() { return pattern; }
    Predicate<String> asPredicate() { return text -> matcher(text).find(); }
    Predicate<String> asMatchPredicate() { return text -> matcher(text).matches(); }
    Stream<String> splitAsStream(CharSequence text) {
        return Stream.$from(Spliterators.spliteratorUnknownSize(Arrays.asList(split(text)).iterator(), 0));
    }
    String toString() { return pattern; }
}

interface MatchResult {
    //each int:start int:end String:group
    #t #W();
    #t #W(int group);
    //end
    int groupCount();
}

final class Matcher implements MatchResult {
    private String pattern, text;
    // The number of groups, then the bounds of each group in each match: of all that `find` gives, and of the latest search.
    private int[] all, found;
    // The place in `all` of the next match and in `found` of the current one. Without a match, `first` is -1.
    private int next = 1, at, first = -1, last, copied;
    private Matcher(String pattern, String text) { this.pattern = pattern; this.text = text; }
    static String quoteReplacement(String text) { return text.replace("\\", "\\\\").replace("$", "\\$"); }
    int groupCount() { return $Support.findAll(pattern, "", true)[0] - 1; }
    int start() { return matched("No match available").first; }
    int end() { return matched("No match available").last; }
    String group() { return group(0); }
    int start(int group) { return matched("No match available").bound(group, 0); }
    int end(int group) { return matched("No match available").bound(group, 1); }
    String replaceAll(String by) { return replace(by, true); }
    String replaceFirst(String by) { return replace(by, false); }
    Matcher reset() { all = null; next = 1; first = -1; last = copied = 0; return this; }
    Matcher reset(CharSequence text) { this.text = text.toString(); return reset(); }
    boolean matches() { return settle($Support.findAll(pattern, text, true), 1); }

    Stream<MatchResult> results() { return Stream.iterate(0, i -> find(), i -> i).map(i -> toMatchResult()); }
    MatchResult toMatchResult() { return (Matcher) $Support.duplicate(this); }
    //each int:start int:end String:group
    #t #W(String name) { return #W(matched("No match found").named(name, "<" + name + ">")); }
    //end

    private int named(String name, String shown) {
        int group = $Support.groupNumber(pattern, name);
        if (group < 0) throw new IllegalArgumentException("No group with name " + shown);
        return group;
    }

    boolean lookingAt() {
        int[] found = $Support.findAll(pattern, text, false);
        return settle(found, found.length > 1 && found[1] == 0 ? 1 : found.length);
    }

    boolean find(int from) {
        if (from < 0 || from > text.length()) throw new IndexOutOfBoundsException("Illegal start index");
        reset().last = from;
        return find();
    }

    String group(int group) {
        int start = matched("No match found").bound(group, 0);
        return start < 0 ? null : text.substring(start, bound(group, 1));
    }

    private Matcher matched(String otherwise) {
        if (first < 0) throw new IllegalStateException(otherwise);
        return this;
    }

    private int bound(int group, int side) {
        if (group < 0 || group >= found[0]) throw new IndexOutOfBoundsException("No group " + group);
        return at < found.length ? found[at + 2 * group + side] : -1;
    }

    private boolean settle(int[] found, int at) {
        this.found = found;
        this.at = at;
        first = at < found.length ? found[at] : -1;
        if (first >= 0) last = found[at + 1];
        return first >= 0;
    }

    // It goes on where the last match ended, be that one of `matches`. Past the end, only the groups are forgotten.
    boolean find() {
        int from = last == first ? last + 1 : last;
        if (from > text.length()) {
            at = found.length;
            return false;
        }
        if (all == null) all = $Support.findAll(pattern, text, false, from);
        while (next < all.length && all[next] < from) next += 2 * all[0];
        return settle(all, next);
    }

    private String replace(String by, boolean isEvery) {
        if (!isEvery) $Support.nonNull(by);
        if (!reset().find()) return text;
        StringBuilder result = new StringBuilder();
        do appendReplacement(result, by); while (isEvery && find());
        return appendTail(result).toString();
    }

    String replaceAll(Function<MatchResult, String> by) {
        StringBuilder result = new StringBuilder();
        for (reset(); find(); ) appendReplacement(result, by.apply(this));
        return appendTail(result).toString();
    }

    //each StringBuilder StringBuffer
    #t appendTail(#t result) { return result.append(text.substring(copied)); }
    Matcher appendReplacement(#t result, String by) {
        StringBuilder part = new StringBuilder(text.substring(copied, start()));
        expand(by, part);
        result.append(part);
        copied = last;
        return this;
    }
    //end

    private void expand(String by, StringBuilder result) {
        for (int i = 0; i < by.length(); i++) {
            char c = by.charAt(i);
            if ((c == '\\' || c == '$') && ++i == by.length()) {
                throw new IllegalArgumentException(
                    c == '$' ? "Illegal group reference: group index is missing" : "character to be escaped is missing");
            }
            if (c != '$') {
                result.append(by.charAt(i));
                continue;
            }
            if (by.charAt(i) == '{') {
                if (!by.substring(i).matches("(?s)\\{[a-zA-Z][a-zA-Z0-9]*}.*")) throw $Support.unsupported(by);
                String name = by.substring(i + 1, i = by.indexOf('}', i));
                result.append(Objects.toString(group(named(name, "{" + name + "}")), ""));
                continue;
            }
            int group = digit(by, i);
            if (group < 0) throw new IllegalArgumentException("Illegal group reference");
            while (digit(by, i + 1) >= 0 && 10 * group + digit(by, i + 1) < found[0]) group = 10 * group + digit(by, ++i);
            if (group(group) != null) result.append(group(group));
        }
    }

    private static int digit(String text, int index) {
        return index < text.length() ? "0123456789".indexOf(text.charAt(index)) : -1;
    }
}
