//! A week's homework, from the students' copy to the grades.

use partwise_classroom::exercise::{Answer, PreparedExercise, TableRule};
use partwise_classroom::sheet::{Decisions, HandIn, Marker, Results, check, exercise_for, submissions};
use partwise_document::{Document, ExerciseKind as Kind, Sheet, SheetQuestion};
use partwise_formats::project::headings_only;
use partwise_formats::sheet::{for_students, version, without_solution};
use partwise_formats::{course, examples, lms, toml};

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../tests/fixtures/format-1/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn week() -> Document {
    toml::read(&fixture("sheet.toml")).unwrap()
}

fn sheet() -> Sheet {
    week().sheet.unwrap()
}

fn solved_by(name: &str) -> HandIn {
    let solution = |(index, question)| {
        PreparedExercise::new(&exercise_for(question, index, name).unwrap()).unwrap().solution().map(Some).unwrap()
    };
    let answers = sheet().questions.iter().enumerate().map(solution).collect();
    HandIn { title: "Week 3".into(), version: version(&sheet()), name: name.into(), answers, seen: Vec::new() }
}

fn with(mut hand_in: HandIn, index: usize, text: &str) -> HandIn {
    hand_in.answers[index] = Some(Answer::Text(text.into()));
    hand_in
}

fn results(document: &Document, files: &[(&str, String)], decisions: &Decisions) -> Results {
    let marker = Marker::new(document).unwrap();
    let upload = lms::read(files.iter().map(|(path, text)| (path.to_string(), text.clone().into())).collect()).unwrap();
    let marked = submissions(&marker, upload.files).into_iter().map(|submission| {
        let marks = submission.hand_in.as_ref().map(|hand_in| marker.mark(hand_in)).unwrap_or_default();
        (submission, marks)
    });
    Results::new(&marker.sheet, &Vec::from_iter(marked), decisions)
}

fn scores(results: &Results) -> Vec<(&str, Option<u32>)> {
    results.students.iter().map(|student| (&*student.name, student.score())).collect()
}

fn set_aside(results: &Results) -> Vec<(&str, &str)> {
    results.set_aside.iter().map(|file| (&*file.path, &*file.why.code)).collect()
}

#[test]
fn every_built_in_can_be_assessed_without_giving_its_solution_away() {
    for name in course::names() {
        let question = SheetQuestion::new(course::open(name).unwrap());
        check(&question, 0, true).unwrap_or_else(|error| panic!("{name}: {error}"));
        let (own, copy) = (&question.document, without_solution(&question).document);
        let (text, exercise) = (toml::write(&copy), own.exercise.as_ref().unwrap());
        let mut secrets = [&exercise.hints[..], std::slice::from_ref(&exercise.explanation), &own.calls].concat();
        for fault in own.faults.iter().filter(|_| exercise.kind != Kind::Mutant) {
            secrets.push(fault.name.clone());
            secrets.extend(exercise.kind.hides_code().then(|| fault.replace.clone()));
        }
        for secret in secrets.iter().filter(|secret| secret.len() > 5 && !exercise.prompt.contains(*secret)) {
            assert!(!text.contains(secret), "{name} gives away {secret}:\n{text}");
        }
        assert!(copy.models.len() <= 1 && copy.junit.is_empty() && copy.reference.is_empty(), "{name}");
        assert_eq!(without_solution(&SheetQuestion::new(copy.clone())).document, copy, "{name}");

        // The student is told how the right answer was read, and how a wrong one was.
        let (own, copy) = (PreparedExercise::new(own).unwrap(), PreparedExercise::new(&copy).unwrap());
        let reading = copy.reading(&own.solution().unwrap()).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(reading.len() <= 2, "{name}: {reading:?}");
    }
}

#[test]
fn the_students_copy_has_the_same_version_and_cannot_mark() {
    let copy = toml::read(&toml::write(&for_students(&week()).unwrap())).unwrap();
    assert_eq!(version(copy.sheet.as_ref().unwrap()), version(&sheet()));
    assert_eq!(Marker::new(&copy).err().unwrap().message.code, "week.students-copy");

    let changed = |change: fn(&mut Sheet)| {
        let mut other = sheet();
        change(&mut other);
        version(&other) != version(&sheet())
    };
    assert!(!changed(|it| (it.questions[1].points, it.questions[1].document.title) = (7, "Pizza".into())));
    assert!(!changed(|it| it.questions[4].document.faults.truncate(1)));
    assert!(changed(|it| it.questions.swap(0, 1)));
    assert!(changed(|it| it.questions[1].document.models[0].constraints = "[Size] <> \"large\";".into()));
}

