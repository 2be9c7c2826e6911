//! Finds characteristics and blocks by name. Each index is built when it is first needed.

use super::syntax::Literal;
use super::text::compare;
use super::{Dialect, number};
use crate::limits::{MAX_PROBLEMS, MAX_RULE_WORK};
use crate::{Block, Characteristic, Model};
use partwise_message::{Diagnostic, Severity, brief, msg};
use rustc_hash::FxHashMap;
use std::cell::{Cell, OnceCell};

/// Names with their positions, sorted so that those which compare equal stand together.
pub struct NameIndex<'m> {
    sorted: Vec<(&'m str, usize)>,
    case_sensitive: bool,
}

impl<'m> NameIndex<'m> {
    pub fn new(names: &mut dyn Iterator<Item = &'m str>, case_sensitive: bool) -> Self {
        let mut sorted: Vec<_> = names.zip(0..).collect();
        sorted.sort_unstable_by(|a, b| compare(a.0, b.0, case_sensitive).then(a.1.cmp(&b.1)));
        Self { sorted, case_sensitive }
    }

    /// The positions of the names that compare equal to `name`, in order; with `prefer_exact`, of just those that
    /// are identical to it, if there are any.
    pub fn find(&self, name: &str, prefer_exact: bool) -> impl Iterator<Item = usize> {
        let order = |entry: &(&str, usize)| compare(entry.0, name, self.case_sensitive);
        let rest = &self.sorted[self.sorted.partition_point(|entry| order(entry).is_lt())..];
        let equal = &rest[..rest.iter().take_while(|entry| order(entry).is_eq()).count()];
        let exact = prefer_exact && equal.iter().any(|entry| entry.0 == name);
        equal.iter().filter(move |entry| !exact || entry.0 == name).map(|entry| entry.1)
    }

    /// The positions of the names that equal an earlier one.
    pub fn repeats(&self) -> impl Iterator<Item = usize> {
        let pairs = self.sorted.windows(2);
        pairs.filter(|pair| compare(pair[0].0, pair[1].0, self.case_sensitive).is_eq()).map(|pair| pair[1].1)
    }
}

/// What rules need to know about the blocks of one characteristic.
pub struct ColumnInfo<'m> {
    pub index: NameIndex<'m>,
    /// Each block's value, if its name is a number.
    pub numbers: Vec<Option<f64>>,
    /// Whether every block that is neither negative nor invalid is a number.
    pub numeric: bool,
    /// Whether some block is not a number.
    pub has_text: bool,
    by_value: FxHashMap<u64, Vec<usize>>,
}

impl ColumnInfo<'_> {
    /// The blocks whose names are this number.
    pub fn with_value(&self, value: f64) -> &[usize] {
        self.by_value.get(&number::key(value)).map_or(&[], Vec::as_slice)
    }
}

/// Looks up the names in a model's rules and rows, and counts the work against [`MAX_RULE_WORK`].
pub struct Names<'m> {
    pub model: &'m Model,
    pub dialect: Dialect,
    /// How many blocks terms have been tested against.
    pub(super) work: Cell<usize>,
    suggestions: Cell<usize>,
    exact: OnceCell<FxHashMap<&'m str, usize>>,
    characteristics: OnceCell<NameIndex<'m>>,
    columns: OnceCell<Vec<OnceCell<ColumnInfo<'m>>>>,
}

impl<'m> Names<'m> {
    pub fn new(model: &'m Model, dialect: Dialect) -> Self {
        let (work, suggestions, exact, characteristics, columns) = Default::default();
        Self { model, dialect, work, suggestions, exact, characteristics, columns }
    }

    /// The characteristic with exactly that name, or else the only one that has it in another letter case.
    pub fn characteristic(&self, name: &str) -> Option<usize> {
        let build = || NameIndex::new(&mut self.model.characteristic_names(), self.model.case_sensitive);
        let exact = self.exact.get_or_init(|| self.model.characteristic_names().zip(0..).collect());
        if let Some(&column) = exact.get(name) {
            return Some(column);
        }
        let mut found = self.characteristics.get_or_init(build).find(name, false);
        found.next().filter(|_| found.next().is_none())
    }

