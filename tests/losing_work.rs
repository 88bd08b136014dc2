//! A closed pipe, Ctrl-C, a careless `--out` and a cap on memory must cost no work.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::common::{Folder, binary};

const SELFPLAY: &str = "ply-othello selfplay --eval none --depth 1 --exact 4";

fn with_samples(games: u32) -> Folder {
    let folder = Folder::new();
    folder.text(&format!("{SELFPLAY} --games {games} --out games"));
    folder
}

fn start(folder: &Folder, arguments: &str, output: impl Into<Stdio>) -> Child {
    let mut command = Command::new(binary("ply-othello"));
    command.args(arguments.split(' ')).current_dir(folder.path("."));
    command.stdout(output).stderr(Stdio::null()).spawn().unwrap()
}

#[test]
fn a_closed_pipe_does_not_cost_the_model() {
    let folder = with_samples(30);
    for job in [
        "train forest games --trees 3 --out forest",
        "train patterns games --epochs 1 --out patterns",
        "tune --population 4 --pairs 1 --depth 1 --generations 3 --match-games 2 --out weights",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert!(start(&folder, job, writer).wait().unwrap().success(), "{job}");
        let model = job.rsplit(' ').next().unwrap();
        folder.text(&format!("ply-othello eval --samples games --eval {model}"));
    }
}

#[test]
fn no_result_replaces_an_input_or_another_jobs_samples() {
    let folder = with_samples(4);
    let samples = fs::read(folder.path("games")).unwrap();
    for shard in 0..2 {
        folder.text(&format!("{SELFPLAY} --games 4 --seed 2 --shard {shard}/2 --out {shard}"));
    }
    for (line, cause) in [
        ("ply-othello merge 0 1 --out games", "games: holds samples"),
        ("ply-othello merge 0 1 --out 1", "1: is an input"),
        ("ply-othello train tree games --out ./games", "is an input"),
        ("ply-othello train patterns 0 --out games", "games: holds samples"),
        ("ply-othello tune --out games", "games: holds samples"),
        ("ply-go count 2 --out games", "games: holds samples"),
        ("ply-tictactoe tree --depth 1 --out games", "games: holds samples"),
    ] {
        folder.refuses(line, &[cause]);
    }
    assert_eq!(fs::read(folder.path("games")).unwrap(), samples);
    for _ in 0..2 {
        folder.text("ply-othello merge 0 1 --out merged");
    }
}

#[test]
fn a_result_replaces_only_a_file_of_its_own_kind() {
    let folder = with_samples(30);
    folder.text("ply-match run othello random random --games 2 --out m");
    folder.text("ply-othello book grow book --positions 2 --depth 1");
    folder.write("notes", "my notes");
    let writers = [
        ("ply-othello train network games --epochs 1 --out", "network"),
        ("ply-othello train patterns games --epochs 1 --out", "patterns"),
        ("ply-othello train tree games --out", "model"),
        ("ply-othello tune --population 4 --pairs 1 --generations 1 --match-games 0 --out", "toml"),
        ("ply-othello export games --out", "csv"),
        ("ply-go count 2 --out", "count"),
        ("ply-go positions 2 --out", "positions"),
        ("ply-tictactoe table --out", "table"),
        ("ply-tictactoe tree --depth 1 --out", "svg"),
        ("ply-match report m --html", "html"),
        ("ply-match export m --to pgn --out", "pgn"),
        ("ply-go solve 2 --out", "sgf"),
    ];
    for (command, own) in writers.iter().chain(&writers) {
        folder.text(&format!("{command} {own}"));
    }
    for (command, own) in writers {
        let others = ["book", "network", "toml", "toml.checkpoint", "notes", "csv"];
        for other in others.into_iter().filter(|&other| other != own) {
            folder.refuses(&format!("{command} {other}"), &[other, "is not replaced"]);
        }
    }
    for command in ["count", "solve"] {
        folder.refuses(&format!("ply-go {command} 2 --checkpoint c --out ./c"), &["is an input"]);
    }
}

