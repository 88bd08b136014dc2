//! What `count` and `merge` print.

use std::io;

use num_bigint::BigUint;
use plywood::Output;
use plywood_chart::TextTable;
use plywood_go_count::{Classes, Magnitude, Rectangle};
use serde_json::json;

use super::percent;

pub fn print_count(output: Output, board: Rectangle, legal: &BigUint) -> io::Result<()> {
    let in_full = |number: &BigUint| format!("{number} ({:.5})", Magnitude::from(number));
    let text = format_args!(
        "legal positions  {}\n{:15}  {}\nlegal share      {}",
        in_full(legal),
        format!("3^{}", board.area()),
        in_full(&board.colorings()),
        percent(board.share(legal.into()))
    );
    output.result(&count_json(board, legal), text)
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
    json!({
        "m": board.width(),
        "n": board.length(),
        "legal": legal.to_string(),
        "colorings": board.colorings().to_string(),
        "fraction": board.share(legal.into()).value(),
    })
}
