//! From the pieces of one line to its tests.
//!
//! A test is a run of blocks, a run of values, or one of each. An arrow leads to its revision or its expected result.

use super::lookup::{Lookup, is_free};
use super::piece::{Kind, Piece};
use super::read::{Test, left_over, test_or_not};
use super::signature::{THIS, is_literal, is_number};
use super::split::{Cell, split_java, unquoted};
use super::words::CAPTION;
use super::{Input, Signature, ValueKind, cut};
use partwise_message::{Diagnostic, brief, msg};

/// The most further columns before a test.
const MOST_LEADING: usize = 3;

#[derive(Default)]
pub struct Line {
    pub tests: Vec<Test>,
    /// Whether it has cells that are no part of a test.
    pub has_further: bool,
    /// Such a cell that is only believed to be a further column if every line has one.
    pub doubtful: Option<Cell>,
}

pub struct Parser<'a> {
    pub lookup: &'a Lookup<'a>,
    /// Whether the text has no other line of tests. Only then can a list of single cells be a list of tests.
    pub is_alone: bool,
    /// Whether more than spaces part its cells, so that a text needs no quotes.
    pub is_separated: bool,
}

/// What the next piece comes after.
#[derive(Clone, Copy, Default)]
struct After {
    /// A test that may go on; one that lacks nothing; one that ends in a call.
    test: bool,
    whole: bool,
    call: bool,
    /// A bracket or a stronger separator.
    gap: bool,
    arrow: bool,
}

/// Pieces that belong together, as the test that they would be on their own.
struct Run {
    length: usize,
    test: Test,
    is_whole: bool,
    /// Whether its pieces say what they are.
    is_keyed: bool,
    has_unknown: bool,
}

fn is_blank(piece: &Piece) -> bool {
    piece.kind == Kind::Plain && is_free(&piece.cell.text) && piece.cell.text != "\"\""
}

fn is_cell(piece: &&Piece) -> bool {
    matches!(piece.kind, Kind::Plain | Kind::Unknown)
}

/// The blocks or values in one cell of a table, which are written as a line would be.
pub fn one_test(cell: &Cell, lookup: &Lookup) -> Option<Test> {
    let own = unquoted(&cell.text).filter(|text| text.contains([',', ';', '"'])).map(|text| cell.with(text));
    let pieces = cut::line(own.as_ref().unwrap_or(cell), lookup);
    let mut line = Parser { lookup, is_alone: false, is_separated: true }.parse(&pieces).ok()?;
    line.tests.pop().filter(|_| line.tests.is_empty() && line.doubtful.is_none())
}

/// The tests of a line that needs no header, since its pieces say what they are.
pub fn keyed_tests(text: &Cell, lookup: &Lookup) -> Option<Vec<Test>> {
    let pieces = cut::line(text, lookup);
    let line = Parser { lookup, is_alone: false, is_separated: true }.parse(&pieces).ok()?;
    let has_keys = pieces.iter().any(|piece| matches!(piece.kind, Kind::Call(_) | Kind::Value(_)));
    let has_brackets = pieces.iter().any(|piece| piece.kind == Kind::Break);
    let is_keyed = |test: &Test| {
        has_keys && test.claims.is_empty() || test.is_labelled() && (test.values.is_empty() || has_keys || has_brackets)
    };
    (!line.tests.is_empty() && !line.has_further && line.tests.iter().all(is_keyed)).then_some(line.tests)
}

impl Test {
    /// Whether it has blocks that say which characteristics they are of.
    pub fn is_labelled(&self) -> bool {
        self.claims.first().is_some_and(|claim| claim.0.is_some())
    }

    /// Adds the blocks or the values of another.
    pub fn extend(&mut self, other: Test) {
        self.span = self.span.zip(other.span).map(|(first, last)| first.to(last));
        if other.values.is_empty() {
            self.claims = other.claims;
        } else {
            self.values = other.values;
        }
    }

    /// Whether it has a text without quotes, as any words would be.
    pub fn has_bare_text(&self, signature: &Signature) -> bool {
        let mut values = signature.inputs.iter().zip(&self.values);
        values.any(|(input, value)| input.kind == ValueKind::Text && !input.kind.fits(value))
    }

    /// Whether its cells can be blocks as well as values.
    pub fn is_either(&self) -> bool {
        self.is_unsure && self.claims.first().is_some_and(|(_, cell)| self.values.contains(&cell.text))
    }
}

