//! Samples on their way out and in, and what `explain` says of an evaluation.

use serde_json::Value;

use crate::common::Folder;

const POSITION: &str = "O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X-------- X";

fn with_samples() -> Folder {
    let folder = Folder::new();
    folder.text("ply-othello selfplay --games 40 --depth 1 --exact 6 --out games");
    folder
}

fn discs(effects: &Value) -> impl Iterator<Item = f64> {
    effects.as_array().unwrap().iter().map(|effect| effect["discs"].as_f64().unwrap())
}

#[test]
fn exported_samples_read_back_as_scored_positions() {
    let folder = with_samples();
    let exported = folder.json("ply-othello export games --to csv --out games.csv");
    let error = |file| folder.json(&format!("ply-othello eval --samples {file}")).remove(0);
    let (before, after) = (error("games"), error("games.csv"));
    assert_eq!(after["positions"], exported[0]["samples"]);
    assert_eq!(after["mae"], before["mae"]);
    folder.text("ply-othello train patterns games.csv --epochs 1 --out weights");
    folder.refuses("ply-othello export games --out games", &["is an input"]);
}

#[test]
fn exported_samples_keep_their_games_with_their_column_or_without() {
    let folder = with_samples();
    let exported = folder.text("ply-othello export games");
    let (heading, rows) = exported.split_once('\n').unwrap();
    let mut shuffled: Vec<_> = rows.lines().collect();
    shuffled.sort_unstable();
    folder.write("shuffled.csv", format!("{heading}\n{}", shuffled.join("\n")));
    let without_games = exported.lines().map(|row| row.rsplit_once(',').unwrap().0);
    folder.write("bare.csv", without_games.collect::<Vec<_>>().join("\n"));

    let error = |flags: &str| {
        folder.json(&format!("ply-othello eval {flags}"))[0]["mae_error"].as_f64().unwrap()
    };
    for flags in ["--samples shuffled.csv", "--samples bare.csv", "--summary shuffled.csv"] {
        assert!((error(flags) - error("--samples games")).abs() < 1e-4, "{flags}");
    }
    let held_out = |file: &str| {
        let lines = folder.json(&format!("ply-othello train patterns {file} --epochs 1 --out w"));
        lines.last().unwrap()["test_mae"].clone()
    };
    assert_eq!(held_out("bare.csv"), held_out("games"));
}

#[test]
fn eval_and_explain_read_what_export_wrote() {
    let folder = with_samples();
    let exported = folder.json("ply-othello export games --first 2 --out games.csv");
    assert_eq!(exported[0]["samples"], folder.json("ply-othello eval games.csv").len());
    folder.text("ply-othello explain games.csv");
}

#[test]
fn an_ending_in_capitals_names_the_format_too() {
    let folder = with_samples();
    folder.text("ply-othello export games --out A.NPZ");
    assert!(std::fs::read(folder.path("A.NPZ")).unwrap().starts_with(b"PK"));
}

#[test]
fn every_command_has_the_network_as_its_default() {
    let folder = Folder::new();
    for command in [
        &format!("eval --position '{POSITION}'"),
        &format!("explain --position '{POSITION}'"),
        "selfplay --games 1 --depth 1 --exact 4 --out -",
        "openings --count 20 --plies 4 --depth 1",
    ] {
        let printed = |flags: &str| {
            let run = folder.command(&format!("ply-othello {command} {flags}")).assert().success();
            run.get_output().stdout.clone()
        };
        assert!(printed("") == printed("--eval network"), "{command}");
        assert!(printed("") != printed("--eval patterns"), "{command}");
    }
}

#[test]
fn a_score_may_have_a_fraction_as_a_spreadsheet_writes_it() {
    let folder = Folder::new();
    folder.write("scored", format!("\u{feff}position;score\r\n{POSITION};-12,5\r\n"));
    let expected = format!("position,score,exact,game\n{POSITION},-12.5,0,0\n");
    assert_eq!(folder.text("ply-othello export scored"), expected);
    folder.write("scored", format!("{POSITION} 3\n{POSITION} 65\n"));
    folder.refuses("ply-othello export scored", &["scored, line 2", "65"]);
}

#[test]
fn frozen_features_keep_their_weights() {
    let folder = with_samples();
    let tune = "ply-othello tune --samples games --generations 2 --population 8 --match-games 0";
    folder.text(&format!("{tune} --freeze a1,Mobility --out tuned"));
    let weights: toml::Table =
        std::fs::read_to_string(folder.path("tuned")).unwrap().parse().unwrap();
    let is_zero =
        |name: &str| weights[name].as_array().unwrap().iter().all(|it| it.as_float() == Some(0.0));
    assert_eq!(["a1", "mobility", "frontier"].map(is_zero), [true, true, false]);
    folder.refuses(&format!("{tune} --freeze mobilty --out other"), &["mobilty"]);
}

#[test]
fn the_features_of_a_position_add_up_to_its_value() {
    let flags = format!("--position '{POSITION}' --eval features");
    let folder = Folder::new();
    let explanation = folder.json(&format!("ply-othello explain {flags}")).remove(0);
    let score = folder.json(&format!("ply-othello eval {flags}"))[0]["score"].as_f64().unwrap();
    assert!((discs(&explanation["features"]).sum::<f64>() - score).abs() < 0.1);
}

#[test]
fn the_corners_are_the_most_important_squares() {
    let ranking = Folder::new().json("ply-othello explain --eval squares").remove(0);
    let corners = ["square a1", "square h1", "square a8", "square h8"];
    assert!(corners.contains(&ranking["inputs"][0]["name"].as_str().unwrap()));
    assert!(discs(&ranking["inputs"]).is_sorted_by(|one, next| one >= next));
}