    /// The first block with exactly that name, or else with that name in another letter case.
    pub fn block(&self, column: usize, name: &str) -> Option<u16> {
        self.column(column).index.find(name, true).next().map(|block| block as u16)
    }

    pub fn column(&self, column: usize) -> &ColumnInfo<'m> {
        let columns = self.columns.get_or_init(|| self.model.characteristics.iter().map(|_| OnceCell::new()).collect());
        columns[column].get_or_init(|| {
            let owner: &'m Characteristic = &self.model.characteristics[column];
            // To PICT, `n/a` is one more value, and a word.
            let values = if self.dialect == Dialect::Pict { owner.size() } else { owner.blocks.len() };
            let mut numbers: Vec<_> = owner.choice_names().take(values).map(number::whole).collect();
            let has_text = numbers.contains(&None);
            let numeric = numbers.iter().any(Option::is_some)
                && numbers.iter().zip(owner.choices()).all(|(number, block)| number.is_some() || block.is_error_case());
            numbers.resize(owner.size(), None);
            let mut by_value = FxHashMap::<_, Vec<_>>::default();
            for (block, value) in numbers.iter().enumerate().filter_map(|(block, value)| Some((block, (*value)?))) {
                by_value.entry(number::key(value)).or_default().push(block);
            }
            let index = NameIndex::new(&mut owner.choice_names(), self.model.case_sensitive);
            ColumnInfo { index, has_text, numbers, numeric, by_value }
        })
    }

    /// Whether the rules have proved too large to go on with.
    pub(super) fn is_over_budget(&self) -> bool {
        self.work.get() > MAX_RULE_WORK
    }

    /// Whether a characteristic that was looked into has two blocks whose names compare equal.
    pub fn has_equal_block_names(&self) -> bool {
        let mut columns = self.columns.get().into_iter().flatten().filter_map(OnceCell::get);
        columns.any(|column| column.index.repeats().next().is_some())
    }

    /// Adds "Did you mean …?", which is costly, to as many problems as will be shown.
    pub fn suggest(&self, problem: Diagnostic, typed: &str, known: &mut dyn Iterator<Item = &str>) -> Diagnostic {
        self.suggestions.update(|made| made + 1);
        if self.suggestions.get() > MAX_PROBLEMS { problem } else { problem.suggest(typed, known) }
    }

    pub fn unknown_characteristic(&self, name: &str) -> Diagnostic {
        let error = Diagnostic::error(msg!("model.unknown-characteristic", name = name));
        self.suggest(error, name, &mut self.model.characteristic_names())
    }

    pub fn no_such_block(&self, column: usize, name: &str) -> Diagnostic {
        let owner = &self.model.characteristics[column];
        let error =
            Diagnostic::error(msg!("model.unknown-block", characteristic = brief(&owner.name), name = brief(name)));
        self.suggest(error, name, &mut owner.block_names())
    }

    /// A rule names a block that does not exist. PICT takes that as never matching.
    pub(super) fn unknown_block(&self, column: usize, literal: &Literal) -> Diagnostic {
        let mut problem = self.no_such_block(column, &literal.text).at(literal.span);
        let has_alias = |block: &&Block| block.aliases.iter().any(|alias| compare(alias, &literal.text, false).is_eq());
        if self.suggestions.get() <= MAX_PROBLEMS
            && let Some(block) = self.model.characteristics[column].blocks.iter().find(has_alias)
        {
            problem = problem.hint(msg!("rule.hint-alias", name = brief(&block.name)));
        }
        if self.model.lenient || self.dialect == Dialect::Pict {
            problem.severity = Severity::Warning;
        }
        problem
    }
}
