//! Documents survive TOML and links, and damage is noticed.

#[path = "../../document/tests/common/mod.rs"]
mod common;

use common::{outcomes, random_model, word};
use fastrand::Rng;
use partwise_document::*;
use partwise_formats::link::Target;
use partwise_formats::toml::{self, locate};
use partwise_formats::{examples, link};

fn random_document(rng: &mut Rng) -> Document {
    let text = |rng: &mut Rng| {
        let pieces = [word(rng), "\n", "\r\n", "\"\"\"", " ", "\u{0}", "\\", "'"];
        (0..rng.usize(..4)).map(|_| pieces[rng.usize(..pieces.len())]).collect::<String>()
    };
    let mut document = Document { title: text(rng), notes: text(rng), source: text(rng), ..Document::default() };
    document.junit = text(rng);
    if rng.bool() {
        document.random.ranges = vec![(text(rng), text(rng))];
        document.random.contracts = vec![text(rng)];
        document.random.null_filter_off = rng.bool();
    }
    for number in 0..rng.usize(..3) {
        document.reference = text(rng);
        document.calls.push(text(rng));
        document.expected.push((format!("{}{number}", text(rng)), text(rng)));
        document.faults.push(Fault { name: text(rng), replace: text(rng), with: text(rng), ..Fault::default() });
    }
    for _ in 0..rng.usize(..3) {
        let mut model = Model { name: text(rng), assume: text(rng), infer: rng.bool(), ..random_model(rng) };
        let (row, _) = outcomes(&model).pop().unwrap();
        model.add_base(&row);
        model.choose_revision(1, &row, &row);
        model.kept.push(vec![text(rng)]);
        model.sub_models.push(SubModel { characteristics: vec![text(rng)], order: rng.u32(..3) });
        model.characteristics.push(Characteristic::condition(&text(rng), &text(rng)));
        model.characteristics.push(Characteristic::default());
        let (values, aliases) = (vec![("z".into(), text(rng)), (text(rng), text(rng))], vec![text(rng)]);
        let block = Block { when: text(rng), values, aliases, comment: "# a\n# b\n".into(), ..Block::named(text(rng)) };
        model.characteristics[0].blocks.extend(rng.bool().then_some(block));
        model.characteristics[1].comments.push((["", "name"][rng.usize(..2)].into(), "# c\n".into()));
        model.characteristics[0].name.insert(0, 'n');
        model.characteristics.truncate(rng.usize(..8));
        document.models.push(model);
    }
    document
}

#[test]
fn documents_survive_toml_and_links() {
    for seed in 0..300 {
        let document = random_document(&mut Rng::with_seed(seed));
        let text = toml::write(&document);
        assert_eq!(toml::read(&text).as_ref(), Ok(&document), "{text}");
        let selection = Selection { criterion: Criterion::Bcc, seed, view: "pairs".into(), ..Selection::default() };
        let address = format!("https://example.org/a.b/#{}&later=1", link::write(&document, &selection).unwrap());
        assert_eq!(link::read(&address), Ok(link::Link { target: Target::Document(Box::new(document)), selection }));
    }
}

#[test]
fn examples_survive_saving_and_windows() {
    for (name, text) in examples::all() {
        let document = link::read(&format!("#example={name}")).unwrap().target.open().unwrap();
        assert_eq!(toml::read(&toml::write(&document)).as_ref(), Ok(&document), "{name}");
        assert_eq!(toml::read(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), Ok(document), "{name}");
    }
}

#[test]
fn tidy_text_is_written_back_as_it_was() {
    let text = r#"# Top.
format = 1

# The model.
[[models]]
name = "M"
# Its rules.
constraints = '''
[A] = "x";
'''

[[models.characteristics]]
name = "A"
blocks = [
  # First.
  { name = "x", when = "n > 0", values = { n = "1" } },
  "y",
]

# A question.
[[models.characteristics]]
name = "B"
when = "n == 2"

[[models]]
characteristics = [
  # Short.
  { name = "C", blocks = ["1", "2"] },
]

# The end.
"#;
    assert_eq!(toml::write(&toml::read(text).unwrap()), text);
    let loose = "[[models]] # here\ncharacteristics = [{ name = 'C', blocks = [1.50, true, 0x1F] }] # there\n";
    let tidy = "format = 1\n\n# here\n[[models]]\n# there\ncharacteristics = [\n  \
                { name = \"C\", blocks = [\"1.50\", \"true\", \"0x1F\"] },\n]\n";
    assert_eq!(toml::write(&toml::read(loose).unwrap()), tidy);
}

#[test]
fn errors_point_into_the_file() {
    let error = |text: &'static str| {
        let error = toml::read(text).unwrap_err();
        (&text[error.place.span.unwrap().range()], error.to_string())
    };
    assert_eq!(
        error("[[models]]\nasume = 'x'"),
        ("asume", "There is no key “asume” here. Did you mean “assume”?".into())
    );
    assert!(error("format = 2\nfuture = 1").1.contains("Update"));
    assert_eq!(error("[[models]]\ninfer = 'no'").0, "'no'");
    for rules in [r#""[A] = \"\u00e9\" OR [Oops] = 1;""#, "'''\r\n[A] = \"é\"\r\nOR [Oops] = 1;'''"] {
        let text =
            format!("[[models]]\nconstraints = {rules}\ncharacteristics = [{{ name = 'A', blocks = ['é', 'é'] }}]");
        let problems = toml::read(&text).unwrap().models[0].compile().unwrap_err();
        let found: Vec<_> = problems.iter().map(|p| &text[locate(&text, 0, p.place).unwrap().range()]).collect();
        assert_eq!(found, ["'é'", "Oops"]);
    }
}

#[test]
fn cut_damaged_and_oversized_links_are_refused() {
    use base64::Engine;
    use base64::engine::general_purpose::URL_SAFE_NO_PAD;
    let document = random_document(&mut Rng::with_seed(1));
    let whole = link::write(&document, &Selection::default()).unwrap();
    let original = link::read(&whole).unwrap();
    for at in 0..whole.len() {
        assert!(link::read(&whole[..at]).is_err(), "cut at {at}");
        let changed = link::read(&format!("{}Q{}", &whole[..at], &whole[at + 1..]));
        assert!(changed.ok().is_none_or(|link| link == original), "changed at {at}");
    }
    for tail in
        ["&", "&crit", "&criterion", "&criterion=", "&criterion=bc", "&model=0&view=", "&boundary=tr", "&view=a#b"]
    {
        assert_eq!(link::read(&format!("#{whole}{tail}")).unwrap_err().message.code, "link.damaged", "{tail}");
    }
    let from_html = link::read(&format!("{whole}&amp;criterion=bcc&amp;tracked")).unwrap();
    assert_eq!(from_html.selection.criterion, Criterion::Bcc);
    let bare =
        |text: &str| format!("1.{}", URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 1)));
    assert_eq!(link::read(&bare(&toml::write(&document))), Ok(original));
    assert_eq!(link::read(&bare(&" ".repeat(limits::MAX_LINK_BYTES + 1))).unwrap_err().message.code, "link.too-large");
}
