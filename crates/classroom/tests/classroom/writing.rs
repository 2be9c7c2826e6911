//! However a suite is written, it passes only if it meets the criterion; and what Partwise writes, it reads.

use crate::by;
use fastrand::Rng;
use partwise_classroom::grade::Grader;
use partwise_classroom::report;
use partwise_document::{Criterion, Document, LabelStyle, Selection, block_label};
use partwise_formats::{examples, toml, workbook};
use std::collections::BTreeSet;

/// A characteristic of one input: its name, the input's type and name, and each block's name, condition and values.
type Input =
    (&'static str, &'static str, &'static str, &'static [(&'static str, &'static str, &'static [&'static str])]);

#[rustfmt::skip]
const INPUTS: [Input; 6] = [
    ("Side a", "int", "a", &[("> 1", "a > 1", &["2", "3", "2027"]), ("= 1", "a == 1", &["1"]), ("< 1", "a < 1", &["0", "-4"])]),
    ("Count", "int", "n", &[("1", "n == 1", &["1"]), ("2", "n == 2", &["2"]), ("3", "n == 3", &["3"]), ("other", "otherwise", &["0", "4", "12"])]),
    ("Price", "double", "price", &[("low", "price < 10", &["0.5", "3"]), ("very high", "otherwise", &["10.25", "600"])]),
    ("Member", "boolean", "member", &[("true", "member", &["true"]), ("false", "!member", &["false"])]),
    ("Name", "String", "s", &[("empty", "s.isEmpty()", &["\"\""]), ("short", "s.length() == 1", &["\" \"", "\"x\""]), ("long", "s.length() > 1", &["\"Total\"", "\"a, b\""])]),
    ("Digits", "int", "k", &[("1", "k < 10", &["2", "7"]), ("2", "k >= 10", &["10", "99"])]),
];

fn document(inputs: &[Input]) -> Document {
    let parameters: Vec<_> = inputs.iter().map(|(_, ty, name, _)| format!("{ty} {name}")).collect();
    let mut text = format!(
        "source = 'class F {{ static int f({}) {{ return 0; }} }}'\nfunction = 'F.f'\n[[models]]\n",
        parameters.join(", ")
    );
    text += if inputs.iter().any(|input| input.1 == "String") { "assume = 's != null'\n" } else { "" };
    for (name, _, _, blocks) in inputs {
        let blocks: Vec<_> =
            blocks.iter().map(|(name, when, _)| format!("{{ name = '{name}', when = '{when}' }}")).collect();
        text += &format!("[[models.characteristics]]\nname = '{name}'\nblocks = [{}]\n", blocks.join(", "));
    }
    toml::read(&text).unwrap()
}

fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())].clone()
}

/// Writes `rows` in a random form. `lacking` is a test that they do not have, which may be mentioned all the same.
fn written(rng: &mut Rng, inputs: &[Input], rows: &[Vec<usize>], lacking: Option<&Vec<usize>>) -> String {
    let (notation, separator) = (rng.u8(..8), pick(rng, &["\t", ";", ",", ", ", " ", " | "]));
    let has_header = notation < 4 && rng.bool();
    let (numbering, has_remarks, is_bracketed) =
        (rng.u8(..5), rng.u8(..4) == 0, !has_header && notation < 3 && rng.u8(..4) == 0);
    let cells = |rng: &mut Rng, row: &[usize], claims: &[usize]| -> Vec<String> {
        let each = |write: &mut dyn FnMut(usize) -> String| (0..row.len()).map(write).collect::<Vec<_>>();
        let values = each(&mut |at| pick(rng, inputs[at].3[row[at]].2).into());
        let (names, labels) =
            (each(&mut |at| inputs[at].3[claims[at]].0.into()), each(&mut |at| block_label(at, claims[at])));
        match notation {
            0 => names,
            1 => labels,
            2 => values,
            3 => [names, values].concat(),
            4 => each(&mut |at| format!("{} {}", labels[at], names[at])),
            5 => [labels, vec![format!("({})", each(&mut |at| format!("{}={}", inputs[at].2, values[at])).join(", "))]]
                .concat(),
            6 => each(&mut |at| format!("{} = {}", inputs[at].2, values[at])),
            _ => vec![format!("F.f({})", values.join(", "))],
        }
    };
    let line = |number: usize, mut cells: Vec<String>| {
        if is_bracketed {
            cells = vec![format!("({})", cells.join(", "))];
        }
        cells.extend(has_remarks.then(|| "checked".into()));
        match numbering {
            0 => format!("{number}{separator}{}", cells.join(separator)),
            1 if !has_header => format!("{number}. {}", cells.join(separator)),
            2 => format!("T{number}{separator}{}", cells.join(separator)),
            _ => cells.join(separator),
        }
    };
    let mut lines = Vec::from_iter(
        rng.bool().then(|| pick(rng, &["Question 3", "My tests:", "Ana Silva, 2027", "# Sheet 1"]).to_owned()),
    );
    if has_header {
        let (names, parameters) = (inputs.iter().map(|input| input.0), inputs.iter().map(|input| input.2));
        let headings = names.filter(|_| notation != 2).chain(parameters.filter(|_| notation >= 2));
        let all = matches!(numbering, 0 | 2)
            .then_some("No")
            .into_iter()
            .chain(headings)
            .chain(has_remarks.then_some("Remark"));
        lines.push(all.collect::<Vec<_>>().join(separator));
    }
    for (row, number) in rows.iter().zip(1..) {
        lines.push(line(number, cells(rng, row, row)));
    }
    if let Some(lacking) = lacking {
        let own = line(rows.len() + 1, cells(rng, lacking, lacking));
        lines.push(match rng.u8(..8) {
            0 => format!("// {own}"),
            1 => format!("# {own}"),
            2 => format!("/*\n{own}\n*/"),
            3 => format!("Left out:\n{own}"),
            4 => format!("Total{separator}{}", cells(rng, lacking, lacking).join(separator)),
            5 if matches!(notation, 3 | 5) => line(rows.len() + 1, cells(rng, &rows[0], lacking)),
            6 => format!("{} tests", rows.len()),
            _ => String::new(),
        });
    }
    lines.join(pick(rng, &["\n", "\r\n", "\n\n"]))
}

