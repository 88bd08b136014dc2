//! Iterative deepening: the series of ever more thorough searches that leads up to the one that is
//! wanted. Each fills the table with the best moves for the next, and gives it a value to start from.

use crate::search::{Certainty, Effort};

/// A rough search to the end costs about as much as one that stops this many plies short of it.
pub(crate) const END_IN_SIGHT: u32 = 10;

/// A search with no limit of depth deepens until it is so many plies short of the end. It plays better
/// so than by turning to the end as soon as that is in sight.
const LAST_GAP: u32 = 8;

/// Before a search to the end, searches to a depth stop this many plies short of it.
const WARM_UP_GAP: u32 = 12;

struct SelectivePass {
    certainty: Certainty,
    /// From here up it saves more than it costs.
    min_empties: u32,
}

const SELECTIVE_PASSES: [SelectivePass; 3] = [
    SelectivePass { certainty: Certainty::Rough, min_empties: 18 },
    SelectivePass { certainty: Certainty::Likely, min_empties: 21 },
    SelectivePass { certainty: Certainty::Safe, min_empties: 22 },
];

/// The stages of a search `depth` plies deep, which must stop short of the end.
pub(crate) fn to_depth(depth: u32) -> Vec<Effort> {
    (1..=depth).filter(|plies| plies % 2 == depth % 2).map(Effort::midgame).collect()
}

/// The stages of a search to the end of the game.
pub(crate) fn to_the_end(empties: u32, goal: Certainty) -> Vec<Effort> {
    let pays = |pass: &&SelectivePass| pass.certainty < goal && empties >= pass.min_empties;
    let warm_ups = SELECTIVE_PASSES.iter().filter(pays).map(|pass| pass.certainty);
    let mut stages = to_depth(empties.saturating_sub(WARM_UP_GAP));
    stages.extend(warm_ups.chain([goal]).map(|certainty| Effort { depth: empties, certainty }));
    stages
}

/// Small steps all the way to a proof, for a search that may be stopped at any of them.
pub(crate) fn open_ended(empties: u32) -> Vec<Effort> {
    let depths = (1..=empties.saturating_sub(LAST_GAP)).map(Effort::midgame);
    depths.chain(Certainty::ALL.map(|certainty| Effort { depth: empties, certainty })).collect()
}

/// The same for an evaluation that cannot prune, and so has no short cut to the end.
pub(crate) fn ply_by_ply(empties: u32) -> Vec<Effort> {
    let proof = Effort { depth: empties, certainty: Certainty::Exact };
    (1..empties).map(Effort::midgame).chain([proof]).collect()
}
