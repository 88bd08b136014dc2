//! `ply-match tune`.

use std::fs;

use plywood_arena::{MatchError, Parameter, Settings, TuningPlan};
use plywood_game::Stop;
use plywood_registry::{Error, MatchOptions};
use serde_json::json;

use super::{games, log, summary};
use crate::common::Folder;

const TUNE: &str = "tune othello 'alphabeta:depth={depth},eval=squares,hash=1' --params p.txt";

fn with_parameters(text: &str) -> Folder {
    let folder = Folder::new();
    folder.write("p.txt", text);
    folder
}

#[test]
fn both_methods_find_that_depth_is_good_and_show_it() {
    for method in ["--pairs 2", "--pairs 2 --method genetic --population 6"] {
        let folder = with_parameters("depth, int, 1, 1, 3, 0.5, 0.1\n");
        let result = summary(&folder, &format!("{TUNE} --games 240 {method} --out t"));
        let depth = result["params"]["depth"].as_i64().unwrap();
        assert!(depth > 1 && result["closing"]["score"].as_f64() > Some(0.5), "{result}");
        assert_eq!((&result["games"], &result["closing"]["games"]), (&json!(240), &json!(30)));
        assert_eq!(summary(&folder, "report t/closing"), result["closing"]);

        let read = |name: &str| fs::read_to_string(folder.path(name)).unwrap();
        assert_eq!(read("t/tuned.txt"), format!("depth, int, {depth}, 1, 3, 0.5, 0.1\n"));
        assert_eq!(read("t/tuning.html").matches("<svg").count(), 1);
    }
}

#[test]
fn parameters_are_read_as_other_tuners_and_spreadsheets_write_them() {
    let tuned = |player: &str, parameters: &str, method: &str| {
        let tune =
            format!("tune tictactoe 'uct:{player}' --params p.txt --games 64 --out t {method}");
        summary(&with_parameters(parameters), &tune)
    };
    for method in ["", "--method genetic --population 4"] {
        let frozen = "c, float, 1, 0, 3, 0.5, 0.02\nn, int, 20, 5, 50, 0, 0.002";
        let values = &tuned("playouts={n},c={c}", frozen, method)["params"];
        assert!(values["n"] == 20 && values["c"] != 1.0, "{values}");
    }
    for (player, parameters, start) in [
        ("playouts={n}", "n,20,5,50,2.25,0.0020", json!({ "n": 20 })),
        ("playouts=9,c={c}", "c,1,0,3,0.2,0.0020", json!({ "c": 1.0 })),
        ("playouts={n[0]}", "n[0], int, 20, 5, 50, 2, 0.002", json!({ "n[0]": 20 })),
        ("playouts=9,c={c}", "c;float;1,5;0;3;0,5;0,002", json!({ "c": 1.5 })),
    ] {
        assert_eq!(tuned(player, parameters, "")["start"], start, "{parameters}");
    }
    let tune = "ply-match tune tictactoe uct:playouts={n} --params p.txt --games 8 --out t";
    with_parameters("n;int;1,500;5;2000;2;0,02").refuses(tune, &["line 1", "ambiguous"]);
    with_parameters("n, int, 20, 5, 50, 0, 0.002").refuses(tune, &["nothing to tune"]);
}

