package shop;

import java.util.*;

public class Shop {
    public enum Size {
        SMALL(1), LARGE(3);

        final int weight;

        Size(int weight) {
            this.weight = weight > 2 ? weight * 2 : weight;
        }
    }

    static final int[] RATES = new int[3];
    static {
        for (int i = 0; i < RATES.length; i++) RATES[i] = 5 * i;
    }

    private final List<Integer> prices = new ArrayList<>();
    private int limit = RATES.length > 2 ? 100 : 10;

    public Shop(int limit) {
        if (limit > 0 && limit < 1000) this.limit = limit;
    }

    public void add(int price, Size size) {
        if (!fits(price)) throw new IllegalArgumentException("price " + price);
        prices.add(price + size.weight);
    }

    private boolean fits(int price) {
        return price >= 0 && price <= limit;
    }

    public long dear(int above) {
        return prices.stream()
            .filter(price -> {
                if (price == 77) return false;
                return price > above;
            })
            .count();
    }

    public int total(int level) {
        int sum = 0;
        for (int price : prices) sum += price;
        switch (level) {
            case 1:
            case 2:
                return sum - RATES[level];
            default:
                return sum;
        }
    }

    public int count() {
        return prices.size();
    }

    public static double[] shares(int parts) {
        double[] shares = new double[parts > 3 || parts < 0 ? 3 : parts];
        Arrays.fill(shares, 0.5);
        return shares;
    }
}
