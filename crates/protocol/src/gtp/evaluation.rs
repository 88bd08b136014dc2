//! What a program thinks of its move, which plain GTP has no words for.

use plywood_game::{Candidate, Value};

/// Plays as `genmove` does, and first lists the moves that were searched.
pub(super) const KATAGO_GENMOVE: &str = "kata-genmove_analyze";

/// Asks about the last `genmove`.
pub(super) const LAST_MOVE: &str = "plywood-evaluation";

/// The move of a reply to [`KATAGO_GENMOVE`], and the last that the reply says about that move.
pub(super) fn split_analysis(reply: &str) -> (&str, &str) {
    let (analysis, played) = reply.rsplit_once("play ").unwrap_or(("", reply));
    let played = played.trim();
    let mut accounts = analysis.rsplit("info move ");
    let account = accounts.find(|account| account.split(' ').next() == Some(played));
    (played, account.unwrap_or_default())
}

/// Reads names that are each followed by a number. A score is preferred to a win rate.
pub(super) fn read<M>(mv: M, account: &str) -> Candidate<M> {
    let number = |name: &str| {
        let mut words = account.split_whitespace().skip_while(|&word| word != name);
        words.nth(1)?.parse::<f64>().ok().filter(|number| number.is_finite())
    };
    let score = number("score").or_else(|| number("scoreLead"));
    let win_rate = number("winrate").filter(|share| (0.0..=1.0).contains(share));
    let heuristic = number("heuristic").map(Value::Heuristic);
    Candidate {
        value: score.map(Value::Estimate).or(win_rate.map(Value::WinRate)).or(heuristic),
        depth: number("depth").map_or(0, |depth| depth as u32),
        ..Candidate::bare(mv)
    }
}

/// The reply to [`LAST_MOVE`].
pub(super) fn write<M>(choice: &Candidate<M>) -> String {
    let value = choice.value.map(|value| match value {
        Value::Exact(margin) | Value::Estimate(margin) => format!("score {margin}"),
        Value::Heuristic(value) => format!("heuristic {value}"),
        Value::WinRate(share) => format!("winrate {share}"),
    });
    let depth = (choice.depth > 0).then(|| format!("depth {}", choice.depth));
    value.into_iter().chain(depth).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_score_is_that_of_the_move_that_was_played() {
        let reply = "info move E5 winrate 0.5 scoreLead 9 pv E5\n\
                     info move E5 scoreLead 1.5 pv E5 C3 info move C3 scoreLead -2 pv C3\nplay E5";
        let (played, account) = split_analysis(reply);
        assert_eq!((played, read((), account).value), ("E5", Some(Value::Estimate(1.5))));
        assert_eq!(split_analysis("play resign"), ("resign", ""));
    }
}
