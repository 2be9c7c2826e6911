//! From the records of one cut to rows of blocks, leaving out titles, repeated headers and other prose.

use super::{
    ReadRow, ReadSuite, UnknownCell,
    columns::{self, Columns},
    lookup::Lookup,
    records::{Cell, Record, filled},
    tidy::one_by_one,
    values::Valued,
};
use crate::{
    limits::{MAX_PROBLEMS, check_suite},
    rules::{Dialect, Names},
};
use partwise_cover::FREE;
use partwise_message::{Diagnostic, Message, Span, msg};

pub struct Reading {
    pub suite: ReadSuite,
    /// How many cells name a block or hold an input.
    pub found: usize,
    /// How many cells name a characteristic.
    pub named: usize,
    /// How many cells name an input.
    pub headed: usize,
    pub ambiguous: bool,
}

impl Reading {
    pub fn new(valued: Vec<Valued>, lookup: &Lookup) -> Result<Self, Diagnostic> {
        let (mut records, mut values): (Vec<_>, Vec<_>) = valued.into_iter().unzip();
        let mut columns = columns::find(&records, lookup);
        if columns.header.is_none() {
            let skipped = usize::from(records.len() > 1 && columns::counts_up(&records));
            (records, values) =
                records.into_iter().zip(values).flat_map(|each| one_by_one(each, skipped, lookup)).unzip();
            columns = columns::find(&records, lookup);
        }
        check_suite(records.len(), lookup.width())?;
        Ok(Self::of_table(&records, values, &columns, lookup))
    }

    fn of_table(records: &[Record], values: Vec<Vec<String>>, columns: &Columns, lookup: &Lookup) -> Self {
        let mut reading = Self { suite: ReadSuite::default(), found: 0, named: 0, headed: 0, ambiguous: false };
        let held: Vec<_> = columns.holds.iter().flatten().map(|&at| &lookup.model.characteristics[at].name).collect();
        let (header, body) = columns.header.map_or((None, records), |at| (Some(&records[at]), &records[at + 1..]));
        for (cell, holds) in header.into_iter().flatten().zip(&columns.holds) {
            reading.named += usize::from(holds.is_some());
            reading.suite.other_columns.extend(holds.is_none().then(|| cell.text.trim().into()));
        }
        let names = Names::new(lookup.model, Dialect::Document);
        let text_of = |record: &'_ Record| record.iter().map(|cell| cell.text.clone()).collect::<Vec<_>>();
        let header_text = header.map(text_of);
        reading.warn(columns.mislabelled.then(|| msg!("suite.mislabelled")), header.and_then(|cells| cells[0].span));
        for (record, values) in body.iter().zip(values.into_iter().skip(records.len() - body.len())) {
            let (mut row, all_labels) = read_row(record, &columns.holds, header.is_none(), lookup, &names);
            let known = row.blocks.iter().filter(|&&block| block != FREE).count();
            // A line such as "Total 12" has no block, and only some of the inputs.
            let is_footer = known == 0 && !row.unknown.is_empty() && values.iter().any(String::is_empty);
            if !values.is_empty() && !is_footer {
                reading.found += known + values.len();
                row.unknown.retain(|_| known > 0 || header.is_some());
                reading.suite.rows.push(ReadRow { values, ..row });
                continue;
            }
            let leads = header.is_none() && reading.suite.rows.is_empty();
            let is_prose = match leads {
                true => known == 0 || known < row.unknown.len() && record.len() != lookup.width(),
                false => {
                    known == 0 && (row.unknown.is_empty() || filled(record) < held.len().max(lookup.width().min(2)))
                }
            };
            if is_prose || is_total(record, &columns.holds, lookup) {
                let is_title =
                    filled(record) == 0 || leads && filled(record) < lookup.width() || record[0].text.starts_with('#');
                let skipped = || match leads && filled(record) == columns.holds.len() && held.len() > 1 {
                    true => msg!("suite.not-a-header", names = held.clone()),
                    false => msg!("suite.skipped"),
                };
                reading.warn((!is_title).then(skipped), row.span);
            } else if row.unknown.is_empty() || header_text != Some(text_of(record)) {
                reading.found += known;
                reading.ambiguous |= columns.ambiguous && !all_labels;
                reading.suite.rows.push(row);
            }
        }
        reading.warn_of_unused_columns(header.into_iter().flatten().zip(&columns.holds), lookup);
        reading
    }

