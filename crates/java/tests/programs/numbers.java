// Large numbers, bits and seeded randomness. A sweep gives the hash of all its results and exceptions.
class N {
    static final String[] WHOLE = {"0", "1", "-1", "2", "7", "-12", "128", "-128", "255", "65537", "-9223372036854775808",
        "18446744073709551616", "-123456789012345678901234567890"};
    static final String[] DECIMAL = {"0", "0.000", "1", "-1", "2", "0.25", "-7.50", "100", "1E+3", "12.345", "144.00",
        "0.0004", "127", "99.995", "3000000000", "123456789012345678901234.5"};

    static Object whole(String name, BigInteger a, BigInteger b) {
        int bit = b.intValue() % 100;
        return switch (name) {
            case "logic" -> List.of(a.and(b), a.or(b), a.xor(b), a.andNot(b), a.not());
            case "counts" -> List.of(a.bitLength(), a.bitCount(), a.getLowestSetBit(), a.toString(bit));
            case "shifts" -> List.of(a.shiftLeft(bit), a.shiftRight(bit));
            case "bits" -> List.of(a.setBit(bit), a.clearBit(bit), a.flipBit(bit), a.testBit(bit));
            case "bytes" -> Arrays.toString(a.toByteArray()) + new BigInteger(a.toByteArray()) + new BigInteger(b.signum(), a.toByteArray());
            case "inverse" -> a.modInverse(b);
            case "power" -> a.modPow(b, BigInteger.valueOf(1001)) + " " + a.modPow(BigInteger.TEN, b);
            case "divide" -> Arrays.toString(a.divideAndRemainder(b));
            case "prime" -> a.nextProbablePrime() + " " + a.isProbablePrime(20);
            case "exact" -> a.shortValueExact() + " " + a.byteValueExact();
            default -> String.format("%x %#o %040X", a, a, a);
        };
    }

    static Object decimal(String name, BigDecimal a, BigDecimal b, MathContext context) {
        return switch (name) {
            case "add" -> List.of(a.add(b, context), a.subtract(b, context), a.negate(context), a.abs(context), a.plus(context));
            case "divide" -> Arrays.toString(a.divideAndRemainder(b)) + a.divideToIntegralValue(b) + a.remainder(b);
            case "root" -> a.sqrt(context);
            case "power" -> a.signum() == 0 ? a : a.pow(b.intValue() % 13, context);
            case "int" -> a.intValueExact();
            case "long" -> a.longValueExact() + " " + a.toBigIntegerExact() + " " + a.byteValueExact();
            default -> List.of(a.ulp(), a.scaleByPowerOfTen(2), new BigDecimal(a.toString(), context), new BigDecimal(a.doubleValue(), context));
        };
    }

    static int wholes(String name) {
        List<Object> all = new ArrayList<>();
        for (String a : WHOLE) for (String b : WHOLE) {
            try { all.add(whole(name, new BigInteger(a), new BigInteger(b))); } catch (RuntimeException e) { all.add(e.toString()); }
        }
        return all.toString().hashCode();
    }

    static int decimals(String name, int digits, RoundingMode mode) {
        List<Object> all = new ArrayList<>();
        for (String a : DECIMAL) for (String b : DECIMAL) {
            try {
                all.add(decimal(name, new BigDecimal(a), new BigDecimal(b), new MathContext(digits, mode)));
            } catch (ArithmeticException e) { all.add(e.toString()); }
        }
        return all.toString().hashCode();
    }

    //> List.of(N.wholes("logic"), N.wholes("counts"), N.wholes("shifts"), N.wholes("bits"), N.wholes("bytes"), N.wholes("inverse"))
    //> List.of(N.wholes("power"), N.wholes("divide"), N.wholes("prime"), N.wholes("exact"), N.wholes("format"))
    //> List.of(N.decimals("add", 3, RoundingMode.HALF_UP), N.decimals("add", 0, RoundingMode.UP), N.decimals("divide", 0, RoundingMode.UP))
    //> List.of(N.decimals("root", 10, RoundingMode.HALF_EVEN), N.decimals("root", 2, RoundingMode.UP), N.decimals("root", 0, RoundingMode.UP))
    //> List.of(N.decimals("power", 5, RoundingMode.HALF_UP), N.decimals("int", 0, RoundingMode.UP), N.decimals("long", 0, RoundingMode.UP))
    //> N.decimals("other", 4, RoundingMode.FLOOR)
    //> new BigInteger(new byte[0])
    //> new BigInteger(70, new Random(3)) + " " + new BigInteger(8, new Random(3)) + " " + new BigInteger(0, new Random(3))
    //> BigInteger p = BigInteger.probablePrime(256, new Random());; p.bitLength() + " " + p.isProbablePrime(10)

