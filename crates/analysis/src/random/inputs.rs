//! Random inputs for a model: what they look like, which blocks and edges they reach, and what the solver reaches.

use super::compiled_model::CompiledModel;
use super::input_source::{InputSource, InputStrategy};
use super::shown_value::ShownValue;
use crate::conditions::THOROUGH;
use crate::conditions::partition::{Domain, Formula, InputFinder, Membership};
use crate::coverage::Edges;
use crate::flow::Graph;
use crate::random::values::{StepBudget, TypeValues, path_condition};
use crate::testcase::outcome_summary;
use partwise_combinatorics::Cell;
use partwise_document::{Document, Selection};
use partwise_java::{Datum, Machine, MethodId, Outcome};
use partwise_message::{Diagnostic, Field, Message, msg};
use partwise_solver::Finding;
use serde::{Deserialize, Serialize};

const SAMPLES: usize = 12;
const ROUNDS_SHOWN: u32 = 12;
/// For a condition.
const STEPS_PER_CALL: u64 = 1_000_000;
/// Roughly a tenth of a second, in instructions.
const WORK_PER_REPORT: u64 = 20_000_000;
/// What starting a run costs, in instructions.
const START: u64 = 30;

/// The inputs of one test, by name.
pub type Arguments = Vec<(String, ShownValue)>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputsReport {
    /// How many inputs have been drawn in each way.
    pub drawn: u32,
    /// The blocks that have a condition.
    pub blocks: Vec<Cell>,
    /// The edges of the function; 0 without one.
    pub edges: u32,
    /// Uniform, type-directed and, if there is one, the generator.
    pub tallies: Vec<StrategyCounts>,
    /// The first pool of the type-directed inputs.
    pub pool: Vec<PoolValues>,
    pub generator_problem: Option<Diagnostic>,
    pub is_done: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StrategyCounts {
    pub way: InputStrategy,
    /// For each of the report's blocks.
    pub hits: Vec<u32>,
    /// For each block, the first input that hit it. None are kept for type-directed inputs.
    pub examples: Vec<Option<Arguments>>,
    /// Inputs that the model's assumption rules out.
    pub outside: u32,
    /// Draws in which a constructor or the generator threw.
    pub not_built: u32,
    pub edges: u32,
    pub samples: Vec<Sample>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub inputs: Arguments,
    pub is_inside: bool,
    pub blocks: Vec<Cell>,
    /// `None` without a function.
    pub result: Option<Message>,
}

/// The values of one type, each with the round that made it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PoolValues {
    pub ty: String,
    pub values: Vec<(u32, ShownValue)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Solution {
    /// With the conjuncts of its path condition.
    Found {
        inputs: Arguments,
        path: Vec<String>,
    },
    None(Message),
}

impl InputsReport {
    /// The position of the block that uniform inputs hit least; among equals, that type-directed ones do.
    pub fn rarest(&self) -> usize {
        let rank = |&block: &usize| (self.tallies[0].hits[block], self.tallies[1].hits[block]);
        (0..self.blocks.len()).min_by_key(rank).unwrap_or(0)
    }
}

fn arguments(domain: &Domain, input: &[Datum]) -> Arguments {
    domain
        .inputs
        .iter()
        .zip(input)
        .map(|(each, datum)| (each.name.clone(), ShownValue::of(&domain.program, datum, &each.ty)))
        .collect()
}

/// The blocks that have a condition, and which of them an input is in.
pub(crate) struct BlockClassifier<'d> {
    domain: &'d Domain,
    machine: Machine<'d>,
    pub blocks: Vec<Cell>,
    /// The positions in `blocks` of those that the last input sorted is in.
    pub hit: Vec<usize>,
    /// About so many instructions have been run.
    pub work: u64,
}

impl<'d> BlockClassifier<'d> {
    pub fn new(domain: &'d Domain) -> Self {
        let mut machine = Machine::new(&domain.program);
        machine.budget.steps = STEPS_PER_CALL;
        let blocks = (0..domain.characteristics.len()).flat_map(|column| domain.meaningful(column)).collect();
        Self { domain, machine, blocks, hit: Vec::new(), work: 0 }
    }

    /// False, and no blocks, for an input outside the assumption.
    pub fn classify(&mut self, input: &[Datum]) -> bool {
        self.hit.clear();
        let is_inside = self.domain.is_inside(&mut self.machine, input);
        self.work += START + self.machine.steps();
        for column in (0..self.domain.characteristics.len()).filter(|_| is_inside) {
            let found = self.domain.blocks_of(&mut self.machine, column, input);
            self.hit.extend(found.into_iter().filter_map(|block| self.blocks.binary_search(&(column, block)).ok()));
            self.work += (START + self.machine.steps()) * self.domain.characteristics[column].len() as u64;
        }
        is_inside
    }
}

/// One way of drawing, with what it has reached.
struct Stream<'d> {
    source: InputSource<'d>,
    edges: Option<Edges>,
    step_budget: StepBudget,
}

struct Drawing<'d> {
    domain: &'d Domain,
    function: Option<MethodId>,
    classifier: BlockClassifier<'d>,
    machine: Machine<'d>,
    streams: Vec<Stream<'d>>,
    report: InputsReport,
}

