//! Finds a suite's format (JSON, LaTeX, Markdown or else plain text) and splits the text into records.

use super::escape::{FORMULA, LATEX, MARKDOWN, unescape};
use super::header;
use super::lookup::Lookup;
use super::record::{Record, delimited};
use super::split::Cell;
use partwise_document::limits::{MAX_SUITE_ROWS, check_suite};
use partwise_message::{Diagnostic, msg};
use rustc_hash::FxHashMap;
use serde_json::Value;

const BARS: [char; 2] = ['|', '│'];

pub struct Records {
    /// Without the blank ones.
    pub records: Vec<Record>,
    /// What stands between the cells of plain text. `None` where markup shows the cells.
    pub separator: Option<char>,
}

pub fn split_records(text: &str, lookup: &Lookup) -> Result<Records, Diagnostic> {
    let marked = |records| Records { records, separator: None };
    let is_latex = |line: &str| line.contains("\\begin{tabular") || line.contains('&') && line.ends_with("\\\\");
    let is_barred =
        |line: &str| line.starts_with(BARS) && line.ends_with(BARS) || line.contains('|') && is_border(line);
    if let Some(rows) = json_rows(text, lookup)? {
        json(&rows).map(marked)
    } else if lines(text).any(is_latex) {
        collect_records(lines(text).filter_map(|line| latex(text, line))).map(marked)
    } else if lines(text).any(is_barred) {
        collect_records(lines(text).map(|line| markdown(text, line))).map(marked)
    } else {
        let separator = header::separator(text, lookup);
        Ok(Records { records: collect_records(delimited(text, separator, lookup))?, separator: Some(separator) })
    }
}

/// Fails as soon as they are too many.
fn collect_records(all: impl Iterator<Item = Record>) -> Result<Vec<Record>, Diagnostic> {
    let (mut records, mut widest) = (Vec::new(), 0);
    for record in all.filter(|record| record.filled().next().is_some() && !is_border(&record.whole.text)) {
        widest = record.cells.len().max(widest);
        records.push(record);
        check_suite(records.len(), widest)?;
    }
    Ok(records)
}

pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(str::trim)
}

/// A line that only draws a table.
fn is_border(line: &str) -> bool {
    let is_drawn = line.chars().all(|sign| "|-:+=_ \t".contains(sign) || ('─'..='╿').contains(&sign));
    is_drawn && ["--", "==", "__", "──", ":-", "-:", "|-|"].iter().any(|mark| line.contains(mark))
}

/// Blanks a byte order mark, the fences around code and the comments of several lines, so that all else keeps its place.
pub fn without_block_comments(text: &str) -> String {
    let (mut kept, mut closing) = (String::with_capacity(text.len()), None);
    let text = text.replacen('\u{feff}', "   ", 1);
    for mut line in text.split_inclusive(['\n', '\r']) {
        let opens = |(open, _): &(&str, &str)| line.trim_start().starts_with(open);
        closing = closing.or_else(|| {
            [
                ("/*", "*/"),
                ("<!--", "-->"),
                ("\\iffalse", "\\fi"),
                ("\\begin{comment}", "\\end{comment}"),
                ("```", line.trim()),
            ]
            .into_iter()
            .find(opens)
            .map(|marks| marks.1)
        });
        if let Some(mark) = closing {
            let end = line.find(mark).map(|at| at + mark.len());
            closing = closing.filter(|_| end.is_none());
            let end = end.unwrap_or(line.trim_end_matches(['\n', '\r']).len());
            kept.push_str(&" ".repeat(end));
            line = &line[end..];
        }
        kept.push_str(line);
    }
    kept
}

/// Splits at each of the `marks` that no backslash escapes.
fn split_unescaped<'t>(line: &'t str, marks: &[char]) -> Vec<&'t str> {
    let mut escaped = false;
    let is_mark = |sign| {
        let found = marks.contains(&sign) && !escaped;
        escaped = sign == '\\' && !escaped;
        found
    };
    line.split(is_mark).map(str::trim).collect()
}

fn markdown(text: &str, line: &str) -> Record {
    let mut pieces = split_unescaped(line.strip_prefix(BARS).unwrap_or(line), &BARS);
    pieces.pop_if(|last| last.is_empty());
    let cell = |piece: &str| {
        let code = piece.strip_prefix('`').and_then(|rest| rest.strip_suffix('`'));
        let bold = piece.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
        let own = code.map_or_else(|| unescape(bold.unwrap_or(piece), MARKDOWN), |code| code.replace("\\|", "|"));
        Cell::of(text, piece).with(own)
    };
    Record { whole: Cell::of(text, line), cells: pieces.into_iter().map(cell).collect() }
}

