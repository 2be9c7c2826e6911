//! A student's answers as a code: `partwise-hand-in.1.PAYLOAD.end`, where the payload is JSON, packed as a link is.
//! It holds no marks, so there is nothing in it to forge.

use crate::exercise::Answer;
use partwise_formats::link::{pack, unpack};
use partwise_formats::sheet::HAND_IN_MARK;
use partwise_message::{Diagnostic, msg};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;
const END: &str = ".end";
/// The most JSON that a code may inflate to, and the longest plain answer.
pub const MAX_HAND_IN_BYTES: usize = 200_000;
const MAX_NAME_LETTERS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HandIn {
    /// The title of the sheet, and its [version](partwise_formats::sheet::version).
    pub title: String,
    pub version: String,
    /// A name or a student number, as it was typed.
    pub name: String,
    /// One for each question; `None` if it was left alone.
    pub answers: Vec<Option<Answer>>,
    /// The questions, from 0, whose solution was looked at before an answer had passed.
    pub seen: Vec<usize>,
}

impl HandIn {
    pub fn code(&self) -> Result<String, Diagnostic> {
        let json = serde_json::to_string(self).expect("it is plain data");
        if json.len() > MAX_HAND_IN_BYTES {
            return Err(too_large());
        }
        Ok(format!("{HAND_IN_MARK}{FORMAT}.{}{END}", pack(&json)))
    }

    /// The code, below two lines that tell a person what the file is.
    pub fn file(&self) -> Result<String, Diagnostic> {
        let line = |text: &str| text.replace(HAND_IN_MARK, "").replace(char::is_control, " ");
        Ok(format!("{}\n{}\n\n{}\n", line(&self.title), line(&self.name), self.code()?))
    }

    /// Each code in a text, also when a mail or a form has wrapped it.
    pub fn all_in(text: &str) -> impl Iterator<Item = Result<HandIn, Diagnostic>> {
        text.split(HAND_IN_MARK).skip(1).map(|code| Self::read(&code.split_whitespace().collect::<String>()))
    }

    fn read(code: &str) -> Result<HandIn, Diagnostic> {
        let damaged = || Diagnostic::error(msg!("week.damaged"));
        let (format, rest) = code.split_once('.').ok_or_else(damaged)?;
        if format.parse::<u32>().map_err(|_| damaged())? > FORMAT {
            return Err(Diagnostic::error(msg!("week.newer")).hint(msg!("document.update")));
        }
        // The checksum shows whether the payload is whole, so the end mark may be lost.
        let payload = rest.split('.').next().unwrap_or_default();
        let refusal = |error: Diagnostic| if error.message.code == "link.too-large" { too_large() } else { damaged() };
        let json = unpack(payload, MAX_HAND_IN_BYTES + 1).map_err(refusal)?;
        let hand_in: HandIn = serde_json::from_str(&json).map_err(|_| damaged())?;
        let name = hand_in.name.replace(char::is_control, " ").trim().chars().take(MAX_NAME_LETTERS).collect();
        Ok(HandIn { name, ..hand_in })
    }
}

pub(super) fn too_large() -> Diagnostic {
    Diagnostic::error(msg!("week.too-large", limit = MAX_HAND_IN_BYTES))
}