    fn warn(&mut self, message: Option<Message>, span: Option<Span>) {
        let message = message.filter(|_| self.suite.warnings.len() < MAX_PROBLEMS);
        self.suite.warnings.extend(message.map(|message| at(Diagnostic::warning(message), span)));
    }

    /// Row numbers go without saying, and so do all other columns once every characteristic has its own.
    fn warn_of_unused_columns<'a>(
        &mut self,
        header: impl Iterator<Item = (&'a Cell, &'a Option<usize>)>,
        lookup: &Lookup,
    ) {
        let (used, unused): (Vec<_>, Vec<_>) = header.partition(|(_, holds)| holds.is_some());
        let mut lacking: Vec<_> = lookup.model.characteristic_names().map(Some).collect();
        used.iter().filter_map(|(_, holds)| **holds).for_each(|column| lacking[column] = None);
        let lacking: Vec<_> = lacking.into_iter().flatten().collect();
        let has_values = self.suite.rows.iter().any(|row| !row.values.is_empty());
        let unused = unused.into_iter().enumerate();
        for (index, (cell, _)) in unused.take(MAX_PROBLEMS).filter(|_| !lacking.is_empty() && !has_values) {
            let numbers = self
                .suite
                .rows
                .iter()
                .map(|row| row.others.get(index).and_then(|cell| cell.trim().parse().ok()).unwrap_or(0_usize));
            if !cell.text.trim().is_empty() && !numbers.eq(1..=self.suite.rows.len()) {
                let warning = Diagnostic::warning(msg!("suite.unknown-column", name = &cell.text));
                self.suite.warnings.push(at(warning.suggest(&cell.text, lacking.iter().copied()), cell.span));
            }
        }
    }
}

/// A spreadsheet's row of sums, some of which may happen to be blocks.
fn is_total(record: &Record, holds: &[Option<usize>], lookup: &Lookup) -> bool {
    let word = record[0].text.trim().trim_end_matches(':');
    ["total", "totals", "sum", "summe", "gesamt", "suma", "soma", "итого"].contains(&&*word.to_lowercase())
        && holds.first().copied().flatten().is_some_and(|column| lookup.block(column, word).is_none())
}

fn at(mut diagnostic: Diagnostic, span: Option<Span>) -> Diagnostic {
    diagnostic.place.span = span;
    diagnostic
}

/// With `by_label`, a row made only of labels such as `B2` may have them in any order; the flag says that it was one.
fn read_row(
    record: &Record,
    holds: &[Option<usize>],
    by_label: bool,
    lookup: &Lookup,
    names: &Names,
) -> (ReadRow, bool) {
    let span = record[0].span.zip(record[record.len() - 1].span).map(|(first, last)| first.to(last));
    let (unknown, others, values) = Default::default();
    let mut row = ReadRow { span, blocks: vec![FREE; lookup.width()], unknown, others, values };
    let is_name =
        |cell: &Cell, column: usize| lookup.model.characteristics[column].block_names().any(|name| name == cell.text);
    let labelled = record.iter().enumerate().map(|(position, cell)| {
        let own_name = || holds.get(position).copied().flatten().is_some_and(|column| is_name(cell, column));
        lookup.labelled_column(&cell.text).filter(|_| !own_name()).map(Some)
    });
    let labelled: Option<Vec<_>> = by_label.then(|| labelled.collect()).flatten();
    for (position, holds) in labelled.as_deref().unwrap_or(holds).iter().enumerate() {
        let cell = record.get(position);
        let text = cell.map_or("", |cell| cell.text.as_str());
        let Some(column) = *holds else {
            row.others.extend((!by_label).then(|| text.into()));
            continue;
        };
        match lookup.block(column, text) {
            Some(block) if cell.is_some() => row.blocks[column] = block,
            _ if matches!(text.trim(), "" | "?" | "-" | "*") => {}
            _ => {
                let problem = at(names.no_such_block(column, text.trim()), cell.and_then(|cell| cell.span));
                row.unknown.push(UnknownCell { characteristic: column, text: text.trim().into(), problem });
            }
        }
    }
    (row, labelled.is_some())
}
