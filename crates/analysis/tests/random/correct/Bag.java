import java.util.*;

public class Bag<E> {
    private final List<E> items = new ArrayList<>();

    public Bag() { }
    public Bag(Bag<E> other) { items.addAll(other.items); }
    @SafeVarargs public static <E> Bag<E> of(E... items) {
        Bag<E> bag = new Bag<>();
        for (E item : items) bag.add(item);
        return bag;
    }

    public void add(E item) { items.add(item); }
    public E remove(int index) { return items.remove(index); }
    public boolean remove(Object item) { return items.remove(item); }
    public Object[] toArray() { return items.toArray(); }
    public List<E> view() { return Collections.unmodifiableList(items); }
    public boolean equals(Object o) { return o instanceof Bag<?> bag && items.equals(bag.items); }
    public int hashCode() { return items.hashCode(); }
    public String toString() { return items.toString(); }
}
