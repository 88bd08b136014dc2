//! `ply-othello tune`, end to end.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use plywood_othello_eval::Features;

use crate::common::{Folder, binary};

/// A tuning so small that a generation takes a millisecond.
const TINY: &str = "tune --population 6 --pairs 1 --depth 1 --match-games 0";

fn read(folder: &Folder, name: &str) -> String {
    std::fs::read_to_string(folder.path(name)).unwrap()
}

fn tiny(flags: &str) -> String {
    format!("ply-othello {TINY} {flags}")
}

#[test]
fn a_short_tuning_beats_squares_and_draws_its_charts() {
    let folder = Folder::new();
    let lines = folder.json(
        "ply-othello tune --out w.toml --generations 15 --population 24 --pairs 3 --depth 1 \
         --match-games 200 --match-depth 2",
    );
    assert!(lines.iter().map(|line| line["generation"].as_u64().unwrap()).eq(1..=15));
    let closing = &lines[14]["match"];
    assert_eq!(closing["games"], 200);
    assert!(closing["score"].as_f64().unwrap() > 0.7, "{closing}");
    assert!(closing["elo_error"].as_f64().unwrap() > 0.0, "{closing}");
    for chart in ["w.toml.fitness.svg", "w.toml.squares.svg"] {
        assert!(read(&folder, chart).contains("</svg>"), "{chart}");
    }
}

#[test]
#[ignore = "takes several seconds"]
fn the_default_tuning_soon_scores_85_percent_against_squares() {
    let lines = Folder::new().json("ply-othello tune --out w.toml --generations 30");
    let closing = &lines[29]["match"];
    assert_eq!(closing["games"], 400);
    assert!(closing["score"].as_f64().unwrap() >= 0.85, "{closing}");
}

#[test]
fn a_run_that_is_killed_and_resumed_ends_as_an_unbroken_one_does() {
    let folder = Folder::new();
    let mut run = Command::new(binary("ply-othello"))
        .args(format!("{TINY} --out broken --generations 1000000 --json").split(' '))
        .current_dir(folder.path("."))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(run.stdout.take().unwrap()).lines();
    assert_eq!(lines.by_ref().take(7).count(), 7);
    run.kill().unwrap();
    run.wait().unwrap();
    let goal = 7 + lines.count() + 6;

    let resumed = folder.json(&tiny(&format!("--out broken --generations {goal} --threads 1")));
    assert!((5..=6).contains(&resumed.len()), "{resumed:?}");
    folder.text(&tiny(&format!("--out whole --generations {goal} --threads 3")));
    assert_eq!(read(&folder, "broken"), read(&folder, "whole"));

    folder.text(&tiny(&format!("--out other --generations {goal} --seed 2")));
    assert_ne!(read(&folder, "other"), read(&folder, "whole"));
}

#[test]
fn a_stored_checkpoint_resumes_only_its_own_tuning() {
    let folder = Folder::new();
    let checkpoint = include_bytes!("fixtures/learning/unfinished.checkpoint");
    folder.write("w.checkpoint", checkpoint);
    folder
        .refuses(&tiny("--out w --generations 4 --seed 2"), &["w.checkpoint", "seed", "--restart"]);
    let lines = folder.json(&tiny("--out w --generations 4"));
    assert!(lines.iter().map(|line| line["generation"].as_u64().unwrap()).eq(2..=4));

    folder.write("w.checkpoint", &checkpoint[..100]);
    folder.refuses(&tiny("--out w --generations 4"), &["w.checkpoint", "cut short", "--restart"]);
    assert_eq!(folder.json(&tiny("--out w --generations 4 --restart")).len(), 4);
}

#[test]
fn a_tuning_can_start_from_a_file() {
    let folder = Folder::new();
    let weights = include_str!("fixtures/learning/weights.toml");
    folder.write("start.toml", weights.replace("[ -2.302,   0.170,  -0.632]", "90"));
    folder.text(&tiny("--out w.toml --from start.toml --generations 1"));
    let start = format!("{0}OX------XO{0} X", "-".repeat(27));
    let lines = folder.json(&format!("ply-othello eval --position '{start}' --eval w.toml"));
    assert!(lines[0]["score"].as_f64().unwrap() > 80.0, "{lines:?}");
}

#[test]
fn the_scale_of_the_starting_weights_does_not_matter() {
    let folder = Folder::new();
    let textbook = [100, -20, 10, 5, -50, -2, -2, -1, -1, -1, 5];
    let ratios_to_a_corner = |scale: f64| {
        let weights = textbook.into_iter().chain(std::iter::repeat(0));
        let line = |(name, weight)| format!("{name} = {}\n", scale * f64::from(weight));
        let lines: String = Features::names().into_iter().zip(weights).map(line).collect();
        folder.write("start", format!("version = 1\n{lines}"));
        folder.text(&tiny("--out w --from start --generations 2 --restart"));
        let tuned: toml::Table = read(&folder, "w").parse().unwrap();
        let midgame = |name: &str| tuned[name][1].as_float().unwrap();
        ["b1", "b2", "mobility"].map(|name| midgame(name) / midgame("a1"))
    };
    let usual = ratios_to_a_corner(0.1);
    for scale in [1.0, 5.0, 100.0] {
        let found = ratios_to_a_corner(scale);
        assert!((0..3).all(|it| (found[it] - usual[it]).abs() < 0.002), "{found:?} {usual:?}");
    }
}

#[test]
fn what_cannot_be_tuned_is_refused_before_the_work() {
    let folder = Folder::new();
    folder.write("bad.toml", "version = 1\na1 = \"high\"\n");
    for (flags, phrase) in [
        ("--out absent/w.toml", "absent/w.toml: cannot be written"),
        ("--out w --population 2", "the population must be from 4"),
        ("--out w --depth 0", "the depth must be from 1"),
        ("--out w --seconds nan", "expected seconds"),
        ("--out w --from bad.toml", "bad.toml, line 2: a1 must be"),
        ("--out w --baseline sqares", "expected discs, squares, features, patterns"),
        ("--out w --samples bad.toml", "bad.toml: is not a Plywood sample file"),
        ("--out w --empties 20", "--samples"),
    ] {
        folder.refuses(&format!("ply-othello tune {flags}"), &[phrase]);
    }
    assert!(!folder.path("w").exists());
}
