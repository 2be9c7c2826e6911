//! Java files, and the zips of Maven and Gradle projects.

use super::{Project, sorted};
use crate::archive::{Archive, decoded, has_extension, is_hidden, segments};
use partwise_message::{Diagnostic, msg};

/// The most Java that is opened at once.
const MAX_JAVA_BYTES: u64 = 500_000;
const MAX_JAVA_FILES: u64 = 500;
/// The most that zips may weigh together. Only the Java in them is unpacked.
const MAX_ZIP_BYTES: u64 = 50_000_000;
/// The most files and folders that are looked at.
const MAX_ENTRIES: u64 = 50_000;

/// Where build tools and editors put what they make. Below `src` these are names of packages.
const OUTPUT: [&str; 6] = ["target", "build", "buildSrc", "out", "bin", "node_modules"];

pub fn is_zip(path: &str) -> bool {
    has_extension(path, "zip")
}

/// Whether a file is Java that someone wrote, or a folder may hold such. The path starts at the project, or at the
/// folder around it, and that of a folder ends with `/`.
pub fn is_wanted(path: &str) -> bool {
    let segments = segments(path);
    let (name, folders) = segments.split_last().expect("a split gives something");
    let is_output = folders.iter().take_while(|&&folder| folder != "src").any(|folder| OUTPUT.contains(folder));
    let is_resource = folders.windows(3).any(|run| matches!(run, ["src", "main" | "test", "resources"]));
    let is_code = has_extension(name, "java") && !["module-info.java", "package-info.java"].contains(name);
    (name.is_empty() || is_code) && !is_output && !is_resource && !segments.iter().copied().any(is_hidden)
}

/// Maven's and Gradle's place for tests, and for the classes that help them.
fn is_among_tests(path: &str) -> bool {
    let is_for_tests = |set: &str| set.to_ascii_lowercase().contains("test");
    segments(path).windows(3).any(|run| run[0] == "src" && is_for_tests(run[1]) && run[2] == "java")
}

/// Counts what is opened, so that too much is refused before it is read.
#[derive(Default)]
pub struct Allowance {
    entries: u64,
    files: u64,
    java_bytes: u64,
    zip_bytes: u64,
}

impl Allowance {
    /// Notes that a file or folder has been looked at.
    pub fn visit(&mut self) -> Result<(), Diagnostic> {
        self.entries += 1;
        self.check()
    }

    /// Notes that a zip or a Java file is to be read.
    pub fn take(&mut self, path: &str, bytes: u64) -> Result<(), Diagnostic> {
        let total = if is_zip(path) { &mut self.zip_bytes } else { &mut self.java_bytes };
        *total = total.saturating_add(bytes);
        self.files += 1;
        self.check()
    }

    fn check(&self) -> Result<(), Diagnostic> {
        let message = match self {
            Self { java_bytes, files, .. } if *java_bytes > MAX_JAVA_BYTES || *files > MAX_JAVA_FILES => {
                msg!("project.too-large", bytes = MAX_JAVA_BYTES as usize, files = MAX_JAVA_FILES as usize)
            }
            _ if self.zip_bytes > MAX_ZIP_BYTES => msg!("project.zip-too-large", limit = MAX_ZIP_BYTES as usize),
            _ if self.entries > MAX_ENTRIES => msg!("project.too-many", limit = MAX_ENTRIES as usize),
            _ => return Ok(()),
        };
        Err(Diagnostic::error(message).hint(msg!("project.hint-part")))
    }
}

/// Reads zips, of which it takes what [`is_wanted`], and takes every other file for Java. The files come in the order of
/// their paths.
pub fn read(files: Vec<(String, Vec<u8>)>) -> Result<Project, Diagnostic> {
    let (mut allowance, mut java) = (Allowance::default(), Vec::new());
    for (path, bytes) in files {
        allowance.take(&path, bytes.len() as u64)?;
        if is_zip(&path) { java.extend(unpacked(&path, &bytes, &mut allowance)?) } else { java.push((path, bytes)) }
    }
    java.sort();
    let mut files = Vec::new();
    for (path, bytes) in &java {
        let text = decoded(path, bytes)?;
        if !text.trim().is_empty() {
            let name = segments(path).pop().filter(|name| name.ends_with(".java")).unwrap_or_default();
            files.extend(sorted(name, &text.replace("\r\n", "\n").replace('\r', "\n"), is_among_tests(path)));
        }
    }
    if files.is_empty() {
        return Err(Diagnostic::error(msg!("project.no-java")));
    }
    Ok(Project::from_files(&files))
}

fn unpacked(name: &str, bytes: &[u8], allowance: &mut Allowance) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
    let (mut archive, mut files) = (Archive::open(name, bytes)?, Vec::new());
    for index in archive.indices() {
        allowance.visit()?;
        let path = archive.path(index)?;
        if is_wanted(&path) && has_extension(&path, "java") {
            let content = archive.content(index, MAX_JAVA_BYTES)?;
            allowance.take(&path, content.len() as u64)?;
            files.push((path, content));
        }
    }
    Ok(files)
}
