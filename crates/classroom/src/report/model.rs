//! One model's part of the report: its blocks, its requirements, and its tests with their values and results.

use super::{table, tables};
use crate::domain::InputDomain;
use crate::grade::{self, Coverage};
use partwise_analysis::run::{self, Ending, Status, TestOrigin};
use partwise_combinatorics::{BigUint, Cell, FREE, Table};
use partwise_document::{
    Block, Characteristic, Criterion, Document, Effort, Kind, LabelStyle, Model, Selection, characteristic_label,
};
use partwise_formats::report::{Entry, Part, Text};
use partwise_formats::table::write_text;
use partwise_message::{Diagnostic, Message, msg};
use partwise_suites::{Plan, Suite, holds_any, name_cells};

/// The most tests, and the most requirements, that are listed for one model.
const MOST_LISTED: usize = 1_000;

pub struct ModelReport {
    plan: Plan,
    number: usize,
    selection: Selection,
    suite: Suite,
    /// Why the criterion gives this model no tests, if it does not.
    pub lacking: Option<Message>,
    rows: Table,
    pub domain: InputDomain,
    /// For each row; none where no input is known.
    values: Vec<Option<Vec<String>>>,
    /// If there is code to run: the rows, and then the calls that the user typed.
    runs: Vec<run::Test>,
    /// The inputs that stand for each block, by characteristic.
    samples: Vec<Vec<String>>,
    pub requirements: Requirements,
}

/// The columns of the table of requirements.
#[derive(Default)]
pub struct Requirements {
    pub bases: Entry,
    pub wanted: Entry,
    pub infeasible: Entry,
    pub revised: Entry,
    /// How many are left to meet.
    pub count: BigUint,
}

impl ModelReport {
    pub fn of(document: &Document, number: usize, selection: &Selection) -> Result<Self, Diagnostic> {
        let mut domain = InputDomain::of(document, number)?;
        domain.at_boundary = selection.boundary;
        // Only the selected model gets the long search.
        let is_other = number != selection.model && selection.effort == Effort::Best;
        let selection =
            Selection { effort: if is_other { Effort::Normal } else { selection.effort }, ..selection.clone() };
        let plan = domain.plan(document.models[number].clone(), &selection)?;
        plan.special_tests()?;
        let (suite, lacking) = match plan.suite(&selection, &mut |_| true) {
            Err(problem) if !selection.criterion.combines_blocks() => {
                let rows = Table::new(plan.model().characteristics.len());
                (Suite::Boundaries { rows, tests: Vec::new() }, Some(*problem.message))
            }
            suite => (suite?, None),
        };
        let rows = match suite.rows() {
            Some(rows) => Table::from_rows(rows.width(), rows.rows().take(MOST_LISTED + 1)),
            None => plan.page(&BigUint::ZERO, MOST_LISTED + 1)?,
        };
        let listed = Table::from_rows(rows.width(), rows.rows().take(MOST_LISTED));
        let values = listed.rows().enumerate().map(|(index, row)| match suite.boundary(index) {
            Some(test) if !test.input.is_empty() => Some(test.input.clone()),
            _ => domain.input_for(&plan.combined_cells(row)),
        });
        let values = values.collect();
        let samples = plan.model().characteristics.iter().enumerate().map(|(column, each)| {
            (0..each.blocks.len() as u16).map(|block| domain.sample((column, block)).unwrap_or_default()).collect()
        });
        let samples = samples.collect();
        domain.boundaries = suite.boundary_tests().to_vec();
        // Code that cannot run leaves the tests without results.
        let runs = domain.run(document, Some(&listed), None).map(|run| run.report().tests.clone()).unwrap_or_default();
        let requirements = Requirements::default();
        let mut model_report =
            Self { plan, number, selection, suite, lacking, rows, domain, values, runs, samples, requirements };
        model_report.requirements = model_report.list_requirements()?;
        Ok(model_report)
    }

    pub fn model(&self) -> &Model {
        self.plan.model()
    }

    pub fn name(&self) -> Text {
        match self.model().name.trim() {
            "" => msg!("model.numbered", number = self.number + 1).into(),
            name => Text::Plain(name.into()),
        }
    }

    fn runs(&self, are_rows: bool) -> impl Iterator<Item = &run::Test> {
        self.runs.iter().filter(move |test| matches!(test.origin, TestOrigin::Row(_)) == are_rows)
    }

    /// What the rows gave.
    pub fn results(&self) -> impl Iterator<Item = &str> {
        self.runs(true).map(result)
    }

