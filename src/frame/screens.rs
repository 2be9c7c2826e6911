//! The rooms that take the place of the two columns: the course, an exercise, its making, and the hand-in report.
//!
//! Each is a panel of `web/panels`. While one is open, nothing derived from the document is on the page.

use crate::keeping::keeping;
use crate::results::panel;
use crate::workbench::workbench;
use leptos::prelude::*;
use partwise_kit::browser::focus;
use partwise_kit::{button, memo, menu_item, t};

/// How the address of the course, and of each of its exercises, begins.
pub const COURSE: &str = "exercise";

#[derive(Clone, PartialEq)]
pub enum Room {
    /// With the address that it was reached by.
    Course(String),
    /// The open document's own.
    Exercise,
    Author,
    Report,
}

impl Room {
    /// What the browser's history notes of a room, or of the two columns.
    pub fn screen(room: Option<&Room>) -> &'static str {
        match room {
            Some(Room::Course(_)) => "course",
            Some(Room::Exercise) => "exercise",
            Some(Room::Author) => "author",
            Some(Room::Report) => "report",
            None => "workbench",
        }
    }

    pub fn of_screen(screen: &str, is_exercise: bool) -> Option<Room> {
        let noted = [None, Some(Room::Author), Some(Room::Report)]
            .into_iter()
            .find(|room| Room::screen(room.as_ref()) == screen);
        noted.unwrap_or(is_exercise.then_some(Room::Exercise))
    }
}

/// The open room, or else `columns`.
pub fn room_or(columns: fn() -> AnyView) -> AnyView {
    let room = workbench().room;
    let current = memo(move || room.get());
    let content = move || {
        let name = current.get().map(|room| Room::screen(Some(&room)));
        name.inspect(|_| window().scroll_to_with_x_and_y(0.0, 0.0));
        untrack(|| name.map_or_else(columns, panel))
    };
    view! { <main class:room=move || current.read().is_some()>{content}</main> }.into_any()
}

/// The header's way into the course, and its way out of any room.
pub fn doors() -> (AnyView, AnyView) {
    let (room, keeping, left) = (workbench().room, keeping(), StoredValue::new(None));
    let enter = move || {
        if !matches!(*room.read_untracked(), Some(Room::Course(_))) {
            left.set_value(Some(keeping.place()));
        }
        keeping.go("exercises", "");
    };
    let leave = move || {
        match (room.get_untracked(), left.get_value()) {
            (Some(Room::Course(_)), Some((fragment, id))) => keeping.go(&fragment, &id),
            (Some(Room::Course(_)), None) => _ = window().location().set_hash(""),
            _ => keeping.enter(None),
        }
        focus("export");
    };
    let exit = move || {
        let text = if room.get()? == Room::Exercise { t!("sheet.open") } else { t!("course.back") };
        Some(button("button exit", text, leave))
    };
    (button("quiet", t!("course.title"), enter), exit.into_any())
}

pub fn export_items() -> AnyView {
    let keeping = keeping();
    let item = |text, chosen: Room| menu_item(text, move || keeping.enter(Some(chosen.clone())));
    (item(t!("handin.menu"), Room::Report), item(t!("author.menu"), Room::Author)).into_any()
}
