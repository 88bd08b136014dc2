//! The Fisher information of a field of players, which has an entry only for those who have met.

/// A weighted graph's Laplacian, plus a prior's precision on the diagonal.
pub(super) struct Information {
    links: Vec<([usize; 2], f64)>,
    prior: f64,
    /// One over each number of the diagonal, or 0 for a player whose strength is fixed.
    reciprocals: Vec<f64>,
}

impl Information {
    pub fn new(players: usize, links: Vec<([usize; 2], f64)>, prior: f64, fixed: &[usize]) -> Self {
        let mut diagonal = vec![prior; players];
        for &(ends, weight) in &links {
            ends.into_iter().for_each(|player| diagonal[player] += weight);
        }
        fixed.iter().for_each(|&player| diagonal[player] = f64::INFINITY);
        Self { links, prior, reciprocals: diagonal.into_iter().map(f64::recip).collect() }
    }

    /// How far each strength moves for so many more `points`, by conjugate gradients, until what is
    /// left of them has shrunk to the share `tolerance`.
    pub fn solve(&self, mut points: Vec<f64>, tolerance: f64) -> Vec<f64> {
        let dot =
            |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
        let scaled = |points: &[f64]| {
            Vec::from_iter(points.iter().zip(&self.reciprocals).map(|(a, b)| a * b))
        };
        let (mut shifts, mut direction) = (vec![0.0; points.len()], scaled(&points));
        let mut left = dot(&points, &direction);
        let goal = left * tolerance * tolerance;
        for _ in 0..10 * points.len() {
            if left <= goal {
                break;
            }
            let effect = self.times(&direction);
            let length = left / dot(&direction, &effect);
            shifts.iter_mut().zip(&direction).for_each(|(shift, step)| *shift += length * step);
            points.iter_mut().zip(&effect).for_each(|(points, step)| *points -= length * step);
            let descent = scaled(&points);
            let before = std::mem::replace(&mut left, dot(&points, &descent));
            direction.iter_mut().zip(descent).for_each(|(it, new)| *it = new + left / before * *it);
        }
        shifts
    }

    fn times(&self, shifts: &[f64]) -> Vec<f64> {
        let mut points = Vec::from_iter(shifts.iter().map(|shift| self.prior * shift));
        for &([first, second], weight) in &self.links {
            let gain = weight * (shifts[first] - shifts[second]);
            points[first] += gain;
            points[second] -= gain;
        }
        points
    }
}

#[test]
fn the_shifts_give_the_points_to_all_who_are_not_fixed() {
    let links = vec![([0, 1], 2.0), ([1, 2], 0.5), ([0, 3], 7.0), ([2, 3], 1.0)];
    let (information, points) = (Information::new(4, links, 0.01, &[3]), [1.0, -2.0, 0.5, 9.0]);
    let shifts = information.solve(points.into(), 1e-12);
    let found = information.times(&shifts);
    assert!(
        shifts[3] == 0.0 && (0..3).all(|it| (found[it] - points[it]).abs() < 1e-9),
        "{found:?}"
    );
}
