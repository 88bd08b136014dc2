//! `ply-othello train` and `eval`, end to end.

use std::sync::LazyLock;

use plywood_game::Stop;
use plywood_othello_eval::Patterns;
use plywood_othello_learn::samples::SelfPlay;
use serde_json::Value;

use crate::common::{Folder, json_lines, reference_data};

/// Black, to move, has 12 discs to White's 32.
const POSITION: &str = "O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X-------- X";

/// Each kind of model, with flags that make it quick to train.
const KINDS: [(&str, &str); 6] = [
    ("tree", ""),
    ("forest", "--trees 8"),
    ("mlp", "--hidden 16 --epochs 6 --batch 64"),
    ("cnn", "--channels 8 --hidden 8 --epochs 3 --batch 32"),
    ("patterns", "--epochs 2"),
    ("network", "--epochs 4"),
];

fn self_play(folder: &Folder, games: u64, depth: u32, exact: u8) {
    let job = SelfPlay { depth, exact, ..SelfPlay::new(Patterns::builtin().into(), games) };
    job.run(&folder.path("games"), &Stop::new(), |_, _| ()).unwrap();
}

/// A folder with the sample file `games` in it.
fn with_samples() -> Folder {
    static SAMPLES: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let folder = Folder::new();
        self_play(&folder, 300, 1, 6);
        read(&folder, "games")
    });
    let folder = Folder::new();
    folder.write("games", &*SAMPLES);
    folder
}

fn read(folder: &Folder, name: &str) -> Vec<u8> {
    std::fs::read(folder.path(name)).unwrap()
}

/// A figure from the last line that a command prints.
fn figure(lines: &[Value], key: &str) -> f64 {
    lines.last().unwrap()[key].as_f64().unwrap_or_else(|| panic!("no {key} in {lines:?}"))
}

fn score(folder: &Folder, position: &str, evaluation: &str) -> f64 {
    let line = format!("ply-othello eval --position '{position}' --eval {evaluation}");
    figure(&folder.json(&line), "score")
}

#[test]
fn every_kind_of_model_learns_and_its_file_evaluates() {
    let folder = with_samples();
    let error = |name: &str| {
        figure(&folder.json(&format!("ply-othello eval --samples games --eval {name}")), "mae")
    };
    folder.write("blank", Patterns::blank().to_bytes());
    let ignorant = error("blank");
    for (kind, flags) in KINDS {
        // A built-in evaluation of the same name would hide the file.
        let out = format!("{kind}.model");
        let lines = folder.json(&format!("ply-othello train {kind} games --out {out} {flags}"));
        let (train, test) = (figure(&lines, "train_mae"), figure(&lines, "test_mae"));
        let whole = error(&out);
        assert!(whole < 0.9 * ignorant, "{kind}: {whole} and {ignorant}");
        assert!(train.min(test) - 0.5 < whole && whole < train.max(test) + 0.5, "{kind}: {whole}");
        assert!(read(&folder, &format!("{out}.curve.svg")).trim_ascii().ends_with(b"</svg>"));
    }
}

#[test]
fn calibration_corrects_timid_patterns() {
    let folder = with_samples();
    // So few games leave every weight too small.
    let [plain, calibrated] = ["", "--calibrate games"].map(|flag| {
        folder.text(&format!(
            "ply-othello train patterns games --first 100 --epochs 1 --out w {flag}"
        ));
        figure(&folder.json("ply-othello eval --samples games --eval w"), "mae")
    });
    assert!(calibrated < plain, "{calibrated} and {plain}");
}

#[test]
fn a_seed_gives_the_same_file_on_any_number_of_threads() {
    let folder = with_samples();
    for (kind, flags) in KINDS {
        let [one, three] = [1, 3].map(|threads| {
            let flags = format!("{flags} --first 30 --threads {threads}");
            folder.text(&format!("ply-othello train {kind} games --out {kind} {flags}"));
            read(&folder, kind)
        });
        assert!(one == three, "{kind}");
    }
}

#[test]
fn tuning_on_samples_lowers_the_error() {
    let lines = with_samples().json(
        "ply-othello tune --samples games --first 50 --out w --generations 40 --match-games 0",
    );
    let (first, last) = (-figure(&lines[..1], "best"), -figure(&lines, "best"));
    assert!(last < 0.8 * first, "{first} and {last}");
}

