//! TOML to document: one line per key.

use super::reader::{File, Node, Read, Table, parse};
use super::{END, FORMAT};
use crate::course_files;
use partwise_document::{
    Block, Characteristic, Convention, Criterion, Document, Exercise, ExerciseKind, Expectation, Fault, Kind, Model,
    Outcome, Random, Revision, Sheet, SheetQuestion, SubModel, limits,
};
use partwise_message::{Diagnostic, msg};

/// An error's span is in `text`.
pub fn read(text: &str) -> Result<Document, Diagnostic> {
    limits::check_length(text.len())?;
    let (root, file) = (parse(text)?, File::new(text));
    let mut table = file.table(&root)?;
    let format = table.number("format", FORMAT)?;
    if format != FORMAT {
        let error = match format {
            0 => Diagnostic::error(msg!("toml.format-zero")),
            _ => Diagnostic::error(msg!("toml.newer", format = format)).hint(msg!("document.update")),
        };
        return Err(error.at(table.get("format").map_or(0..0, |node| node.span())));
    }
    let sheet = table.get("sheet").map(|node| sheet(&file, node)).transpose()?;
    let mut document = Document { sheet, ..keys_of_document(&file, table)? };
    let rest = file.take_comments(0..usize::MAX);
    document.comments.extend((!rest.is_empty()).then(|| (END.into(), rest)));
    Ok(document)
}

fn keys_of_document<'t>(file: &'t File<'t>, mut table: Table<'t>) -> Read<Document> {
    Ok(Document {
        title: table.text("title")?,
        notes: table.text("notes")?,
        function: table.text("function")?,
        inputs: table.text("inputs")?,
        source: table.text("source")?,
        junit: table.text("junit")?,
        reference: table.text("reference")?,
        calls: table.texts("calls")?,
        expected: table.pairs("expected")?,
        faults: table.list("faults", fault)?,
        random: table.get("random").map(|node| random(file, node)).transpose()?.unwrap_or_default(),
        exercise: table.get("exercise").map(|node| exercise(file, node)).transpose()?,
        sheet: None,
        models: table.list("models", model)?,
        comments: table.finish()?,
    })
}

fn sheet<'t>(file: &'t File<'t>, node: Node<'t>) -> Read<Sheet> {
    let mut table = file.table(node)?;
    let (assessed, for_students) = (table.flag("assessed", false)?, table.flag("for_students", false)?);
    let questions = table.list("questions", question)?;
    if questions.len() > Sheet::MOST_QUESTIONS {
        return Err(Diagnostic::error(msg!("week.too-many-questions", limit = Sheet::MOST_QUESTIONS)).at(node.span()));
    }
    Ok(Sheet { assessed, for_students, questions, comments: table.finish()? })
}

/// One that only names a built-in exercise gets a copy of that, and one that is drawn from no models gets the pool.
fn question<'t>(file: &'t File<'t>, node: Node<'t>) -> Read<SheetQuestion> {
    let mut table = file.table(node)?;
    let (points, drawn, built_in) = (table.number("points", 1)?, table.flag("drawn", false)?, table.text("built_in")?);
    let mut document = keys_of_document(file, table)?;
    let refusal = |message| Err(Diagnostic::error(message).at(node.span()));
    if document.exercise.is_none() {
        let Document { title, comments, .. } = document.clone();
        if built_in.is_empty() || document != (Document { title, comments, ..Document::default() }) {
            return refusal(msg!("week.no-exercise"));
        }
        let copy = course_files::text(&built_in).and_then(read).map_err(|error| error.at(node.span()))?;
        let title = if document.title.is_empty() { copy.title.clone() } else { document.title };
        document = Document { title, comments: document.comments, ..copy };
    }
    if drawn && document.models.is_empty() {
        document.models = read(course_files::text(course_files::POOL)?)?.models;
    }
    match points > SheetQuestion::MOST_POINTS {
        true => refusal(msg!("week.bad-points", limit = SheetQuestion::MOST_POINTS)),
        false => Ok(SheetQuestion { points, drawn, built_in, document }),
    }
}

fn model<'t>(file: &'t File<'t>, node: Node<'t>) -> Read<Model> {
    let mut table = file.table(node)?;
    Ok(Model {
        name: table.text("name")?,
        notes: table.text("notes")?,
        function: table.text("function")?,
        inputs: table.text("inputs")?,
        assume: table.text("assume")?,
        infer: table.flag("infer", true)?,
        case_sensitive: table.flag("case_sensitive", false)?,
        lenient: table.flag("lenient", false)?,
        constraints: table.text("constraints")?,
        bases: table.list("bases", File::texts)?,
        kept: table.list("kept", File::texts)?,
        revisions: table.list("revisions", revision)?,
        sub_models: table.list("sub_models", sub_model)?,
        witnesses: table.list("witnesses", File::pairs)?,
        expectations: table.list("expectations", expectation)?,
        characteristics: table.list("characteristics", characteristic)?,
        outcomes: table.list("outcomes", outcome)?,
        comments: table.finish()?,
    })
}

