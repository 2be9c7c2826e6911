// Breaks equals-hashCode
public class Cached {
    private int count, hash;
    public void tick() { count++; }
    public boolean equals(Object o) { return o instanceof Cached c && c.count == count; }
    public int hashCode() { if (hash == 0) hash = count * 7; return hash; }
}
