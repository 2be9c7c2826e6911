import java.util.*;

public class Overloads {
    private final String made;

    public Overloads(Object o) { made = "object"; }
    public Overloads(Integer i) { made = "integer"; }

    public String made() { return made; }
    public String show(Object o) { return "object"; }
    public String show(Number n) { return "number"; }
    public String show(Integer i) { return "integer"; }
    public String show(CharSequence s) { return "sequence"; }
    public String show(String s) { return "string"; }
    public String all(Iterable<String> items) { return "iterable"; }
    public String all(Collection<String> items) { return "collection"; }
    public String all(List<String> items) { return "list"; }
    public String all(ArrayList<String> items) { return "array list"; }
    public String all(Map<String, Long> items) { return "map"; }
    public String all(HashMap<String, Long> items) { return "hash map"; }
}
