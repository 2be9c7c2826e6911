//! Reads a suite that has no header. Each line is parsed alone; what only the whole text can tell is settled here: its
//! titles, its row numbers, its further columns and the order of its columns.

use super::forms::Record;
use super::lookup::Lookup;
use super::phrases::{Line, Parser};
use super::piece::{Kind, Piece};
use super::read::{Reading, Test, test_or_not};
use super::signature::is_literal;
use super::split::{Cell, split_java};
use super::words::CAPTION;
use super::{ValueKind, columns, cut};
use partwise_message::{Diagnostic, Severity, msg};
use std::collections::BTreeMap;

struct Cut<'a> {
    whole: &'a Cell,
    pieces: Vec<Piece>,
    is_separated: bool,
}

impl<'a> Cut<'a> {
    fn of(record: &'a Record, has_cells: bool, lookup: &Lookup) -> Self {
        let pieces = if has_cells && record.cells.len() > 1 {
            cut::cells(&record.cells, lookup)
        } else {
            cut::line(if has_cells { &record.cells[0] } else { &record.whole }, lookup)
        };
        Self {
            whole: &record.whole,
            pieces,
            is_separated: has_cells
                || split_java(&record.whole.text, ",;|\t").len() > 1
                || record.whole.text.contains('('),
        }
    }

    fn parse(&self, from: usize, is_alone: bool, lookup: &Lookup) -> Result<Line, Diagnostic> {
        Parser { lookup, is_alone, is_separated: self.is_separated }.parse(&self.pieces[from..])
    }

    fn cells(&self) -> impl Iterator<Item = &Piece> {
        let is_mark = |piece: &&Piece| matches!(piece.kind, Kind::Number | Kind::Break | Kind::Arrow | Kind::Remark);
        self.pieces.iter().filter(move |piece| !is_mark(piece) && !piece.cell.is_blank())
    }

    fn has(&self, is: fn(&Kind) -> bool) -> bool {
        self.pieces.iter().any(|piece| is(&piece.kind))
    }

    /// Such as `b = 2`, which may be one line of a test.
    fn is_one_key(&self) -> bool {
        let has_key = |only: &Piece| only.cell.text.len() + 1 < self.whole.text.len();
        matches!(&self.pieces[..], [only @ Piece { kind: Kind::Block(_) | Kind::Value(_), .. }] if has_key(only))
    }

    /// Whether it is mostly words, and holds no whole test.
    fn is_title(&self, line: &Result<Line, Diagnostic>, lookup: &Lookup) -> bool {
        let is_whole = |test: &Test| test.values.is_empty() && test.claims.len() == lookup.width();
        let starts_known = self.cells().next().is_some_and(|first| first.kind != Kind::Unknown);
        let is_known = |piece: &&Piece| {
            piece.kind != Kind::Unknown
                && (starts_known || piece.kind != Kind::Plain || lookup.is_name(&piece.cell.text))
        };
        let (known, all) = (self.cells().filter(is_known).count(), self.cells().count());
        let first = self.cells().next().map(|first| &first.cell.text);
        let is_ids = all > 1
            && self
                .cells()
                .map(|piece| piece.cell.text.clone())
                .eq((1..=lookup.width()).map(|number| format!("C{number}")));
        match line {
            _ if is_ids => true,
            Ok(line) if line.tests.iter().any(is_whole) => !starts_known && line.doubtful.is_none() && 2 * known <= all,
            Ok(line) if !line.tests.is_empty() => false,
            _ if !starts_known => 2 * known <= all,
            _ if first.is_some_and(|first| lookup.is_name(first)) => 2 * known < all && all != lookup.width(),
            // Such as a student's number.
            _ => 2 * known < all || self.pieces.len() == 1 && self.pieces[0].kind == Kind::Plain,
        }
    }
}

