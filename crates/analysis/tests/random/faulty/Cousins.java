// Breaks equals-transitive
public class Cousins {
    final int id;
    public Cousins(int id) { this.id = id; }
    public boolean equals(Object o) {
        return o instanceof Cousins c && c.id == id && (c.side() == 0 || side() == 0 || c.side() == side());
    }
    public int hashCode() { return id; }
    int side() { return 0; }
}
class Left extends Cousins { Left(int id) { super(id); } int side() { return 1; } }
class Right extends Cousins { Right(int id) { super(id); } int side() { return 2; } }
