//! A count as people read it.

use plywood_game::{Game, Side};
use plywood_go::{Board, Count, Go, Rules};

use crate::wording::{counted, name};

/// The board with its dead stones and territory, and each side's sum.
pub fn sheet(go: &Go, board: &Board, count: &Count) -> String {
    let diagram = board.diagram(|point| {
        let mark = |marks: [&str; 2], side: Side| marks[side.index()].to_owned();
        let owns = |side: &Side| count.territory[side.index()].contains(point);
        match board.get(point) {
            Some(side) => count.dead.contains(point).then(|| mark(["x", "o"], side)),
            None => Side::BOTH.into_iter().find(owns).map(|side| mark(["b", "w"], side)),
        }
    });
    let mut text = format!("rules   {}", go.rules().set);
    for (label, points) in [("dead", count.dead), ("seki", count.seki)] {
        if !points.is_empty() {
            let names: Vec<_> = points.map(|point| name(go.size(), point)).collect();
            text += &format!("\n{label}    {}", names.join(" "));
        }
    }
    for side in Side::BOTH {
        text += &format!("\n{side}   {}", sum(go.rules(), count, side));
    }
    format!("{diagram}\nx and o are dead stones; b and w are territory\n\n{text}")
}

fn sum(rules: Rules, count: &Count, side: Side) -> String {
    let mut terms = vec![format!("{} territory", count.territory[side.index()].len())];
    terms.push(if rules.set.counts_prisoners() {
        counted(count.prisoners[side.index()], "prisoner")
    } else {
        counted(count.stones[side.index()], "stone")
    });
    if side == Side::White {
        terms.push(format!("{} komi", rules.komi));
        terms.extend((count.compensation > 0).then(|| format!("{} handicap", count.compensation)));
    }
    format!("{} = {}", terms.join(" + "), Go::points(count.totals[side.index()]))
}
