//! Rules as clauses for a SAT solver: for groups whose diagram would blow up, and for minimal explanations.
//!
//! Each block has a literal, exactly one of which is true in its column. Every question has a budget of conflicts;
//! past it the answer is [`Error::TooHard`].

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use crate::{Block, Error, FREE, Rule, Table};

/// The most conflicts for one question.
const MAX_CONFLICTS: u64 = 100_000;
/// The most steps for all the questions of one minimal core, or of one search for nearest rows.
const MAX_SERIES_WORK: u64 = 4_000_000_000;

/// Counts conflicts, by the clause that each one teaches.
#[derive(Default)]
struct Conflicts(u64);

impl Callbacks for Conflicts {
    fn on_start(&mut self) {
        self.0 = 0;
    }

    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.0 += u64::from(matches!(kind, ClauseKind::Learnt));
    }

    fn stop(&self) -> bool {
        self.0 >= MAX_CONFLICTS
    }
}

pub(super) struct Sat {
    solver: Solver<Conflicts>,
    columns: Vec<usize>,
    /// The literal of each block, by the model's column numbers.
    blocks: Vec<Vec<Lit>>,
}

impl Sat {
    /// A solver that knows these columns and no rule yet.
    pub fn new(sizes: &[usize], columns: &[usize]) -> Self {
        let solver = Solver::new(SolverOpts::default(), Conflicts::default());
        let mut sat = Self { solver, columns: columns.to_vec(), blocks: vec![Vec::new(); sizes.len()] };
        for &column in columns {
            // A ladder: `later` says that the block is this one or a later one.
            let mut later = sat.literal();
            let mut blocks = vec![!later];
            if sizes[column] == 1 {
                sat.add(&[!later]);
            }
            for _ in 2..sizes[column] {
                let (this, next) = (sat.literal(), sat.literal());
                for clause in [&[!this, later][..], &[!this, !next], &[!next, later], &[!later, this, next]] {
                    sat.add(clause);
                }
                blocks.push(this);
                later = next;
            }
            blocks.extend((sizes[column] > 1).then_some(later));
            sat.blocks[column] = blocks;
        }
        sat
    }

    /// The steps that all questions so far have taken.
    pub fn work(&self) -> u64 {
        100 * self.solver.num_propagations()
    }

