// Homework and interview exercises, typed as students type them.
class ListNode {
    int val; ListNode next;
    ListNode() {}
    ListNode(int val) { this.val = val; }
    ListNode(int val, ListNode next) { this.val = val; this.next = next; }
    public String toString() { return val + (next == null ? "" : "->" + next); }
}

class TreeNode {
    int val; TreeNode left, right;
    TreeNode(int x, TreeNode l, TreeNode r) { val = x; left = l; right = r; }
}

class Solution {
    //> new Solution().twoSum(new int[]{2,7,11,15}, 26)
    public int[] twoSum(int[] nums, int target) {
        HashMap<Integer,Integer> seen=new HashMap<>();
        for(int i=0;i<nums.length;++i){
            if(seen.containsKey(target-nums[i])) return new int[]{seen.get(target-nums[i]),i};
            seen.put(nums[i],i);
        }
        throw new IllegalArgumentException("No two sum solution");
    }

    //> new Solution().isValid("([]{})") + " " + new Solution().isValid("(]")
    //> new Solution().isValid(")")
    public boolean isValid(String s) {
        Stack<Character> stack = new Stack<Character>();
        for (char c : s.toCharArray()) {
            if (c == '(') stack.push(')');
            else if (c == '{') stack.push('}');
            else if (c == '[') stack.push(']');
            else if (stack.pop() != c) return false;
        }
        return stack.empty();
    }

    //> new Solution().groupAnagrams(new String[]{"eat","tea","tan","ate","nat","bat"})
    public List<List<String>> groupAnagrams(String[] strs) {
        Map<String, List<String>> map = new HashMap<>();
        for (String s : strs) {
            char[] ca = s.toCharArray();
            Arrays.sort(ca);
            String key = String.valueOf(ca);
            map.putIfAbsent(key, new ArrayList<>());
            map.get(key).add(s);
        }
        return new ArrayList<>(map.values());
    }

    //> new Solution().merge(new int[][]{{8,10},{1,3},{2,6},{15,18}})
    public int[][] merge(int[][] intervals) {
        Arrays.sort(intervals, new Comparator<int[]>() {
            @Override
            public int compare(int[] a, int[] b) { return a[0] - b[0]; }
        });
        LinkedList<int[]> merged = new LinkedList<>();
        for (int[] interval : intervals) {
            if (merged.isEmpty() || merged.getLast()[1] < interval[0]) merged.add(interval);
            else merged.getLast()[1] = Math.max(merged.getLast()[1], interval[1]);
        }
        return merged.toArray(new int[merged.size()][]);
    }

    //> new Solution().topK("the day is sunny the the the sunny is is".split(" "), 3)
    public List<String> topK(String[] words, int k) {
        Map<String, Integer> count = new HashMap();
        for (String w : words) count.put(w, count.getOrDefault(w, 0) + 1);
        PriorityQueue<Map.Entry<String, Integer>> pq = new PriorityQueue<>(new Comparator<>() {
            public int compare(Map.Entry<String, Integer> a, Map.Entry<String, Integer> b) {
                return a.getValue() == b.getValue() ? a.getKey().compareTo(b.getKey()) : b.getValue() - a.getValue();
            }
        });
        pq.addAll(count.entrySet());
        List<String> result = new ArrayList<String>();
        while (k-- > 0) result.add(pq.poll().getKey());
        return result;
    }

    //> new Solution().levels(new TreeNode(3, new TreeNode(9, null, null), new TreeNode(20, new TreeNode(15, null, null), null)))
    public List<List<Integer>> levels(TreeNode root) {
        List<List<Integer>> res = new ArrayList<List<Integer>>();
        Queue<TreeNode> q = new LinkedList<>();
        q.offer(root);
        while (!q.isEmpty()) {
            res.add(new ArrayList<>());
            for (int n = q.size(); n > 0; n--) {
                TreeNode cur = q.poll();
                res.get(res.size()-1).add(cur.val);
                if (cur.left != null) q.add(cur.left);
                if (cur.right != null) q.add(cur.right);
            }
        }
        return res;
    }

    //> new Solution().reverseList(new ListNode(1, new ListNode(2, new ListNode(3))))
    public ListNode reverseList(ListNode head) {
        ListNode prev = null;
        for (ListNode next; head != null; prev = head, head = next) { next = head.next; head.next = prev; }
        return prev;
    }

    //> new Solution().isPalindrome("A man, a plan, a canal: Panama")
    public boolean isPalindrome(String s) {
        String t = s.replaceAll("[^A-Za-z0-9]", "").toLowerCase();
        return t.equals(new StringBuffer(t).reverse().toString());
    }

