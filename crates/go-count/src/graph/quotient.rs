//! The positions that a symmetry leaves as they are, as those of a smaller graph.
//!
//! Its points are the symmetry's orbits. A path from a stone to a liberty there is a path on the
//! board too, so one is legal just if the other is. Where the symmetry swaps the colours, an orbit
//! has that of its first point, and an edge may join unlike stones.

use plywood_go::Size;

use super::{Given, Graph};

impl Graph {
    pub(crate) fn quotient(size: Size, symmetry: usize, swaps_colors: bool) -> Self {
        // Each point's orbit, and whether it has the other colour than the orbit's first.
        let mut places = vec![None; size.area()];
        let mut given = Vec::new();
        for first in size.points() {
            let (mut point, mut is_swapped) = (first, false);
            if places[first.index()].is_some() {
                continue;
            }
            while places[point.index()].is_none() {
                places[point.index()] = Some((given.len(), is_swapped));
                (point, is_swapped) = (size.transform(point, symmetry), is_swapped != swaps_colors);
            }
            given.push(if is_swapped { Given::Empty } else { Given::Anything });
        }
        let places = Vec::from_iter(places.into_iter().flatten());
        let apart = Self::apart(given.len()).expect("a board has few points");
        let mut graph = Self { given, ..apart };
        for point in size.points() {
            for neighbor in size.neighbors(point) {
                let [(one, first), (other, second)] =
                    [point, neighbor].map(|it| places[it.index()]);
                graph.join(one, other);
                graph.links.entry([one, other]).or_default()[usize::from(first != second)] = true;
            }
        }
        graph
    }
}
