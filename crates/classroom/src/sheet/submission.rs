//! From the files that a class uploaded to the hand-ins in them.

use super::hand_in::{MAX_HAND_IN_BYTES, too_large};
use super::{HandIn, Marker};
use partwise_formats::lms::{Account, Holder, Submitted};
use partwise_formats::sheet::{HAND_IN_MARK, fingerprint};
use partwise_message::{Diagnostic, msg};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Submission {
    pub path: String,
    /// Who uploaded it, if its path says so.
    pub account: Option<Account>,
    pub hand_in: Result<HandIn, Diagnostic>,
    /// A fingerprint of who handed in what. It is the same whenever the file is read.
    pub id: u64,
}

impl Submission {
    /// The account's, or else the one that was typed.
    pub fn name(&self) -> &str {
        match (&self.account, &self.hand_in) {
            (Some(account), _) => &account.name,
            (None, Ok(hand_in)) if !hand_in.name.is_empty() => &hand_in.name,
            _ => &self.path,
        }
    }

    /// The same for all that one student hands in.
    pub fn student(&self) -> String {
        // Moodle numbers its groups apart from its students.
        let of_account = |account: &Account| format!("#{} {}", account.id, matches!(account.holder, Holder::Group(_)));
        self.account.as_ref().map_or_else(|| super::name_key(self.name()), of_account)
    }
}

/// What a file seems to be. Of those that one student uploads, only the highest can be their answer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    Blank,
    Other,
    Java,
    HandIn,
}

fn form(file: &Submitted) -> Form {
    match &file.text {
        Ok(text) if text.trim().is_empty() => Form::Blank,
        Ok(text) if text.contains(HAND_IN_MARK) => Form::HandIn,
        _ if file.path.to_lowercase().ends_with(".java") => Form::Java,
        _ => Form::Other,
    }
}

/// Joins a student's Java files, drops the empty text box beside an upload, and refuses what only comes with an answer.
fn answers_among(files: Vec<Submitted>) -> Vec<Submitted> {
    let mut highest = HashMap::new();
    for (id, form) in files.iter().filter_map(|file| Some((file.account.as_ref()?.id.clone(), form(file)))) {
        highest.entry(id).and_modify(|known| *known = form.max(*known)).or_insert(form);
    }
    let (mut answers, mut java_at) = (Vec::<Submitted>::new(), HashMap::new());
    for mut file in files {
        let id = file.account.as_ref().map(|account| account.id.clone());
        match (form(&file), id.as_ref().map(|id| highest[id])) {
            (Form::Blank, Some(highest)) if highest > Form::Blank => continue,
            (own, Some(highest)) if own < highest => {
                file.text = file.text.and(Err(Diagnostic::error(msg!("week.not-this-form"))))
            }
            (Form::Java, Some(_)) => {
                let at = *java_at.entry(id).or_insert(answers.len());
                if let Some(first) = answers.get_mut(at) {
                    first.text = first.text.clone().and_then(|text| Ok(format!("{text}\n{}", file.text?)));
                    continue;
                }
            }
            _ => {}
        }
        answers.push(file);
    }
    answers
}

/// A file without a code is a plain answer, if the sheet has one question. It is named after its file.
pub fn submissions(marker: &Marker, files: Vec<Submitted>) -> Vec<Submission> {
    let files = answers_among(files);
    let mut folder = files.first().map_or("", |first| &first.path).to_owned();
    let holds_all = |folder: &str| folder.ends_with('/') && files.iter().all(|file| file.path.starts_with(folder));
    while !folder.is_empty() && !holds_all(&folder) {
        folder.pop();
    }
    let mut all = Vec::new();
    for Submitted { path, account, text } in files {
        let own = &path[folder.len()..];
        let name = own.rsplit_once('.').filter(|(_, ending)| !ending.contains('/')).map_or(own, |(name, _)| name);
        let name = account.as_ref().map_or(name, |account| &account.name);
        let hand_ins = match text {
            Ok(text) if text.contains(HAND_IN_MARK) => HandIn::all_in(&text).collect(),
            Ok(text) if text.trim().is_empty() => vec![Err(Diagnostic::error(msg!("week.empty")))],
            Ok(text) if text.len() > MAX_HAND_IN_BYTES => vec![Err(too_large())],
            text => vec![text.and_then(|text| marker.plain(name, &text))],
        };
        for hand_in in hand_ins {
            let what = hand_in.as_ref().map_or(Ok(path.clone()), serde_json::to_string).expect("it is plain data");
            let mut submission = Submission { path: path.clone(), account: account.clone(), hand_in, id: 0 };
            submission.id = fingerprint(&format!("{} {what}", submission.student()));
            all.push(submission);
        }
    }
    all
}
