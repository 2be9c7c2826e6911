import java.text.*;

// The older classes for dates. No result depends on the JVM's time zone.
class C {
    static String show(Calendar calendar) { return new SimpleDateFormat("EEE d MMMM yy, hh:mm:ss.SSS a").format(calendar.getTime()); }

    static int walk(int seed) {
        int[] fields = {Calendar.YEAR, Calendar.MONTH, Calendar.DATE, Calendar.DAY_OF_YEAR, Calendar.DAY_OF_WEEK};
        Random random = new Random(seed);
        Calendar calendar = new GregorianCalendar(2020, Calendar.JANUARY, 31, 12, 30);
        int hash = 0;
        for (int step = 0; step < 200; step++) {
            switch (random.nextInt(4)) {
                case 0 -> calendar.add(fields[random.nextInt(5)], random.nextInt(-3, 4));
                case 1 -> calendar.set(Calendar.MONTH, random.nextInt(-1, 14));
                case 2 -> calendar.set(Calendar.DATE, random.nextInt(25, 34));
                default -> hash = 31 * hash + calendar.get(fields[random.nextInt(5)]) + calendar.getActualMaximum(Calendar.DATE);
            }
        }
        return hash;
    }

    static String read(String pattern, boolean isLenient, String... texts) {
        DateFormat format = new SimpleDateFormat(pattern);
        format.setLenient(isLenient);
        String all = "";
        for (String text : texts) {
            try { all += format.format(format.parse(text)) + "; "; } catch (ParseException e) { all += e.getMessage() + e.getErrorOffset() + "; "; }
        }
        return all;
    }

    //> List.of(C.walk(1), C.walk(2), C.walk(3))
    //> var c = new GregorianCalendar(2024, 1, 30, 25, 0, 61);; c.set(Calendar.MILLISECOND, 7);; c.add(Calendar.HOUR, 12);; C.show(c) + c.get(Calendar.HOUR) + c.isLeapYear(1900)
    //> var a = new GregorianCalendar(2024, 0, 1);; var b = (Calendar) a.clone();; b.add(Calendar.SECOND, 1);; List.of(a.before(b), a.after("x"), b.compareTo(a), a.equals(b), b.getTimeInMillis() - a.getTimeInMillis())
    //> var c = Calendar.getInstance();; c.clear();; c.set(1999, 11, 31);; C.show(c) + c.getTime().equals(new Date(99, 11, 31)) + c.getTime().getYear()
    //> List.of(new Date(5).before(new Date(6)), new Date(-5).hashCode(), new Date(1234).toInstant(), Date.from(new Date(7).toInstant()).getTime())
    //> C.read("dd/MM/yyyy", true, "31/02/2023", "1/ 2/2000 x", "1-2-2000", "", "1/2/", "a")
    //> C.read("yyyy-MM-dd HH:mm", false, "2023-02-29 10:00", "2024-02-29 10:05", "2024-02-29 24:00", "2024-02-29")
}
