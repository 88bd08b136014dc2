use std::collections::HashSet;

use plywood_game::{Game, Stop, Turn, rng};
use plywood_go::{Board, Grid, History, KoRule, Rules};
use rand::Rng;

use super::*;

/// The same question by the rules themselves: wins spread back until no more are found.
fn can_force_plainly(go: &Go, question: &Question) -> bool {
    let Question { zone, target, goal, first, .. } = *question;
    let start = Position::new(*zone.board, first);
    let defender = start.board.get(target).unwrap();
    let prover = if goal == Goal::Capture { !defender } else { defender };
    let successors = |position: &Position| -> Vec<Position> {
        let Turn::Play(moves) = go.turn(position, &History::default()) else { unreachable!() };
        let moves = (moves.points() & zone.points).map(Move::Place).chain([Move::Pass]);
        let after = |mv| Position { passes: 0, ..go.play(position, &mut History::default(), mv) };
        moves.map(after).collect()
    };
    let mut graph = Vec::new();
    let mut won = HashSet::new();
    let mut seen = HashSet::from([start]);
    let mut waiting = vec![start];
    while let Some(position) = waiting.pop() {
        let is_captured = position.board.get(target) != Some(defender);
        if is_captured || go.safe_area(&position.board, defender).stones.contains(target) {
            won.extend((is_captured == (goal == Goal::Capture)).then_some(position));
            continue;
        }
        let next = successors(&position);
        waiting.extend(next.iter().filter(|&&next| seen.insert(next)));
        graph.push((position, next));
    }
    loop {
        let known = won.len();
        for (position, next) in graph.iter().rev() {
            let wins = next.iter().filter(|next| won.contains(next)).count();
            if wins >= if position.mover == prover { 1 } else { next.len() } {
                won.insert(*position);
            }
        }
        if won.len() == known {
            return won.contains(&start);
        }
    }
}

#[test]
fn the_search_agrees_with_the_rules_on_random_corners() {
    // The walls live whatever happens, and Black's is within reach of only the last corner.
    let frames = [
        "O.O.OO\nOOOOOO\n.....O\n.....O",
        "O.O.OO\nOOOOOO\n...OOO\n....OO\n....OO",
        "O.O.OX.\nOOOOOXX\n....OX.\n.....XX",
    ];
    let stop = Stop::new();
    let mut verdicts = [[0; 2]; 2];
    for seed in 0..240 {
        let rng = &mut rng(seed);
        let (mut board, _) = Board::from_diagram(frames[seed as usize % frames.len()]).unwrap();
        let go = Go::new(board.size(), Rules::default().with_ko(KoRule::Simple));
        let points =
            Grid::full(go.size()).flood(PointSet::single(Point::from_index(0)), board.empty());
        for point in points {
            let stones =
                [None, None, None, Some(Side::Black), Some(Side::Black), Some(Side::White)];
            board.set(point, stones[rng.random_range(0..stones.len())]);
        }
        let Some(target) = (board.stones(Side::Black) & points).last() else { continue };
        if !board.smothered().is_empty() {
            continue;
        }
        for (goal, verdicts) in [Goal::Capture, Goal::Life].into_iter().zip(&mut verdicts) {
            let (zone, first) =
                (Zone { board: &board, points }, Side::BOTH[rng.random_range(0..2)]);
            let question = Question { zone, target, goal, first, ko: None, threats: 0 };
            let winner = question.answer(&mut NodeBudget::new(None, &stop)).unwrap().winner;
            let is_forced = (winner == Side::Black) == (goal == Goal::Life);
            assert_eq!(is_forced, can_force_plainly(&go, &question), "{goal:?}, {first}\n{board}");
            verdicts[usize::from(is_forced)] += 1;
        }
    }
    assert!(verdicts.as_flattened().iter().all(|&count| count >= 20), "{verdicts:?}");
}
