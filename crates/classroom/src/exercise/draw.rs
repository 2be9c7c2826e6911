//! Counting and suite exercises without end: a seed picks part of one of the pool's models, some rules and a question.

use fastrand::Rng;
use partwise_document::{Block, Characteristic, Criterion, Document, Exercise, ExerciseKind as Kind, Model, RuleForm};
use partwise_message::{Diagnostic, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawn {
    Count,
    Suite,
}

const SUITES: [(Kind, Criterion); 3] =
    [(Kind::Suite, Criterion::Ecc), (Kind::Suite, Criterion::Pwc), (Kind::Suite, Criterion::Bcc)];
const COUNTS: [(Kind, Criterion); 5] = [
    (Kind::Count, Criterion::Acoc),
    (Kind::Count, Criterion::Ecc),
    (Kind::Count, Criterion::Bcc),
    (Kind::Count, Criterion::Mbcc),
    (Kind::Requirements, Criterion::Pwc),
];

impl Drawn {
    pub fn questions(self) -> &'static [(Kind, Criterion)] {
        if self == Drawn::Suite { &SUITES } else { &COUNTS }
    }
}

pub fn draw(pool: &Document, drawn: Drawn, seed: u64) -> Document {
    let (mut rng, questions) = (Rng::with_seed(seed), drawn.questions());
    let question = questions[rng.u32(..questions.len() as u32) as usize];
    drawn_from(pool, question, rng)
}

/// Whether [`draw_for`] takes it. Its models must be mere names, since any of them may be left out.
pub fn can_draw(document: &Document) -> bool {
    let is_named_only = |each: &Characteristic| {
        let blocks = each.block_names().map(Block::named).collect();
        each.blocks.len() > 1
            && *each
                == Characteristic {
                    name: each.name.clone(),
                    blocks,
                    comments: each.comments.clone(),
                    ..Characteristic::default()
                }
    };
    let is_pool = |model: &Model| {
        model.characteristics.len() > 2 && model.characteristics.iter().all(is_named_only) && model.rules().is_empty()
    };
    let is_asked =
        |it: &Exercise| it.given.is_empty() && [&SUITES[..], &COUNTS].concat().contains(&(it.kind, it.criterion));
    document.exercise.as_ref().is_some_and(is_asked)
        && !document.models.is_empty()
        && document.models.iter().all(is_pool)
}

/// The document's own exercise, about a part of one of its models.
pub fn draw_for(document: &Document, seed: u64) -> Result<Document, Diagnostic> {
    let own = document.exercise.clone().filter(|_| can_draw(document));
    let own = own.ok_or_else(|| Diagnostic::error(msg!("week.cannot-draw")))?;
    let mut drawn = drawn_from(document, (own.kind, own.criterion), Rng::with_seed(seed));
    drawn.exercise = drawn.exercise.map(|Exercise { limit, prompt, .. }| Exercise {
        limit,
        prompt: [own.prompt.trim(), &prompt].join("\n").trim().into(),
        ..own
    });
    Ok(Document { title: document.title.clone(), ..drawn })
}

/// Links and hand-ins hold only the seed, so the same seed must draw the same in every release.
fn drawn_from(pool: &Document, (kind, criterion): (Kind, Criterion), mut rng: Rng) -> Document {
    let mut below = |end: usize| rng.u32(..end as u32) as usize;
    let source = &pool.models[below(pool.models.len())];
    let is_small = (kind, criterion) == (Kind::Suite, Criterion::Pwc);

    let mut characteristics = source.characteristics.clone();
    let width = characteristics.len().min(if is_small { 3 } else { 3 + below(2) });
    while characteristics.len() > width {
        characteristics.remove(below(characteristics.len()));
    }
    for each in &mut characteristics {
        let size = 2 + below(if is_small { 2 } else { 3 });
        while each.blocks.len() > size {
            each.blocks.remove(below(each.blocks.len()));
        }
    }
    let mut sizes: Vec<_> = characteristics.iter().map(|each| each.blocks.len()).collect();
    let mut model = Model { name: source.name.clone(), characteristics, ..Model::default() };

    let base: Vec<_> = sizes.iter().map(|&size| below(size) as u16).collect();
    let shifted = |column: usize, by: usize| ((usize::from(base[column]) + by) % sizes[column]) as u16;
    model.add_base(&base);
    if criterion == Criterion::Mbcc {
        model.add_base(
            &(0..width).map(|column| shifted(column, if column == 0 { 1 } else { below(2) })).collect::<Vec<_>>(),
        );
    } else if below(3) > 0 {
        // The rule spares the base test. It forbids one of its variations or a row that differs from it twice.
        let first = below(width - 1);
        let second = first + 1 + below(width - first - 1);
        let rule =
            RuleForm::Cannot { a: (first, vec![shifted(first, 1)]), b: (second, vec![shifted(second, below(2))]) };
        model.add_rule(&rule).expect("the rule names blocks of two characteristics");
    }

    sizes.sort_unstable_by(|a, b| b.cmp(a));
    // Room for a spare test or two, but never for all combinations.
    let limit = match (kind, criterion) {
        (Kind::Suite, Criterion::Ecc) => sizes[0] + 1,
        (Kind::Suite, Criterion::Pwc) => sizes[0] * sizes[1] + 2,
        (Kind::Suite, _) => 1 + sizes.iter().map(|size| size - 1).sum::<usize>(),
        _ => 0,
    };
    let exercise = Exercise { criterion, limit: limit as u32, prompt: source.notes.clone(), ..Exercise::new(kind) };
    Document { title: source.name.clone(), exercise: Some(exercise), models: vec![model], ..Document::default() }
}
