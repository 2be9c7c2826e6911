import java.util.*;

/** It holds objects with an invariant, is given lists of them, and has an invariant of its static fields. */
public class Team {
    private static int joined;
    private final List<Player> players = new ArrayList<>();

    public void addAll(List<Player> more) { for (Player player : more) { players.add(player); joined++; } }
    public void fine() { for (Player player : players) player.lose(); }
    static boolean invariant() { return joined >= 0; }
}

class Player {
    private int points = 2;
    void lose() { if (points > 0) points--; }
    Boolean repOk() { return points >= 0; }
}
