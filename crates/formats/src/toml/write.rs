//! Document to TOML, laid out as a person would: defaults left out, short lists on one line.

use super::{END, FORMAT};
use partwise_document::{
    Block, Characteristic, Document, Exercise, Expectation, Fault, Kind, Model, Outcome, Random, Revision, Sheet,
    SheetQuestion, SubModel,
};
use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};

/// A longer list is written with one item on each line.
const LIST_WIDTH: usize = 100;

pub fn write(document: &Document) -> String {
    let mut text = tables(document, Entries::default().number("format", FORMAT, 0), "");
    text.extend(document.sheet.iter().map(sheet));
    let end = comment(&document.comments, END);
    if !end.is_empty() {
        text.extend(["\n", end]);
    }
    text
}

fn sheet(sheet: &Sheet) -> String {
    let flags =
        Entries::default().flag("assessed", sheet.assessed, false).flag("for_students", sheet.for_students, false);
    let question = |each: &SheetQuestion| {
        let own = Entries::default().number("points", each.points, 1).flag("drawn", each.drawn, false);
        tables(&each.document, own.text("built_in", &each.built_in), "sheet.questions.")
    };
    let questions: String = sheet.questions.iter().map(question).collect();
    format!("\n{}[sheet]\n{}{questions}", comment(&sheet.comments, ""), flags.lines("", &sheet.comments))
}

/// A document's keys after the `first`, and its tables. `path` is what their names begin with.
fn tables(document: &Document, first: Entries, path: &str) -> String {
    let mut text = first
        .text("title", &document.title)
        .text("notes", &document.notes)
        .text("function", &document.function)
        .text("inputs", &document.inputs)
        .text("reference", &document.reference)
        .text("source", &document.source)
        .text("junit", &document.junit)
        .list("calls", document.calls.iter().map(|call| paragraph(call)).collect())
        .lines(path.trim_end_matches('.'), &document.comments);
    if !document.expected.is_empty() {
        text.extend(["\n", comment(&document.comments, "expected"), "[", path, "expected]\n"]);
        text.extend(document.expected.iter().map(|(call, result)| format!("{} = {}\n", quoted(call), quoted(result))));
    }
    text.extend(document.faults.iter().map(|each| fault(each, path)));
    text.push_str(&random(&document.random, path));
    text.extend(document.exercise.iter().map(|each| exercise(each, path)));
    // The page gives every document a model, which a sheet has no use for.
    let is_used =
        |model: &&Model| document.sheet.is_none() || **model != Model { name: model.name.clone(), ..Model::default() };
    text.extend(document.models.iter().filter(is_used).map(|each| model(each, path)));
    text
}

fn model(model: &Model, path: &str) -> String {
    let rows = |rows: &[Vec<String>]| rows.iter().map(|row| texts(row)).collect();
    let (inline, apart) = match model.characteristics.iter().all(fits_a_line) {
        true => (&model.characteristics[..], &[][..]),
        false => (&[][..], &model.characteristics[..]),
    };
    let inline = inline.iter().map(|each| (comment(&each.comments, ""), characteristic(each).inline()));
    let mut text = Entries::default()
        .text("name", &model.name)
        .text("notes", &model.notes)
        .text("function", &model.function)
        .text("inputs", &model.inputs)
        .text("assume", &model.assume)
        .flag("infer", model.infer, true)
        .flag("case_sensitive", model.case_sensitive, false)
        .flag("lenient", model.lenient, false)
        .text("constraints", &model.constraints)
        .list("bases", rows(&model.bases))
        .list("kept", rows(&model.kept))
        .list("revisions", model.revisions.iter().map(revision).collect())
        .list("sub_models", model.sub_models.iter().map(sub_model).collect())
        .list("witnesses", model.witnesses.iter().map(|witness| table(witness)).collect())
        .list("expectations", model.expectations.iter().map(expectation).collect())
        .entry("characteristics", (inline.len() > 0).then(|| tall_list(inline.collect())))
        .lines(&format!("{path}models"), &model.comments);
    text.extend(
        apart.iter().map(|each| characteristic(each).lines(&format!("{path}models.characteristics"), &each.comments)),
    );
    text.extend(model.outcomes.iter().map(|each| outcome(each, path)));
    text
}

