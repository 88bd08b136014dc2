use std::time::Duration;

use plywood_game::{Clock, Decision, Player, Record, Stop, Value, ZeroEvaluator};
use plywood_search::{AlphaBeta, AlphaBetaOptions, Limits, Minimax};
use plywood_tictactoe::{OpenLines, TicTacToe};

fn position(text: &str) -> Record<TicTacToe> {
    let game = TicTacToe::default();
    game.record_from(game.parse_position(text).unwrap())
}

fn gomoku() -> Record<TicTacToe> {
    Record::new(TicTacToe::new("8x8".parse().unwrap(), 5).unwrap())
}

fn both(limits: Limits) -> [Box<dyn Player<TicTacToe>>; 2] {
    [Box::new(Minimax::new(OpenLines, limits)), Box::new(AlphaBeta::new(OpenLines, limits))]
}

#[test]
fn minimax_visits_the_whole_tree_and_each_refinement_less() {
    let start = position(".........");
    let nodes = |ordering| {
        let options = AlphaBetaOptions { ordering, ..AlphaBetaOptions::from(Limits::depth(9)) };
        AlphaBeta::new(OpenLines, options).search(&start).unwrap().nodes
    };
    let all = Minimax::new(ZeroEvaluator, Limits::depth(9)).search(&start).unwrap().nodes;
    assert_eq!(all + 1, 549_946);
    assert!(nodes(true) < nodes(false) && nodes(false) < all / 10);
}

#[test]
fn the_fastest_win_and_the_slowest_loss_are_chosen() {
    for (text, cell) in [(".X..O.OXX", 2), ("XO..X....", 8)] {
        for seed in 0..20 {
            for mut player in both(Limits::depth(9)) {
                player.new_game(seed).unwrap();
                let decision = player.choose(&position(text), &Clock::UNLIMITED, &Stop::new());
                assert!(matches!(decision, Ok(Decision::Play(it)) if it.mv.index() == cell));
            }
        }
    }
}

#[test]
fn analysis_gives_the_exact_value_of_every_move() {
    for mut player in both(Limits::default()) {
        let mut values = Vec::new();
        let mut keep = |all: &[_]| values = all.to_vec();
        player.analyze(&position("X........"), 9, &Stop::new(), &mut keep).unwrap();
        assert_eq!((values[0].mv.index(), values[0].value), (4, Some(Value::Exact(0.0))));
        assert_eq!(
            values.iter().filter(|candidate| candidate.value == Some(Value::Exact(-1.0))).count(),
            7
        );
    }
}

#[test]
fn each_limit_ends_a_search_that_could_not_finish() {
    let brief = Duration::from_millis(5);
    let stopped = Stop::new();
    stopped.request();
    for (limits, clock, stop) in [
        (Limits::nodes(1), Clock::UNLIMITED, Stop::new()),
        (Limits::nodes(5000), Clock::UNLIMITED, Stop::new()),
        (Limits { time: Some(brief), ..Limits::default() }, Clock::UNLIMITED, Stop::new()),
        (Limits::depth(60), Clock { per_move: Some(brief), ..Clock::UNLIMITED }, Stop::new()),
        (Limits::depth(60), Clock::UNLIMITED, stopped),
    ] {
        for mut player in both(limits) {
            let Ok(Decision::Play(choice)) = player.choose(&gomoku(), &clock, &stop) else {
                panic!("no move within {limits:?}")
            };
            assert!(limits.nodes.is_none_or(|nodes| choice.nodes == nodes));
        }
    }
}

#[test]
fn a_search_does_not_depend_on_earlier_ones() {
    let mut used = AlphaBeta::new(OpenLines, Limits::nodes(3000));
    used.search(&position("........."));
    used.search(&gomoku());
    let fresh = AlphaBeta::new(OpenLines, Limits::nodes(3000)).search(&gomoku());
    assert_eq!(used.search(&gomoku()), fresh);
}
