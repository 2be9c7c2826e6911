//! Every criterion against brute force, the independent audit and published figures.

mod base_choice;
mod covering;
mod large;
mod models;
mod orthogonal;
mod pict_options;
mod space;
