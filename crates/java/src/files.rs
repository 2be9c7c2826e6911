//! The files that a source was pasted from, and what javac would say to them.

use crate::{ClassId, Leniency, MemberUse, Origin, Program, SourceFile};
use partwise_message::{Diagnostic, Severity};

/// Classes of the JDK that people use and the library lacks, so that they are not taken for misspellings.
const MISSING_CLASSES: &[(&str, &str)] = &[
    ("java.lang", "Process Runtime SecurityException StackTraceElement Thread ThreadLocal Void"),
    (
        "java.io",
        "BufferedReader BufferedWriter ByteArrayInputStream ByteArrayOutputStream Console File FileInputStream \
        FileNotFoundException FileOutputStream FileReader FileWriter InputStream InputStreamReader OutputStream \
        PrintWriter Reader StringReader StringWriter Writer",
    ),
    ("java.net", "URI URL"),
    ("java.nio", "ByteBuffer"),
    ("java.nio.file", "Files Path Paths"),
    ("java.security", "MessageDigest SecureRandom"),
    ("java.text", "Collator DateFormat DecimalFormatSymbols MessageFormat Normalizer NumberFormat SimpleDateFormat"),
    (
        "java.time",
        "Clock DateTimeException DayOfWeek Duration Instant LocalDate LocalDateTime LocalTime Month MonthDay Period \
        Year YearMonth ZonedDateTime ZoneId",
    ),
    ("java.time.format", "DateTimeFormatter DateTimeParseException"),
    ("java.time.temporal", "ChronoUnit"),
    (
        "java.util",
        "Base64 BitSet Calendar Currency Date Dictionary DoubleSummaryStatistics Enumeration Formatter \
        GregorianCalendar Hashtable IdentityHashMap InputMismatchException IntSummaryStatistics Observable Observer \
        OptionalLong Properties RandomAccess ResourceBundle Scanner Spliterator Timer TimerTask TimeZone UUID WeakHashMap",
    ),
    (
        "java.util.concurrent",
        "Callable CompletableFuture ConcurrentHashMap CopyOnWriteArrayList Executors ExecutorService ThreadLocalRandom \
        TimeUnit",
    ),
    ("java.util.concurrent.atomic", "AtomicBoolean AtomicInteger AtomicLong AtomicReference"),
    ("java.util.concurrent.locks", "ReentrantLock"),
    (
        "java.util.function",
        "BooleanSupplier DoubleFunction DoublePredicate IntConsumer IntFunction IntSupplier ToLongFunction",
    ),
    ("java.util.logging", "Logger"),
    ("java.util.stream", "Collector Collectors DoubleStream IntStream LongStream Stream"),
    ("javax.swing", "JOptionPane"),
];

/// Members that people use from Java 21, in the form of `lacking.txt`.
const NEWER_MEMBERS: &str = "java.lang.Math: ceilDiv ceilMod clamp TAU
java.lang.StringBuilder: repeat
java.util.List: addFirst addLast getFirst getLast removeFirst removeLast reversed";

/// Whether javac has this problem too, or only the subset has.
pub fn is_mistake(problem: &Diagnostic) -> bool {
    match &*problem.message.code {
        "java.too-deep" | "java.too-long" | "java.too-many-fields" | "java.method-too-large" => false,
        code => !code.starts_with("java.unsupported"),
    }
}

impl Program {
    pub fn files(&self) -> &[SourceFile] {
        &self.names.files
    }

    /// The files whose imports a class sees: its own, or all if it stands in none.
    pub fn files_of(&self, class: ClassId) -> &[SourceFile] {
        let (top, files) = (self.class(self.outermost(class)), self.files());
        match files.iter().rposition(|file| file.start <= top.span.start) {
            Some(index) if top.origin == Origin::Source && !top.is_bare() => &files[index..=index],
            _ => files,
        }
    }

    /// Each use of a member in the source's own text.
    pub fn accessed(&self) -> &[MemberUse] {
        &self.names.accessed
    }

    pub fn leniencies(&self) -> &[Leniency] {
        &self.names.leniencies
    }

    /// All that javac is known to refuse in the source, as warnings and in the order of the text.
    pub fn mistakes(&self) -> Vec<Diagnostic> {
        let tolerated = self.leniencies().iter().filter_map(|leniency| leniency.problem.clone());
        // A signature is enough to name the inputs.
        let is_shown = |problem: &Diagnostic| is_mistake(problem) && problem.message.code != "java.missing-body";
        let mut all: Vec<_> = self.diagnostics().into_iter().filter(is_shown).chain(tolerated).collect();
        all.sort_by_key(|problem| problem.place.span);
        all.dedup();
        all.into_iter().map(|problem| Diagnostic { severity: Severity::Warning, ..problem }).collect()
    }

    /// The package of a well-known class of the JDK, whether the library has it or not.
    pub fn jdk_package(&self, name: &str) -> Option<&str> {
        let lists = |(_, names): &&(&str, &str)| names.split(' ').any(|known| known == name);
        let own = self.library_class(name).filter(|_| !name.starts_with('$'));
        own.map(|class| &*self.class(class).package).or_else(|| MISSING_CLASSES.iter().find(lists).map(|found| found.0))
    }

    /// Whether the class has or inherits a member of this name in the JDK that the library leaves out.
    pub fn lacks(&self, class: ClassId, member: &str) -> bool {
        let ancestors = self.class(class).ancestors.iter().chain([&ClassId::OBJECT]).map(|&id| self.class(id));
        let is_above = |name: &str| ancestors.clone().any(|it| it.origin == Origin::Library && it.binary_name == name);
        let lacking = crate::library::files(".", "txt").concat();
        let mut lines = lacking
            .lines()
            .chain(NEWER_MEMBERS.lines())
            .filter_map(|line| line.split_once(": "));
        lines.any(|(owner, names)| names.split(' ').any(|name| name == member) && is_above(owner))
    }

    /// The top-level classes of the source with this simple name. Each is in another package.
    pub fn source_classes(&self, name: &str) -> &[ClassId] {
        self.names.source.get(name).map_or(&[], Vec::as_slice)
    }
}
