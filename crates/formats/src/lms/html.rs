//! What a student typed or pasted into a text box, from the page that the system makes of it.

/// Elements that stand on lines of their own.
const BLOCKS: &str = "p div li ul ol dt dd pre blockquote table tr hr h1 h2 h3 h4 h5 h6";

/// What editors put into a long word so that it may wrap.
const INVISIBLE: [char; 4] = ['\u{ad}', '\u{200b}', '\u{2060}', '\u{feff}'];

/// A line for each paragraph, and tabs between the cells of a table. With `has_title` the first heading is left out,
/// which is Canvas's and not the student's.
pub fn text(page: &str, mut has_title: bool) -> String {
    let (mut out, mut rest, lower) = (Lines::default(), page, page.to_ascii_lowercase());
    while let Some(start) = tag_start(rest) {
        out.write(&rest[..start]);
        let tag = &lower[page.len() - rest.len() + start..];
        let is_closing = tag.starts_with("</");
        let name = tag[1 + usize::from(is_closing)..].split(|sign: char| !sign.is_ascii_alphanumeric()).next();
        let name = name.unwrap_or_default();
        let is_skipped = ["title", "script", "style"].contains(&name) || name == "h1" && std::mem::take(&mut has_title);
        let past = |end: &str| tag.find(end).map_or(tag.len(), |at| at + tag_length(&tag[at..]));
        let length = match name {
            _ if tag.starts_with("<!--") => past("-->"),
            _ if is_skipped && !is_closing => past(&format!("</{name}")),
            _ => tag_length(tag),
        };
        out.tag(name, is_closing);
        rest = &rest[start + length..];
    }
    out.write(rest);
    out.text.lines().map(|line| line.trim_end_matches(' ')).collect::<Vec<_>>().join("\n").trim_matches('\n').into()
}

/// As in a browser, the `<` of `a < b` starts no tag.
fn tag_start(text: &str) -> Option<usize> {
    let is_tag =
        |at: &usize| text[at + 1..].starts_with(|next: char| next.is_ascii_alphabetic() || "/!?".contains(next));
    text.match_indices('<').map(|(at, _)| at).find(is_tag)
}

/// Up to the first `>` outside the value of an attribute.
fn tag_length(tag: &str) -> usize {
    let (mut quote, mut previous) = (None, ' ');
    let is_end = |sign: char| {
        quote = match quote {
            None => Some(sign).filter(|_| previous == '=' && "\"'".contains(sign)),
            open => open.filter(|&open| open != sign),
        };
        previous = sign;
        sign == '>' && quote.is_none()
    };
    tag.find(is_end).map_or(tag.len(), |at| at + 1)
}

#[derive(Default)]
struct Lines {
    text: String,
    is_preformatted: bool,
    is_in_cell: bool,
    /// Whether the row of a table has had a cell.
    has_cell: bool,
}

impl Lines {
    /// Outside `pre`, a line break of the page and the indentation after it are one space.
    fn write(&mut self, markup: &str) {
        for (at, line) in markup.split('\n').enumerate() {
            let mut line = line.trim_end_matches('\r');
            if self.is_preformatted {
                self.text.extend((at > 0).then_some('\n'));
            } else {
                if at > 0 {
                    self.space();
                }
                if at > 0 || self.text.is_empty() || self.text.ends_with(['\n', '\t']) {
                    line = line.trim_start_matches([' ', '\t']);
                }
            }
            self.text += &html_escape::decode_html_entities(line).replace(INVISIBLE, "").replace('\u{a0}', " ");
        }
    }

    fn space(&mut self) {
        self.text.extend(self.text.ends_with(|last: char| !last.is_whitespace()).then_some(' '));
    }

    fn tag(&mut self, name: &str, is_closing: bool) {
        if name == "pre" {
            self.is_preformatted = !is_closing;
        } else if name == "tr" || name == "table" {
            (self.is_in_cell, self.has_cell) = (false, false);
        }
        let is_block = BLOCKS.split(' ').any(|block| block == name);
        if name == "td" || name == "th" {
            self.text.truncate(self.text.trim_end_matches(' ').len());
            self.text.extend((!is_closing && self.has_cell).then_some('\t'));
            (self.is_in_cell, self.has_cell) = (!is_closing, true);
        } else if self.is_in_cell && (is_block || name == "br") {
            self.space();
        } else if name == "br" || is_block && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }
}
