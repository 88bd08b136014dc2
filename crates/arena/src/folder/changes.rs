//! How the settings of a command may differ from those of its folder.

use std::fmt::Display;
use std::time::Duration;

use crate::{Entrant, Settings, TimeControl, Tournament};

/// What to tell a user whose player has changed on purpose.
pub(super) const CHANGE_ADVICE: &str =
    "To count the games of both as one player's, give --allow-changed-players";

/// The settings with which a folder that has `stored` goes on when `wanted` is asked for: with
/// more games or more players, but nothing else changed. Or else a phrase for each difference.
pub(super) fn extended(stored: &Settings, wanted: &Settings) -> Result<Settings, Vec<String>> {
    let mut next = stored.clone();
    next.games = stored.games.max(wanted.games);
    // Two players meet in the same way in either.
    if stored.players.len() == 2 && wanted.players.len() > 2 {
        next.tournament = wanted.tournament;
    }
    if wanted.players.len() > stored.players.len() {
        next.earlier_stages = stored.stages().collect();
        for newcomer in &wanted.players[stored.players.len()..] {
            next.enter(newcomer.clone());
        }
    }
    for (ours, theirs) in next.players.iter_mut().zip(&wanted.players) {
        let has_moved = ours.spec != theirs.spec && ours.changes(theirs).is_empty();
        if ours.has_text_of(theirs) && (wanted.allow_changed_players || has_moved) {
            ours.replace_by(theirs);
        }
        ours.complete_from(theirs);
    }
    let wanted = Settings { earlier_stages: next.earlier_stages.clone(), ..wanted.clone() };
    let found = differences(&next, &wanted);
    if found.is_empty() { Ok(next) } else { Err(found) }
}

/// Names each setting that `theirs` has otherwise, as "the seed is 1, not 2".
pub(super) fn differences(ours: &Settings, theirs: &Settings) -> Vec<String> {
    let mut found = Differences(Vec::new());
    found.compare("the game", &ours.game, &theirs.game);
    if ours.game == theirs.game {
        let added = theirs.rules.keys().filter(|&rule| !ours.rules.contains_key(rule));
        for rule in ours.rules.keys().chain(added) {
            found.compare(rule, or_unset(ours.rules.get(rule)), or_unset(theirs.rules.get(rule)));
        }
    }
    found.compare("the number of players", ours.players.len(), theirs.players.len());
    for (number, (our, their)) in (1..).zip(ours.players.iter().zip(&theirs.players)) {
        found.compare_players(number, our, their);
    }
    if ours.earlier_stages != theirs.earlier_stages {
        found.0.push("the players joined at other times".to_owned());
    }
    for ((name, our), (_, their)) in facts(ours).into_iter().zip(facts(theirs)) {
        found.compare(name, our, their);
    }
    found.compare_time("the", &ours.time_control, &theirs.time_control);
    found.0
}

/// The settings that are a few words each.
fn facts(settings: &Settings) -> [(&'static str, String); 10] {
    let tournament = match settings.tournament {
        Tournament::RoundRobin => "a round robin",
        Tournament::Gauntlet => "a gauntlet",
    };
    let games =
        if settings.is_open_ended() { "unlimited".to_owned() } else { settings.games.to_string() };
    let adjudication = &settings.adjudication;
    [
        ("the tournament", tournament.to_owned()),
        ("the number of games", games),
        ("the set of openings", format!("{:?}", settings.openings)),
        ("the seed", settings.seed.to_string()),
        ("the SPRT", or_unset(settings.sprt.map(|test| test.in_full()))),
        ("the shard", settings.shard.to_string()),
        ("the number of empties that are solved", or_unset(adjudication.empties)),
        ("the score that decides a game", or_unset(adjudication.score)),
        ("the win rate that decides a game", or_unset(adjudication.win_rate)),
        ("the number of moves that must agree", adjudication.moves.to_string()),
    ]
}

struct Differences(Vec<String>);

impl Differences {
    fn compare<T: PartialEq + Display>(&mut self, name: &str, ours: T, theirs: T) {
        if ours != theirs {
            self.0.push(format!("{name} is {ours}, not {theirs}"));
        }
    }

    fn compare_players(&mut self, number: usize, ours: &Entrant, theirs: &Entrant) {
        let quoted = |text: &str| format!("\"{}\"", text.replace(char::is_control, " "));
        if !ours.has_text_of(theirs) {
            return self.compare(
                &format!("player {number}"),
                quoted(&ours.spec),
                quoted(&theirs.spec),
            );
        }
        let name = &ours.name;
        // A program may give another name today, and a name that is a text has the paths in it.
        if !ours.takes_own_name && !theirs.takes_own_name && ours.portable_spec.is_none() {
            self.compare(
                &format!("the name of player {number}"),
                quoted(name),
                quoted(&theirs.name),
            );
        }
        self.0.extend(ours.changes(theirs));
        let [our_time, their_time] =
            [ours, theirs].map(|player| player.time_control.unwrap_or_default());
        self.compare_time(&format!("{name}'s"), &our_time, &their_time);
    }

    fn compare_time(&mut self, owner: &str, ours: &TimeControl, theirs: &TimeControl) {
        let shown = |time: Option<Duration>| or_unset(time.map(in_seconds));
        for (name, our, their) in [
            ("move time", ours.move_time, theirs.move_time),
            ("game time", ours.game_time, theirs.game_time),
            ("increment", Some(ours.increment), Some(theirs.increment)),
            ("time margin", Some(ours.time_margin), Some(theirs.time_margin)),
        ] {
            self.compare(&format!("{owner} {name}"), shown(our), shown(their));
        }
    }
}

fn in_seconds(time: Duration) -> String {
    format!("{} s", time.as_secs_f64())
}

fn or_unset(value: Option<impl Display>) -> String {
    value.map_or_else(|| "unset".to_owned(), |value| value.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::tests::between;

    #[test]
    fn a_match_may_grow_but_not_shrink_or_change() {
        let grown = extended(&between("ab", 2), &between("abc", 4)).unwrap();
        assert_eq!((grown.players.len(), grown.games, grown.earlier_stages.len()), (3, 4, 1));
        assert_eq!(extended(&grown, &between("abc", 4)).as_ref(), Ok(&grown));
        assert_eq!(
            extended(&grown, &between("ax", 2)).unwrap_err(),
            [
                "the number of players is 3, not 2",
                r#"the name of player 2 is "b", not "x""#,
                "the number of games is 4, not 2"
            ]
        );
    }
}
