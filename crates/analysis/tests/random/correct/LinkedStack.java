import java.util.*;

class Link<T> {
    T item;
    Link<T> next;

    Link(T item) { this.item = item; }
    T second() { return next.item; }
}

public class LinkedStack<T> implements Iterable<T> {
    private Link<T> top;
    private int size;

    public void push(T item) {
        Link<T> link = new Link<>(item);
        link.next = top;
        top = link;
        size++;
    }

    public T pop() {
        if (top == null) throw new NoSuchElementException();
        T item = top.item;
        top = top.next;
        size--;
        assert size >= 0;
        return item;
    }

    /** @throws NullPointerException if there are not two items */
    public T belowTop() {
        if (size < 2) throw new NullPointerException("too few");
        return top.second();
    }

    public void pushAll(List<? extends T> items) { for (T item : items) push(item); }
    public int size() { return size; }

    public Iterator<T> iterator() {
        return new Iterator<T>() {
            Link<T> at = top;
            public boolean hasNext() { return at != null; }
            public T next() {
                if (at == null) throw new NoSuchElementException();
                T item = at.item;
                at = at.next;
                return item;
            }
        };
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println(in.nextLine());
    }
}
