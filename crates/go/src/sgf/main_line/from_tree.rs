//! What the properties of a tree say was played.

use plywood_game::{NotationError, Side};

use super::{MainLine, Step, content};
use crate::sgf::error::SgfError;
use crate::sgf::komi::parse_komi;
use crate::sgf::properties::{parse_move, parse_points, parse_side, parse_size};
use crate::sgf::tree::{Node, Tree, Value};
use crate::{Komi, PointSet, RuleSet, Size};

const USUAL_SIZE: Size = Size::new(19, 19).unwrap();

impl MainLine {
    /// Reads the main line of a tree.
    pub fn from_tree(tree: &Tree) -> Result<Self, SgfError> {
        if let Some(game) = tree.fact("GM").filter(|game| game.text.trim() != "1") {
            return Err(refusal(game, "GM", NotationError::new(&game.text, "1, which is Go")));
        }
        let size = tree.fact("SZ").map_or(Ok(USUAL_SIZE), |size| read(size, parse_size))?;
        let mut line = Self { rules: tree.info("RU").map(str::to_owned), ..Self::new(size) };
        for node in tree.main_line() {
            line.add_node(node)?;
        }
        if let Some(text) = tree.info("HA") {
            line.read_handicap(text)?;
        }
        line.read_komi(tree);
        Ok(line)
    }

    fn read_komi(&mut self, tree: &Tree) {
        let Some(text) = tree.info("KM") else { return };
        let mut programs = tree.main_line().flat_map(|node| node.values("AP"));
        let is_from_fox = programs.any(|name| name.starts_with("foxwq"));
        let Some(stated) = parse_komi(text, is_from_fox) else {
            let cause = NotationError::new(text, "whole or half points, such as 6.5");
            let refusal = content("KM", cause);
            self.warnings.push(format!("{refusal}; it is left out"));
            self.stated_komi = Err(refusal);
            return;
        };
        self.set_komi(stated.komi);
        // On Fox a game with no komi has a handicap of at least 1.
        if is_from_fox && stated.komi == Komi::default() && tree.info("HA") == Some("0") {
            let rules = self.rules().ok().flatten().unwrap_or(RuleSet::Japanese.rules());
            self.set_komi(rules.komi);
            self.implied_rules = Some(rules);
            let komi = rules.komi;
            self.warnings.push(format!("Fox writes KM[0] for an even game, so the komi is {komi}"));
        } else if stated.goes_with_territory() {
            self.implied_rules = Some(RuleSet::Japanese.rules());
        }
    }

    /// `HA` should only count stones that `AB` places, but some programs leave those to the
    /// reader, and others write them as Black's first moves.
    fn read_handicap(&mut self, text: &str) -> Result<(), SgfError> {
        let Ok(stones) = text.parse::<usize>() else {
            let cause = NotationError::new(text, "a number of stones");
            self.warnings.push(format!("HA: {cause}; it is left out"));
            return Ok(());
        };
        if stones < 2 {
            return Ok(());
        }
        let is_black_set_up = |step: &Step| matches!(step, Step::Put(_, Some(Side::Black)));
        let opening_run = self.moves().take_while(|&(side, _)| side == Side::Black).count();
        let black_set_up = self.steps.iter().filter_map(|step| match *step {
            Step::Put(points, Some(Side::Black)) => Some(points.len()),
            _ => None,
        });
        let placed = black_set_up.sum::<usize>() + opening_run;
        if placed >= stones {
            self.handicap = Some(stones);
            if self.steps.iter().all(is_black_set_up) {
                self.push(Step::Turn(Side::White))?;
            }
        } else if let Some(points) = self.size.fixed_handicap(stones).filter(|_| placed == 0) {
            self.handicap = Some(stones);
            self.steps.splice(..0, [Step::Put(points, Some(Side::Black)), Step::Turn(Side::White)]);
            self.warnings
                .push(format!("HA[{stones}] has no stones, so they go on the star points"));
        } else {
            self.warnings.push(format!("HA[{stones}] has too few stones, so it is left out"));
        }
        Ok(())
    }

    fn add_node(&mut self, node: &Node) -> Result<(), SgfError> {
        let size = self.size;
        let crosses = node.values("MA").filter_map(|text| parse_points(text, size).ok());
        let crosses: PointSet = crosses.flatten().collect();
        for (name, stone) in [("AE", None), ("AB", Some(Side::Black)), ("AW", Some(Side::White))] {
            let mut points = PointSet::EMPTY;
            for value in node.named(name) {
                points |= read(value, |text| parse_points(text, size))?;
            }
            if !points.is_empty() {
                self.push(Step::Put(points, stone))?;
                if stone.is_some() && self.marked.is_none() && self.moves().next().is_none() {
                    self.marked = (points & crosses).first();
                }
            }
        }
        if let Some(side) = node.named("PL").find(|side| !side.text.trim().is_empty()) {
            self.push(Step::Turn(read(side, parse_side)?))?;
        }
        for value in &node.values {
            let side = match value.name.as_str() {
                "B" => Side::Black,
                "W" => Side::White,
                _ => continue,
            };
            let place = || format!("move {}", self.moves().count() + 1);
            let mv = parse_move(&value.text, size).map_err(|it| refusal(value, &place(), it))?;
            self.play(side, mv)?;
        }
        Ok(())
    }
}

fn read<T>(value: &Value, parse: impl Fn(&str) -> Result<T, NotationError>) -> Result<T, SgfError> {
    parse(value.text.trim()).map_err(|cause| refusal(value, &value.name, cause))
}

fn refusal(value: &Value, place: &str, cause: NotationError) -> SgfError {
    match value.line {
        Some(line) => content(&format!("line {line}: {place}"), cause),
        None => content(place, cause),
    }
}
