// Breaks repOk
import java.util.*;
public class IntSet {
    private final List<Integer> els = new ArrayList<>();
    public void insert(int x) {
        int i = 0;
        while (i < els.size() && els.get(i) < x) i++;
        if (i == 0 || i == els.size() || els.get(i) != x) els.add(i, x);
    }
    public void remove(int x) { els.remove(Integer.valueOf(x)); }
    public boolean contains(int x) { return els.contains(x); }
    public int size() { return els.size(); }
    public boolean repOk() {
        for (int i = 1; i < els.size(); i++) if (els.get(i - 1) >= els.get(i)) return false;
        return true;
    }
}
