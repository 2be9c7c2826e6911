//! The command line takes a text for what the page takes it for.

mod common;

use common::partwise;
use partwise_document::Document;
use partwise_formats::import::{Content, Hints, Kind, import};
use partwise_formats::link;
use std::fs;

/// The document in a file of this name, by way of `partwise link`, or else what was printed on standard error.
fn on_command_line(name: &str, text: &str) -> Result<Document, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    let run = partwise(folder.path(), &["link", name]);
    match run.status {
        0 => Ok(link::read(&run.out).unwrap().target.open().unwrap()),
        2 => Err(run.err),
        other => panic!("status {other} for {name}"),
    }
}

fn page_hints(name: &str) -> Hints {
    Hints { extension: name.rsplit_once('.').unwrap_or_default().1.into(), ..Hints::default() }
}

#[test]
fn each_kind_of_text_gives_the_same_document_or_the_same_error() {
    let document =
        "format = 1\ntitle = \"Ferry\"\n[[models]]\ncharacteristics = [{ name = \"A\", blocks = [\"x\"] }]\n";
    let packed = link::write(&partwise_formats::toml::read(document).unwrap(), &Default::default()).unwrap();
    for (kind, name, text) in [
        (Kind::Document, "ferry.toml", document),
        (Kind::Document, "ferry.txt", document),
        (Kind::Document, "broken.toml", "format = 1\ntitel = \"Ferry\"\n"),
        (Kind::Model, "model", "# Sizes\nOS: a, b\nSize: 1, 2\nIF [OS] = \"a\" THEN [Size] = 1;\n"),
        (Kind::Model, "semicolons.txt", "OS: a; b\nSize: 1,5; 2,5\n"),
        (Kind::Model, "broken.pict", "OS: a, b\nIF [Os2] = \"a\" THEN [OS] = \"b\";\n"),
        (Kind::Unknown, "no-colons.txt", "OS, a, b\nSize, 1, 2\n"),
        (Kind::Java, "Sign.java", "class Sign {\n  static int of(int n) { return n < 0 ? -1 : 1; }\n}\n"),
        (Kind::Link, "link.txt", &format!("#{packed}\n")),
        (Kind::Link, "address.txt", &format!("https://example.org/partwise/#{packed}\n")),
        (Kind::Link, "damaged.txt", &format!("#{}\n", &packed[..20])),
        (Kind::Table, "tests.txt", "OS\tSize\na\t1\n"),
        (Kind::Unsupported, "sign.py", "import math\n\ndef sign(n):\n    return 1\n"),
        (Kind::Backup, "backup.json", "{\n \"partwise_backup\": 1\n}\n"),
    ] {
        assert_eq!(Kind::of(text, &page_hints(name)), kind, "{name}");
        match (import(text, &page_hints(name)).content, on_command_line(name, text)) {
            (Ok(Content::Document { document, .. }), Ok(same)) => assert_eq!(*document, same, "{name}"),
            (Ok(Content::Link(link)), Ok(same)) => assert_eq!(link.target.open().unwrap(), same, "{name}"),
            (Ok(Content::Backup), Err(printed)) => assert!(printed.contains("a backup of the page"), "{printed}"),
            (Err(errors), Err(printed)) => {
                let place = errors[0].place.span.map(|span| span.line_column(text));
                let place = place.map_or(name.into(), |(line, column)| format!("{name}:{line}:{column}"));
                assert!(printed.contains(&errors[0].message.to_string()) && printed.contains(&place), "{printed}");
            }
            both => panic!("{name}: {both:?}"),
        }
    }
}

#[test]
fn what_is_valid_pict_stays_pict_under_any_name_but_toml() {
    for (name, text) in [("Max.java", "int max(int a, int b);\n"), ("model.csv", "OS,a,b\nSize,1,2\n")] {
        assert!(!on_command_line(name, text).unwrap().models[0].characteristics.is_empty(), "{name}");
    }
    assert!(on_command_line("model.toml", "OS: a, b\n").is_err());
}
