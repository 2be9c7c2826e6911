//! Suites are read from what people type, or else get an error at its place.

use partwise_combinatorics::FREE;
use partwise_document::{Block, Model};
use partwise_formats::pict;
use partwise_formats::table::{Change, Input, ReadSuite, Signature, ValueKind, amend, read_answer, read_suite};

fn model(characteristics: &str) -> Model {
    pict::read(characteristics, pict::Syntax::default()).unwrap().document.models.remove(0)
}

/// The rows of a text that has been read in full.
fn rows(model: &Model, text: &str) -> Vec<Vec<u16>> {
    answer(model, text, &Signature::default()).rows.into_iter().map(|row| row.blocks).collect()
}

fn answer(model: &Model, text: &str, signature: &Signature) -> ReadSuite {
    let suite = read_answer(model, text, '~', signature).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert!(!suite.problems.iter().any(|problem| problem.is_error()), "{}\n{text}", suite.problems[0]);
    suite
}

fn signature(inputs: &[(&str, ValueKind)]) -> Signature {
    let inputs = inputs.iter().map(|(name, kind)| Input { name: (*name).into(), kind: kind.clone() });
    Signature { class: "Fee".into(), function: "f".into(), inputs: inputs.collect() }
}

/// The code of a text's first error, and the text at its place.
fn refusal<'t>(model: &Model, text: &'t str, signature: &Signature) -> (String, &'t str) {
    let problems = read_answer(model, text, '~', signature).map_or_else(|error| vec![error], |suite| suite.problems);
    let error =
        problems.into_iter().find(|problem| problem.is_error()).unwrap_or_else(|| panic!("no error in\n{text}"));
    (error.message.code.replace("suite.", ""), error.place.span.map_or("", |span| &text[span.range()]))
}

