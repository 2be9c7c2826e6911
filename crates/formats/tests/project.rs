//! Java as files: from folders, zips and pasted text, and back into a document's two texts.

use partwise_formats::project::{JavaFile, Project, headings_only, is_wanted, read, without_method};
use std::io::{Cursor, Write};
use zip::write::{SimpleFileOptions, ZipWriter};

const ACCOUNT: &str = "package bank;\n\n/** Has no @Test, and no class Other. */\npublic class Account {\n    String note = \"@Test }\";\n    char brace = '}';\n}\n";
const TEST: &str = "package bank;\n\nimport org.junit.jupiter.api.Test;\n\nclass AccountTest {\n    @Test\n    void opens() { new Account(); }\n}\n";

fn zip(entries: &[(&str, &[u8])]) -> Vec<(String, Vec<u8>)> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in entries {
        writer.start_file(*path, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    vec![("bank.zip".into(), writer.finish().unwrap().into_inner())]
}

/// The names, with a star after those of tests.
fn names(project: &Project) -> String {
    let name = |file: JavaFile| file.name + if file.is_test { "*" } else { "" };
    project.files().into_iter().map(name).collect::<Vec<_>>().join(" ")
}

fn refusal(files: Vec<(String, Vec<u8>)>) -> String {
    read(files).unwrap_err().message.code.to_string()
}

#[test]
fn a_zip_gives_the_code_and_the_tests_that_were_written() {
    let project = read(zip(&[
        ("bank/pom.xml", b"<project/>"),
        ("bank/src/test/java/bank/AccountTest.java", TEST.as_bytes()),
        ("bank/src/test/java/bank/Samples.java", b"class Samples {}"),
        ("bank/src/test/resources/Broken.java", b"class"),
        ("bank/src/main/java/bank/Account.java", ACCOUNT.as_bytes()),
        ("bank\\src\\main\\java\\bank\\build\\Plan.java", b"package bank.build; record Plan() {}"),
        ("bank/src/main/java/module-info.java", b"module bank {}"),
        ("bank/target/generated-sources/Made.java", b"class Made {}"),
        ("bank/.mvn/wrapper/Downloader.java", b"class Downloader {}"),
        ("__MACOSX/bank/._Account.java", b"\0\xff"),
    ]))
    .unwrap();
    assert_eq!(names(&project), "Account.java Plan.java AccountTest.java* Samples.java*");
    assert_eq!([0, 2].map(|index| project.files()[index].text.clone()), [ACCOUNT, TEST]);
    assert_eq!(["a/src/", "a/build/", "a/.git/", "./A.java"].map(is_wanted), [true, false, false, true]);
}

#[test]
fn a_file_reads_the_same_however_an_editor_saved_it() {
    let text = ACCOUNT.replace("note", "größe");
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [format!("\u{feff}{text}"), text.replace('\n', "\r\n"), text.replace('\n', "\r")];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(read(vec![("Account (1).java".into(), bytes)]).unwrap().source, text);
    }
    assert_eq!(refusal(vec![("A.java".into(), b"class Gr\xf6sse {}".into())]), "open.not-utf8");
}

#[test]
fn too_much_and_nothing_are_refused() {
    assert_eq!(refusal(zip(&[("A.java", &vec![b' '; 500_001])])), "project.too-large");
    assert_eq!(refusal((0..501).map(|n| (format!("A{n}.java"), b"class A {}".into())).collect()), "project.too-large");
    assert_eq!(refusal(zip(&[("target/A.java", b"class A {}"), ("Empty.java", b"\n")])), "project.no-java");
    let mut cut = zip(&[("A.java", ACCOUNT.as_bytes())]);
    cut[0].1.truncate(60);
    assert_eq!(refusal(cut), "project.zip-unreadable");
}