fn fault<'t>(file: &'t File<'t>, node: Node<'t>) -> Read<Fault> {
    let mut table = file.table(node)?;
    let (name, replace, with) = (table.text("name")?, table.text("replace")?, table.text("with")?);
    Ok(Fault { name, replace, with, comments: table.finish()? })
}

fn random<'t>(file: &'t File<'t>, node: Node<'t>) -> Read<Random> {
    let mut table = file.table(node)?;
    Ok(Random {
        ranges: table.pairs("ranges")?,
        lengths: table.pairs("lengths")?,
        generator: table.text("generator")?,
        classes: table.texts("classes")?,
        methods: table.texts("methods")?,
        contracts: table.texts("contracts")?,
        filters: table.texts("filters")?,
        equals_filter_off: !table.flag("equals_filter", true)?,
        null_filter_off: !table.flag("null_filter", true)?,
        exception_filter_off: !table.flag("exception_filter", true)?,
        comments: table.finish()?,
    })
}

fn exercise<'t>(file: &'t File<'t>, node: Node<'t>) -> Read<Exercise> {
    let mut table = file.table(node)?;
    let kind = table.word("kind", ExerciseKind::KEYS)?.map_or(ExerciseKind::Suite, |kind| ExerciseKind::ALL[kind]);
    let usual = Exercise::new(kind);
    Ok(Exercise {
        kind,
        criterion: table.word("criterion", Criterion::KEYS)?.map_or(usual.criterion, |word| Criterion::ALL[word]),
        strength: table.number("strength", usual.strength)?,
        convention: table.word("convention", Convention::KEYS)?.map_or(usual.convention, |word| Convention::ALL[word]),
        limit: table.number("limit", 0)?,
        given: table.texts("given")?,
        values: table.flag("values", false)?,
        prompt: table.text("prompt")?,
        hints: table.texts("hints")?,
        explanation: table.text("explanation")?,
        comments: table.finish()?,
    })
}

fn outcome<'t>(file: &'t File<'t>, node: Node<'t>) -> Read<Outcome> {
    let mut table = file.table(node)?;
    Ok(Outcome { when: table.text("when")?, expect: table.text("expect")?, comments: table.finish()? })
}

fn expectation<'t>(file: &'t File<'t>, node: Node<'t>) -> Read<Expectation> {
    let mut table = file.table(node)?;
    let typed = Expectation { row: table.texts("row")?, value: table.text("value")?, expect: table.text("expect")? };
    table.check_keys().map(|()| typed)
}

fn revision<'t>(file: &'t File<'t>, node: Node<'t>) -> Read<Revision> {
    let mut table = file.table(node)?;
    let revision = Revision { varied: table.text("varied")?, from: table.texts("from")?, to: table.texts("to")? };
    table.check_keys().map(|()| revision)
}

fn sub_model<'t>(file: &'t File<'t>, node: Node<'t>) -> Read<SubModel> {
    let mut table = file.table(node)?;
    let sub_model = SubModel { characteristics: table.texts("characteristics")?, order: table.number("order", 0)? };
    table.check_keys().map(|()| sub_model)
}

fn characteristic<'t>(file: &'t File<'t>, node: Node<'t>) -> Read<Characteristic> {
    let mut table = file.table(node)?;
    let mut characteristic = Characteristic {
        name: table.text("name")?,
        when: table.text("when")?,
        kind: table.word("kind", Kind::KEYS)?.map(|word| Kind::ALL[word]),
        step: table.text("step")?,
        applies: table.text("applies")?,
        order: table.number("order", 0)?,
        result: table.flag("result", false)?,
        blocks: table.list("blocks", block)?,
        comments: table.finish()?,
    };
    if !characteristic.when.is_empty() && node.get_ref().get("blocks").is_none() {
        characteristic.blocks = vec![Block::named("true"), Block::named("false")];
    }
    Ok(characteristic)
}

fn block<'t>(file: &'t File<'t>, node: Node<'t>) -> Read<Block> {
    if !node.get_ref().is_table() {
        return Ok(Block { comment: file.take_comments(node.span()), ..Block::named(file.text(node)?) });
    }
    let mut table = file.table(node)?;
    Ok(Block {
        name: table.text("name")?,
        when: table.text("when")?,
        range: table.text("range")?,
        example: table.text("example")?,
        invalid: table.flag("invalid", false)?,
        once: table.flag("once", false)?,
        applies: table.text("applies")?,
        invalid_if: table.text("invalid_if")?,
        once_if: table.text("once_if")?,
        values: table.pairs("values")?,
        aliases: table.texts("aliases")?,
        weight: table.number("weight", 1)?,
        negative: table.flag("negative", false)?,
        comment: table.finish()?.into_iter().map(|(_, lines)| lines).collect(),
    })
}
