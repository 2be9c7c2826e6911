/** A test could break its invariant by assigning its fields. */
class Sorted {
    final int key;
    Sorted left, right;

    Sorted(int key) { this.key = key; }

    void insert(int other) {
        if (other < key && left == null) left = new Sorted(other);
        else if (other < key) left.insert(other);
        else if (other > key && right == null) right = new Sorted(other);
        else if (other > key) right.insert(other);
        assert repOk();
    }

    boolean repOk() {
        return (left == null || left.key < key && left.repOk()) && (right == null || right.key > key && right.repOk());
    }
}
