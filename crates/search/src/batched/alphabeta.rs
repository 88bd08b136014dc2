use plywood_game::{Candidate, Game, PlayerError, Record, Score, Turn};

use super::{Evaluate, Line, evaluated};
use crate::finding::game_over;

/// A finished game's margin is scaled by this, to rank it beyond any evaluation.
const FINISHED: f64 = 1e39;

/// The best move by a search of `depth` plies, at least 1. All the children of a node are evaluated
/// together, which orders them too.
pub fn alphabeta<G: Game>(
    record: &Record<G>,
    depth: u32,
    evaluate: &mut Evaluate<G>,
) -> Result<Candidate<G::Move>, PlayerError> {
    let Turn::Play(moves) = record.turn() else { return Err(game_over()) };
    let mut search = Search {
        game: record.game(),
        history: record.history().clone(),
        moves: Vec::new(),
        evaluate,
        nodes: 0,
    };
    let (_, mv) = search.best(record.state(), moves, depth, f64::NEG_INFINITY, f64::INFINITY)?;
    Ok(Candidate { depth, nodes: search.nodes, ..Candidate::bare(mv) })
}

struct Search<'a, 'b, G: Game> {
    game: &'a G,
    history: G::History,
    moves: Vec<G::Move>,
    evaluate: &'a mut Evaluate<'b, G>,
    nodes: u64,
}

struct Child<G: Game> {
    mv: G::Move,
    /// For the side that makes the move.
    value: f64,
    /// None if the game is over.
    replies: Option<G::Moves>,
}

impl<G: Game> Search<'_, '_, G> {
    fn best(
        &mut self,
        state: &G::State,
        moves: G::Moves,
        depth: u32,
        mut alpha: f64,
        beta: f64,
    ) -> Result<(f64, G::Move), PlayerError> {
        let children = self.children(state, moves)?;
        let mut best = (f64::NEG_INFINITY, children[0].mv);
        for Child { mv, mut value, replies } in children {
            if let Some(replies) = replies.filter(|_| depth > 1) {
                let next = self.game.play(state, &mut self.history, mv);
                self.moves.push(mv);
                value = -self.best(&next, replies, depth - 1, -beta, -alpha)?.0;
                self.moves.pop();
                self.game.retract(&mut self.history);
            }
            if value > best.0 {
                best = (value, mv);
            }
            alpha = alpha.max(value);
            if alpha >= beta {
                break;
            }
        }
        Ok(best)
    }

    /// The best first.
    fn children(
        &mut self,
        state: &G::State,
        moves: G::Moves,
    ) -> Result<Vec<Child<G>>, PlayerError> {
        let finished = |margin: Score| -FINISHED * f64::from(margin);
        let mut children = Vec::new();
        let mut open = Vec::new();
        for mv in moves {
            let next = self.game.play(state, &mut self.history, mv);
            children.push(match self.game.turn(&next, &self.history) {
                Turn::Over(margin) => Child { mv, value: finished(margin), replies: None },
                Turn::Play(replies) => {
                    open.push(Line { moves: [&self.moves[..], &[mv]].concat(), state: next });
                    Child::<G> { mv, value: 0.0, replies: Some(replies) }
                }
            });
            self.game.retract(&mut self.history);
        }
        self.nodes += children.len() as u64;
        let unjudged = children.iter_mut().filter(|child| child.replies.is_some());
        for (child, value) in unjudged.zip(evaluated::<G>(self.evaluate, &open)?) {
            child.value = -f64::from(value);
        }
        children.sort_by(|one, other| other.value.total_cmp(&one.value));
        Ok(children)
    }
}