/// Whether a record, on its own, is a whole test.
pub fn is_test(record: &Record, has_cells: bool, lookup: &Lookup) -> bool {
    let cut = Cut { is_separated: false, ..Cut::of(record, has_cells, lookup) };
    let line = cut.parse(0, false, lookup);
    line.as_ref().is_ok_and(|line| !line.tests.is_empty() && !line.has_further)
        && !cut.is_title(&line, lookup)
        && cut.cells().count() > 1
}

/// `has_cells` says that markup shows the cells of the records.
pub fn read(records: &[Record], has_cells: bool, reading: &mut Reading) {
    let lookup = reading.lookup;
    let mut cuts = Vec::new();
    let mut titles = Vec::new();
    for (at, record) in records.iter().enumerate() {
        if record.is_comment(lookup, cuts.is_empty())
            || record.is_total(lookup) && (at + 1 == records.len() || !lookup.signature.takes(&ValueKind::Text))
        {
            reading.skip(&record.whole);
            continue;
        }
        let cut = Cut::of(record, has_cells, lookup);
        if cuts.is_empty() && cut.is_title(&cut.parse(0, false, lookup), lookup) {
            titles.push((cut, record));
        } else if let Some(problem) = record.disowned(lookup) {
            reading.report(problem);
        } else {
            cuts.push(cut);
        }
    }
    let is_alone =
        matches!(&cuts[..], [only] if only.pieces[0].kind != Kind::Number || CAPTION.has(&only.pieces[0].cell.text));
    if let Err(problem) = take_numbers(&mut cuts, is_alone, lookup) {
        return reading.report(problem);
    }
    let mut lines = Vec::new();
    for cut in &cuts {
        match cut.parse(0, is_alone, lookup) {
            Ok(line) => lines.extend((!line.tests.is_empty()).then_some((line, cut))),
            Err(problem) => reading.report(problem),
        }
    }
    let mut tests = believed(lines, reading);
    titles
        .last()
        .and_then(|(_, record)| record.disowned(lookup))
        .into_iter()
        .for_each(|problem| reading.report(problem));
    settle_titles(titles.iter().map(|(cut, _)| cut), &mut tests, reading);
    settle_either(&mut tests);
    settle_columns(tests, reading);
}

/// The tests of these lines. A doubtful cell, a text without quotes and a lone number are believed only in a column of
/// their like.
fn believed(lines: Vec<(Line, &Cut)>, reading: &mut Reading) -> Vec<Test> {
    let signature = reading.lookup.signature;
    let has_bare_text =
        |line: &Line, cut: &Cut| !cut.has(is_notation) && line.tests.iter().any(|test| test.has_bare_text(signature));
    let is_bare_column =
        lines.iter().filter(|(line, cut)| has_bare_text(line, cut)).count() > usize::from(lines.len() > 1);
    let has_calls = lines.iter().any(|(_, cut)| cut.has(|kind| matches!(kind, Kind::Call(_))));
    let is_like_first = |(line, cut): &(Line, &Cut)| line.has_further && cut.is_separated == lines[0].1.is_separated;
    let is_table = lines.len() > 1 && lines.iter().all(is_like_first);
    let explains = |pair: &&[(Line, &Cut)]| matches!((&pair[0].0.tests[..], &pair[1].0.tests[..]), ([blocks], [values]) if blocks.values.is_empty() && values.claims.is_empty());
    let alternates = lines.windows(2).filter(explains).count() > 1;
    let (mut tests, mut above) = (Vec::<Test>::new(), None::<&Cut>);
    for (line, cut) in lines {
        let is_lone = has_calls && cut.pieces.len() == 1 && !cut.has(is_notation) && !line.tests[0].values.is_empty();
        let is_odd = is_lone || has_bare_text(&line, cut) && !is_bare_column;
        let goes_on = |above: &Cut, last: &mut Test| match &line.tests[..] {
            [next] if above.is_one_key() && cut.is_one_key() => add_key(last, next),
            [next]
                if (alternates || above.whole.text.ends_with(':'))
                    && last.values.is_empty()
                    && next.claims.is_empty() =>
            {
                last.extend(next.clone());
                last.is_unsure = true;
                true
            }
            _ => false,
        };
        if let Some(cell) = line.doubtful.as_ref().filter(|_| !is_table).or(is_odd.then_some(cut.whole)) {
            reading.report(test_or_not(cell));
        } else if !above.zip(tests.last_mut()).is_some_and(|(above, last)| goes_on(above, last)) {
            tests.extend(line.tests);
        }
        above = Some(cut);
    }
    tests
}

