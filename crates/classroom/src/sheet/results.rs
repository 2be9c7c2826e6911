//! The grades of a class: whose hand-in counts, what each student gets, and what most of them got wrong.

use super::{AnswerMark, Submission, name_key};
use partwise_document::Sheet;
use partwise_formats::lms::{Account, Graded};
use partwise_formats::sheet::{fingerprint, question_version, version};
use partwise_message::{Message, msg};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// What the lecturer has decided. It is kept under fingerprints, so it holds no name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Decisions {
    /// Hundredths of a point, by [`Student::keys`].
    pub marks: BTreeMap<String, u32>,
    /// The [`SetAside::key`] of each hand-in that counts although it was set aside.
    pub accepted: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Student {
    pub name: String,
    pub account: Option<Account>,
    pub path: String,
    /// The name in the hand-in, which drawn questions come from.
    pub typed_name: String,
    pub answers: Vec<AnswerMark>,
    /// For each question: the lecturer's mark, or else Partwise's, unless that is open.
    pub marks: Vec<Option<u32>>,
    /// What a changed mark is kept under. Another answer has another.
    pub keys: Vec<String>,
}

/// A file that has no marks.
#[derive(Clone, Debug, PartialEq)]
pub struct SetAside {
    pub path: String,
    pub why: Message,
    /// If the lecturer can have it marked all the same.
    pub key: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// From 0.
    pub question: usize,
    pub count: usize,
    pub text: Message,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Results {
    /// By name.
    pub students: Vec<Student>,
    pub set_aside: Vec<SetAside>,
}

/// Hundredths of a point as a number, such as `1.5`.
pub fn points(hundredths: u32) -> String {
    format!("{}.{:02}", hundredths / 100, hundredths % 100).trim_end_matches('0').trim_end_matches('.').into()
}

impl Student {
    /// `None` while an answer waits for the lecturer.
    pub fn score(&self) -> Option<u32> {
        self.marks.iter().copied().sum()
    }

    /// Their answers, marks and reasons, as plain text.
    fn feedback(&self, title: &str, sheet: &Sheet, say: fn(&Message) -> String) -> String {
        let of = |mark: Option<u32>, most: u32| match mark {
            Some(mark) => say(&msg!("week.score", score = points(mark), of = most)),
            None => say(&msg!("week.not-marked-yet")),
        };
        let mut lines = vec![title.into(), format!("{}: {}", self.name, of(self.score(), sheet.points()))];
        for (number, (question, (own, &mark))) in
            (1..).zip(sheet.questions.iter().zip(self.answers.iter().zip(&self.marks)))
        {
            lines.push(format!("\n{number}. {}: {}", question.document.title, of(mark, question.points)));
            let answer: Vec<_> = own.answer.iter().map(say).collect();
            lines.extend(answer.iter().flat_map(|text| text.lines()).map(|line| format!("    {line}")));
            lines.extend(own.parts.iter().chain(own.findings()).map(say));
            let is_changed = mark.is_some_and(|mark| mark != own.earned || own.is_open);
            lines.extend(is_changed.then(|| say(&msg!("week.by-lecturer"))));
            let explanation = question.document.exercise.iter().map(|exercise| exercise.explanation.clone());
            lines.extend(explanation.filter(|text| !text.is_empty()));
        }
        lines.join("\n") + "\n"
    }
}

impl AnswerMark {
    /// Why it is open.
    pub fn obstacle(&self) -> Option<&Message> {
        self.reasons.first()
    }

    /// The reasons, and then each mistake.
    pub fn findings(&self) -> impl Iterator<Item = &Message> {
        let others = self.mistakes.iter().filter(|mistake| !self.reasons.contains(mistake));
        self.reasons.iter().chain(others)
    }
}

impl Results {
    /// `marked` has the marks of each submission that can be read.
    pub fn new(sheet: &Sheet, marked: &[(Submission, Vec<AnswerMark>)], decisions: &Decisions) -> Self {
        let (own_version, mut results, mut known) = (version(sheet), Self::default(), BTreeSet::new());
        let key = |submission: &Submission| format!("{own_version} {:x}", submission.id);
        let is_accepted = |submission: &Submission| decisions.accepted.contains(&key(submission));
        // A file that was dropped twice, or a code that was also pasted, is one hand-in.
        let marked: Vec<_> = marked.iter().filter(|(submission, _)| known.insert(submission.id)).collect();
        let mut users = BTreeMap::<_, BTreeSet<_>>::new();
        for (submission, _) in &marked {
            let names = submission.hand_in.iter().map(|hand_in| name_key(&hand_in.name));
            names.for_each(|name| _ = users.entry(name).or_default().insert(submission.student()));
        }
        let mut by_student = BTreeMap::<_, Vec<_>>::new();
        for each @ (submission, _) in marked {
            let Submission { path, account, hand_in, .. } = submission;
            let mut set_aside = |why, key| results.set_aside.push(SetAside { path: path.clone(), why, key });
            let hand_in = match hand_in {
                Ok(hand_in) => hand_in,
                Err(problem) => {
                    set_aside((*problem.message).clone(), None);
                    continue;
                }
            };
            let is_own = account.as_ref().map_or(Some(true), |account| account.is_named(&hand_in.name));
            let is_shared = || users[&name_key(&hand_in.name)].len() > 1;
            let doubt = match is_own {
                _ if hand_in.version != own_version => Some(msg!("week.other-version", title = &hand_in.title)),
                Some(false) if sheet.is_drawn() => {
                    Some(msg!("week.other-name", name = &hand_in.name, own = submission.name()))
                }
                None if sheet.is_drawn() && is_shared() => Some(msg!("week.shared-name", name = &hand_in.name)),
                _ => None,
            };
            match doubt.filter(|_| !is_accepted(submission)) {
                Some(why) => set_aside(why, (hand_in.answers.len() == sheet.questions.len()).then(|| key(submission))),
                None => by_student.entry(submission.student()).or_default().push(each),
            }
        }
        let versions: Vec<_> = sheet.questions.iter().map(question_version).collect();
        for own in by_student.values() {
            let chosen = own.iter().position(|(submission, _)| own.len() == 1 || is_accepted(submission));
            for (at, (submission, answers)) in own.iter().enumerate() {
                if Some(at) == chosen {
                    results.students.push(student(sheet, &versions, submission, answers, decisions));
                } else {
                    let why = msg!("week.several", count = own.len(), name = submission.name());
                    let key = chosen.is_none().then(|| key(submission));
                    results.set_aside.push(SetAside { path: submission.path.clone(), why, key });
                }
            }
        }
        results.students.sort_by_cached_key(|student| in_natural_order(&student.name));
        results.set_aside.sort_by_cached_key(|file| in_natural_order(&file.path));
        results
    }

