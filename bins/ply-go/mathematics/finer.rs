//! `count --by-stones` and `count --up-to-symmetry`.

use anyhow::Result;
use num_bigint::BigUint;
use plywood::{Outcome, Output, Progress};
use plywood_go_count::{Classes, Memory, Rectangle, count_by_stones, count_up_to_symmetry};

use super::count::count_json;

pub fn by_stones(
    board: Rectangle,
    limit: Memory,
    as_b_file: bool,
    output: Output,
) -> Result<Outcome> {
    let progress = Progress::new(0, "sweeps");
    let counts = count_by_stones(board, limit, |done, all| progress.set(done, all))?;
    drop(progress);
    if as_b_file {
        (0..)
            .zip(&counts)
            .try_for_each(|(stones, count)| output.text(format_args!("{stones} {count}")))?;
        return Ok(Outcome::Done);
    }
    let legal: BigUint = counts.iter().sum();
    let mut json = count_json(board, &legal);
    json["by_stones"] = counts.iter().map(BigUint::to_string).collect();
    let rows = counts.iter().enumerate().map(|(stones, count)| format!("{stones:>6}  {count}\n"));
    let rows: String = rows.collect();
    output.result(&json, format_args!("stones  legal positions\n{rows}   all  {legal}"))?;
    Ok(Outcome::Done)
}

pub fn up_to_symmetry(board: Rectangle, output: Output) -> Result<Outcome> {
    let spinner = Progress::open_ended();
    let Classes { legal, up_to_symmetry, up_to_symmetry_and_colors, .. } =
        count_up_to_symmetry(board)?;
    drop(spinner);
    let mut json = count_json(board, &legal);
    json["up_to_symmetry"] = up_to_symmetry.to_string().into();
    json["up_to_symmetry_and_colors"] = up_to_symmetry_and_colors.to_string().into();
    let text = format_args!(
        "legal positions             {legal}\n\
         up to symmetry              {up_to_symmetry}\n\
         up to symmetry and colours  {up_to_symmetry_and_colors}"
    );
    output.result(&json, text)?;
    Ok(Outcome::Done)
}
