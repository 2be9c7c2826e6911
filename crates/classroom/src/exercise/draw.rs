//! Counting and suite exercises without end: a seed picks part of one of the pool's models, some rules and a question.

use fastrand::Rng;
use partwise_document::{Criterion, Document, Exercise, ExerciseKind as Kind, Model, RuleForm};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawn {
    Count,
    Suite,
}

/// Every model of `pool` has at least four characteristics of at least four blocks.
pub fn draw(pool: &Document, drawn: Drawn, seed: u64) -> Document {
    let mut rng = Rng::with_seed(seed);
    let mut below = |end: usize| rng.u32(..end as u32) as usize;
    let questions: &[_] = match drawn {
        Drawn::Suite => &[(Kind::Suite, Criterion::Ecc), (Kind::Suite, Criterion::Pwc), (Kind::Suite, Criterion::Bcc)],
        Drawn::Count => &[
            (Kind::Count, Criterion::Acoc),
            (Kind::Count, Criterion::Ecc),
            (Kind::Count, Criterion::Bcc),
            (Kind::Count, Criterion::Mbcc),
            (Kind::Requirements, Criterion::Pwc),
        ],
    };
    let (kind, criterion) = questions[below(questions.len())];
    let source = &pool.models[below(pool.models.len())];
    let is_small = (kind, criterion) == (Kind::Suite, Criterion::Pwc);

    let mut characteristics = source.characteristics.clone();
    let width = if is_small { 3 } else { 3 + below(2) };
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
