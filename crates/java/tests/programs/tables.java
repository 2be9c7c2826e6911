import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

// The older collections, the concurrent ones on one thread, and a map of one's own.
class T {
    static String churn(Map<Object, Integer> map, int seed) {
        Random random = new Random(seed);
        int hash = 0;
        for (int step = 0; step < 300; step++) {
            Object key = seed % 2 == 0 ? (Object) random.nextInt(-300, 300) : "k" + random.nextInt(150);
            hash = 31 * hash + Objects.hashCode(switch (random.nextInt(7)) {
                case 0 -> map.remove(key);
                case 1 -> map.putIfAbsent(key, step);
                case 2 -> map.getOrDefault(key, -1) + " " + map.containsValue(step / 2);
                case 3 -> map.toString();
                default -> map.put(key, step);
            });
        }
        for (var rest = map.values().iterator(); rest.hasNext(); ) if (rest.next() % 3 > 0) rest.remove();
        return hash + " " + map;
    }

    static Map<Object, Integer> some(int count) {
        Map<Object, Integer> map = new TreeMap<>();
        for (int i = 0; i < count; i++) map.put(i * 24, i);
        return map;
    }

    //> T.churn(new Hashtable<>(), 1)
    //> T.churn(new Hashtable<>(0), 2)
    //> T.churn(new Hashtable<>(T.some(9)), 4)
    //> T.churn(new ConcurrentHashMap<>(), 1)
    //> T.churn(new ConcurrentHashMap<>(3), 2)
    //> T.churn(new ConcurrentHashMap<>(T.some(9)), 4)
    //> new ConcurrentHashMap<>(T.some(3)) + " " + new Hashtable<>(T.some(12)).clone() + Collections.list(new Hashtable<>(T.some(4)).keys())
    //> var map = new ConcurrentHashMap<>(T.some(5));; for (Object key : map.keySet()) { if (!key.equals(24)) map.remove(key); };; map
    //> var map = new Hashtable<>(T.some(5));; for (Object key : map.keySet()) { map.remove(key); };; map
    //> new Hashtable<String, String>().put("a", null)
    //> new ConcurrentHashMap<String, String>().get(null)
    //> var map = new IdentityHashMap<String, Integer>();; String a = new String("a");; map.put(a, 1);; map.put("a", 2);; map.put(a, 3);; map.size() + " " + map.remove(a) + map
    //> Set<int[]> set = Collections.newSetFromMap(new IdentityHashMap<>());; int[] a = {};; set.add(a) + " " + set.add(a) + set.contains(new int[0])
    //> var list = new CopyOnWriteArrayList<>(List.of(1, 2, 3));; for (Integer each : list) { list.remove(each); list.add(0, -each); };; list.addIfAbsent(-1) + " " + list
    //> new CopyOnWriteArrayList<>(List.of(1)).get(1)
    //> var list = new CopyOnWriteArrayList<>(List.of(3, 1, 2));; list.removeAll(List.of(1));; Collections.sort(list);; list

    static class Pairs extends AbstractMap<String, Integer> {
        Set<Map.Entry<String, Integer>> pairs = new LinkedHashSet<>(List.of(new SimpleEntry<>("a", 1), new SimpleEntry<>(Map.entry("b", 2))));
        @Override public Set<Map.Entry<String, Integer>> entrySet() { return pairs; }
    }