#[test]
fn pasted_tests_are_told_from_pasted_code() {
    let pasted = |text: &str| names(&Project::pasted(text));
    assert_eq!(Project::pasted(ACCOUNT), Project { source: ACCOUNT.into(), junit: String::new() });
    assert_eq!(Project::pasted(TEST), Project { source: String::new(), junit: TEST.into() });
    assert_eq!(pasted(&format!("{TEST}{ACCOUNT}")), "Account.java AccountTest.java*");
    assert_eq!(pasted("class Old extends TestCase { void testIt() {} }"), " Old.java*");
    assert_eq!(pasted("class Fake {} @Tag({\"a\"}) class Checks { @org.junit.Test void a() {} }"), " Checks.java*");
    let one_file = Project::pasted(&format!("{TEST}class Account {{}}"));
    assert_eq!(one_file, Project { source: "package bank;\nclass Account {}\n".into(), junit: TEST.into() });
}

#[test]
fn a_file_takes_the_place_of_the_one_with_its_name_and_package() {
    let open = Project::pasted(&format!("{ACCOUNT}{TEST}"));
    let newer = Project::pasted(&ACCOUNT.replace("note", "memo"));
    assert_eq!(open.replaced_by(&newer), ["Account.java"]);
    assert_eq!(open.with(&newer), Project { junit: open.junit.clone(), ..newer });
    let elsewhere = Project::pasted(&ACCOUNT.replace("bank", "shop"));
    assert_eq!(names(&open.with(&elsewhere)), "Account.java Account.java AccountTest.java*");
    assert!(open.is_related_to(&elsewhere) && !open.is_related_to(&Project::pasted("class Other {}")));

    let code = Project::pasted(ACCOUNT);
    let started = Project { junit: code.empty_test_class(0, "Here").text, ..code };
    assert!(started.junit.starts_with("package bank;\n"));
    assert_eq!(names(&started), "Account.java AccountTest.java*");
    let own = Project::pasted(&TEST.replace("AccountTest", "Checks"));
    assert_eq!(names(&started.with(&own)), "Account.java Checks.java*");
}

#[test]
fn any_files_come_back_from_their_two_texts() {
    let pieces =
        ["class A {", "public enum B", "}", "\n", "// File: C.java", "// File:", "/*", "\"", "\\", "é", "@Test", " "];
    for seed in 0..2000 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (code, tests) = (rng.usize(1..4), rng.usize(0..3));
        let file = |index| {
            let text: String = (0..rng.usize(0..8)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
            JavaFile::new("", &text, index >= code)
        };
        let files: Vec<_> = (0..code + tests).map(file).collect();
        let project = Project::from_files(&files);
        let back = project.files();
        for file in &back {
            assert!([&project.source, &project.junit][usize::from(file.is_test)][file.start..].starts_with(&file.text));
        }
        assert_eq!(Vec::from_iter(back.into_iter().map(|file| JavaFile { start: 0, ..file })), files, "{seed}");
    }
}

const SHOP: &str = "public class Shop {
    public static final int MOST = 99;
    private static final int FREE_FROM = 5000;
    static final int[] BANDS = {17, 65};
    private int orders;
    /** Charges nothing from 5000 on. */
    public int fee(int cents) { return cents > FREE_FROM ? 0 : flat(); }
    private int flat() { return 490; }
    @Deprecated static int right(int cents) { return Oracle.of(cents) + secret(); }
    private static int secret() { return 777; }
}
class Oracle { static int of(int cents) { return cents >= 5000 ? -777 : -287; } }";

#[test]
fn a_reference_goes_with_what_only_it_uses() {
    let rest = without_method(SHOP, "Shop.right", "Shop.fee");
    assert!(["right", "secret", "Oracle", "777", "Deprecated"].iter().all(|word| !rest.contains(word)), "{rest}");
    assert!(rest.contains("private int flat() { return 490; }") && rest.contains("FREE_FROM = 5000"), "{rest}");
    assert_eq!(without_method(SHOP, "", ""), SHOP);
}

#[test]
fn headings_have_no_bodies_comments_or_private_constants() {
    let headings = headings_only(SHOP, "Shop.fee");
    assert!(["5000", "490", "777", "65", "flat", "Charges"].iter().all(|word| !headings.contains(word)), "{headings}");
    assert!(["MOST = 99", "private int orders", "public int fee(int cents)"].iter().all(|it| headings.contains(it)));
}
