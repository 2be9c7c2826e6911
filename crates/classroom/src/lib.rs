//! The classroom: [`grade`] judges a hand-made suite, [`exercise`] poses and marks exercises, and [`report`] writes what
//! a student hands in.

mod domain;
pub mod exercise;
pub mod grade;
pub mod report;
