//! Write a decision table from a specification. Any table passes that gives each valid case its outcomes.

use super::mistakes::{MOST_MISTAKES, named};
use super::{Answer, Marking, Part, PreparedExercise, Question, Score, TableRule};
use partwise_combinatorics::{BigUint, FREE};
use partwise_formats::sheet::outcome_texts;
use partwise_message::{Diagnostic, Message, msg};
use partwise_suites::{Suite, invalid_in};

/// The most cases that a table is tried on.
const MOST_CASES: usize = 5_000;

impl PreparedExercise {
    pub(super) fn pose_table(&self, question: &mut Question) -> Result<(), Diagnostic> {
        if self.model().outcomes.is_empty() {
            return Err(Diagnostic::error(msg!("rules-table.no-outcomes")));
        }
        self.model().compile().map_err(partwise_suites::first_error)?;
        let blank = TableRule { blocks: vec![FREE; self.model().characteristics.len()], outcomes: Vec::new() };
        (question.start, question.outcomes) = (Answer::Table(vec![blank]), outcome_texts(self.model()));
        question.task.push(msg!("rules-table.task"));
        Ok(())
    }

    /// Partwise's own collapsed table.
    fn own_rules(&self) -> Result<Vec<TableRule>, Diagnostic> {
        let grader = self.grader()?;
        let Suite::Decisions { table, .. } = &grader.suite else { return Ok(Vec::new()) };
        let texts = |numbers: &[usize]| {
            let mut texts =
                Vec::from_iter(numbers.iter().map(|&at| self.model().outcomes[at].expect.trim().to_owned()));
            texts.sort();
            texts
        };
        let rules =
            table.columns.iter().map(|it| TableRule { blocks: it.cells.clone(), outcomes: texts(&it.outcomes) });
        Ok(rules.collect())
    }

    pub(super) fn solve_table(&self) -> Result<Answer, Diagnostic> {
        self.own_rules().map(Answer::Table)
    }

    fn applies(&self, rule: &TableRule, case: &[u16]) -> bool {
        let is_valid =
            |column: usize, block| self.model().characteristics[column].choice(block).is_none_or(|it| !it.invalid);
        let cells = rule.blocks.iter().zip(case).enumerate();
        cells.into_iter().all(|(column, (&own, &block))| own == block || own == FREE && is_valid(column, block))
    }

    pub(super) fn fits_table(&self, rules: &[TableRule]) -> bool {
        let owners = &self.model().characteristics;
        let fits = |(owner, &block): (&partwise_document::Characteristic, &u16)| {
            block == FREE || owner.choice(block).is_some()
        };
        rules.iter().all(|rule| rule.blocks.len() == owners.len() && owners.iter().zip(&rule.blocks).all(fits))
    }

    /// The share is of the columns of Partwise's own table: those whose cases all get the right outcomes.
    pub(super) fn mark_table(&self, rules: &[TableRule]) -> Result<Marking, Diagnostic> {
        if !self.fits_table(rules) {
            return Ok(Marking::wrong_form());
        }
        let (own, grader) = (self.own_rules()?, self.grader()?);
        let (plan, rows) = (&grader.plan, grader.plan.page(&BigUint::ZERO, MOST_CASES + 1)?);
        if rows.len() > MOST_CASES {
            return Err(Diagnostic::error(msg!("exercise.too-many-choices", limit = MOST_CASES)));
        }
        let cases: Vec<_> = rows.rows().filter(|row| !plan.is_undecided(row)).collect();
        let (mut reasons, mut mistakes, mut required) = (Vec::new(), Vec::new(), 0);
        for column in own.iter().filter(|column| !column.outcomes.is_empty()) {
            let mut its_cases = cases.iter().filter(|case| self.applies(column, case)).peekable();
            required += usize::from(its_cases.peek().is_some());
            let fault = its_cases.find_map(|case| {
                // Which valid blocks go with an invalid one is the tester's choice.
                let is_refused = invalid_in(plan, case).next().is_some();
                let is_relevant = |rule: &&TableRule| match is_refused {
                    true => invalid_in(plan, case).eq(invalid_in(plan, &rule.blocks)),
                    false => self.applies(rule, case),
                };
                let said: Vec<_> = (1..).zip(rules).filter(|(_, rule)| is_relevant(rule)).collect();
                let is_right = |rule: &TableRule| {
                    let (given, wanted) = (&rule.outcomes, &column.outcomes);
                    given.iter().all(|it| wanted.contains(it)) && wanted.iter().all(|it| given.contains(it))
                };
                let blocks = named(self.model(), &plan.combined_cells(case));
                match said.iter().find(|(_, rule)| !is_right(rule)) {
                    Some(&(number, _)) => Some(wrong_rule(number, blocks)),
                    None => said.is_empty().then(|| msg!("rules-table.no-rule", blocks = blocks)),
                }
            });
            let blocks = named(self.model(), &partwise_suites::cells_of(&column.blocks));
            let mistake = msg!("mistake.outcome", blocks = blocks, outcomes = column.outcomes.clone());
            mistakes.extend(fault.is_some().then_some(mistake));
            reasons.extend(fault.filter(|_| reasons.is_empty()));
        }
        let (limit, wrong) = (self.exercise.limit, mistakes.len());
        let sound = Part::sound(rules.len(), 0, limit).map(|part| Part { what: msg!("score.rules"), ..part });
        mistakes.truncate(MOST_MISTAKES);
        if sound.is_some() {
            reasons.push(msg!("rules-table.over-limit", count = rules.len(), limit = limit));
            mistakes.push(msg!("mistake.not-collapsed"));
        }
        let score = Score::new([Part::lacking(msg!("score.cases"), wrong, required)], sound);
        Ok(Marking { score, mistakes, ..Marking::from_reasons(reasons) })
    }
}

fn wrong_rule(number: usize, blocks: Vec<Message>) -> Message {
    msg!("rules-table.wrong", number = number, blocks = blocks)
}
