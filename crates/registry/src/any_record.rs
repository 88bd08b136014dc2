//! A record whose game is known only at run time.

use std::any::Any;
use std::time::Duration;

use plywood_game::{Candidate, Clock, Decision, Game, Player, Record, Side, Stop};
use plywood_players::{Recipe, Scope};

use crate::details::Details;
use crate::error::Error;
use crate::formats::{Filed, Header, find_format};
use crate::guest::GuestKind;
use crate::observation::{Observations, Observed};
use crate::registered::{play_word, to_text};
use crate::review::{Analysed, ReviewOptions, Reviewer};
use crate::snapshot::{Grid, Snapshot, View};
use crate::text::GameText;
use crate::valued_move::ValuedMove;

/// A [`Record`] of any of the games, whose moves and players are text.
pub trait AnyRecord: Any + Send + Sync {
    /// The game as text, with all that it takes to play it again.
    fn text(&self) -> GameText;

    /// The present position.
    fn snapshot(&self) -> Snapshot;

    /// The present position, judged as `view` asks. It fails if that names a point with no stone.
    fn view(&self, view: &View) -> Result<Snapshot, Error>;

    /// Whether the game has ended.
    fn is_over(&self) -> bool;

    /// Whose turn it is.
    fn side_to_move(&self) -> Side;

    /// The present position as text, which can be the start of another game.
    fn position(&self) -> String;

    /// The present position, drawn in text.
    fn drawing(&self) -> String;

    /// The present position as each side's pieces, if the game has a board.
    fn observe(&self) -> Result<Observations, Error>;

    /// The same as the planes that a network reads.
    fn planes(&self) -> Result<Observations<f32>, Error>;

    /// Every move that can ever be legal. A move's place in this list is its action.
    fn actions(&self) -> Vec<String>;

    /// The actions that are legal now.
    fn legal_actions(&self) -> Vec<usize>;

    /// Makes a move, if it is legal.
    fn play_move(&mut self, text: &str) -> Result<(), Error>;

    /// Takes back the last move, and returns it.
    fn take_back(&mut self) -> Option<String>;

    /// A record that goes on by itself.
    fn copy(&self) -> Box<dyn AnyRecord>;

    /// The game in one of its [`formats`](crate::GameKind::formats), with its players' names and
    /// as many of the `details` as the format has room for.
    fn write(&self, format: &str, players: [&str; 2], details: Details) -> Result<String, Error>;

    /// The move of the player that `spec` specifies, or `None` if it resigns.
    fn choose(
        &self,
        spec: &str,
        scope: Scope,
        seed: u64,
        stop: &Stop,
    ) -> Result<Option<String>, Error>;

    /// The same for a player that no text specifies.
    fn ask(&self, guest: &GuestKind, seed: u64, stop: &Stop) -> Result<Option<String>, Error>;

    /// What judges its moves, if its game has a review.
    fn reviewer(&self, options: ReviewOptions) -> Result<Reviewer, Error>;

    /// Reports the value of each legal move, the best first, as the engine's search goes on.
    /// It ends with a proof or when `stop` is requested, which the caller should do after `time`.
    fn analyze(
        &self,
        threads: usize,
        time: Duration,
        seed: u64,
        stop: &Stop,
        report: &mut dyn FnMut(Vec<ValuedMove>),
    ) -> Result<(), Error>;
}

impl dyn AnyRecord {
    /// The record itself, if its game is `G`.
    pub fn downcast_ref<G: Game>(&self) -> Option<&Record<G>> {
        (self as &dyn Any).downcast_ref()
    }
}

impl<G: Observed + Filed + Analysed> AnyRecord for Record<G> {
    fn text(&self) -> GameText {
        to_text(self)
    }

    fn snapshot(&self) -> Snapshot {
        self.view(&View::default()).expect("the default view names no point")
    }

