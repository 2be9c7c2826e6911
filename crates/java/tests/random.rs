//! Seeded random expressions, programs and library calls, here and on the real JVM.

mod support;

use fastrand::Rng;
use partwise_needs::needs;
use support::{Subject, compare};

const NUMBERS: [&str; 7] = ["byte", "short", "char", "int", "long", "float", "double"];
const WRAPPERS: [&str; 7] = ["Byte", "Short", "Character", "Integer", "Long", "Float", "Double"];

/// `PARTWISE_SEED` tries other programs.
fn seeded() -> Rng {
    Rng::with_seed(std::env::var("PARTWISE_SEED").map_or(1, |seed| seed.parse().unwrap()))
}

fn pick<'a>(rng: &mut Rng, choices: &'a str) -> &'a str {
    let choices: Vec<_> = choices.split(" | ").map(str::trim).collect();
    choices[rng.usize(..choices.len())]
}

/// A small grammar: `«name»` in a template stands for one of the choices of that rule. Past `depth`, a rule that has a
/// twin named `name0` gives way to it.
fn expand(rng: &mut Rng, rules: &[(&str, &str)], template: &str, depth: u32) -> String {
    let mut text = String::new();
    for (index, piece) in template.split(['«', '»']).enumerate() {
        if index % 2 == 0 {
            text += piece;
            continue;
        }
        let find = |name: &str| rules.iter().find(|rule| rule.0 == name);
        let rule = find(&format!("{piece}0")).filter(|_| depth == 0).or(find(piece)).expect(piece);
        let choice = pick(rng, rule.1);
        text += &expand(rng, rules, choice, depth.saturating_sub(1));
    }
    text.replace('¦', "|")
}

