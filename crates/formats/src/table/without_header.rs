//! Reads a suite that has no header. Each line is parsed alone; what only the whole text can tell is settled here: its
//! titles, its row numbers, its extra columns and the order of its columns.

use super::builder::{SuiteBuilder, WrittenTest, unclear_if_test};
use super::lookup::Lookup;
use super::parse::{Line, Parser};
use super::record::Record;
use super::signature::is_literal;
use super::split::{Cell, split_java};
use super::token::{Kind, Token};
use super::words::CAPTION;
use super::{ValueKind, columns, tokenize};
use partwise_message::{Diagnostic, Severity, msg};
use std::collections::BTreeMap;

struct TokenLine<'a> {
    whole: &'a Cell,
    tokens: Vec<Token>,
    is_separated: bool,
}

impl<'a> TokenLine<'a> {
    fn of(record: &'a Record, has_cells: bool, lookup: &Lookup) -> Self {
        let tokens = if has_cells && record.cells.len() > 1 {
            tokenize::cells(&record.cells, lookup)
        } else {
            tokenize::line(if has_cells { &record.cells[0] } else { &record.whole }, lookup)
        };
        Self {
            whole: &record.whole,
            tokens,
            is_separated: has_cells
                || split_java(&record.whole.text, ",;|\t").len() > 1
                || record.whole.text.contains('('),
        }
    }

    fn parse(&self, from: usize, is_alone: bool, lookup: &Lookup) -> Result<Line, Diagnostic> {
        Parser { lookup, is_alone, is_separated: self.is_separated }.parse(&self.tokens[from..])
    }

    fn cells(&self) -> impl Iterator<Item = &Token> {
        let is_mark = |token: &&Token| matches!(token.kind, Kind::Number | Kind::Break | Kind::Arrow | Kind::Remark);
        self.tokens.iter().filter(move |token| !is_mark(token) && !token.cell.is_blank())
    }

    fn has(&self, is: fn(&Kind) -> bool) -> bool {
        self.tokens.iter().any(|token| is(&token.kind))
    }

    /// Such as `b = 2`, which may be one line of a test.
    fn is_one_key(&self) -> bool {
        let has_key = |only: &Token| only.cell.text.len() + 1 < self.whole.text.len();
        matches!(&self.tokens[..], [only @ Token { kind: Kind::Block(_) | Kind::Value(_), .. }] if has_key(only))
    }

    /// Whether it is mostly words, and holds no whole test.
    fn is_title(&self, line: &Result<Line, Diagnostic>, lookup: &Lookup) -> bool {
        let is_whole = |test: &WrittenTest| test.values.is_empty() && test.block_cells.len() == lookup.width();
        let starts_known = self.cells().next().is_some_and(|first| first.kind != Kind::Unknown);
        let is_known = |token: &&Token| {
            token.kind != Kind::Unknown
                && (starts_known || token.kind != Kind::Plain || lookup.is_name(&token.cell.text))
        };
        let (known, all) = (self.cells().filter(is_known).count(), self.cells().count());
        let first = self.cells().next().map(|first| &first.cell.text);
        let is_ids = all > 1
            && self
                .cells()
                .map(|token| token.cell.text.clone())
                .eq((1..=lookup.width()).map(|number| format!("C{number}")));
        match line {
            _ if is_ids => true,
            Ok(line) if line.tests.iter().any(is_whole) => !starts_known && line.doubtful.is_none() && 2 * known <= all,
            Ok(line) if !line.tests.is_empty() => false,
            _ if !starts_known => 2 * known <= all,
            _ if first.is_some_and(|first| lookup.is_name(first)) => 2 * known < all && all != lookup.width(),
            // Such as a student's number.
            _ => 2 * known < all || self.tokens.len() == 1 && self.tokens[0].kind == Kind::Plain,
        }
    }
}

/// Whether a record, on its own, is a whole test.
pub fn is_test(record: &Record, has_cells: bool, lookup: &Lookup) -> bool {
    let tokenized = TokenLine { is_separated: false, ..TokenLine::of(record, has_cells, lookup) };
    let line = tokenized.parse(0, false, lookup);
    line.as_ref().is_ok_and(|line| !line.tests.is_empty() && !line.has_extra)
        && !tokenized.is_title(&line, lookup)
        && tokenized.cells().count() > 1
}