    static int unsigned() {
        long[] values = {0, 1, -1, 7, -7, 1L << 31, Long.MIN_VALUE, Long.MAX_VALUE, 0x123456789abcdef0L, Integer.MAX_VALUE};
        List<Object> all = new ArrayList<>();
        for (long a : values) for (long b : values) {
            all.add(Long.toUnsignedString(a) + Long.toUnsignedString(a, 7) + Integer.toUnsignedString((int) a, 16));
            all.add(Long.reverseBytes(a) + " " + Integer.reverseBytes((int) a) + Long.parseUnsignedLong(Long.toHexString(a), 16));
            if (b != 0) all.add(Long.divideUnsigned(a, b) + " " + Long.remainderUnsigned(a, b));
            if ((int) b != 0) all.add(Integer.divideUnsigned((int) a, (int) b) + " " + Integer.remainderUnsigned((int) a, (int) b));
        }
        return all.toString().hashCode();
    }

    //> N.unsigned()
    //> Integer.parseUnsignedInt("4294967295") + " " + Integer.decode("-0x1F") + Integer.decode("#ff") + Long.decode("017") + Integer.decode("0")
    //> Integer.parseUnsignedInt("4294967296")
    //> Integer.parseUnsignedInt("-1")
    //> Long.parseUnsignedLong("1x")
    //> Integer.decode("0x-1")
    //> Integer.decode("09")
    //> Math.absExact(Integer.MIN_VALUE)
    //> Math.absExact(Long.MIN_VALUE)
    //> List.of(Math.nextAfter(1.0, 0), Math.nextAfter(1f, 2), Math.getExponent(10.0), Math.getExponent(0f), Math.IEEEremainder(7, 2))

    static List<Integer> hyperbolic() {
        int[] hashes = new int[5];
        for (double x = -30; x < 720; x += x < 30 ? 0.037 : 7.1) {
            double[] values = {Math.sinh(x), Math.cosh(x), Math.tanh(x), Math.expm1(x), Math.log1p(x)};
            for (int i = 0; i < 5; i++) hashes[i] = 31 * hashes[i] + Double.hashCode(values[i]);
        }
        return List.of(hashes[0], hashes[1], hashes[2], hashes[3], hashes[4]);
    }

    //> N.hyperbolic()
    //> List.of(Math.sinh(-0.0), Math.cosh(Double.NaN), Math.tanh(1 / 0.0), Math.sinh(710.4), Math.sinh(1e-300), Math.tanh(1e-20))
    //> var r = new Random(5);; List.of(r.nextLong(10), r.nextLong(-5, 1L << 40), r.nextLong(64), r.nextDouble(3), r.nextDouble(1, 2), r.nextFloat(9))
    //> var r = new Random(5);; byte[] b = new byte[7];; r.nextBytes(b);; Arrays.toString(b) + (float) r.nextGaussian() + (float) r.nextGaussian() + r.nextInt()
    //> java.util.random.RandomGenerator r = new Random(5);; List.of(r.nextInt(3, 9), r.nextLong(9), r.nextDouble(), r.nextBoolean())
    //> new Random(1).nextLong(0)
    //> new Random(1).nextDouble(-1)
    //> new Random(1).nextDouble(2, 1)

    static String bits(int seed) {
        Random random = new Random(seed);
        BitSet a = new BitSet(), b = new BitSet(10);
        int hash = 0;
        for (int step = 0; step < 400; step++) {
            int i = random.nextInt(-2, 200), j = i + random.nextInt(-3, 90);
            Object seen = null;
            try {
                switch (random.nextInt(16)) {
                    case 0 -> a.set(i);
                    case 1 -> a.clear(i);
                    case 2 -> a.flip(i);
                    case 3 -> a.set(i, j);
                    case 4 -> a.clear(i, j);
                    case 5 -> b.flip(i, j);
                    case 6 -> a.and(b);
                    case 7 -> a.or(b);
                    case 8 -> b.xor(a);
                    case 9 -> b.andNot(a);
                    case 10 -> seen = a.get(i, j);
                    case 11 -> seen = List.of(a.nextSetBit(i), a.nextClearBit(i), a.get(i));
                    case 12 -> seen = List.of(a.previousSetBit(i), a.previousClearBit(i));
                    case 13 -> seen = BitSet.valueOf(a.toByteArray()).equals(a) + Arrays.toString(b.toLongArray());
                    case 14 -> seen = a.intersects(b) + " " + a.isEmpty();
                    default -> a.set(i, j % 2 == 0);
                }
            } catch (IndexOutOfBoundsException e) { seen = e; }
            hash = 31 * hash + (seen + " " + a.length() + " " + b.cardinality() + " " + a.hashCode()).hashCode();
        }
        return hash + " " + a;
    }

    //> N.bits(1)
    //> N.bits(2)
    //> var a = new BitSet(65);; var b = (BitSet) a.clone();; b.set(3);; a.size() + " " + a + b + new BitSet().size()
    //> new BitSet(-1)
    //> BitSet.valueOf(new long[] {10, 1}).stream().boxed().toList()
}