impl<'d> Drawing<'d> {
    fn new(compiled: &'d CompiledModel, document: &Document, seed: u64) -> Result<Self, Diagnostic> {
        let (domain, classifier) = (&compiled.domain, BlockClassifier::new(&compiled.domain));
        let (sources, generator_problem) = InputSource::all(domain, &document.random, seed)?;
        let function = compiled.function();
        let source_error = function.as_ref().err().filter(|error| error.place.field == Field::Source);
        source_error.cloned().map_or(Ok(()), Err)?;
        let function = function.ok();
        let graph = function.map(|function| Graph::of(&domain.program, function));
        let blocks = classifier.blocks.clone();
        let tally = |source: &InputSource| StrategyCounts {
            way: source.way(),
            hits: vec![0; blocks.len()],
            examples: vec![None; blocks.len()],
            outside: 0,
            not_built: 0,
            edges: 0,
            samples: Vec::new(),
        };
        let (tallies, edges) =
            (sources.iter().map(tally).collect(), graph.as_ref().map_or(0, |graph| graph.edges.len() as u32));
        let report =
            InputsReport { drawn: 0, blocks, edges, tallies, pool: Vec::new(), generator_problem, is_done: false };
        let streams = sources
            .into_iter()
            .map(|source| Stream { source, edges: graph.as_ref().map(Edges::new), step_budget: StepBudget::default() })
            .collect();
        Ok(Self { domain, function, classifier, machine: Machine::new(&domain.program), streams, report })
    }

    /// Draws one input in each way, and runs the function on it.
    fn draw(&mut self) {
        let (domain, classifier) = (self.domain, &mut self.classifier);
        for (Stream { source, edges, step_budget }, tally) in self.streams.iter_mut().zip(&mut self.report.tallies) {
            let Some(input) = source.draw() else {
                tally.not_built += 1;
                classifier.work += STEPS_PER_CALL / 50;
                continue;
            };
            let is_inside = classifier.classify(&input);
            tally.outside += u32::from(!is_inside);
            for &block in &classifier.hit {
                tally.hits[block] += 1;
                if tally.way != InputStrategy::Typed && tally.hits[block] == 1 {
                    tally.examples[block] = Some(arguments(domain, &input));
                }
            }
            let outcome = self.function.zip(edges.as_mut()).filter(|_| is_inside).map(|(function, edges)| {
                edges.restart();
                self.machine.budget.steps = step_budget.steps();
                let outcome = self.machine.run_observed(function, &input, edges);
                step_budget.spend(self.machine.steps(), !matches!(outcome, Outcome::DidNotFinish(_)));
                classifier.work += START + self.machine.steps();
                (outcome, &domain.program.method(function).result)
            });
            if tally.samples.len() < SAMPLES {
                let blocks = classifier.hit.iter().map(|&block| classifier.blocks[block]).collect();
                let result = outcome.map(|(outcome, ty)| outcome_summary(&domain.program, outcome, ty));
                tally.samples.push(Sample { inputs: arguments(domain, &input), is_inside, blocks, result });
            }
            if let (0, InputSource::ByType(InputStrategy::Typed, inputs)) = (self.report.drawn, source) {
                self.report.pool = pool_values(domain, inputs.pool());
            }
        }
        self.report.drawn += 1;
    }

    fn report(&mut self) -> &InputsReport {
        for (stream, tally) in self.streams.iter().zip(&mut self.report.tallies) {
            tally.edges = stream.edges.as_ref().map_or(0, |edges| edges.count() as u32);
        }
        &self.report
    }
}

/// The simplest types first.
fn pool_values(domain: &Domain, pool_values: &[TypeValues]) -> Vec<PoolValues> {
    let program = &*domain.program;
    let shown = |of_type: &TypeValues| {
        let values = of_type.values.iter().filter(|value| value.round <= ROUNDS_SHOWN);
        let values = values.map(|value| (value.round, ShownValue::of(program, &value.datum, &of_type.ty))).collect();
        PoolValues { ty: program.type_name(&of_type.ty), values }
    };
    let mut all: Vec<_> = pool_values.iter().filter(|of_type| !of_type.values.is_empty()).map(shown).collect();
    all.sort_by_key(|of_type| of_type.values.last().map(|value| value.0));
    all
}

/// Draws `count` inputs in each way.
pub fn inputs(
    document: &Document,
    selection: &Selection,
    count: u32,
    progress: &mut dyn FnMut(&InputsReport),
) -> Result<InputsReport, Diagnostic> {
    let compiled = CompiledModel::new(document, selection.model)?;
    let mut drawing = Drawing::new(&compiled, document, selection.seed)?;
    while drawing.report.drawn < count {
        if drawing.classifier.work >= WORK_PER_REPORT {
            drawing.classifier.work = 0;
            progress(drawing.report());
        }
        drawing.draw();
    }
    Ok(InputsReport { is_done: true, ..drawing.report().clone() })
}

/// Asks the solver for an input in a block.
pub fn solve(document: &Document, model: usize, block: Cell) -> Result<Solution, Diagnostic> {
    let compiled = CompiledModel::new(document, model)?;
    let (domain, mut budget) = (&compiled.domain, THOROUGH);
    let finding = (!domain.is_label(block))
        .then(|| InputFinder::new(domain.clone()).find(&Formula::inside(&[block]), &mut budget));
    let input = match finding {
        Some(Finding::Found(input)) => input,
        Some(Finding::Impossible(_)) => return Ok(Solution::None(msg!("random.solver.empty"))),
        Some(Finding::Undecided(Some(_))) => return Ok(Solution::None(msg!("random.solver.bounded"))),
        _ => return Ok(Solution::None(msg!("random.solver.unknown"))),
    };
    let conditions: Vec<_> = match domain.characteristics[block.0][usize::from(block.1)] {
        Membership::When(condition) => vec![condition],
        _ => domain.conditions(block.0).collect(),
    };
    let context = compiled.conditions.function.map(|function| domain.program.method(function).class);
    let path = path_condition(&domain.program, &conditions, context, &input).unwrap_or_default();
    Ok(Solution::Found { inputs: arguments(domain, &input), path })
}
