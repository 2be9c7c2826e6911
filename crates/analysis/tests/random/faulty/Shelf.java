// Breaks checkRep
import java.util.*;

public class Shelf {
    private final Map<String, Jar> jars = new HashMap<>();
    public void stock(String name) { jars.put(name, new Jar()); }
    public void taste() { for (Jar jar : jars.values()) jar.spoons--; }
}

class Jar {
    int spoons = 1;
    private void checkRep() { if (spoons < 0) throw new IllegalStateException(); }
}
