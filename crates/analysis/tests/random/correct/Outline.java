import java.util.*;

/** Its objects are linked by filling the containers that they have. */
public class Outline {
    final Outline[] sides = new Outline[2];
    final Map<Character, Outline> named = new TreeMap<>();
    private final List<Outline> below = new ArrayList<>();

    List<Outline> below() { return below; }

    static int size(Outline outline, Optional<String> unused) {
        if (outline == null) return 0;
        int size = 1 + size(outline.sides[0], unused) + size(outline.sides[1], unused);
        for (Outline other : outline.named.values()) size += size(other, unused);
        for (Outline other : outline.below) size += size(other, unused);
        return size;
    }
}
