// Breaks hashCode-throws
public class Endless {
    private static class Child {
        Endless parent;
        public int hashCode() { return parent.hashCode() + 1; }
    }

    private Child child;
    public void adopt() { child = new Child(); child.parent = this; }
    public int hashCode() { return child == null ? 0 : child.hashCode(); }
}
