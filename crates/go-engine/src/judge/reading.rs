//! Life, death and seki where they can be proved.
//!
//! Strings that plainly live are walls, which cut the rest of the board into zones. In a small
//! zone each string is put to an exact search. One that cannot be captured lives, and it is in
//! seki if it would die were its living neighbours immortal. What only one side's living stones
//! enclose is that side's, provided that no stone of the other's there can save itself.

use plywood_game::{NodeBudget, Side};
use plywood_go::{Board, Go, Grid, PointSet};

use crate::life::{Goal, Question, Zone};

/// A zone with more empty points than this is seldom read to the end.
const MAX_EMPTY_POINTS: usize = 11;

/// A string with this many liberties is in no seki, and in no race that is read.
const AMPLE_LIBERTIES: usize = 5;

/// An eye with more points than this is too large to hold a seki.
const LARGEST_EYE: usize = 12;

/// What has been proved.
#[derive(Clone, Copy, Debug, Default)]
pub struct Proofs {
    /// The points that each side gets, with whatever stands on them.
    pub owned: [PointSet; 2],
    /// The living stones that are in seki.
    pub seki: PointSet,
    /// The stones that live or die by who moves first.
    pub critical: PointSet,
}

impl Proofs {
    /// Benson's unconditional life.
    pub fn unconditional(go: &Go, board: &Board) -> Self {
        let safe = Side::BOTH.map(|side| go.safe_area(board, side));
        Self { owned: safe.map(|safe| safe.stones | safe.eyes), ..Self::default() }
    }

    pub fn decided(&self) -> PointSet {
        self.owned[0] | self.owned[1]
    }

    /// Reads around each string that is not `firm`, with up to `nodes` for each question.
    pub fn read(&mut self, board: &Board, firm: PointSet, nodes: u64, budget: &mut NodeBudget) {
        let grid = Grid::full(board.size());
        let safe = self.decided();
        let walls = Walls { board, grid, firm: firm - safe, safe };
        let doubtful = grid.all() - board.empty() - firm - safe;
        for zone in grid.parts(grid.all() - firm - safe).filter(|zone| zone.meets(doubtful)) {
            let empty_points = Zone { board, points: zone }.choices();
            if empty_points > MAX_EMPTY_POINTS {
                continue;
            }
            // Playouts can be sure of a race that they misplay, so weak walls are read too: first
            // those with no liberty elsewhere, and then as many as there is room for.
            let narrow = walls.widen(zone, empty_points);
            let wide = Some(walls.widen(narrow, MAX_EMPTY_POINTS)).filter(|&wide| wide != narrow);
            for points in std::iter::once(narrow).chain(wide) {
                self.amend(Reader { zone: Zone { board, points }, grid, nodes, budget }.read());
            }
        }
    }

    /// Reads each `doubtful` group that holds stones of the opponent's, as if all around it were the
    /// opponent's too. If it stands even so, then nothing outside can kill it, however wide that is.
    pub fn read_in_isolation(
        &mut self,
        board: &Board,
        doubtful: PointSet,
        nodes: u64,
        budget: &mut NodeBudget,
    ) {
        let grid = Grid::full(board.size());
        for side in Side::BOTH {
            let own = board.stones(side);
            let is_small = |region: &PointSet| region.len() <= LARGEST_EYE;
            let eyes: PointSet = grid.parts(grid.all() - own).filter(is_small).flatten().collect();
            let open = own & (doubtful - self.decided());
            for group in grid.parts(grid.flood(open, own | eyes)) {
                let points = group | board.liberties(group & own);
                let mut isolated = *board;
                (grid.all() - points).for_each(|point| isolated.set(point, Some(!side)));
                let zone = Zone { board: &isolated, points };
                if group.meets(board.stones(!side)) && zone.choices() <= MAX_EMPTY_POINTS {
                    let mut found = Reader { zone, grid, nodes, budget }.read();
                    if (found.seki & own).meets(open) {
                        found.owned = found
                            .owned
                            .map(|owned| owned & grid.flood(found.seki, found.seki | eyes));
                        self.amend(Self { critical: PointSet::EMPTY, ..found });
                    }
                }
            }
        }
    }

    fn amend(&mut self, later: Self) {
        let replaced = later.decided() | later.critical;
        for (owned, more) in self.owned.iter_mut().zip(later.owned) {
            *owned = (*owned - replaced) | more;
        }
        self.seki = (self.seki - replaced) | later.seki;
        self.critical = (self.critical - replaced) | later.critical;
    }
}

/// The stones that zones end at.
struct Walls<'a> {
    board: &'a Board,
    grid: Grid,
    /// Those that only playouts vouch for.
    firm: PointSet,
    safe: PointSet,
}

