//! The classroom: [`grade`] judges a hand-made suite, [`exercise`] poses and marks exercises, [`sheet`] runs a week's
//! homework from the link to the gradebook, and [`report`] writes up a document.

mod domain;
pub mod exercise;
pub mod grade;
pub mod report;
pub mod sheet;