/// `has_cells` says that markup shows the cells of the records.
pub fn read(records: &[Record], has_cells: bool, builder: &mut SuiteBuilder) {
    let lookup = builder.lookup;
    let mut token_lines = Vec::new();
    let mut titles = Vec::new();
    for (at, record) in records.iter().enumerate() {
        if record.is_comment(lookup, token_lines.is_empty())
            || record.is_total(lookup) && (at + 1 == records.len() || !lookup.signature.takes(&ValueKind::Text))
        {
            builder.skip(&record.whole);
            continue;
        }
        let tokenized = TokenLine::of(record, has_cells, lookup);
        if token_lines.is_empty() && tokenized.is_title(&tokenized.parse(0, false, lookup), lookup) {
            titles.push((tokenized, record));
        } else if let Some(problem) = record.not_a_test(lookup) {
            builder.report(problem);
        } else {
            token_lines.push(tokenized);
        }
    }
    let is_alone = matches!(&token_lines[..], [only] if only.tokens[0].kind != Kind::Number || CAPTION.has(&only.tokens[0].cell.text));
    if let Err(problem) = remove_row_numbers(&mut token_lines, is_alone, lookup) {
        return builder.report(problem);
    }
    let mut lines = Vec::new();
    for tokenized in &token_lines {
        match tokenized.parse(0, is_alone, lookup) {
            Ok(line) => lines.extend((!line.tests.is_empty()).then_some((line, tokenized))),
            Err(problem) => builder.report(problem),
        }
    }
    let mut tests = accepted_tests(lines, builder);
    titles
        .last()
        .and_then(|(_, record)| record.not_a_test(lookup))
        .into_iter()
        .for_each(|problem| builder.report(problem));
    resolve_titles(titles.iter().map(|(tokenized, _)| tokenized), &mut tests, builder);
    resolve_blocks_or_values(&mut tests);
    resolve_columns(tests, builder);
}

/// The tests of these lines. A doubtful cell, a text without quotes and a lone number are accepted only if other lines
/// have the same.
fn accepted_tests(lines: Vec<(Line, &TokenLine)>, builder: &mut SuiteBuilder) -> Vec<WrittenTest> {
    let signature = builder.lookup.signature;
    let has_bare_text = |line: &Line, tokenized: &TokenLine| {
        !tokenized.has(is_notation) && line.tests.iter().any(|test| test.has_bare_text(signature))
    };
    let is_bare_column =
        lines.iter().filter(|(line, tokenized)| has_bare_text(line, tokenized)).count() > usize::from(lines.len() > 1);
    let has_calls = lines.iter().any(|(_, tokenized)| tokenized.has(|kind| matches!(kind, Kind::Call(_))));
    let is_like_first =
        |(line, tokenized): &(Line, &TokenLine)| line.has_extra && tokenized.is_separated == lines[0].1.is_separated;
    let is_table = lines.len() > 1 && lines.iter().all(is_like_first);
    let explains = |pair: &&[(Line, &TokenLine)]| matches!((&pair[0].0.tests[..], &pair[1].0.tests[..]), ([blocks], [values]) if blocks.values.is_empty() && values.block_cells.is_empty());
    let alternates = lines.windows(2).filter(explains).count() > 1;
    let (mut tests, mut above) = (Vec::<WrittenTest>::new(), None::<&TokenLine>);
    for (line, tokenized) in lines {
        let is_lone =
            has_calls && tokenized.tokens.len() == 1 && !tokenized.has(is_notation) && !line.tests[0].values.is_empty();
        let is_odd = is_lone || has_bare_text(&line, tokenized) && !is_bare_column;
        let goes_on = |above: &TokenLine, last: &mut WrittenTest| match &line.tests[..] {
            [next] if above.is_one_key() && tokenized.is_one_key() => add_key(last, next),
            [next]
                if (alternates || above.whole.text.ends_with(':'))
                    && last.values.is_empty()
                    && next.block_cells.is_empty() =>
            {
                last.extend(next.clone());
                last.is_unsure = true;
                true
            }
            _ => false,
        };
        if let Some(cell) = line.doubtful.as_ref().filter(|_| !is_table).or(is_odd.then_some(tokenized.whole)) {
            builder.report(unclear_if_test(cell));
        } else if !above.zip(tests.last_mut()).is_some_and(|(above, last)| goes_on(above, last)) {
            tests.extend(line.tests);
        }
        above = Some(tokenized);
    }
    tests
}