fn outcome(outcome: &Outcome, path: &str) -> String {
    let entries = Entries::default().text("when", &outcome.when).text("expect", &outcome.expect);
    entries.lines(&format!("{path}models.outcomes"), &outcome.comments)
}

fn expectation(typed: &Expectation) -> String {
    Entries::default().texts("row", &typed.row).text("value", &typed.value).text("expect", &typed.expect).inline()
}

fn fault(fault: &Fault, path: &str) -> String {
    let entries = Entries::default().text("name", &fault.name).text("replace", &fault.replace);
    entries.text("with", &fault.with).lines(&format!("{path}faults"), &fault.comments)
}

fn random(random: &Random, path: &str) -> String {
    let lines = Entries::default()
        .pairs("ranges", &random.ranges)
        .pairs("lengths", &random.lengths)
        .text("generator", &random.generator)
        .texts("classes", &random.classes)
        .texts("methods", &random.methods)
        .texts("contracts", &random.contracts)
        .texts("filters", &random.filters)
        .flag("equals_filter", !random.equals_filter_off, true)
        .flag("null_filter", !random.null_filter_off, true)
        .flag("exception_filter", !random.exception_filter_off, true)
        .lines("", &random.comments);
    let above = comment(&random.comments, "");
    if lines.is_empty() && above.is_empty() { lines } else { format!("\n{above}[{path}random]\n{lines}") }
}

fn exercise(exercise: &Exercise, path: &str) -> String {
    let usual = Exercise::new(exercise.kind);
    let lines = Entries::default()
        .text("kind", exercise.kind.key())
        .text("criterion", if exercise.criterion == usual.criterion { "" } else { exercise.criterion.key() })
        .number("strength", exercise.strength, usual.strength)
        .text("convention", if exercise.convention == usual.convention { "" } else { exercise.convention.key() })
        .number("limit", exercise.limit, 0)
        .texts("given", &exercise.given)
        .flag("values", exercise.values, false)
        .text("prompt", &exercise.prompt)
        .list("hints", exercise.hints.iter().map(|hint| quoted(hint)).collect())
        .text("explanation", &exercise.explanation)
        .lines("", &exercise.comments);
    format!("\n{}[{path}exercise]\n{lines}", comment(&exercise.comments, ""))
}

fn revision(revision: &Revision) -> String {
    Entries::default().text("varied", &revision.varied).texts("from", &revision.from).texts("to", &revision.to).inline()
}

fn sub_model(group: &SubModel) -> String {
    Entries::default().texts("characteristics", &group.characteristics).number("order", group.order, 0).inline()
}

fn is_plain(block: &Block) -> bool {
    *block == Block::named(&block.name)
}

fn fits_a_line(each: &Characteristic) -> bool {
    each.when.is_empty()
        && each.blocks.iter().all(is_plain)
        && each.comments.iter().all(|(key, _)| key.is_empty())
        && !characteristic(each).inline().contains('\n')
}

fn characteristic(each: &Characteristic) -> Entries {
    let plain = each.blocks.iter().all(is_plain);
    let implied = plain && !each.when.is_empty() && each.block_names().eq(["true", "false"]);
    let blocks = (!implied).then(|| match plain {
        true => list(each.block_names().map(quoted).collect()),
        false => tall_list(each.blocks.iter().map(|each| (each.comment.as_str(), block(each))).collect()),
    });
    Entries::default()
        .text("name", &each.name)
        .text("when", &each.when)
        .text("kind", each.kind.map_or("", Kind::key))
        .text("step", &each.step)
        .text("applies", &each.applies)
        .number("order", each.order, 0)
        .flag("result", each.result, false)
        .entry("blocks", blocks)
}

