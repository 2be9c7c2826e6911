//! From the files that a class uploaded to the hand-ins in them.

use super::hand_in::{MAX_HAND_IN_BYTES, too_large};
use super::{HandIn, Marker};
use partwise_formats::lms::{Account, Holder, Submitted};
use partwise_formats::sheet::{HAND_IN_MARK, fingerprint};
use partwise_message::{Diagnostic, msg};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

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

/// A file without a code is a plain answer, if the sheet has one question. It is named after its file.
pub fn submissions(marker: &Marker, mut files: Vec<Submitted>) -> Vec<Submission> {
    // Someone who uploads a file leaves the text box beside it empty.
    let is_blank = |file: &Submitted| file.text.as_ref().is_ok_and(|text| text.trim().is_empty());
    let uploaders: HashSet<_> =
        files.iter().filter(|file| !is_blank(file)).filter_map(|file| file.account.clone()).collect();
    files.retain(|file| !is_blank(file) || !file.account.as_ref().is_some_and(|account| uploaders.contains(account)));
    let mut folder = files.first().map_or("", |first| &first.path).to_owned();
    while !folder.is_empty() && !(folder.ends_with('/') && files.iter().all(|file| file.path.starts_with(&folder))) {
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