const RULES: &[(&str, &str)] = &[
    ("whole0", "b | s | c | i | j | l | B | S | C | I | L | «int» | «long» | 'a' | (byte) -7 | a[i & 3]"),
    ("int", "0 | 1 | -1 | 2 | 3 | -7 | 31 | 32 | 33 | 127 | 128 | -129 | 65536 | 46341 | 2147483647 | -2147483648"),
    ("long", "0L | -1L | 63L | 4294967296L | 9007199254740993L | Long.MAX_VALUE | Long.MIN_VALUE"),
    (
        "real",
        "0.0 | -0.0 | 0.1 | 0.5 | -2.5 | 1e10 | 1e-5 | 3.4e38f | 0.1f | 1e300 | Double.NaN | Float.NEGATIVE_INFINITY | 4.9e-324",
    ),
    (
        "whole",
        "«whole0» | («whole» «op» «whole») | («whole» «bit» «whole») | («whole» «bit» «whole») | (- «whole») | (~«whole») \
        | ((«narrow») +«number») | («test» ? «whole» : «whole») | («var» «op»= «number») | («var» «bit»= «whole») | «var»++ | --«var» \
        | I++ | B-- | (L += «whole») | Math.«pair»(«whole», «whole») | Math.abs(«whole») | Math.round(«number») | Long.hashCode(«whole»)",
    ),
    ("var", "b | s | c | i | j | l | a[j & 3] | a[i++ & 3]"),
    ("narrow", "byte | short | char | int | long"),
    ("op", "+ | - | * | / | %"),
    ("bit", "& | ¦ | ^ | << | >> | >>>"),
    ("pair", "min | max | floorMod | floorDiv | addExact | subtractExact | multiplyExact"),
    ("number0", "«whole0» | «real» | f | d | F | D"),
    (
        "number",
        "«whole» | «number0» | («number» «op» «number») | (- «number») | ((float) +«number») | ((double) +«number») \
        | («test» ? «number» : «number») | (f «op»= «number») | d++ | Math.max(«number», «number») | Math.min(«number», «number») \
        | Math.«single»(«number»)",
    ),
    ("single", "abs | sqrt | floor | ceil | rint | signum | ulp | nextUp"),
    ("test0", "true | false | z | (I == J) | (I == i) | I.equals(L) | D.equals(d)"),
    (
        "test",
        "«test0» | («number» «order» +«number») | («whole» «order» +«whole») | («test» «logic» «test») | !«test» | (z ^= «test»)",
    ),
    ("order", "< | <= | > | >= | == | !="),
    ("logic", "&& | ¦¦ | & | ¦ | ^ | =="),
    ("statement0", "t += «number»; | «var» «op»= «number»; | «var»++; | z = «test»; | J = (int) +«whole»;"),
    (
        "statement",
        "«statement0» | { «statement» «statement» } | if («test») «statement» else «statement» | if («test») «jump» \
        | for (k = 0; n++ < 40 && k < 3; k++) «statement» | do «statement» while (n++ < 40 && «test»); \
        | switch ((int) +«whole» % 3) { case 0: «statement» case 1: «statement» break; default: «statement» case -1: «statement» } \
        | switch (t.length() % 3) { case 0 -> { «statement» } case 1 -> i += switch (j & 1) { case 0 -> 1; default -> { t += «whole»; yield 2; } }; } \
        | try { «statement» «statement» } finally { «statement» } | try { «statement» } catch (RuntimeException e) { t += 'E'; «statement0» }",
    ),
    ("jump", "break; | continue; | break all; | continue all; | return t + i; | throw new IllegalStateException(t);"),
    (
        "text",
        r#""" | "a" | "ab" | "banana" | " a  b " | "a,b,,c,," | "AbÇß" | "12" | "-0" | "+7" | "2147483648" | "1e3" | "1.5f" | "a.b" | "\t\n" | "x\uD83D\uDE00" | "aa\n""#,
    ),
    ("maybe", r#"«text» | «text» | «text» | «text» | (String) null"#),
    ("n", "-1 | 0 | 0 | 1 | 1 | 2 | 2 | 3 | 5 | 7"),
    ("char", r"'a' | 'b' | ' ' | ',' | '7' | 'Z' | 'é'"),
    (
        "regex",
        r#""," | "" | " " | "\\s+" | "a*" | "a+?" | "." | "\\." | "[^a-c]" | "(a)(n)?" | "^a" | "a$" | "\\b" | "(?i)B" | "\\d{1,2}" | "a¦b¦" | "¦" | "\\p{Punct}" | "\\p{L}+" | "[a-z&&[^b]]" | "(?=a)" | "(?<=a)(?!n)" | "(.)\\1" | "(an)*+a" | "(a¦ab)*" | "(a*)*" | ".*\\R?" | "\\W" | "[\\w-]{2,}""#,
    ),
    (
        "string",
        "«text».«query» | «text».«query» | «text».«query» | new StringBuilder(«text»).«edit».«edit» | Integer.parseInt(«maybe») \
        | Long.parseLong(«text», 16) | Double.parseDouble(«maybe») | Byte.valueOf(«text») | String.join(«text», «text», «maybe») \
        | Integer.«bits»(«int») | Long.«bits»(«long») | Long.toString(«long», «n») | String.format(\"«format»\", «value»)  \
        | String.format(\"«format»\", «value») | new String(«text».toCharArray(), «n», «n») | Double.compare(«real», «real») | Double.valueOf(«real»).hashCode()",
    ),
    (
        "query",
        "charAt(«n») | substring(«n») | substring(«n», «n») | indexOf(«maybe», «n») | lastIndexOf(«text», «n») | indexOf(«char», «n») \
        | lastIndexOf(«char») | compareTo(«maybe») | compareToIgnoreCase(«text») | equalsIgnoreCase(«maybe») | hashCode() | trim() | strip() \
        | isBlank() | toUpperCase() | toLowerCase() | repeat(«n») | replace(«text», «text») | replace(«char», «char») | startsWith(«text», «n») \
        | endsWith(«maybe») | contains(«maybe») | concat(«maybe») | codePointAt(«n») | regionMatches(true, «n», «text», «n», «n») \
        | split(«regex») | split(«regex», «n») | matches(«regex») | replaceAll(«regex», \"<$0>\") | replaceFirst(«regex», \"$1\") | split(«regex»)",
    ),
    (
        "edit",
        "append(«maybe») | append(«value») | insert(«n», «value») | delete(«n», «n») | deleteCharAt(«n») | replace(«n», «n», «text») | reverse()",
    ),
    (
        "bits",
        "bitCount | toBinaryString | toHexString | highestOneBit | numberOfLeadingZeros | numberOfTrailingZeros | reverse | signum",
    ),
    (
        "format",
        "%d | %5d | %-5d. | %+,012d | %(d | %x | %#06X | %o | %s | %6.2S | %b | %c | %f | %.0f | %.2f | %,010.1f | %e | %.1E | %g | %,10.3g | %.0G | %s %s | %1$s%n%%",
    ),
    ("value", "«int» | «long» | «real» | «text» | «char» | (byte) -7 | 2.675 | 0.995 | 999999.9999 | true"),
    ("key", "0 | 1 | 2 | 3 | 16 | 17 | 33 | -5 | 64 | 100 | 1000 | 65536 | 65537 | 48 | 80 | 7 | 12"),
    ("item", "«key» | «key» | «key» | «key» | «key» | «key» | (Integer) null"),
    (
        "items",
        "Arrays.asList(«key», «key», «key») | new HashSet<>(Arrays.asList(«item», «key»)) | new ArrayList<Integer>()",
    ),
    (
        "collection",
        "add(«item») | add(«key») | add(«key») | remove((Object) («item»)) | contains(«item») | addAll(«items») | removeAll(«items») \
        | retainAll(«items») | containsAll(«items») | size() | toArray(new Integer[2]).length | iterator().next()",
    ),
    (
        "small",
        "Collections.emptyList() | Collections.singletonList(1) | Collections.nCopies(«n», 1) | Arrays.asList(1) | Arrays.asList(2, 1) \
        | List.of() | List.of(1) | Collections.unmodifiableList(new ArrayList<>())",
    ),
    (
        "smallSet",
        "Collections.emptySet() | Collections.singleton(1) | Set.of(1) | Collections.singletonMap(1, 2).keySet() \
        | Map.of(1, 2).keySet() | Map.<Integer, Integer>of().keySet()",
    ),
    ("smallMap", "Collections.emptyMap() | Collections.singletonMap(1, 2) | Map.of() | Map.of(1, 2)"),
    (
        "change",
        "x.clear() | x.remove((Object) («n»)) | x.removeAll(List.of(«n»)) | x.retainAll(List.of(«n»)) | x.addAll(List.of()) | x.add(1) \
        | x.iterator().remove() | var i = x.iterator(); i.next(); i.remove() \
        | x.removeIf(new java.util.function.Predicate<Integer>() { public boolean test(Integer e) { return e == «n»; } })",
    ),
    (
        "listChange",
        "«change» | «change» | Collections.sort(x) | Collections.reverse(x) | Collections.fill(x, 3) | Collections.swap(x, 0, 0) | x.set(«n», 1) \
        | x.get(«n») | x.remove(«n») | x.subList(0, 0).clear() | x.listIterator().remove() | Collections.shuffle(x, new Random(1))",
    ),
    (
        "mapChange",
        "x.clear() | x.remove(«n») | x.remove(«n», 2) | x.putAll(Map.of()) | x.putIfAbsent(1, 3) | x.replace(«n», 3) | x.put(1, 2) \
        | x.keySet().remove(«n») | x.values().remove(«n») | x.entrySet().iterator().next().setValue(3) | x.get(«n») \
        | x.entrySet().remove(Map.entry(«n», 2)) | x.values().retainAll(List.of(«n»)) | x.entrySet().clear() | x.values().clear()",
    ),
    ("plain", r#""a" | "" | "(b)?a" | "a*" | "[ab]+" | "\\b" | "$" | "aba""#),
    (
        "matcher",
        "find() | find() | find() | matches() | start() | end() | group() | group(1) | start(0) | reset().find() | replaceFirst(\"-\")",
    ),
    (
        "derived",
        "substring(«n») | substring(«n», «n») | trim() | strip() | stripLeading() | stripTrailing() | toUpperCase() | toLowerCase() | repeat(«n») \
        | replace(«text», «text») | replace(s, \"\") | replace(«char», «char») | concat(«text») | replaceAll(«regex», \"\") | split(«regex», -1)[0] \
        | formatted() | intern()",
    ),
    (
        "made",
        "s.«derived» | s.«derived» | s.«derived» | s + «text» | String.valueOf(s) | String.valueOf(s.toCharArray()) | String.join(\"\", s) \
        | new StringBuilder(s).toString() | new StringBuilder(s).substring(«n») | new StringJoiner(s).toString() | String.format(\"%s\", s) \
        | new String(s) | new String(s.getBytes(java.nio.charset.StandardCharsets.UTF_8), java.nio.charset.StandardCharsets.UTF_8)",
    ),
    ("tiny", "0 | 0 | 1 | 1 | -1 | 2 | 5 | 9 | 10 | 11"),
    ("sum", "add | subtract | multiply | max | min"),
    (
        "malformed",
        r#""NaN" | "" | "-" | "." | "1..2" | "1,5" | "1e" | "e5" | "1ex" | " 1" | "1234567890123456789x" | "+-1""#,
    ),
    (
        "List",
        "«collection» | «collection» | get(«n») | set(«n», «item») | remove(«n») | indexOf(«item») | lastIndexOf(«key») | addAll(«n», «items») \
        | subList(«n», «n») | subList(0, 1).add(«key») | listIterator(«n»).previous() | hashCode() | equals(«items»)",
    ),
    ("Queue", "«collection» | offer(«item») | offer(«key») | poll() | peek() | remove() | element()"),
    ("Deque", "«Queue» | offerFirst(«item») | pollLast() | pop() | getLast() | descendingIterator().next()"),
    ("Set", "«collection» | «collection» | «collection» | hashCode() | equals(«items»)"),
    (
        "NavigableSet",
        "«Set» | «Set» | first() | pollLast() | floor(«key») | higher(«key») | headSet(«key») | subSet(«key», «key») \
        | descendingSet().tailSet(«key», false) | tailSet(«key»).add(«key») | descendingSet().ceiling(«key»)",
    ),
    (
        "Map",
        "put(«item», «item») | put(«key», «key») | put(«key», «key») | put(«key», «key») | get(«item») | remove(«item») | getOrDefault(«key», 9) \
        | putIfAbsent(«key», «key») | replace(«key», «item») | containsKey(«item») | containsValue(«item») | keySet().remove(«key») | values() \
        | hashCode() | entrySet().iterator().next().setValue(4)",
    ),
    (
        "NavigableMap",
        "«Map» | «Map» | firstKey() | lastEntry() | pollFirstEntry() | lowerKey(«key») | ceilingEntry(«key») | headMap(«key», true) | descendingMap()",
    ),
    (
        "List.",
        "new ArrayList<>() | new ArrayList<>(«items») | new LinkedList<>(«items») | Arrays.asList(«key», «item») | List.of(«key», «key», «key») \
        | Collections.unmodifiableList(new ArrayList<>(«items»)) | new Stack<>() | List.of(«key»)",
    ),
    (
        "Queue.",
        "new PriorityQueue<>() | new PriorityQueue<>(Collections.reverseOrder()) | new PriorityQueue<>(List.of(«key», «key», «key», «key», «key»))",
    ),
    ("Deque.", "new ArrayDeque<>() | new LinkedList<>()"),
    ("Set.", "new HashSet<>() | new HashSet<>(2) | new HashSet<>(«items») | new LinkedHashSet<>()"),
    ("NavigableSet.", "new TreeSet<>() | new TreeSet<>(Comparator.reverseOrder())"),
    (
        "Map.",
        "new HashMap<>() | new HashMap<>(1) | new LinkedHashMap<>() | new LinkedHashMap<>(4, 0.75f, true) | new HashMap<>(Map.of(«key», 1))",
    ),
    ("NavigableMap.", "new TreeMap<>()"),
    (
        "money",
        r#"new BigDecimal("2.50") | new BigDecimal("-0.005") | BigDecimal.TEN | BigDecimal.ZERO | new BigDecimal("1e3") | BigDecimal.valueOf(19.99) | new BigDecimal(0.1) | new BigDecimal("123456789012345678901234.5") | new BigDecimal(3)"#,
    ),
    ("mode", "UP | DOWN | CEILING | FLOOR | HALF_UP | HALF_DOWN | HALF_EVEN | UNNECESSARY"),
    (
        "decimal",
        "add(«money») | subtract(«money») | multiply(«money») | divide(«money») | divide(«money», «n», RoundingMode.«mode») \
        | setScale(«n», RoundingMode.«mode») | stripTrailingZeros() | negate() | max(«money») | pow(«n»)",
    ),
    (
        "reading",
        "toString() | toPlainString() | doubleValue() | intValue() | hashCode() | compareTo(«money») | precision()",
    ),
    (
        "big",
        r#"BigInteger.valueOf(«long») | BigInteger.valueOf(«int») | new BigInteger("-123456789012345678901234567890") | BigInteger.TWO.pow(100)"#,
    ),
    (
        "integer",
        "add(«big») | subtract(«big») | multiply(«big») | divide(«big») | mod(«big») | remainder(«big») | gcd(«big») | pow(«n») | abs()",
    ),
    (
        "integer.",
        "toString() | longValue() | hashCode() | compareTo(«big») | signum() | doubleValue() | intValueExact()",
    ),
];

fn subject(name: &str, source: &str, count: usize, mut call: impl FnMut(usize) -> String) -> Subject {
    Subject { name: name.to_owned(), source: source.to_owned(), calls: (0..count).map(&mut call).collect() }
}

fn variables(rng: &mut Rng) -> String {
    let mut text = String::new();
    for ((ty, wrapper), name) in NUMBERS.iter().zip(WRAPPERS).zip("bscilfd".chars()) {
        let value = if "fd".contains(name) { "«real»" } else { pick(rng, "«int» | «int» | «long»") };
        text += &format!("{ty} {name} = ({ty}) {value}; {wrapper} {} = {name}; ", name.to_ascii_uppercase());
    }
    text + "int j = «int», k = 0, n = 0; Integer J = i; boolean z = false; int[] a = {«int», 1, «int», 3}; String t = \"\";"
}

#[needs(jdk)]
#[test]
fn arithmetic_and_control_flow() {
    let rng = &mut seeded();
    let expressions = subject("expressions", "", 700, |_| {
        let template = format!("{};; \"\" + «number» + ' ' + «test» + b + s + +c + i + l + f + I + B", variables(rng));
        expand(rng, RULES, &template, 4)
    });
    let methods = (0..250).map(|index| {
        let body =
            format!("{} all: while (n++ < 6) {{ «statement» «statement» }} return t + i + z + J;", variables(rng));
        let mut catches = 0..;
        let body = expand(rng, RULES, &body, 4);
        let body: String =
            body.split("Exception e)").map(|piece| format!("{piece}Exception e{})", catches.next().unwrap())).collect();
        format!("static String m{index}() {{ {} }}\n", body.rsplit_once("Exception").unwrap().0)
    });
    let source = format!("class P {{\n{}}}", methods.collect::<String>());
    compare("arithmetic", &[expressions, subject("programs", &source, 250, |index| format!("P.m{index}()"))]);
}

/// What `==` shows, what the collections that are nearly unchangeable allow, and where a matcher goes on.
#[needs(jdk)]
#[test]
fn corners_of_the_library() {
    let rng = &mut seeded();
    let step = "try { t += m.«matcher» + \" \"; } catch (RuntimeException e) { t += e; } ".repeat(6);
    let matcher = format!(
        r#"Matcher m = Pattern.compile(«plain»).matcher("aba".substring(«n» & 3)); String t = ""; {step} t += 1;; t"#
    );
    let templates = [
        &matcher,
        "List<Integer> x = «small»; «listChange»;; x",
        "List<Integer> x = «small»; «listChange»;; x",
        "Set<Integer> x = «smallSet»; «change»;; x",
        "Map<Integer, Integer> x = «smallMap»; «mapChange»;; x",
        r#"String s = «text», t = «made»;; "" + (t == s) + (t == "") + t"#,
        r#"String s = "", t = «made»;; t == s"#,
        "var x = BigDecimal.valueOf(«tiny», «n» & 1).«sum»(BigDecimal.valueOf(«tiny»));; x == BigDecimal.valueOf(x.longValue())",
        "var x = BigInteger.valueOf(«tiny»).«sum»(BigInteger.valueOf(«tiny»));; x == BigInteger.valueOf(x.longValue())",
        "new BigDecimal(«malformed»)",
        "new Random(«int»).nextInt(«int», «int») + Arrays.binarySearch(new Integer[] {0, 1, 3, 5, 7}, «n», «n», «n»)",
    ];
    compare(
        "corners",
        &[subject("corners", "", 2200, |index| expand(rng, RULES, templates[index % templates.len()], 9))],
    );
}

#[needs(jdk)]
#[test]
fn library() {
    let rng = &mut seeded();
    let strings = subject("strings", "", 2500, |_| expand(rng, RULES, "«string»", 9));
    let numbers = subject("numbers", "", 600, |index| {
        expand(
            rng,
            RULES,
            ["«money».«decimal».«decimal».«reading»", "«big».«integer».«integer».«integer.»"][index % 2],
            9,
        )
    });
    let collections = subject("collections", "", 400, |_| {
        let kind = pick(rng, "List | List | List | Queue | Deque | Set | NavigableSet | Map | Map | NavigableMap");
        let types = if kind.ends_with("Map") { "Integer, Integer" } else { "Integer" };
        let step = format!(
            "try {{ t += x.«{kind}» + \" \"; }} catch (RuntimeException e) {{ t += e.getClass().getName(); }} "
        );
        let template = format!("{kind}<{types}> x = «{kind}.»; String t = \"\"; {} t += x;; t", step.repeat(18));
        expand(rng, RULES, &template, 9)
    });
    compare("library", &[strings, numbers, collections]);
}
