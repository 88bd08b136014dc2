/// Labelled rows to learn from. A source makes each row when it is asked for, so it can keep its
/// examples in whatever compact form it has.
pub trait Examples: Sync {
    /// How many examples there are.
    fn count(&self) -> usize;

    /// How many inputs a row has.
    fn width(&self) -> usize;

    /// Fills `row` with one of the [`variants`](Self::variants) of an example.
    fn write(&self, index: usize, variant: usize, row: &mut [u8]);

    /// The margin to predict: above 0 for a win.
    fn margin(&self, index: usize) -> f32;

    /// How many rows stand equally well for each example, such as a board's 8 images.
    fn variants(&self) -> usize {
        1
    }

    /// A number shared by neighbouring examples that are not independent, such as the positions of
    /// one game. A forest keeps them together, or its out-of-bag error would flatter it.
    fn group(&self, index: usize) -> usize {
        index
    }
}

/// Independent examples, held in memory row by row.
#[derive(Clone, Debug)]
pub struct Table {
    width: usize,
    cells: Vec<u8>,
    margins: Vec<f32>,
}

impl Table {
    /// An empty table whose rows have `width` inputs.
    pub fn new(width: usize) -> Self {
        Self { width, cells: Vec::new(), margins: Vec::new() }
    }

    /// Adds an example.
    ///
    /// # Panics
    /// If `row` is not as wide as the table.
    pub fn push(&mut self, row: &[u8], margin: f32) {
        assert_eq!(row.len(), self.width, "a row must be as wide as its table");
        self.cells.extend_from_slice(row);
        self.margins.push(margin);
    }

    /// The inputs of one example.
    #[inline]
    pub fn row(&self, index: usize) -> &[u8] {
        &self.cells[index * self.width..][..self.width]
    }

    /// Writes out the picked `(index, variant)` rows of `examples`.
    pub fn gather(
        examples: &impl Examples,
        picks: impl IntoIterator<Item = (usize, usize)>,
    ) -> Self {
        let mut table = Self::new(examples.width());
        let mut row = vec![0; table.width];
        for (index, variant) in picks {
            examples.write(index, variant, &mut row);
            table.push(&row, examples.margin(index));
        }
        table
    }

    /// Evenly spaced examples, enough to draw a learning curve by.
    pub(crate) fn probe(examples: &impl Examples, most: usize) -> Self {
        let stride = examples.count().div_ceil(most).max(1);
        Self::gather(examples, (0..examples.count()).step_by(stride).map(|index| (index, 0)))
    }
}

impl Examples for Table {
    fn count(&self) -> usize {
        self.margins.len()
    }

    fn width(&self) -> usize {
        self.width
    }

    fn write(&self, index: usize, _: usize, row: &mut [u8]) {
        row.copy_from_slice(self.row(index));
    }

    #[inline]
    fn margin(&self, index: usize) -> f32 {
        self.margins[index]
    }
}
