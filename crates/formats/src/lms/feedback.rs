//! A zip of feedback whose files the system hands to their students.
//!
//! Both systems split a file's name at `_` and look for ids in it, so a student's name must bring none of its own.

use super::{Account, Graded, Holder, System};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use zip::result::ZipResult;
use zip::write::{SimpleFileOptions, ZipWriter};
use zip::{CompressionMethod, DateTime};

/// In characters, which keeps a file's name below 255 bytes.
const LONGEST_NAME: usize = 40;

/// A text file for each student who has feedback. One whom no system can reach gets a file that both ignore.
pub fn feedback_zip(graded: &[Graded]) -> Vec<u8> {
    let (mut files, mut taken) = (BTreeMap::<_, Vec<&str>>::new(), FxHashSet::default());
    for one in graded.iter().filter(|one| !one.feedback.trim().is_empty()) {
        let names = match &one.account {
            Some(account) if account.takes_feedback() => addressed(account),
            _ => vec![unaddressed(&one.name, &mut taken)],
        };
        names.into_iter().for_each(|name| files.entry(name).or_default().push(&one.feedback));
    }
    packed(files).expect("distinct names can be written to memory")
}

fn addressed(account: &Account) -> Vec<String> {
    let (name, id) = (safe(&account.name), &account.id);
    match (account.system, &account.attachment) {
        (System::Canvas, Some(file)) if account.holder == Holder::Anonymous => {
            vec![format!("anon_{}_{file}_feedback.txt", id)]
        }
        (System::Canvas, Some(file)) => vec![format!("{name}_{id}_{file}_feedback.txt")],
        _ => account.recipients().iter().map(|id| format!("{name}_{id}_assignfeedback_file_feedback.txt")).collect(),
    }
}

/// `taken` is in lower case, since some file systems do not tell the cases apart.
fn unaddressed(name: &str, taken: &mut FxHashSet<String>) -> String {
    let name = safe(name);
    let numbered = (2..).map(|number| format!("{name} feedback {number}.txt"));
    let mut names = [format!("{name} feedback.txt")].into_iter().chain(numbered);
    names.find(|name| taken.insert(name.to_lowercase())).expect("the numbers do not end")
}

/// Its words. It has a letter, so that it cannot pass for an id.
fn safe(name: &str) -> String {
    let words: Vec<_> = name.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name: String = words.join(" ").chars().take(LONGEST_NAME).collect();
    if name.contains(char::is_alphabetic) { name } else { format!("student {name}") }.trim_end().into()
}

fn packed(files: BTreeMap<String, Vec<&str>>) -> ZipResult<Vec<u8>> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, texts) in files {
        zip.start_file(name, options.last_modified_time(DateTime::default()))?;
        // The mark tells a browser or an editor that this is UTF-8.
        write!(zip, "\u{feff}{}", texts.join("\n\n"))?;
    }
    Ok(zip.finish()?.into_inner())
}
