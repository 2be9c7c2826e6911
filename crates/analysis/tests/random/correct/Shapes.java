import java.util.*;

interface Shape {
    double area();
}

record Square(double side) implements Shape {
    Square {
        if (side <= 0) throw new IllegalArgumentException();
    }

    public double area() { return side * side; }
}

abstract class Named implements Shape {
    private final String name;

    Named(String name) { this.name = Objects.requireNonNull(name); }
    String describe() { return name + " " + area(); }
}

class Pair extends Named {
    private final Shape[] parts;

    Pair(Shape a, Shape b) {
        super("pair");
        parts = new Shape[] {a, b};
    }

    public double area() { return parts[0].area() + parts[1].area(); }
}

public class Shapes {
    public static Shape largest(List<Shape> shapes) {
        Shape best = null;
        for (Shape shape : shapes) if (best == null || shape.area() > best.area()) best = shape;
        return best;
    }
}