#[test]
fn hand_ins_give_the_clean_result() {
    let model = model("Letter: A, B\nNumber: 1, 2, 3\nLast one: x, y");
    for text in [
        "A,1,y\nB,3,x",
        "My tests\n\nNo.;LAST ONE;letter;Number;Expected\n1;y;a;1,0;ok\n;;;;\n2;X;B; 3 ;ok\n\nTotal: 2",
        "1\tA\t1\ty\r\n2\tB\t3\tx\r\n",
        "Ａ, １, y.\nB, 3, x.",
        "y, A, 1\nx, B, 3",
        "Letter,Number,Last one\nA,1,y\nB,3,x\nTotal,4,",
        "## Suite\n| # | Letter | Number | Last one |\n|--:|---|---|---|\n| 1 | **A** | 1 | y |\n| 2 | B | 3 | x |",
        "T1: (A, 1, y), T2: (B, 3, x)",
        "A1 B1 C2\nc1 a2 b3",
        "1. A1B1C2\n2. A2B3C1",
        "(C1b1, C2b1, C3b2)\n(C1b2, C2b3, C3b1)",
        "Letter  Number  Last one\nA       1       y\nB       3       x",
        "[[\"A\", 1, \"y\"], [\"B\", 3, \"x\"]]",
        "|Letter|Number|Last one|\n|:-:|:-|-|\n|A|1|y|\n|B|3|x|",
        "\\textbf{Last one} & \\textbf{Letter} & \\textbf{Number}\\\\\ny & A & 1\\\\\nx & B & 3\\\\",
        "Last one Letter Number\ny A 1\nx B 3",
        "A suite for ECC\nAna Silva, 12345\n2027-01-02\n\nA,1,y\nB,3,x",
        "Question 3\nA 1 y\nB 3 x",
        "# mine\nA1 B1 C2 // base\n// A1 B2 C1\n/* A2 B2 C1\nA2 B1 C1 */\nA2 B3 C1 # last",
        "А1 В1 С2\nа2 в3 с1",
        "A1 A, B1 1, C2 y\nA2 (B), B3 Number: 3, C1 x",
        "- A1 B1 C2 (base)\n- A2 B3 C1 - varies all",
        "Base: A1 B1 C2\nTest 2: A2 B3 C1",
        "TC01,A,1,y\nTC07,B,3,x",
        "smoke,A,1,y,ok\nslow,B,3,x,fails",
        "4,A,1,y\n9,B,3,x",
        ",A,1,y,\n,B,3,x,",
        "T = {\n  (A, 1, y),\n  (B, 3, x)\n}",
        "(Letter, Last one, Number)\n(A, y, 1)\n(B, x, 3)",
        "Letter, Last one, Number\n(A, y, 1)\nA2 B3 C1",
        "Letter,Number,Last one\n1,A,1,y\n2,B,3,x",
        "Test case Letter Number Last one Expected result\nT1 A 1 y all is well\nT2 B 3 x no",
        "Letter = A\nNumber = 1\nLast one = y\n\nLetter = B\nNumber = 3\nLast one = x",
        "Letter=A Number=1 Last one=y\nLetter=B Number=3 Last one=x",
        "Letter, Number, Last one\n1. A, 1, y\n2. B, 3, x",
        "```json\n[[\"A\", 1, \"y\"], [\"B\", 3, \"x\"]]\n```",
        "Letter, Number, Last one\nA, 1, y (base)\nB, 3, x // the other",
        "Letter\tNumber\tLast one\nA\t1\ty # one\nB\t3\tx\nTotal\t2\n# checked",
        "Letter = A, Number = 1, Last one = y\nNumber = 3, Letter = B, Last one = x\nTotal 2\n# checked",
        "\\rowcolor{gray} $A$ & $1$ & y \\\\\n\\iffalse\nA & 2 & y \\\\\n\\fi\nB & 3 & x \\\\",
        "A | 1 | y\nB | 3 | x",
        "+--------+--------+----------+\n| Letter | Number | Last one |\n+---+---+---+\n| A | 1 | y |\n| B | 3 | x |",
        "\"A\",\"1\",\"y\"\r\n\"B\",\"3\",\"x\"",
        "A,2,y -> A,1,y\nB, 3, x -> some result",
        "A1 B1 C2, A2 B3 C1",
        "A, 1, y; B, 3, x",
        "A1-B1-C2\nA2-B3-C1",
        "a₁ b₁ c₂\na₂ b₃ c₁",
        "[('A', 1, 'y'), ('B', 3, 'x')]",
        "TR = {(A, 1, y), (B, 3, x)}",
        "{A, 1, y}\n{B, 3, x}",
        "<A, 1, y>, <B, 3, x>",
        "(“A”, 1, “y”)\n(„B“, 3, «x»)",
        "(A, 1, y), (B, 3, x",
        "(A, 1, y, (B, 3, x)",
        "(A, 1, y), B, 3, x)",
        "(A, 1, y)\nB, 3, x",
        "1. Letter=A, Number=1, Last one=y\n2. Last one=x, Letter=B, Number=3",
        "T1: (Letter: A, Number: 1, Last one: y)\nT2: (Letter: B, Number: 3, Last one: x)",
        "\tT1\tT2\nLetter\tA\tB\nLast one\ty\tx\nNumber\t1\t3",
    ] {
        assert_eq!(rows(&model, text), [[0, 0, 1], [1, 2, 0]], "{text}");
    }
    assert_eq!(rows(&model, "A,y\nB,x"), [[0, FREE, 1], [1, FREE, 0]]);
    assert_eq!(rows(&model, "A1 C2\nB3"), [[0, FREE, 1], [FREE, 2, FREE]]);
}

