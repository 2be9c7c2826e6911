//! `partwise mark`

use crate::file::File;
use crate::input::Input;
use crate::{Outcome, Stop, diagnostics, folder, output, progress};
use partwise_classroom::sheet::{
    AnswerMark, Decisions, Marker, Results, SetAside, Student, Submission, points, submissions,
};
use partwise_document::{Document, Sheet};
use partwise_formats::import::Expected;
use partwise_formats::lms::{self, Allowance, Submitted, Upload};
use partwise_message::{Diagnostic, Message, msg};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, thread};

/// The report for people lists this many mistakes. JSON has them all.
const MOST_PRINTED: usize = 10;
/// As much as the main thread has.
const STACK_BYTES: usize = 8 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The lecturer's own file of the sheet, or a document with one exercise
    sheet: PathBuf,
    /// Folders, zips as Moodle or Canvas give them, or single files; also that system's list of the class
    #[arg(required = true, value_name = "FOLDER")]
    hand_ins: Vec<PathBuf>,
    /// csv is the gradebook [default: a report for people]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Also write a zip with feedback for each student
    #[arg(long, value_name = "FILE")]
    feedback: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Json,
    Csv,
}

pub fn run(args: Args) -> Outcome {
    let input = Input::import(File::read(&args.sheet)?, Expected::Model)?;
    let marker = Marker::new(&input.document).map_err(|error| input.file.fail([error]))?;
    let (sheet, title, Upload { files, roster }) = (&marker.sheet, &input.document.title, upload(&args.hand_ins)?);
    let submissions = submissions(&marker, files);
    let marks = mark_all(&input.document, &submissions);
    let results = Results::new(sheet, &Vec::from_iter(submissions.into_iter().zip(marks)), &Decisions::default());
    let (unmarked, graded) = (not_marked(&results), results.graded(title, sheet, Message::to_string));
    if let Some(path) = &args.feedback {
        output::save(path, &lms::feedback_zip(&graded))?;
    }
    output::print(&match args.format {
        Some(Format::Json) => format!("{}\n", as_json(&results, sheet, &unmarked)),
        Some(Format::Csv) => {
            let why = |file: &SetAside| msg!("week.not-marked-because", path = &file.path, why = file.why.clone());
            unmarked.iter().map(why).chain(results.left_out()).for_each(diagnostics::say);
            lms::gradebook(title, 100 * sheet.points(), &graded, roster.as_ref())
        }
        None => for_people(&results, sheet, &unmarked),
    })?;
    Ok(unmarked.is_empty())
}

/// On all cores. Each takes the next hand-in when it is free, so a slow one holds up no other.
fn mark_all(document: &Document, submissions: &[Submission]) -> Vec<Vec<AnswerMark>> {
    let (next, marks) = (AtomicUsize::new(0), vec![OnceLock::new(); submissions.len()]);
    let work = || {
        let marker = Marker::new(document).expect("the sheet has been checked");
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for (submission, marks) in numbers.map_while(|at| submissions.get(at).zip(marks.get(at))) {
            progress::stage(msg!("cli.checking", name = &submission.path));
            _ = marks.set(submission.hand_in.as_ref().map(|hand_in| marker.mark(hand_in)).unwrap_or_default());
        }
    };
    thread::scope(|scope| {
        for _ in 1..thread::available_parallelism().map_or(1, usize::from).min(submissions.len()) {
            _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        }
        work();
    });
    marks.into_iter().map(|marks| marks.into_inner().unwrap_or_default()).collect()
}

