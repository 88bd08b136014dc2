//! A new game in one file. Its rules are all that Connect Four needs to get the conformance
//! suite, every search and matches: `cargo run --release --example connect_four`.

use std::error::Error;

use plywood_arena::{Match, Openings, PlayerFactory, Settings, Standings, text_report};
use plywood_game::{Evaluator, Game, Notation, NotationError, Playout, Score, Side};
use plywood_game::{Planes, Stop, Symmetry, Turn, conformance, mix};
use plywood_players::{Puct, Recipe, Roster, Scope, Spec, SpecError};

const COLUMNS: u8 = 7;
const ROWS: u8 = 6;

/// The rules, which have no options.
#[derive(Clone, Debug)]
pub struct ConnectFour;

/// Each column is a byte, filled from its lowest bit. The spare bits keep lines from wrapping.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    mover: u64,
    opponent: u64,
}

impl Board {
    fn height(&self, column: u8) -> u8 {
        (self.mover | self.opponent).to_le_bytes()[usize::from(column)].count_ones() as u8
    }
}

fn has_four(discs: u64) -> bool {
    [1, 7, 8, 9].into_iter().any(|step| {
        let twos = discs & (discs >> step);
        twos & (twos >> (2 * step)) != 0
    })
}

impl Game for ConnectFour {
    type State = Board;
    type Move = u8;
    type Moves = std::iter::Take<std::array::IntoIter<u8, { COLUMNS as usize }>>;
    type History = ();

    fn start(&self) -> (Board, ()) {
        (Board::default(), ())
    }

    fn turn(&self, board: &Board, _: &()) -> Turn<Self::Moves> {
        let (mut open, mut count) = ([0; COLUMNS as usize], 0);
        for column in (0..COLUMNS).filter(|&column| board.height(column) < ROWS) {
            open[count] = column;
            count += 1;
        }
        match (has_four(board.opponent), count) {
            (true, _) => Turn::Over(-1),
            (false, 0) => Turn::Over(0),
            (false, _) => Turn::Play(open.into_iter().take(count)),
        }
    }

    fn play(&self, board: &Board, _: &mut (), column: u8) -> Board {
        let disc = 1 << (8 * column + board.height(column));
        Board { mover: board.opponent, opponent: board.mover | disc }
    }

    fn key(&self, board: &Board) -> u64 {
        mix(mix(board.mover) ^ board.opponent)
    }

    fn move_index(&self, column: u8) -> usize {
        column.into()
    }

    fn move_indices(&self) -> usize {
        COLUMNS.into()
    }
}

impl Notation for ConnectFour {
    fn write_move(&self, column: u8) -> String {
        (column + 1).to_string()
    }

    fn parse_move(&self, text: &str) -> Result<u8, NotationError> {
        let column = (0..COLUMNS).find(|&column| self.write_move(column) == text);
        column.ok_or_else(|| NotationError::new(text, "a column from 1 to 7"))
    }

    fn diagram(&self, board: &Board, mover: Side) -> String {
        let mut discs = [board.mover, board.opponent];
        discs.rotate_left(mover.index());
        let cell = |bit: u8| match discs.map(|discs| (discs >> bit) & 1) {
            [1, _] => " X",
            [_, 1] => " O",
            _ => " .",
        };
        let line = |row| (0..COLUMNS).map(|it| cell(8 * it + row)).collect::<String>() + "\n";
        (0..ROWS).rev().map(line).collect::<String>() + " 1 2 3 4 5 6 7"
    }
}

impl Playout for ConnectFour {}

impl Symmetry for ConnectFour {
    fn symmetries(&self) -> usize {
        2
    }

    fn transform_state(&self, board: &Board, symmetry: usize) -> Board {
        let image = |discs: u64| if symmetry == 0 { discs } else { discs.swap_bytes() >> 8 };
        Board { mover: image(board.mover), opponent: image(board.opponent) }
    }

    fn transform_move(&self, column: u8, symmetry: usize) -> u8 {
        if symmetry == 0 { column } else { COLUMNS - 1 - column }
    }
}

/// Rows count from the bottom, so the logit of a move is that of its column's lowest cell.
impl Planes for ConnectFour {
    const ENCODING: &str = "connect four";
    const PLANES: usize = 3;

    fn shape(&self) -> [usize; 2] {
        [ROWS.into(), COLUMNS.into()]
    }

    fn encode(&self, board: &Board, _: &(), _: &[u8], planes: &mut [f32]) {
        // The plane of ones shows a network where the board ends.
        let sets = [board.mover, board.opponent, u64::MAX];
        for (discs, plane) in sets.into_iter().zip(planes.chunks_mut(self.area())) {
            for (cell, number) in (0..).zip(plane) {
                *number = (discs >> (8 * (cell % COLUMNS) + cell / COLUMNS) & 1) as f32;
            }
        }
    }
}

/// Counts the discs in the middle column, through which most lines run.
#[derive(Clone)]
pub struct Middle;

impl Evaluator<ConnectFour> for Middle {
    fn evaluate(&self, _: &ConnectFour, board: &Board) -> Score {
        let count = |discs: u64| discs.to_le_bytes()[3].count_ones() as Score;
        count(board.mover) - count(board.opponent)
    }
}

impl Roster for ConnectFour {
    type Evaluation = Middle;

    const PUCT: Puct<Self> = Puct::ON_PLANES;

    fn evaluation(_: &mut Spec) -> Result<Middle, SpecError> {
        Ok(Middle)
    }
}

/// Checks the rules, and plays a round robin of `games` games a pairing between the searches.
pub fn tournament(games: u64) -> Result<Standings, Box<dyn Error>> {
    conformance::check(&ConnectFour, 100);
    conformance::check_planes(&ConnectFour, 10);

    let mut settings = Settings::new("connect four", games, 1);
    let mut factories: Vec<PlayerFactory<ConnectFour>> = Vec::new();
    for spec in ["alphabeta:depth=6", "uct:playouts=500", "minimax:depth=3", "random"] {
        let recipe = Recipe::new(&ConnectFour, spec, Scope::default())?;
        settings.add_player(recipe.name(), spec);
        factories.push(Box::new(move || recipe.build()));
    }
    let openings = Openings::random(ConnectFour, 4, settings.seed);
    Ok(Match::new(settings, openings, factories).run(None, &Stop::new(), |_, _| {})?)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", text_report(&tournament(100)?));
    Ok(())
}
