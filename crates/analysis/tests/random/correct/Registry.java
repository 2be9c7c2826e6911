import java.util.*;

public class Registry {
    public enum Colour { RED, GREEN, BLUE }

    public static class Token {
        public final Colour colour;
        public Token(Colour colour) { this.colour = colour; }
    }

    private final Set<Token> tokens = new HashSet<>();
    private final Map<Colour, Integer> counts = new HashMap<>();

    public void add(Token token) {
        if (tokens.add(token)) counts.put(token.colour, counts.getOrDefault(token.colour, 0) + 1);
    }

    public Colour any() { return tokens.isEmpty() ? null : tokens.iterator().next().colour; }
    public List<Colour> colours() { return new ArrayList<>(counts.keySet()); }
    public int hashCode() { return tokens.hashCode(); }
    public String toString() { return tokens + " " + counts; }
}