/// A file that cannot be opened does not stop the others.
fn upload(paths: &[PathBuf]) -> Result<Upload, Stop> {
    let unreadable = |path: &Path, error: std::io::Error| {
        Diagnostic::error(msg!("cli.unreadable", path = path.display().to_string(), reason = error.to_string()))
    };
    let (mut allowance, mut read, mut unread) = (Allowance::default(), Vec::new(), Vec::new());
    for given in paths {
        fs::metadata(given).map_err(|error| diagnostics::fail(unreadable(given, error)))?;
        for (name, path) in folder::files(given)? {
            let (name, about) = (name.replace(std::path::MAIN_SEPARATOR, "/"), fs::metadata(&path));
            allowance.take(about.as_ref().map_or(0, fs::Metadata::len)).map_err(diagnostics::fail)?;
            // A device or a pipe may never end.
            match about.and_then(|about| if about.is_file() { fs::read(&path) } else { Ok(Vec::new()) }) {
                Ok(bytes) => read.push((name, bytes)),
                Err(error) => unread.push(Submitted { path: name, account: None, text: Err(unreadable(&path, error)) }),
            }
        }
    }
    let mut upload = lms::read(read).map_err(diagnostics::fail)?;
    upload.files.extend(unread);
    Ok(upload)
}

/// The files that were set aside, and those with an answer that is left to the lecturer.
fn not_marked(results: &Results) -> Vec<SetAside> {
    let open = results.students.iter().filter_map(|student| {
        let index = student.marks.iter().position(Option::is_none)?;
        let why = msg!("week.in-question", number = index + 1, problem = student.answers[index].obstacle()?.clone());
        Some(SetAside { path: student.path.clone(), why, key: None })
    });
    results.set_aside.iter().cloned().chain(open).collect()
}

fn as_json(results: &Results, sheet: &Sheet, unmarked: &[SetAside]) -> Value {
    let number = |hundredths: u32| crate::grade::number(&points(hundredths));
    let student = |student: &Student| {
        let marks: Vec<_> = student.marks.iter().map(|mark| mark.map(number)).collect();
        let (name, id) = (&student.name, student.account.as_ref().map(|account| &account.id));
        let score = student.score().map(number);
        json!({ "name": name, "score": score, "of": sheet.points(), "marks": marks, "file": student.path, "id": id })
    };
    let (marked, open): (Vec<_>, Vec<_>) = results.students.iter().partition(|student| student.score().is_some());
    let mistakes = results.mistakes(sheet).into_iter();
    let mistakes =
        mistakes.map(|it| json!({ "question": it.question + 1, "count": it.count, "text": it.text.to_string() }));
    json!({
        "students": Vec::from_iter(marked.into_iter().map(student)),
        "not_marked": Vec::from_iter(unmarked.iter().map(|file| &file.path)),
        "mistakes": Vec::from_iter(mistakes),
        "reasons": Vec::from_iter(unmarked.iter().map(|file| file.why.to_string())),
        "partly_marked": Vec::from_iter(open.into_iter().map(student)),
    })
}

fn for_people(results: &Results, sheet: &Sheet, unmarked: &[SetAside]) -> String {
    let plain = |text: String| text.replace(char::is_control, " ");
    let student = |student: &Student| {
        let marks: Vec<_> = student.marks.iter().map(|mark| mark.map_or("?".into(), points)).collect();
        let score = msg!("week.score", score = student.score().map_or("?".into(), points), of = sheet.points());
        let parts = (marks.len() > 1).then(|| format!("\t{}", marks.join(" + ")));
        format!("{}\t{score}{}", plain(student.name.clone()), parts.unwrap_or_default())
    };
    let mut lines: Vec<_> = results.students.iter().map(student).collect();
    let why = |file: &SetAside| msg!("week.not-marked-because", path = &file.path, why = file.why.clone());
    lines.extend(unmarked.iter().map(|file| plain(why(file).to_string())));
    let mistakes = results.mistakes(sheet);
    lines.extend((!mistakes.is_empty()).then(|| format!("\n{}", msg!("marks.mistakes"))));
    for mistake in mistakes.into_iter().take(MOST_PRINTED) {
        let text = msg!("week.in-question", number = mistake.question + 1, problem = mistake.text);
        lines.push(format!("{:5}  {}", mistake.count, plain(text.to_string())));
    }
    lines.join("\n") + "\n"
}
