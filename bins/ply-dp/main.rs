//! `ply-dp`: coin games and sequence problems.

mod change;
mod coins;
mod compare;
mod list_file;
mod lists;
mod take_away;
mod units;

use std::fmt::Display;
use std::process::ExitCode;

use clap::Parser;

/// Solve coin games and sequence problems by dynamic programming
#[derive(Parser)]
#[command(name = "ply-dp")]
enum Command {
    Coins(coins::Solve),
    Play(coins::Play),
    TakeAway(take_away::Command),
    Change(change::Command),
    Lis(lists::Increasing),
    Subarray(lists::Subarray),
    Lcs(compare::Lcs),
    Edit(compare::EditDistance),
}

fn main() -> ExitCode {
    plywood::run(|command, context| {
        let output = context.output;
        match command {
            Command::Coins(command) => command.run(output),
            Command::Play(command) => return command.run(context),
            Command::TakeAway(command) => command.run(output),
            Command::Change(command) => command.run(output),
            Command::Lis(command) => command.run(output),
            Command::Subarray(command) => command.run(output),
            Command::Lcs(command) => command.files.run(&command, output),
            Command::Edit(command) => command.files.run(&command, output),
        }
        .map(|()| plywood::Outcome::Done)
    })
}

/// The items with a space between each two.
fn spaced(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

/// Reads an argument that counts coins.
fn whole_number(text: &str) -> Result<u64, String> {
    let expected = |_| format!("expected a whole number from 0 to {}, in digits alone", u64::MAX);
    text.trim().parse().map_err(expected)
}