impl Walls<'_> {
    /// `zone` with the walls beside it that are short of liberties, and what lies behind those,
    /// as far as that makes at most so many empty points.
    fn widen(&self, zone: PointSet, most_empty: usize) -> PointSet {
        let Self { board, grid, firm, safe } = *self;
        let open = grid.all() - firm - safe;
        let beside = grid.adjacent(zone) & (firm - zone);
        let strings = Side::BOTH.map(|side| grid.flood(beside, board.stones(side)));
        let mut weak: Vec<_> = strings.into_iter().flat_map(|stones| grid.parts(stones)).collect();
        // Neutral points will be filled, so they keep no string alive.
        let lasting = |string: PointSet| {
            let theirs =
                if string.meets(board.stones(Side::Black)) { Side::White } else { Side::Black };
            (board.liberties(string) - board.liberties((firm | safe) & board.stones(theirs))).len()
        };
        weak.retain(|&string| lasting(string) < AMPLE_LIBERTIES);
        weak.sort_by_key(|&string| lasting(string));
        weak.into_iter().fold(zone, |zone, string| {
            let wider = grid.flood(zone, zone | string | open);
            if (Zone { board, points: wider }).choices() <= most_empty { wider } else { zone }
        })
    }
}

struct Reader<'a, 'b> {
    zone: Zone<'a>,
    grid: Grid,
    nodes: u64,
    budget: &'a mut NodeBudget<'b>,
}

impl Reader<'_, '_> {
    fn read(mut self) -> Proofs {
        let mut proofs = Proofs::default();
        let doomed = self.read_strings(&mut proofs);
        self.find_seki(doomed | proofs.critical, &mut proofs);
        self.award_enclosed(proofs.owned, doomed - proofs.seki, &mut proofs);
        proofs
    }

    /// Notes the living strings and the critical ones, and returns those that cannot be saved.
    fn read_strings(&mut self, proofs: &mut Proofs) -> PointSet {
        let Zone { board, points } = self.zone;
        let grid = self.grid;
        let mut doomed = PointSet::EMPTY;
        for side in Side::BOTH {
            for string in grid.parts(board.stones(side) & points) {
                match self.can_force(Goal::Capture, string, !side) {
                    Some(false) => proofs.owned[side.index()] |= string,
                    Some(true) => match self.can_force(Goal::Capture, string, side) {
                        Some(true) => doomed |= string,
                        Some(false) => proofs.critical |= string,
                        None => {}
                    },
                    None => {}
                }
            }
        }
        doomed
    }

    /// A living string that cannot be told from one in seki is left unproved.
    fn find_seki(&mut self, capturable: PointSet, proofs: &mut Proofs) {
        let Zone { board, points } = self.zone;
        let grid = self.grid;
        for side in Side::BOTH {
            for string in grid.parts(proofs.owned[side.index()]) {
                match self.can_force(Goal::Life, string, side) {
                    Some(false) => proofs.seki |= string,
                    Some(true) => {}
                    None => proofs.owned[side.index()] -= string,
                }
            }
        }
        let unsure = std::mem::take(&mut proofs.seki);
        for side in Side::BOTH {
            let (own, theirs) = (board.stones(side), board.stones(!side));
            for string in grid.parts(unsure & own) {
                let beside = grid.flood(string, string | ((grid.all() - own) & points));
                // Stones inside its eye are in the seki if to capture them would cost the group its
                // life. A string that has no partner at all is a sacrifice in a dead group's eye.
                let is_eye = |eye: &PointSet| (grid.adjacent(*eye) - *eye).is_within(unsure & own);
                let eyes =
                    grid.parts(beside - string).filter(is_eye).flatten().collect::<PointSet>();
                let group = grid.flood(string, (unsure & own) | (points - own));
                if group.meets(unsure & theirs) {
                    proofs.seki |= string;
                } else if eyes.meets(theirs)
                    && (group & theirs).is_within(capturable | proofs.owned[(!side).index()])
                {
                    proofs.seki |= string | (eyes & theirs);
                    proofs.owned[(!side).index()] |= eyes & theirs;
                    proofs.critical -= eyes;
                }
            }
        }
    }

    fn award_enclosed(&self, living: [PointSet; 2], doomed: PointSet, proofs: &mut Proofs) {
        let Zone { board, points } = self.zone;
        let grid = self.grid;
        for part in grid.parts(points - living[0] - living[1]) {
            let border = grid.adjacent(part) - part;
            let owns = |&side: &Side| {
                !border.is_empty()
                    && border.is_within(board.stones(side))
                    && (part & board.stones(!side)).is_within(doomed)
            };
            if let Some(owner) = Side::BOTH.into_iter().find(owns) {
                proofs.owned[owner.index()] |= part;
                proofs.critical -= part;
            }
        }
    }

    /// `None` if the search would take too long. Nobody has a ko threat, which is how Japanese rules
    /// settle life and death, and kills a bent four in the corner.
    fn can_force(&mut self, goal: Goal, string: PointSet, first: Side) -> Option<bool> {
        if self.budget.is_late() {
            return None;
        }
        self.budget.allow(self.nodes);
        let (zone, target) = (self.zone, string.first()?);
        let question = Question { zone, target, goal, first, ko: None, threats: 0 };
        let is_defended = zone.board.get(target) == Some(question.answer(self.budget).ok()?.winner);
        Some(is_defended == (goal == Goal::Life))
    }
}