    //> new Solution().reverse(-123) + " " + new Solution().reverse(1534236469)
    public int reverse(int x) {
        try {
            return Integer.signum(x) * Integer.parseInt(new StringBuilder("" + Math.abs(x)).reverse().toString());
        } catch (NumberFormatException nfe) { nfe.printStackTrace(); return 0; }
    }

    //> List<List<Integer>> all = new ArrayList<>(); new Solution().permute(Arrays.asList(1, 2, 3), 0, all);; all
    void permute(List<Integer> nums, int first, List<List<Integer>> out) {
        if (first == nums.size()) out.add(new ArrayList<Integer>(nums));
        for (int i = first; i < nums.size(); i++) {
            Collections.swap(nums, first, i);
            permute(nums, first + 1, out);
            Collections.swap(nums, first, i);
        }
    }

    //> new Solution().editDistance("intention", "execution")
    int editDistance(String a, String b) {
        int dp[][] = new int[a.length()+1][b.length()+1];
        for (int i = 0; i <= a.length(); i++) for (int j = 0; j <= b.length(); j++)
            dp[i][j] = i * j == 0 ? i + j : Math.min(dp[i-1][j-1] + (a.charAt(i-1) == b.charAt(j-1) ? 0 : 1), 1 + Math.min(dp[i-1][j], dp[i][j-1]));
        return dp[a.length()][b.length()];
    }

    //> new Solution().reachable(4, new int[][] {{0, 1}, {1, 3}})
    @SuppressWarnings({"unchecked", "rawtypes"})
    boolean[] reachable(int n, int[][] edges) {
        List<Integer>[] adj = new ArrayList[n];
        for (int i = 0; i < n; i++) adj[i] = new ArrayList<>();
        for (int[] e : edges) adj[e[0]].add(e[1]);
        boolean[] seen = new boolean[n];
        Deque<Integer> todo = new ArrayDeque<>(List.of(0));
        while (!todo.isEmpty()) { int u = todo.pop(); if (!seen[u]) for (int v : adj[u]) todo.push(v); seen[u] = true; }
        return seen;
    }

    private Map<Integer, Long> memo = new HashMap<Integer, Long>() {{ put(0, 0L); put(1, 1L); }};
    //> new Solution().fib(95)
    long fib(int n) { if (!memo.containsKey(n)) memo.put(n, fib(n - 1) + fib(n - 2)); return memo.get(n); }
}

class Homework {
    //> Homework.caesar("Hello, World!", 29)
    public static String caesar(String msg, int key) {
        String out = "";
        for (int i = 0; i < msg.length(); i++) {
            char ch = msg.charAt(i);
            if (Character.isUpperCase(ch)) out += (char)('A' + (ch - 'A' + key) % 26);
            else if (Character.isLowerCase(ch)) out = out + (char) ((ch - 97 + key) % 26 + 97);
            else out += ch;
        };
        return out;
    };

    //> Homework.bmi(70, 1.75) + Homework.bmi(0, 0)
    static String bmi(double kg, double m) {
        double bmi = kg / Math.pow(m, 2);
        System.out.printf("BMI: %.2f%n", bmi);
        System.out.println("Größe: " + m);
        return String.format("%-8s|%6.1f|%s", bmi < 18.5 ? "under" : bmi < 25 ? "normal" : "over", bmi, Math.round(bmi * 100) / 100.0);
    }

    //> Homework.strong("Passw0rd!") + " " + Homework.strong("password") + " " + Homework.email("a.b-c@uni.example.org")
    static boolean strong(String pw) { return pw.length() >= 8 && pw.matches(".*\\d.*") && pw.matches(".*[!@#$%^&*()].*") && !pw.equals(pw.toLowerCase()); }
    static final Pattern EMAIL = Pattern.compile("^[\\w-\\.]+@([\\w-]+\\.)+[\\w-]{2,4}$");
    static boolean email(String s) { return EMAIL.matcher(s).matches(); }

    //> Homework.lookahead("Passw0rd") + " " + Homework.lookahead("Pass word1") + " " + Homework.lookahead("password1")
    static boolean lookahead(String pw) { return pw.matches("^(?=.*[0-9])(?=.*[a-z])(?=.*[A-Z])(?!.*\\s).{8,20}$"); }

    //> Homework.wordCount("  To be, or not to be:  that is the question ")
    static TreeMap<String, Integer> wordCount(String text) {
        TreeMap<String, Integer> counts = new TreeMap<>(Collections.reverseOrder());
        for (String word : text.trim().toLowerCase().split("[\\s,:]+")) {
            Integer old = counts.get(word);
            counts.put(word, old == null ? 1 : ++old);
        }
        return counts;
    }

