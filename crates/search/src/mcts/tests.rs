use std::ops::Range;
use std::time::{Duration, Instant};

use plywood_game::{Clock, Decision, Game, Player, Playout, Record, Rng, Stop, Turn, Value, mix};

use super::{
    Leaf, Mcts, MctsOptions, Outlook, Policy, Prediction, Selection, SteppedSearch, Trace, Uct,
};

/// Take one to three from a heap; whoever takes the last wins. Multiples of four are lost.
#[derive(Clone, Debug)]
struct Heap(u32);

impl Game for Heap {
    type State = u32;
    type Move = u32;
    type Moves = Range<u32>;
    type History = ();

    fn start(&self) -> (u32, ()) {
        (self.0, ())
    }

    fn turn(&self, &left: &u32, _: &()) -> Turn<Range<u32>> {
        if left == 0 { Turn::Over(-1) } else { Turn::Play(1..left.min(3) + 1) }
    }

    fn play(&self, left: &u32, _: &mut (), taken: u32) -> u32 {
        left - taken
    }

    fn key(&self, &left: &u32) -> u64 {
        mix(left.into())
    }

    fn move_index(&self, taken: u32) -> usize {
        taken as usize
    }

    fn move_indices(&self) -> usize {
        4
    }
}

impl Playout for Heap {}

/// Far too large to prove.
const LARGE: Heap = Heap(101);

fn visits(uct: &mut Uct<Heap>, record: &Record<Heap>) -> Vec<u64> {
    uct.search(record, &Clock::UNLIMITED, &Stop::new()).iter().map(|best| best.nodes).collect()
}

#[test]
fn small_heaps_are_proved_with_every_setting() {
    let plain = MctsOptions::playouts(1_000_000);
    let rave = MctsOptions { selection: Selection::Rave(100.0), expand_after: 3, ..plain };
    let (threaded, cramped) =
        (MctsOptions { threads: 3, ..plain }, MctsOptions { memory: 8192, ..plain });
    let puct = MctsOptions { playouts: plain.playouts, ..MctsOptions::puct() };
    let gumbel = MctsOptions { selection: Selection::Gumbel, threads: 2, memory: 8192, ..puct };
    for options in [plain, rave, threaded, cramped, puct, gumbel] {
        for size in 1..=13 {
            let mut uct = Uct::new(options);
            let best = &uct.search(&Record::new(Heap(size)), &Clock::UNLIMITED, &Stop::new())[0];
            let is_won = size % 4 != 0;
            assert_eq!(best.value, Some(Value::WinRate(is_won.into())), "{size}, {options:?}");
            assert!(!is_won || best.mv == size % 4, "{size}, {options:?}");
            assert!(uct.simulations() < 1_000_000, "{size}, {options:?}");
        }
    }
}

#[test]
fn every_playout_is_run_on_any_number_of_threads() {
    for threads in [1, 4] {
        let mut uct = Uct::new(MctsOptions { threads, ..MctsOptions::playouts(5000) });
        assert_eq!(visits(&mut uct, &Record::new(LARGE)).iter().sum::<u64>(), 5000);
    }
}

/// Its simulations take time, but next to no CPU time.
#[derive(Clone)]
struct Asleep;

impl Policy<Heap> for Asleep {
    fn simulate(&mut self, _: Leaf<Heap>, _: Option<&mut Trace>, _: &mut Rng) -> f32 {
        std::thread::sleep(Duration::from_millis(10));
        0.5
    }
}

#[test]
#[cfg_attr(not(unix), ignore = "threads have no CPU clock here")]
fn helpers_are_charged_the_cpu_time_that_they_used() {
    let options = MctsOptions { threads: 4, ..MctsOptions::playouts(80) };
    let mut search = Mcts::with_policy(Asleep, options);
    let start = Instant::now();
    search.search(&Record::new(LARGE), &Clock::UNLIMITED, &Stop::new());
    let charged = search.outside_cpu_time();
    assert!(!charged.is_zero() && charged < start.elapsed() / 2, "{charged:?}");
}

#[test]
fn the_tree_is_kept_only_while_the_game_continues() {
    let mut uct = Uct::new(MctsOptions::playouts(1000));
    let mut record = Record::new(LARGE);
    visits(&mut uct, &record);
    record.play(1);
    record.play(2);
    assert!(visits(&mut uct, &record).iter().sum::<u64>() > 1000);
    record.undo();
    assert_eq!(visits(&mut uct, &record).iter().sum::<u64>(), 1000);
}