#[test]
fn a_question_is_drawn_from_the_name_however_that_is_typed() {
    let drawn = |name: &str| exercise_for(&sheet().questions[2], 2, name).unwrap();
    assert_eq!(drawn("Student One"), drawn(" one,  STUDENT "));
    let models: std::collections::HashSet<_> =
        (0..40).map(|number| toml::write(&drawn(&format!("s{number}")))).collect();
    assert!(models.len() > 35, "{}", models.len());
}

#[test]
fn a_hand_in_of_format_1_keeps_its_marks() {
    let file = fixture("hand-in.partwise.txt");
    let hand_in = HandIn::all_in(&file).next().unwrap().unwrap();
    assert_eq!((&*hand_in.name, &*hand_in.title, &hand_in.seen), ("Student 7", "Week 3", &vec![3]));
    let results = results(&week(), &[("a.txt", file)], &Decisions::default());
    assert_eq!(results.students[0].marks, [200, 160, 100, 83, 311].map(Some));

    let forms: Vec<Answer> = serde_json::from_str(&fixture("answers.json")).unwrap();
    let names = ["coffee-all", "ticket-ages", "leap-years", "trips-revise", "exam-marks", "pool-entry", "late-fine"];
    assert_eq!(forms.len(), names.len());
    for (name, answer) in names.into_iter().zip(forms) {
        assert!(PreparedExercise::new(&course::open(name).unwrap()).unwrap().mark(&answer).unwrap().passed, "{name}");
    }
}

#[test]
fn a_code_survives_a_mail_and_a_damaged_one_is_refused() {
    let own = solved_by("Student 1");
    let code = own.code().unwrap();
    let wrapped: Vec<_> = code.as_bytes().chunks(60).map(|line| str::from_utf8(line).unwrap()).collect();
    let read = |text: &str| Vec::from_iter(HandIn::all_in(text).map(|it| it.map_err(|error| error.message.code)));
    assert_eq!(read(&format!("Hello,\r\n{}\r\nThanks. Bye", wrapped.join("\r\n"))), [Ok(own.clone())]);
    assert_eq!(read(&code[..code.len() - 20]), [Err("week.damaged".into())]);
    assert_eq!(read(&code.replace("in.1.", "in.2.")), [Err("week.newer".into())]);
    let huge = partwise_formats::link::pack(&format!("{{\"name\": \"{}\"}}", "a".repeat(5_000_000)));
    assert_eq!(read(&format!("partwise-hand-in.1.{huge}.end")), [Err("week.too-large".into())]);
}

#[test]
fn what_cannot_be_marked_is_listed_and_is_no_zero() {
    let file = |hand_in: HandIn| hand_in.file().unwrap();
    let moodle = |name: &str, id| format!("{name}_{id}_assignsubmission_file/week.partwise.txt");
    let paths = [moodle("Ada First", 11), moodle("Bo Second", 12), moodle("Cy Third", 13)];
    let files = [
        (&*paths[0], file(solved_by("first, ada"))),
        (&*paths[1], file(solved_by("Ada First"))),
        (&*paths[2], file(HandIn { version: "0".into(), ..solved_by("Cy Third") })),
        ("again.txt", file(solved_by("Student 4"))),
        ("copy of again.txt", file(solved_by("Student 4"))),
        ("early.txt", file(with(solved_by("Student 5"), 1, "A1 B1 C1"))),
        ("empty.txt", String::new()),
        ("late.txt", file(solved_by("student 5"))),
        ("letter.txt", "I was ill.".into()),
        ("unclear.txt", file(with(solved_by("Student 6"), 2, "about twenty"))),
    ];
    let first = results(&week(), &files, &Decisions::default());
    assert_eq!(scores(&first), [("Ada First", Some(1000)), ("Student 4", Some(1000)), ("Student 6", None)]);
    let listed = [
        (&*paths[1], "week.other-name"),
        (&*paths[2], "week.other-version"),
        ("early.txt", "week.several"),
        ("empty.txt", "week.empty"),
        ("late.txt", "week.several"),
        ("letter.txt", "week.no-code"),
    ];
    assert_eq!(set_aside(&first), listed);

    let accepted = [first.set_aside[4].key.clone().unwrap()].into();
    let marks = [(first.students[2].keys[2].clone(), 50), (first.students[0].keys[0].clone(), 0)].into();
    let reversed = Vec::from_iter(files.iter().rev().cloned());
    let decided = results(&week(), &reversed, &Decisions { marks, accepted });
    assert_eq!(Vec::from_iter(scores(&decided).into_iter().flat_map(|it| it.1)), [800, 1000, 1000, 950]);
}