#[test]
fn columns_that_look_alike_go_by_position_or_header() {
    let switches = model("P: true, false\nQ: no, yes\nR: true, false");
    for text in [
        "TFT\nFTT",
        "VFV\nFVV",
        "101\n011",
        "1 0 1\n0 1 1",
        "TFT (base)\nFTT",
        "P,Q,R\nyes,no,Y\nnein,да,1",
        "WAHR;FALSCH;WAHR\nFALSCH;WAHR;WAHR",
    ] {
        assert_eq!(rows(&switches, text), [[0, 0, 0], [1, 1, 0]], "{text}");
    }
    assert_eq!(read_suite(&switches, "TXT\nFTT", '~').unwrap().rows[0].unknown[0].text, "X");
    assert_eq!(rows(&switches, "C1 C2 C3\n000\n001"), [[1, 0, 1], [1, 0, 0]]);
    let years = answer(&switches, "100\n400\n2000", &signature(&[("year", ValueKind::Whole)])).rows;
    assert_eq!(years[0].values, ["100"]);
    let flags = model("Admin: yes, no\nLogged in: yes, no");
    assert_eq!(rows(&flags, "logged_in?,Admin?\nyes,no"), [[1, 0]]);
    assert_eq!(read_suite(&flags, "Online,Root\nyes,no", '~').unwrap().problems[0].message.code, "suite.not-a-header");
    let digits = model("P: 1, 2\nQ: 1, 2\nR: 1, 2");
    assert_eq!(rows(&digits, "1,2,2,1\n2,1,1,2"), [[1, 1, 0], [0, 0, 1]]);
    let changed = read_suite(&digits, "R,Old,P\n1,2,2\n2,1,1", '~').unwrap();
    assert_eq!(
        (&changed.rows[0].blocks[..], &*changed.problems[0].message.code),
        (&[1, FREE, 0][..], "suite.unknown-column")
    );
    assert_eq!(read_suite(&digits, "1,2\n2,2", '~').unwrap_err().message.code, "suite.ambiguous");
}

#[test]
fn names_may_hold_spaces_and_accents_in_any_spelling() {
    let model = model("Side: > 1, = 1\nDrink: Café noir, Tea");
    assert_eq!(rows(&model, "= 1 Café noir\n> 1 Tea"), [[1, 0], [0, 1]]);
    let mut status = self::model("Age: 0-17, >= 18\nStatus: married");
    status.characteristics[1].blocks.push(Block::named("single, no kids"));
    for text in [
        "Age = 0 - 17, Status = single, no kids\n≥ 18, married",
        "single, no kids 0-17\nmarried ≥ 18",
        "Age,Status\n0-17,single, no kids\n>=18,married",
    ] {
        assert_eq!(rows(&status, text), [[0, 1], [1, 0]], "{text}");
    }
    assert_eq!(rows(&model, "= 1;Cafe\u{301} noir"), [[1, 0]]);
}

