//! The flags that choose a game and a position in it.

use anyhow::{Context as _, Result};
use clap::Args;
use plywood_tictactoe::{Board, Size, TicTacToe};

#[derive(Args)]
pub struct Setup {
    /// The board, as columns by rows, or by layers too as in 4x4x4
    #[arg(long, value_name = "MxN", default_value = "3x3")]
    size: Size,

    /// How many marks in a row win [default: 3, or with layers the longest side]
    #[arg(long)]
    k: Option<usize>,

    /// A line loses
    #[arg(long)]
    misere: bool,

    /// The cells by rows: X, O, and . for an empty one; X moves first [default: the empty board]
    #[arg(long, value_name = "CELLS", allow_hyphen_values = true)]
    position: Option<String>,
}

impl Setup {
    pub fn read(&self) -> Result<(TicTacToe, Board)> {
        let game = TicTacToe::new(self.size, self.k.unwrap_or(self.size.usual_k()))?
            .with_misere(self.misere);
        let board = self.position.as_ref().map(|text| game.parse_position(text));
        Ok((game, board.transpose().context("--position is impossible")?.unwrap_or_default()))
    }
}