    fn view(&self, view: &View) -> Result<Snapshot, Error> {
        let Grid { columns, cells } = G::grid(self);
        let mut snapshot = Snapshot {
            columns,
            cells,
            mover: self.mover(),
            legal: self.legal_moves().map(|mv| self.game().write_move(mv)).collect(),
            must_pass: self.must_pass(),
            totals: G::totals(self),
            margin: self.margin().map(G::points),
            undo_to: view.undo.and_then(|side| self.last_choice(side)),
            prisoners: None,
            dead: None,
            open: None,
            added: None,
            ownership: None,
        };
        G::judge(self, view, &mut snapshot)?;
        Ok(snapshot)
    }

    fn is_over(&self) -> bool {
        self.margin().is_some()
    }

    fn side_to_move(&self) -> Side {
        self.mover()
    }

    fn position(&self) -> String {
        G::position_text(self)
    }

    fn drawing(&self) -> String {
        self.diagram()
    }

    fn observe(&self) -> Result<Observations, Error> {
        Observations::of_pieces(self.game(), [self.state()].into_iter())
    }

    fn planes(&self) -> Result<Observations<f32>, Error> {
        let mut planes = Observations::for_network(self.game())?;
        planes.push(self.game(), (self.state(), self.history(), self.moves()));
        Ok(planes)
    }

    fn actions(&self) -> Vec<String> {
        self.game().actions().into_iter().map(|mv| self.game().write_move(mv)).collect()
    }

    fn legal_actions(&self) -> Vec<usize> {
        self.legal_moves().map(|mv| self.game().move_index(mv)).collect()
    }

    fn play_move(&mut self, text: &str) -> Result<(), Error> {
        play_word(self, text, self.moves().len() + 1)
    }

    fn take_back(&mut self) -> Option<String> {
        self.undo().map(|mv| self.game().write_move(mv))
    }

    fn copy(&self) -> Box<dyn AnyRecord> {
        Box::new(self.clone())
    }

    fn write(&self, format: &str, players: [&str; 2], details: Details) -> Result<String, Error> {
        let [black, white] = players;
        let format = find_format::<G>(Some(format))?;
        Ok((format.write)(self, &Header::new(black, white, details)))
    }

    fn choose(
        &self,
        spec: &str,
        scope: Scope,
        seed: u64,
        stop: &Stop,
    ) -> Result<Option<String>, Error> {
        choice(self, Recipe::new(self.game(), spec, scope)?.build()?, seed, stop)
    }

    fn ask(&self, guest: &GuestKind, seed: u64, stop: &Stop) -> Result<Option<String>, Error> {
        choice(self, guest.player(), seed, stop)
    }

    fn reviewer(&self, options: ReviewOptions) -> Result<Reviewer, Error> {
        G::reviewer(self.clone(), options)
    }

    fn analyze(
        &self,
        threads: usize,
        time: Duration,
        seed: u64,
        stop: &Stop,
        report: &mut dyn FnMut(Vec<ValuedMove>),
    ) -> Result<(), Error> {
        check_unfinished(self)?;
        let mut report_as_text = |candidates: &[Candidate<G::Move>]| {
            let as_text = |candidate| ValuedMove::of(self.game(), candidate);
            report(candidates.iter().filter_map(as_text).collect());
        };
        let mut analyst = self.game().analyst(threads, time)?;
        analyst.new_game(seed)?;
        Ok(analyst.analyze(self, self.legal_moves().count(), stop, &mut report_as_text)?)
    }
}

fn choice<G: Observed + Filed + Analysed>(
    record: &Record<G>,
    mut player: Box<dyn Player<G>>,
    seed: u64,
    stop: &Stop,
) -> Result<Option<String>, Error> {
    check_unfinished(record)?;
    player.new_game(seed)?;
    Ok(match player.choose(record, &Clock::UNLIMITED, stop)? {
        Decision::Play(choice) => Some(record.game().write_move(choice.mv)),
        Decision::Resign => None,
    })
}

fn check_unfinished(record: &dyn AnyRecord) -> Result<(), Error> {
    if record.is_over() { Err(Error::unusable("the game is over")) } else { Ok(()) }
}
