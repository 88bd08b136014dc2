//! Positions to practise on. Each is a game as far as the position, chosen by a seed.

use plywood_game::{Clock, Decision, Player, Record, Rng, Side, Stop, rng};
use plywood_othello::records::Info;
use plywood_othello::{Board, Move, Othello};
use plywood_othello_engine::{Engine, EngineOptions, Goal, Resources, Solver};
use plywood_othello_eval::Evaluation;
use rand::seq::{IteratorRandom, SliceRandom};

use crate::Archive;

/// The most empties of an exercise, with which every move is solved in about a second.
pub const MAX_EMPTIES: u32 = 20;

/// How many games are looked at before it is taken that none will do.
const TRIES: usize = 200;

/// An endgame in which the choice of move matters.
#[derive(Clone, Debug)]
pub struct Exercise {
    /// The game up to the position.
    pub game: Record<Othello>,
    /// Whose game it was, if it is from an archive.
    pub info: Info,
    /// The final margin that the side to move can reach.
    pub score: i32,
}

/// One of the built-in balanced openings.
pub fn opening(seed: u64) -> Record<Othello> {
    random_opening(&mut rng(seed))
}

/// An endgame of one of the archive's games, or of a quick game of the engine's if it has none.
pub fn endgame(archive: &Archive, empties: u32, seed: u64, stop: &Stop) -> Option<Exercise> {
    let mut rng = rng(seed);
    let mut solver = Solver::new(Resources::default());
    let try_a_game = |_| {
        let (mut game, info) = match archive.games().choose(&mut rng) {
            Some(recorded) => (recorded.record(), recorded.info.clone()),
            None => (quick_game(&mut rng, empties), Info::default()),
        };
        let ply = game.states().iter().position(|board| board.empties() == empties)?;
        game.truncate(ply);
        let scores = move_scores(&mut solver, *game.state(), stop)?;
        let &(_, score) = scores.first()?;
        let has_worse_move = scores.iter().any(|&(_, other)| other < score);
        has_worse_move.then_some(Exercise { game, info, score })
    };
    (0..TRIES).take_while(|_| !stop.is_requested()).find_map(try_a_game)
}

/// A position with at most `empties`, in which the side that is given with a game lost discs.
pub fn mistake(
    games: &[(Record<Othello>, Side)],
    empties: u32,
    seed: u64,
    stop: &Stop,
) -> Option<Exercise> {
    let mut turns = Vec::new();
    for (game, side) in games {
        let is_own_ending = |&ply: &usize| {
            game.first_mover().after(ply) == *side && game.states()[ply].empties() <= empties
        };
        turns.extend((0..game.moves().len()).filter(is_own_ending).map(|ply| (game, ply)));
    }
    turns.shuffle(&mut rng(seed));
    let mut solver = Solver::new(Resources::default());
    turns.into_iter().find_map(|(game, ply)| {
        let scores = move_scores(&mut solver, game.states()[ply], stop)?;
        let &(_, score) = scores.first()?;
        let &(_, played) = scores.iter().find(|&&(mv, _)| mv == game.moves()[ply])?;
        let mut game = game.clone();
        game.truncate(ply);
        (played < score).then(|| Exercise { game, info: Info::default(), score })
    })
}

/// The exact score of each move, the best first.
fn move_scores(solver: &mut Solver, board: Board, stop: &Stop) -> Option<Vec<(Move, i32)>> {
    if board.empties() > MAX_EMPTIES || stop.is_requested() {
        return None;
    }
    let solution = solver.solve(board, Goal::AllMoves, stop, |_| ());
    solution.moves.into_iter().map(|(mv, bounds)| Some((mv, bounds.exact()?))).collect()
}

fn random_opening(rng: &mut Rng) -> Record<Othello> {
    let moves = plywood_data::OPENINGS.lines().choose(rng).expect("there are openings");
    let mut game = Record::new(Othello);
    game.play_text(moves).expect("the built-in openings are legal");
    game
}

fn quick_game(rng: &mut Rng, empties: u32) -> Record<Othello> {
    let options = EngineOptions { depth: Some(4), exact: Some(0), ..EngineOptions::default() };
    let mut engine = Engine::new(Evaluation::default(), options);
    let mut game = random_opening(rng);
    while game.state().empties() > empties
        && let Ok(Decision::Play(choice)) = engine.choose(&game, &Clock::UNLIMITED, &Stop::new())
    {
        game.play(choice.mv);
    }
    game
}
