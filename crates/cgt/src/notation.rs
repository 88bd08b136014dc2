//! Values as the books write them.

use std::fmt::{self, Write};

use crate::Player::{Left, Right};
use crate::{Dyadic, Player, Value};

/// Writes numbers as `-3/4`; a number plus ups and a nimber as `2*`, `1/2↓`, `⇑*2` or `4+3·↑`; a
/// number plus a tiny as `1+tiny(2)` or `miny(1/2)`; and anything else as `{left|right}`.
///
/// A position is written out each time that it occurs, so the text can be far longer than
/// [`positions`](Value::positions) suggests. A precision, as in `{:.60}`, cuts it short with `…`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = Text { written: String::new(), room: f.precision().unwrap_or(usize::MAX) };
        if write_value(&mut text, self).is_err() {
            text.written.pop();
            text.written.push('…');
        }
        f.pad(&text.written)
    }
}

/// A string that fails once it is full.
struct Text {
    written: String,
    room: usize,
}

impl Write for Text {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|letter| {
            self.room = self.room.checked_sub(1).ok_or(fmt::Error)?;
            self.written.write_char(letter)
        })
    }
}

fn write_value(text: &mut Text, value: &Value) -> fmt::Result {
    if let Some(number) = value.as_number() {
        return write!(text, "{number}");
    }
    let number = value.offset;
    let rest = value.centered();
    let lead = |joint: &str| match number {
        Dyadic::ZERO => String::new(),
        _ => format!("{number}{joint}"),
    };
    if let Some((ups, heap)) = ups_and_nimber(&rest) {
        let [one, two] = if ups > 0 { ["↑", "⇑"] } else { ["↓", "⇓"] };
        match ups.abs() {
            count @ 0..=2 => write!(text, "{}{}", lead(""), ["", one, two][count as usize])?,
            count => write!(text, "{}{count}·{one}", lead("+"))?,
        }
        return match heap {
            0 => Ok(()),
            1 => text.write_char('*'),
            _ => write!(text, "*{heap}"),
        };
    }
    for (player, name) in [(Left, "tiny"), (Right, "miny")] {
        if let Some(threat) = tiny_threat(&rest, player) {
            write!(text, "{}{name}(", lead("+"))?;
            write_value(text, &threat)?;
            return text.write_char(')');
        }
    }
    for (player, opening) in [(Left, "{"), (Right, "|")] {
        for (index, option) in value.options(player).enumerate() {
            text.write_str(if index == 0 { opening } else { "," })?;
            write_value(text, &option)?;
        }
    }
    text.write_char('}')
}

fn only_option(value: &Value, player: Player) -> Option<Value> {
    let mut options = value.options(player);
    options.next().filter(|_| options.next().is_none())
}

/// The one option of the opponent, if `player` can move only to 0.
fn against_zero(value: &Value, player: Player) -> Option<Value> {
    only_option(value, !player).filter(|_| only_option(value, player) == Some(Value::ZERO))
}

/// The n and m of a value that is n·↑ + *m.
fn ups_and_nimber(value: &Value) -> Option<(i32, usize)> {
    let count = value.options(Left).count();
    let is_plausible = count > 0 && value.options(Left).eq(value.options(Right));
    if *value == Value::ZERO
        || (is_plausible && u8::try_from(count).is_ok_and(|size| *value == Value::nimber(size)))
    {
        return Some((0, count));
    }
    Player::BOTH.into_iter().find_map(|player| {
        let unit = player.signed(1);
        if count + value.options(Right).count() == 3
            && *value == player.signed(Value::up()) + Value::star()
        {
            return Some((unit, 1));
        }
        // Each wrapping in {0|…} adds an up and a star.
        let inner = against_zero(value, player).filter(|inner| inner.as_number().is_none())?;
        let (ups, heap) = ups_and_nimber(&inner)?;
        (ups * unit >= 0).then_some((ups + unit, heap ^ 1))
    })
}

/// The x of a value that is tiny-x for Left, or miny-x for Right.
fn tiny_threat(value: &Value, player: Player) -> Option<Value> {
    let threatened = against_zero(&against_zero(value, player)?, player)?;
    Some(player.signed(-threatened)).filter(|threat| threat.stop(Right) > Dyadic::ZERO)
}
