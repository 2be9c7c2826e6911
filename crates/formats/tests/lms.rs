//! A class's files from Moodle and Canvas, and the grades and feedback on their way back.
//!
//! The shapes of names and headers are those of Moodle's `mod/assign` and of Canvas's zipper and gradebook exporter.

use partwise_formats::lms::{self, Account, Allowance, Graded, Holder, System, Upload};
use partwise_formats::workbook::{self, Sheet};
use std::io::{Cursor, Read, Write};
use zip::write::{SimpleFileOptions, ZipWriter};

const WORKSHEET: &str = "\u{feff}Identifier,\"Full name\",\"ID number\",\"Email address\",Status,Grade,\"Maximum grade\",\
    \"Grade can be changed\",\"Last modified (submission)\",\"Online text\",\"Last modified (grade)\",\"Feedback comments\"\n\
    \"Participant 11\",\"Ann O'Lee\",0816001,ann@example.org,\"Submitted for grading\",,100.00,Yes,-,\"a,\nb\",-,\n\
    \"Participant 12\",\"Bo Ek\",0816002,bo@example.org,\"No submission\",5.00,100.00,Yes,-,,\"Monday, 4 January 2027, 9:00 AM\",\n";

const GROUP_WORKSHEET: &str = "ID,\"Vollständiger Name\",E-Mail-Adresse,Status,Gruppe,Bewertung,Bestwertung,\
    \"Bewertung kann geändert werden\",\"Zuletzt geändert (Abgabe)\",\"Zuletzt geändert (Bewertung)\",\"Feedback als Kommentar\"\n\
    Teilnehmer/in11,\"Ann Lee\",a@example.org,Abgegeben,\"Füchse 1.1\",,\"10,00\",Ja,-,-,\n\
    Teilnehmer/in12,\"Bo Ek\",b@example.org,Abgegeben,\"Füchse 1.1\",,\"10,00\",Ja,-,-,\n\
    Teilnehmer/in13,\"Cy Ott\",c@example.org,Abgegeben,\"Füchse 11\",,\"10,00\",Ja,-,-,\n";

