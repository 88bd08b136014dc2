use std::str::FromStr;

use derive_more::Display;
use plywood_game::NotationError;

/// Go's column letters leave out I.
pub(crate) const COLUMNS: &[u8; Size::MAX_SIDE] = b"ABCDEFGHJKLMNOPQRST";

/// An intersection, numbered by rows from 0 at A1, the lower left corner. Its [`Size`] knows where
/// it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point(u16);

impl Point {
    /// The point of this number, which must be below the board's [`area`](Size::area).
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    /// `row * width + column`.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The shape of a board, from 1x1 to 19x19. It reads from `9`, or `9x7` for 9 columns and 7 rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display)]
#[display("{width}x{height}")]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// The most columns, and the most rows.
    pub const MAX_SIDE: usize = 19;

    /// The most points.
    pub(crate) const MAX_AREA: usize = Self::MAX_SIDE * Self::MAX_SIDE;

    /// A board of `width` columns and `height` rows, if each is from 1 to 19.
    pub const fn new(width: usize, height: usize) -> Option<Self> {
        match (width, height) {
            (1..=Self::MAX_SIDE, 1..=Self::MAX_SIDE) => {
                Some(Self { width: width as u8, height: height as u8 })
            }
            _ => None,
        }
    }

    /// How many columns there are.
    #[inline]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// How many rows there are.
    #[inline]
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// How many points there are.
    #[inline]
    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    /// The point in this column and row, both from 0 at the lower left, if it is on the board.
    #[inline]
    pub fn point(self, column: usize, row: usize) -> Option<Point> {
        (column < self.width() && row < self.height())
            .then(|| Point::from_index(row * self.width() + column))
    }

    /// The column and row of `point`, both from 0 at the lower left.
    #[inline]
    pub fn coordinates(self, point: Point) -> (usize, usize) {
        (point.index() % self.width(), point.index() / self.width())
    }

    /// Every point, in order.
    pub fn points(self) -> impl ExactSizeIterator<Item = Point> + Clone {
        (0..self.area()).map(Point::from_index)
    }

    /// Every point in the order of a diagram: by rows, from the top left.
    pub fn points_from_the_top(self) -> impl Iterator<Item = Point> + Clone {
        let row = move |row| self.points().skip(row * self.width()).take(self.width());
        (0..self.height()).rev().flat_map(row)
    }

    /// The up to four points next to `point`.
    pub fn neighbors(self, point: Point) -> impl Iterator<Item = Point> + Clone {
        let (x, y) = self.coordinates(point);
        let around = [(x, y.wrapping_sub(1)), (x.wrapping_sub(1), y), (x + 1, y), (x, y + 1)];
        around.into_iter().filter_map(move |(x, y)| self.point(x, y))
    }

    /// How many turns and reflections map the board onto itself, the identity included.
    pub fn symmetries(self) -> usize {
        if self.width == self.height { 8 } else { 4 }
    }

    /// The image of `point` under one of the [`symmetries`](Self::symmetries).
    pub fn transform(self, point: Point, symmetry: usize) -> Point {
        let (x, y) = self.coordinates(point);
        let x = if symmetry & 1 == 0 { x } else { self.width() - 1 - x };
        let y = if symmetry & 2 == 0 { y } else { self.height() - 1 - y };
        let (x, y) = if symmetry & 4 == 0 { (x, y) } else { (y, x) };
        Point::from_index(y * self.width() + x)
    }

    /// The name of `point` in lower case, such as `c3`.
    pub fn write_point(self, point: Point) -> String {
        let (column, row) = self.coordinates(point);
        format!("{}{}", char::from(COLUMNS[column].to_ascii_lowercase()), row + 1)
    }

    /// Reads the name of a point in either case.
    pub fn parse_point(self, text: &str) -> Result<Point, NotationError> {
        self.find_point(text).ok_or_else(|| NotationError::new(text, self.describe_points()))
    }

    pub(crate) fn find_point(self, text: &str) -> Option<Point> {
        let (letter, digits) = text.split_at_checked(1)?;
        let column = COLUMNS.iter().position(|c| letter.as_bytes().eq_ignore_ascii_case(&[*c]))?;
        let row: usize = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
        self.point(column, row.checked_sub(1)?)
    }

    pub(crate) fn describe_points(self) -> String {
        let last = self.write_point(Point::from_index(self.area() - 1)).to_uppercase();
        let gap = if self.width() > 8 { " (there is no column I)" } else { "" };
        format!("a point from A1 to {last}{gap}")
    }
}

impl FromStr for Size {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        let size = || Self::new(width.trim().parse().ok()?, height.trim().parse().ok()?);
        size().ok_or_else(|| NotationError::new(text, "a size from 1 to 19, such as 9 or 7x5"))
    }
}