#[test]
fn values_are_found_however_they_are_written() {
    let model = model("Amount: small, large\nAge: minor, adult\nMember: true, false");
    let signature =
        signature(&[("amount", ValueKind::Decimal), ("age", ValueKind::Whole), ("member", ValueKind::Truth)]);
    let values = |text| -> Vec<_> {
        answer(&model, text, &signature).rows.into_iter().map(|row| row.values.join("/").replace(',', ".")).collect()
    };
    for text in [
        "amount,age,member\n9.5,30,true\n150.5,1,false",
        "amount;age;member\n9,5;30;true\n150,5;1;false",
        "9,5;30;true\n150,5;1;false",
        "1. 9.5, 30, true\n2. 150.5, 1, false",
        "Test 1: 9.5, 30, true\nTest 2: 150.5, 1, false",
        "assertEquals(4.5, Fee.f(9.5, 30, true));\nf(150.5, 1, false)",
        "amount = 9.5, age = 30, member = true\nage=1, amount=150.5, member=false",
        "amount=9.5 age=30 member=true\nage = 1 amount = 150.5 member = false",
        "A1 B2 C1 (amount=9.5, age=30, member=true)\nA2 B1 C2 -> 150.5, 1, false",
        "small, adult, true: 9.5, 30, true\n(150.5, 1, false) A2 B1 C2",
        "9,5 30 true\n150,5, 1, false",
        "9.5 30 true 4.5\n150.5 1 false 0",
        "Tests of f(amount, age, member)\nf(9.5, 30, true) = 4.5\ndouble fee = f(150.5, 1, false); // f(1, 2, true)",
        "(9.5, 30, true) -> 4.5, (150.5, 1, false) -> (1, 2)",
        "9.5, 30, true; 150.5, 1, false",
        "#\tAmount\tAge\tMember\tCall\tResult\t\n1\tsmall\tadult\ttrue\t(9.5, 30, true)\t4.5\t★ base 1\n2\tlarge\tminor\tfalse\t(150.5, 1, false)\t0.0\tvaries A",
        "1\tsmall\tadult\ttrue\t(9.5, 30, true)\t4.5\t★ base 1\n2\tlarge\tminor\tfalse\t(150.5, 1, false)\t0.0\tvaries A",
        "Test;Input;Expected\nA1 B2 C1;9.5, 30, true;4.5\nA2 B1 C2;150.5, 1, false;0",
        "\tT1\tT2\namount\t9.5\t150.5\nage\t30\t1\nmember\ttrue\tfalse",
        "[{\"amount\": 9.5, \"age\": 30, \"member\": true}, {\"amount\": 150.5, \"age\": 1, \"member\": false}]",
        "class T {\n  @Test void a() { int age = 30; assertEquals(\"f(1)\", 4.5, f(9.5, age, true)); /* f(1, 2, true); */ }\n  \
         @Disabled @Test void b() { f(1, 2, true); }\n  @Test void c() { assertThrows(E.class, () -> f(150.5, 1, false)); }\n}",
    ] {
        assert_eq!(values(text), ["9.5/30/true", "150.5/1/false"], "{text}");
    }
    assert_eq!(values("amount,age,member\n1,2,true"), ["1/2/true"]);
    assert_eq!(values("(1,2,true), (–1,2,true), f(1)"), ["1/2/true", "–1/2/true", "1//"]);
}

#[test]
fn one_input_takes_a_list_of_tests() {
    let (count, text) = (signature(&[("n", ValueKind::Whole)]), signature(&[("s", ValueKind::Text)]));
    let tests = |blocks, text, signature| -> String {
        let rows = answer(&model(blocks), text, signature).rows.into_iter();
        rows.map(|row| format!("{}:{} ", i32::from(row.blocks[0] as i16), row.values.concat())).collect()
    };
    assert_eq!(tests("n: 0, 1, >1", "Question 3\n0\n1\n>1", &count), "0: 1: 2: ");
    for written in [
        "0, 1, 5",
        "0\n1\n5",
        "n\n0\n1\n5",
        "{0; 1; 5}",
        "Test,1,2,3\nn,0,1,5",
        "Test, n\nT1, 0\nT2, 1\nT3, 5 // last, and least",
        "TC1: n = 0, expected = 7\nTC2: n = 1, expected = 7\nTC3: n = 5, expected = 7",
        "Input: 0\nExpected output: 7\n•\t1\nInput: 5",
        "1. 0\n2. 1\n3. 5",
        "1 0\n2 1\n3 5",
        "f(0) 7\nf(1)\nf(5), 9",
    ] {
        assert_eq!(tests("n: 0, 1, >1", written, &count), "-1:0 -1:1 -1:5 ", "{written}");
    }
    assert_eq!(
        tests("K: null, empty, text", "null, \"\", \" \", \"a, b\"", &text),
        "-1:null -1:\"\" -1:\" \" -1:\"a, b\" "
    );
    for written in [
        "empty: \"\"\ntext: \"a\"",
        "K,Input\nempty,\"\"\ntext,\"a\"",
        "A2 \"\"\nA3 (\"a\")",
        "K\ts\nempty\t\"\"\ntext\t\"a\"",
    ] {
        assert_eq!(tests("K: null, empty, text", written, &text), "1:\"\" 2:\"a\" ", "{written}");
    }
    assert_eq!(tests("K: a, b", "\"s\",\"Note\"\n\"null\",\"x\"\n\" \",\"y\"", &text), "-1:null -1:\" \" ");
}

