// Breaks equals-transitive
public class Ticket {
    final int show;
    public Ticket(int show) { this.show = show; }
    @Override public boolean equals(Object other) { return other instanceof Ticket t && t.show == show; }
    @Override public int hashCode() { return show; }
}

class SeatTicket extends Ticket {
    final int seat;
    public SeatTicket(int show, int seat) { super(show); this.seat = seat; }
    @Override public boolean equals(Object other) {
        return super.equals(other) && (!(other instanceof SeatTicket t) || t.seat == seat);
    }
}
