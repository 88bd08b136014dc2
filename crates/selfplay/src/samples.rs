/// Positions, and what a network should predict for the side to move in each. Each list has a row for
/// each position.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Samples {
    /// What the network reads.
    pub planes: Vec<f32>,
    /// Whether each action is legal.
    pub legal: Vec<bool>,
    /// The search's probability of each action.
    pub policy: Vec<f32>,
    /// From -1 to 1.
    pub value: Vec<f32>,
    /// In points.
    pub margin: Vec<f32>,
    /// For each cell, 1 or -1 if it counted for this side or the other in the end.
    pub ownership: Vec<f32>,
}

impl Samples {
    pub(crate) fn append(&mut self, other: Self) {
        self.planes.extend(other.planes);
        self.legal.extend(other.legal);
        self.policy.extend(other.policy);
        self.value.extend(other.value);
        self.margin.extend(other.margin);
        self.ownership.extend(other.ownership);
    }
}
