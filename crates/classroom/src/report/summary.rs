//! The three tables that span all models, after Ammann and Offutt's tables A, B and C.

use super::{Entry, Part, Subject, Text};
use partwise_combinatorics::BigUint;
use partwise_document::{Characteristic, LabelStyle};
use partwise_message::msg;

/// The most different results that are listed for a function.
const MOST_RESULTS: usize = 8;

/// A table without its empty columns.
pub fn table(header: Vec<Text>, mut rows: Vec<Vec<Entry>>) -> Part {
    let is_used: Vec<_> = (0..header.len()).map(|column| rows.iter().any(|row| !row[column].is_empty())).collect();
    rows.insert(0, header.into_iter().map(|text| vec![text]).collect());
    let used =
        |row: Vec<Entry>| row.into_iter().zip(&is_used).filter(|(_, used)| **used).map(|(entry, _)| entry).collect();
    Part::Table(rows.into_iter().map(used).collect())
}

fn plain(text: impl Into<String>) -> Entry {
    vec![Text::Plain(text.into())]
}

/// The characteristics of several models. Those with the same name and blocks are one.
pub struct Shared<'s> {
    subjects: &'s [&'s Subject],
    /// Each with the number of the first subject that has it.
    distinct: Vec<(&'s Characteristic, usize)>,
    /// For each subject, where its characteristics are in `distinct`.
    members: Vec<Vec<usize>>,
    prefix: &'static str,
}

impl<'s> Shared<'s> {
    pub fn of(subjects: &'s [&'s Subject], labels: LabelStyle) -> Self {
        let mut distinct: Vec<(&Characteristic, usize)> = Vec::new();
        let mut members = vec![Vec::new(); subjects.len()];
        for (number, subject) in subjects.iter().enumerate() {
            for each in &subject.model().characteristics {
                let is_same = |(known, _): &(&Characteristic, _)| {
                    known.name == each.name && known.block_names().eq(each.block_names())
                };
                members[number].push(distinct.iter().position(is_same).unwrap_or_else(|| {
                    distinct.push((each, number));
                    distinct.len() - 1
                }));
            }
        }
        // Only where blocks go by T and F can C1 not be taken for a block.
        Self { subjects, distinct, members, prefix: if labels == LabelStyle::Truth { "C" } else { "Ch" } }
    }

    fn id(&self, characteristic: usize) -> String {
        format!("{}{}", self.prefix, characteristic + 1)
    }

    fn ids(&self, characteristics: impl Iterator<Item = usize>) -> Entry {
        let ids: Vec<_> = characteristics.map(|each| self.id(each)).collect();
        if ids.is_empty() { Vec::new() } else { plain(ids.join(" ")) }
    }

    pub fn functions(&self) -> Part {
        let header = [
            msg!("handin.model"),
            msg!("handin.method"),
            msg!("handin.parameters"),
            msg!("handin.returns"),
            msg!("handin.results"),
            msg!("handin.exceptions"),
            msg!("handin.characteristics"),
            msg!("handin.covered-by"),
        ];
        let row = |(number, subject): (usize, &&Subject)| {
            let code = |texts: Vec<String>| {
                texts.into_iter().filter(|text| !text.is_empty()).map(Text::Code).collect::<Entry>()
            };
            let mut seen: Vec<_> = subject.results().map(String::from).collect();
            seen.sort();
            seen.dedup();
            let thrown = seen.iter().filter_map(|result| result.strip_prefix("throws ").map(String::from)).collect();
            seen.retain(|result| !result.starts_with("throws "));
            if seen.len() > MOST_RESULTS {
                seen.splice(MOST_RESULTS.., ["…".into()]);
            }
            let (own, earlier): (Vec<usize>, Vec<_>) =
                self.members[number].iter().partition(|&&at| self.distinct[at].1 == number);
            vec![
                vec![subject.name()],
                code(vec![subject.domain.signature.function.clone()]),
                code(subject.domain.parameters()),
                code(vec![subject.domain.result_type()]),
                code(seen),
                code(thrown),
                own.iter().flat_map(|&at| plain(format!("{} {}", self.id(at), self.distinct[at].0.name))).collect(),
                self.ids(earlier.into_iter()),
            ]
        };
        table(header.map(Text::from).into(), self.subjects.iter().enumerate().map(row).collect())
    }

    pub fn characteristics(&self) -> Part {
        let models = self.subjects.iter().map(|subject| subject.name());
        let header = [msg!("handin.id"), msg!("handin.characteristic")].map(Text::from).into_iter().chain(models);
        let row = |(at, (each, _)): (usize, &(&Characteristic, usize))| {
            let ticks = self.members.iter().map(|members| if members.contains(&at) { plain("×") } else { Vec::new() });
            let partition = plain(each.block_names().collect::<Vec<_>>().join("; "));
            [plain(self.id(at)), plain(&each.name)].into_iter().chain(ticks).chain([partition]).collect()
        };
        table(
            header.chain([msg!("handin.partition").into()]).collect(),
            self.distinct.iter().enumerate().map(row).collect(),
        )
    }

    pub fn requirements(&self) -> Part {
        let header = [
            msg!("handin.model"),
            msg!("handin.characteristics"),
            msg!("handin.base"),
            msg!("handin.wanted"),
            msg!("handin.infeasible"),
            msg!("handin.revised"),
            msg!("handin.count"),
        ];
        let row = |(subject, members): (&&Subject, &Vec<usize>)| {
            let all = &subject.requirements;
            let (name, ids, count) =
                (vec![subject.name()], self.ids(members.iter().copied()), plain(all.count.to_string()));
            vec![name, ids, all.bases.clone(), all.wanted.clone(), all.infeasible.clone(), all.revised.clone(), count]
        };
        let mut rows: Vec<_> = self.subjects.iter().zip(&self.members).map(row).collect();
        if rows.len() > 1 {
            let total: BigUint = self.subjects.iter().map(|subject| &subject.requirements.count).sum();
            let mut last = vec![Vec::new(); header.len()];
            (last[0], last[header.len() - 1]) =
                (vec![msg!("handin.total").into()], vec![Text::Bold(total.to_string())]);
            rows.push(last);
        }
        table(header.map(Text::from).into(), rows)
    }
}
