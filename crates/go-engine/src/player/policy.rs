use std::sync::Arc;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

use plywood_game::{Game, Rng, Score};
use plywood_go::{Go, Move, Moves, Point, Position, with_goban_words};
use plywood_machine::Path;
use plywood_search::mcts::{Leaf, NetworkPolicy, Policy, Prediction, Prior, Trace};

use super::priors::Survey;
use crate::playout::Playout;

/// The part of a reward that goes by the margin, so that a side which is sure to win or to lose
/// still plays for points.
const MARGIN_SHARE: f32 = 0.02;

/// A pass is tried only once the other moves look worse than this.
const PASS: Prior = Prior { wins: 1, losses: 5 };

/// The end is near once at most one point in so many has an ownership under [`CLEAR`].
const UNCLEAR_ONE_IN: usize = 16;
const CLEAR: f32 = 0.7;

/// What the search knows about Go.
#[derive(Clone, Debug, Default)]
pub struct Knowledge {
    pub margins: Arc<Margins>,
    /// For a search that goes by predictions.
    pub network: Option<NetworkPolicy>,
}

/// Black's margins in the playouts of all threads.
#[derive(Debug, Default)]
pub struct Margins {
    total: AtomicI64,
    count: AtomicI64,
}

impl Margins {
    /// Their mean in points, if there are any.
    pub fn mean(&self) -> Option<f64> {
        let count = self.count.load(Relaxed);
        (count > 0).then(|| Go::points(1) * self.total.load(Relaxed) as f64 / count as f64)
    }
}

impl Policy<Go> for Knowledge {
    fn expand(&mut self, leaf: Leaf<Go>, moves: Moves, mut add: impl FnMut(Move, Prior)) {
        // A second pass ends the game, so one try settles it.
        add(Move::Pass, if leaf.state.passes > 0 { Prior::NONE } else { PASS });
        with_goban_words!(leaf.game.size(), |WORDS| add_points::<WORDS>(&leaf, &moves, add));
    }

    fn simulate(&mut self, leaf: Leaf<Go>, trace: Option<&mut Trace>, rng: &mut Rng) -> f32 {
        let area = leaf.game.size().area();
        let black_margin =
            with_goban_words!(leaf.game.size(), |WORDS| play_out::<WORDS>(&leaf, trace, rng));
        self.margins.total.fetch_add(black_margin.into(), Relaxed);
        self.margins.count.fetch_add(1, Relaxed);
        let margin = leaf.state.mover.signed(black_margin);
        let extent = (Go::points(margin) as f32 / area as f32).clamp(-1.0, 1.0);
        0.5 + (0.5 - MARGIN_SHARE) * margin.signum() as f32 + MARGIN_SHARE * extent
    }

    fn predict(&mut self, leaf: Leaf<Go>, rng: &mut Rng) -> Prediction {
        let (go, Position { board, mover, .. }) = (leaf.game, *leaf.state);
        let offers_button = go.offers_button(leaf.history);
        let network = self.network.as_mut().expect("only a search with a network predicts");
        let mut prediction = network.predict(leaf, rng);
        if go.rules().suicide {
            // The network has never seen one allowed, so its logit means nothing.
            let enclosed = board.empty() - board.liberties(board.empty());
            for point in enclosed.filter(|&point| board.place(mover, point).get(point).is_none()) {
                prediction.logits[point.index()] = f32::MIN;
            }
        }
        if offers_button {
            // By area a move in one's own territory is as good as a pass, so the network seldom
            // passes. Here the pass is made as likely as such a move, or at the very end as any.
            let unclear = prediction.ownership.iter().filter(|share| share.abs() < CLEAR).count();
            let is_finished = unclear * UNCLEAR_ONE_IN <= go.size().area();
            let idle = if is_finished { board.empty() } else { board.areas()[mover.index()] };
            let logits = (idle & board.empty()).map(|point| prediction.logits[point.index()]);
            let pass = go.move_index(Move::Pass);
            prediction.logits[pass] = logits.fold(prediction.logits[pass], f32::max);
        }
        prediction
    }

    fn new_game(&mut self, seed: u64) {
        self.network.iter_mut().for_each(|network| Policy::<Go>::new_game(network, seed));
    }

    fn moves_left(&self, _: &Go, position: &Position) -> u32 {
        // Games end with about a third of the board empty, and each side fills half of the rest.
        (position.board.empty().len() as u32 / 3).max(10)
    }
}

fn last_point(leaf: &Leaf<Go>) -> Option<Point> {
    match leaf.moves.last()? {
        Move::Place(point) => Some(*point),
        Move::Pass => None,
    }
}

fn add_points<const WORDS: usize>(
    leaf: &Leaf<Go>,
    moves: &Moves,
    mut add: impl FnMut(Move, Prior),
) {
    let survey = Survey::<WORDS>::new(leaf.state, last_point(leaf));
    Path::best().enter(
        #[inline(always)]
        || {
            for point in moves.points() {
                if let Some(prior) = survey.prior(point) {
                    add(Move::Place(point), prior);
                }
            }
        },
    );
}

/// Black's margin at the end of a playout.
fn play_out<const WORDS: usize>(
    leaf: &Leaf<Go>,
    trace: Option<&mut Trace>,
    rng: &mut Rng,
) -> Score {
    let mut playout = Playout::<WORDS>::new(leaf.state, last_point(leaf));
    playout.finish(trace, rng);
    let [black, white] = playout.goban.areas();
    Go::UNITS_PER_POINT * (black.len() as Score - white.len() as Score)
        - leaf.game.area_komi(leaf.state, leaf.history).halves()
}

#[test]
fn with_a_button_a_pass_is_as_likely_as_any_move_in_ones_own_territory() {
    use plywood_game::{Record, rng};
    use plywood_go::RuleSet;

    let mut record = Record::new(Go::new("9".parse().unwrap(), RuleSet::Japanese.rules()));
    // Black has closed off the left side, which is too wide for its ownership to be clear.
    (1..=9).for_each(|row| record.play_text(&format!("E{row} F{row}")).unwrap());
    let (state, mut history) = (record.state(), record.history().clone());
    let game = &record.game().by_area(state, &history);
    let network = crate::Guide::Strongest.network().map(NetworkPolicy::new);
    let leaf = Leaf { game, state, history: &mut history, moves: record.moves() };
    let logits = Knowledge { network, ..Default::default() }.predict(leaf, &mut rng(1)).logits;
    let left = (0..9).flat_map(|row| &logits[9 * row..][..4]).copied();
    assert_eq!(logits[game.move_index(Move::Pass)], left.fold(f32::MIN, f32::max));
}
