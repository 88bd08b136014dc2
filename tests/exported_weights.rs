//! `ply-othello weights`, and tuning from a table.

use std::process::Command;

use plywood_arena::random_opening;
use plywood_othello::{Board, Othello, Position};

use crate::common::Folder;

const PYTHON: &str = "
for line in open('boards'): print(evaluate(*map(int, line.split())))";

const C: &str = r#"
#include <stdio.h>
int main(void) {
    unsigned long long own, other;
    FILE *boards = fopen("boards", "r");
    while (fscanf(boards, "%llu %llu", &own, &other) == 2) printf("%f\n", evaluate(own, other));
}"#;

/// Of every phase, with forced passes and finished games among them.
fn positions() -> Vec<Position> {
    let position = |seed: u64| {
        let mut record = random_opening(&Othello, seed as usize % 70, seed);
        record.legal_moves().take(1).for_each(|mv| record.play(mv));
        Position::of(&record)
    };
    let positions = Vec::from_iter((0..1000).map(position));
    let must_pass = |board: Board| board.moves().is_empty() && !board.is_over();
    assert!(
        positions.iter().any(|it| must_pass(it.board))
            && positions.iter().any(|it| it.board.is_over())
    );
    positions
}

#[test]
#[ignore = "needs python3 and cc"]
fn the_function_in_each_language_gives_the_values_of_eval() {
    let (folder, positions) = (Folder::new(), positions());
    let lines = |line: fn(&Position) -> String| {
        positions.iter().map(|it| line(it) + "\n").collect::<String>()
    };
    folder.write("positions", lines(Position::to_string));
    folder.write("boards", lines(|it| format!("{} {}", it.board.mover().0, it.board.opponent().0)));
    folder.write("few.toml", "version = 1\na1 = [30, 20, 1]\nmobility = 2.5");
    folder.write("none.toml", "version = 1");
    for file in ["features", "few.toml", "none.toml"] {
        let source = |language| folder.text(&format!("ply-othello weights {file} --to {language}"));
        assert_eq!(source("c").contains("stable"), file == "features");
        folder.write("f.py", source("python") + PYTHON);
        folder.write("f.c", source("c") + C);
        let expected = folder.json(&format!("ply-othello eval positions --eval {file}"));
        for script in
            ["python3 f.py", "cc -std=c99 -Wall -Wextra -Werror -pedantic f.c -o f && ./f"]
        {
            let output = Command::new("sh")
                .args(["-c", script])
                .current_dir(folder.path(""))
                .output()
                .unwrap();
            let values = String::from_utf8(output.stdout).unwrap();
            assert_eq!(values.lines().count(), 1000, "{}", String::from_utf8_lossy(&output.stderr));
            for (found, expected) in values.lines().zip(&expected) {
                let gap = found.parse::<f64>().unwrap() - expected["score"].as_f64().unwrap();
                assert!(gap.abs() < 0.08, "{file}, {script}: {found} {expected}");
            }
        }
    }
}

#[test]
fn only_the_features_of_the_start_are_tuned() {
    let folder = Folder::new();
    folder.write("bot.py", include_str!("../examples/python/bot.py"));
    folder
        .write("start.toml", folder.text("ply-othello weights bot.py --to toml") + "mobility = 0");
    for (start, features) in [("bot.py", 10), ("start.toml", 11)] {
        let flags = "--generations 2 --population 4 --depth 1 --match-games 0 --restart";
        folder.text(&format!("ply-othello tune --from {start} --out tuned.toml {flags}"));
        let tuned = std::fs::read_to_string(folder.path("tuned.toml")).unwrap();
        assert_eq!(tuned.matches(" = [").count(), features, "{tuned}");
    }
}
