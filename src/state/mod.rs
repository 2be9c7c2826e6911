//! What the views follow: the open document, and what the workers make of it.
//!
//! The [`Workbench`] holds the document and makes every edit. [`Conditions`] has the `analysis` worker's findings about
//! its Java conditions, and [`Derived`] the counts and tables that the `tables` worker makes from both.

mod conditions;
mod criteria;
mod derived;
mod presenting;
mod screen;
mod view_options;
mod workbench;
mod worker_queue;

pub use conditions::{Compiled, Conditions, Values, conditions};
pub use criteria::{CRITERIA, EXPECTED_OPTION, shows_expected, shows_kept, tab_of};
pub use derived::{Count, Derived, Shown, derived};
pub use presenting::{Presenting, presenting};
pub use screen::{COURSE, Screen};
pub use view_options::{SHOWN_FILE, TEST_SOURCE};
pub use workbench::{Notice, Work, Workbench, workbench};
pub use worker_queue::WorkerQueue;
