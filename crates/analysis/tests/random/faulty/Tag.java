// Breaks equals-hashCode
public class Tag {
    private final String text;
    public Tag(String text) { this.text = text; }
    public boolean equals(Object o) { return o instanceof Tag t && t.text.equalsIgnoreCase(text); }
    public int hashCode() { return text.hashCode(); }
}
