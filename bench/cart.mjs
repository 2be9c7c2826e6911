// A shopping cart, a model of one of its methods, and a JUnit class of 30 tests.

export const SOURCE = `import java.util.*;

public class Cart {
  record Item(String name, int price, int count) {}

  private final List<Item> items = new ArrayList<>();
  private final boolean member;

  public Cart(boolean member) { this.member = member; }

  public void add(String name, int price, int count) {
    if (name == null || name.isBlank()) throw new IllegalArgumentException("no name");
    if (price < 0 || count < 1 || count > 99) throw new IllegalArgumentException("bad number");
    items.add(new Item(name.trim(), price, count));
  }

  public boolean remove(String name) { return items.removeIf(item -> item.name().equals(name)); }

  public int subtotal() { return items.stream().mapToInt(item -> item.price() * item.count()).sum(); }

  public int shipping(int zone) {
    if (items.isEmpty() || member && subtotal() >= 5000) return 0;
    int pieces = 0;
    for (Item item : items) pieces += item.count();
    return switch (zone) {
      case 1 -> 300 + 20 * pieces;
      case 2 -> 500 + 35 * pieces;
      default -> throw new IllegalArgumentException("zone " + zone);
    };
  }

  public int total(int zone, int percent) {
    if (percent < 0 || percent > 50) throw new IllegalArgumentException("percent " + percent);
    int sum = subtotal();
    if (sum > 10000) percent += 5;
    return sum - sum * percent / 100 + shipping(zone);
  }
}
`;

export const MODEL = `function = "Cart.total"
[[models]]
[[models.characteristics]]
name = "Customer"
blocks = [{ name = "member", when = "member" }, { name = "guest", when = "!member" }]
[[models.characteristics]]
name = "Zone"
blocks = [{ name = "near", when = "zone == 1" }, { name = "far", when = "zone == 2" }, { name = "none", when = "otherwise", invalid = true }]
[[models.characteristics]]
name = "Discount"
blocks = [{ name = "no", when = "percent == 0" }, { name = "some", when = "percent > 0 && percent <= 50" }, { name = "bad", when = "otherwise", invalid = true }]
`;

/** @param {number} at */
function test(at) {
  const [member, price, count, zone, percent] = [at % 2 === 0, 150 * at, 1 + (at % 4), 1 + (at % 3 ? 0 : 1), 10 * (at % 5)];
  const sum = price * count + 100;
  const shipping = member && sum >= 5000 ? 0 : zone === 1 ? 320 + 20 * count : 535 + 35 * count;
  const total = sum - Math.floor((sum * (percent + (sum > 10000 ? 5 : 0))) / 100) + shipping;
  const checks = [
    `assertThrows(IllegalArgumentException.class, () -> cart.total(${zone}, ${51 + at}));`,
    `assertTrue(cart.remove("ink"));\n    assertEquals(100, cart.subtotal());`,
  ];
  return `  @Test
  void test${at + 1}() {
    Cart cart = new Cart(${member});
    cart.add("pen", 100, 1);
    cart.add("ink", ${price}, ${count});
    ${checks[at % 7] ?? `assertEquals(${total}, cart.total(${zone}, ${percent}));`}
  }`;
}

export const TESTS = `import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.Test;

class CartTest {
${Array.from({ length: 30 }, (_, at) => test(at)).join("\n\n")}
}
`;
