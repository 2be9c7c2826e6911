//! All combinations (ACoC): counted exactly and read from any row number, never built in memory.
//!
//! Row `k` is found column by column: a block is skipped while the rows that begin with it number at most `k`.
//! From there the rows follow like an odometer that passes over infeasible prefixes.

use num_bigint::BigUint;

use super::Space;
use crate::{Block, Error, FREE, Table};

/// The valid rows in lecture order, from some row on.
pub struct Rows<'a> {
    space: &'a Space,
    /// The cells decided so far, and a valid row that agrees with them.
    prefix: Vec<Block>,
    whole: Vec<Block>,
    started: bool,
    finished: bool,
}

impl Space {
    /// The number of valid rows, or `None` if the rules are too entangled to count.
    pub fn count(&self) -> Option<BigUint> {
        if self.is_empty() {
            return Some(BigUint::ZERO);
        }
        let free = vec![FREE; self.sizes.len()];
        let unruled = self.sizes.iter().zip(&self.group_of).filter(|(_, group)| group.is_none());
        let count = unruled.fold(BigUint::from(1u32), |count, (&size, _)| count * size as u32);
        self.groups.iter().try_fold(count, |count, group| Some(count * group.count(self, &free)?))
    }

    /// Whether [`count`](Self::count) needs no search.
    pub fn is_quick_to_count(&self) -> bool {
        self.groups.iter().all(|group| group.diagram.is_some())
    }

    /// The first valid row in lecture order.
    pub fn first_row(&self) -> Result<Option<Vec<Block>>, Error> {
        Ok(self.rows_from(&BigUint::ZERO)?.next_row()?.map(<[Block]>::to_vec))
    }

    /// Up to `limit` valid rows, from row number `first` on.
    pub fn page(&self, first: &BigUint, limit: usize) -> Result<Table, Error> {
        let mut rows = self.rows_from(first)?;
        let mut table = Table::new(self.sizes.len());
        while table.len() < limit
            && let Some(row) = rows.next_row()?
        {
            table.push(row);
        }
        Ok(table)
    }

    /// The valid rows from number `first` on. Starting from 0 works even where [`count`](Self::count) does not.
    pub fn rows_from(&self, first: &BigUint) -> Result<Rows<'_>, Error> {
        let mut prefix = vec![FREE; self.sizes.len()];
        let whole = match *first == BigUint::ZERO || self.skip(first.clone(), &mut prefix).ok_or(Error::TooHard)? {
            true => self.completion(&prefix)?,
            false => None,
        };
        Ok(Rows { space: self, prefix, finished: whole.is_none(), whole: whole.unwrap_or_default(), started: false })
    }

    /// Sets the shortest prefix whose first row has number `skipped`. False if there are not that many rows.
    fn skip(&self, mut skipped: BigUint, prefix: &mut [Block]) -> Option<bool> {
        let (mut rows, start) = (self.count()?, self.work());
        if skipped >= rows {
            return Some(false);
        }
        for column in 0..prefix.len() {
            if skipped == BigUint::ZERO {
                break;
            }
            let ways = |prefix: &[Block]| match self.group_of[column] {
                Some(group) => self.groups[group].count(self, prefix),
                None => Some(BigUint::from(if prefix[column] == FREE { self.sizes[column] as u32 } else { 1 })),
            };
            let elsewhere = &rows / ways(prefix)?;
            for block in 0..self.sizes[column] as Block {
                prefix[column] = block;
                self.check_work(start).ok()?;
                rows = &elsewhere * ways(prefix)?;
                if skipped < rows {
                    break;
                }
                skipped -= &rows;
            }
        }
        Some(true)
    }
}

impl Rows<'_> {
    /// The next valid row, or `None` after the last.
    pub fn next_row(&mut self) -> Result<Option<&[Block]>, Error> {
        let width = self.prefix.len();
        let mut column = self.prefix.iter().position(|&block| block == FREE).unwrap_or(width);
        while self.started && !self.finished {
            match column.checked_sub(1) {
                None => self.finished = true,
                Some(last) if self.advance(last, self.prefix[last] + 1)? => break,
                Some(last) => column = last,
            }
        }
        if self.finished {
            return Ok(None);
        }
        self.started = true;
        let start = self.space.work();
        for column in column..width {
            self.advance(column, 0)?;
            self.space.check_work(start)?;
        }
        Ok(Some(&self.prefix))
    }

    /// Gives `column` its first feasible block from `first` on, or frees it if there is none.
    fn advance(&mut self, column: usize, first: Block) -> Result<bool, Error> {
        for block in first..self.space.sizes[column] as Block {
            self.prefix[column] = block;
            if self.space.admit(column, &self.prefix, &mut self.whole)? {
                return Ok(true);
            }
        }
        self.prefix[column] = FREE;
        Ok(false)
    }
}
