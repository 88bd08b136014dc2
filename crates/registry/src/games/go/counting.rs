//! The dead stones, the territory and the ownership of a position, for a person to see.

use std::cell::LazyCell;

use plywood_game::{Game, Record, Side};
use plywood_go::{Board, Go, Point, PointSet};
use plywood_go_engine::{Assessment, Tally};

use crate::error::Error;
use crate::snapshot::{Snapshot, Totals, View};

pub(super) fn judge(
    record: &Record<Go>,
    view: &View,
    snapshot: &mut Snapshot,
) -> Result<(), Error> {
    let (go, position) = (record.game(), record.state());
    let (board, size) = (&position.board, go.size());
    let assessment = LazyCell::new(|| Assessment::new(go, position, view.seed));
    snapshot.prisoners = Some(totals(record.history().prisoners().map(|count| count as f64)));
    snapshot.ownership = view.ownership.then(|| {
        size.points_from_the_top().map(|point| assessment.ownership[point.index()]).collect()
    });
    // A territory means nothing until the borders are closed.
    if !position.is_over() {
        return Ok(());
    }

    let names = |points: PointSet| Vec::from_iter(points.map(|point| size.write_point(point)));
    let mut dead = assessment.dead;
    if go.rules().set.removes_dead_stones() {
        if let Some(names) = &view.dead {
            dead = names.iter().map(|name| stone(board, name)).collect::<Result<_, _>>()?;
        }
        if let Some(name) = &view.toggle {
            dead = board.toggle_dead(dead, stone(board, name)?);
        }
        snapshot.dead = Some(names(dead));
    }
    let Tally { count, ending, open } = assessment.tally_with(record, dead);
    snapshot.open = Some(names(open));
    snapshot.added = Some(ending.iter().map(|&(_, point)| size.write_point(point)).collect());
    for (cell, point) in snapshot.cells.iter_mut().zip(size.points_from_the_top()) {
        let holder =
            Side::BOTH.into_iter().find(|side| count.territory[side.index()].contains(point));
        let stone_scores = !count.dead.contains(point) && !go.rules().set.counts_prisoners();
        cell.scores_for = holder.or(cell.owner.filter(|_| stone_scores));
    }
    snapshot.totals = Some(totals(count.totals.map(Go::points)));
    snapshot.margin = Some(Go::points(count.margin()));
    Ok(())
}

fn stone(board: &Board, name: &str) -> Result<Point, Error> {
    let point = board.size().parse_point(name).map_err(Error::unusable)?;
    board
        .get(point)
        .and(Some(point))
        .ok_or_else(|| Error::unusable(format!("there is no stone at {name}")))
}

fn totals([black, white]: [f64; 2]) -> Totals {
    Totals { black, white }
}
