//! The transposition table: what was found about a position, for when it is reached again.

use plywood_game::Game;

use super::AlphaBetaOptions;
use super::node::{NodeValue, Window};

#[derive(Clone, Copy, Debug)]
enum Bound {
    Upper,
    Exact,
    Lower,
}

#[derive(Debug)]
pub(super) struct Entry<G: Game> {
    state: G::State,
    pub best: G::Move,
    value: NodeValue,
    bound: Bound,
    depth: u8,
}

impl<G: Game> Entry<G> {
    pub(super) fn new(
        state: G::State,
        best: G::Move,
        value: NodeValue,
        depth: u32,
        window: Window,
    ) -> Self {
        let bound = match value.worth {
            worth if worth <= window.alpha => Bound::Upper,
            worth if worth >= window.beta => Bound::Lower,
            _ => Bound::Exact,
        };
        Self { state, best, value, bound, depth: depth as u8 }
    }

    /// What a search of `depth` would find, if this entry tells. A deeper result is no substitute:
    /// it would make the value depend on what happens to be in the table.
    pub(super) fn cutoff(&self, depth: u32, window: Window) -> Option<NodeValue> {
        let searched = u32::from(self.depth);
        let applies = searched == depth || self.value.proved && searched < depth;
        let settles = match self.bound {
            Bound::Upper => self.value.worth <= window.alpha,
            Bound::Exact => true,
            Bound::Lower => self.value.worth >= window.beta,
        };
        (applies && settles).then_some(self.value)
    }
}

/// An entry, and the number of the search that made it.
type Slot<G> = Option<(u32, Entry<G>)>;

/// Each key has a pair of slots: one keeps the deepest entry, and the other the latest.
#[derive(Debug)]
pub(super) struct TranspositionTable<G: Game> {
    pairs: Vec<[Slot<G>; 2]>,
    /// Entries of other searches count as absent, so forgetting them all takes no time.
    search: u32,
}

impl<G: Game> TranspositionTable<G> {
    pub(super) fn new(options: &AlphaBetaOptions) -> Self {
        Self { pairs: (0..Self::pairs(options)).map(|_| [None, None]).collect(), search: 0 }
    }

    pub(super) fn bytes(options: &AlphaBetaOptions) -> usize {
        Self::pairs(options) * size_of::<[Slot<G>; 2]>()
    }

    fn pairs(options: &AlphaBetaOptions) -> usize {
        /// About how many times more positions are stored for each further ply, generously.
        const GROWTH_PER_PLY: usize = 5;

        let limits = options.limits;
        let affordable = options.hash_mib.saturating_mul(1 << 20) / size_of::<[Slot<G>; 2]>();
        let by_nodes =
            limits.nodes.map_or(usize::MAX, |nodes| nodes.try_into().unwrap_or(usize::MAX));
        let useful = GROWTH_PER_PLY.saturating_pow(limits.plies()).min(by_nodes);
        if options.ordering { affordable.min(useful).max(1) } else { 1 }
    }

    pub(super) fn forget(&mut self) {
        self.search = self.search.wrapping_add(1);
        if self.search == 0 {
            self.pairs.fill_with(|| [None, None]);
        }
    }

    #[inline]
    pub(super) fn get(&self, key: u64, state: &G::State) -> Option<&Entry<G>> {
        self.pairs[self.index(key)].iter().flatten().find_map(|(search, entry)| {
            (*search == self.search && entry.state == *state).then_some(entry)
        })
    }

    #[inline]
    pub(super) fn put(&mut self, key: u64, entry: Entry<G>) {
        let index = self.index(key);
        let [deepest, latest] = &mut self.pairs[index];
        let is_outranked = deepest.as_ref().is_some_and(|(search, kept)| {
            *search == self.search && kept.depth > entry.depth && kept.state != entry.state
        });
        let slot = if is_outranked { latest } else { deepest };
        *slot = Some((self.search, entry));
    }

    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.pairs.len() as u128) >> 64) as usize
    }
}