#[test]
fn what_is_left_over_or_has_two_readings_is_an_error_at_its_place() {
    let (blocks, none) = (model("Letter: A, B\nNumber: 1, 2, 3\nLast one: x, y"), Signature::default());
    let (one, two) =
        (signature(&[("n", ValueKind::Whole)]), signature(&[("p", ValueKind::Decimal), ("q", ValueKind::Decimal)]));
    let text = signature(&[("s", ValueKind::Text)]);
    for (written, signature, code, place) in [
        ("A1 A2 B1 C1", &none, "two-blocks", "A2"),
        ("A1 B1 C1\nA2 B2 C2 C1", &none, "two-blocks", "C1"),
        ("A,1,y\nB,3,x\n\nRegards and thanks", &none, "left-over", "Regards and thanks"),
        ("A1 B1 C1\nLeft out:\nA2 B2 C2", &none, "disowned", "Left out:"),
        ("A1 B1 C1\nRemoved: A2 B2 C2", &none, "test-or-not", "Removed:"),
        ("A1 B1 C1\n~~A2 B2 C2~~", &none, "left-over", "~~A2 B2 C2~~"),
        ("A1 B1 foo", &none, "left-over", "foo"),
        ("(A, 1, x), (foo, bar, baz)", &none, "left-over", "foo, bar, baz"),
        ("1 A x\n2 B y\n3 A x", &none, "numbers-or-not", "1"),
        ("A2\nA1 B1 C1\nA1 B2 C2", &none, "test-or-not", "A2"),
        ("A,1,x\nB,2,y,3", &none, "test-or-not", "3"),
        ("Letter,A,B\nNumber,1,2,3\nLast one,x,y", &none, "is-model", "Letter"),
        ("Letter,Number,Last one\nA,1,x\nB,2,y,A,3,x", &none, "cell-count", "B,2,y,A,3,x"),
        ("Letter,Number,Last one\nA,1,x\nsee above,,", &none, "left-over", "see above,,"),
        ("B,2,y\nLetter,Number,Last one\nA,1,x", &none, "test-or-not", "B,2,y"),
        ("[{\"Letter\": \"A\"},\n]", &none, "bad-json", "]"),
        ("A1 B1 C1\nA2 B2 C2 (not tested)", &none, "disowned", "A2 B2 C2 (not tested)"),
        ("A1 B1 C1 (e.g. 64)", &one, "test-or-not", "(e.g. 64)"),
        ("A1 B1 C1, e.g. 64", &one, "test-or-not", "e.g. 64"),
        ("f(30)\n70\nf(7)", &one, "test-or-not", "70"),
        ("s\n\"\"\n\"abc\"\nThanks for reading", &text, "test-or-not", "Thanks for reading"),
        ("Dear Sir", &none, "unreadable", "Dear Sir"),
        ("20231234\n\n5\n30", &one, "test-or-not", "20231234"),
        ("Left out:\nA1 B1 C1\nTests:\nA2 B2 C2", &none, "disowned", "Left out:"),
        ("A1 B1 C1\n## Later\nA2 B2 C2", &none, "left-over", "## Later"),
        ("Letter,Number,Last one,Feasible\nA,1,x,yes\nB,2,y,no", &none, "disowned", "no"),
        ("Letter,Number,Last one\nA,1,x\nBest wishes,from,Tom", &none, "left-over", "Best wishes,from,Tom"),
        ("#,Letter,Number,Last one\n1,A,1,x\n2,B,2,y\n,,3,", &none, "test-or-not", ",,3,"),
        ("class T {\n@Test void a() { f(7); Runnable r = () -> f(8); }\n}", &one, "unknown-call", "f(8)"),
        ("class T {\n@Test void a() { Fee.f(7); Other.f(8); }\n}", &one, "unknown-call", "f(8)"),
        ("class T {\n@Test void a() { assertTrue(f(7) > 0 || f(8) > 0); }\n}", &one, "unknown-call", "f(8)"),
        ("7 tests\n10\n20", &one, "test-or-not", "tests"),
        ("5, 120\n6, 720", &one, "test-or-not", "120"),
        ("5,100", &one, "one-or-several", "5,100"),
        ("7,5 8,5\n4 9", &two, "one-or-several", "7,5 8,5"),
        ("A1 B1 C1 (7)\nA2 B2 C2 (7, 8)", &two, "left-over", "7"),
        ("p,q\n7,5,8\n4,9", &two, "cell-count", "7,5,8"),
        ("Letter,Number,Last one,u,v\nA,1,x,7,8", &two, "unknown-column", "u"),
        ("A1 B1 C1 abc", &text, "test-or-not", "abc"),
        ("abc\n\"de\"\nnull", &text, "test-or-not", "abc"),
        ("s\nabc\n// de", &text, "test-or-not", "// de"),
        ("class T {\n@Test void a() { f(7); if (false) { f(8); } }\n}", &one, "unknown-call", "f(8)"),
        ("class T {\n@Test void a() { f(7); }\nvoid forgotten() { f(8); }\n}", &one, "unknown-call", "f(8)"),
        ("class T {\n@Test void a() { f(\"\"); f(LONG); }\n}", &text, "unknown-call", "f(LONG)"),
    ] {
        assert_eq!(refusal(&blocks, written, signature), (code.into(), place), "{written}");
    }
}