    fn label(&self, (column, block): Cell) -> String {
        if block == FREE { "?".into() } else { self.model().label(column, block.into(), self.selection.labels) }
    }

    /// As `(small, red)`, `A1 B2` or `TF`. Letters stand by position, so a part of a row is written with labels.
    fn written(&self, cells: &[Cell]) -> String {
        let labels: Vec<_> = cells.iter().map(|&cell| self.label(cell)).collect();
        let is_whole = cells.len() == self.plan.combined().len();
        match self.selection.labels {
            LabelStyle::Truth if is_whole && labels.iter().all(|label| label.len() == 1) => labels.concat(),
            LabelStyle::Names if is_whole => format!("({})", labels.join(", ")),
            LabelStyle::Truth if is_whole => labels.join(" "),
            _ => grade::labels(self.model(), cells),
        }
    }

    fn written_row(&self, row: &[u16]) -> String {
        self.written(&self.plan.combined_cells(row))
    }

    /// For any criterion but base choice.
    fn list_combinations(&self) -> Result<Requirements, Diagnostic> {
        let (mut listed, plan) = (Requirements::default(), &self.plan);
        let coverage = || Coverage::of_suite(plan, (&self.selection, &self.suite), &[], &[]);
        if !self.selection.criterion.combines_blocks() {
            let Coverage { required, missing, .. } = coverage()?;
            let wanted = missing.into_iter().zip(1_usize..).map(|(each, number)| {
                match each.why.filter(|_| each.value.is_some()) {
                    Some((_, value)) => value.into(),
                    None => msg!("handin.rule", number = number, blocks = self.written(&each.cells)).into(),
                }
            });
            return Ok(Requirements { wanted: wanted.collect(), count: required, ..listed });
        }
        let has_categories = !plan.categories().specials.is_empty() || !plan.categories().open.is_empty();
        listed.count = match &self.suite {
            Suite::All => plan.count()?,
            Suite::Covering { suite, .. } if !has_categories => suite.tuples.into(),
            _ => coverage()?.required,
        };
        let written = |all: &[Vec<Cell>]| all.iter().map(|cells| Text::Plain(self.written(cells))).collect();
        let Some(all) = plan.combinations(&self.selection, MOST_LISTED)? else {
            listed.wanted.push(msg!("handin.too-many", limit = MOST_LISTED).into());
            return Ok(listed);
        };
        (listed.wanted, listed.infeasible) = (written(&all.feasible), written(&all.infeasible));
        for each in if has_categories { coverage()?.missing } else { Vec::new() } {
            let block = || grade::labels(self.model(), &each.cells);
            match each.why {
                Some((_, why)) => listed.wanted.push(msg!("handin.special", block = block(), why = why).into()),
                None if all.feasible.contains(&each.cells) => {}
                None => listed.wanted.push(Text::Plain(block())),
            }
        }
        Ok(listed)
    }

    fn list_requirements(&self) -> Result<Requirements, Diagnostic> {
        let Suite::BaseChoice(suite) = &self.suite else { return self.list_combinations() };
        let mut listed = Requirements { count: suite.rows.len().into(), ..Requirements::default() };
        for each in suite.requirements.iter().filter(|each| !each.merged || each.revision.is_some()) {
            let row = each.row.map(|row| self.written_row(suite.rows.row(row))).unwrap_or_default();
            match (&each.revision, each.varied) {
                (Some(revision), _) => {
                    let wanted = self.written_row(&revision.wanted);
                    listed.revised.extend(each.row.map(|_| Text::Plain(format!("{wanted} → {row}"))));
                    listed.wanted.push(Text::Plain(wanted.clone()));
                    listed.infeasible.push(Text::Plain(wanted));
                }
                (None, Some(_)) => listed.wanted.push(Text::Plain(row)),
                (None, None) => {
                    listed.wanted.push(Text::Bold(row.clone()));
                    listed.bases.push(Text::Plain(row));
                }
            }
        }
        Ok(listed)
    }

