//! What the user entered, and nothing derived from it. Absent text is an empty string.
//!
//! To add a key: add a field here, and a line each to `toml/read.rs` and `toml/write.rs` in `partwise-formats`.

mod sheet;

pub use sheet::{Sheet, SheetQuestion};

use crate::{Comments, Exercise, choice};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// What stands in a cell whose characteristic does not apply.
pub const NOT_APPLICABLE: &str = "n/a";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    pub title: String,
    pub notes: String,
    /// Java text.
    pub source: String,
    /// Java text: the user's JUnit classes, which test `source`.
    pub junit: String,
    /// `Class.method` in `source`.
    pub function: String,
    /// A Java parameter list, instead of `function`.
    pub inputs: String,
    /// `Class.method` in `source`, whose results are the expected ones.
    pub reference: String,
    /// Tests typed by hand: a Java call, or statements and then a call.
    pub calls: Vec<String>,
    /// A call, and what it should give. Several criteria and models may come to the same call.
    pub expected: Vec<(String, String)>,
    pub faults: Vec<Fault>,
    pub random: Random,
    pub exercise: Option<Exercise>,
    pub sheet: Option<Sheet>,
    pub models: Vec<Model>,
    pub comments: Comments,
}

/// A faulty version of the source, written by hand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub name: String,
    /// Text that stands exactly once in the source.
    pub replace: String,
    pub with: String,
    pub comments: Comments,
}

/// Rows (`bases`, `kept`, `revisions`, `expectations`) hold block names in the order of the characteristics.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Model {
    pub name: String,
    pub notes: String,
    /// Overrides the document's.
    pub function: String,
    /// Overrides the document's.
    pub inputs: String,
    /// A Java condition that narrows the domain.
    pub assume: String,
    /// Rules in PICT's syntax.
    pub constraints: String,
    /// Whether combinations that no input satisfies are dropped.
    pub infer: bool,
    /// Whether letter case matters to the rules even where no two names need it to be told apart.
    pub case_sensitive: bool,
    /// PICT's tolerance: an empty name, a repeated block name and a rule naming an unknown block are only warnings.
    pub lenient: bool,
    pub bases: Vec<Vec<String>>,
    /// Rows that every covering suite starts from. An empty or missing cell is free.
    pub kept: Vec<Vec<String>>,
    pub revisions: Vec<Revision>,
    pub sub_models: Vec<SubModel>,
    /// Inputs that show some combination to be feasible, each as a block's `values` are.
    pub witnesses: Vec<Vec<(String, String)>>,
    /// What should happen, as typed in rows of the table.
    pub expectations: Vec<Expectation>,
    pub characteristics: Vec<Characteristic>,
    /// What should happen, as rules. Together they are a decision table.
    pub outcomes: Vec<Outcome>,
    pub comments: Comments,
}

choice! {
    /// What sort of input a characteristic is. The ranges of a text are about its length.
    Kind { Integer = "integer", Decimal = "decimal", Date = "date", Text = "text" }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Characteristic {
    pub name: String,
    /// A Java condition. With one, `blocks` are `true` and `false`, in that order.
    pub when: String,
    /// With one, it is an input of its own and its blocks have ranges.
    pub kind: Option<Kind>,
    /// The grain of a decimal, or of the boundaries of a Java `double` or `BigDecimal`.
    pub step: String,
    /// A condition on earlier characteristics, in the syntax of the rules. Where it is false the cell is `n/a`.
    pub applies: String,
    pub blocks: Vec<Block>,
    /// Its own strength, as PICT's `Name @ N`; 0 means the suite's.
    pub order: u32,
    /// An expected result, as PICT's `$Name`: not combined, but worked out from the rules.
    pub result: bool,
    pub comments: Comments,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Block {
    pub name: String,
    /// A Java condition, or `otherwise`.
    pub when: String,
    /// The values, or the lengths, that it holds in a characteristic with a `kind`.
    pub range: String,
    /// The text that stands for it in values and exports.
    pub example: String,
    /// An error case. It gets one test and is combined with nothing.
    pub invalid: bool,
    /// The same for a valid special case.
    pub once: bool,
    /// TSL's conditional marks, each a condition like a characteristic's `applies`: where the block can be chosen at
    /// all, where it is invalid, and where it is tried once.
    pub applies: String,
    pub invalid_if: String,
    pub once_if: String,
    /// Preferred inputs: an input's name and a Java expression.
    pub values: Vec<(String, String)>,
    /// Other names, which take turns with `name` in the output of `partwise pict`.
    pub aliases: Vec<String>,
    /// A heavier block is preferred where coverage leaves the choice open.
    pub weight: u32,
    /// PICT's invalid input: it is combined with the other blocks, but no row holds two.
    pub negative: bool,
    /// The comment lines above it in the file, each with its `#` and its line end.
    pub comment: String,
}

/// What should happen in the tests for which a condition holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// In the syntax of the rules, or `otherwise`.
    pub when: String,
    pub expect: String,
    pub comments: Comments,
}

/// What should happen in one test.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Expectation {
    /// An empty or missing cell stands for any block that is not invalid.
    pub row: Vec<String>,
    /// The boundary value, if the test is for one.
    pub value: String,
    pub expect: String,
}

