//! What a class handed in, as Moodle and Canvas give it, and the grades and feedback as they take them back.
//!
//! [`read`] unpacks the files and turns each into text. The `path` of a file gives its [`Account`], which a [`Roster`]
//! completes. [`gradebook`] and [`feedback_zip`] write the way back.
//!
//! Nothing here knows what an answer is. A file that cannot be read is an error beside the others, and a student
//! without a score gets no row to import, because Canvas takes an empty cell for a grade to delete.

mod account;
mod allowance;
mod content;
mod feedback;
mod gradebook;
mod html;
mod names;
mod path;
mod read;
mod roster;
mod unpack;

pub use account::{Account, Holder, System};
pub use allowance::{Allowance, MAX_FILE_BYTES, MAX_FILES, MAX_UPLOAD_BYTES};
pub use feedback::feedback_zip;
pub use gradebook::{gradebook, importing_system, marks_table};
pub use path::is_clutter;
pub use read::{Submitted, Upload, read};
pub use roster::Roster;

use serde::{Deserialize, Serialize};

/// One student's result. Points are in hundredths, and `None` is not marked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Graded {
    pub name: String,
    pub account: Option<Account>,
    /// One for each question.
    pub marks: Vec<Option<u32>>,
    pub score: Option<u32>,
    pub feedback: String,
}
