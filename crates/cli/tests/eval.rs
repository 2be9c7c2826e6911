//! `partwise eval`.

mod common;

const SOURCE: &str = "\
int[] pair(int x) { System.out.println(\"called\"); return new int[] {x, 6 / x}; }
int forever(int x) { return forever(x); }
int broken() { return 1 }
void nothing() {}
";

#[test]
fn prints_values_exceptions_and_problems() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("A.java"), SOURCE).unwrap();
    for (call, status, out, err) in [
        ("pair(2)", 0, "[2, 3]\n", "called"),
        ("-pair(2)[1] / 2.0", 0, "-1.5\n", ""),
        ("pair(0)", 0, "throws ArithmeticException\n", ""),
        ("nothing()", 0, "", ""),
        ("forever(1)", 0, "throws StackOverflowError\n", ""),
        ("new int[1 << 30]", 1, "did not finish\n", "memory"),
        ("broken()", 2, "", "A.java:3:23"),
        ("1 + piar(2)", 2, "", "CALL:1:5"),
    ] {
        let run = common::partwise(folder.path(), &["eval", "A.java", call]);
        assert_eq!((run.status, &*run.out), (status, out), "{call}");
        assert!(run.err.contains(err), "{call}: {}", run.err);
    }
}
