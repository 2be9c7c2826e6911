//! PICT's own test models and the field cases, from `../shared/pict` beside the repository.

mod common;

use common::{Run, partwise};
use partwise_audit::{coverage, coverage_of_sets};
use partwise_combinatorics::FREE;
use partwise_formats::pict;
use partwise_formats::pict::Options;
use partwise_formats::table::read_suite;
use partwise_needs::needs;
use partwise_suites::Plan;
use std::fs;
use std::path::PathBuf;

/// PICT accepts these only by dropping a rule that names an unknown parameter.
const DROPPED_RULES: [(&str, &str); 6] = [
    ("cons038.txt", ""),
    ("cons072.txt", "/C"),
    ("cons103.txt", "-C"),
    ("cons105.txt", "/C"),
    ("cons109.txt", "-c"),
    ("modl019.txt", "-c"),
];
/// PICT takes this file's first rule for a parameter.
const MISREAD: &str = "func029.txt";

fn shared(folder: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/pict").join(folder)
}

/// Checks that the printed rows are valid and cover what was asked. Gives the number of combinations required of
/// the rows with no negative block, where the model has no groups or orders of its own.
fn audit(path: PathBuf, options: &[String], printed: &str) -> Option<u64> {
    let options = Options::parse(options, Default::default()).unwrap();
    let plan = Plan::from_pict_model(pict::read(&fs::read_to_string(&path).unwrap(), options.syntax).unwrap()).unwrap();
    let model = plan.model();
    if plan
        .warnings()
        .iter()
        .any(|warning| warning.message.code.contains("repeated") || warning.message.code.contains("unnamed"))
    {
        return None;
    }
    let rows = read_suite(model, printed, options.syntax.negative).unwrap().rows;
    let rows: Vec<_> = rows.into_iter().map(|row| row.blocks).collect();
    assert_eq!(rows.len() + 1, printed.lines().count(), "{path:?}");
    assert!(rows.iter().all(|row| plan.space().is_feasible(row).unwrap()), "{path:?}");
    if model.characteristics.iter().any(|each| each.result || each.order > 0) {
        return None;
    }
    assert!(!rows.concat().contains(&FREE), "{path:?}");
    let blocks =
        model.characteristics.iter().enumerate().flat_map(|(c, each)| each.blocks.iter().zip(0..).map(move |b| (c, b)));
    let negatives: Vec<_> = blocks.filter(|(_, (block, _))| block.negative).map(|(c, (_, b))| (c, b)).collect();
    let alone: Vec<_> = negatives.iter().map(|&cell| vec![cell]).collect();
    let pairs = negatives.iter().flat_map(|a| negatives.iter().filter(|b| a.0 < b.0).map(|b| vec![*a, *b]));
    let (all, positive) = (plan.for_audit(&pairs.collect::<Vec<_>>()), plan.for_audit(&alone));
    let strength = plan.pict_selection(&options).unwrap().strength as usize;
    let groups = model.compile().unwrap().sub_models;
    if groups.is_empty() {
        let (all, positive) = (coverage(&all, &rows, strength).unwrap(), coverage(&positive, &rows, strength).unwrap());
        let lacks_a_negative = all.missing.iter().flatten().any(|cell| negatives.contains(cell));
        assert!(
            all.invalid_rows.is_empty() && !lacks_a_negative && positive.covered == positive.required,
            "{path:?}: {all:?} {positive:?}"
        );
        return Some(positive.required);
    }
    let mut sets: Vec<_> = (0..model.characteristics.len()).map(|column| vec![column]).collect();
    sets.extend(
        groups.into_iter().filter(|group| group.strength == Some(group.columns.len())).map(|group| group.columns),
    );
    sets.iter_mut().for_each(|set| set.sort());
    assert!(coverage_of_sets(&all, &rows, &sets).unwrap().is_satisfied(), "{path:?}");
    None
}

#[needs(shared)]
#[test]
fn verdicts_match_picts() {
    let models = shared("models");
    let mut wrong = Vec::new();
    for case in fs::read_to_string(models.join("../expected.tsv")).unwrap().lines().skip(1) {
        let [file, written, verdict, ..] = case.split('\t').collect::<Vec<_>>()[..] else { panic!("{case}") };
        let options = shlex::split(written).unwrap();
        let arguments: Vec<_> = ["pict", file, "/p"].into_iter().chain(options.iter().map(String::as_str)).collect();
        let run = partwise(&models, &arguments);
        let accept = verdict == "accept" && !DROPPED_RULES.contains(&(file, written)) || file == MISREAD;
        if run.status != if accept { 0 } else { 2 } {
            wrong.push(format!("{case}\n{}", run.err));
        } else if accept {
            audit(models.join(file), &options, &run.out);
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn field(name: &str, options: &[&str]) -> (Run, Option<u64>) {
    let (folder, file) = (shared("field"), format!("{name}.pict"));
    let run = partwise(&folder, &[&["pict", &file], options].concat());
    let options: Vec<_> = options.iter().map(|&option| option.into()).collect();
    let required = (run.status == 0).then(|| audit(folder.join(file), &options, &run.out)).flatten();
    (run, required)
}

#[needs(shared)]
#[test]
fn field_cases_give_their_figures() {
    let folder = shared("field");
    for (name, options, count, required, rows) in [
        ("not-applicable-fanout", &[][..], 254_803_971, Some(1689), None),
        ("implied-exclusions", &[], 46, Some(66), Some(10)),
        ("three-way-switches", &["/o:3"], 16, Some(32), Some(8)),
        ("submodel-loses-combinations", &["/o:1"], 80, None, Some(8)),
        ("non-latin-windows-file", &[], 20, Some(29), Some(6)),
        ("leading-not", &[], 8, Some(14), Some(7)),
        ("edit-keeps-rows", &["/e:edit-keeps-rows.seed.tsv"], 324, Some(106), Some(10)),
    ] {
        let (run, found) = field(name, options);
        assert_eq!((run.status, found), (0, required), "{name}");
        assert!(rows.is_none_or(|rows| run.out.lines().count() == rows + 1), "{name}\n{}", run.out);
        assert_eq!(partwise(&folder, &["count", &format!("{name}.pict")]).out, format!("{count}\n"));
    }
}

#[needs(shared)]
#[test]
fn field_troubles_are_named() {
    let (run, _) = field("contradiction-chain", &[]);
    assert!(run.status == 2 && run.err.contains("rule 1, rule 3, rule 4 and rule 6 contradict"), "{}", run.err);
    let (run, _) = field("rule-silently-dropped", &[]);
    assert!(
        run.status == 2 && [":8:", "“Ticket”?", ":9:", "IsNegative(Ticket)"].iter().all(|said| run.err.contains(said))
    );
    let (run, _) = field("punctuation-in-values", &["/d:;"]);
    assert!(run.err.contains("“Atlas”") && run.out.lines().count() == 11, "{}{}", run.err, run.out);
}
