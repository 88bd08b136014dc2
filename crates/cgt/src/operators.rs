use std::cmp::Ordering;
use std::iter::Sum;
use std::ops::{Add, Neg, Sub};

use crate::Value;
use crate::calculator::Calculator;

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let mut calculator = Calculator::default();
        if self == other {
            Some(Ordering::Equal)
        } else if calculator.is_at_most(self, other) {
            Some(Ordering::Less)
        } else {
            calculator.is_at_most(other, self).then_some(Ordering::Greater)
        }
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        Calculator::default().negative(&self)
    }
}

impl Add for Value {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Calculator::default().sum(&self, &other)
    }
}

impl Sub for Value {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        let mut calculator = Calculator::default();
        let negative = calculator.negative(&other);
        calculator.sum(&self, &negative)
    }
}

impl Sum for Value {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::ZERO, Add::add)
    }
}
