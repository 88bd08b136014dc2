//! What `count` and `merge` print.

use std::io;

use num_bigint::BigUint;
use plywood::Output;
use plywood_chart::TextTable;
use plywood_go_count::{Classes, Graph, Magnitude, Rectangle, colorings, share};
use serde_json::json;

use super::percent;

pub fn print_count(output: Output, board: Rectangle, legal: &BigUint) -> io::Result<()> {
    output.result(&count_json(board, legal), describe_count(legal, board.area()))
}

pub fn print_graph_count(output: Output, graph: &Graph, legal: &BigUint) -> io::Result<()> {
    let free = graph.free_points() as u64;
    let mut json = share_json(legal, free);
    json["points"] = graph.points().into();
    output.result(&json, describe_count(legal, free))
}

/// The line that says in how many ways so many points can be coloured.
pub fn describe_colorings(points: u64) -> String {
    format!("{:15}  {}", format!("3^{points}"), in_full(&colorings(points)))
}

fn describe_count(legal: &BigUint, points: u64) -> String {
    if *legal == BigUint::ZERO {
        return format!("legal positions  0\n{}", describe_colorings(points));
    }
    let (all, share) = (describe_colorings(points), percent(share(legal.into(), points)));
    format!("legal positions  {}\n{all}\nlegal share      {share}", in_full(legal))
}

fn in_full(number: &BigUint) -> String {
    format!("{number} ({:.5})", Magnitude::from(number))
}

/// `widths` has the counts of each length, for each width from 1.
pub fn print_table(output: Output, widths: &[Vec<BigUint>]) -> io::Result<()> {
    let mut table = TextTable::new("rrl", ["board", "share", "legal positions"]);
    for (width, counts) in (1..).zip(widths) {
        for (length, legal) in (1..).zip(counts).filter(|&(length, _)| length >= width) {
            let board = Rectangle::new(width, length).expect("no side is 0");
            table.row(&[&board, &percent(board.share(legal.into())), legal]);
            output.json(&count_json(board, legal))?;
        }
    }
    output.text(table)
}

pub fn print_by_stones(output: Output, board: Rectangle, counts: &[BigUint]) -> io::Result<()> {
    let legal: BigUint = counts.iter().sum();
    let mut json = count_json(board, &legal);
    json["by_stones"] = counts.iter().map(BigUint::to_string).collect();
    let mut table = TextTable::new("rl", ["stones", "legal positions"]);
    counts.iter().enumerate().for_each(|(stones, count)| table.row(&[&stones, count]));
    table.row(&[&"all", &legal]);
    output.result(&json, table)
}

pub fn print_classes(output: Output, board: Rectangle, classes: Classes) -> io::Result<()> {
    let Classes { legal, up_to_symmetry, up_to_symmetry_and_colors } = classes;
    let mut json = count_json(board, &legal);
    json["up_to_symmetry"] = up_to_symmetry.to_string().into();
    json["up_to_symmetry_and_colors"] = up_to_symmetry_and_colors.to_string().into();
    let text = format_args!(
        "legal positions             {legal}\n\
         up to symmetry              {up_to_symmetry}\n\
         up to symmetry and colours  {up_to_symmetry_and_colors}"
    );
    output.result(&json, text)
}

/// An OEIS b-file, whose terms are numbered from `first`.
pub fn print_b_file<'a>(
    output: Output,
    first: usize,
    terms: impl IntoIterator<Item = &'a BigUint>,
) -> io::Result<()> {
    (first..).zip(terms).try_for_each(|(index, term)| output.text(format_args!("{index} {term}")))
}

fn count_json(board: Rectangle, legal: &BigUint) -> serde_json::Value {
    let mut json = share_json(legal, board.area());
    json["m"] = board.width().into();
    json["n"] = board.length().into();
    json
}

fn share_json(legal: &BigUint, points: u64) -> serde_json::Value {
    json!({
        "legal": legal.to_string(),
        "colorings": colorings(points).to_string(),
        "fraction": share(legal.into(), points).value(),
    })
}
