//! Exports keep text as text, and suites are read back from them and from what people type.

mod common;

use common::{outcomes, random_model};
use fastrand::Rng;
use partwise_cover::FREE;
use partwise_document::{
    Characteristic, Document, Model, locate, pict,
    table::{Format, Signature, export, read_answer, read_suite},
};

fn model(characteristics: &str) -> Model {
    pict::read(characteristics, pict::Syntax::default()).unwrap().document.models.remove(0)
}

fn rows(model: &Model, text: &str) -> Vec<Vec<u16>> {
    let suite = read_suite(model, text, '~').unwrap_or_else(|error| panic!("{error}\n{text}"));
    suite.rows.into_iter().map(|row| row.blocks).collect()
}

#[test]
fn every_export_reads_back() {
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let mut model = random_model(rng);
        _ = model.add_blocks(0, common::word(rng));
        let mut suite: Vec<_> = outcomes(&model).into_iter().map(|(row, _)| row).collect();
        rng.shuffle(&mut suite);
        suite.truncate(rng.usize(1..8));
        let header: Vec<_> = model.characteristic_names().collect();
        for &format in Format::ALL {
            let text = export(format, &header, suite.iter().map(|row| model.row_names(row)));
            assert_eq!(rows(&model, &text), suite, "{text}");
        }
    }
}

#[test]
fn awkward_names_stay_text() {
    let row = ["=1+1", "<script>", "a|b", "-1", "x, \"y\""].map(String::from).to_vec();
    let written = |format| export(format, &["a", "b", "c", "d", "a"], [row.clone()]);
    assert_eq!(written(Format::Plain), "a\tb\tc\td\ta\n=1+1\t<script>\ta|b\t-1\tx, \"y\"\n");
    assert!(written(Format::Spreadsheet).contains("\n'=1+1\t<script>\ta|b\t-1\t"));
    assert_eq!(written(Format::Csv), "\u{feff}a,b,c,d,a\r\n'=1+1,<script>,a|b,-1,\"x, \"\"y\"\"\"\r\n");
    assert!(written(Format::Markdown).contains("| =1+1 | &lt;script> | a\\|b | -1 |"));
    assert!(written(Format::Latex).contains("=1+1 & \\textless{}script\\textgreater{} & a\\textbar{}b & -1 &"));
    let json: serde_json::Value = serde_json::from_str(&written(Format::Json)).unwrap();
    assert_eq!([&json[0]["a"], &json[0]["a_"]], ["=1+1", "x, \"y\""]);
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
        "A,1,y\nB,3,x\n\nRegards, and thanks",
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
    for text in ["TFT\nFTT", "VFV\nFVV", "101\n011", "1 0 1\n0 1 1", "WAHR;FALSCH;WAHR\nFALSCH;WAHR;WAHR"] {
        assert_eq!(rows(&switches, text), [[0, 0, 0], [1, 1, 0]], "{text}");
    }
    assert_eq!(read_suite(&switches, "TXT\nFTT", '~').unwrap().rows[0].unknown[0].text, "X");
    let flags = model("Admin: yes, no\nLogged in: yes, no");
    assert_eq!(rows(&flags, "logged_in?,Admin?\nyes,no"), [[1, 0]]);
    assert_eq!(read_suite(&flags, "Online,Root\nyes,no", '~').unwrap().warnings[0].message.code, "suite.not-a-header");
    let digits = model("P: 1, 2\nQ: 1, 2\nR: 1, 2");
    assert_eq!(rows(&digits, "1,2,2,1\n2,1,1,2"), [[1, 1, 0], [0, 0, 1]]);
    assert_eq!(rows(&digits, "R,Old,P\n1,2,2\n2,1,1"), [[1, FREE, 0], [0, FREE, 1]]);
    assert_eq!(read_suite(&digits, "1,2\n2,2", '~').unwrap_err().message.code, "suite.ambiguous");
}

#[test]
fn names_may_hold_spaces_and_accents_in_any_spelling() {
    let model = model("Side: > 1, = 1\nDrink: Café noir, Tea");
    assert_eq!(rows(&model, "= 1 Café noir\n> 1 Tea"), [[1, 0], [0, 1]]);
    assert_eq!(rows(&model, "= 1;Cafe\u{301} noir"), [[1, 0]]);
}

