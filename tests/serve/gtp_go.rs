//! `ply-go gtp`.

use super::{Engine, sorted};
use crate::common::Folder;

fn engine(flags: &str) -> Engine {
    Engine::start(&format!("ply-go gtp --player uct:playouts=20 {flags}"))
}

#[test]
fn illegal_moves_are_refused_and_undo_forgets_the_history() {
    let mut engine = engine("--size 9");
    engine.play(&["A2", "A1", "B1"]);
    engine.expect(
        "play w A1 -> ? illegal move
         play w B1 -> ? illegal move
         play w K10 -> ? illegal move
         play w I3 -> ? syntax error
         boardsize 20 -> ? unacceptable size
         list_stones w -> =
         undo -> =
         list_stones w -> = A1
         play b B1 -> =
         play b C1 -> =
         list_stones b -> = B1 C1 A2",
    );
}

#[test]
fn the_flags_choose_the_rules() {
    let repetition = ["A2", "B2", "B1", "C2", "E5", "D1", "C1", "A1"];
    let suicide = ["A2", "A1", "B2", "E5", "C1"];
    for (flags, moves, last, reply) in [
        ("", &repetition[..], "b B1", "? illegal move"),
        ("--ko situational", &repetition, "b B1", "="),
        ("", &suicide, "w B1", "? illegal move"),
        ("--suicide", &suicide, "w B1", "="),
    ] {
        let mut engine = engine(&format!("--size 5 {flags}"));
        engine.play(moves);
        assert_eq!(engine.reply(&format!("play {last}")), reply, "{flags}");
    }
}

#[test]
fn genmove_plays_for_either_side_even_after_two_passes() {
    let mut engine = engine("--size 5");
    engine.play(&["pass", "pass"]);
    engine.ask("reg_genmove b");
    let moves = [engine.ask("genmove w"), engine.ask("genmove w")].join(" ");
    assert_eq!(sorted(&engine.ask("list_stones w")), sorted(&moves));
    engine.expect("list_stones b -> =");
}

#[test]
fn handicap_stones_need_an_empty_board_and_are_not_undone() {
    let mut engine = engine("");
    assert_eq!(sorted(&engine.ask("fixed_handicap 5")), sorted("D4 Q16 D16 Q4 K10"));
    engine.expect(
        "undo -> ? cannot undo
         place_free_handicap 2 -> ? board not empty
         boardsize 7 -> =
         fixed_handicap 5 -> ? invalid number of stones
         set_free_handicap C3 C3 -> ? bad vertex list
         set_free_handicap C3 pass -> ? bad vertex list
         set_free_handicap C3 E5 -> =
         list_stones b -> = C3 E5
         clear_board -> =",
    );
    assert_eq!(sorted(&engine.ask("place_free_handicap 12")).len(), 12);
}

#[test]
fn a_loaded_game_is_scored_without_its_dead_stones() {
    let folder = Folder::new();
    folder.write(
        "end.sgf",
        "(;SZ[7]KM[0.5]AB[da:dg][bb][bd][bf][cd][ad]AW[ea:eg][fd][gd][fb][ff];W[aa];B[])",
    );
    Engine::start_in(&folder.path(""), "ply-go gtp --player random").expect(
        "loadsgf end.sgf -> = white
         final_status_list dead -> = A7
         final_score -> = B+6.5
         komi 7 -> =
         final_score -> = 0
         loadsgf end.sgf 1 -> = white
         final_status_list dead -> =
         final_score -> = B+6.5",
    );
}

#[test]
fn a_file_that_cannot_be_loaded_leaves_the_game_alone() {
    let folder = Folder::new();
    folder.write("bad.sgf", "(;SZ[9];B[ee];W[ee])");
    let mut engine = Engine::start_in(&folder.path(""), "ply-go gtp --player random");
    engine.play(&["Q16"]);
    for file in ["bad.sgf", "absent.sgf", "-"] {
        assert!(engine.reply(&format!("loadsgf {file}")).starts_with("? cannot load file"));
    }
    engine.expect("list_stones b -> = Q16");
}

#[test]
fn the_rule_set_decides_what_a_handicap_is_worth_however_it_is_sent() {
    count_with_a_handicap(&["set_free_handicap B3 B7"]);
    count_with_a_handicap(&["play b B3", "play b B7"]);
}

