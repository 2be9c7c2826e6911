// Breaks equals-null
public class Blank {
    private int marks = 2;
    public void erase() { marks--; }
    public boolean equals(Object o) { return o == null ? marks == 0 : o == this; }
}
