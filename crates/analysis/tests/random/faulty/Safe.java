// Breaks assert
public class Safe {
    private int stage;
    public void turn(int code) { stage = stage == 0 && code == 4711 ? 1 : stage == 2 && code == 42 ? 3 : 0; }
    public void say(String word) { stage = stage == 1 && "sesame".equals(word) ? 2 : 0; }
    public void pull() { assert stage != 3; }
    public int stage() { return stage; }
}