#[test]
fn what_may_be_the_values_of_a_test_is_checked_against_its_blocks() {
    let (model, one) = (model("Age: child, 65+"), signature(&[("years", ValueKind::Whole)]));
    let read = |text| {
        Vec::from_iter(
            answer(&model, text, &one).rows.into_iter().map(|row| (row.blocks[0], row.values.concat(), row.is_unsure)),
        )
    };
    for text in ["Age\tExample\nchild\t7\n65+\t64", "child:\nf(7)\n65+:\nf(64)", "child -> 7\n65+ -> 64"] {
        assert_eq!(read(text), [(0, "7".into(), true), (1, "64".into(), true)], "{text}");
    }
    assert_eq!(read("Age\tExpected price\nchild\t7"), [(0, String::new(), false)]);
    for text in ["Input\tExpected\n7\t0", "Years (whole)\tFare\n7\t0", "Alter;Erwartet\n7;0"] {
        assert_eq!(read(text).into_iter().map(|row| row.1).collect::<Vec<_>>(), ["7"], "{text}");
    }
}

#[test]
fn a_row_of_sums_is_no_test() {
    let (model, inputs) = (model("K: a, b"), signature(&[("name", ValueKind::Text), ("n", ValueKind::Whole)]));
    let table = |last| format!("name,n\nAna,1\nMaria Silva,2\nPeter,4\n{last}");
    let suite = answer(&model, &table("Total,7"), &inputs);
    assert_eq!((suite.rows.len(), &*suite.skipped[0]), (3, "Total,7"));
    assert_eq!(refusal(&model, &table("All,7"), &inputs), ("test-or-not".into(), "All,7"));
    let sum = Signature { function: "sum".into(), ..signature(&[("xs", ValueKind::Items)]) };
    assert_eq!(answer(&model, "sum([1])\nsum([])", &sum).rows.len(), 2);
    assert_eq!(answer(&model, &table("Al,8"), &inputs).rows.len(), 4);
}

