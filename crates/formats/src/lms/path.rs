//! What the path of a file says: whether it is clutter, and whose it is.
//!
//! Moodle names a folder, or starts the name of a file, with `NAME_ID_assignsubmission_PLUGIN`. Canvas names a file
//! `name_[LATE_]USER_ATTACHMENT_FILE`, or ends it with `USER_text.html` or `USER_link.html`. Under anonymous grading
//! it leaves out the name, and has `anon_ID` for the user.

use super::account::{Account, Holder, System, is_id};
use super::names::letters;
use crate::archive::{is_hidden, segments};
use crate::project::is_zip;
use unicode_normalization::UnicodeNormalization;

const MOODLE_MARK: &str = "_assignsubmission_";

/// What Moodle calls everyone under anonymous marking, as [`letters`].
const PARTICIPANT: [&str; 6] = ["participant", "participante", "teilnehmer", "teilnehmerin", "deelnemer", "участник"];

/// Words that show a name to be a group's, as [`letters`].
const GROUP: [&str; 10] =
    ["group", "team", "gruppe", "grupo", "groupe", "groep", "equipo", "equipe", "группа", "команда"];

/// A shorter number in the place of Canvas's attachment is more likely part of a name such as `sheet_1_2_ann.txt`.
const SHORTEST_ATTACHMENT: usize = 3;

/// Whether a file or folder is one that an operating system or an editor leaves behind. The path starts at the folder
/// that was dropped.
pub fn is_clutter(path: &str) -> bool {
    let is_left_behind = |name: &str| {
        ["Thumbs.db", "ehthumbs.db", "desktop.ini", "Icon\r"].iter().any(|known| name.eq_ignore_ascii_case(known))
    };
    segments(path).into_iter().any(|name| is_hidden(name) || name.starts_with("~$") || is_left_behind(name))
}

pub fn file_name(path: &str) -> &str {
    segments(path).pop().unwrap_or(path)
}

impl Account {
    /// By the outermost name that a system gave, so that what students call their own files changes nothing.
    pub fn of_path(path: &str) -> Option<Account> {
        let path: String = path.nfc().collect();
        let names = segments(&path);
        names.iter().enumerate().find_map(|(at, name)| {
            let is_file = at + 1 == names.len() || is_zip(name);
            is_file.then(|| canvas(name)).flatten().or_else(|| moodle(name))
        })
    }
}

fn account(system: System, name: &str, id: &str, holder: Holder) -> Account {
    let (name, id) = (name.into(), id.into());
    Account { system, name, id, holder, number: None, logins: Vec::new(), is_late: false, attachment: None }
}

fn is_group_word(word: &str) -> bool {
    GROUP.contains(&letters(word).trim_end_matches(char::is_numeric))
}

fn moodle(segment: &str) -> Option<Account> {
    let start = segment.split_once(MOODLE_MARK)?.0.trim_end_matches('_');
    // The group of those who are in no other has no id.
    let (name, id) = start.rsplit_once('_').filter(|(_, id)| is_id(id)).unwrap_or((start, start));
    let holder = match name {
        _ if PARTICIPANT.contains(&&*letters(name)) => Holder::Anonymous,
        _ if name.split([' ', '-']).any(is_group_word) => Holder::Group(Vec::new()),
        _ => Holder::Person,
    };
    Some(account(System::Moodle, name.replace('_', " ").trim(), id, holder))
}

fn canvas(file: &str) -> Option<Account> {
    let parts: Vec<_> = file.split('_').collect();
    let at = match parts[..] {
        ["LATE", "anon", ..] => 2,
        ["anon", ..] => 1,
        // The number in `group_1` is part of the name.
        [word, _, user, attachment, _, ..] if GROUP.contains(&word) && is_id(user) && is_id(attachment) => 2,
        _ => 1 + parts[1..].iter().position(|part| is_id(part))?,
    };
    let (before, id) = (&parts[..at], *parts.get(at)?);
    let attachment = match parts[at + 1..] {
        ["text.html" | "link.html"] => None,
        [id, next, ..] if is_id(id) && id.len() >= SHORTEST_ATTACHMENT && next != "assignsubmission" => Some(id.into()),
        _ => return None,
    };
    let is_late = before.iter().any(|part| ["LATE", "late"].contains(part));
    let name = before.iter().copied().filter(|part| !["LATE", "late"].contains(part)).collect::<Vec<_>>().join("_");
    if name.is_empty() || name.contains(|sign: char| sign.is_uppercase() || sign.is_whitespace() || sign == '.') {
        return None;
    }
    let account = match &*name {
        "anon" if !id.chars().all(char::is_alphanumeric) => return None,
        "anon" => account(System::Canvas, &format!("anon {id}"), id, Holder::Anonymous),
        _ if name.split(['_', '-']).any(is_group_word) => {
            account(System::Canvas, &name, id, Holder::Group(vec![id.into()]))
        }
        _ => account(System::Canvas, &name, id, Holder::Person),
    };
    Some(Account { is_late, attachment, ..account })
}
