//! Coins in a row. Its rules say only how many there are, and a start is their values, so each
//! pair of a match's games has a fresh row.

use plywood_arena::random_opening;
use plywood_dp::coins::{Coins, End};
use plywood_dp::numbers::{self, Commas};
use plywood_files::FileError;
use plywood_game::{Notation, Record, Side, rng, substream};

use crate::batch::Batched;
use crate::error::Error;
use crate::formats::Filed;
use crate::match_setup::Refereed;
use crate::observation::Observed;
use crate::openings;
use crate::openings::{HasOpenings, OpeningsFile};
use crate::registered::Registered;
use crate::review::Analysed;
use crate::rules::{Rule, RuleValues};
use crate::snapshot::{Cell, Grid, Totals};

const SIZE: Rule = Rule::new::<usize>("size", "SIZE", "how many coins");
const DEFAULT_SIZE: &str = "20";

impl Registered for Coins {
    const NAME: &str = "coins";
    const TITLE: &str = "Coins";
    const RULES: &[Rule] = &[SIZE];

    fn from_rules(values: &RuleValues) -> Result<Self, Error> {
        let size = values.get(SIZE.name).map_or(DEFAULT_SIZE, String::as_str);
        let most = Coins::MAX_COINS;
        let Some(count) = size.parse().ok().filter(|count| (1..=most).contains(count)) else {
            return Err(Error::RuleValue(format!("size is 1 to {most} coins, not {size:?}")));
        };
        Coins::new(&vec![0; count]).map_err(Error::unusable)
    }

    fn rule_values(&self) -> RuleValues {
        RuleValues::from([SIZE.entry(self.values().len())])
    }

    /// There is no usual row.
    fn set_up(&self, start: Option<&str>) -> Result<Record<Self>, Error> {
        parse_row(start.unwrap_or_default()).map_err(Error::start)
    }

    fn start_text(record: &Record<Self>) -> Option<String> {
        Some(write_row(record.game().values()))
    }

    fn position_text(record: &Record<Self>) -> String {
        write_row(record.game().remaining(record.state()))
    }

    fn actions(&self) -> Vec<End> {
        vec![End::Left, End::Right]
    }

    /// The row wraps like text, into about a square.
    fn grid(record: &Record<Self>) -> Grid {
        let game = record.game();
        let takers = takers(record);
        let first = takers.iter().position(Option::is_none);
        let last = takers.iter().rposition(Option::is_none);
        let end_at = |index| match Some(index) {
            place if place == first => Some(End::Left),
            place if place == last => Some(End::Right),
            _ => None,
        };
        let cells = game.values().iter().enumerate().map(|(index, value)| Cell {
            mv: end_at(index).map(|end| game.write_move(end)),
            owner: takers[index],
            label: Some(value.to_string()),
            scores_for: None,
        });
        Grid { columns: (takers.len() - 1).isqrt() + 1, cells: cells.collect() }
    }

    fn totals(record: &Record<Self>) -> Option<Totals> {
        let mut totals = Totals { black: 0.0, white: 0.0 };
        for (&value, taker) in record.game().values().iter().zip(takers(record)) {
            match taker {
                Some(Side::Black) => totals.black += f64::from(value),
                Some(Side::White) => totals.white += f64::from(value),
                None => {}
            }
        }
        Some(totals)
    }
}

impl Observed for Coins {}

impl Batched for Coins {}

impl Analysed for Coins {}

impl Filed for Coins {}

impl Refereed for Coins {}

impl HasOpenings for Coins {
    fn random_opening(&self, plies: usize, seed: u64) -> Record<Self> {
        let row = Coins::random(self.values().len(), &mut rng(seed));
        random_opening(&row.expect("the count is that of a row"), plies, substream(seed, 0))
    }

    fn read_openings(&self, file: OpeningsFile) -> Result<Vec<Record<Self>>, FileError> {
        let is_number = |cell: &str| {
            cell.trim_start_matches(['-', '+', '−', '[', '(']).starts_with(char::is_numeric)
        };
        openings::read_rows(file, is_number, parse_row)
    }
}

fn write_row(values: &[i32]) -> String {
    values.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

fn parse_row(text: &str) -> Result<Record<Coins>, String> {
    let numbers = numbers::parse(text, Commas::Unstated).map_err(|cause| cause.to_string())?;
    Coins::new(&numbers).map(Record::new).map_err(|cause| cause.to_string())
}

/// Who has taken each coin.
fn takers(record: &Record<Coins>) -> Vec<Option<Side>> {
    let mut takers = vec![None; record.game().values().len()];
    let mut left = takers.iter_mut();
    for (plies, end) in record.moves().iter().enumerate() {
        let coin = if *end == End::Left { left.next() } else { left.next_back() };
        *coin.expect("each legal move has a coin to take") = Some(Side::Black.after(plies));
    }
    takers
}
