import java.nio.charset.*;
import java.text.*;

// Single calls of the library.
class Texts {
    //> "\ud83d\ude00a".codePointCount(0, 3) + " " + "\ud83d\ude00a".codePointCount(0, 1)
    //> "a".codePointCount(0, 2)
    //> "abc".getBytes()
    //> "a\u00e9\u20ac\ud83d\ude00\ud83d".getBytes("utf-8")
    //> "a\u00e9\u20ac\ud83d\ude00".getBytes(StandardCharsets.ISO_8859_1)
    //> "a\u00e9\u20ac\ud83d\ude00".getBytes(StandardCharsets.US_ASCII)

    //> Texts.percents("0.0%") + " " + Texts.percents("#%") + " " + Texts.percents("#,##0.## %")
    static int percents(String pattern) {
        DecimalFormat format = new DecimalFormat(pattern);
        String text = format.format(12) + format.format(new BigDecimal("-0.12345")) + format.format(1e308);
        for (int i = -50; i < 900; i++) text += format.format(i / 2000.0);
        return text.hashCode();
    }
}

enum Suit {
    CLUBS { public String toString() { return "clubs"; } }, HEARTS, SPADES;

    //> EnumSet.allOf(Suit.class) + " " + EnumSet.complementOf(EnumSet.of(Suit.HEARTS)) + Suit.ALL
    static final Set<Suit> ALL = EnumSet.allOf(Suit.class);
    //> Enum.valueOf(Suit.class, "HEARTS").ordinal() + " " + EnumSet.allOf(RoundingMode.class)
    //> Enum.valueOf(Suit.class, "hearts")
    //> new EnumMap<>(Map.of(Suit.SPADES, 1, Suit.CLUBS, 2))
    //> new EnumMap<>(new HashMap<Suit, Integer>())
    //> new EnumMap<>(new EnumMap<Suit, Integer>(Suit.class))
}

class Numbers {
    //> OptionalInt.of(3) + " " + OptionalDouble.empty() + OptionalDouble.of(2).getAsDouble()
    //> OptionalInt.empty().orElse(4) + OptionalInt.of(7).hashCode() + " " + OptionalInt.of(1).equals(OptionalInt.of(1))
    //> OptionalInt.empty().getAsInt()
    //> var list = Arrays.asList(1, 2, 3, 4, 5, 6, 7);; Collections.shuffle(list, new Random(1));; list
    //> Arrays.copyOf((int[]) null, -1)
    //> Arrays.copyOfRange((int[]) null, 2, 1)

    //> new BigInteger("-Ff", 16).shiftLeft(3).toString(2)
    //> new BigInteger("12", 2)
    //> new BigInteger("-", 2)
    //> new BigInteger("1-1", 2)
    //> new BigInteger("1", 37)
    //> BigInteger.ONE.negate().sqrt()
    //> BigInteger.ONE.testBit(-1)
    //> BigInteger.TEN.pow(81).sqrt() + " " + BigInteger.TEN.negate().testBit(Integer.MAX_VALUE)
    //> BigInteger.TWO.pow(89).subtract(BigInteger.ONE).isProbablePrime(20)
    //> BigInteger.valueOf(3215031751L).isProbablePrime(50) + " " + BigInteger.TEN.isProbablePrime(0)
    //> BigDecimal.ONE.remainder(BigDecimal.ZERO)
    //> BigDecimal.ZERO.remainder(BigDecimal.ZERO)

    //> Numbers.sweep()
    static String sweep() {
        Random random = new Random(1);
        int[] hashes = new int[6];
        for (int i = -100; i < 1000; i++) {
            BigInteger n = BigInteger.valueOf(i);
            BigDecimal a = BigDecimal.valueOf(10 * i, random.nextInt(6) - 2);
            BigDecimal b = BigDecimal.valueOf(2 * random.nextInt(20) - 9, random.nextInt(6) - 2);
            Object[] values = {
                n.isProbablePrime(50), n.abs().sqrt(), n.testBit(random.nextInt(12)), n.shiftRight(i % 7),
                new BigInteger(n.toString(2 + (i & 31)), 36), a.remainder(b),
            };
            for (int j = 0; j < values.length; j++) hashes[j] = 31 * hashes[j] + values[j].toString().hashCode();
        }
        return Arrays.toString(hashes);
    }
}
