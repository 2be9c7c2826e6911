//! What is being looked at: with the document, it decides every row shown.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Selection {
    /// Counts from 0.
    pub model: usize,
    pub criterion: Criterion,
    /// The t of [`Criterion::Twc`]; the other criteria ignore it.
    pub strength: u32,
    pub effort: Effort,
    pub seed: u64,
    /// A search at [`Effort::Best`] ends once its suite has this many rows or fewer; 0 lets it run.
    pub stop: u32,
    /// The page's name for a view, in letters, digits and `-`; empty for the first.
    pub view: String,
    pub labels: LabelStyle,
    /// Whether rows get values at the edges of their blocks instead of typical ones.
    pub boundary: bool,
}

impl Default for Selection {
    fn default() -> Self {
        Self {
            model: 0,
            criterion: Criterion::Pwc,
            strength: 3,
            effort: Effort::Normal,
            seed: 0,
            stop: 0,
            view: String::new(),
            labels: LabelStyle::Names,
            boundary: false,
        }
    }
}

/// An enum whose variants go by a word in links and on the command line.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $key:literal),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name { $($variant),* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            pub const KEYS: &[&str] = &[$($key),*];

            pub fn key(self) -> &'static str {
                Self::KEYS[self as usize]
            }

            /// Ignores letter case.
            pub fn from_key(key: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.key().eq_ignore_ascii_case(key))
            }
        }
    };
}
pub(crate) use choice;

choice! {
    /// All combinations, each choice, pairwise, t-wise, base choice, multiple base choice, orthogonal array.
    Criterion { Acoc = "acoc", Ecc = "ecc", Pwc = "pwc", Twc = "twc", Bcc = "bcc", Mbcc = "mbcc", Oa = "oa" }
}

choice! {
    /// How much work goes into making a covering suite small.
    Effort { Quick = "quick", Normal = "normal", Best = "best" }
}

choice! {
    /// Blocks by name, as `A1`, or as `T` and `F`.
    LabelStyle { Names = "names", Short = "a1", Truth = "tf" }
}

impl Criterion {
    /// As the lectures write it.
    pub fn abbreviation(self) -> &'static str {
        ["ACoC", "ECC", "PWC", "TWC", "BCC", "MBCC", "OA"][self as usize]
    }
}
