use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::{Neg, Not};
use std::ptr;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::Dyadic;
use crate::calculator::Calculator;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The player whom positive values favour.
    Left,
    /// The player whom negative values favour.
    Right,
}

impl Player {
    /// Left and then Right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// Turns an amount for this player into one for Left, or back.
    pub(crate) fn signed<T: Neg<Output = T>>(self, amount: T) -> T {
        if self == Self::Left { amount } else { -amount }
    }
}

impl Not for Player {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

/// A short game in its simplest form. Clones are cheap, and share their positions.
///
/// Values add, subtract and negate. Their order is partial: `g > h` if Left wins `g - h` whoever
/// starts, `g == h` if the second player wins it, and they are not comparable if the first does.
///
/// ```
/// use plywood_cgt::{Dyadic, Value};
///
/// assert_eq!(Value::new([0.into()], [1.into()]), Dyadic::new(1, 1).into());
/// assert_eq!(Value::up().partial_cmp(&Value::star()), None);
/// assert!(Value::up() + Value::up() > Value::star());
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash, derive_more::Debug)]
#[debug("{self}")]
pub struct Value {
    /// The left stop. It is kept apart so that games which differ by a number share one form.
    pub(crate) offset: Dyadic,
    /// The rest of the game, unless it is a number.
    pub(crate) form: Option<Arc<Form>>,
}

/// A game that is no number, and whose left stop is 0.
pub(crate) struct Form {
    hash: u64,
    right_stop: Dyadic,
    options: [Vec<Value>; 2],
}

/// Many lines of play lead to one position, so each pair of positions is compared only once.
impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        fn are_same(a: &Form, b: &Form, seen: &mut FxHashSet<[*const Form; 2]>) -> bool {
            let agree = |(a, b): (&Value, &Value)| match (a.form.as_deref(), b.form.as_deref()) {
                _ if a.offset != b.offset => false,
                (Some(a), Some(b)) => ptr::eq(a, b) || !seen.insert([a, b]) || are_same(a, b, seen),
                (a, b) => a.is_none() && b.is_none(),
            };
            (a.hash, a.counts()) == (b.hash, b.counts()) && a.all().zip(b.all()).all(agree)
        }
        are_same(self, other, &mut FxHashSet::default())
    }
}

impl Eq for Form {}

impl Form {
    fn counts(&self) -> [usize; 2] {
        self.options.each_ref().map(Vec::len)
    }

    fn all(&self) -> impl Iterator<Item = &Value> {
        self.options.iter().flatten()
    }
}

impl Hash for Form {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl Value {
    /// The game in which nobody can move.
    pub const ZERO: Self = Self { offset: Dyadic::ZERO, form: None };

    /// The value of the game with these options.
    pub fn new(
        left: impl IntoIterator<Item = Self>,
        right: impl IntoIterator<Item = Self>,
    ) -> Self {
        Calculator::default().simplify([Vec::from_iter(left), Vec::from_iter(right)])
    }

    /// `*`, which is `{0|0}`: one move that either player can take.
    pub fn star() -> Self {
        Self::new([Self::ZERO], [Self::ZERO])
    }

    /// `*n`: a heap of `size` in Nim.
    pub fn nimber(size: u8) -> Self {
        let mut smaller = Vec::new();
        (0..size).fold(Self::ZERO, |last, _| {
            smaller.push(last);
            Self::assemble([smaller.clone(), smaller.clone()])
        })
    }

    /// `↑`, which is `{0|*}`: positive, but less than every positive number.
    pub fn up() -> Self {
        Self::new([Self::ZERO], [Self::star()])
    }

    /// `{0|{0|-threat}}`. For a positive number, it is positive but far less than `↑`.
    pub fn tiny(threat: &Self) -> Self {
        Self::new([Self::ZERO], [Self::new([Self::ZERO], [-threat.clone()])])
    }

    /// The number that the value is, if it is one.
    pub fn as_number(&self) -> Option<Dyadic> {
        self.form.is_none().then_some(self.offset)
    }

    /// What `player` can move to, in the simplest form.
    pub fn options(&self, player: Player) -> impl Iterator<Item = Self> {
        let number = self.as_number().and_then(|number| {
            let has_move = number.exponent() > 0 || player.signed(number) > Dyadic::ZERO;
            has_move.then(|| (number - player.signed(number.step())).into())
        });
        let options = self.form.iter().flat_map(move |form| &form.options[player as usize]);
        options.map(|option| option.shifted(self.offset)).chain(number)
    }

    /// The number that best play reaches when `first` starts: the score, in a game for points.
    pub fn stop(&self, first: Player) -> Dyadic {
        match (first, &self.form) {
            (Player::Right, Some(form)) => self.offset + form.right_stop,
            _ => self.offset,
        }
    }

    /// How large the simplest form is: the number of its positions, leaving out numbers and
    /// counting as one those that differ by a number.
    pub fn positions(&self) -> usize {
        let mut seen = FxHashSet::default();
        let mut waiting = vec![self];
        while let Some(value) = waiting.pop() {
            if let Some(form) = value.form.as_deref().filter(|&form| seen.insert(form)) {
                waiting.extend(form.all());
            }
        }
        seen.len()
    }

    pub(crate) fn shifted(&self, by: Dyadic) -> Self {
        Self { offset: self.offset + by, form: self.form.clone() }
    }

    /// The value less its offset.
    pub(crate) fn centered(&self) -> Self {
        self.shifted(-self.offset)
    }

    /// The value whose simplest form has these options.
    pub(crate) fn assemble(options: [Vec<Self>; 2]) -> Self {
        let [left, right] = &options;
        let left_stop = left.iter().map(|option| option.stop(Player::Right)).max();
        let right_stop = right.iter().map(|option| option.stop(Player::Left)).min();
        match (left_stop, right_stop) {
            (None, None) => Self::ZERO,
            (Some(less), None) => (less + 1.into()).into(),
            (None, Some(more)) => (more - 1.into()).into(),
            (Some(less), Some(more)) if less < more => (less + more).half().into(),
            (Some(left), Some(right)) => Self::from_form(options, left, right),
        }
    }

    fn from_form(mut options: [Vec<Self>; 2], left: Dyadic, right: Dyadic) -> Self {
        for options in &mut options {
            options.iter_mut().for_each(|option| option.offset = option.offset - left);
            options.sort_by(Self::order);
        }
        let form =
            Form { hash: FxBuildHasher.hash_one(&options), right_stop: right - left, options };
        Self { offset: left, form: Some(Arc::new(form)) }
    }

    /// A total order of forms, which makes equal games list their options alike.
    fn order(&self, other: &Self) -> Ordering {
        let key = |value: &Self| (-value.offset, value.form.as_deref().map(Form::counts));
        key(self).cmp(&key(other)).then_with(|| match (&self.form, &other.form) {
            (Some(one), Some(other)) if one != other => {
                let mut orders = one.all().zip(other.all()).map(|(one, other)| one.order(other));
                orders.find(|order| order.is_ne()).expect("forms that differ do so in an option")
            }
            _ => Ordering::Equal,
        })
    }
}

impl From<Dyadic> for Value {
    fn from(number: Dyadic) -> Self {
        Self { offset: number, form: None }
    }
}

impl From<i64> for Value {
    fn from(integer: i64) -> Self {
        Dyadic::from(integer).into()
    }
}
