//! What Partwise's views share: wording, the workers, small controls and browser glue.

pub mod bridge;
pub mod browser;
mod chip;
mod controls;
mod lane;
mod menu;
mod pager;
mod player;
mod press;
mod redraw;
mod rule;
mod tag;
mod typing;
mod words;

pub use chip::{block_chip, chip_tag, hue, light_pointed_blocks};
pub use controls::{
    Bar, Tabs, TextArea, button, card, choice, field, fold_button, icon_button, problem, problem_with, select, term,
};
pub use lane::Lane;
pub use menu::{Menu, menu_item};
pub use pager::Pager;
pub use partwise_message::msg;
pub use player::player;
pub use press::{after_release, guard_presses};
pub use redraw::{memo, set_if_new, steady, when};
pub use rule::rule_sentence;
pub use tag::{Tag, filled_table, tag};
pub use typing::{TYPED, TextField, Typing, finish_typing, has_unsaved_text, note_unsaved_drafts};
pub use words::{grouped, phrase, say, speak, translated, with_catalogue};