fn count_with_a_handicap(commands: &[&str]) {
    let mut engine = engine("--size 9 --rules chinese");
    commands.iter().for_each(|command| drop(engine.ask(command)));
    for row in 1..=9 {
        engine.ask(&format!("play w F{row}"));
        engine.ask(&format!("play b E{row}"));
    }
    engine.expect(
        "play w H3 -> =
         play w H7 -> =
         final_score -> = W+0.5
         kgs-rules aga -> =
         final_score -> = B+0.5
         kgs-rules new_zealand -> =
         final_score -> = B+1.5
         kgs-rules japanese -> =
         final_score -> = B+1.5
         kgs-rules tibetan -> ? unknown rules",
    );
}

#[test]
fn a_loaded_game_is_counted_by_its_own_rules_unless_others_were_chosen() {
    let folder = Folder::new();
    folder.write("game.sgf", super::score::JAPANESE);
    for (flags, score) in [("", "W+3.5"), ("--rules chinese", "B+2.5")] {
        let mut engine = Engine::start_in(&folder.path(""), &format!("ply-go gtp {flags}"));
        engine.ask("loadsgf game.sgf");
        assert_eq!(engine.ask("final_score"), score);
    }
}

#[test]
fn a_loaded_komi_or_rule_set_that_cannot_be_read_is_warned_of() {
    let folder = Folder::new();
    folder.write("game.sgf", "(;SZ[9]KM[lots]RU[Tibetan])");
    let run = folder.command("ply-go gtp").write_stdin("loadsgf game.sgf\n").assert().success();
    let warnings = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(warnings.contains("game.sgf: KM") && warnings.contains("game.sgf: RU"), "{warnings}");
}

#[test]
fn the_clocks_of_kgs_limit_a_player_that_would_think_for_hours() {
    let mut engine = Engine::start("ply-go gtp --size 9 --player engine:time=10000");
    engine.expect(
        "kgs-time_settings none -> =
         kgs-time_settings absolute 600 -> =
         kgs-time_settings canadian 600 30 5 -> =
         kgs-time_settings fischer 600 5 -> ? syntax error
         kgs-time_settings byoyomi 0 0.1 3 -> =
         time_left b 0.1 3 -> =",
    );
    assert_ne!(engine.ask("genmove b"), "pass");
}

#[test]
fn an_analysis_goes_on_until_the_next_command() {
    let mut engine = Engine::start("ply-go gtp --size 7 --player engine:playouts=100");
    engine.send("7 lz-analyze b 1");
    assert_eq!(engine.receive(), "=7");
    let visits = |line: &str| line.split(' ').nth(4).unwrap().parse::<u32>().unwrap();
    let mut lines = std::iter::repeat_with(|| engine.receive());
    let line = lines.find(|line| visits(line) > 100).unwrap();
    let words: Vec<_> = line.split(' ').collect();
    let keys = [0, 1, 3, 5, 7, 9, 11, 13].map(|index| words[index]);
    assert_eq!(keys, ["info", "move", "visits", "winrate", "prior", "lcb", "order", "pv"]);
    let all = |key| {
        words.windows(2).filter(move |it| it[0] == key).map(|it| it[1].parse::<u32>().unwrap())
    };
    assert_eq!(all("winrate").max(), all("winrate").next(), "Sabaki takes the highest: {line}");
    assert!(all("prior").sum::<u32>() > 5000, "{line}");
    engine.send("list_stones b");
    engine.receive_until("");
    assert_eq!(engine.receive_until(""), ["="]);

    let reply = engine.reply("lz-genmove_analyze b interval 1");
    let played = reply.rsplit_once("\nplay ").unwrap().1;
    assert!(reply.starts_with("=\ninfo move "), "{reply}");
    assert_eq!(engine.ask("list_stones b"), played);
    engine.expect("lz-analyze soon -> ? syntax error");
}

#[test]
fn lizzie_and_gogui_get_the_replies_that_they_can_read() {
    let mut engine = engine("--size 9");
    let version = engine.ask("version");
    let minor = version.split(['.', ' ']).nth(1).unwrap();
    assert!(minor.parse::<u32>().unwrap() >= 15, "{version}");
    assert!(engine.reply("gogui-analyze_commands").contains("\nvar/Suggest a Move/"));
}
