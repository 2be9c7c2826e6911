//! Reads a suite that has no header. Each line is parsed alone; what only the whole text can tell is settled here: its
//! titles, its row numbers, its further columns and the order of its columns.

use super::{
    ValueKind, columns,
    forms::Record,
    lookup::Lookup,
    phrases::{Line, Parser},
    cut, piece::{Kind, Piece, is_caption},
    read::{Reading, Test, test_or_not},
    signature::is_literal,
    split::{Cell, split_java},
};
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
        match line {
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
        if record.is_comment(lookup) || record.is_total(lookup) && at + 1 == records.len() {
            reading.skip(&record.whole);
            continue;
        }
        let cut = Cut::of(record, has_cells, lookup);
        if cuts.is_empty() && cut.is_title(&cut.parse(0, false, lookup), lookup) {
            titles.push(cut);
        } else {
            cuts.push(cut);
        }
    }
    let is_alone = matches!(&cuts[..], [only] if only.pieces[0].kind != Kind::Number || is_caption(&only.pieces[0].cell.text));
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
    settle_titles(&titles, &mut tests, reading);
    settle_either(&mut tests);
    settle_columns(tests, reading);
}

/// The tests of these lines. A doubtful cell and a text without quotes are believed only as part of a column.
fn believed(lines: Vec<(Line, &Cut)>, reading: &mut Reading) -> Vec<Test> {
    let has_bare_text = |line: &Line| line.tests.iter().any(|test| test.has_bare_text(reading.lookup.signature));
    let is_said =
        |cut: &Cut| cut.pieces.iter().any(|piece| matches!(piece.kind, Kind::Call(_) | Kind::Value(_) | Kind::Break));
    let bare: Vec<_> = lines.iter().map(|(line, cut)| has_bare_text(line) && !is_said(cut)).collect();
    let is_bare_column = bare.iter().filter(|&&is_bare| is_bare).count() > usize::from(lines.len() > 1);
    let is_like_first = |(line, cut): &(Line, &Cut)| line.has_further && cut.is_separated == lines[0].1.is_separated;
    let is_table = lines.len() > 1 && lines.iter().all(is_like_first);
    let (mut tests, mut follows_key) = (Vec::<Test>::new(), false);
    for ((line, cut), is_bare) in lines.into_iter().zip(bare) {
        let is_key = |only: &Piece| {
            matches!(only.kind, Kind::Block(_) | Kind::Value(_)) && only.cell.text.len() + 1 < cut.whole.text.len()
        };
        let is_one_key = matches!(&cut.pieces[..], [only] if is_key(only));
        if let Some(cell) =
            line.doubtful.as_ref().filter(|_| !is_table).or((is_bare && !is_bare_column).then_some(cut.whole))
        {
            reading.report(test_or_not(cell));
        } else if !(follows_key && is_one_key && tests.last_mut().is_some_and(|last| add_key(last, &line.tests[0]))) {
            tests.extend(line.tests);
        }
        follows_key = is_one_key;
    }
    tests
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

/// A lone cell above whole tests may be a title, and a lone word above texts may be one of them.
fn settle_titles(titles: &[Cut], tests: &mut Vec<Test>, reading: &mut Reading) {
    let lookup = reading.lookup;
    if let [first, others @ ..] = &tests[..]
        && let ([(_, cell)], []) = (&first.claims[..], &first.values[..])
        && lookup.width() > 1
        && !others.is_empty()
        && others.iter().all(|test| test.claims.len() == lookup.width() || !test.values.is_empty())
    {
        reading.report(test_or_not(cell));
        tests.remove(0);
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
