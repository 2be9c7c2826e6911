// Breaks repOk
public class BoundedStack<T> {
    private final Object[] items;
    private int top;
    public BoundedStack(int capacity) { items = new Object[capacity]; }
    public void push(T x) { if (top == items.length) throw new IllegalStateException("full"); items[top++] = x; }
    @SuppressWarnings("unchecked")
    public T pop() { T x = (T) items[--top]; items[top] = null; return x; }
    public int size() { return top; }
    public boolean repOk() { return top >= 0 && top <= items.length; }
}