/// Whether it shows that the line holds values.
fn is_notation(kind: &Kind) -> bool {
    matches!(kind, Kind::Call(_) | Kind::Value(_) | Kind::Break)
}

/// Takes a first column away that counts the rows, if the tests are whole without it and have a cell too many with it.
fn take_numbers(cuts: &mut [Cut], is_alone: bool, lookup: &Lookup) -> Result<(), Diagnostic> {
    let first = |cut: &Cut| {
        cut.pieces.iter().position(|piece| !piece.cell.is_blank()).filter(|&at| cut.pieces[at].kind == Kind::Plain)
    };
    let mut numbered: Vec<_> = cuts.iter_mut().filter_map(|cut| Some((first(cut)?, cut))).collect();
    let numbers = numbered.iter().map(|(at, cut)| cut.pieces[*at].cell.text.trim_matches('"').parse::<usize>().ok());
    let Some(numbers) = numbers
        .collect::<Option<Vec<_>>>()
        .filter(|numbers| numbers.first() <= Some(&1) && numbers.is_sorted_by(|a, b| a < b))
    else {
        return Ok(());
    };
    let sample = || numbered.iter().take(columns::SAMPLE);
    let is_whole = |line: Line| {
        line.tests.first().is_some_and(|test| {
            test.claims.len() == lookup.width() || !test.values.is_empty() || test.claims[0].0.is_some()
        })
    };
    let whole_without = sample().filter(|(at, cut)| cut.parse(at + 1, is_alone, lookup).is_ok_and(is_whole)).count();
    let is_exact = |(at, cut): &(usize, &mut Cut)| {
        cut.pieces.get(at + 1).is_none_or(|next| matches!(next.kind, Kind::Plain | Kind::Unknown))
            && cut.parse(0, is_alone, lookup).is_ok_and(|line| !line.has_further && (is_alone || line.tests.len() == 1))
    };
    if 2 * whole_without <= sample().count() || sample().all(is_exact) {
        return Ok(());
    } else if numbers.iter().copied().eq(1..=numbers.len()) {
        numbered.iter_mut().for_each(|(at, cut)| _ = cut.pieces.drain(..=*at));
    } else if numbers.len() > 2
        && sample().all(|(_, cut)| {
            cut.parse(0, is_alone, lookup).is_ok_and(|line| {
                line.tests.iter().all(|test| test.span.map(|span| span.start) == cut.whole.span.map(|span| span.start))
            })
        })
    {
        return Err(columns::numbers_or_not(&numbered[0].1.pieces[numbered[0].0].cell));
    }
    Ok(())
}

/// Adds a line such as `b = 2` to the test of the lines above it, unless that has its key already.
fn add_key(test: &mut Test, line: &Test) -> bool {
    let given = line.values.iter().rposition(|value| !value.is_empty());
    match (line.claims.first(), given) {
        (Some(claim), _) if test.claims.iter().all(|known| known.0 != claim.0) => test.claims.push(claim.clone()),
        (None, Some(_)) if test.values.is_empty() => test.values.clone_from(&line.values),
        (None, Some(input)) if test.values[input].is_empty() => test.values[input].clone_from(&line.values[input]),
        _ => return false,
    }
    test.span = test.span.zip(line.span).map(|(first, last)| first.to(last));
    true
}

