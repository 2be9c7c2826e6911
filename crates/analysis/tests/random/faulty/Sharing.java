// Breaks toString-throws
import java.util.*;

public class Sharing {
    private List<Integer> items = new ArrayList<>();
    private int size;
    public void add(int x) { items.add(x); size++; }
    public void clear() { items.clear(); size = 0; }
    public Sharing copy() { Sharing s = new Sharing(); s.items = items; s.size = size; return s; }
    public String toString() { return size == 0 ? "" : "" + items.get(size - 1); }
}