#[test]
fn the_commonest_mistake_comes_first() {
    let pizza = ["A2 B1 C1", "A1 B1 C1", "A3 B1 C1", "A2 B2 C1", "A2 B1 C2"];
    let hand_in = |number: usize| {
        let forgotten = [2, 2, 4, 2, 9][number % 5];
        let rows: Vec<_> = (0..5).filter(|&row| row != forgotten).map(|row| pizza[row]).collect();
        ("class.txt", with(solved_by(&format!("s{number}")), 1, &rows.join("\n")).code().unwrap())
    };
    let results = results(&week(), &Vec::from_iter((0..10).map(hand_in)), &Decisions::default());
    let mistakes = results.mistakes(&sheet()).into_iter().map(|it| (it.question, it.count, it.text.to_string()));
    let expected = [(1, 6, "No test has Size: large.".into()), (1, 2, "No test has Service: deliver.".into())];
    assert_eq!(Vec::from_iter(mistakes), expected);
}

#[test]
fn an_endless_test_is_left_to_the_lecturer_and_holds_up_nobody() {
    let class = |body: &str| {
        let tests: String = (0..50).map(|number| format!("@Test void t{number}() {{ {body} }}\n")).collect();
        format!("import org.junit.jupiter.api.Test;\nclass BusTest {{ {tests} }}")
    };
    let hand_in = |name, body| ("class.txt", with(solved_by(name), 4, &class(body)).code().unwrap());
    let files = [
        hand_in("s1", "while (Bus.fare(1, true) == 0) {}"),
        hand_in("s2", "String s = \"a\"; while (true) s += s;"),
        ("class.txt", solved_by("s3").code().unwrap()),
    ];
    let results = results(&week(), &files, &Decisions::default());
    assert_eq!([&results.students[0], &results.students[2]].map(|student| student.marks[4]), [None, Some(400)]);
    assert_eq!(results.students[1].answers[4].earned, 0);
}

#[test]
fn a_plain_file_answers_a_single_exercise() {
    for (name, text) in [
        ("coffee-all", "24\r\n"),
        ("ticket-ages", "65"),
        ("ticket-ages", "age = 65"),
        ("parcel-limits", "weight: 0 0,1 5 5,1 20 20,1\rDAYS = {0, 1, 7, 8}"),
        ("leap-years", "TFT\nFTT\nFTF\nFFT"),
    ] {
        let results = results(&course::open(name).unwrap(), &[("class/s1.txt", text.into())], &Decisions::default());
        assert_eq!(scores(&results), [("s1", Some(100))], "{name}: {results:?}");
    }
}

#[test]
fn any_table_with_the_right_outcomes_passes() {
    let mut document = course::open("pool-entry").unwrap();
    document.exercise.as_mut().unwrap().limit = 0;
    let (prepared, texts) = (PreparedExercise::new(&document).unwrap(), ["Free", "Half price", "Full price"]);
    let cases: Vec<_> = (0..8_u16).map(|bits| [bits >> 2, bits >> 1 & 1, bits & 1]).collect();
    let truth = |case: &[u16; 3]| texts[if case[0] == 0 { 0 } else { 1 + usize::from(case[1] & case[2]) }];
    let holds =
        |blocks: &[u16], case: &[u16; 3]| blocks.iter().zip(case).all(|(own, it)| own == it || *own == u16::MAX);
    let (mut rng, mut passed) = (fastrand::Rng::with_seed(17), 0);
    for _ in 0..400 {
        let rule = |case: &[u16; 3]| {
            let blocks = case.map(|block| if rng.u8(..9) == 0 { u16::MAX } else { block }).into();
            (rng.u8(..12) > 0).then(|| TableRule { blocks, outcomes: vec![truth(case).into()] })
        };
        let rules: Vec<_> = cases.iter().filter_map(rule).collect();
        let is_right = cases.iter().all(|case| {
            let said: Vec<_> = rules.iter().filter(|rule| holds(&rule.blocks, case)).collect();
            !said.is_empty() && said.iter().all(|rule| rule.outcomes == [truth(case)])
        });
        let marking = prepared.mark(&Answer::Table(rules.clone())).unwrap();
        assert_eq!((marking.passed, marking.earned(1) == 100), (is_right, is_right), "{rules:?}");
        passed += usize::from(is_right);
    }
    assert!((20..380).contains(&passed), "{passed}");
}

