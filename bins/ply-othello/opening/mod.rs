//! The commands about openings.

pub mod book;
pub mod explore;