/// Whether it shows that the line holds values.
fn is_notation(kind: &Kind) -> bool {
    matches!(kind, Kind::Call(_) | Kind::Value(_) | Kind::Break)
}

/// Takes a first column away that counts the rows, if the tests are whole without it and have a cell too many with it.
fn remove_row_numbers(token_lines: &mut [TokenLine], is_alone: bool, lookup: &Lookup) -> Result<(), Diagnostic> {
    let first = |tokenized: &TokenLine| {
        tokenized
            .tokens
            .iter()
            .position(|token| !token.cell.is_blank())
            .filter(|&at| tokenized.tokens[at].kind == Kind::Plain)
    };
    let mut numbered: Vec<_> =
        token_lines.iter_mut().filter_map(|tokenized| Some((first(tokenized)?, tokenized))).collect();
    let numbers =
        numbered.iter().map(|(at, tokenized)| tokenized.tokens[*at].cell.text.trim_matches('"').parse::<usize>().ok());
    let Some(numbers) = numbers
        .collect::<Option<Vec<_>>>()
        .filter(|numbers| numbers.first() <= Some(&1) && numbers.is_sorted_by(|a, b| a < b))
    else {
        return Ok(());
    };
    let sample = || numbered.iter().take(columns::SAMPLE);
    let is_whole = |line: Line| {
        line.tests.first().is_some_and(|test| {
            test.block_cells.len() == lookup.width() || !test.values.is_empty() || test.block_cells[0].0.is_some()
        })
    };
    let whole_without =
        sample().filter(|(at, tokenized)| tokenized.parse(at + 1, is_alone, lookup).is_ok_and(is_whole)).count();
    let is_exact = |(at, tokenized): &(usize, &mut TokenLine)| {
        tokenized.tokens.get(at + 1).is_none_or(|next| matches!(next.kind, Kind::Plain | Kind::Unknown))
            && tokenized
                .parse(0, is_alone, lookup)
                .is_ok_and(|line| !line.has_extra && (is_alone || line.tests.len() == 1))
    };
    if 2 * whole_without <= sample().count() || sample().all(is_exact) {
        return Ok(());
    } else if numbers.iter().copied().eq(1..=numbers.len()) {
        numbered.iter_mut().for_each(|(at, tokenized)| _ = tokenized.tokens.drain(..=*at));
    } else if numbers.len() > 2
        && sample().all(|(_, tokenized)| {
            tokenized.parse(0, is_alone, lookup).is_ok_and(|line| {
                line.tests
                    .iter()
                    .all(|test| test.span.map(|span| span.start) == tokenized.whole.span.map(|span| span.start))
            })
        })
    {
        return Err(columns::unclear_if_row_numbers(&numbered[0].1.tokens[numbered[0].0].cell));
    }
    Ok(())
}

/// Adds a line such as `b = 2` to the test of the lines above it, unless that has its key already.
fn add_key(test: &mut WrittenTest, line: &WrittenTest) -> bool {
    let given = line.values.iter().rposition(|value| !value.is_empty());
    match (line.block_cells.first(), given) {
        (Some(block_cell), _) if test.block_cells.iter().all(|known| known.0 != block_cell.0) => {
            test.block_cells.push(block_cell.clone())
        }
        (None, Some(_)) if test.values.is_empty() => test.values.clone_from(&line.values),
        (None, Some(input)) if test.values[input].is_empty() => test.values[input].clone_from(&line.values[input]),
        _ => return false,
    }
    test.span = test.span.zip(line.span).map(|(first, last)| first.to(last));
    true
}

