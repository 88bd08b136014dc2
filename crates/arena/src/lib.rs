//! Matches between players of any game: referee, schedule, log, statistics and report.
//!
//! Games are played in pairs, from one opening with colours swapped. [`play_pairs`] does only
//! that, in memory. A [`Match`] adds any number of players, clocks, forfeits and a sequential
//! test, and can keep its state in a folder, from which it resumes. A [`MatchReader`]
//! follows such a folder from outside, and [`merge`] joins the folders of a match's shards.
//! A [`RatingList`] joins those of many matches, and a [`Tuning`] finds better parameters for a player.
//!
//! Every figure comes from [`Standings`], which sees nothing but the [`Settings`] and the lines of
//! the log. So a match that is running, resumed, merged or read back later cannot disagree with
//! itself.

mod adjudication;
mod clock;
mod collector;
mod duel;
mod entrant;
mod entry;
mod folder;
mod openings;
mod pairs;
mod rating_list;
mod referee;
mod report;
mod runner;
mod schedule;
mod scoring;
mod seat;
mod sequencer;
mod settings;
mod shared_test;
mod standings;
mod statistics;
mod suspension;
mod tuning;
mod worker;
mod worker_pool;

pub use adjudication::{Adjudication, Solver};
pub use clock::TimeControl;
pub use duel::play_pairs;
pub use entrant::Entrant;
pub use entry::{Ending, Entry};
pub use folder::{MatchReader, logged_games, merge, read_settings};
pub use openings::{Opening, Openings, random_moves, random_opening};
pub use rating_list::{RatedPlayer, RatingList, RecordedGame, Records};
pub use report::{
    Figures, PlayerSummary, Results, Summary, html_report, progress_note, text_report,
};
pub use runner::{Match, MatchError, PlayerFactory};
pub use scoring::{Procedure, Scorer, Scoring};
pub use settings::{Settings, Tournament};
pub use standings::Standings;
pub use statistics::{Hypothesis, Model, Outcomes, Rating, Sprt, Tally};
pub use tuning::{
    History, Parameter, Tuned, Tuning, TuningEvent, TuningMethod, TuningPlan, VariantFactory,
};
