class Overdrawn extends Exception {
    Overdrawn(String message) { super(message); }
}

class Account {
    private long balance;

    void deposit(int amount) {
        if (amount <= 0) throw new IllegalArgumentException();
        balance += amount;
    }

    void withdraw(int amount) throws Overdrawn {
        if (amount <= 0) throw new IllegalArgumentException();
        if (amount > balance) throw new Overdrawn("by " + (amount - balance));
        balance -= amount;
        assert balance >= 0;
    }

    void transfer(Account to, int amount) throws Overdrawn {
        assert to != null;
        withdraw(amount);
        to.deposit(amount);
    }

    long balance() { return balance; }
    public String toString() { return "balance " + balance; }
}
