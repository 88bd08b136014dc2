use std::io::{BufRead, Write};
use std::time::Duration;

use plywood_game::Player;
use plywood_othello::{Othello, Position};

use crate::BotError;
use crate::bot::{Site, choose};
use crate::program::quoted;

const SITE: Site = Site("CodinGame");

/// Plays a game of Othello as a bot, with so much `time` for each turn, until `input` ends.
pub fn serve(
    player: &mut dyn Player<Othello>,
    time: Duration,
    seed: u64,
    mut input: impl BufRead,
    mut output: impl Write,
) -> Result<(), BotError> {
    player.new_game(seed)?;
    let input = &mut input;
    let side = read(input, "the side, 0 or 1", |text| text.parse().ok().and_then(piece))?;
    read(input, "the size 8", |text| (text == "8").then_some(()))?;
    while let Some(first) = SITE.next_line(input)? {
        let mut cells = parse(&first, ROW, row)?;
        for _ in 1..8 {
            cells += &read(input, ROW, row)?;
        }
        let count = |text: &str| text.parse::<u8>().ok().filter(|&count| count <= 64);
        for _ in 0..read(input, "the number of moves", count)? {
            read(input, "a move", |_| Some(()))?;
        }
        let position: Position =
            format!("{cells} {side}").parse().map_err(|it| SITE.malformed(it))?;
        writeln!(output, "{}", choose(player, &position.record(), time)?)?;
        output.flush()?;
    }
    Ok(())
}

const ROW: &str = "a row of eight cells, each ., 0 or 1";

fn row(text: &str) -> Option<String> {
    text.chars()
        .map(|it| piece(it).or((it == '.').then_some('-')))
        .collect::<Option<String>>()
        .filter(|row| row.len() == 8)
}

fn piece(side: char) -> Option<char> {
    match side {
        '0' => Some('X'),
        '1' => Some('O'),
        _ => None,
    }
}

fn read<T>(
    input: &mut impl BufRead,
    what: &str,
    meaning: impl Fn(&str) -> Option<T>,
) -> Result<T, BotError> {
    let ended = || SITE.malformed(format_args!("it ends before {what}"));
    parse(&SITE.next_line(input)?.ok_or_else(ended)?, what, meaning)
}

fn parse<T>(text: &str, what: &str, meaning: impl Fn(&str) -> Option<T>) -> Result<T, BotError> {
    meaning(text)
        .ok_or_else(|| SITE.malformed(format_args!("expected {what}, not {}", quoted(text))))
}
