//! A result as SGF's `RE` has it, such as `B+2.5`, `W+R` or `0`.

use plywood_game::{EndedBy, NotationError, Side};

use crate::details::RecordedResult;

pub(super) fn write(result: RecordedResult) -> String {
    let Some(winner) = result.winner else { return "0".to_owned() };
    let how = match result.ending {
        EndedBy::Resignation => "R".to_owned(),
        EndedBy::Timeout => "T".to_owned(),
        EndedBy::Forfeit => "F".to_owned(),
        _ => result.lead.map(|lead| lead.abs().to_string()).unwrap_or_default(),
    };
    format!("{}+{how}", ["B", "W"][winner.index()])
}

/// The result, unless the text says that there is none.
pub(super) fn parse(text: &str) -> Result<Option<RecordedResult>, NotationError> {
    match text.to_lowercase().as_str() {
        "" | "?" | "void" | "unknown" | "unfinished" => Ok(None),
        "0" | "draw" | "jigo" => Ok(Some(RecordedResult::new(0.0, EndedBy::Normal))),
        win => parse_win(win)
            .or_else(|| parse_japanese_win(win))
            .map(Some)
            .ok_or_else(|| NotationError::new(text, "a result such as B+2.5, W+R or 0")),
    }
}

/// Black's margin, or 1 or -1 for a win by no stated lead.
pub(crate) fn recorded_margin(text: &str) -> Option<f64> {
    Some(parse(text).ok()??.margin(1.0))
}

fn parse_win(text: &str) -> Option<RecordedResult> {
    let (winner, how) = text.split_once('+').unwrap_or((text, ""));
    let winner = match winner.trim() {
        "b" | "black" => Side::Black,
        "w" | "white" => Side::White,
        _ => return None,
    };
    let is_lead = |lead: &f64| lead.is_finite() && *lead >= 0.0;
    let (lead, ending) = match how.trim() {
        "" => (None, EndedBy::Normal),
        "r" | "res" | "resign" | "resignation" => (None, EndedBy::Resignation),
        "t" | "time" | "timeout" => (None, EndedBy::Timeout),
        "f" | "forfeit" | "illegal" | "repetition" => (None, EndedBy::Forfeit),
        lead => (Some(lead.replace(',', ".").parse().ok().filter(is_lead)?), EndedBy::Normal),
    };
    Some(RecordedResult { winner: Some(winner), lead, ending })
}

/// As in 黒中押し勝ち, Black wins by resignation, or 白2目半勝ち, White by two points and a half.
fn parse_japanese_win(text: &str) -> Option<RecordedResult> {
    let won_by = |colour, letter| Some((letter, text.split_once(colour)?.1));
    let (winner, how) = won_by('黒', 'b').or_else(|| won_by('白', 'w'))?;
    let how = match how.split_once('勝')?.0.trim() {
        "中押" | "中押し" => "r".to_owned(),
        "時間切れ" => "t".to_owned(),
        "半目" => "0.5".to_owned(),
        points => points.replace("目半", ".5").replace('目', ""),
    };
    parse_win(&format!("{winner}+{how}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_is_written_in_its_usual_spelling() {
        for (spellings, usual) in [
            ("B+R|b+resign|Black + Resignation|257手完, 黒中押し勝ち", "B+R"),
            ("W+T|W+Time", "W+T"),
            ("B+F|B+Forfeit|B+Illegal", "B+F"),
            ("W+2.5|W+2,50|白2目半勝ち", "W+2.5"),
            ("W+|W", "W+"),
            ("0|Draw|Jigo", "0"),
        ] {
            for text in spellings.split('|') {
                assert_eq!(write(parse(text).unwrap().unwrap()), usual, "{text}");
            }
        }
        assert_eq!(parse("Void"), Ok(None));
        assert!(["B+NaN", "W+-3", "X+R"].iter().all(|text| parse(text).is_err()));
    }
}
