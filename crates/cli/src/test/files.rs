//! The files that `test` is given, as one document; and the way back from a place in that to a file and a line.

use crate::file::File;
use crate::input::{Input, ModelArgs};
use crate::{Stop, diagnostics};
use partwise_document::{Document, Model};
use partwise_formats::project::{self, Allowance, JavaFile, Project};
use partwise_message::{Diagnostic, Field, Place, Span, msg};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

pub struct Files {
    /// The document that was given, with the Java files in place of its own.
    pub document: Document,
    pub input: Option<Input>,
    /// Those that were read, with plain line ends.
    read: Vec<File>,
    /// The files of the texts that came from those and from zips, each also to show problems in.
    parts: Vec<(JavaFile, File)>,
}

fn unreadable(path: &Path, error: std::io::Error) -> Diagnostic {
    Diagnostic::error(msg!("cli.unreadable", path = path.display().to_string(), reason = error.to_string()))
}

/// The Java files below a folder, less what build tools have made. Links to folders are not followed.
fn walk(root: &Path, allowance: &mut Allowance, found: &mut Vec<PathBuf>) -> Result<(), Diagnostic> {
    let is_wanted = |entry: &DirEntry| {
        let inner = entry.path().strip_prefix(root).unwrap_or(entry.path()).display();
        project::is_wanted(&format!("{inner}{}", if entry.file_type().is_dir() { "/" } else { "" }))
    };
    for entry in WalkDir::new(root).min_depth(1).into_iter().filter_entry(is_wanted) {
        let entry = entry.map_err(|error| unreadable(root, error.into()))?;
        allowance.visit()?;
        found.extend((!entry.file_type().is_dir()).then(|| entry.into_path()));
    }
    Ok(())
}

/// Each file once, however often it is named.
fn listed(paths: &[&PathBuf]) -> Result<Vec<PathBuf>, Diagnostic> {
    let (mut allowance, mut all, mut seen) = (Allowance::default(), Vec::new(), BTreeSet::new());
    for &path in paths {
        let before = all.len();
        if path.is_dir() {
            walk(path, &mut allowance, &mut all)?
        } else {
            all.push(path.clone())
        }
        if all.len() == before {
            return Err(Diagnostic::error(msg!("cli.no-java", path = path.display().to_string())));
        }
    }
    all.retain(|path| seen.insert(fs::canonicalize(path).unwrap_or(path.clone())));
    for path in &all {
        allowance.take(&path.to_string_lossy(), fs::metadata(path).map_or(0, |data| data.len()))?;
    }
    Ok(all)
}

impl Files {
    pub fn read(paths: &[PathBuf], model: Option<String>) -> Result<Files, Stop> {
        let is_document = |path: &&PathBuf| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
        let (documents, others): (Vec<_>, Vec<_>) = paths.iter().partition(is_document);
        let input = match documents[..] {
            [] => None,
            [file] => Some(ModelArgs { file: file.clone(), model }.open()?),
            _ => return Err(diagnostics::fail(Diagnostic::error(msg!("cli.two-documents")))),
        };
        let (mut contents, mut read) = (Vec::new(), Vec::new());
        for path in listed(&others).map_err(diagnostics::fail)? {
            let name = path.display().to_string();
            if project::is_zip(&name) {
                contents.push((name, fs::read(&path).map_err(|error| diagnostics::fail(unreadable(&path, error)))?));
            } else {
                let file = File::new(&name, File::read(&path)?.text.replace("\r\n", "\n").replace('\r', "\n"));
                contents.push((name, file.text.clone().into_bytes()));
                read.push(file);
            }
        }
        let project =
            if others.is_empty() { Project::default() } else { project::read(contents).map_err(diagnostics::fail)? };
        let given = project.files().into_iter().filter(|part| !part.text.is_empty());
        let parts = given.map(|part| (part.clone(), File::new(&part.name, part.text)));
        let (parts, mut document) = (parts.collect(), input.as_ref().map(|it| it.document.clone()).unwrap_or_default());
        for (own, given) in [(&mut document.source, project.source), (&mut document.junit, project.junit)] {
            if !given.is_empty() {
                *own = given;
            }
        }
        Ok(Files { document, input, read, parts })
    }

    pub fn model(&self) -> Option<&Model> {
        self.document.models.get(self.input.as_ref()?.index)
    }

    /// None for a place in the document's own file.
    fn locate(&self, place: Place) -> Option<(&File, Span)> {
        let span = place.span?.range();
        let mut parts = self.parts.iter().filter(|(part, _)| part.field() == place.field);
        let (part, own) = parts.clone().rfind(|(part, _)| part.start <= span.start).or(parts.next())?;
        let start = part.text.floor_char_boundary(span.start.saturating_sub(part.start));
        // A file with a class and its tests has been cut in two, so it is known by the text that follows.
        let rest = part.text[start..].trim_end();
        let rest = &rest[..rest.floor_char_boundary(200)];
        let whole = self.read.iter().find(|file| file.text == part.text).map(|file| (file, start));
        let cut = || self.read.iter().find_map(|file| Some((file, file.text.find(rest).filter(|_| !rest.is_empty())?)));
        let (file, start) = whole.or_else(cut).unwrap_or((own, start));
        Some((file, (start..start + span.len()).into()))
    }

    /// The name of the file, and the line in it.
    pub fn line(&self, place: Place) -> Option<(&str, usize)> {
        match self.locate(place) {
            Some((file, span)) => Some((&file.name, span.line_column(&file.text).0)),
            None => self.input.as_ref().and_then(|input| {
                Some((input.file.name.as_str(), input.locate(place)?.line_column(&input.file.text).0))
            }),
        }
    }

    pub fn report(&self, problems: impl IntoIterator<Item = Diagnostic>) {
        for problem in problems {
            let is_placed = problem.place.field != Field::Text;
            match (self.locate(problem.place), self.input.as_ref().filter(|_| is_placed)) {
                (Some((file, span)), _) => file.report_at(&problem, || Some(span)),
                (None, Some(input)) => input.report([problem]),
                (None, None) => diagnostics::show(&problem, None, "", None),
            }
        }
    }

    pub fn fail(&self, problems: impl IntoIterator<Item = Diagnostic>) -> Stop {
        self.report(problems);
        Stop::BadInput
    }
}
