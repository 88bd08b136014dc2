//! Edit distance and longest common subsequence beside the rapidfuzz crate, on one thread.
//!
//! Both get the same texts of 26 letters, as characters. "Alike" texts differ by an edit in every
//! 50 characters. Each iteration takes several pairs, so that no branch predictor learns one.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode};
use plywood_dp::align::{edit_distance, lcs_length};
use plywood_game::{Rng, rng};
use rand::Rng as _;
use rapidfuzz::distance::{lcs_seq, levenshtein};

/// Each length, and how many pairs of it an iteration compares.
const LENGTHS: [(usize, usize); 3] = [(64, 1000), (1000, 20), (100_000, 1)];
const CHARACTERS_PER_EDIT: usize = 50;

type Measure = fn(&[char], &[char]) -> usize;

fn letter(rng: &mut Rng) -> char {
    rng.random_range('a'..='z')
}

fn text(length: usize, rng: &mut Rng) -> Vec<char> {
    (0..length).map(|_| letter(rng)).collect()
}

/// A copy of the same length: a third each of the edits replace, delete and insert.
fn edited(text: &[char], rng: &mut Rng) -> Vec<char> {
    let mut copy = text.to_vec();
    for _ in 0..text.len().div_ceil(3 * CHARACTERS_PER_EDIT) {
        let [replaced, deleted, inserted] = [(); 3].map(|()| rng.random_range(0..text.len()));
        copy[replaced] = letter(rng);
        copy.remove(deleted);
        copy.insert(inserted, letter(rng));
    }
    copy
}

fn compare(criterion: &mut Criterion, name: &str, ours: Measure, theirs: Measure) {
    let rng = &mut rng(1);
    for (kind, is_alike) in [("alike", true), ("unrelated", false)] {
        let mut group = criterion.benchmark_group(format!("{name}-{kind}"));
        group.sampling_mode(SamplingMode::Flat);
        for (length, count) in LENGTHS {
            let pair = |_| {
                let a = text(length, rng);
                let b = if is_alike { edited(&a, rng) } else { text(length, rng) };
                (a, b)
            };
            let pairs: Vec<_> = (0..count).map(pair).collect();
            let total = |measure: Measure| -> usize {
                pairs.iter().map(|(a, b)| measure(black_box(a), black_box(b))).sum()
            };
            assert_eq!(total(ours), total(theirs), "the two disagree");
            for (who, measure) in [("plywood", ours), ("rapidfuzz", theirs)] {
                let id = BenchmarkId::new(who, length);
                group.bench_function(id, |bencher| bencher.iter(|| total(measure)));
            }
        }
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();

    compare(&mut criterion, "edit", edit_distance, |a, b| {
        levenshtein::distance(a.iter().copied(), b.iter().copied())
    });
    compare(&mut criterion, "lcs", lcs_length, |a, b| {
        lcs_seq::similarity(a.iter().copied(), b.iter().copied())
    });
}