    /// The blocks, the same grid with values, and the rules.
    pub fn grid(&self) -> Vec<Part> {
        let model = self.model();
        let bases = self.plan.bases(self.selection.criterion).unwrap_or_default();
        let widest = model.characteristics.iter().map(|each| each.blocks.len()).max().unwrap_or_default();
        let grid = |is_first: bool, entry: &dyn Fn(usize, usize) -> Entry| {
            let header = [msg!("handin.characteristic").into()]
                .into_iter()
                .chain((1..=widest).map(|b| msg!("handin.block", number = b).into()));
            let rows = model.characteristics.iter().enumerate().map(|(column, each)| {
                let goes_by_truth = self.selection.labels == LabelStyle::Truth && each.true_block().is_some();
                let label = if goes_by_truth { String::new() } else { characteristic_label(column) + " " };
                let name: Entry = [Text::Plain(label + &each.name)]
                    .into_iter()
                    .chain(about(each).into_iter().filter(|_| is_first))
                    .collect();
                let blocks =
                    (0..widest).map(|block| if block < each.blocks.len() { entry(column, block) } else { Vec::new() });
                [name].into_iter().chain(blocks).collect()
            });
            table(header.collect(), rows.collect())
        };
        let assumes = (!model.assume.trim().is_empty()).then(|| msg!("handin.assumes", assume = &model.assume));
        let mut parts = Vec::from_iter(assumes.map(|assumes| Part::Paragraph(assumes.into())));
        parts.push(grid(true, &|column, index| {
            let (owner, is_base) =
                (&model.characteristics[column], bases.iter().any(|base| usize::from(base[column]) == index));
            let (block, style) =
                (&owner.blocks[index], if is_base && !owner.result { Text::Bold } else { Text::Plain });
            let condition = if index == 0 && !owner.when.is_empty() { &owner.when } else { &block.when };
            let range = if block.range.trim() == block.name { "" } else { &block.range };
            [vec![style(block.name.clone())], code(condition), code(range), marks(block)].concat()
        }));
        if self.samples.iter().flatten().any(|sample| !sample.is_empty()) {
            parts.push(Part::Paragraph(msg!("handin.values").into()));
            parts.push(grid(false, &|column, block| code(&self.samples[column][block])));
        }
        let written = self.plan.space().rules().len() - self.plan.inferred().len() - self.plan.categories().rules.len();
        let mut rules = self.plan.quote_rules(&(0..written).collect::<Vec<_>>());
        rules.extend(
            self.plan.inferred().iter().map(|cells| msg!("handin.no-input", blocks = name_cells(model, cells))),
        );
        rules.extend(self.plan.undecided_notes());
        if !rules.is_empty() {
            parts.push(table(
                vec![msg!("handin.rules").into()],
                rules.into_iter().map(|rule| vec![vec![rule.into()]]).collect(),
            ));
        }
        if self.selection.criterion == Criterion::Bva && self.lacking.is_none() {
            parts.extend(tables::boundaries(model, self.plan.boundaries(), self.selection.convention));
        }
        // Its columns are numbered as the tests are.
        let own = if let Suite::Decisions { table, .. } = &self.suite { Some(table.clone()) } else { None };
        let decisions = own.or_else(|| self.plan.decision_table(true).ok());
        parts.extend(decisions.iter().flat_map(|table| tables::decisions(model, table)));
        parts
    }

    /// The value of each characteristic that has any. `usual` has those of their blocks.
    fn plain_values(&self, index: usize, row: &[u16], usual: &[(usize, Vec<String>)]) -> Vec<Entry> {
        let value = |(column, values): &(usize, Vec<String>)| {
            let own =
                self.suite.boundary(index).filter(|test| test.column == *column).and_then(|test| test.plain.as_ref());
            let usual = values.get(usize::from(row[*column])).filter(|_| self.plan.is_block((*column, row[*column])));
            let owner = &self.model().characteristics[*column];
            let is_text = owner.kind == Some(Kind::Text)
                && owner.choice(row[*column]).is_none_or(|block| !block.range.is_empty());
            own.or(usual).map_or_else(Vec::new, |value| code(&if is_text { write_text(value) } else { value.clone() }))
        };
        usual.iter().map(value).collect()
    }

