//! A document's Java as files: those of the code, which `source` holds, and those of the tests, which `junit` holds.
//!
//! [`read`] makes a [`Project`] of files, folders and zips, and [`Project::pasted`] of one text.

mod outline;
mod read;
mod withhold;

pub use read::{Allowance, is_wanted, is_zip, read};
pub use withhold::{headings_only, without_method};

use outline::{Item, Kind, items, tokens};
use partwise_document::Document;
use partwise_message::{FILE_MARK, Field, file_parts, marked_name};
use serde::{Deserialize, Serialize};

/// The two texts of a document. A text of several files has a line `// File: Name.java` before each.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Project {
    pub source: String,
    pub junit: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct JavaFile {
    /// Empty for a file that has never had a class.
    pub name: String,
    pub text: String,
    pub is_test: bool,
    /// Where it starts in its text of the project that listed it.
    pub start: usize,
}

impl JavaFile {
    /// It is named after its class, and `name` only if it has none.
    pub fn new(name: &str, text: &str, is_test: bool) -> Self {
        // Within a file, a comment that looks like the start of another is indented.
        let line = |line: &str| [if marked_name(line).is_some() { " " } else { "" }, line].concat();
        let name = name_of(text).unwrap_or_else(|| name.split_whitespace().collect());
        Self { name, text: text.split_inclusive('\n').map(line).collect(), is_test, start: 0 }
    }

    /// The text of the document that holds it.
    pub fn field(&self) -> Field {
        if self.is_test { Field::Junit } else { Field::Source }
    }

    /// Whether the two have the same name and package.
    fn is_version_of(&self, other: &JavaFile) -> bool {
        !self.name.is_empty() && self.name == other.name && self.package() == other.package()
    }

    fn is_blank(&self) -> bool {
        let header = items(&self.text).into_iter().take_while(Item::is_header).last().unwrap_or_default();
        let rest: Vec<_> = tokens(&self.text[header.span.end..]).take(5).collect();
        self.text.trim().is_empty() || self.is_test && matches!(rest[..], ["class", _, "{", "}"])
    }

    fn package(&self) -> Vec<&str> {
        let line = items(&self.text).into_iter().find(|item| item.kind == Kind::Package);
        tokens(&self.text[line.unwrap_or_default().span]).collect()
    }
}

/// After the public class, or else the first with tests, or else the first.
fn name_of(text: &str) -> Option<String> {
    let classes = items(text).into_iter().filter(|item| item.kind == Kind::Class);
    classes.min_by_key(|class| (!class.is_public, !class.is_test)).map(|class| format!("{}.java", class.name))
}

/// The files of one text. A text that is not blank has at least one.
fn files_in(text: &str, is_test: bool) -> Vec<JavaFile> {
    let parts = file_parts(text).into_iter();
    let files = parts.filter(|part| part.body.start > 0 || !text[part.body.clone()].trim().is_empty()).map(|part| {
        let own = &text[part.body.clone()];
        let name = if part.name.is_empty() { name_of(own).unwrap_or_default() } else { part.name.into() };
        JavaFile { name, text: own.into(), is_test, start: part.body.start }
    });
    files.collect()
}

/// One file needs no line to start it, unless nothing else would show that it is there.
fn joined(files: &[&JavaFile]) -> String {
    let marked = |file: &&JavaFile| format!("{}\n{}", format!("{FILE_MARK} {}", file.name).trim_end(), file.text);
    match files {
        [only] if !only.is_test || !only.text.trim().is_empty() => only.text.clone(),
        _ => files.iter().map(marked).collect::<Vec<_>>().join("\n"),
    }
}

/// A file as code, as tests, or as both if it holds a class and the test class that is named after it.
fn sorted(name: &str, text: &str, is_among_tests: bool) -> Vec<JavaFile> {
    let items = items(text);
    let tests = |test: &Item, class: &Item| {
        (test.is_test && !class.is_test && [test.kind, class.kind] == [Kind::Class; 2])
            && test.name.strip_prefix("Test").or(test.name.trim_end_matches('s').strip_suffix("Test"))
                == Some(class.name)
    };
    let test_classes = items.iter().filter(|item| item.is_test && item.kind == Kind::Class);
    if is_among_tests || !test_classes.take(MOST_COMPARED).any(|test| items.iter().any(|class| tests(test, class))) {
        return vec![JavaFile::new(name, text, is_among_tests || items.iter().any(|item| item.is_test))];
    }
    let part = |is_test: bool| {
        let kept = items.iter().filter(|item| item.is_test == is_test || is_test && item.is_header());
        let own: String = kept.map(|item| &text[item.span.clone()]).collect();
        JavaFile::new("", &format!("{}\n", own.trim_start()), is_test)
    };
    vec![part(false), part(true)]
}

/// Of the test classes in one file, only so many are looked at for the class that they test.
const MOST_COMPARED: usize = 20;