/// A lone block above whole tests may be a title, and so may a long number that stands apart, such as a student's.
/// A lone word above texts may be one of them.
fn settle_titles<'a>(titles: impl Iterator<Item = &'a Cut<'a>>, tests: &mut Vec<Test>, reading: &mut Reading) {
    let lookup = reading.lookup;
    let gap =
        |pair: &[Test]| pair[0].span.zip(pair[1].span).map(|(above, below)| below.start.saturating_sub(above.end));
    if let [first, others @ ..] = &tests[..]
        && let ([(_, Cell { text, .. })], []) | ([], [text]) = (&first.claims[..], &first.values[..])
        && !others.is_empty()
    {
        let is_whole = |test: &Test| test.claims.len() == lookup.width() || !test.values.is_empty();
        let is_partial = first.values.is_empty() && lookup.width() > 1 && others.iter().all(is_whole);
        let is_bare = first.span.is_some_and(|span| span.range().len() == text.len())
            && text.len() > 3
            && text.parse::<u64>().is_ok();
        if is_partial || is_bare && others.len() > 1 && others.windows(2).all(|pair| gap(pair) < gap(tests)) {
            reading.report(test_or_not(&Cell { text: text.clone(), span: first.span }));
            tests.remove(0);
        }
    }
    let takes_text = matches!(lookup.signature.parameters(), [only] if only.kind == ValueKind::Text);
    let has_texts = takes_text
        && tests.iter().any(|test| test.claims.is_empty() && test.values.iter().all(|value| is_literal(value)));
    for title in titles {
        if has_texts
            && title.pieces.len() == 1
            && title.pieces[0].kind == Kind::Unknown
            && !title.whole.text.ends_with(':')
        {
            reading.report(test_or_not(title.whole));
        } else if title.is_separated
            && title.cells().count() == lookup.width()
            && title.cells().all(|piece| piece.kind == Kind::Unknown)
            && tests.iter().any(|test| test.claims.first().is_some_and(|claim| claim.0.is_none()))
        {
            let names: Vec<_> = lookup.model.characteristic_names().collect();
            reading.report(Diagnostic {
                severity: Severity::Warning,
                ..title.whole.error(msg!("suite.not-a-header", names = names))
            });
        } else {
            reading.skip(title.whole);
        }
    }
}

/// Cells that can be blocks or values are what the other tests have.
fn settle_either(tests: &mut [Test]) {
    let has_names =
        tests.iter().any(|test| test.values.is_empty() && test.claims.iter().any(|claim| claim.0.is_none()));
    let has_values = tests.iter().any(|test| test.claims.is_empty());
    for test in tests.iter_mut().filter(|test| test.is_either() && has_names != has_values) {
        test.is_unsure = false;
        if has_names { test.values.clear() } else { test.claims.clear() }
    }
}

/// Rows of one length have their columns in one order.
fn settle_columns(mut tests: Vec<Test>, reading: &mut Reading) {
    let lookup = reading.lookup;
    let mut by_length = BTreeMap::<usize, Vec<&mut Test>>::new();
    for test in tests.iter_mut().filter(|test| test.claims.first().is_some_and(|claim| claim.0.is_none())) {
        by_length.entry(test.claims.len()).or_default().push(test);
    }
    for (length, rows) in by_length {
        let column = |at: usize| rows.iter().take(columns::SAMPLE).map(|test| &test.claims[at].1).collect();
        let cells: Vec<Vec<&Cell>> = (0..length).map(column).collect();
        let in_order = (length == lookup.width()).then(|| (0..length).collect());
        match columns::assign(&cells, in_order, lookup) {
            Ok(order) => rows
                .into_iter()
                .flat_map(|test| test.claims.iter_mut().zip(&order))
                .for_each(|(claim, &column)| claim.0 = Some(column)),
            Err(problem) => reading.report(problem),
        }
    }
    tests
        .into_iter()
        .filter(|test| test.claims.iter().all(|claim| claim.0.is_some()))
        .for_each(|test| reading.add(test));
}