    fn literal(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn add(&mut self, clause: &[Lit]) {
        self.solver.add_clause_reuse(&mut clause.to_vec());
    }

    /// Requires `rule`, or its negation if not `positive`, whenever `guard` is true.
    pub fn require(&mut self, rule: &Rule, positive: bool, guard: Option<Lit>) {
        match rule {
            Rule::Not(rule) => self.require(rule, !positive, guard),
            Rule::And(rules) | Rule::Or(rules) if matches!(rule, Rule::And(_)) == positive => {
                rules.iter().for_each(|rule| self.require(rule, positive, guard));
            }
            _ => {
                let mut clause: Vec<Lit> = guard.iter().map(|&guard| !guard).collect();
                self.alternatives(rule, positive, &mut clause);
                self.add(&clause);
            }
        }
    }

    /// Adds literals to `clause`, any of which makes the rule (or its negation) true.
    fn alternatives(&mut self, rule: &Rule, positive: bool, clause: &mut Vec<Lit>) {
        match rule {
            Rule::In { column, blocks } => {
                let literals = &self.blocks[*column];
                let mut allowed = vec![!positive; literals.len()];
                blocks.iter().for_each(|&block| allowed[usize::from(block)] = positive);
                let with = |wanted: bool| literals.iter().zip(&allowed).filter(move |(_, is)| **is == wanted);
                match with(false).count() {
                    1 => clause.extend(with(false).map(|(&literal, _)| !literal)),
                    _ => clause.extend(with(true).map(|(&literal, _)| literal)),
                }
            }
            Rule::Not(rule) => self.alternatives(rule, !positive, clause),
            Rule::And(rules) | Rule::Or(rules) if matches!(rule, Rule::Or(_)) == positive => {
                rules.iter().for_each(|rule| self.alternatives(rule, positive, clause));
            }
            _ => clause.push(self.guarded(rule, positive)),
        }
    }

    /// A new literal that switches the rule (or its negation) on.
    pub fn guarded(&mut self, rule: &Rule, positive: bool) -> Lit {
        let guard = self.literal();
        self.require(rule, positive, Some(guard));
        guard
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<bool, Error> {
        let answer = self.solver.solve_limited(assumptions);
        if answer == lbool::TRUE || answer == lbool::FALSE { Ok(answer == lbool::TRUE) } else { Err(Error::TooHard) }
    }

    /// One question of a series that began when [`work`](Self::work) was `start`.
    fn solve_next(&mut self, assumptions: &[Lit], start: u64) -> Result<bool, Error> {
        if self.work() - start > MAX_SERIES_WORK { Err(Error::TooHard) } else { self.solve(assumptions) }
    }

    fn literals_of(&self, partial: &[Block]) -> Vec<Lit> {
        let set = self.columns.iter().filter(|&&column| partial[column] != FREE);
        set.map(|&column| self.blocks[column][usize::from(partial[column])]).collect()
    }

    fn read_model(&self, row: &mut [Block]) {
        for &column in &self.columns {
            let block = self.blocks[column].iter().position(|&literal| self.solver.value_lit(literal) == lbool::TRUE);
            row[column] = block.unwrap_or(0) as Block;
        }
    }

    /// Makes `whole` a valid row that agrees with `partial`. If there is none, `whole` is unchanged.
    pub fn complete(&mut self, partial: &[Block], whole: &mut [Block]) -> Result<bool, Error> {
        let found = self.solve(&self.literals_of(partial))?;
        if found {
            self.read_model(whole);
        }
        Ok(found)
    }

    /// A minimal set of `guards` (by position) under which `partial` is infeasible, or `None` if it is feasible.
    ///
    /// The solver's core is shrunk by trying without each member in turn, the last first.
    pub fn minimal_core(&mut self, guards: &[Lit], partial: &[Block]) -> Result<Option<Vec<usize>>, Error> {
        let (cells, start) = (self.literals_of(partial), self.work());
        let mut core_of = |members: &[usize]| -> Result<Option<Vec<usize>>, Error> {
            let assumptions: Vec<Lit> = cells.iter().copied().chain(members.iter().map(|&at| guards[at])).collect();
            if self.solve_next(&assumptions, start)? {
                return Ok(None);
            }
            Ok(Some(members.iter().copied().filter(|&at| self.solver.unsat_core_contains_lit(!guards[at])).collect()))
        };
        let Some(mut core) = core_of(&(0..guards.len()).collect::<Vec<_>>())? else { return Ok(None) };
        let mut needed = 0;
        while needed < core.len() {
            let mut without = core.clone();
            without.remove(core.len() - 1 - needed);
            match core_of(&without)? {
                Some(smaller) => core = smaller,
                None => needed += 1,
            }
        }
        Ok(Some(core))
    }

    /// Up to `limit` valid rows that keep `wanted`'s block in column `pinned` and change the fewest other cells.
    ///
    /// A sequential counter over the changed cells grows by one layer until a row fits. The solver is of no
    /// further use.
    pub fn nearest(&mut self, wanted: &[Block], pinned: Option<usize>, limit: usize) -> Result<Table, Error> {
        let mut found = Table::new(wanted.len());
        if let Some(column) = pinned.filter(|column| self.columns.contains(column)) {
            self.add(&[self.blocks[column][usize::from(wanted[column])]]);
        }
        if !self.solve(&[])? {
            return Ok(found);
        }
        let stays = self.literals_of(wanted);
        // `fewer[j]`: at least as many cells before number `j` moved as there are earlier layers.
        let mut fewer: Vec<Lit> = Vec::new();
        let mut row = wanted.to_vec();
        while found.is_empty() {
            let layer: Vec<Lit> = (0..=stays.len()).map(|_| self.literal()).collect();
            for (at, &stay) in stays.iter().enumerate() {
                self.add(&[!layer[at], layer[at + 1]]);
                self.add(&[stay, layer[at + 1]].into_iter().chain(fewer.get(at).map(|&l| !l)).collect::<Vec<_>>());
            }
            while found.len() < limit && self.solve_next(&[!layer[stays.len()]], 0)? {
                self.read_model(&mut row);
                found.push(&row);
                self.add(&self.literals_of(&row).into_iter().map(|literal| !literal).collect::<Vec<_>>());
            }
            fewer = layer;
        }
        Ok(found)
    }
}