#[test]
fn a_seed_decides_the_search_whatever_came_before() {
    let mut uct = Uct::new(MctsOptions::playouts(2000));
    let mut search = |seed| {
        uct.new_game(seed).unwrap();
        visits(&mut uct, &Record::new(LARGE))
    };
    let (first, other, again) = (search(1), search(2), search(1));
    assert_eq!(first, again);
    assert_ne!(first, other);
}

#[test]
fn the_search_goes_on_within_its_memory() {
    let mut uct = Uct::new(MctsOptions { memory: 10_000, ..MctsOptions::playouts(20_000) });
    assert_eq!(visits(&mut uct, &Record::new(LARGE)).iter().sum::<u64>(), 20_000);
    assert!(uct.tree.bytes() <= 10_000);
}

#[test]
fn a_clock_or_a_stop_ends_an_endless_search() {
    let mut uct = Uct::new(MctsOptions::playouts(u64::MAX));
    let (record, start) = (Record::new(LARGE), Instant::now());
    let clock = Clock { remaining: Some(Duration::from_millis(200)), ..Clock::UNLIMITED };
    assert!(matches!(uct.choose(&record, &clock, &Stop::new()), Ok(Decision::Play(_))));
    let stop = Stop::new();
    stop.request();
    assert!(matches!(uct.choose(&record, &Clock::UNLIMITED, &stop), Ok(Decision::Play(_))));
    assert_eq!(uct.simulations(), 0);
    assert!(start.elapsed() < Duration::from_secs(30));
}

#[test]
fn an_analysis_lists_the_most_visited_moves_first() {
    let mut last = Vec::new();
    let mut uct = Uct::new(MctsOptions::playouts(500));
    uct.analyze(&Record::new(LARGE), 2, &Stop::new(), &mut |best| last = best.to_vec()).unwrap();
    assert_eq!(last.len(), 2);
    assert!(last[0].nodes >= last[1].nodes && !last[0].continuation.is_empty());
}

/// Knows the value of each heap, but its policy likes taking one.
#[derive(Clone)]
struct Misled;

impl Policy<Heap> for Misled {
    fn simulate(&mut self, leaf: Leaf<Heap>, _: Option<&mut Trace>, _: &mut Rng) -> f32 {
        if leaf.state.is_multiple_of(4) { 0.1 } else { 0.9 }
    }

    fn predict(&mut self, leaf: Leaf<Heap>, rng: &mut Rng) -> Prediction {
        let win_rate = self.simulate(leaf, None, rng);
        let (logits, margin) = (vec![0.0, 1.0, 0.0, 0.0], 10.0 * (win_rate - 0.5));
        Prediction { logits, win_rate, margin, ownership: Vec::new() }
    }
}

#[test]
fn values_overrule_a_wrong_prior() {
    for (selection, playouts) in [(Selection::Puct, 200), (Selection::Gumbel, 12)] {
        let options = MctsOptions { selection, playouts: Some(playouts), ..MctsOptions::puct() };
        let mut search = Mcts::with_policy(Misled, options);
        let best = &search.search(&Record::new(Heap(103)), &Clock::UNLIMITED, &Stop::new())[0];
        assert_eq!(best.mv, 3, "{selection:?}");
        assert!((best.prior.unwrap() - 1.0 / (2.0 + 1_f32.exp())).abs() < 1e-6);
        let Some(Value::WinRate(rate)) = best.value else { panic!("{best:?}") };
        let margin = f64::from(search.tree.choice(search.halving.as_ref()).unwrap().margin());
        assert!(margin > 0.0 && (margin - 10.0 * (rate - 0.5)).abs() < 0.01, "{margin} {rate}");
    }
}

#[test]
fn a_stepped_search_improves_the_policy() {
    let rng = &mut plywood_game::rng(1);
    let mut search = SteppedSearch::new(&Record::new(Heap(102)), 16, 1.0);
    let mut evaluations = 0;
    let (mv, outlook) = loop {
        evaluations += 1;
        let Prediction { logits, win_rate, margin, .. } = Misled.predict(search.leaf(), rng);
        if let Some(choice) = search.resume(&logits, Outlook { win_rate, margin }, rng) {
            break choice;
        }
    };
    assert_eq!((mv, evaluations), (2, 17));
    assert!(outlook.win_rate > 0.6, "{outlook:?}");
    let policy = Vec::from_iter(search.improved_policy());
    assert!(matches!(policy[..], [(1, _), (2, 0.99..), (3, _)]), "{policy:?}");
}
