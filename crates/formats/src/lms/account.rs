//! Who handed in, and whether a name that was typed is theirs.

use super::names::{Name, letters};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum System {
    Moodle,
    Canvas,
}

/// Whom an account's name stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Holder {
    Person,
    /// A person whose name the system hides from the marker.
    Anonymous,
    /// With the ids of those who get its grade. Moodle's file names give the id of the group, which may also be that of
    /// some participant, so only a roster knows its members. Canvas's give the id of one member.
    Group(Vec<String>),
}

/// The files of one student in an upload have equal accounts.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Account {
    pub system: System,
    /// As the file's name or the roster has it. Canvas's file names run it together: `leeann`.
    pub name: String,
    /// Moodle's participant or group, or Canvas's user or anonymous id. The name, where the path has no id.
    pub id: String,
    pub holder: Holder,
    /// The student number, from a roster.
    pub number: Option<String>,
    /// The login, e-mail address and other numbers that a roster gives.
    pub logins: Vec<String>,
    /// Only Canvas tells.
    pub is_late: bool,
    /// Canvas's id of a file that was uploaded, without which it takes no feedback back.
    pub attachment: Option<String>,
}

impl Account {
    /// Whether a name, student number or login can be this person's. `None` where that cannot be told.
    pub fn is_named(&self, typed: &str) -> Option<bool> {
        if self.holder != Holder::Person {
            return None;
        }
        let (own, given) = (Name::new(&self.name), Name::new(typed));
        let known: Vec<_> = self.number.iter().chain(&self.logins).map(|login| letters(login)).collect();
        let numbers: Vec<_> = known.iter().chain(&own.numbers).filter_map(|known| student_number(known)).collect();
        let typed_numbers: Vec<_> = given.numbers.iter().filter_map(|typed| student_number(typed)).collect();
        let is_known = known.contains(&letters(typed)) || letters(typed) == letters(&self.name);
        if is_known || typed_numbers.iter().any(|typed| numbers.contains(typed)) {
            return Some(true);
        } else if typed.contains('@') {
            return None;
        } else if !given.has_words() {
            // A number of another length is likely of another kind.
            let is_other = |typed: &&str| numbers.iter().any(|own| own.len() == typed.len());
            return typed_numbers.iter().any(is_other).then_some(false);
        }
        // Moodle asks for two names, so one word there is a group, or "participant" in some language.
        let is_person = self.system == System::Canvas || !own.is_one_word();
        let shares_number = own.numbers.iter().any(|number| given.numbers.contains(number));
        let numbers_agree = shares_number || own.numbers.is_empty() || given.numbers.is_empty();
        if own.can_be(&given) { Some(numbers_agree) } else { (is_person && own.shares_script(&given)).then_some(false) }
    }

    /// Whether the system's import of grades can reach it.
    pub fn takes_grade(&self) -> bool {
        !self.recipients().is_empty()
    }

    /// Whether the system's upload of feedback can reach it.
    pub fn takes_feedback(&self) -> bool {
        if self.system == System::Canvas { self.attachment.is_some() } else { self.takes_grade() }
    }

    /// The ids that get its grade.
    pub(super) fn recipients(&self) -> &[String] {
        match &self.holder {
            Holder::Group(members) => members,
            Holder::Anonymous if self.system == System::Canvas => &[],
            _ if is_id(&self.id) => std::slice::from_ref(&self.id),
            _ => &[],
        }
    }
}

/// Whether it is a number as a database gives it.
pub(super) fn is_id(text: &str) -> bool {
    !text.is_empty() && !text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits of a word such as `s0123456`, without the zeros that a spreadsheet drops.
pub(super) fn student_number(word: &str) -> Option<&str> {
    let digits = word.trim_matches(char::is_alphabetic).trim_start_matches('0');
    (digits.len() >= 4 && is_id(digits)).then_some(digits)
}
