//! A count as people read it.

use std::fmt::{self, Display};

use plywood_game::{Game, Side};
use plywood_go::{Board, Count, Go, PointSet};

use crate::reading::diagram::{labelled, name};
use crate::wording::counted;

/// The board with its dead stones and territory, and each side's sum.
pub struct Sheet<'a> {
    pub go: &'a Go,
    pub board: &'a Board,
    pub count: &'a Count,
}

impl Sheet<'_> {
    fn diagram(&self) -> String {
        labelled(self.board, |point| {
            let mark = |marks: [&str; 2], side: Side| marks[side.index()].to_owned();
            let owns = |side: &Side| self.count.territory[side.index()].contains(point);
            match self.board.get(point) {
                Some(side) => self.count.dead.contains(point).then(|| mark(["x", "o"], side)),
                None => Side::BOTH.into_iter().find(owns).map(|side| mark(["b", "w"], side)),
            }
        })
    }

    fn sum(&self, side: Side) -> String {
        let (count, rules) = (self.count, self.go.rules());
        let mut terms = vec![format!("{} territory", count.territory[side.index()].len())];
        terms.push(if rules.set.counts_prisoners() {
            counted(count.prisoners[side.index()], "prisoner")
        } else {
            counted(count.stones[side.index()], "stone")
        });
        if side == Side::White {
            terms.push(format!("{} komi", rules.komi));
            terms.extend(
                (count.compensation > 0).then(|| format!("{} handicap", count.compensation)),
            );
        }
        format!("{} = {}", terms.join(" + "), Go::points(count.totals[side.index()]))
    }

    fn list(&self, points: PointSet) -> String {
        points.map(|point| name(self.go.size(), point)).collect::<Vec<_>>().join(" ")
    }
}

impl Display for Sheet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}\nx and o are dead stones; b and w are territory\n", self.diagram())?;
        writeln!(f, "rules   {}", self.go.rules().set)?;
        for (label, points) in [("dead", self.count.dead), ("seki", self.count.seki)] {
            if !points.is_empty() {
                writeln!(f, "{label}    {}", self.list(points))?;
            }
        }
        write!(f, "Black   {}\nWhite   {}", self.sum(Side::Black), self.sum(Side::White))
    }
}
