use std::time::Duration;

use plywood_game::{
    Candidate, Clock, Decision, Evaluator, Game, Player, Record, Score, Stop, Turn, Value,
};
use plywood_machine::Path;
use plywood_othello::{Board, Move, Othello, Position, random_boards};
use plywood_othello_eval::{DISC, Evaluation, Network, Patterns};

use crate::search::{Certainty, Effort, INFINITY, Limits, Searcher};
use crate::{Engine, EngineOptions, Resources};

/// Minimax, in which a pass uses up no depth.
fn plain(evaluate: &dyn Fn(Board) -> Score, board: Board, depth: u32) -> Score {
    let reply = |mv| {
        let depth = if mv == Move::Pass { depth } else { depth - 1 };
        -plain(evaluate, Othello.play(&board, &mut (), mv), depth)
    };
    match Othello.turn(&board, &()) {
        _ if depth == 0 => evaluate(board),
        Turn::Over(margin) => DISC * margin,
        Turn::Play(moves) => moves.map(reply).max().unwrap(),
    }
}

fn full_width(evaluation: &Evaluation, resources: Resources, board: Board, depth: u32) -> Score {
    let effort = Effort { depth, certainty: Certainty::Exact };
    Searcher::new(resources).run(evaluation, Limits::default(), |search| {
        search.value(board, effort, (-INFINITY, INFINITY)).unwrap()
    })
}

fn small(path: Path, threads: usize) -> Resources {
    Resources { path, threads, hash_mib: 1 }
}

/// The mover's lead in discs, times a factor. It would say the same after a pass.
struct Lead(Score);

impl Evaluator<Othello> for Lead {
    fn evaluate(&self, _: &Othello, board: &Board) -> Score {
        self.0 * (board.mover().count() as Score - board.opponent().count() as Score)
    }
}

fn choice(
    evaluation: Evaluation,
    options: EngineOptions,
    game: &Record<Othello>,
) -> Candidate<Move> {
    match Engine::new(evaluation, options).choose(game, &Clock::UNLIMITED, &Stop::new()) {
        Ok(Decision::Play(choice)) => choice,
        _ => panic!("the engine always moves"),
    }
}

#[test]
fn with_no_probcut_the_search_finds_the_value_of_minimax() {
    let cases: [(Evaluation, &dyn Fn(Board) -> Score); 3] = [
        (Patterns::builtin().into(), &|board| Patterns::builtin().evaluate(&Othello, &board)),
        (Network::builtin().into(), &|board| Network::builtin().evaluate(&Othello, &board)),
        (Evaluation::new(Lead(1)), &|board| DISC * Lead(1).evaluate(&Othello, &board)),
    ];
    for board in
        [8, 14, 25, 40, 55].into_iter().flat_map(|empties| random_boards(empties, 0).take(6))
    {
        for (evaluation, evaluate) in &cases {
            for depth in 0..=5 {
                let expected = plain(evaluate, board, depth);
                for path in Path::available() {
                    assert_eq!(
                        full_width(evaluation, small(path, 1), board, depth),
                        expected,
                        "{board:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn threads_change_no_value() {
    for evaluation in [Patterns::builtin().into(), Evaluation::default(), Evaluation::new(Lead(1))]
    {
        for board in random_boards(30, 0).take(4) {
            let values = [1, 3]
                .map(|threads| full_width(&evaluation, small(Path::best(), threads), board, 9));
            assert_eq!(values[0], values[1]);
        }
    }
}

#[test]
fn an_evaluation_on_a_scale_of_its_own_is_not_cut_off_at_64() {
    let options = EngineOptions { depth: Some(3), ..EngineOptions::default() };
    for board in random_boards(40, 0).take(10).filter(|board| !board.moves().is_empty()) {
        let game = Position { board, ..Position::START }.record();
        let chosen = choice(Evaluation::new(Lead(1000)), options, &game).mv;
        let lead = |board| DISC * Lead(1).evaluate(&Othello, &board);
        assert_eq!(-plain(&lead, Othello.play(&board, &mut (), chosen), 2), plain(&lead, board, 3));
    }
}

#[test]
fn a_node_limit_is_kept_and_gives_the_same_move_each_time() {
    let game = Position { board: random_boards(40, 0).take(1).next().unwrap(), ..Position::START }
        .record();
    for nodes in [1000, 30_000, 300_000] {
        let options = EngineOptions { nodes: Some(nodes), ..EngineOptions::default() };
        let [first, second] = [(); 2].map(|()| choice(Evaluation::default(), options, &game));
        assert!((nodes..nodes + nodes / 10).contains(&first.nodes), "{} for {nodes}", first.nodes);
        assert_eq!(first, second);
    }
}

#[test]
fn a_move_is_legal_however_little_time_there_is() {
    let options = EngineOptions { time: Some(Duration::from_nanos(1)), ..EngineOptions::default() };
    let mut engine = Engine::new(Evaluation::default(), options);
    let mut game = Position::START.record();
    while game.margin().is_none() {
        let Decision::Play(choice) = engine.choose(&game, &Clock::UNLIMITED, &Stop::new()).unwrap()
        else {
            panic!("the engine never resigns");
        };
        game.try_play(choice.mv).unwrap();
    }
}

#[test]
fn analysis_ends_with_every_move_proved_and_the_best_first() {
    let game = Position { board: random_boards(16, 0).take(1).next().unwrap(), ..Position::START }
        .record();
    let mut engine = Engine::new(Evaluation::default(), EngineOptions::default());
    let mut reports = Vec::new();
    engine.analyze(&game, usize::MAX, &Stop::new(), &mut |it| reports.push(it.to_vec())).unwrap();
    assert!(reports[0].iter().all(|it| matches!(it.value, Some(Value::Estimate(_)))));
    let exact = |value| if let Some(Value::Exact(discs)) = value { Some(discs) } else { None };
    let last: Vec<_> = reports.last().unwrap().iter().map(|it| exact(it.value).unwrap()).collect();
    assert_eq!(last.len(), game.legal_moves().count());
    assert!(last.is_sorted_by(|a, b| a >= b));
}
