/** Its objects are linked by assignment, and it allows no subclass. */
final class Link {
    final int value;
    Link next;

    Link(int value) { this.value = value; }

    static int length(Link link) { return link == null ? 0 : 1 + length(link.next); }

    boolean isWellFormed() { return next != null; }

    private boolean repOk() { return next != this; }
}