#[test]
fn the_writers_of_one_book_keep_each_others_positions() {
    let folder = Folder::new();
    let openings = ["f5d6", "f5f6", "f5f4", "f5d6c5"];
    for moves in openings {
        folder.text(&format!(
            "ply-othello book grow {moves} --moves {moves} --positions 9 --depth 1"
        ));
    }
    let positions = |book: &str| folder.json(&format!("ply-othello book info {book}")).remove(0);
    folder.text(&format!("ply-othello book merge builtin {} --out all", openings.join(" ")));
    folder.text("ply-othello book merge builtin --out shared");
    let merge = |moves| start(&folder, &format!("book merge {moves} --out shared"), Stdio::null());
    assert!(openings.map(merge).iter_mut().all(|writer| writer.wait().unwrap().success()));
    assert_eq!(positions("shared")["positions"], positions("all")["positions"]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_write_leaves_no_file() {
    let folder = Folder::new();
    let sizes = || folder.path(".").read_dir().unwrap().flatten().flat_map(|file| file.metadata());
    let mut command = Command::new(binary("ply-go"));
    let mut run = command
        .args(["positions", "4", "5", "--out", "list"])
        .current_dir(folder.path("."))
        .spawn()
        .unwrap();
    while !sizes().any(|file| file.len() > 0) {
        assert!(run.try_wait().unwrap().is_none());
    }
    Command::new("kill").arg(run.id().to_string()).status().unwrap();
    assert_eq!((run.wait().unwrap().code(), sizes().count()), (Some(130), 0));
}

#[test]
fn no_result_replaces_a_part_of_a_match_or_its_inputs() {
    let folder = Folder::new();
    folder.write("openings", "f5\n");
    folder.write("p.txt", "n, int, 2, 1, 3, 1, 0.1\n");
    let run = "ply-match run othello random random --games 2 --openings openings";
    let tune = "ply-match tune tictactoe uct:playouts={n} --games 2 --out t --params";
    folder.text(&format!("{run} --out m --log-protocol"));
    folder.text(&format!("{tune} p.txt"));
    let kept = ["m/games.jsonl", "m/match.json", "t/tuning.json", "t/tuned.txt", "openings"];
    let contents = || kept.map(|name| fs::read(folder.path(name)).unwrap());
    let before = contents();
    for (line, cause) in [
        ("ply-match export m --out m/games.jsonl", "is part of a match"),
        ("ply-match export m --out m/protocol.log", "is part of a match"),
        ("ply-match export m --out t/tuning.json", "is part of a match"),
        ("ply-match report m --html m/games.jsonl", "is part of a match"),
        ("ply-match report t --html t/../m/match.json", "is part of a match"),
        ("ply-match merge m --out t", "holds a match"),
        (&format!("{run} --out t"), "holds a match"),
        (&format!("{run} --log-protocol m/games.jsonl"), "files of a match"),
        (&format!("{run} --out new --log-protocol new/games.jsonl"), "files of a match"),
        (&format!("{run} --log-protocol openings"), "other than a protocol log"),
        (&format!("{tune} t/tuned.txt"), "tuned.txt: is an input"),
    ] {
        folder.refuses(line, &[cause]);
    }
    assert_eq!(contents(), before);
    folder.write("lines", "0.012 mock 7 > name\n");
    folder.text(&format!("{run} --log-protocol lines"));
}

#[test]
fn a_closed_pipe_does_not_cost_the_tuned_values() {
    let folder = Folder::new();
    folder.write("p.txt", "n, int, 2, 1, 9, 1, 0.1\n");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut tune = Command::new(binary("ply-match"));
    tune.args("tune tictactoe uct:playouts={n} --params p.txt --games 40 --out t".split(' '));
    tune.current_dir(folder.path(".")).stdout(writer.try_clone().unwrap()).stderr(writer);
    assert!(tune.status().unwrap().success());
    assert!(fs::read_to_string(folder.path("t/tuned.txt")).unwrap().starts_with("n, int, "));
    assert_eq!(folder.json("ply-match report t/closing")[0]["finished"], true);
}

#[test]
fn a_time_limit_cuts_a_generation_short() {
    Folder::new().refuses("ply-othello tune --seconds 0.1 --depth 12 --out w", &["--seconds"]);
}

/// Each of these jobs would take hours.
#[cfg(unix)]
#[test]
fn an_interrupted_job_ends_with_what_it_had() {
    let folder = with_samples(30);
    let tiny = "tune --population 4 --pairs 1 --depth 1 --generations 2 --match-depth 12";
    for (job, lines, kept) in [
        ("tune --depth 12 --generations 9 --out none", 1, None),
        (&format!("{tiny} --match-games 10000 --out weights"), 2, Some("weights")),
        ("train mlp games --epochs 10000 --no-early-stop --batch 1 --out mlp", 1, Some("mlp")),
    ] {
        let mut run = start(&folder, job, Stdio::piped());
        let mut output = BufReader::new(run.stdout.take().unwrap()).lines();
        assert_eq!(output.by_ref().take(lines).count(), lines);
        Command::new("kill").arg(run.id().to_string()).status().unwrap();
        assert_eq!(run.wait().unwrap().code(), Some(130), "{job}");
        if let Some(model) = kept {
            folder.text(&format!("ply-othello eval --samples games --eval {model}"));
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn more_than_a_memory_cap_allows_is_refused_by_its_flag() {
    for (program, arguments, flag) in [
        ("ply-othello", "solve --moves f5 --hash 8000", "--hash 8000"),
        ("ply-othello", "solve --moves f5 --threads 1000", "--threads 1000"),
        ("ply-match", "run othello random random --threads 1000", "--threads 1000"),
        ("ply-match", "run othello engine:hash=8000 random", "hash=8000"),
        ("ply-match", "run othello alphabeta:time=1,hash=8000 random", "hash=8000"),
        ("ply-match", "run go uct:threads=1000 random", "threads=1000"),
    ] {
        let mut capped = Command::new("sh");
        capped.args(["-c", "ulimit -v 4000000; exec \"$@\"", "sh"]).arg(binary(program));
        let output = capped.args(arguments.split(' ')).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && message.contains(flag),
            "{arguments}: {message}"
        );
    }
}
