// The last digit of Math's functions. It is that of HotSpot on x86-64, which others need not share.
class Digits {
    //> Math.log(3) + " " + (Math.exp(1) == Math.E) + " " + Math.pow(1.05, 10) + " " + Math.log(243) / Math.log(3)
    //> Math.sin(Math.PI / 6) + " " + Math.cos(Math.PI / 3) + " " + Math.tan(Math.PI / 4) + " " + Math.sin(1e22)
    //> Math.pow(10, 22) + " " + Math.pow(10, -5) + " " + Math.pow(27, 1.0 / 3) + " " + Math.pow(2, -1074)
    //> StrictMath.exp(1) + " " + StrictMath.log(3) + " " + StrictMath.pow(1.05, 10) + " " + StrictMath.sqrt(2)
    //> StrictMath.abs(-3) + " " + StrictMath.PI + " " + StrictMath.floorMod(-7, 3) + " " + StrictMath.log10(1000)

    //> Digits.sweep()
    static String sweep() {
        int[] hashes = new int[8];
        for (int i = 1; i <= 100; i++) {
            double[] values = {
                Math.log(i), Math.log10(i), Math.exp(i), Math.sin(i), Math.cos(i), Math.pow(1.05, i), Math.atan(i),
                StrictMath.exp(i),
            };
            for (int j = 0; j < values.length; j++) hashes[j] = 31 * hashes[j] + Double.hashCode(values[j]);
        }
        return Arrays.toString(hashes);
    }

    static final double[] EDGES = {0, 1, 2, 3, 0.5, 1e300, Double.MIN_VALUE, Double.POSITIVE_INFINITY, Double.NaN};

    //> Digits.edges(1, 1) + " " + Digits.edges(1, -1) + " " + Digits.edges(-1, 1) + " " + Digits.edges(-1, -1)
    static int edges(int sign, int exponentSign) {
        String text = "";
        for (double edge : EDGES) {
            double x = sign * edge;
            text += Math.exp(x) + " " + Math.log(x) + Math.log10(x) + Math.sin(x) + Math.cos(x) + Math.tan(x);
            for (double y : EDGES) text += " " + Math.pow(x, exponentSign * y);
        }
        return text.hashCode();
    }
}
