// Many values at once, each stretch summed up in a hash.
class Sweeps {
    //> "1+2".split("+")

    //> Sweeps.doubles(1, 0) + " " + Sweeps.doubles(2, 1) + " " + Sweeps.doubles(3, 2) + " " + Sweeps.doubles(4, 3)
    static int doubles(long seed, int kind) {
        Random random = new Random(seed);
        int hash = 0;
        for (int i = 0; i < 2500; i++) {
            double d = switch (kind) {
                case 0 -> Double.longBitsToDouble(random.nextLong());
                case 1 -> Double.parseDouble(random.nextInt(1000) + "e" + (random.nextInt(70) - 35));
                case 2 -> Double.longBitsToDouble(i < 2047 ? (long) i << 52 : i - 2047);
                default -> random.nextDouble() * (1L << random.nextInt(63));
            };
            hash = 31 * hash + (d + " " + (float) d + String.format(" %.3e", d) + (kind == 3 ? String.format("%.2f", d) : "")).hashCode();
        }
        return hash;
    }

    //> Sweeps.characters(0, 0x800)
    //> Sweeps.characters(0x800, 0x3000)
    //> Sweeps.characters(0x3000, 0x10000)
    static String characters(int from, int to) {
        int[] hashes = new int[9];
        for (int code = from; code < to; code++) {
            char c = (char) code;
            int[] facts = {
                Boolean.hashCode(Character.isLetter(c)), Boolean.hashCode(Character.isUpperCase(c)),
                Boolean.hashCode(Character.isLowerCase(c)), Boolean.hashCode(Character.isWhitespace(c)),
                Boolean.hashCode(Character.isAlphabetic(c)), Character.digit(c, 36), Character.toUpperCase(c),
                Character.toLowerCase(c), (("" + c).toUpperCase() + ("" + c).toLowerCase()).hashCode(),
            };
            for (int i = 0; i < facts.length; i++) hashes[i] = 31 * hashes[i] + facts[i];
        }
        return Arrays.toString(hashes);
    }

    //> Sweeps.tables(5)
    static int tables(long seed) {
        Random random = new Random(seed);
        int hash = 0;
        for (int size = 1; size < 300; size += 7) {
            Map<Object, Integer> map = new HashMap<>();
            for (int i = 0; i < size; i++) map.put(i % 2 == 0 ? "k" + random.nextInt(500) : (Object) random.nextLong(), i);
            for (var keys = map.keySet().iterator(); keys.hasNext(); ) if (keys.next().hashCode() % 5 == 0) keys.remove();
            hash = 31 * hash + (map + " " + new HashMap<>(map) + new HashSet<>(map.keySet())).hashCode();
        }
        return hash;
    }

    //> Sweeps.sorts(6)
    static int sorts(long seed) {
        Random random = new Random(seed);
        int hash = 0;
        for (int size = 0; size < 120; size++) {
            int[] plain = new int[size];
            List<Integer> boxed = new ArrayList<>();
            for (int i = 0; i < size; i++) boxed.add(plain[i] = size < 32 ? random.nextInt() : random.nextInt(300));
            Arrays.sort(plain);
            boxed.sort(new Comparator<Integer>() { public int compare(Integer a, Integer b) { return (a & ~7) - (b & ~7); } });
            hash = 31 * hash + Arrays.hashCode(plain) + boxed.hashCode() + Arrays.binarySearch(plain, 77);
        }
        return hash;
    }

    //> Sweeps.powers()
    static int powers() {
        int hash = 0;
        for (int base = -12; base <= 12; base++) {
            for (int exponent = 0; exponent <= 14; exponent++) hash = 31 * hash + Double.hashCode(Math.pow(base, exponent));
        }
        for (long n = 1; n < 1e18; n *= 10) hash = 31 * hash + Double.hashCode(Math.log10(n)) + (int) (Math.log(n) / Math.log(10));
        return hash;
    }
}

class Money {
    //> Money.formats("0.00") + Money.formats("#.##") + Money.formats("$#,##0.00") + Money.formats("#,###") + Money.formats("0")
    //> Money.formats("#.00") + Money.formats(".##") + Money.formats("000.0#") + Money.formats("#,###.### €") + Money.formats("#,000")
    static String formats(String pattern) {
        java.text.DecimalFormat format = new java.text.DecimalFormat(pattern);
        Random random = new Random(1);
        int hash = 0;
        for (int i = 0; i < 150; i++) {
            format.setRoundingMode(RoundingMode.values()[i % 7]);
            double value = (random.nextInt(4000) + 1000) * 5 / Math.pow(10, random.nextInt(6) - 2) * (i % 3 == 0 ? -1 : 1);
            hash = 31 * hash + (format.format(value) + format.format((long) value) + format.format(BigDecimal.valueOf(value))).hashCode();
        }
        format.setRoundingMode(RoundingMode.HALF_EVEN);
        String text = "" + hash;
        for (double value : new double[] {0, -0.0, 0.5, 0.005, 0.015, -0.004, 0.995, 1e15, 1 / 0.0}) text += " " + format.format(value);
        return text + "; ";
    }

    //> Money.contexts(2)
    static int contexts(long seed) {
        Random random = new Random(seed);
        int hash = 0;
        for (int i = 0; i < 400; i++) {
            BigDecimal a = BigDecimal.valueOf(random.nextInt(1200) - 100, random.nextInt(7) - 2);
            BigDecimal b = BigDecimal.valueOf(random.nextInt(20) + 1, random.nextInt(5) - 2);
            MathContext context = new MathContext(1 + random.nextInt(5), RoundingMode.values()[i % 7]);
            String text = a.round(context) + " " + a.divide(b, context) + " " + a.multiply(b, context);
            text += a.movePointLeft(i % 5 - 2) + " " + a.movePointRight(i % 4) + " " + a.setScale(1, i % 7);
            hash = 31 * hash + (text + a.unscaledValue().modPow(BigInteger.valueOf(i % 9), b.unscaledValue())).hashCode();
        }
        return hash;
    }

    //> Arrays.compare(new int[] {1, 5}, new int[] {1, 2}) + " " + Arrays.compare(new char[] {'a'}, new char[] {'a', 'b', 'c'})
    //> Arrays.mismatch(new long[] {1}, new long[] {1}) + " " + Arrays.mismatch(new double[] {0}, new double[] {-0.0})
}

class Endless {
    //> Endless.factorial(-1)
    //> var list = new ArrayList<Object>();; list.add(List.of(list));; list.hashCode()
    static long factorial(int n) { return n == 0 ? 1 : n * factorial(n - 1); }

    //> Endless.guarded(-1) + " " + Endless.guarded(3000)
    static long guarded(int n) {
        try {
            return factorial(n);
        } catch (StackOverflowError error) {
            return -1;
        }
    }
}