impl Parser<'_> {
    pub fn parse(&self, pieces: &[Piece]) -> Result<Line, Diagnostic> {
        let (mut line, mut at) = (Line::default(), self.leading(pieces));
        if pieces[..at].iter().any(|piece| !is_blank(piece)) {
            (line.has_further, line.doubtful) = (true, Some(pieces[0].cell.clone()));
        }
        let mut after = After::default();
        while let Some(piece) = pieces.get(at) {
            let mut length = 1;
            match piece.kind {
                Kind::Number => after = After::default(),
                Kind::Break => after.gap = true,
                Kind::Arrow => after.arrow = true,
                Kind::Remark if line.tests.last().is_some_and(|last| self.may_be_values(last, &piece.cell)) => {
                    return Err(test_or_not(&piece.cell));
                }
                Kind::Remark => {}
                Kind::Ambiguous => return Err(several_numbers(&piece.cell)),
                _ => (length, after) = self.take(&pieces[at..], after, &mut line)?,
            }
            at += length;
        }
        Ok(line)
    }

    /// Adds the next run to the last test, or as a new one. Gives its length.
    fn take(&self, rest: &[Piece], after: After, line: &mut Line) -> Result<(usize, After), Diagnostic> {
        let then = |length: usize, whole| {
            (
                length,
                After { test: true, whole, call: matches!(rest[length - 1].kind, Kind::Call(_)), ..After::default() },
            )
        };
        if rest.iter().all(|piece| is_blank(piece) || piece.kind == Kind::Break) {
            return Ok((rest.len(), after));
        }
        let Some(last) = line.tests.last_mut().filter(|_| after.test) else {
            let run = self.run(rest, false).ok_or_else(|| self.unknown(rest))?;
            line.tests.push(run.test);
            return Ok(then(run.length, run.is_whole));
        };
        if after.arrow && !last.values.is_empty() && !last.is_either() {
            let is_result = |piece: &&Piece| !matches!(piece.kind, Kind::Break | Kind::Number | Kind::Call(_));
            line.has_further = true;
            return Ok(then(1 + rest[1..].iter().take_while(is_result).count(), true));
        }
        let lacks_values = last.values.is_empty() || last.is_either() && !self.is_alone && !after.gap && !after.arrow;
        let run = self.run(rest, lacks_values && !after.arrow && (last.is_labelled() || !after.gap));
        let (length, is_whole) = run.as_ref().map_or((0, false), |run| (run.length, run.is_whole));
        let is_test = is_whole && run.as_ref().is_some_and(|run| !run.has_unknown);
        match run {
            Some(run) if after.arrow && is_whole && run.test.claims.len() > 1 => *last = run.test,
            Some(run) if lacks_values && run.test.claims.is_empty() => {
                let is_unsure = (after.arrow || last.is_either()) && !run.is_keyed;
                last.extend(run.test);
                last.is_unsure = is_unsure;
            }
            Some(run) if last.claims.is_empty() && run.test.values.is_empty() && run.is_keyed => last.extend(run.test),
            Some(run) if !after.arrow && self.starts_test(&run, last, rest, after) => line.tests.push(run.test),
            _ => {
                let doubtful = self.further(last, rest, after, is_test)?;
                (line.has_further, line.doubtful) = (true, doubtful.or(line.doubtful.take()));
                return Ok((rest.len(), after));
            }
        }
        Ok(then(length, is_whole))
    }

    /// How many empty cells or further columns stand before a whole test.
    fn leading(&self, pieces: &[Piece]) -> usize {
        let is_whole = |at: &usize| {
            let run = pieces[*at..]
                .iter()
                .position(|piece| piece.kind != Kind::Break)
                .and_then(|first| self.run(&pieces[at + first..], false));
            let is_sure = |run: &Run| !run.has_unknown && run.test.claims.iter().all(|(_, cell)| !is_free(&cell.text));
            run.is_some_and(|run| {
                run.is_whole && is_sure(&run) && (*at == 0 || run.length > 1 || run.is_keyed || is_blank(&pieces[0]))
            })
        };
        let is_other = |piece: &&Piece| {
            piece.kind == Kind::Unknown
                || is_blank(piece)
                || is_cell(piece) && is_number(&piece.cell.text) && !self.lookup.is_name(&piece.cell.text)
        };
        let most = pieces.iter().take(MOST_LEADING).take_while(is_other).count();
        (0..=most).find(is_whole).unwrap_or(0)
    }

    /// Whether a run that follows a test on its line is another one.
    fn starts_test(&self, run: &Run, last: &Test, rest: &[Piece], after: After) -> bool {
        let is_apart = after.gap && (run.length > 1 || rest.get(1).is_some_and(|next| next.kind == Kind::Break));
        let is_list = || {
            rest.len() > 1
                && (0..rest.len().min(MOST_LEADING))
                    .all(|at| self.run(&rest[at..], false).is_some_and(|run| run.length == 1))
        };
        let is_alike = last.is_either() || run.test.is_either() || last.values.is_empty() == run.test.values.is_empty();
        let is_names = run.test.values.is_empty() && run.length > 1 && !run.has_unknown;
        let is_evident = run.is_keyed || is_alike && !after.call && (self.is_alone || is_names || is_list());
        is_apart || matches!(rest[0].kind, Kind::Call(_)) || after.whole && run.is_whole && is_evident
    }

    /// Checks what follows the last test of a line, and gives the cell that is doubtful, if any.
    fn further(&self, last: &Test, rest: &[Piece], after: After, is_test: bool) -> Result<Option<Cell>, Diagnostic> {
        let (lookup, all, follows_arrow) = (self.lookup, joined(rest), after.arrow);
        let is_group = after.gap && rest.iter().any(|piece| piece.kind == Kind::Break) && !follows_arrow;
        if let Kind::Block(column) = rest[0].kind
            && last.claims.iter().any(|claim| claim.0 == Some(column))
            && !follows_arrow
        {
            let name = &lookup.model.characteristics[column].name;
            return Err(rest[0].cell.error(msg!("suite.two-blocks", name = name)).hint(msg!("suite.hint-shape")));
        }
        let is_keyed =
            |piece: &Piece| matches!(piece.kind, Kind::Block(_) | Kind::Value(_) | Kind::Call(_) | Kind::Ambiguous);
        if !after.whole || is_group || rest.iter().any(is_keyed) {
            return Err(left_over(&all));
        }
        let is_text = matches!(lookup.signature.parameters(), [only] if only.kind == ValueKind::Text);
        let may_be_text =
            is_text && last.values.is_empty() && !follows_arrow && !is_blank(&rest[0]) && !all.text.starts_with('★');
        let is_count = CAPTION.has(&all.text) && last.claims.is_empty();
        if is_count || is_test && !follows_arrow && !after.call || may_be_text || self.may_be_values(last, &all) {
            return Err(test_or_not(&all));
        }
        let has_cells = rest.iter().any(|piece| piece.kind == Kind::Plain && !is_blank(piece));
        let is_single =
            last.claims.iter().all(|claim| claim.0.is_none()) && last.claims.len().max(last.values.len()) == 1;
        let is_marked = follows_arrow || after.call;
        Ok((!is_marked && (is_single || has_cells)).then_some(all))
    }

    /// Whether a remark on a test without values has enough in it to be them. The page marks a base test `★ base 1`.
    fn may_be_values(&self, test: &Test, remark: &Cell) -> bool {
        let inputs = self.lookup.signature.parameters();
        let words = split_java(remark.text.trim_matches(['(', ')']), " ,;=:");
        let values =
            words.into_iter().filter(|word| is_literal(word) && inputs.iter().any(|input| input.kind.fits(word)));
        test.values.is_empty() && !remark.text.starts_with('★') && values.count() >= inputs.len().clamp(1, 2)
    }

    fn unknown(&self, rest: &[Piece]) -> Diagnostic {
        let cells: Vec<_> = rest.iter().take_while(|piece| piece.kind != Kind::Break).cloned().collect();
        let (all, inputs) = (joined(&cells), self.lookup.signature.parameters());
        if cells.iter().any(|piece| is_literal(&piece.cell.text)) && !inputs.is_empty() {
            let names: Vec<_> = inputs.iter().map(|input| &input.name).collect();
            return left_over(&all).hint(msg!("suite.hint-values", names = names));
        }
        if self.lookup.signature.takes(&ValueKind::Text) { test_or_not(&all) } else { left_over(&all) }
    }

    /// The run that `pieces` start with. Cells that can be blocks or values are values if those are due.
    fn run(&self, pieces: &[Piece], wants_values: bool) -> Option<Run> {
        let (lookup, width) = (self.lookup, self.lookup.width());
        let is_name = |piece: &Piece| piece.kind == Kind::Plain && lookup.is_name(&piece.cell.text);
        let is_placed = |(column, piece): (usize, &Piece)| is_cell(&piece) || piece.kind == Kind::Block(column);
        let is_mixed = pieces
            .get(..width)
            .is_some_and(|cells| cells.iter().enumerate().all(is_placed) && cells.iter().any(is_name));
        let first = pieces.iter().find(|piece| !is_blank(piece))?;
        let mut run = match &first.kind {
            Kind::Call(values) => {
                let length = pieces.iter().take_while(|piece| is_blank(piece)).count() + 1;
                Run {
                    length,
                    test: Test { values: values.clone(), ..Test::default() },
                    is_whole: true,
                    is_keyed: true,
                    has_unknown: false,
                }
            }
            Kind::Block(_) | Kind::Value(_) if !is_mixed => self.keyed(pieces),
            _ => {
                let most = width + lookup.signature.inputs.len() + 1;
                let count = pieces.iter().take(most).take_while(is_cell).count().max(if is_mixed { width } else { 0 });
                self.plain(&pieces[..count], wants_values)?
            }
        };
        run.test.span = pieces[0].cell.span.zip(pieces[run.length - 1].cell.span).map(|(first, last)| first.to(last));
        Some(run)
    }

    /// Goes on until a characteristic or an input comes again.
    fn keyed(&self, pieces: &[Piece]) -> Run {
        let (width, signature) = (self.lookup.width(), self.lookup.signature);
        let (mut test, mut taken, mut length, mut blanks) = (Test::default(), vec![false; width], 0, 0);
        for piece in pieces {
            match piece.kind {
                Kind::Block(column) if !std::mem::replace(&mut taken[column], true) => {
                    test.claims.push((Some(column), piece.cell.clone()))
                }
                Kind::Value(input)
                    if test.values.get(input).is_none_or(|value| value.is_empty() || input == 0 && value == THIS) =>
                {
                    if test.values.is_empty() {
                        test.values = signature.values(None, &[""; 0]);
                    }
                    test.values[input].clone_from(&piece.cell.text);
                }
                _ if is_blank(piece) && test.claims.len() < width && test.values.is_empty() => blanks += 1,
                _ => break,
            }
            length += 1;
        }
        let has_values = !test.values.is_empty() && test.values.iter().all(|value| !value.is_empty());
        Run {
            length,
            is_whole: test.claims.len() + blanks >= width || has_values,
            test,
            is_keyed: true,
            has_unknown: false,
        }
    }

    fn plain(&self, cells: &[Piece], wants_values: bool) -> Option<Run> {
        let (lookup, width, signature) = (self.lookup, self.lookup.width(), self.lookup.signature);
        let text = |piece: &Piece| piece.cell.text.clone();
        let names = &cells[..cells.len().min(width)];
        let known = names
            .iter()
            .filter(|piece| matches!(piece.kind, Kind::Block(_)) || lookup.is_name(&piece.cell.text))
            .count();
        let are_names = known > 0
            && known + names.iter().filter(|piece| is_blank(piece) && !lookup.is_name(&piece.cell.text)).count()
                == names.len();
        let fit = |inputs: &&[Input]| {
            let Some(cells) = cells.get(..inputs.len()).filter(|cells| !cells.is_empty()) else { return false };
            let fitting = cells.iter().zip(*inputs).filter(|(piece, input)| input.kind.fits(&piece.cell.text)).count();
            let is_bare_text = |(piece, input): &(&Piece, &Input)| {
                input.kind == ValueKind::Text
                    && !input.kind.fits(&piece.cell.text)
                    && !is_blank(piece)
                    && !lookup.is_name(&piece.cell.text)
            };
            let bare = if self.is_separated && fitting > 0 {
                cells.iter().zip(*inputs).filter(is_bare_text).count()
            } else {
                0
            };
            fitting + bare == cells.len()
        };
        let values = [&signature.inputs[..], signature.parameters()].into_iter().find(fit).map(|inputs| {
            let texts: Vec<_> = cells[..inputs.len()].iter().map(text).collect();
            (inputs.len(), if inputs.len() == signature.inputs.len() { texts } else { signature.values(None, &texts) })
        });
        let claims = || names.iter().map(|piece| (None, piece.cell.clone())).collect();
        let run = |length, test| Some(Run { length, test, is_whole: true, is_keyed: false, has_unknown: false });
        match values {
            Some((count, values)) if are_names && count == width && !wants_values => {
                run(count, Test { claims: claims(), values, is_unsure: true, span: None })
            }
            Some((count, values)) if wants_values || !are_names || cells.len() == count => {
                run(count, Test { values, ..Test::default() })
            }
            _ if are_names || names.len() == width && known > 0 && 2 * known >= width => Some(Run {
                is_whole: names.len() == width,
                has_unknown: !are_names,
                ..run(names.len(), Test { claims: claims(), ..Test::default() })?
            }),
            _ => None,
        }
    }
}

fn several_numbers(cell: &Cell) -> Diagnostic {
    cell.error(msg!("suite.one-or-several", text = brief(&cell.text))).hint(msg!("suite.hint-digits"))
}

/// The pieces as one text, for a message.
fn joined(pieces: &[Piece]) -> Cell {
    let mut cells: Vec<_> = pieces.iter().filter(|piece| piece.kind != Kind::Break).map(|piece| &piece.cell).collect();
    cells.dedup_by(|a, b| a.span.is_some() && a.span == b.span);
    let span = cells.first().zip(cells.last()).and_then(|(first, last)| Some(first.span?.to(last.span?)));
    Cell { text: cells.iter().map(|cell| &*cell.text).collect::<Vec<_>>().join(" ").trim().into(), span }
}