/// Cuts a text before each `package`, and before each `import` that follows a class.
fn pasted_together(text: &str) -> Vec<&str> {
    let items = items(text);
    let starts = |pair: &&[Item]| pair[1].kind == Kind::Package || pair[1].is_header() && !pair[0].is_header();
    let cuts = items.windows(2).filter(starts).map(|pair| pair[1].span.start);
    let ends: Vec<_> = [0].into_iter().chain(cuts).chain([text.len()]).collect();
    ends.windows(2).map(|ends| text[ends[0]..ends[1]].trim_start_matches('\n')).collect()
}

impl Project {
    pub fn of(document: &Document) -> Self {
        Self { source: document.source.clone(), junit: document.junit.clone() }
    }

    pub fn put_into(self, document: &mut Document) {
        (document.source, document.junit) = (self.source, self.junit);
    }

    pub fn from_files(files: &[JavaFile]) -> Self {
        let text = |is_test| joined(&files.iter().filter(|file| file.is_test == is_test).collect::<Vec<_>>());
        Self { source: text(false), junit: text(true) }
    }

    /// A text without tests is the source as it stands. Otherwise it is cut into its files.
    pub fn pasted(text: &str) -> Self {
        if !items(text).iter().any(|item| item.is_test && item.kind == Kind::Class) {
            return Self { source: text.into(), junit: String::new() };
        }
        let marked = files_in(&text.replace("\r\n", "\n"), false);
        let files = marked.iter().flat_map(|file| pasted_together(&file.text)).flat_map(|own| sorted("", own, false));
        Self::from_files(&files.collect::<Vec<_>>())
    }

    /// The code's, of which there is at least one, and then the tests'.
    pub fn files(&self) -> Vec<JavaFile> {
        let mut files = files_in(&self.source, false);
        files.extend(files.is_empty().then(|| JavaFile { text: self.source.clone(), ..JavaFile::default() }));
        files.extend(files_in(&self.junit, true));
        files
    }

    /// The same without the blank ones, and without test classes that have nothing in them yet.
    pub fn written_files(&self) -> Vec<JavaFile> {
        self.files().into_iter().filter(|file| !file.is_blank()).collect()
    }

    /// Whether its tests start with a `package` or an `import`, as a whole file does and a nested class does not.
    pub fn has_whole_test_file(&self) -> bool {
        items(&self.junit).first().is_some_and(Item::is_header)
    }

    /// Whether one of the two names a class that the other declares.
    pub fn is_related_to(&self, other: &Project) -> bool {
        let names = |user: &Project, owner: &Project| {
            let declared = [&owner.source, &owner.junit].into_iter().flat_map(|text| items(text));
            let declared: rustc_hash::FxHashSet<_> = declared.map(|item| item.name).collect();
            tokens(&user.source).chain(tokens(&user.junit)).any(|token| declared.contains(token))
        };
        names(self, other) || names(other, self)
    }

    /// The names of the files whose text [`Project::with`] would change.
    pub fn replaced_by(&self, other: &Project) -> Vec<String> {
        let new = other.written_files();
        let differs =
            |own: &JavaFile| new.iter().any(|new| new.is_version_of(own) && new.text.trim() != own.text.trim());
        self.written_files().into_iter().filter(differs).map(|file| file.name).collect()
    }

    /// With the files of `other`, each in place of the one with its name and package. Files that are not written give way.
    pub fn with(&self, other: &Project) -> Project {
        let (mut files, mut added) = (self.written_files(), Vec::new());
        for new in other.written_files() {
            match files.iter_mut().find(|own| own.is_version_of(&new)) {
                Some(own) => *own = new,
                None => added.push(new),
            }
        }
        Self::from_files(&[files, added].concat())
    }

    /// A test class for the class in the file of this index, which holds only a comment.
    pub fn empty_test_class(&self, index: usize, comment: &str) -> JavaFile {
        let files = self.files();
        let tested = files.get(index).filter(|file| !file.is_test).unwrap_or(&files[0]);
        let class = Some(tested.name.trim_end_matches(".java")).filter(|name| !name.is_empty()).unwrap_or("My");
        let numbers = [String::new()].into_iter().chain((2..).map(|number| number.to_string()));
        let mut names = numbers.map(|number| format!("{class}{number}Test"));
        let name = names.find(|name| files.iter().all(|file| file.name != format!("{name}.java"))).unwrap_or_default();
        let package = match &tested.package()[..] {
            [] => String::new(),
            [_, path @ ..] => format!("package {}\n\n", path.concat()),
        };
        let imports = "import static org.junit.jupiter.api.Assertions.*;\n\nimport org.junit.jupiter.api.*;";
        JavaFile::new("", &format!("{package}{imports}\n\nclass {name} {{\n    // {comment}\n    \n}}\n"), true)
    }
}
