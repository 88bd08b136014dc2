//! The legal positions on any graph, by a sweep over its frontier.
//!
//! The points are coloured one at a time, in an [`order`] that keeps the *frontier* small: the
//! points that have been coloured and still have a neighbour that has not. As on a rectangle, all
//! that is kept is how many colourings end in each [`frontier`] state. But strings may cross here,
//! so the states have no grammar, and the [`sweep`] keeps them in hash tables.

mod frontier;
mod order;
mod quotient;
mod sweep;
mod text;

use std::collections::BTreeMap;

use num_bigint::BigUint;
use plywood_game::{Side, Stop};

pub use self::text::GraphError;
use crate::{CountError, Memory};

/// Which edges of a grid are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::FromStr)]
pub enum Wrap {
    /// None: a rectangle.
    None,
    /// The first column and the last: a cylinder.
    Columns,
    /// The first row and the last too: a torus.
    Both,
}

/// What a point may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Given {
    Anything,
    Empty,
    Stone(Side),
}

/// Whether the stones at the ends of an edge are one string if they are alike, and if they differ.
type Link = [bool; 2];

/// A board of any shape, some of whose points may be fixed.
///
/// ```
/// use plywood_game::Stop;
/// use plywood_go_count::{Graph, Memory};
///
/// let triangle = Graph::from_edges("a b\nb c\nc a")?;
/// assert_eq!(triangle.count(Memory::spare(), &Stop::new(), |_, _| {})?, 19_u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    neighbors: Vec<Vec<usize>>,
    given: Vec<Given>,
    /// The edges of a [`quotient`] that do not join just the stones of one colour.
    links: BTreeMap<[usize; 2], Link>,
    /// The length of a row, if the points are those of a grid.
    columns: Option<usize>,
}

impl Graph {
    /// The search for a good order takes too long on more.
    pub const MAX_POINTS: usize = 10_000;

    /// A grid of so many rows and columns.
    pub fn grid(rows: usize, columns: usize, wrap: Wrap) -> Result<Self, GraphError> {
        let mut graph =
            Self { columns: Some(columns), ..Self::apart(rows.saturating_mul(columns))? };
        for (row, column) in (0..rows * columns).map(|point| (point / columns, point % columns)) {
            if column + 1 < columns || wrap != Wrap::None {
                graph.join(row * columns + column, row * columns + (column + 1) % columns);
            }
            if row + 1 < rows || wrap == Wrap::Both {
                graph.join(row * columns + column, (row + 1) % rows * columns + column);
            }
        }
        Ok(graph)
    }

    /// How many points it has.
    pub fn points(&self) -> usize {
        self.given.len()
    }

    /// How many of them are not fixed.
    pub fn free_points(&self) -> usize {
        self.given.iter().filter(|&&given| given == Given::Anything).count()
    }

    /// The number of legal positions. It fails as soon as its tables outgrow `limit`. `progress` is
    /// told how many points are done, and how many there are.
    pub fn count(
        &self,
        limit: Memory,
        stop: &Stop,
        progress: impl FnMut(u64, u64),
    ) -> Result<BigUint, CountError> {
        let too_wide =
            |width| format!("every order that was tried has over {width} points on its frontier");
        let order = order::narrowest(self, frontier::MAX_SLOTS - 1);
        let order =
            order.ok_or_else(|| CountError::OutOfReach(too_wide(frontier::MAX_SLOTS - 1)))?;
        sweep::count(&frontier::steps(self, &order), limit, stop, progress)
    }

    fn apart(points: usize) -> Result<Self, GraphError> {
        if !(1..=Self::MAX_POINTS).contains(&points) {
            let most = Self::MAX_POINTS;
            return Err(GraphError(format!(
                "it has {points} points, but a graph has from 1 to {most}"
            )));
        }
        Ok(Self {
            neighbors: vec![Vec::new(); points],
            given: vec![Given::Anything; points],
            links: BTreeMap::new(),
            columns: None,
        })
    }

    fn link(&self, one: usize, other: usize) -> Link {
        self.links.get(&[one, other]).copied().unwrap_or([true, false])
    }

    /// A loop or a second edge changes no position's legality, and is left out.
    fn join(&mut self, one: usize, other: usize) {
        if one != other && !self.neighbors[one].contains(&other) {
            self.neighbors[one].push(other);
            self.neighbors[other].push(one);
        }
    }
}