    //> Homework.grade(95) + "" + Homework.grade(71) + Homework.grade(-5)
    static char grade(int score) {
        char letter;
        switch (score / 10) {
            case 10: case 9: letter = 'A'; break;
            case 8, 7: { letter = 'B'; break; }
            default: letter = 'F';
        }
        return letter;
    }

    //> Homework.luhn("79927398713") + " " + Homework.primes(30) + Homework.roots(1, 2, 5)[0]
    static boolean luhn(String n) {
        int sum = 0; boolean alt = false;
        for (int i = n.length() - 1; i >= 0; i--, alt = !alt) {
            int d = Character.getNumericValue(n.charAt(i));
            sum += alt ? (d *= 2) > 9 ? d - 9 : d : d;
        }
        return sum % 10 == 0;
    }
    static ArrayList<Integer> primes(int n) {
        ArrayList<Integer> out = new ArrayList<>();
        next: for (int i = 2; i <= n; i++) { for (int j = 2; j <= (int) Math.sqrt(i); j++) if (i % j == 0) continue next; out.add(i); }
        return out;
    }
    static double[] roots(double a, double b, double c) { double d = Math.sqrt(b*b - 4*a*c); return new double[] { (-b + d) / (2*a), (-b - d) / (2*a) }; }

    //> Homework.factorial(25) + " " + Homework.factorial(30).mod(BigInteger.valueOf(1_000_000_007))
    static BigInteger factorial(int n) { return n == 0 ? BigInteger.ONE : BigInteger.valueOf(n).multiply(factorial(n - 1)); }

    //> Homework.sum("1,2;3")
    static int sum(String text) {
        int sum = 0;
        for (StringTokenizer tokens = new StringTokenizer(text, ",;"); tokens.hasMoreTokens(); ) sum += Integer.valueOf(tokens.nextToken());
        return sum;
    }

    //> Homework.find(List.of("a", "bb"), 2).orElse("none") + Homework.find(List.of(), 2)
    static Optional<String> find(List<String> all, int length) {
        for (var s : all) if (s.length() == length) return Optional.of(s);
        return Optional.empty();
    }

    enum Day { MON, TUE, SAT }
    //> Homework.rota()
    static String rota() {
        Map<Day, String> rota = new EnumMap<>(Day.class);
        rota.put(Day.SAT, "x"); rota.put(Day.MON, "y");
        return rota + " " + EnumSet.of(Day.SAT, Day.TUE) + EnumSet.noneOf(Day.class).contains(null);
    }
}

//> var c = new Lru(2); c.put(1, 1); c.put(2, 2); c.get(1); c.put(3, 3);; c
class Lru extends LinkedHashMap<Integer, Integer> {
    private static final long serialVersionUID = 1L;
    private int capacity;
    public Lru(int capacity) { super(capacity, 0.75F, true); this.capacity = capacity; }
    @Override protected boolean removeEldestEntry(Map.Entry<Integer, Integer> eldest) { return size() > capacity; }
}

//> MyStack<String> s = new MyStack<>(); for (int i = 0; i < 5; i++) s.push("s" + i); s.pop();; s.pop().length() + s.toString()
//> new MyStack<Integer>().pop()
class MyStack<E> {
    private E[] data = (E[]) new Object[2];
    private int top = -1;
    public void push(E e) { if (++top == data.length) data = Arrays.copyOf(data, top * 2); data[top] = e; }
    public E pop() { if (top < 0) throw new java.util.EmptyStackException(); return data[top--]; }
    public String toString() { return java.util.Arrays.toString(data); }
}

//> Account a = new Savings(100); a.withdraw(30.5); a.monthEnd();; a
//> new Savings(10).withdraw(30);; 0
abstract class Account {
    private static int nextId = 1;
    protected final int id = nextId++;
    protected double balance;
    public static class InsufficientFundsException extends Exception {
        public InsufficientFundsException(String message) { super(message); }
    }
    public synchronized void withdraw(double amount) throws InsufficientFundsException {
        if (amount > balance) throw new InsufficientFundsException("Need $" + (amount - balance) + " more");
        balance -= amount;
    }
    public abstract void monthEnd();
    public String toString() { return String.format("#%03d $%,.2f", id, balance); }
}

class Savings extends Account {
    Savings(double initial) { this.balance = initial; }
    public void monthEnd() { balance *= 100.015; }
}