#[test]
fn stored_files_keep_their_meaning_and_damaged_ones_are_refused() {
    let folder = Folder::new();
    let stored: [(&[u8], f64); 5] = [
        (include_bytes!("fixtures/learning/weights.toml"), 9.091),
        (include_bytes!("fixtures/learning/tree.model"), 19.194),
        (include_bytes!("fixtures/learning/forest.model"), 18.745),
        (include_bytes!("fixtures/learning/mlp.model"), 14.988),
        (include_bytes!("fixtures/learning/cnn.model"), 7.474),
    ];
    for (bytes, expected) in stored {
        folder.write("stored", bytes);
        let found = score(&folder, POSITION, "stored");
        assert!((found - expected).abs() < 0.01, "{found} for {expected}");
    }
    for mut bytes in [stored[2].0.to_vec(), Patterns::blank().to_bytes()] {
        bytes[40] ^= 1;
        folder.write("altered", &bytes);
        folder.write("cut", &bytes[..50]);
        let eval = format!("ply-othello eval --position '{POSITION}' --eval");
        folder.refuses(&format!("{eval} altered"), &["altered: is a damaged", "checksum"]);
        folder.refuses(&format!("{eval} cut"), &["cut: is a damaged", "cut short"]);
    }
}

#[test]
fn eval_gives_a_score_a_position_or_the_error_of_them_all() {
    let folder = Folder::new();
    let white = POSITION.replace(" X", " O");
    folder.write("scored", format!("\u{feff}# two\r\n{POSITION}; a2:+38\r\n\r\n{white}\t-10\r\n"));
    let mut piped = folder.command("ply-othello eval - --eval discs --json");
    let run = piped.write_stdin(read(&folder, "scored")).assert().success();
    let scores: Vec<_> = json_lines(&run.get_output().stdout);
    assert!(scores.iter().map(|line| line["score"].as_f64().unwrap()).eq([-20.0, 20.0]));
    let summary = folder.json("ply-othello eval scored --eval discs --summary");
    assert_eq!(["mae", "winner_accuracy"].map(|key| figure(&summary, key)), [44.0, 0.0]);
}

#[test]
fn eval_makes_a_forced_pass_and_knows_a_finished_game() {
    let folder = Folder::new();
    let [stuck, free] = ["O", "X"].map(|side| format!("XO{} {side}", "-".repeat(62)));
    let finished = format!("XX{} O", "-".repeat(62));
    for name in ["features", "patterns", "network"] {
        assert_eq!(score(&folder, &stuck, name), -score(&folder, &free, name));
        assert_eq!(score(&folder, &finished, name), -64.0);
    }
}

#[test]
fn what_cannot_be_used_is_refused_with_its_cause() {
    let folder = with_samples();
    folder.write("positions", format!("{POSITION}\n"));
    folder.write("bad", format!("{POSITION}\nXO X\n"));
    for (line, phrase) in [
        ("eval bad", "bad, line 2"),
        ("eval positions --summary", "positions: has no scores"),
        ("eval positions --empties 20", "--empties"),
        ("eval positions --eval games", "games: is not a file of weights"),
        ("eval positions --eval absent", "no evaluation or file \"absent\""),
        ("train tree positions --out m", "positions, line 1: has no score"),
        ("train tree games --out games", "games: is an input of this command"),
        ("train tree games --out absent/m", "absent/m: cannot be written"),
        ("train tree games --out m --first 2", "at least 3 games"),
        ("train patterns games --out m --first 1", "at least 2 games"),
        ("train tree games --out m --empties 62", "games: no sample has 62 to 62 empty"),
        ("train forest games --out m --input-share 2", "the share of inputs"),
        ("train mlp games --out m --hidden 0", "a layer has 1 to 4,096 units"),
        ("train cnn games --out m --learning-rate nan", "the learning rate"),
    ] {
        folder.refuses(&format!("ply-othello {line}"), &[phrase]);
    }
    assert!(!folder.path("m").exists());
}

#[test]
#[ignore = "needs the reference data"]
fn models_from_quick_games_predict_exact_endgames_of_other_players() {
    let folder = Folder::new();
    self_play(&folder, 3400, 2, 10);
    let endgames = reference_data("othello/twenty-empties.tsv");
    for (kind, flags, most) in
        [("tree", "", 13.5), ("forest", "--trees 16", 12.0), ("patterns", "", 10.0)]
    {
        folder.text(&format!("ply-othello train {kind} games --out {kind} {flags}"));
        let eval = format!("ply-othello eval '{}' --eval ./{kind} --summary", endgames.display());
        let error = figure(&folder.json(&eval), "mae");
        assert!(error <= most, "{kind}: {error}");
    }
}
