// Subjects of the kind that Ammann and Offutt's book sets, written anew, faults included.
import java.io.*;

class Searches {
    //> Searches.findLast(new int[] {2, 3, 5}, 2)
    //> Searches.findLast(new int[] {2, 3, 5}, 5)
    //> Searches.findLast(null, 5)
    public static int findLast(int[] values, int wanted) {
        for (int i = values.length - 1; i > 0; i--) if (values[i] == wanted) return i;
        return -1;
    }

    //> Searches.lastZero(new int[] {0, 1, 0})
    //> Searches.lastZero(new int[0])
    public static int lastZero(int values[]) {
        for (int i = 0; i < values.length; i++) { if (values[i] == 0) { return i; } }
        return -1;
    }

    //> Searches.countPositive(new int[] {-4, 2, 0, 2})
    static int countPositive(int[] values) {
        int found = 0;
        for (int value : values) if (value >= 0) found++;
        return found;
    }

    //> Searches.oddOrPos(new int[] {-3, -2, 0, 1, 4})
    static int oddOrPos(int[] values) {
        int found = 0;
        for (int i = 0; i < values.length; i++) if (values[i] % 2 == 1 || values[i] > 0) found += 1;
        return found;
    }

    //> Searches.patternIndex("banana", "nan")
    //> Searches.patternIndex("banana", "nab")
    //> Searches.patternIndex("banana", "")
    //> Searches.patternIndex(null, "a")
    static int patternIndex(String text, String pattern) {
        final int MISSING = -1;
        int start = 0, result = MISSING;
        boolean found = false;
        while (found == false && start + pattern.length() - 1 < text.length()) {
            if (text.charAt(start) == pattern.charAt(0)) {
                result = start;
                found = true;
                for (int k = 1; k < pattern.length(); k++) {
                    if (text.charAt(start + k) != pattern.charAt(k)) { result = MISSING; found = false; break; }
                }
            }
            start++;
        }
        return (result);
    }

    //> Searches.daysBetween(1, 15, 3, 2, 2000)
    //> Searches.daysBetween(1, 15, 3, 2, 1900)
    //> Searches.daysBetween(13, 1, 14, 2, 2024)
    static int daysBetween(int fromMonth, int fromDay, int toMonth, int toDay, int year) {
        int days;
        if (toMonth == fromMonth) days = toDay - fromDay;
        else {
            int lengths[] = {0, 31, 0, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
            if ((year % 4 != 0) || ((year % 100 == 0) && (year % 400 != 0))) lengths[2] = 28; else lengths[2] = 29;
            days = toDay + (lengths[fromMonth] - fromDay);
            for (int m = fromMonth + 1; m <= toMonth - 1; m++) days = lengths[m] + days;
        }
        return days;
    }

    private static BufferedReader console = new BufferedReader(new InputStreamReader(System.in));

    public static void main(String[] arguments) {
        try {
            System.out.println(findLast(new int[1], Integer.parseInt(console.readLine())));
        } catch (IOException | NumberFormatException e) {
            System.exit(1);
        }
    }
}

enum Shape { SCALENE, ISOSCELES, EQUILATERAL, INVALID }

class Triangles {
    //> Triangles.classify(3, 4, 5)
    //> Triangles.classify(1, 2, 3)
    //> Triangles.classify(Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE)
    static Shape classify(int a, int b, int c) {
        if (a <= 0 || b <= 0 || c <= 0 || a + b <= c || b + c <= a || a + c <= b) return Shape.INVALID;
        return a == b && b == c ? Shape.EQUILATERAL : a == b || b == c || a == c ? Shape.ISOSCELES : Shape.SCALENE;
    }
}

class Least {
    //> Least.min(List.of(3, 1, 2))
    //> Least.min(Arrays.asList("dog", "cat"))
    //> Least.min(Arrays.asList("dog", null))
    //> Least.min(new ArrayList<Integer>())
    //> List mixed = new ArrayList(); mixed.add("cat"); mixed.add(1);; Least.min(mixed)
    public static <T extends Comparable<? super T>> T min(List<? extends T> items) {
        if (items.size() == 0) throw new IllegalArgumentException("Least.min");
        Iterator<? extends T> rest = items.iterator();
        T least = rest.next();
        if (least == null) throw new NullPointerException("Least.min");
        while (rest.hasNext()) {
            T next = rest.next();
            if (next.compareTo(least) < 0) least = next;
        }
        return least;
    }
}

//> Ring q = new Ring(2); q.enQueue("a"); q.enQueue(1); q.deQueue(); q.enQueue('c');; q
//> Ring q = new Ring(1); q.enQueue("a"); q.enQueue("b");; q
//> new Ring(0).deQueue()
//> new Ring(-1)
class Ring {
    private final Object[] items;
    private int size, front, back;

    public Ring(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException("capacity " + capacity);
        this.items = new Object[capacity];
        size = front = back = 0;
    }

    public void enQueue(Object item) throws NullPointerException, IllegalStateException {
        if (item == null) throw new NullPointerException("enQueue");
        else if (size == items.length) throw new IllegalStateException("full");
        size++;
        items[back] = item;
        back = (back + 1) % items.length;
    }

    public Object deQueue() throws IllegalStateException {
        if (size == 0) throw new IllegalStateException("empty");
        size--;
        Object item = items[front];
        items[front] = null;
        front = (front + 1) % items.length;
        return item;
    }

    @Override public String toString() {
        String text = "[";
        for (int i = 0; i < size; i++) {
            text += items[(front + i) % items.length].toString();
            if (i < size - 1) text += ", ";
        }
        return text += "]";
    }
}

//> var list = Pets.make(); var it = list.iterator(); it.next(); it.remove();; list
//> var it = Pets.make().iterator(); it.remove();; 0
//> var it = Pets.make().iterator(); it.next(); it.remove(); it.remove();; 0
//> var it = Pets.make().iterator(); it.next(); it.next();; it.next()
//> var it = Pets.make().iterator(); it.next(); it.next(); it.next();; it.next()
//> var list = Pets.make(); var it = list.iterator(); list.add("elk");; it.hasNext()
//> var list = Pets.make(); var it = list.iterator(); list.add("elk");; it.next()
//> var list = Pets.make(); var it = list.iterator(); it.next(); list.add("elk"); it.remove();; 0
//> var it = Collections.unmodifiableList(Pets.make()).iterator(); it.next(); it.remove();; 0
//> var list = Pets.make(); for (String pet : list) if ("dog".equals(pet)) list.remove(pet);; list
//> var list = Pets.make(); for (String pet : list) if ("cat".equals(pet)) list.remove(pet);; list
class Pets {
    static List<String> make() { return new ArrayList<String>(Arrays.asList("cat", "dog", null)); }
}
