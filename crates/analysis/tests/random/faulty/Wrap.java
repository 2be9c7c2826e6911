// Breaks equals-hashCode
import java.util.*;

public class Wrap {
    private final int[] items = new int[3];
    private int head, size;
    public void add(int x) { if (size < 3) items[(head + size++) % 3] = x; }
    public void drop() { if (size > 0) { items[head] = 0; head = (head + 1) % 3; size--; } }
    public boolean equals(Object o) {
        if (!(o instanceof Wrap w) || w.size != size) return false;
        for (int i = 0; i < size; i++) if (items[(head + i) % 3] != w.items[(w.head + i) % 3]) return false;
        return true;
    }
    public int hashCode() { return Arrays.hashCode(items); }
}
