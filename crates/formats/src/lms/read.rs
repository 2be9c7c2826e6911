//! From the files that were dropped to texts with their accounts.

use super::path::{file_name, is_clutter};
use super::unpack::{File, unpack};
use super::{Account, Allowance, Roster, System, content};
use crate::archive::{decoded, has_extension};
use crate::project::is_zip;
use partwise_document::limits::MAX_TEXT_BYTES;
use partwise_message::{Diagnostic, msg};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Submitted {
    /// That of a file in a zip starts with the path of the zip.
    pub path: String,
    pub account: Option<Account>,
    /// A text box that was left empty gives an empty text.
    pub text: Result<String, Diagnostic>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Upload {
    /// In the order of their paths, without clutter and without the roster.
    pub files: Vec<Submitted>,
    /// It has already completed the accounts.
    pub roster: Option<Roster>,
}

/// Fails only if the files are too many or too large together.
pub fn read(mut files: Vec<(String, Vec<u8>)>) -> Result<Upload, Diagnostic> {
    let mut allowance = Allowance::default();
    files.retain(|(path, _)| !is_clutter(path));
    files.iter().try_for_each(|(_, bytes)| allowance.take(bytes.len() as u64))?;
    let download = download(&files);
    let mut files = unpack(files, !download.is_empty(), &mut allowance)?;
    files.sort_by(|one, other| one.path.cmp(&other.path));
    let accounts = accounts(&files, &download);
    let has_moodle = accounts.iter().flatten().any(|account| account.system == System::Moodle);

    let (mut submitted, mut rosters) = (Vec::new(), Vec::new());
    for (File { path, bytes }, account) in files.into_iter().zip(accounts) {
        let (name, system) = (file_name(&path), account.as_ref().map(|account| account.system));
        // What a student uploaded is never the roster.
        let roster = bytes.as_ref().ok().filter(|_| system.is_none()).and_then(|bytes| roster(name, bytes, has_moodle));
        let text = match roster {
            Some(roster) => {
                rosters.push((submitted.len(), roster));
                Err(Diagnostic::error(msg!("lms.other-roster", name = name)))
            }
            None => bytes.and_then(|bytes| content::text(name, &bytes, system == Some(System::Canvas), &mut allowance)),
        };
        allowance.check()?;
        submitted.push(Submitted { path, account, text });
    }
    Ok(with_best_roster(submitted, rosters))
}

/// The start of the paths in a zip that was dropped by itself, whose name is the lecturer's and says nothing.
fn download(files: &[(String, Vec<u8>)]) -> String {
    let mut others = files.iter().map(|(path, _)| path).filter(|path| !has_extension(path, "csv"));
    let only = others.next().filter(|path| is_zip(path) && !path.contains('/') && others.next().is_none());
    only.map(|path| format!("{path}/")).unwrap_or_default()
}

/// One for each file, and the same one for all the files of a student.
fn accounts(files: &[File], download: &str) -> Vec<Option<Account>> {
    let of_file = |file: &File| Account::of_path(file.path.strip_prefix(download).unwrap_or(&file.path));
    let accounts: Vec<_> = files.iter().map(of_file).collect();
    let (mut first, mut is_canvas) = (FxHashMap::<_, Account>::default(), true);
    for account in accounts.iter().flatten() {
        let known = first.entry((account.system, &account.id)).or_insert_with(|| account.clone());
        known.attachment = known.attachment.take().or_else(|| account.attachment.clone());
        // Canvas gives an id one name, so `ann_2026_2027_a.txt` beside `bob_2026_2027_a.txt` is not from Canvas.
        is_canvas &= account.system != System::Canvas || known.name == account.name;
    }
    let shared = |account: &Option<Account>| {
        let account = account.as_ref().filter(|account| is_canvas || account.system != System::Canvas)?;
        let known = &first[&(account.system, &account.id)];
        Some(if known.name == account.name { known } else { account }.clone())
    };
    accounts.iter().map(shared).collect()
}

/// A roster may be larger than an answer: Moodle's has the online texts in it.
fn roster(name: &str, bytes: &[u8], has_moodle: bool) -> Option<Roster> {
    let is_table = ["csv", "tsv", "txt"].iter().any(|extension| has_extension(name, extension));
    let text = (is_table && bytes.len() <= MAX_TEXT_BYTES).then(|| decoded(name, bytes).ok())??;
    Roster::read(&text, has_moodle)
}

/// Each roster comes with its index among the `files`. The first of those that know the most accounts is used.
fn with_best_roster(mut files: Vec<Submitted>, rosters: Vec<(usize, Roster)>) -> Upload {
    let accounts: FxHashSet<_> = files.iter().filter_map(|file| file.account.as_ref()).collect();
    let unknown = |(_, roster): &(usize, Roster)| accounts.iter().filter(|account| !roster.has(account)).count();
    let Some((at, roster)) = rosters.into_iter().min_by_key(unknown) else { return Upload { files, roster: None } };
    files.remove(at);
    files.iter_mut().filter_map(|file| file.account.as_mut()).for_each(|account| roster.complete(account));
    Upload { files, roster: Some(roster) }
}
