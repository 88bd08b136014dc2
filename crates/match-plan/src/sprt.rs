//! The flags of the sequential test.

use std::str::FromStr;

use anyhow::{Result, ensure};
use clap::Args;
use plywood_arena::{Model, Sprt};

#[expect(missing_docs, reason = "clap would print them in the help")]
#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "Sequential test")]
pub struct TestFlags {
    /// Test whether the first player is ELO0 or ELO1 stronger
    #[arg(long, value_name = "ELO0,ELO1", value_parser = number_list::<f64, 2>, allow_hyphen_values = true)]
    sprt: Option<[f64; 2]>,

    /// The kind of Elo in the bounds: normalized or logistic [default: normalized]
    #[arg(long)]
    model: Option<Model>,

    /// The chance of accepting ELO1 when ELO0 is true [default: 0.05]
    #[arg(long, value_name = "P")]
    alpha: Option<f64>,

    /// The chance of accepting ELO0 when ELO1 is true [default: 0.05]
    #[arg(long, value_name = "P")]
    beta: Option<f64>,
}

impl TestFlags {
    /// The test, if one is asked for.
    pub fn sprt(&self) -> Result<Option<Sprt>> {
        let Some([elo0, elo1]) = self.sprt else {
            ensure!(self.alpha.or(self.beta).is_none(), "--alpha and --beta need --sprt");
            return Ok(None);
        };
        let [alpha, beta] =
            [self.alpha, self.beta].map(|it| it.unwrap_or(Sprt::DEFAULT_ERROR_RATE));
        let test = Sprt::new(elo0, elo1, self.model.unwrap_or_default())?;
        Ok(Some(test.with_error_rates(alpha, beta)?))
    }
}

/// Reads `N` numbers with commas between them, in brackets or not.
pub fn number_list<T: FromStr, const N: usize>(text: &str) -> Result<[T; N], String> {
    let items = text.trim_matches(['[', ']']).split(',').map(|item| item.trim().parse().ok());
    items.collect::<Option<Vec<T>>>().and_then(|items| items.try_into().ok()).ok_or_else(|| {
        let sort = if "0.5".parse::<T>().is_ok() { "numbers" } else { "counts" };
        format!("expected {N} {sort} with commas between them")
    })
}
