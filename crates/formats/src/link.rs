//! Links: what follows the `#` of the page's address.
//!
//! `1.PAYLOAD` holds a document's TOML, deflated inside the zlib wrapper (whose checksum shows damage) and written in
//! base64url; bare deflate is read too. `example=NAME` names a built-in example. Either may be followed by
//! `&key=value` for each part of the [`Selection`] that is not the default, and by `&view.NAME=VALUE`,
//! percent-encoded, for each of its options.

use crate::{examples, sheet, toml};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::{deflate, inflate};
use partwise_document::limits::MAX_LINK_BYTES;
use partwise_document::{Convention, Criterion, Document, Effort, LabelStyle, Selection, Shrunk};
use partwise_message::{Diagnostic, msg};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};

/// What an option never holds as it is. Punctuation at the end of a link would be taken for a sentence's.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-');

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub target: Target,
    pub selection: Selection,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    Document(Box<Document>),
    Example(String),
}

impl Target {
    pub fn open(self) -> Result<Document, Diagnostic> {
        match self {
            Target::Document(document) => Ok(*document),
            Target::Example(name) => examples::open(&name),
        }
    }
}

/// The link to a document, without the `#`. Refuses one that would be too large to open. That of a sheet holds the
/// students' copy, so that no way of sharing gives a solution away.
pub fn write(document: &Document, selection: &Selection) -> Result<String, Diagnostic> {
    let text = toml::write(sheet::for_students(document).as_ref().unwrap_or(document));
    if text.len() > MAX_LINK_BYTES {
        return Err(too_large());
    }
    Ok(format!("1.{}{}", pack(&text), write_query(selection)))
}

/// A text in the letters that survive mail and addresses.
pub fn pack(text: &str) -> String {
    URL_SAFE_NO_PAD.encode(deflate::compress_to_vec_zlib(text.as_bytes(), 9))
}

/// The link to a built-in example, without the `#`.
pub fn write_example(name: &str, selection: &Selection) -> String {
    format!("example={name}{}", write_query(selection))
}

/// `&key=value` for each part that is not the default.
pub fn write_query(selection: &Selection) -> String {
    let usual = pairs(&Selection::default());
    let escaped = |text| utf8_percent_encode(text, ESCAPED);
    let options = selection.options.iter().map(|(name, value)| format!("&view.{}={}", escaped(name), escaped(value)));
    pairs(selection).into_iter().filter(|pair| !usual.contains(pair)).chain(options).collect()
}

/// Ignores unknown keys. Refuses a value that a known key cannot have, and a query that is cut off inside a key.
pub fn read_query(query: &str) -> Option<Selection> {
    let mut selection = Selection::default();
    let is_in_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
    // `&amp;` is how an address stands in HTML, from which it may have been copied.
    for part in query.split('&').map(|part| part.trim_start_matches("amp;")).filter(|part| !part.is_empty()) {
        let Some((key, value)) = part.split_once('=') else {
            if part.starts_with("view.") || pairs(&selection).iter().any(|pair| pair[1..].starts_with(part)) {
                return None;
            }
            continue;
        };
        match key {
            "model" => selection.model = value.parse().ok()?,
            "criterion" => selection.criterion = Criterion::from_key(value)?,
            "strength" => selection.strength = value.parse().ok().filter(|&strength| strength > 0)?,
            "convention" => selection.convention = Convention::from_key(value)?,
            "effort" => selection.effort = Effort::from_key(value)?,
            "seed" => selection.seed = value.parse().ok()?,
            "stop" => selection.stop = value.parse().ok()?,
            "shrunk" => selection.shrunk = value.split('.').map(read_shrunk).collect::<Option<_>>()?,
            "view" => selection.view = value.bytes().all(is_in_word).then(|| value.into())?,
            "labels" => selection.labels = LabelStyle::from_key(value)?,
            "boundary" => selection.boundary = value.parse().ok()?,
            _ => {
                let unescaped = |text| percent_decode_str(text).decode_utf8().ok();
                if let Some(name) = key.strip_prefix("view.") {
                    selection.set_option(&unescaped(name)?, &unescaped(value)?);
                }
            }
        }
    }
    Some(selection)
}