/// The user's choice of how to revise an infeasible base-choice variation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revision {
    /// The characteristic that was varied, whose block stays.
    pub varied: String,
    /// The variation as it was wanted.
    pub from: Vec<String>,
    pub to: Vec<String>,
}

/// The settings of random testing. Methods are named as `function` is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Random {
    /// An input's name and the range of its numbers or letters, such as `1..10`.
    pub ranges: Vec<(String, String)>,
    /// An input's name and the range of its lengths.
    pub lengths: Vec<(String, String)>,
    /// A static method that makes inputs.
    pub generator: String,
    /// The classes that call sequences test; none leaves the choice to Partwise.
    pub classes: Vec<String>,
    /// The methods that call sequences use; none means all.
    pub methods: Vec<String>,
    /// Boolean methods that must hold for every object.
    pub contracts: Vec<String>,
    /// Boolean methods that say whether an object is worth extending.
    pub filters: Vec<String>,
    pub equals_filter_off: bool,
    pub null_filter_off: bool,
    pub exception_filter_off: bool,
    pub comments: Comments,
}

/// A group of characteristics whose own suite is built first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SubModel {
    pub characteristics: Vec<String>,
    /// 0 means the suite's strength, or the group's size if that is smaller.
    pub order: u32,
}

impl Default for Model {
    fn default() -> Self {
        Self {
            name: String::new(),
            notes: String::new(),
            function: String::new(),
            inputs: String::new(),
            assume: String::new(),
            constraints: String::new(),
            infer: true,
            case_sensitive: false,
            lenient: false,
            bases: Vec::new(),
            kept: Vec::new(),
            revisions: Vec::new(),
            sub_models: Vec::new(),
            witnesses: Vec::new(),
            expectations: Vec::new(),
            characteristics: Vec::new(),
            outcomes: Vec::new(),
            comments: Vec::new(),
        }
    }
}

impl Default for Block {
    fn default() -> Self {
        Self::named("")
    }
}

impl Block {
    pub fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            when: String::new(),
            range: String::new(),
            example: String::new(),
            invalid: false,
            once: false,
            applies: String::new(),
            invalid_if: String::new(),
            once_if: String::new(),
            values: Vec::new(),
            aliases: Vec::new(),
            weight: 1,
            negative: false,
            comment: String::new(),
        }
    }

    /// Whether it is an error case, by Partwise's mark or by PICT's.
    pub fn is_error_case(&self) -> bool {
        self.invalid || self.negative
    }

    /// Whether it gets one test of its own in place of being combined, whatever the other blocks are.
    pub fn is_special(&self) -> bool {
        self.invalid || self.once
    }

    /// Whether one of TSL's conditional marks is on it.
    pub fn is_conditional(&self) -> bool {
        [&self.applies, &self.invalid_if, &self.once_if].iter().any(|text| !text.trim().is_empty())
    }
}

impl Characteristic {
    pub fn new(name: &str, blocks: &[&str]) -> Self {
        Self { name: name.into(), blocks: blocks.iter().copied().map(Block::named).collect(), ..Self::default() }
    }

    /// A characteristic that is a condition, with the blocks `true` and `false`.
    pub fn condition(name: &str, when: &str) -> Self {
        Self { when: when.into(), ..Self::new(name, &["true", "false"]) }
    }

    pub fn block_names(&self) -> impl Iterator<Item = &str> {
        self.blocks.iter().map(|block| block.name.as_str())
    }

    /// The number that stands for `n/a` in its cells, if it may not apply. That is the one after its blocks'.
    pub fn not_applicable(&self) -> Option<u16> {
        let has_choice = self.blocks.iter().any(|block| !block.is_special() && !block.is_conditional());
        let always_applies = self.applies.trim().is_empty() && has_choice;
        (!always_applies && !self.blocks.is_empty()).then_some(self.blocks.len() as u16)
    }

    /// All that a cell can hold: its blocks, and then `n/a` if it may not apply.
    pub fn choices(&self) -> impl Iterator<Item = &Block> + Clone {
        static ABSENT: LazyLock<Block> = LazyLock::new(|| Block::named(NOT_APPLICABLE));
        self.blocks.iter().chain(self.not_applicable().map(|_| &*ABSENT))
    }

    pub fn choice_names(&self) -> impl Iterator<Item = &str> {
        self.choices().map(|block| block.name.as_str())
    }

    /// The number of its [`choices`](Self::choices).
    pub fn size(&self) -> usize {
        self.blocks.len() + usize::from(self.not_applicable().is_some())
    }

    /// What the number in a cell stands for; `None` for a free cell.
    pub fn choice(&self, block: u16) -> Option<&Block> {
        self.blocks.get(usize::from(block)).or_else(|| self.choices().nth(block.into()))
    }

    /// Its name, or `?` for a free cell.
    pub fn choice_name(&self, block: u16) -> &str {
        self.choice(block).map_or("?", |block| &block.name)
    }
}

impl Model {
    pub fn characteristic_names(&self) -> impl Iterator<Item = &str> {
        self.characteristics.iter().map(|characteristic| characteristic.name.as_str())
    }

    /// The names of a row's blocks. A number that is no block's gives an empty cell.
    pub fn row_names(&self, row: &[u16]) -> Vec<String> {
        let blocks = self.characteristics.iter().zip(row).map(|(of, &block)| of.choice(block));
        blocks.map(|block| block.map(|block| block.name.clone()).unwrap_or_default()).collect()
    }
}