#[test]
fn a_change_to_one_test_leaves_the_rest_of_the_text() {
    let (model, none) = (model("Letter: A, B\nNumber: 1, 2, 3\nLast one: x, y"), Signature::default());
    for (text, change, changed) in [
        ("", Change::Add(vec![0, 2, 1]), "A1 B3 C2\n"),
        ("Letter;Number;Last one\nA;1;x", Change::Add(vec![0, 2, 1]), "Letter;Number;Last one\nA;1;x\nA1 B3 C2\n"),
        ("#,Letter,Number,Note\n1,A,7,fine", Change::Set(0, (1, 2)), "#,Letter,Number,Note\n1,A,3,fine"),
        ("A1 B1 C1 // base\nA2 C1", Change::Set(0, (2, 1)), "A1 B1 C2 // base\nA2 C1"),
        ("A1 B1 C1 // base\nA2 C1", Change::Set(1, (1, 1)), "A1 B1 C1 // base\nA2 B2 C1"),
        ("(A, 1, x), (B, 2, y)", Change::Set(1, (0, FREE)), "(A, 1, x), (-, 2, y)"),
        ("(A, 1, x), (B, 2, y)", Change::Remove(0), "(B, 2, y)"),
        ("1. A1 B1 C1\n2. A2 B2 C2\n", Change::Remove(0), "2. A2 B2 C2\n"),
        ("[[\"A\", 1, \"x\"]]", Change::Set(0, (0, 1)), "A2 B1 C1\n// [[\"A\", 1, \"x\"]]\n"),
    ] {
        assert_eq!(amend(&model, text, &none, &change), changed);
    }
    let sizes = self::model("Paper: A2, A1\nInk: red, black");
    assert_eq!(rows(&sizes, &amend(&sizes, "", &none, &Change::Add(vec![0, 1]))), [[0, 1]]);
}

#[test]
fn grouped_digits_name_one_block_or_none() {
    let sizes = model("Size: 1, 1000, 2500, 1.125, 1048576\nInk: a, b");
    for (cell, block) in [("2,500", 2), ("2.500", 2), ("1,125", 3), ("1,048,576", 4), ("1 000", 1), ("1,000.00", 1)] {
        assert_eq!(rows(&sizes, &format!("Size\tInk\n{cell}\tb")), [[block, 1]], "{cell}");
    }
    let unsure = read_suite(&sizes, "Size\tInk\n1,000\tb", '~').unwrap();
    assert_eq!(unsure.rows[0].unknown[0].text, "1,000");
}

#[test]
fn texts_among_the_values_may_hold_spaces_brackets_and_line_breaks() {
    let signature = signature(&[("n", ValueKind::Whole), ("s", ValueKind::Text)]);
    for (cell, text) in [("two words", "two words"), (":(", ":("), ("\"two\nlines\"", "two\nlines")] {
        let table = format!("n,s,Remarks\n1,{cell},checked\n2,x,checked\n");
        let rows = answer(&model("Size: a, b"), &table, &signature).rows;
        assert_eq!(rows.into_iter().map(|row| row.values).collect::<Vec<_>>(), [["1", text], ["2", "x"]]);
    }
}

#[test]
fn an_unknown_cell_is_named_and_its_row_stays() {
    let (model, text) =
        (model("Size: small, large\nInk: black, red\nSide: a, b"), "Size\tInk\tSdie\nsmall\tblakc\ta\n");
    let suite = read_suite(&model, text, '~').unwrap();
    let problem = &suite.rows[0].unknown[0].problem;
    assert_eq!(&text[problem.place.span.unwrap().range()], "blakc");
    assert!(problem.to_string().ends_with("“black”?") && suite.problems[0].to_string().ends_with("“Side”?"));
    assert_eq!(suite.rows[0].names(&model), ["small", "blakc", ""]);
    assert_eq!(read_suite(&model, "Dear Sir", '~').unwrap_err().message.code, "suite.unreadable");
}
