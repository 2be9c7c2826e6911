// Breaks equals-hashCode
import java.math.BigDecimal;

public class Money {
    private final BigDecimal amount;
    public Money(BigDecimal amount) { this.amount = java.util.Objects.requireNonNull(amount); }
    public boolean equals(Object o) { return o instanceof Money m && amount.compareTo(m.amount) == 0; }
    public int hashCode() { return amount.hashCode(); }
}