    pub fn tests(&self) -> Vec<Part> {
        if let Some(why) = &self.lacking {
            return vec![Part::Paragraph(why.clone().into())];
        }
        let plain = |text: &str| Text::Plain(text.into());
        let valued = self.model().characteristics.iter().enumerate().filter(|(_, each)| each.has_values());
        let usual: Vec<_> =
            valued.clone().map(|(column, each)| (column, each.values(self.selection.boundary))).collect();
        let has_invalid = self.rows.rows().any(|row| !self.plan.is_valid(row));
        let runs: Vec<_> = self.runs(true).collect();
        let inputs = &self.domain.signature.inputs;
        let header = [plain("#")].into_iter().chain(self.model().characteristic_names().map(plain));
        let header = header.chain(valued.map(|(_, each)| msg!("handin.value-of", name = &each.name).into()));
        let header = header.chain(inputs.iter().map(|input| Text::Code(input.name.clone())));
        let header = header.chain([msg!("handin.valid").into()]).chain(outcome_header());
        let rows = self.rows.rows().take(MOST_LISTED).enumerate().map(|(index, row)| {
            let requirements = if let Suite::BaseChoice(suite) = &self.suite { &suite.requirements[..] } else { &[] };
            let origin = requirements.iter().find(|each| each.row == Some(index));
            let is_base = origin.is_some_and(|origin| origin.varied.is_none());
            let style = if is_base { Text::Bold } else { Text::Plain };
            let note = match origin.and_then(|origin| origin.revision.as_ref()) {
                _ if holds_any(self.plan.undecided(), row) => Some(msg!("values.undecided")),
                Some(revision) => Some(msg!("handin.revised-from", row = self.written_row(&revision.wanted))),
                None => is_base.then(|| msg!("handin.base")),
            };
            let mut entries = vec![vec![plain(&(index + 1).to_string())]];
            entries.extend(row.iter().copied().enumerate().map(|cell| vec![style(self.label(cell))]));
            let values = self.values[index].clone().unwrap_or_else(|| vec![String::new(); inputs.len()]);
            entries.extend(
                self.plain_values(index, row, &usual).into_iter().chain(values.iter().map(|value| code(value))),
            );
            let validity = if self.plan.is_valid(row) { msg!("handin.yes") } else { msg!("handin.no") };
            entries.push(has_invalid.then(|| validity.into()).into_iter().collect());
            let [mut expected, result, note] = outcome(runs.get(index).copied(), note);
            let key = self.suite.boundary(index).map(|test| test.key()).unwrap_or_default();
            let said = self.plan.expected(row, &key);
            expected.extend((!said.text().is_empty()).then(|| plain(said.text())));
            entries.extend([expected, result, note]);
            entries
        });
        let cut = (self.rows.len() > MOST_LISTED).then(|| msg!("check.only-first", count = MOST_LISTED).into());
        [table(header.collect(), rows.collect())].into_iter().chain(cut.map(Part::Paragraph)).collect()
    }

    /// The calls that the user typed, under a heading.
    pub fn own_tests(&self) -> Option<[Part; 2]> {
        let row = |test: &run::Test| [code(&test.call)].into_iter().chain(outcome(Some(test), None)).collect();
        let rows: Vec<_> = self.runs(false).map(row).collect();
        let header = [msg!("sheet.call").into()].into_iter().chain(outcome_header()).collect();
        (!rows.is_empty()).then(|| [Part::Heading(msg!("handin.own-tests").into()), table(header, rows)])
    }
}

/// Its kind, and where it applies.
fn about(owner: &Characteristic) -> Entry {
    let kind = owner.ranges().map(|ranges| ranges.scale.name());
    kind.map(Text::from).into_iter().chain(condition(msg!("when.applies"), &owner.applies)).collect()
}

fn marks(block: &Block) -> Entry {
    let example = (!block.example.is_empty()).then(|| msg!("block.such-as", example = &block.example));
    let marks = [example, block.invalid.then(|| msg!("block.invalid")), block.once.then(|| msg!("block.once"))];
    let conditions = [
        condition(msg!("when.applies"), &block.applies),
        condition(msg!("when.invalid"), &block.invalid_if),
        condition(msg!("when.once"), &block.once_if),
    ];
    marks.into_iter().flatten().map(Text::from).chain(conditions.concat()).collect()
}

fn condition(words: Message, text: &str) -> Entry {
    code(text.trim()).into_iter().flat_map(|code| [words.clone().into(), code]).collect()
}

fn code(text: &str) -> Entry {
    (!text.trim().is_empty()).then(|| Text::Code(text.into())).into_iter().collect()
}

fn result(test: &run::Test) -> &str {
    if let Ending::Ended { text, .. } = &test.ending { text } else { "" }
}

fn outcome_header() -> [Text; 3] {
    [msg!("handin.expected"), msg!("handin.result"), msg!("handin.note")].map(Text::from)
}

fn outcome(test: Option<&run::Test>, note: Option<Message>) -> [Entry; 3] {
    let expected = test.and_then(|test| test.expected.as_ref()).map_or("", |expected| &expected.text);
    let verdict = match test.map(|test| test.status) {
        Some(Status::Passed) => Some(msg!("run.passed")),
        Some(Status::Failed) => Some(msg!("run.failed")),
        _ => None,
    };
    [code(expected), code(test.map_or("", result)), verdict.into_iter().chain(note).map(Text::from).collect()]
}
