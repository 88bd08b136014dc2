//! Players with a residual network: `puct` in any game, and Go's `engine`.

use std::fs;

use plywood_game::{Clock, Decision, Game, Record, Stop};
use plywood_tictactoe::TicTacToe;

use crate::common::Folder;

/// What `python -m plywood_games.train tictactoe` wrote.
const FIXTURE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/resnet/format-1.safetensors");

#[test]
fn a_network_of_format_1_loses_no_game_of_tictactoe() {
    /// Tries every line of the opponent, and says how many games that makes.
    fn games(
        record: &mut Record<TicTacToe>,
        choose: &mut impl FnMut(&Record<TicTacToe>) -> <TicTacToe as Game>::Move,
        is_ours: bool,
    ) -> u32 {
        if let Some(margin) = record.margin() {
            let ours = record.mover().signed(margin) * if is_ours { 1 } else { -1 };
            assert!(ours >= 0, "{:?}", record.written_moves());
            return 1;
        }
        let moves = if is_ours { vec![choose(record)] } else { record.legal_moves().collect() };
        let after = |mv| {
            record.play(mv);
            let count = games(record, choose, !is_ours);
            record.undo();
            count
        };
        moves.into_iter().map(after).sum()
    }

    for options in ["", ",gumbel=true"] {
        let text = format!("puct:net={FIXTURE},playouts=16{options}");
        let mut player = plywood_players::player(&TicTacToe::default(), &text).unwrap();
        let mut choose =
            |record: &Record<_>| match player.choose(record, &Clock::UNLIMITED, &Stop::new()) {
                Ok(Decision::Play(choice)) => choice.mv,
                other => panic!("{other:?}"),
            };
        for is_first in [true, false] {
            assert!(games(&mut Record::new(TicTacToe::default()), &mut choose, is_first) > 20);
        }
    }
}

#[test]
fn a_network_that_cannot_play_is_refused_by_name_and_cause() {
    let folder = Folder::new();
    let mut bytes = fs::read(FIXTURE).unwrap();
    folder.write("whole.net", &bytes);
    folder.write("cut.net", &bytes[..bytes.len() - 1]);
    *bytes.last_mut().unwrap() ^= 1;
    folder.write("flipped.net", bytes);
    for (game, player, phrases) in [
        ("tictactoe", "puct:net=cut.net", ["cut.net", "damaged"]),
        ("tictactoe", "puct:net=flipped.net", ["flipped.net", "checksum"]),
        ("tictactoe", "puct", ["puct", "needs a network"]),
        ("othello", "puct:net=whole.net", ["whole.net", "for the game \"tictactoe\""]),
        ("othello", "engine:eval=whole.net", ["whole.net", "of another kind"]),
        ("go", "engine:net=whole.net", ["whole.net", "not \"go\""]),
        ("coins", "puct:net=whole.net", ["puct", "no planes"]),
    ] {
        folder.refuses(&format!("ply-match run {game} {player} random"), &phrases);
    }
}

#[test]
fn the_network_beats_ten_times_as_many_playouts_under_every_rule_set() {
    let folder = Folder::new();
    for rules in ["tromp-taylor", "chinese", "japanese", "aga"] {
        let players = "engine:playouts=20 engine:playouts=200,net=none";
        let line = format!("ply-match run go {players} --size 8x7 --rules {rules} --games 6");
        assert!(folder.json(&line)[0]["wins"].as_u64() >= Some(5), "{rules}");
    }
}

#[test]
fn an_analysis_has_the_priors_of_the_network() {
    let priors = |player: &str| {
        let mut gtp = Folder::new().command(&format!("ply-go gtp --player {player}"));
        let output =
            gtp.current_dir(".").write_stdin("boardsize 9\nlz-genmove_analyze b 1000\n").unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        let words =
            Vec::from_iter(text.lines().rfind(|it| it.starts_with("info")).unwrap().split(' '));
        let priors = words.windows(2).filter(|pair| pair[0] == "prior");
        priors.map(|pair| pair[1].parse::<u32>().unwrap()).sum::<u32>()
    };
    assert!((5000..=10_020).contains(&priors("engine:playouts=100")));
    assert_eq!(priors("engine:playouts=100,net=none"), 0);
}
