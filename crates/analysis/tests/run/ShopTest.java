package shop;

import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShopTest {
    Shop shop;

    @BeforeEach
    void open() {
        shop = new Shop(50);
        shop.add(10, Shop.Size.SMALL);
    }

    @Test
    void test1() {
        assertEquals(11, shop.total(0));
    }

    @Test
    void test2() {
        shop.add(20, Shop.Size.LARGE);
        assertEquals(27, shop.total(2));
    }

    @Test
    void test3() {
        assertThrows(IllegalArgumentException.class, () -> shop.add(51, Shop.Size.SMALL));
    }

    @Test
    void test4() {
        assertEquals(2, shop.dear(5));
    }

    @Test
    void test5() {
        Shop.shares(2);
    }

    @Disabled("not yet")
    @Test
    void test6() {
        assertEquals(0, new Shop(0).count());
    }

    @ParameterizedTest(name = "7 {0}")
    @CsvSource({"10, 1", "11, 0"})
    void test7(int above, long count) {
        assertEquals(count, shop.dear(above));
    }
}