#[test]
fn a_run_that_is_cut_anywhere_ends_with_the_same_values_on_any_threads() {
    for method in ["", "--method genetic --population 4"] {
        let folder = with_parameters("c, float, 2, 0, 3, 0.5, 0.05\nn, int, 8, 2, 12, 2, 0.05\n");
        let tune = format!(
            "tune tictactoe 'uct:playouts={{n}},c={{c}}' --params p.txt --games 150 --pairs 3 {method} --out t"
        );
        let whole = summary(&folder, &format!("{tune} --threads 1"));
        assert_ne!(whole["params"], whole["start"]);
        let played = games(&folder, "t");
        for (kept, threads) in [(0, 2), (31, 3), (96, 7)] {
            let text = fs::read_to_string(folder.path("t/games.jsonl")).unwrap();
            let lines: Vec<_> = text.split_inclusive('\n').collect();
            folder.write("t/games.jsonl", lines[..kept].concat() + &lines[kept][..20]);
            assert_eq!(
                summary(&folder, &format!("{tune} --threads {threads}"))["params"],
                whole["params"]
            );
            assert_eq!(games(&folder, "t"), played);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_program_is_started_again_only_if_it_has_no_command_for_its_parameters() {
    let tune = |player: &str| {
        let folder = with_parameters("nerve, int, 4, 0, 9, 2, 0.02\n");
        folder.write("e.sh", include_str!("../fixtures/matches/tunable.sh"));
        let flags = "--size 2 --params p.txt --games 64 --pairs 1 --closing-games 0 --threads 1";
        let result = summary(&folder, &format!("tune go '{player}' {flags} --out t"));
        (result["params"]["nerve"].as_i64(), super::mock::text(&folder, "pids").lines().count())
    };
    let (nerve, starts) = tune("gtp:cmd=sh e.sh {nerve}");
    assert!(nerve > Some(4) && starts > 20, "{nerve:?} {starts}");
    // Each of the two sides is started for a trial, and then for good.
    assert_eq!(tune("gtp:cmd=sh e.sh {nerve} plywood-set"), (nerve, 4));
    assert_eq!(tune(r#"gtp:cmd=sh -c "nerve=plywood-set; exec sh e.sh {nerve} ${nerve}""#).1, 4);
    assert_eq!(tune("gtp:set=adjust,cmd=sh e.sh 0 adjust"), (nerve, 4));
}

#[test]
fn a_stop_while_the_log_is_gone_through_leaves_the_later_values() {
    let folder = with_parameters("c, float, 2, 0, 3, 0.5, 0.05\n");
    let plan = TuningPlan::new(Parameter::read_all(&folder.path("p.txt")).unwrap(), 40);
    let options = MatchOptions {
        players: vec!["uct:playouts=5,c={c}".to_owned()],
        folder: Some(folder.path("t")),
        ..MatchOptions::default()
    };
    let settings = Settings::new("tictactoe", 40, 1);
    let plan = TuningPlan { pairs: 1, ..plan };
    let (out, stop) = (folder.path("t"), Stop::new());
    plywood_registry::tune(settings.clone(), &options, plan.clone(), &stop, |_| {}).unwrap();
    let page = fs::read(out.join("tuning.html")).unwrap();
    let stopped = plywood_registry::tune(settings, &options, plan, &stop, |_| stop.request());
    assert!(matches!(stopped, Err(Error::Match(MatchError::Stopped))));
    assert_eq!(fs::read(out.join("tuning.html")).unwrap(), page);
}

#[test]
fn parameters_are_read_as_people_save_them() {
    let files = [
        "\u{feff}# mine\r\n\r\ndepth,INT,2.0,1,3,0.5,2e-3  # plies\r\n",
        "Name;Type;Start;Min;Max;C_end;R_end;\n;;;;;;;\n\"depth\";int;2;1;3;0.5;0.002;\n",
        "My tuning\nmax,min,name,type,start,c_end,r_end,note\n3,1,depth,int,2,0.5,0.002,plies\n",
        "depth\tint\t2\t1\t3\t0.5\t0.002",
    ];
    for text in files {
        let read = Parameter::read_all(&with_parameters(text).path("p.txt")).unwrap();
        assert_eq!(
            read.iter().map(ToString::to_string).collect::<Vec<_>>(),
            ["depth, int, 2, 1, 3, 0.5, 0.002"]
        );
    }
}

#[test]
fn what_makes_no_run_is_refused_before_any_game() {
    let good = "depth, int, 1, 1, 3, 0.5, 0.1\n";
    let cases = [
        ("", "", "has no parameters"),
        ("\ndepth, 1, 3, 0.5, 0.1", "", "line 2: expected the 7 cells"),
        ("depth, int, 1, 1, 3, 0,5, 0,1", "", "found 9"),
        (&format!("x, 1, 3, 1, 1\n{good}"), "", "line 1: expected the 7 cells"),
        (&format!("name,type,start,low,high,c_end,r_end\n{good}"), "", "heading has no min"),
        ("depth, int, 1, , 3, 0.5, 0.1", "", "min of depth is a number"),
        ("depth, int, 9, 1, 3, 0.5, 0.1", "", "starts at 9"),
        ("depth, int, 1, 1, 3, -1, 0.1", "", "c_end"),
        ("depth, int, 1, 0, 3, 0.5, 0.1", "", "depth is a whole number from 1"),
        ("deep, int, 1, 1, 3, 0.5, 0.1", "", "has {depth}, but the parameters are deep"),
        (&format!("{good}{good}"), "", "line 2: depth is there twice"),
        (&format!("{good}x, int, 1, 1, 3, 1, 1"), "", "its text has no {x}"),
        (good, "--method genetic", "one generation takes 256 games"),
        (good, "--population 8", "needs --method genetic"),
        (good, "--pairs 0", "1 to 10000 pairs"),
    ];
    for (text, flags, message) in cases {
        let folder = with_parameters(text);
        folder.refuses(&format!("ply-match {TUNE} --games 20 {flags} --out t"), &[message]);
        assert!(!folder.path("t").exists(), "{message}");
    }
}

#[test]
fn a_folder_of_format_1_resumes_and_takes_no_other_plan() {
    let folder = with_parameters("c, float, 2, 0, 3, 0.5, 0.05\n");
    fs::create_dir(folder.path("t")).unwrap();
    folder.write("t/tuning.json", include_str!("../fixtures/matches/tuning-1/tuning.json"));
    folder.write("t/match.json", include_str!("../fixtures/matches/tuning-1/match.json"));
    folder.write("t/games.jsonl", include_str!("../fixtures/matches/tuning-1/games.jsonl"));
    let tune = "tune tictactoe 'uct:playouts=5,c={c}' --params p.txt --games 10 --pairs 1 --out t";
    assert_eq!(summary(&folder, tune)["params"]["c"], 1.92673);

    folder.refuses(
        &format!("ply-match {}", tune.replace("10", "20")),
        &["the number of games is 10, not 20"],
    );
    folder.write("p.txt", "c, float, 1, 0, 3, 0.5, 0.05\n");
    folder.refuses(&format!("ply-match {tune}"), &["a parameter is \"c, float, 2,"]);
    summary(&folder, "run tictactoe random random --games 2 --out m");
    folder
        .refuses(&format!("ply-match {}", tune.replace("--out t", "--out m")), &["holds a match"]);
    assert_eq!([log(&folder, "t").len(), log(&folder, "m").len()], [10, 2]);
}