#[test]
fn part_marks_of_a_suite_are_the_share_of_pairs_times_that_of_sound_tests() {
    let model = "[[models]]\nconstraints = 'IF [P] = \"a\" THEN [Q] <> \"a\";'\ncharacteristics = [\
        { name = 'P', blocks = ['a', 'b', 'c'] }, { name = 'Q', blocks = ['a', 'b'] }, { name = 'R', blocks = ['a', 'b'] }]";
    let prepared = PreparedExercise::new(&toml::read(&format!("format = 1\n[exercise]\n{model}")).unwrap()).unwrap();
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let rows: Vec<_> = (0..rng.usize(1..12)).map(|_| [rng.u8(1..4), rng.u8(1..3), rng.u8(1..3)]).collect();
        let sound: Vec<_> = rows.iter().filter(|row| row[..2] != [1, 1]).collect();
        let pairs = sound.iter().flat_map(|row| [(0, 1), (0, 2), (1, 2)].map(|(a, b)| (a, b, row[a], row[b])));
        let expected = 300 * std::collections::HashSet::<_>::from_iter(pairs).len() * sound.len() / (15 * rows.len());
        let text: String = rows.iter().map(|[p, q, r]| format!("A{p} B{q} C{r}\n")).collect();
        assert_eq!(prepared.mark(&Answer::Text(text.clone())).unwrap().earned(3) as usize, expected, "{text}");
    }
}

#[test]
fn junit_tests_without_a_model_are_judged_by_one_class_and_the_faults() {
    let source = "class Lift { static boolean fits(int kg) { return Scale.rounded(kg) > 600 ? false : true; } }
        class Scale { static int rounded(int kg) { if (kg < 0) return 0; return kg; } }";
    let fault = "[[faults]]\nname = 'early'\nreplace = '> 600'\nwith = '>= 600'";
    let document =
        toml::read(&format!("format = 1\nsource = '''{source}'''\n{fault}\n[exercise]\nkind = 'junit'")).unwrap();
    let earned = |kg: u32| {
        let body = format!("assertTrue(Lift.fits({kg})); assertFalse(Lift.fits(601));");
        let class = format!(
            "import static org.junit.Assert.*; public class T {{ @org.junit.Test public void t() {{ {body} }} }}"
        );
        PreparedExercise::new(&document).unwrap().mark(&Answer::Text(class)).unwrap().earned(1)
    };
    assert_eq!([earned(5), earned(600)], [50, 100]);
}

#[test]
fn the_headings_of_every_example_compile() {
    let errors = |source: &str| {
        let program = partwise_java::Program::compile(source);
        let of_classes = program.classes().flat_map(|(_, class)| class.problems.clone());
        let all = of_classes.chain(program.methods().flat_map(|(_, method)| method.problems.clone()));
        Vec::from_iter(all.filter(|problem| problem.is_error()).map(|problem| problem.to_string()))
    };
    let sources = examples::all().iter().map(|(name, _)| examples::open(name).unwrap().source);
    for source in sources.filter(|source| errors(source).is_empty()) {
        let headings = headings_only(&source, "");
        assert_eq!(errors(&headings), [""; 0], "{headings}");
    }
}

#[test]
fn a_students_project_is_one_answer() {
    let document = course::open("queue-junit").unwrap();
    let path = |name: &str| format!("Ada First_11_assignsubmission_file/{name}");
    let paths = ["pom.xml", "Ring.java", "RingTest.java", "notes.txt"].map(path);
    let texts = ["<project/>".into(), document.source.replace("[3]", "[4]"), document.junit.clone(), String::new()];
    let files = Vec::from_iter(paths.iter().map(String::as_str).zip(texts));
    let results = results(&document, &files, &Decisions::default());
    assert_eq!(scores(&results), [("Ada First", Some(100))]);
    assert_eq!(set_aside(&results), [(&*paths[0], "week.not-this-form")]);
}