fn block(block: &Block) -> String {
    let entries = Entries::default()
        .entry("name", Some(quoted(&block.name)))
        .text("when", &block.when)
        .text("range", &block.range)
        .text("example", &block.example)
        .flag("invalid", block.invalid, false)
        .flag("once", block.once, false)
        .text("applies", &block.applies)
        .text("invalid_if", &block.invalid_if)
        .text("once_if", &block.once_if)
        .pairs("values", &block.values)
        .texts("aliases", &block.aliases)
        .number("weight", block.weight, 1)
        .flag("negative", block.negative, false);
    if entries.0[1..].iter().all(|(_, value)| value.is_none()) { quoted(&block.name) } else { entries.inline() }
}

/// A table's keys in writing order, each with its value in TOML unless that is the default.
#[derive(Default)]
struct Entries(Vec<(&'static str, Option<String>)>);

impl Entries {
    fn entry(mut self, key: &'static str, value: Option<String>) -> Self {
        self.0.push((key, value));
        self
    }

    fn text(self, key: &'static str, text: &str) -> Self {
        self.entry(key, (!text.is_empty()).then(|| paragraph(text)))
    }

    fn texts(self, key: &'static str, items: &[String]) -> Self {
        self.entry(key, (!items.is_empty()).then(|| texts(items)))
    }

    fn pairs(self, key: &'static str, pairs: &[(String, String)]) -> Self {
        self.entry(key, (!pairs.is_empty()).then(|| table(pairs)))
    }

    fn flag(self, key: &'static str, value: bool, default: bool) -> Self {
        self.entry(key, (value != default).then(|| value.to_string()))
    }

    fn number(self, key: &'static str, value: u32, default: u32) -> Self {
        self.entry(key, (value != default).then(|| value.to_string()))
    }

    fn list(self, key: &'static str, items: Vec<String>) -> Self {
        self.entry(key, (!items.is_empty()).then(|| list(items)))
    }

    fn inline(self) -> String {
        braced(self.0.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", value?))).collect())
    }

    /// One key on each line, under `[[header]]` if there is one.
    fn lines(self, header: &str, comments: &[(String, String)]) -> String {
        let mut text = String::new();
        if !header.is_empty() {
            text.extend(["\n", comment(comments, ""), "[[", header, "]]\n"]);
        }
        for (key, value) in self.0 {
            text.push_str(comment(comments, key));
            text.extend(value.iter().flat_map(|value| [key, " = ", value, "\n"]));
        }
        text
    }
}

fn comment<'a>(comments: &'a [(String, String)], key: &str) -> &'a str {
    comments.iter().find(|(above, _)| above == key).map_or("", |(_, lines)| lines)
}

/// A string on one line.
fn quoted(text: &str) -> String {
    let builder = TomlStringBuilder::new(text);
    builder.as_basic_pretty().or_else(|| builder.as_literal()).unwrap_or_else(|| builder.as_basic()).to_toml_value()
}

/// A string that keeps its line breaks.
fn paragraph(text: &str) -> String {
    let builder = TomlStringBuilder::new(text);
    match text.contains('\n') {
        true => builder.as_ml_literal().unwrap_or_else(|| builder.as_ml_basic()).to_toml_value(),
        false => quoted(text),
    }
}

fn texts(items: &[String]) -> String {
    format!("[{}]", items.iter().map(|item| quoted(item)).collect::<Vec<_>>().join(", "))
}

fn table(pairs: &[(String, String)]) -> String {
    braced(pairs.iter().map(|(name, value)| format!("{} = {}", name.to_toml_key(), quoted(value))).collect())
}

fn braced(entries: Vec<String>) -> String {
    format!("{{ {} }}", entries.join(", "))
}

fn list(items: Vec<String>) -> String {
    let line = format!("[{}]", items.join(", "));
    if line.chars().count() <= LIST_WIDTH {
        line
    } else {
        tall_list(items.into_iter().map(|item| ("", item)).collect())
    }
}

/// Each item on its own line, below its comment.
fn tall_list(items: Vec<(&str, String)>) -> String {
    let mut text = String::from("[\n");
    for (comment, item) in items {
        text.extend(comment.lines().flat_map(|line| ["  ", line, "\n"]));
        text.extend(["  ", &item, ",\n"]);
    }
    text + "]"
}
