//! Chooses the question that best parts a node's examples.
//!
//! Inputs are small whole numbers, so nothing is sorted: the examples are tallied once by each
//! value of each input, and a running sum over such a histogram gives both sides of every threshold.

use derive_more::{AddAssign, Sub};

use crate::model::win_value;

/// Is this input above this threshold?
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Question {
    pub(crate) input: u16,
    pub(crate) threshold: u8,
}

/// What a set of examples adds up to. A draw is half a win.
#[derive(Clone, Copy, Debug, Default, AddAssign, Sub)]
pub(crate) struct Tally {
    pub(crate) count: f64,
    pub(crate) wins: f64,
    margins: f64,
}

impl Tally {
    #[inline]
    pub(crate) fn of(margin: f32) -> Self {
        Self { count: 1.0, wins: win_value(margin).into(), margins: margin.into() }
    }

    pub(crate) fn mean_margin(self) -> f64 {
        self.margins / self.count
    }

    pub(crate) fn win_share(self) -> f64 {
        self.wins / self.count
    }

    /// The bits needed to say which of the examples are wins.
    fn information(self) -> f64 {
        self.count * entropy(self.win_share())
    }

    /// How much less the squared error is around the mean margin than around 0.
    fn explained_squares(self) -> f64 {
        self.margins * self.margins / self.count
    }
}

/// What makes a question good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Criterion {
    /// C4.5's: what it tells about the winner, for each bit that its own answer takes.
    GainRatio,
    /// How much it lessens the squared error of the margin.
    Variance,
}

/// The best question about one input.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    question: Question,
    gain: f64,
    share_below: f64,
}

/// A gain this small is rounding error.
const MIN_GAIN: f64 = 1e-6;

impl Criterion {
    /// The best threshold for an input whose values have the tallies in `histogram`.
    pub(crate) fn best_threshold(
        self,
        input: u16,
        histogram: &[Tally],
        whole: Tally,
        min_leaf: f64,
    ) -> Option<Candidate> {
        let impurity = |tally: Tally| match self {
            Self::GainRatio => tally.information(),
            Self::Variance => -tally.explained_squares(),
        };
        let before = impurity(whole);
        let mut best: Option<Candidate> = None;
        let mut below = Tally::default();
        let mut thresholds = 0.0_f64;
        for (&tally, threshold) in histogram.iter().zip(0..=u8::MAX) {
            below += tally;
            let above = whole - below;
            if above.count < min_leaf {
                break;
            }
            if tally.count == 0.0 || below.count < min_leaf {
                continue;
            }
            thresholds += 1.0;
            let gain = before - impurity(below) - impurity(above);
            if best.is_none_or(|best| gain > best.gain) {
                let question = Question { input, threshold };
                best = Some(Candidate { question, gain, share_below: below.count / whole.count });
            }
        }
        let mut best = best?;
        if self == Self::GainRatio {
            // Naming the threshold costs bits too, or inputs with many values would win by luck.
            best.gain -= thresholds.log2();
        }
        (best.gain > MIN_GAIN).then_some(best)
    }

    /// The best of the inputs' questions.
    pub(crate) fn choose(self, candidates: &[Candidate]) -> Option<Question> {
        let mean_gain = candidates.iter().map(|c| c.gain).sum::<f64>() / candidates.len() as f64;
        let merit = |candidate: &Candidate| match self {
            Self::GainRatio => candidate.gain / entropy(candidate.share_below),
            Self::Variance => candidate.gain,
        };
        // A lopsided question has a high ratio however little it gains, hence the floor.
        let contenders = candidates.iter().filter(|c| c.gain >= mean_gain * (1.0 - MIN_GAIN));
        contenders.max_by(|a, b| merit(a).total_cmp(&merit(b))).map(|best| best.question)
    }
}

/// The bits in one toss of a coin that lands heads with this probability.
fn entropy(probability: f64) -> f64 {
    let term = |p: f64| if p > 0.0 { -p * p.log2() } else { 0.0 };
    term(probability) + term(1.0 - probability)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(wins: u32, losses: u32) -> Tally {
        let (wins, losses) = (f64::from(wins), f64::from(losses));
        Tally { count: wins + losses, wins, margins: wins - losses }
    }

    fn candidate(input: u16, below: Tally, whole: Tally) -> Candidate {
        Criterion::GainRatio.best_threshold(input, &[below, whole - below], whole, 1.0).unwrap()
    }

    #[test]
    fn the_gain_is_that_of_the_textbook_weather_example() {
        let humidity = candidate(0, tally(3, 4), tally(9, 5));
        assert!((humidity.gain / 14.0 - 0.152).abs() < 1e-3, "{humidity:?}");
    }

    #[test]
    fn the_ratio_decides_among_questions_of_more_than_average_gain() {
        let whole = tally(50, 50);
        let [even, lopsided, tiny, weak] = [(0, 40, 10), (1, 22, 0), (2, 1, 0), (3, 27, 23)]
            .map(|(input, wins, losses)| candidate(input, tally(wins, losses), whole));
        assert!(even.gain > lopsided.gain);
        let choose = |candidates| Criterion::GainRatio.choose(candidates).unwrap().input;
        let (all, poor) =
            ([even, lopsided, tiny, weak], [tiny, candidate(4, tally(32, 18), whole)]);
        assert_eq!((choose(&all), choose(&poor)), (1, 4));
    }
}
