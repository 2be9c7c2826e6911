// Breaks equals-overloaded
public class Name {
    private final String first;
    public Name(String first) { this.first = java.util.Objects.requireNonNull(first); }
    public boolean equals(Name other) { return other != null && first.equals(other.first); }
    public int hashCode() { return first.hashCode(); }
}