#[test]
fn values_are_found_however_they_are_written() {
    let model = model("Amount: small, large\nAge: minor, adult\nMember: true, false");
    let signature = Signature { function: "f", inputs: &["amount".into(), "age".into(), "member".into()] };
    let values = |text| -> Vec<_> {
        let rows = read_answer(&model, text, '~', signature).unwrap().rows;
        rows.into_iter().map(|row| row.values.join("/").replace(',', ".")).collect()
    };
    for text in [
        "amount,age,member\n9.5,30,true\n150.5,1,false",
        "amount;age;member\n9,5;30;true\n150,5;1;false",
        "9,5;30;true\n150,5;1;false",
        "1. 9.5, 30, true\n2. 150.5, 1, false",
        "Test 1: 9.5, 30, true\nTest 2: 150.5, 1, false",
        "assertEquals(4.5, Fee.f(9.5, 30, true));\nf(150.5, 1, false)",
        "amount = 9.5, age = 30, member = true\nage=1, amount=150.5, member=false",
    ] {
        assert_eq!(values(text), ["9.5/30/true", "150.5/1/false"], "{text}");
    }
    assert_eq!(values("(3000, FR, false)"), ["3000/FR/false"]);
    assert_eq!(values("amount,age,member\n1,2,true"), ["1/2/true"]);
    assert_eq!(values("(1,2,true), (–1,2,true), (1,2), f(1)"), ["1/2/true", "–1/2/true", "1/2/", "1//"]);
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
    let signature = Signature { function: "f", inputs: &["n".into(), "s".into()] };
    for (cell, text) in [("two words", "two words"), (":(", ":("), ("\"two\nlines\"", "two\nlines")] {
        let table = format!("n,s,Remarks\n1,{cell},checked\n2,x,checked\n");
        let rows = read_answer(&model("Size: a, b"), &table, '~', signature).unwrap().rows;
        assert_eq!(rows.into_iter().map(|row| row.values).collect::<Vec<_>>(), [["1", text], ["2", "x"]]);
    }
}

#[test]
fn a_long_suite_is_cut_as_its_start_is() {
    let (first, second) = ("a".repeat(500), "b, ".repeat(200) + "c");
    let model = Model { characteristics: vec![Characteristic::new("P", &[&first, &second])], ..Model::default() };
    let suite: Vec<_> = (0..200).map(|row| vec![row % 2]).collect();
    for format in [Format::Csv, Format::Json] {
        assert_eq!(rows(&model, &export(format, &["P"], suite.iter().map(|row| model.row_names(row)))), suite);
    }
}

#[test]
fn an_unknown_cell_is_named_and_its_row_stays() {
    let (model, text) =
        (model("Size: small, large\nInk: black, red\nSide: a, b"), "Size\tInk\tSdie\nsmall\tblakc\ta\n");
    let suite = read_suite(&model, text, '~').unwrap();
    let problem = &suite.rows[0].unknown[0].problem;
    assert_eq!(&text[problem.place.span.unwrap().range()], "blakc");
    assert!(problem.to_string().ends_with("“black”?") && suite.warnings[0].to_string().ends_with("“Side”?"));
    assert_eq!(suite.rows[0].names(&model), ["small", "blakc", ""]);
    assert_eq!(read_suite(&model, "Dear Sir", '~').unwrap_err().message.code, "suite.unreadable");
}

#[test]
fn no_damaged_file_makes_a_reader_panic() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let model = random_model(rng);
        let document = Document { models: vec![model.clone()], ..Document::default() };
        let header: Vec<_> = model.characteristic_names().collect();
        let rows = outcomes(&model).into_iter().take(3).map(|(row, _)| model.row_names(&row));
        let suite = export(Format::ALL[rng.usize(..Format::ALL.len())], &header, rows);
        for whole in [suite, document.to_toml(), pict::write(&document, 0).unwrap().text] {
            let mut text: Vec<char> = whole.chars().collect();
            for _ in 0..rng.usize(1..5) {
                let at = rng.usize(..text.len());
                text[at] = rng.choice("\n\r\0\t\"'\\,;:|([{}])é \u{feff}".chars().collect::<Vec<_>>()).unwrap();
            }
            let text: String = text.into_iter().collect();
            let rows = read_suite(&model, &text, '~').unwrap_or_default().rows;
            let mut spans: Vec<_> = rows.iter().map(|row| row.span).collect();
            let problems = pict::read(&text, pict::Syntax::of(&text)).err().unwrap_or_default();
            spans.extend(problems.iter().map(|problem| problem.place.span));
            for model in Document::from_toml(&text).unwrap_or_default().models.iter().take(1) {
                spans.extend(model.compile().err().iter().flatten().map(|problem| locate(&text, 0, problem.place)));
            }
            assert!(spans.iter().flatten().all(|span| text.get(span.range()).is_some()), "{text:?}");
        }
    }
}
