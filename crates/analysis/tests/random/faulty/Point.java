// Breaks equals-symmetric
public class Point {
    final int x;
    public Point(int x) { this.x = x; }
    public boolean equals(Object o) { return o instanceof Point p && p.x == x; }
    public boolean equals(Point p) { return p != null && p.x == x; }
    public int hashCode() { return x; }
}

class Pixel extends Point {
    final String colour;
    Pixel(int x, String colour) { super(x); this.colour = colour; }
    public boolean equals(Object o) { return o instanceof Pixel p && p.x == x && p.colour.equals(colour); }
}
