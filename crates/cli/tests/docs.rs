//! The manual is true of the product: its examples run, its links lead somewhere, and its buttons exist.
//!
//! `docs/internals/contributing.md` says how to write an example.

use partwise_formats::toml;
use partwise_java::Program;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use tempfile::TempDir;

const GUIDES: [&str; 3] = ["docs/students.md", "docs/lecturers.md", "docs/testers.md"];
const FOLDERS: [&str; 4] = [".", "docs", "docs/reference", "docs/internals"];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file())
}

#[derive(Default)]
struct Page {
    path: PathBuf,
    /// What follows the opening fence, and the text.
    blocks: Vec<(String, String)>,
    links: Vec<String>,
    anchors: Vec<String>,
    bold: Vec<String>,
}

impl Page {
    fn read(path: PathBuf) -> Self {
        let markdown = fs::read_to_string(&path).unwrap();
        let mut page = Page { path, ..Page::default() };
        let (mut info, mut text) = (String::new(), String::new());
        for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string())
                }
                Event::Start(Tag::CodeBlock(kind)) => {
                    info = if let CodeBlockKind::Fenced(info) = kind { info.into_string() } else { String::new() };
                    text.clear();
                }
                Event::Start(Tag::Heading { .. } | Tag::Strong) => text.clear(),
                Event::Text(piece) | Event::Code(piece) => text += &piece,
                Event::SoftBreak => text += " ",
                Event::End(TagEnd::CodeBlock) => page.blocks.push((info.clone(), text.clone())),
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&text)),
                Event::End(TagEnd::Strong) => page.bold.push(text.clone()),
                _ => {}
            }
        }
        page
    }

    fn all() -> impl Iterator<Item = Self> {
        let is_markdown = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "md");
        FOLDERS.into_iter().flat_map(files_in).filter(is_markdown).map(Self::read)
    }
}

/// As GitHub makes it.
fn anchor(heading: &str) -> String {
    heading
        .to_lowercase()
        .replace(' ', "-")
        .replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
}

/// Where one page's commands run. It starts with the repository's examples.
struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        let scratch = Self(TempDir::new().unwrap());
        for path in files_in("examples") {
            let name = path.file_name().unwrap().display();
            scratch.write(&format!("examples/{name}"), &fs::read_to_string(&path).unwrap());
        }
        scratch
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Checks the exit status, and gives what a terminal would show.
    fn run(&self, line: &str) -> String {
        let built = Path::new(env!("CARGO_BIN_EXE_partwise")).parent().unwrap().to_owned();
        let path = env::join_paths([built].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap();
        let script = format!("set -o pipefail; exec 2>&1; {line}");
        let output =
            Command::new("bash").args(["-c", &script]).env("PATH", path).current_dir(&self.0).output().unwrap();
        let shown = String::from_utf8_lossy(&output.stdout).into_owned();
        let status = line.split_once("# status ").map_or(0, |(_, status)| status.parse().unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}\n{shown}");
        shown
    }

    fn check_document(&self, text: &str) {
        let document = toml::read(text).unwrap_or_else(|problem| panic!("{problem:?}\n{text}"));
        assert_compiles(&document.source);
        let is_whole = !document.models.is_empty() || !document.source.is_empty() || document.sheet.is_some();
        assert!(is_whole, "not a whole document:\n{text}");
        if !document.models.is_empty() {
            self.write("shown.toml", text);
            assert!(self.run("partwise generate shown.toml").lines().count() > 1, "no tests:\n{text}");
        }
    }
}

fn assert_compiles(source: &str) {
    let problems = Program::compile(source).diagnostics();
    assert!(problems.is_empty(), "{problems:?}\n{source}");
}

#[test]
fn examples_do_what_the_pages_show() {
    let mut transcripts = 0;
    for page in Page::all() {
        let scratch = Scratch::new();
        for (info, text) in &page.blocks {
            let (language, file) = info.split_once(' ').unwrap_or((info, ""));
            if !file.is_empty() {
                scratch.write(file, text);
            }
            match language {
                "toml" => scratch.check_document(text),
                "java" => assert_compiles(text),
                "sh" => {
                    text.lines().filter(|line| line.starts_with("partwise ")).for_each(|line| _ = scratch.run(line))
                }
                "console" => {
                    let commands = text.lines().filter_map(|line| line.strip_prefix("$ "));
                    let actual: String = commands.map(|line| format!("$ {line}\n{}", scratch.run(line))).collect();
                    assert!(actual == *text, "{} shows\n{text}\nbut the commands give\n{actual}", page.path.display());
                    transcripts += 1;
                }
                _ => {}
            }
        }
    }
    assert!(transcripts >= GUIDES.len(), "the examples were not found");
}

#[test]
fn links_lead_somewhere() {
    let mut broken = Vec::new();
    for page in Page::all() {
        for link in page.links.iter().filter(|link| !link.contains("://")) {
            let (file, fragment) = link.split_once('#').unwrap_or((link, ""));
            // After a `?`, a link to an example has the view that Help opens it on.
            let file = file.split('?').next().unwrap();
            let target = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            if !target.exists() || !(fragment.is_empty() || Page::read(target).anchors.contains(&fragment.into())) {
                broken.push(format!("{}: {link}", page.path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_guides_and_the_reference_call_things_as_the_page_does() {
    let catalogues: String =
        files_in("crates/message/catalogues/en").map(|path| fs::read_to_string(path).unwrap()).collect();
    let phrases: Vec<_> = catalogues.lines().filter_map(|line| Some(line.split_once(" = ")?.1)).collect();
    assert!(GUIDES.iter().all(|guide| !Page::read(root().join(guide)).bold.is_empty()));
    let mut unknown = Vec::new();
    for Page { path, bold, .. } in
        GUIDES.iter().map(|guide| root().join(guide)).chain(files_in("docs/reference")).map(Page::read)
    {
        let names = bold.iter().flat_map(|steps| steps.split(" → "));
        unknown.extend(names.filter(|name| !phrases.contains(name)).map(|name| format!("{}: {name}", path.display())));
    }
    assert!(unknown.is_empty(), "{unknown:#?}");
}
