//! Dead stones at the end of a match's games of Go.

use serde_json::{Value, json};

use super::log;
use crate::common::{Folder, binary};

/// Black walls off five columns of seven, and White leaves a dead stone there, at B4.
const OPENING: &str = "e1 f1 e2 f2 e3 f3 e4 f4 e5 f5 e6 f6 e7 f7 c4 b4 b5 g4 b3";

/// It only ever passes, calls the stones of its arguments dead, and notes what it is told.
const PASSER: &str = r#"while read -r command rest; do
    echo "$command $rest" >>told
    case $command in
    list_commands) printf '= final_status_list\nkgs-rules\n\n' ;;
    genmove) printf '= pass\n\n' ;;
    final_status_list) printf '= %s\n\n' "$*" ;;
    *) printf '=\n\n' ;;
    esac
done"#;

/// The report of one game from that opening, and its line in the log.
fn play(folder: &Folder, players: &str, flags: &str) -> (String, Value) {
    folder.write("opening", OPENING);
    folder.write("passer.sh", PASSER);
    let terms = "--size 7 --games 1 --openings opening --out match";
    let report = folder.text(&format!("ply-match run go {players} {terms} {flags}"));
    (report, log(folder, "match").remove(0))
}

const TWO_WHO_AGREE: &str = "'gtp:cmd=sh passer.sh B4' 'gtp:cmd=sh passer.sh b4'";

#[test]
fn the_stones_that_both_call_dead_are_taken_off() {
    for rules in ["chinese", "aga", "japanese"] {
        let folder = Folder::new();
        let (_, game) = play(&folder, TWO_WHO_AGREE, &format!("--rules {rules}"));
        assert_eq!([&game["margin"], &game["scoring"]["dead"]], [&json!(13.5), &json!(["b4"])]);
        let told = std::fs::read_to_string(folder.path("told")).unwrap();
        assert!(told.contains(&format!("kgs-rules {rules}")), "{told}");
        assert!(folder.text("ply-match export match").contains("RE[B+13.5]"));
    }
}

#[test]
fn by_default_the_dead_stones_are_taken_off() {
    let (report, game) = play(&Folder::new(), TWO_WHO_AGREE, "");
    assert!(game["margin"] == 13.5 && report.contains("rules chinese"), "{report}");
}

#[test]
fn a_folder_whose_stones_all_counted_resumes_so() {
    let run = "run go uct:playouts=20 random --size 3 --komi 0.5 --opening-moves 0 --game-time 60";
    for rules in ["", "--rules tromp-taylor"] {
        let folder = Folder::new();
        let settings = include_str!("../fixtures/matches/format-1/match.json");
        std::fs::create_dir(folder.path("m")).unwrap();
        folder.write("m/match.json", settings);
        folder.write("m/games.jsonl", include_str!("../fixtures/matches/format-1/games.jsonl"));
        let report = folder.text(&format!("ply-match {run} {rules} --games 6 --out m"));
        assert!(report.starts_with("go (ko positional, komi 0.5, size 3x3, suicide forbidden): 6"));
        assert_eq!(folder.text("ply-match export m").matches("RU[Tromp-Taylor]").count(), 6);
        folder.refuses(&format!("ply-match {run} --rules chinese --games 6 --out m"), &["rules"]);
    }
}

#[test]
fn under_tromp_taylor_they_count_and_the_report_says_what_that_changed() {
    let (report, game) = play(&Folder::new(), TWO_WHO_AGREE, "--rules tromp-taylor");
    assert!(report.contains("suicide allowed"), "{report}");
    assert_eq!([&game["margin"], &game["scoring"]["margin_without_dead"]], [-12.5, 13.5]);
    assert!(report.contains("changed the winner of 1 of 1") && report.contains("--rules chinese"));
}

#[test]
fn a_disputed_stone_is_captured_and_that_costs_no_point() {
    let over_gtp =
        format!("'gtp:cmd={} gtp --player engine:playouts=200'", binary("ply-go").display());
    for (black, rules) in [("engine:playouts=200", "chinese"), (&over_gtp, "japanese")] {
        let players = format!("{black} 'gtp:cmd=sh passer.sh'");
        let (_, game) = play(&Folder::new(), &players, &format!("--rules {rules}"));
        let played_on =
            if rules == "japanese" { &game["scoring"]["confirmation"] } else { &game["moves"] };
        assert!(played_on.as_array().unwrap().contains(&json!("a4")), "{game}");
        assert_eq!([&game["margin"], &game["scoring"]["resumed_after"]], [13.5, 19.0], "{game}");
    }
}

#[test]
fn the_judge_decides_for_players_that_neither_agree_nor_capture() {
    let players = "'gtp:cmd=sh passer.sh B4' 'gtp:cmd=sh passer.sh C4'";
    let (_, game) = play(&Folder::new(), players, "--rules chinese");
    assert_eq!([&game["margin"], &game["scoring"]["dead"]], [&json!(13.5), &json!(["b4"])]);
}
