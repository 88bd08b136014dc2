//! Statistics, pages and exported games.

use plywood_go::sgf;
use plywood_othello::records;

use super::{log, summary};
use crate::common::Folder;

const HOSTILE: &str = r"<script>]\&;)";

#[test]
fn stats_gives_the_figures_or_null() {
    let folder = Folder::new();
    let cases = [
        ("--pairs 34,54,63,64,75", "elo_error", 27.65),
        ("--pairs 127,4883,10712,5150,104 --sprt -1.75,0.25", "llr", 3.01),
        ("--pairs 871,26175,55983,26678,821 --sprt 0,2 --model logistic", "llr", -4.98),
        ("--wdl 136,111,96", "elo", 40.70),
    ];
    for (flags, key, expected) in cases {
        let found = summary(&folder, &format!("stats {flags}"))[key].as_f64().unwrap();
        assert!((found - expected).abs() < 0.01, "{flags}: {found}");
    }
    for pairs in ["0,0,0,0,0", "0,0,0,0,9", "18446744073709551615,0,0,0,0"] {
        let line = format!("stats --pairs {pairs} --sprt 0,5");
        assert!(summary(&folder, &line)["elo"].is_null());
        let text = folder.text(&format!("ply-match {line}"));
        assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
    }
    folder.refuses("ply-match stats --pairs 1,2,3", &["expected 5 counts"]);
}

#[test]
fn no_figure_is_shown_that_the_games_do_not_give() {
    let folder = Folder::new();
    // Nine even pairs show no scatter, which is far from certainty.
    assert!(summary(&folder, "stats --pairs 0,0,9,0,0")["elo_error"].as_f64().unwrap() > 100.0);
    for players in ["random random", "random random random"] {
        let unplayed = folder.text(&format!("ply-match run coins {players} --games 2 --shard 5/6"));
        assert!(!unplayed.contains(['%', '±']), "{unplayed}");
    }
}

#[test]
fn the_page_has_its_charts_and_names_stay_text() {
    let folder = Folder::new();
    summary(&folder, &format!("run othello 'random:name={HOSTILE}' random --games 40 --out m"));
    assert!(summary(&folder, "report m --html page.html --sprt 0,5")["llr"].is_number());
    let page = std::fs::read_to_string(folder.path("page.html")).unwrap();
    assert_eq!(page.matches("<svg").count(), 3);
    assert!(page.contains("&lt;script&gt;") && page.contains("Wins-draws-losses"));
    assert!(["<script", "src=", "href=", "NaN"].iter().all(|word| !page.contains(word)));
}

#[test]
fn exported_othello_games_read_back() {
    let folder = Folder::new();
    let start = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX O";
    folder.write("openings", format!("f5d6\n{start}\n"));
    let players = format!("'random:name={HOSTILE}' random");
    summary(&folder, &format!("run othello {players} --games 20 --openings openings --out m"));
    let file = records::read(folder.text("ply-match export m")).unwrap();
    assert_eq!((file.games.len(), file.games[2].start().to_string()), (20, start.to_owned()));
    for (game, logged) in file.games.iter().zip(log(&folder, "m")) {
        assert_eq!(logged["moves"], serde_json::json!(game.record().written_moves()));
        assert_eq!(logged["margin"], game.margin().unwrap());
        // GGF has no way to escape the bracket that ends a value.
        assert_eq!(logged["black"].as_str().unwrap().replace(']', ")"), game.info.black);
    }
    folder.refuses("ply-match export m --to sgf", &["ggf"]);
}

#[test]
fn exported_go_games_read_back() {
    let folder = Folder::new();
    summary(
        &folder,
        &format!("run go 'random:name={HOSTILE}' random --size 5x4 --games 4 --out m"),
    );
    folder.text("ply-match export m --out games.sgf");
    let trees = sgf::read(&std::fs::read(folder.path("games.sgf")).unwrap()).unwrap();
    let trees: Vec<_> = trees.map(Result::unwrap).collect();
    assert_eq!(trees.len(), 4);
    for (tree, logged) in trees.iter().zip(log(&folder, "m")) {
        let result = sgf::Info::result_for(logged["margin"].as_f64().unwrap());
        assert_eq!((tree.info("PW"), tree.info("RE")), (logged["white"].as_str(), Some(&*result)));
        let moves = sgf::MainLine::from_tree(tree).unwrap().moves().count();
        assert_eq!(moves, logged["moves"].as_array().unwrap().len());
    }
}
