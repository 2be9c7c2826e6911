// Breaks NullPointerException
public class Search<K extends Comparable<K>> {
    private class Node {
        K key;
        Node left, right;
        Node(K key) { this.key = key; }
    }

    private Node root;
    public void insert(K key) { root = insert(root, key); }
    public void delete(K key) { root = delete(root, key); }

    private Node insert(Node at, K key) {
        if (at == null) return new Node(key);
        if (key.compareTo(at.key) < 0) at.left = insert(at.left, key);
        if (key.compareTo(at.key) > 0) at.right = insert(at.right, key);
        return at;
    }

    private Node delete(Node at, K key) {
        if (at == null) return null;
        if (key.compareTo(at.key) < 0) at.left = delete(at.left, key);
        else if (key.compareTo(at.key) > 0) at.right = delete(at.right, key);
        else if (at.left == null) return at.right;
        else if (at.right == null) return at.left;
        else at.key = at.right.left.key;
        return at;
    }
}