const GRADEBOOK: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Sheet 1 (501),Sheet 2 (502),Current Score\n\
    ,,,,,Manual Posting,,\n    Points Possible,,,,,20.00,5.00,(read only)\n\
    \"Müller, Jörg\",4711,s0123456,jmueller,A,,,\n\"Lee, Ann\",4712,s0123457,alee,A,3.00,,15.00\n";

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in entries {
        writer.start_file(*path, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn read(files: &[(&str, &[u8])]) -> Upload {
    lms::read(files.iter().map(|(path, bytes)| (path.to_string(), bytes.to_vec())).collect()).unwrap()
}

fn with_roster(roster: &str, paths: &[&str]) -> Upload {
    let files = paths.iter().map(|path| (*path, &b"x"[..])).chain([("Grades.csv", roster.as_bytes())]);
    read(&files.collect::<Vec<_>>())
}

/// The text of each file, or the code of its error.
fn texts(upload: &Upload) -> Vec<&str> {
    upload.files.iter().map(|file| file.text.as_deref().unwrap_or_else(|error| &error.message.code)).collect()
}

fn account(path: &str) -> Account {
    Account::of_path(path).unwrap_or_else(|| panic!("{path} has no account"))
}

fn graded(upload: &Upload, scores: &[Option<u32>]) -> Vec<Graded> {
    let one = |(file, &score): (&lms::Submitted, _)| {
        let name = file.account.as_ref().map_or(&file.path, |account| &account.name).clone();
        Graded { feedback: format!("For {name}"), name, account: file.account.clone(), marks: vec![score], score }
    };
    upload.files.iter().zip(scores).map(one).collect()
}

fn gradebook(upload: &Upload, scores: &[Option<u32>]) -> String {
    lms::gradebook("sheet 1", 1000, &graded(upload, scores), upload.roster.as_ref()).replace("\r\n", "\n")
}

fn feedback_names(upload: &Upload) -> Vec<String> {
    let bytes = lms::feedback_zip(&graded(upload, &[None; 9]));
    read(&[("feedback.zip", &bytes)]).files.iter().map(|file| file.path.replace("feedback.zip/", "")).collect()
}

#[test]
fn a_path_gives_its_account() {
    use {Holder::*, System::*};
    for (path, system, name, id, holder) in [
        ("Ann Lee_657717_assignsubmission_file_/a.txt", Moodle, "Ann Lee", "657717", Person),
        ("x.zip/Ann Lee_7_assignsubmission_file/src/A.java", Moodle, "Ann Lee", "7", Person),
        ("Ann Lee_7__assignsubmission_file_a_1_234_b.txt", Moodle, "Ann Lee", "7", Person),
        ("ИВАНОВ ИВАН_12345_assignsubmission_file_otchet.pdf", Moodle, "ИВАНОВ ИВАН", "12345", Person),
        ("Ann Lee_7_assignsubmission_file/Bo Ek_8_assignsubmission_file_a.txt", Moodle, "Ann Lee", "7", Person),
        ("Participant_87681_assignsubmission_file/a.txt", Moodle, "Participant", "87681", Anonymous),
        ("Teilnehmerin_5_assignsubmission_onlinetext/onlinetext.html", Moodle, "Teilnehmerin", "5", Anonymous),
        ("Group 2_17_assignsubmission_file/a.txt", Moodle, "Group 2", "17", Group(vec![])),
        ("Default group_assignsubmission_file/a.txt", Moodle, "Default group", "Default group", Group(vec![])),
        ("leeann_4711_90210_sheet_1_2.txt", Canvas, "leeann", "4711", Person),
        ("submissions/müllerjörg_LATE_4711_text.html", Canvas, "müllerjörg", "4711", Person),
        ("other-567--guy-8_12_link.html", Canvas, "other-567--guy-8", "12", Person),
        ("leeann_4711_90210_work.zip/a.txt", Canvas, "leeann", "4711", Person),
        ("leeann_4711_90210_Bo_8_assignsubmission_file_a.txt", Canvas, "leeann", "4711", Person),
        ("group_1_4711_90210_a.txt", Canvas, "group_1", "4711", Group(vec!["4711".into()])),
        ("LATE_anon_aB3xZ_90210_a.txt", Canvas, "anon aB3xZ", "aB3xZ", Anonymous),
    ] {
        let found = account(path);
        assert_eq!((found.system, &*found.name, &*found.id, found.holder), (system, name, id, holder), "{path}");
    }
    assert!(account("leeann_LATE_4711_90210_a.txt").is_late);
    for path in ["", "anon", "ann.txt", "sheet_1_2_ann.txt", "lee_2027_01_04_a.txt", "exam_2026_2027_autumn/a.txt"] {
        assert_eq!(Account::of_path(path), None, "{path}");
    }
}

#[test]
fn names_that_only_look_like_canvas_give_no_accounts() {
    let alike = read(&[("ann_2026_2027_a.txt", b"x"), ("bob_2026_2027_a.txt", b"x")]);
    let zipped = read(&[("exam_2026_2027_autumn.zip", &zip(&[("ann.txt", b"x")]))]);
    assert!(alike.files.iter().chain(&zipped.files).all(|file| file.account.is_none()));
}

#[test]
fn a_typed_name_is_compared_with_the_account() {
    let check = |path: &str, expected, names: &[&str]| {
        names.iter().for_each(|typed| assert_eq!(account(path).is_named(typed), expected, "{typed} for {path}"));
    };
    let moodle = |name: &str| format!("{name}_1_assignsubmission_file/a.txt");
    let own = ["MÜLLER, Jörg", "Joerg Mueller", "jorg muller", "J. Müller", "Jo\u{308}rg Müller 1234567", "JörgMüller"];
    for path in [moodle("Jörg Peter Müller"), moodle("Jörg Müller"), "müllerjörgpeter_1_234_a.txt".into()] {
        check(&path, Some(true), &own[..5]);
        check(&path, Some(false), &["Anna Müller", "Jörg Meier", "A. Müller", "Ann Lee", "J. M."]);
        check(&path, None, &["", "1234567", "s1234567", "Йорг Мюллер", "jm@example.org"]);
    }
    check(&moodle("Jörg Müller"), Some(true), &[own[5], "Jörg Peter Müller"]);
    check("mllerjrg_1_234_a.txt", Some(true), &["Jörg Müller", "Jörg Peter Müller"]);
    check(&moodle("Ann-Marie OBrien"), Some(true), &["Annmarie O’Brien", "Ann O'Brien"]);
    check(&moodle("María García López"), Some(false), &["Maria Garcia Perez"]);
    check(&moodle("Пётр Иванов"), Some(true), &["иванов петр сергеевич"]);
    check(&moodle("小明 王"), Some(true), &["王小明"]);
    check(&moodle("Łukasz Straße"), Some(true), &["Lukasz Strasse"]);
    check(&moodle("Student 14"), Some(false), &["Student 2"]);
    check("student14_1_234_a.txt", Some(true), &["Student 14"]);
    check("williamsdan_1_234_a.txt", Some(false), &["Li An"]);
    for path in [moodle("Participant"), moodle("Osallistuja"), moodle("Team Red"), "anon_aB3xZ_234_a.txt".into()] {
        check(&path, None, &["Ann Lee"]);
    }
}

#[test]
fn each_file_gives_its_text_or_its_own_error() {
    let book = workbook::write(&[Sheet::of_table(vec![vec!["A".into(), "B".into()]])]).unwrap();
    let inner =
        zip(&[("work/a.txt", b"inner"), ("work/.DS_Store", b"\0"), ("work/more.zip", &zip(&[("b.txt", b"x")]))]);
    let download = zip(&[
        ("__MACOSX/._a.txt", b"\0"),
        ("Thumbs.db", b"\0"),
        ("~$b.xlsx", b"\0"),
        ("b.xlsx", &book),
        ("a.txt", "\u{feff}größe".as_bytes()),
        ("c.pdf", b"%PDF-1.4"),
        ("d.txt", b"gr\xf6\xdfe"),
        ("e.txt", &vec![b'x'; 1_000_001]),
        ("f.zip", &inner[..inner.len() / 2]),
        ("g.zip", &zip(&[])),
        ("h.txt", b"\xff\xfeh\0i\0"),
        ("leeann_4711_90210_work.zip", &inner),
    ]);
    let upload = read(&[("submissions.zip", &download)]);
    #[rustfmt::skip]
    assert_eq!(texts(&upload), [
        "größe", "A\tB", "lms.not-text", "open.not-utf8", "open.too-large", "project.zip-unreadable", "lms.zip-empty",
        "hi", "inner", "lms.zip-too-deep",
    ]);
    assert_eq!(upload.files[8].path, "submissions.zip/leeann_4711_90210_work.zip/work/a.txt");
    assert_eq!(upload.files[8].account.as_ref().unwrap().id, "4711");
}

#[test]
fn a_text_box_gives_what_was_typed() {
    let moodle = |body: &str| {
        let page = format!("<!DOCTYPE html><html><head><meta charset=\"UTF-8\"></head><body>{body}</body></html>");
        texts(&read(&[("A B_1_assignsubmission_onlinetext/onlinetext.html", page.as_bytes())]))[0].to_owned()
    };
    assert_eq!(moodle("<p title=\"a>b\">code.1.<span>ab</span>&shy;c<wbr>&#45;d</p>"), "code.1.abc-d");
    assert_eq!(moodle("<p>a &lt; b<br />\n c < d&nbsp;</p>\n<!-- <p>x</p> --><p>e\n  f</p>"), "a < b\nc < d\ne f");
    assert_eq!(moodle("<pre>if (a)\n  b;</pre>"), "if (a)\n  b;");
    let table = "<table>\n<tr>\n<th>A</th>\n<th>B</th>\n</tr>\n<tr><td></td><td>\n<p>b1</p>\n</td></tr></table>";
    assert_eq!(moodle(table), "A\tB\n\tb1");
    assert_eq!(moodle(""), "");
    let canvas =
        b"<html><head><title>Sheet: Ann</title></head>\n<body>\n<h1>Sheet: Ann</h1>\n<div>\n  <h1>Mine</h1>\n</div>";
    let upload = read(&[("leeann_1_text.html", canvas), ("ekbo_2_link.html", b"<html>")]);
    assert_eq!(texts(&upload), ["lms.not-text", "Mine"]);
}

#[test]
fn too_much_is_refused() {
    assert_eq!(Allowance::default().take(lms::MAX_UPLOAD_BYTES + 1).unwrap_err().message.code, "lms.too-large");
    let many = (0..=lms::MAX_FILES).map(|number| (format!("{number}.txt"), Vec::new())).collect();
    assert_eq!(lms::read(many).unwrap_err().message.code, "lms.too-many");

    let (large, names) = (vec![b' '; 1_000_000], Vec::from_iter((0..11).map(|number| format!("{number}.txt"))));
    let heavy = zip(&Vec::from_iter(names.iter().map(|name| (name.as_str(), &large[..]))));
    let upload = read(&[("all.zip", &zip(&[("a.zip", &heavy), ("b.xlsx", &heavy), ("c.txt", b"x")]))]);
    assert_eq!(texts(&upload), ["lms.zip-too-large", "lms.zip-too-large", "x"]);
    let all = (0..19).map(|number| (format!("{number}.zip"), heavy.clone())).collect();
    assert_eq!(lms::read(all).unwrap_err().message.code, "lms.unpacks-too-large");
}

#[test]
fn moodle_gets_its_worksheet_back() {
    let paths = ["Ann OLee_11_assignsubmission_file/a.txt", "Bo Ek_12_assignsubmission_file/a.txt"];
    let header = "Identifier,Full name,Grade,Maximum grade,Last modified (grade)\n";
    let bare = read(&paths.map(|path| (path, &b"x"[..])));
    assert_eq!(gradebook(&bare, &[Some(0), None]), format!("{header}Participant 11,Ann OLee,0.00,10.00,\n"));

    let upload = with_roster(WORKSHEET, &paths);
    let rows = "Participant 11,Ann O'Lee,75.00,100.00,\nParticipant 12,Bo Ek,0.50,100.00,\"Monday, 4 January 2027, 9:00 AM\"\n";
    assert_eq!(gradebook(&upload, &[Some(750), Some(5)]), [header, rows].concat());
    for maximum in ["100", "100.000", "1.00E+02"] {
        let upload = with_roster(&WORKSHEET.replace("100.00", maximum), &paths);
        assert_eq!(gradebook(&upload, &[Some(750), Some(5)]), [header, rows].concat(), "{maximum}");
    }
    let ann = upload.files[0].account.as_ref().unwrap();
    assert_eq!(ann.number.as_deref(), Some("0816001"));
    let typed = ["816001", "Ann@example.org", "0816002", "12345"];
    assert_eq!(typed.map(|typed| ann.is_named(typed)), [Some(true), Some(true), Some(false), None]);
    assert_eq!(feedback_names(&upload)[0], "Ann O Lee_11_assignfeedback_file_feedback.txt");
}

#[test]
fn a_group_s_grade_goes_to_its_members_and_not_to_whoever_has_its_id() {
    let paths = ["Füchse 1.1_13_assignsubmission_file/a.txt", "Wölfe_11_assignsubmission_file/a.txt"];
    let upload = with_roster(GROUP_WORKSHEET, &paths);
    assert_eq!(
        gradebook(&upload, &[Some(750), Some(100)]),
        "ID,Full name,Bewertung,Maximum grade,Zuletzt geändert (Bewertung)\n\
         Teilnehmer/in11,Füchse 1.1,\"7,50\",\"10,00\",\nTeilnehmer/in12,Füchse 1.1,\"7,50\",\"10,00\",\n"
    );
    let member = |id| format!("Füchse 1 1_{id}_assignfeedback_file_feedback.txt");
    assert_eq!(feedback_names(&upload), [member(11), member(12), "Wölfe feedback.txt".into()]);

    let older = with_roster(GROUP_WORKSHEET, &["Füchse 1.1-Bo Ek_12_assignsubmission_file_/a.txt"]);
    assert_eq!(older.files[0].account.as_ref().unwrap().holder, Holder::Group(vec!["12".into()]));
}

#[test]
fn a_worksheet_in_another_language_is_known_by_its_shape() {
    let sheet =
        "Tunniste,Tila,Arvosana,Maksimi,Muutettu (palautus),Muutettu (arvosana)\nOsallistuja 5,Ok,,\"20,00\",-,-\n";
    let upload = with_roster(sheet, &["Osallistuja_5_assignsubmission_file/a.txt"]);
    assert_eq!(upload.files[0].account.as_ref().unwrap().holder, Holder::Anonymous);
    assert_eq!(
        gradebook(&upload, &[Some(500)]),
        "Tunniste,Full name,Arvosana,Maximum grade,Muutettu (arvosana)\nOsallistuja 5,Osallistuja,\"10,00\",\"20,00\",\n"
    );
    assert_eq!(with_roster(sheet, &["ann.txt"]).roster, None);
}

#[test]
fn only_the_lecturer_s_best_roster_is_used() {
    let own = "Ann OLee_11_assignsubmission_file/Grades.csv";
    assert_eq!(read(&[(own, WORKSHEET.as_bytes())]).roster, None);
    let upload = read(&[(own, b"x"), ("a.csv", GRADEBOOK.as_bytes()), ("b.csv", WORKSHEET.as_bytes())]);
    assert_eq!(texts(&upload), ["x", "lms.other-roster"]);
    assert_eq!(upload.roster.unwrap().system(), System::Moodle);
}

#[test]
fn canvas_gets_rows_only_for_those_with_a_score() {
    let paths = ["leeann_4712_text.html", "müllerjörg_4711_901_a.txt", "müllerjörg_4711_902_b.txt"];
    let header = "Student,ID,SIS User ID,SIS Login ID,Section";
    let bare = read(&paths.map(|path| (path, &b"x"[..])));
    assert_eq!(bare.files[1].account, bare.files[2].account);
    let expected = format!("{header},sheet 1\nPoints Possible,,,,,10.00\nmüllerjörg,4711,,,,7.50\n");
    assert_eq!(gradebook(&bare, &[None, Some(100), Some(750)]), expected);

    for roster in [GRADEBOOK.into(), GRADEBOOK.replace(',', ";").replace("; ", ", ").replace(".00", ",00")] {
        let upload = with_roster(&roster, &paths[..2]);
        let expected = format!("{header},Sheet 1 (501)\nPoints Possible,,,,,20.00\n\"Müller, Jörg\",4711,,,,15.00\n");
        assert_eq!(gradebook(&upload, &[None, Some(750)]), expected);
        let account = upload.files[1].account.as_ref().unwrap();
        assert_eq!(["123456", "jmueller"].map(|typed| account.is_named(typed)), [Some(true); 2]);
        assert_eq!(feedback_names(&upload), ["Lee Ann feedback.txt", "Müller Jörg_4711_901_feedback.txt"]);
    }
}

#[test]
fn what_no_system_imports_is_a_plain_table() {
    let upload = read(&[("=1+1", b"x"), ("anon_aB3xZ_901_a.txt", b"x")]);
    let expected = "Name,Q1,Score,Maximum\n'=1+1,2.50,2.50,10.00\nanon aB3xZ,,,10.00\n";
    assert_eq!(gradebook(&upload, &[Some(250), None]), expected);
    assert_eq!(feedback_names(&upload), ["anon_aB3xZ_901_feedback.txt", "student 1 1 feedback.txt"]);
}

#[test]
fn feedback_has_safe_names_and_no_clock() {
    let one =
        |name: &str| Graded { name: name.into(), account: None, marks: vec![], score: None, feedback: "ü".into() };
    let class = ["../Ann", "ann", "Bo_7_assignfeedback_file_", &"王".repeat(500)].map(one);
    let mut archive = zip::ZipArchive::new(Cursor::new(lms::feedback_zip(&class))).unwrap();
    let long = format!("{} feedback.txt", "王".repeat(40));
    for name in ["Ann feedback.txt", "ann feedback 2.txt", "Bo 7 assignfeedback file feedback.txt", &long] {
        let (mut entry, mut text) = (archive.by_name(name).unwrap(), String::new());
        entry.read_to_string(&mut text).unwrap();
        assert_eq!((&*text, entry.last_modified().unwrap().year()), ("\u{feff}ü", 1980));
    }
}
