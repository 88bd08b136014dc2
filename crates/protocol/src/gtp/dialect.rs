use plywood_game::{Notation, Record, Side};
use plywood_go::{Go, KoRule, RuleSet, Rules};
use plywood_othello::{Othello, Position};

use super::words::colour;

/// A game that a [`GtpPlayer`](super::GtpPlayer) can play.
pub trait GtpGame: Notation {
    /// Whether programs are told of passes, and asked for a move when they can only pass.
    const SAYS_PASSES: bool;

    /// The commands that bring a program to the start of `record`, using no optional one but those
    /// that it `knows`; or else why it cannot be done.
    fn set_up_commands(
        record: &Record<Self>,
        knows: &dyn Fn(&str) -> bool,
    ) -> Result<Vec<String>, String>;
}

impl GtpGame for Othello {
    /// GRhino refuses a written pass, and every engine takes an omitted one.
    const SAYS_PASSES: bool = false;

    fn set_up_commands(
        record: &Record<Self>,
        knows: &dyn Fn(&str) -> bool,
    ) -> Result<Vec<String>, String> {
        let known = ["set_game Othello", "boardsize 8"].into_iter();
        let known = known.filter(|command| command.split(' ').next().is_some_and(knows));
        let mut commands: Vec<_> = known.chain(["clear_board"]).map(str::to_owned).collect();
        let start = Position::start_of(record);
        if start != Position::START {
            let setter =
                ["plywood-position", "grhino-setup_board"].into_iter().find(|it| knows(it));
            let setter = setter.ok_or(
                "has no command to start a game from a set position; use openings that are moves",
            )?;
            commands.push(format!("{setter} {start}"));
        }
        Ok(commands)
    }
}

impl GtpGame for Go {
    const SAYS_PASSES: bool = true;

    fn set_up_commands(
        record: &Record<Self>,
        knows: &dyn Fn(&str) -> bool,
    ) -> Result<Vec<String>, String> {
        let (size, rules) = (record.game().size(), record.game().rules());
        let board = match (size.width(), size.height()) {
            (width, height) if width == height => format!("boardsize {width}"),
            (width, height) if knows("rectangular_boardsize") => {
                format!("rectangular_boardsize {width} {height}")
            }
            _ => return Err("has no command for a board that is not square".to_owned()),
        };
        let mut commands = vec![board, "clear_board".to_owned()];
        commands.extend(rule_set_command(rules, knows));
        commands.push(format!("komi {}", rules.komi));
        if knows("plywood-rules") {
            commands.push(format!("plywood-rules {} {}", rules.ko, rules.suicide));
        }
        let start = record.states()[0].board;
        let handicap = start.stones(Side::Black);
        let is_handicap = handicap.len() >= 2 && handicap.len() == record.history().handicap;
        if is_handicap && start.stones(Side::White).is_empty() && knows("set_free_handicap") {
            let points: Vec<_> = handicap.map(|point| size.write_point(point)).collect();
            commands.push(format!("set_free_handicap {}", points.join(" ")));
            return Ok(commands);
        }
        // Every string of a position has a liberty, so putting its stones down captures none.
        for side in Side::BOTH {
            let stones = start.stones(side);
            commands
                .extend(stones.map(|it| format!("play {} {}", colour(side), size.write_point(it))));
        }
        Ok(commands)
    }
}

/// The most exact of the commands that name the rules, if the program knows any.
fn rule_set_command(rules: Rules, knows: &dyn Fn(&str) -> bool) -> Option<String> {
    if knows("plywood-rule-set") {
        Some(format!("plywood-rule-set {}", rules.set))
    } else if knows("kata-set-rules") {
        Some(format!("kata-set-rules {}", katago_rules(rules)))
    } else if knows("kgs-rules") {
        let name = match rules.set {
            RuleSet::TrompTaylor if rules.suicide => "new_zealand",
            RuleSet::NewZealand if rules.suicide => "new_zealand",
            RuleSet::TrompTaylor | RuleSet::NewZealand => "chinese",
            set => set.name(),
        };
        Some(format!("kgs-rules {name}"))
    } else {
        None
    }
}

/// KataGo's names stand for other ko and suicide rules than ours, so each part is spelt out.
fn katago_rules(rules: Rules) -> serde_json::Value {
    let by_territory = rules.set.counts_prisoners();
    serde_json::json!({
        "ko": match rules.ko {
            KoRule::None | KoRule::Simple => "SIMPLE",
            KoRule::Situational => "SITUATIONAL",
            KoRule::Positional => "POSITIONAL",
        },
        "scoring": if by_territory { "TERRITORY" } else { "AREA" },
        "tax": if by_territory { "SEKI" } else { "NONE" },
        "suicide": rules.suicide,
        "hasButton": false,
        "whiteHandicapBonus": match rules.set {
            RuleSet::Chinese => "N",
            RuleSet::Aga => "N-1",
            _ => "0",
        },
        "friendlyPassOk": rules.set.removes_dead_stones(),
    })
}
