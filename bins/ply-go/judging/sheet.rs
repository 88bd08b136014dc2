//! A count as people read it.

use plywood_game::{Game, Side};
use plywood_go::{Board, Count, Go, Rules};
use plywood_go_engine::Tally;

use crate::wording::{counted, name, names, some_names};

/// The board with its dead stones and territory, and each side's sum.
pub fn sheet(go: &Go, board: &Board, tally: &Tally) -> String {
    let Tally { count, ending, open } = tally;
    let diagram = board.diagram(|point| {
        let mark = |marks: [&str; 2], side: Side| marks[side.index()].to_owned();
        let owns = |side: &Side| count.territory[side.index()].contains(point);
        match board.get(point) {
            Some(side) => count.dead.contains(point).then(|| mark(["x", "o"], side)),
            None if ending.iter().any(|&(_, added)| added == point) => Some("+".to_owned()),
            None => Side::BOTH.into_iter().find(owns).map(|side| mark(["b", "w"], side)),
        }
    });
    let mut text = format!("rules   {}", go.rules().set);
    for (label, points) in [("dead", count.dead), ("seki", count.seki)] {
        if !points.is_empty() {
            text += &format!("\n{label}    {}", names(go.size(), points));
        }
    }
    if !open.is_empty() {
        text += &format!("\nopen    {}", some_names(go.size(), *open));
    }
    let mut key = "x and o are dead stones; b and w are territory".to_owned();
    if !ending.is_empty() {
        let moves =
            ending.iter().map(|&(side, point)| format!("{side} {}", name(go.size(), point)));
        text += &format!("\nadded   {}", Vec::from_iter(moves).join(", "));
        key += "; + is a stone added for the count";
    }
    for side in Side::BOTH {
        text += &format!("\n{side}   {}", sum(go.rules(), count, side));
    }
    format!("{diagram}\n{key}\n\n{text}")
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