/// `None` for a line of markup or a comment.
fn latex(text: &str, line: &str) -> Option<Record> {
    let rules = ["\\hline", "\\toprule", "\\midrule", "\\bottomrule"];
    let row = rules.iter().fold(line, |row, rule| row.trim_start_matches(rule).trim_end_matches(rule).trim());
    let row = split_unescaped(row, &['%'])[0];
    let row = row.strip_prefix("\\rowcolor").and_then(|rest| rest.split_once('}')).map_or(row, |(_, rest)| rest);
    let row = row.rsplit_once("\\\\[").filter(|_| row.ends_with(']')).map_or(row, |(cells, _)| &row[..cells.len() + 2]);
    let is_title = row.starts_with('\\') && row.contains("section");
    let is_row = row.ends_with("\\\\") || split_unescaped(row, &['&']).len() > 1;
    let cell = |piece: &str| {
        let styles = ["\\textbf{", "\\texttt{", "\\emph{", "\\textit{", "\\subsection*{"];
        let styled = styles.iter().find_map(|style| piece.strip_prefix(style)?.strip_suffix('}'));
        let parts = styled.unwrap_or(piece).split("\\$").map(|part| {
            let plain = unescape(&part.replace("\\allowbreak{}", ""), LATEX);
            if plain.contains('$') { unescape(&plain, FORMULA) } else { plain }
        });
        Cell::of(text, piece).with(parts.collect::<Vec<_>>().join("$"))
    };
    (is_row || is_title || !row.starts_with(['\\', '{'])).then(|| {
        let pieces = split_unescaped(row.strip_suffix("\\\\").unwrap_or(row), &['&']);
        Record { whole: Cell::of(text, line), cells: pieces.into_iter().map(cell).collect() }
    })
}

/// A list of objects or of lists. To a function that takes lists, a list of lists of values is a value.
fn json_rows(text: &str, lookup: &Lookup) -> Result<Option<Vec<Value>>, Diagnostic> {
    let has_key = |line: &str| {
        line.trim_start_matches(['[', '{', ' ']).strip_prefix('"').is_some_and(|rest| rest.contains("\":"))
    };
    let rows = match serde_json::from_str(text) {
        Ok(Value::Array(rows)) => rows,
        Err(error) if lines(text).any(|line| line.starts_with('[')) && lines(text).any(has_key) => {
            let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(text);
            return Err(Cell::of(text, line.trim()).error(msg!("suite.bad-json")));
        }
        _ => return Ok(None),
    };
    let is_test = |row: &Value| match (row, &lookup.signature.inputs[..]) {
        (Value::Array(cells), [_]) => {
            cells.iter().all(|cell| cell.is_object() || cell.as_str().is_some_and(|name| lookup.is_name(name)))
        }
        (row, _) => row.is_object() || row.is_array(),
    };
    Ok((rows.len() > MAX_SUITE_ROWS || rows.iter().all(is_test)).then_some(rows))
}

/// Keys become a header. A row may also be PICT's list of keys and values.
fn json(rows: &[Value]) -> Result<Vec<Record>, Diagnostic> {
    fn entries(row: &Value) -> Vec<(Option<&str>, &Value)> {
        match row {
            Value::Object(row) => row.iter().map(|(key, value)| (Some(key.as_str()), value)).collect(),
            Value::Array(row) => {
                row.iter().map(|item| (item["key"].as_str(), item.get("value").unwrap_or(item))).collect()
            }
            other => vec![(None, other)],
        }
    }
    // Where texts are Java's, an empty one is a missing value.
    let is_java =
        rows.iter().flat_map(entries).any(|(_, value)| value.as_str().is_some_and(|text| text.starts_with('"')));
    let cell = |text: String| Cell { text, span: None };
    let (mut table, mut columns) = (vec![Vec::new()], FxHashMap::<&str, usize>::default());
    for row in rows {
        let mut cells = Vec::new();
        for (position, (key, value)) in entries(row).into_iter().enumerate() {
            let column = key.map_or(position, |key| {
                *columns.entry(key).or_insert_with(|| {
                    table[0].push(cell(key.into()));
                    table[0].len() - 1
                })
            });
            let is_bare =
                |text: &&str| is_java || key.is_some() && text.trim() == *text && !["", "null"].contains(text);
            cells.resize(cells.len().max(column + 1), Cell::default());
            cells[column] = cell(value.as_str().filter(is_bare).map_or_else(|| value.to_string(), String::from));
        }
        table.push(cells);
        check_suite(table.len(), columns.len())?;
    }
    let joined = |cells: &[Cell]| cell(cells.iter().map(|cell| &*cell.text).collect::<Vec<_>>().join(", "));
    collect_records(table.into_iter().map(|cells| Record { whole: joined(&cells), cells }))
}
