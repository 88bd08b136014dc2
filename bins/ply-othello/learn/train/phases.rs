//! The errors of the engine's evaluations, phase by phase.

use std::path::Path;

use anyhow::Result;
use plywood::{Context, grouped};
use plywood_chart::LineChart;
use plywood_files::write_atomic;
use plywood_othello_learn::PhaseError;
use serde_json::{Value, json};

use crate::learn::beside;

/// Prints the errors, and charts them beside `out`. Those of the `start` are in the same order, and
/// the last line of JSON also has the `facts`.
pub fn report(
    phases: &[PhaseError],
    overall: &PhaseError,
    start: Option<&[PhaseError]>,
    facts: Value,
    out: &Path,
    context: &Context,
) -> Result<()> {
    write_atomic(&beside(out, "curve.svg"), chart(phases).svg())?;
    let last_column = if start.is_some() { "  at the start" } else { "" };
    context
        .output
        .text(format_args!("empties  held out  training error  held-out error{last_column}"))?;
    let by_phase = phases.iter().map(|phase| {
        let (least, most) = phase.empties.clone().into_inner();
        (format!("{least}-{most}"), phase, json!({ "empties": [least, most] }))
    });
    for (index, (name, errors, mut json)) in
        by_phase.chain([("all".into(), overall, facts)]).enumerate()
    {
        let PhaseError { train_mae, test_mae, test_samples, .. } = *errors;
        json["train_mae"] = train_mae.into();
        json["test_mae"] = test_mae.into();
        json["test_samples"] = test_samples.into();
        let held_out = grouped(test_samples);
        let mut row = format!("{name:>7}  {held_out:>8}  {train_mae:14.2}  {test_mae:14.2}");
        if let Some(start) = start {
            json["start_mae"] = start[index].test_mae.into();
            row += &format!("  {:12.2}", start[index].test_mae);
        }
        context.output.result(&json, row)?;
    }
    Ok(())
}

fn chart(phases: &[PhaseError]) -> LineChart {
    let middle = |phase: &PhaseError| f64::from(phase.empties.start() + phase.empties.end()) / 2.0;
    LineChart::new("Error by phase", "empty squares", "mean error in discs")
        .line("training", phases.iter().map(|phase| (middle(phase), phase.train_mae)))
        .line("held out", phases.iter().map(|phase| (middle(phase), phase.test_mae)))
}