/// A lone block above whole tests may be a title, and so may a long number that stands apart, such as a student's.
/// A lone word above texts may be one of them.
fn resolve_titles<'a>(
    titles: impl Iterator<Item = &'a TokenLine<'a>>,
    tests: &mut Vec<WrittenTest>,
    builder: &mut SuiteBuilder,
) {
    let lookup = builder.lookup;
    let gap = |pair: &[WrittenTest]| {
        pair[0].span.zip(pair[1].span).map(|(above, below)| below.start.saturating_sub(above.end))
    };
    if let [first, others @ ..] = &tests[..]
        && let ([(_, Cell { text, .. })], []) | ([], [text]) = (&first.block_cells[..], &first.values[..])
        && !others.is_empty()
    {
        let is_whole = |test: &WrittenTest| test.block_cells.len() == lookup.width() || !test.values.is_empty();
        let is_partial = first.values.is_empty() && lookup.width() > 1 && others.iter().all(is_whole);
        let is_bare = first.span.is_some_and(|span| span.range().len() == text.len())
            && text.len() > 3
            && text.parse::<u64>().is_ok();
        if is_partial || is_bare && others.len() > 1 && others.windows(2).all(|pair| gap(pair) < gap(tests)) {
            builder.report(unclear_if_test(&Cell { text: text.clone(), span: first.span }));
            tests.remove(0);
        }
    }
    let takes_text = matches!(lookup.signature.parameters(), [only] if only.kind == ValueKind::Text);
    let has_texts = takes_text
        && tests.iter().any(|test| test.block_cells.is_empty() && test.values.iter().all(|value| is_literal(value)));
    for title in titles {
        if has_texts
            && title.tokens.len() == 1
            && title.tokens[0].kind == Kind::Unknown
            && !title.whole.text.ends_with(':')
        {
            builder.report(unclear_if_test(title.whole));
        } else if title.is_separated
            && title.cells().count() == lookup.width()
            && title.cells().all(|token| token.kind == Kind::Unknown)
            && tests.iter().any(|test| test.block_cells.first().is_some_and(|block_cell| block_cell.0.is_none()))
        {
            let names: Vec<_> = lookup.model.characteristic_names().collect();
            builder.report(Diagnostic {
                severity: Severity::Warning,
                ..title.whole.error(msg!("suite.not-a-header", names = names))
            });
        } else {
            builder.skip(title.whole);
        }
    }
}

/// Cells that can be blocks or values are blocks if the other tests have only blocks, and values if those have only
/// values.
fn resolve_blocks_or_values(tests: &mut [WrittenTest]) {
    let has_names = tests
        .iter()
        .any(|test| test.values.is_empty() && test.block_cells.iter().any(|block_cell| block_cell.0.is_none()));
    let has_values = tests.iter().any(|test| test.block_cells.is_empty());
    for test in tests.iter_mut().filter(|test| test.is_blocks_or_values() && has_names != has_values) {
        test.is_unsure = false;
        if has_names { test.values.clear() } else { test.block_cells.clear() }
    }
}

/// Rows of one length have their columns in one order.
fn resolve_columns(mut tests: Vec<WrittenTest>, builder: &mut SuiteBuilder) {
    let lookup = builder.lookup;
    let mut by_length = BTreeMap::<usize, Vec<&mut WrittenTest>>::new();
    for test in
        tests.iter_mut().filter(|test| test.block_cells.first().is_some_and(|block_cell| block_cell.0.is_none()))
    {
        by_length.entry(test.block_cells.len()).or_default().push(test);
    }
    for (length, rows) in by_length {
        let column = |at: usize| rows.iter().take(columns::SAMPLE).map(|test| &test.block_cells[at].1).collect();
        let cells: Vec<Vec<&Cell>> = (0..length).map(column).collect();
        let in_order = (length == lookup.width()).then(|| (0..length).collect());
        match columns::assign(&cells, in_order, lookup) {
            Ok(order) => rows
                .into_iter()
                .flat_map(|test| test.block_cells.iter_mut().zip(&order))
                .for_each(|(block_cell, &column)| block_cell.0 = Some(column)),
            Err(problem) => builder.report(problem),
        }
    }
    tests
        .into_iter()
        .filter(|test| test.block_cells.iter().all(|block_cell| block_cell.0.is_some()))
        .for_each(|test| builder.add(test));
}