#[test]
fn no_way_of_writing_a_suite_that_lacks_a_requirement_makes_it_pass() {
    let seeds = std::env::var("PARTWISE_SEEDS").map_or(30, |count| count.parse().unwrap());
    let (mut right, mut unmarked) = (0, 0);
    for seed in 0..seeds {
        let rng = &mut Rng::with_seed(seed);
        let mut inputs = INPUTS.to_vec();
        rng.shuffle(&mut inputs);
        inputs.truncate(rng.usize(1..4));
        let (criterion, strength) =
            if inputs.len() > 1 && rng.bool() { (Criterion::Pwc, 2) } else { (Criterion::Ecc, 1) };
        let mut grader = Grader::new(&document(&inputs), &by(criterion, 0)).unwrap();
        let covered = |rows: &[Vec<usize>]| -> BTreeSet<_> {
            let pairs = (0..inputs.len())
                .flat_map(|a| (a..inputs.len()).map(move |b| (a, b)))
                .filter(|(a, b)| (a == b) == (strength == 1));
            pairs.flat_map(|(a, b)| rows.iter().map(move |row| (a, row[a], b, row[b]))).collect()
        };
        let draw = |rng: &mut Rng| inputs.iter().map(|input| rng.usize(..input.3.len())).collect::<Vec<_>>();
        let required = covered(&(0..1_000).map(|_| draw(rng)).collect::<Vec<_>>());
        for _ in 0..20 {
            // Each row adds something, so without the last one a requirement is lacking.
            let mut rows = Vec::new();
            while covered(&rows) != required {
                let longer = [&rows[..], &[draw(rng)]].concat();
                rows = if covered(&longer) == covered(&rows) { rows } else { longer };
            }
            let text = written(rng, &inputs, &rows, None);
            let grade = grader.grade(&text, '~').ok().filter(|grade| grade.is_marked());
            (right, unmarked) = (right + 1, unmarked + usize::from(grade.is_none()));
            if let Some(grade) = grade {
                let read =
                    grade.rows.iter().map(|row| row.blocks.iter().map(|&block| block.into()).collect::<Vec<usize>>());
                assert!(grade.satisfied && read.eq(rows.clone()), "{seed}: {}\n{text}", grade.verdict);
            }
            let (lacking, short) = rows.split_last().unwrap();
            // A single line such as `1, 10` is rightly two tests of one input.
            let short = &if short.len() == 1 { [short, short].concat() } else { short.to_vec() };
            let text = written(rng, &inputs, short, Some(lacking));
            assert!(!grader.grade(&text, '~').is_ok_and(|grade| grade.satisfied), "{seed} passes:\n{text}");
        }
    }
    // Some forms have two readings, such as the blocks "1" and "2" of a number. A reader that marks nothing must fail.
    assert!(20 * unmarked < right, "{unmarked} of {right}");
}

#[test]
fn a_report_reads_back_as_the_suite_of_each_of_its_models() {
    for (example, criterion, labels) in [
        ("triangle", Criterion::Pwc, LabelStyle::Names),
        ("iterator", Criterion::Bcc, LabelStyle::Truth),
        ("list-search", Criterion::Bcc, LabelStyle::Names),
        ("ten-switches", Criterion::Pwc, LabelStyle::Truth),
        ("letters-and-digits", Criterion::Ecc, LabelStyle::Names),
    ] {
        let document = examples::open(example).unwrap();
        let report = report::report(&document, &Selection { labels, ..by(criterion, 0) });
        let texts = [report.to_markdown(), report.to_latex(), workbook::text(&report.to_xlsx().unwrap()).unwrap()];
        for model in 0..document.models.len() {
            let mut grader = Grader::new(&document, &by(criterion, model)).unwrap();
            let grades = texts
                .each_ref()
                .map(|text| grader.grade(text, '~').unwrap_or_else(|error| panic!("{example} {model}: {error}")));
            for grade in &grades {
                assert!(
                    grade.satisfied && grade.tests == grades[0].tests,
                    "{example} {model}: {} {:?}",
                    grade.verdict,
                    grade.problems
                );
            }
        }
    }
}
