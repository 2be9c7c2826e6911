//! What the workspaces share: their panes, the way from one to another, and the parts that several of them show.

mod count_bar;
mod counts;
mod export_menu;
mod java_files;
mod navigation;
mod pane_card;
mod panes;
mod problems;
mod signature;

pub use count_bar::count_bar;
pub use counts::{MOST_DIGITS, criterion_menu, criterion_title, short_count, visible_count};
pub use export_menu::export_menu;
pub use java_files::JavaFiles;
pub use navigation::{Workspace, show_view};
pub use pane_card::pane_card;
pub use panes::{Pane, maximise_button, panes, switched_panes};
pub use problems::{listed, problems_at};
pub use signature::signature;
