//! Values against the books' examples, and against playing the games out.

use std::cmp::Ordering;

use plywood_cgt::Player::{Left, Right};
use plywood_cgt::{Dyadic, Player, Value};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn switch(left: impl Into<Value>, right: impl Into<Value>) -> Value {
    Value::new([left.into()], [right.into()])
}

fn times(count: usize, value: &Value) -> Value {
    std::iter::repeat_n(value.clone(), count).sum()
}

#[test]
fn values_have_their_usual_names() {
    let (up, star, half) = (Value::up(), Value::star(), Dyadic::new(1, 1));
    let cases = [
        (Value::new([], []), "0"),
        (Value::new([], [(-2).into()]), "-3"),
        (switch(-5, 9), "0"),
        (switch(Dyadic::new(1, 2), 1), "1/2"),
        (switch(star.clone(), star.clone()), "0"),
        (switch(Dyadic::new(-7, 3), -half), "-3/4"),
        (switch(2, 2), "2*"),
        (Value::nimber(5) + Value::nimber(3), "*6"),
        (Value::new([0.into(), star.clone()], [0.into()]), "↑*"),
        (switch(0, up.clone()), "⇑*"),
        (-Value::up() + half.into() + Value::nimber(2), "1/2↓*2"),
        (times(3, &up) + 4.into(), "4+3·↑"),
        (-times(4, &up) + star.clone(), "4·↓*"),
        (Value::tiny(&0.into()), "↑"),
        (Value::tiny(&2.into()) + 1.into(), "1+tiny(2)"),
        (-Value::tiny(&half.into()), "miny(1/2)"),
        (switch(up, -Value::up()), "*"),
        (switch(1, -1) + switch(2, -2), "{{3|1}|{-1|-3}}"),
    ];
    for (value, name) in cases {
        assert_eq!(value.to_string(), name);
    }
}

#[test]
fn a_precision_cuts_a_long_name_short() {
    let sum: Value = (0..40).map(|power| switch(1_i64 << power, 0)).sum();
    assert_eq!(sum.positions(), 40);
    assert_eq!(format!("{sum:.5}"), "{{{{…");
    assert_eq!(format!("{:>6.5}", switch(1, 0)), " {1|0}");
}

#[test]
fn infinitesimals_are_in_their_known_order() {
    let tiny = |threat: i64| Value::tiny(&threat.into());
    assert!(Value::ZERO < tiny(2) && times(5, &tiny(2)) < tiny(1));
    assert!(times(5, &tiny(1)) < Value::up());
    assert!(times(20, &Value::up()) < Dyadic::new(1, 40).into());
}

#[test]
fn a_threat_that_must_be_answered_adds_no_heat() {
    let top = |game: Value| (game.mean(), game.temperature());
    assert_eq!(top(switch(4, -1)), (Dyadic::new(3, 1), Dyadic::new(5, 1)));
    assert_eq!(top(switch(switch(100, 1), 0)), (1.into(), 1.into()));
    assert_eq!(top(switch(switch(3, 2), 0)), (Dyadic::new(5, 2), Dyadic::new(5, 2)));
    assert_eq!(top(Dyadic::new(3, 2).into()), (Dyadic::new(3, 2), Dyadic::new(-1, 2)));
    assert_eq!(switch(switch(5, 1), 0).cooled(1.into()), Value::from(1) - Value::tiny(&2.into()));
}

/// A game as it is played, with nothing simplified.
#[derive(Clone, Debug)]
struct Tree([Vec<Tree>; 2]);

impl Tree {
    fn value(&self) -> Value {
        Value::new(self.0[0].iter().map(Self::value), self.0[1].iter().map(Self::value))
    }
}

/// Whether `mover` wins by starting in the sum of `games`, of which those marked are negated.
fn wins(games: &[(&Tree, bool)], mover: Player) -> bool {
    games.iter().enumerate().any(|(index, &(game, is_negated))| {
        game.0[if is_negated { !mover } else { mover } as usize].iter().any(|option| {
            let mut next = games.to_vec();
            next[index].0 = option;
            !wins(&next, !mover)
        })
    })
}

fn trees() -> impl Strategy<Value = Tree> {
    Just(Tree([vec![], vec![]])).prop_recursive(4, 64, 3, |inner| {
        prop::array::uniform2(prop::collection::vec(inner, 0..3)).prop_map(Tree)
    })
}

fn hot_games() -> impl Strategy<Value = Value> {
    (-4_i64..5).prop_map(Value::from).prop_recursive(3, 32, 2, |inner| {
        let options = prop::array::uniform2(prop::collection::vec(inner, 1..3));
        (options, 0..3_i64).prop_map(|([left, right], heat)| {
            Value::new(left.into_iter().map(|option| option + heat.into()), right)
        })
    })
}

/// A stop of the taxed game by its definition, with no thermograph.
fn taxed_stop(game: &Value, first: Player, tax: Dyadic) -> Dyadic {
    if game.as_number().is_some() || tax > game.temperature() {
        return game.mean();
    }
    let stops = game.options(first).map(|option| taxed_stop(&option, !first, tax));
    if first == Left { stops.max().unwrap() - tax } else { stops.min().unwrap() + tax }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn sums_compare_as_play_decides(a in trees(), b in trees(), c in trees()) {
        let games = [(&a, false), (&b, false), (&c, true)];
        let played = match Player::BOTH.map(|first| wins(&games, first)) {
            [true, true] => None,
            [true, false] => Some(Ordering::Greater),
            [false, true] => Some(Ordering::Less),
            [false, false] => Some(Ordering::Equal),
        };
        prop_assert_eq!((a.value() + b.value()).partial_cmp(&c.value()), played);
    }

    #[test]
    fn equal_games_have_one_form(a in hot_games(), b in hot_games(), c in trees()) {
        let c = c.value();
        prop_assert_eq!(a.clone() + b.clone() + c.clone(), a.clone() + (c + b.clone()));
        prop_assert_eq!(a.clone() + b.clone() - b, a.clone());
        prop_assert_eq!(Value::new(a.options(Left), a.options(Right)), a);
    }

    #[test]
    fn cooling_and_the_mean_respect_sums(a in hot_games(), b in hot_games(), quarters in 0..12_i64) {
        let (sum, tax) = (a.clone() + b.clone(), Dyadic::new(quarters, 2));
        prop_assert_eq!(sum.cooled(tax), a.cooled(tax) + b.cooled(tax));
        prop_assert_eq!(sum.mean(), a.mean() + b.mean());
    }

    #[test]
    fn the_stops_first_meet_at_the_temperature(game in hot_games()) {
        let (mean, temperature) = (game.mean(), game.temperature());
        let stops = |tax| Player::BOTH.map(|first| taxed_stop(&game, first, tax));
        prop_assert_eq!(stops(temperature.max(Dyadic::ZERO)), [mean, mean]);
        if temperature > Dyadic::ZERO {
            let [left, right] = stops(temperature - Dyadic::new(1, 20));
            prop_assert!(left > right);
        }
    }
}