    //> var map = new T.Pairs();; map + " " + map.get("b") + map.remove("a") + map.size() + map.keySet() + map.equals(Map.of("b", 2))
    //> new T.Pairs().put("c", 3)
    //> var v = new Vector<String>();; v.addElement("a");; v.insertElementAt("b", 0);; v.setSize(3);; v.setElementAt("c", 2);; v.removeElementAt(1);; v + v.lastElement() + v.elements().nextElement()
    //> new Stack<String>().elementAt(0)
    //> var v = new Vector<String>();; v.insertElementAt("a", 1);; v
    //> new Vector<String>().firstElement()
    //> var d = new ArrayDeque<>(List.of(1, 2, 1, 3));; d.removeLastOccurrence(1) + " " + d + (new ArrayList<>() instanceof RandomAccess) + (new LinkedList<>() instanceof RandomAccess)
    //> var list = Collections.synchronizedList(new ArrayList<>(List.of(1, 2, 3, 2)));; Collections.copy(list, List.of(9));; Collections.replaceAll(list, 2, 0) + " " + list + Collections.indexOfSubList(list, List.of(3, 0))
    //> Collections.EMPTY_LIST + " " + Collections.emptyIterator().hasNext() + Arrays.equals(new int[] {1, 2, 3}, 1, 3, new int[] {2, 3}, 0, 2)
    //> Objects.checkFromToIndex(2, 1, 3)
    //> Objects.checkFromIndexSize(2, 2, 3)
    //> EnumSet.range(TimeUnit.SECONDS, TimeUnit.HOURS).clone() + " " + EnumSet.copyOf(List.of(TimeUnit.DAYS, TimeUnit.MINUTES))
    //> List.of(TimeUnit.DAYS.toNanos(-200_000), TimeUnit.SECONDS.toMinutes(-119), TimeUnit.MILLISECONDS.convert(2, TimeUnit.HOURS))
    //> var n = new AtomicInteger(5);; List.of(n.getAndIncrement(), n.addAndGet(3), n.compareAndSet(9, 1), n.compareAndSet(9, 2), n.getAndSet(7), n, n.equals(new AtomicInteger(7)))
    //> var n = new AtomicLong();; var b = new AtomicBoolean();; var r = new AtomicReference<>("a");; List.of(n.decrementAndGet(), b.getAndSet(true), r.compareAndSet(new String("a"), "b"), r.get().length(), b)
    //> var n = new AtomicInteger(5);; Callable<Integer> call = () -> n.updateAndGet(x -> 2 * x);; call.call() + " " + n.accumulateAndGet(3, Math::min) + n.getAndUpdate(x -> 0) + n
    //> var map = new ConcurrentHashMap<Integer, Integer>();; for (int i = 0; i < 60; i++) { map.merge(i * 40 % 700, 1, Integer::sum); };; map
    //> var map = Collections.unmodifiableSortedMap(new TreeMap<>(Map.of(1, 2, 3, 4, 5, 6)));; map.firstKey() + " " + map.tailMap(2).lastKey() + map.subMap(2, 5)
    //> Collections.unmodifiableSortedSet(new TreeSet<>(List.of(1, 2))).headSet(2).add(0)
    //> var set = new CopyOnWriteArraySet<>(List.of(3, 1, 3, 2));; for (int each : set) { set.remove(1); set.add(-each); };; set
    //> var id = UUID.fromString("F23e4567-e89b-12d3-a456-426614174000");; List.of(id, id.hashCode(), id.version(), id.compareTo(new UUID(1, 2)), new UUID(1, -2))
    //> UUID.fromString("a-b")
    //> UUID.randomUUID().toString().matches(".{14}4.{4}[89ab].{16}") && !UUID.randomUUID().equals(UUID.randomUUID())
    //> var e = List.of(new RuntimeException("a", null, false, false) {}).get(0);; e.addSuppressed(new Error());; e.getSuppressed().length

    // Before Java 21 gave lists such methods, a list of one's own could have them in any form.
    static class Hand extends ArrayList<String> {
        void removeFirst() { remove(0); }
        public Iterable<String> reversed() { return List.of("own"); }
    }

    //> var hand = new T.Hand();; hand.add("a");; hand.removeFirst();; hand + " " + hand.reversed()
    //> var lock = new ReentrantLock();; lock.lock();; lock.tryLock();; lock.unlock();; lock.getHoldCount() + " " + lock.isLocked()
    //> Lock lock = new ReentrantLock();; lock.unlock();; lock
    //> Number.class.isAssignableFrom(Integer.class) + " " + new int[0].getClass().isArray() + Number.class.cast(1)
    //> new StackOverflowError() instanceof VirtualMachineError
}