    /// For the gradebook, and for the feedback in the language of `say`.
    pub fn graded(&self, title: &str, sheet: &Sheet, say: fn(&Message) -> String) -> Vec<Graded> {
        let graded = |student: &Student| {
            let (name, account, marks) = (student.name.clone(), student.account.clone(), student.marks.clone());
            Graded { name, account, marks, score: student.score(), feedback: student.feedback(title, sheet, say) }
        };
        self.students.iter().map(graded).collect()
    }

    /// Names the students whom a gradebook for Moodle or Canvas cannot reach.
    pub fn left_out(&self) -> Option<Message> {
        let is_reached = |student: &&Student| student.account.as_ref().is_some_and(Account::takes_grade);
        let (reached, others): (Vec<_>, Vec<_>) = self.students.iter().partition(is_reached);
        let names: Vec<_> = others.iter().map(|student| &student.name).collect();
        (!reached.is_empty() && !names.is_empty()).then(|| msg!("week.left-out", names = names))
    }

    /// The commonest first. An answer that the lecturer has given full marks has none.
    pub fn mistakes(&self, sheet: &Sheet) -> Vec<Mistake> {
        let (mut mistakes, mut places) = (Vec::<Mistake>::new(), HashMap::new());
        for (question, asked) in sheet.questions.iter().enumerate() {
            let short =
                self.students.iter().filter(|it| asked.points == 0 || it.marks[question] != Some(100 * asked.points));
            for text in short.flat_map(|student| &student.answers[question].mistakes) {
                let place = *places.entry((question, text)).or_insert(mistakes.len());
                mistakes.extend((place == mistakes.len()).then(|| Mistake { question, count: 0, text: text.clone() }));
                mistakes[place].count += 1;
            }
        }
        mistakes.sort_by_key(|mistake| std::cmp::Reverse(mistake.count));
        mistakes
    }

    /// The share of a question's points that its marked answers have earned.
    pub fn mean(&self, sheet: &Sheet, question: usize) -> Option<f64> {
        let marks: Vec<_> = self.students.iter().filter_map(|student| student.marks[question]).map(f64::from).collect();
        let most = marks.len() as f64 * f64::from(100 * sheet.questions[question].points);
        (most > 0.0).then(|| marks.iter().sum::<f64>() / most)
    }
}

fn student(
    sheet: &Sheet,
    versions: &[u64],
    submission: &Submission,
    answers: &[AnswerMark],
    decisions: &Decisions,
) -> Student {
    let typed_name = submission.hand_in.as_ref().map(|hand_in| hand_in.name.clone()).unwrap_or_default();
    let key = |(index, answer): (usize, &AnswerMark)| {
        format!("{:x}", fingerprint(&format!("{} {index} {:x} {:x}", submission.student(), versions[index], answer.id)))
    };
    let keys: Vec<_> = answers.iter().enumerate().map(key).collect();
    let marks = sheet.questions.iter().zip(answers).zip(&keys).map(|((question, answer), key)| {
        let decided = decisions.marks.get(key).map(|&mark| mark.min(100 * question.points));
        decided.or((!answer.is_open).then_some(answer.earned))
    });
    let (name, account, path) = (submission.name().into(), submission.account.clone(), submission.path.clone());
    Student { name, account, path, typed_name, answers: answers.to_vec(), marks: marks.collect(), keys }
}

/// Sorts `student 9` before `Student 10`.
fn in_natural_order(name: &str) -> Vec<(usize, String)> {
    let letters: Vec<_> = name.to_lowercase().chars().collect();
    let runs = letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.iter().collect())).collect()
}