fn pairs(selection: &Selection) -> [String; 11] {
    let shrunk = selection.shrunk.iter().map(|Shrunk { model, strength, stop }| format!("{model}-{strength}-{stop}"));
    [
        format!("&model={}", selection.model),
        format!("&criterion={}", selection.criterion.key()),
        format!("&strength={}", selection.strength),
        format!("&convention={}", selection.convention.key()),
        format!("&effort={}", selection.effort.key()),
        format!("&seed={}", selection.seed),
        format!("&stop={}", selection.stop),
        format!("&shrunk={}", shrunk.collect::<Vec<_>>().join(".")),
        format!("&view={}", selection.view),
        format!("&labels={}", selection.labels.key()),
        format!("&boundary={}", selection.boundary),
    ]
}

fn read_shrunk(text: &str) -> Option<Shrunk> {
    let (model, (strength, stop)) =
        text.split_once('-').and_then(|(model, rest)| Some((model, rest.split_once('-')?)))?;
    Some(Shrunk { model: model.parse().ok()?, strength: strength.parse().ok()?, stop: stop.parse().ok()? })
}

/// Reads a whole address or just its fragment, also when a mail wrapped it or a sentence's punctuation clings to it.
pub fn read(link: &str) -> Result<Link, Diagnostic> {
    let fragment: String = link.split_once('#').map_or(link, |(_, fragment)| fragment).split_whitespace().collect();
    let fragment = fragment.trim_end_matches(['.', ',', ';', ')', '>', '"', '\'']);
    let (head, query) = fragment.split_once('&').unwrap_or((fragment, ""));
    let target = match (head.strip_prefix("example="), head.split_once('.')) {
        (Some(name), _) => Target::Example(name.into()),
        (_, Some(("1", payload))) => Target::Document(Box::new(read_payload(payload)?)),
        (_, Some((version, _))) if version.parse().is_ok_and(|version: u8| version > 1) => {
            return Err(Diagnostic::error(msg!("link.newer")).hint(msg!("document.update")));
        }
        _ => return Err(Diagnostic::error(msg!("link.unknown")).hint(msg!("link.copy-again"))),
    };
    let is_cut = fragment.ends_with('&') || query.ends_with('=');
    let selection = read_query(query).filter(|_| !is_cut).ok_or_else(damaged)?;
    if matches!(&target, Target::Document(document) if selection.model >= document.models.len().max(1)) {
        return Err(damaged());
    }
    Ok(Link { target, selection })
}

fn read_payload(payload: &str) -> Result<Document, Diagnostic> {
    toml::read(&unpack(payload, MAX_LINK_BYTES)?).map_err(|error| Diagnostic { place: Default::default(), ..error })
}

/// The reverse of [`pack`], for a text of at most `limit` bytes.
pub fn unpack(payload: &str, limit: usize) -> Result<String, Diagnostic> {
    let bytes = URL_SAFE_NO_PAD.decode(payload.trim_end_matches('=')).map_err(|_| damaged())?;
    let inflated = match bytes.first() {
        Some(0x78) => inflate::decompress_to_vec_zlib_with_limit(&bytes, limit),
        _ => inflate::decompress_to_vec_with_limit(&bytes, limit),
    };
    let inflated = inflated.map_err(|error| if error.output.len() >= limit { too_large() } else { damaged() })?;
    String::from_utf8(inflated).ok().filter(|text| !text.is_empty()).ok_or_else(damaged)
}

fn damaged() -> Diagnostic {
    Diagnostic::error(msg!("link.damaged")).hint(msg!("link.copy-again"))
}

fn too_large() -> Diagnostic {
    Diagnostic::error(msg!("link.too-large", limit = MAX_LINK_BYTES)).hint(msg!("link.send-file"))
}

#[test]
fn a_query_keeps_the_stop_of_each_shrunk_suite() {
    let shrunk = vec![Shrunk { model: 0, strength: 2, stop: 29 }, Shrunk { model: 0, strength: 3, stop: 140 }];
    let selection = Selection { model: 1, shrunk, ..Selection::default() };
    assert_eq!(read_query(&write_query(&selection)), Some(selection));
}

#[test]
fn a_link_keeps_any_text_in_an_option() {
    let mut selection = Selection::default();
    selection.set_option("uncounted", "f(\"a b&c=d#%\", 'é').");
    selection.set_option("turned", "on");
    assert_eq!(read(&write_example("triangle", &selection)).unwrap().selection, selection);
    assert_eq!(read_query("&view.tur"), None);
}
