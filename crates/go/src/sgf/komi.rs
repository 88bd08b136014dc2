//! `KM`, as servers and people write it.
//!
//! Chinese players count komi in stones, each worth two points, so their 3¾ is 7.5. The Fox
//! server writes hundredths, of points or of stones, so its 750 and its 375 are 7.5 too.

use crate::Komi;

const POINTS: &[&str] = &["points", "point", "pts", "pt", "moku", "目", "点", "點", "집"];
const STONES: &[&str] = &["stones", "stone", "zi", "子"];
const LABELS: &[&str] = &["komi", "黑贴", "黑貼", "贴", "貼", "コミ", "込", "덤"];
const NONE: &[&str] = &["none", "no", "なし", "無し", "无", "無", "없음"];

/// No game has had more komi than this, so a larger number is in hundredths.
const MAX_POINTS: f64 = 200.0;

/// A komi as a record states it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stated {
    pub komi: Komi,
    is_in_stones: bool,
}

impl Stated {
    fn new(number: f64, is_in_stones: bool) -> Option<Self> {
        let komi = Komi::from_points(if is_in_stones { 2.0 * number } else { number })?;
        Some(Self { komi, is_in_stones })
    }

    /// Whether it is a komi that Japan has had. Whoever writes one in stones counts area.
    pub fn goes_with_territory(self) -> bool {
        !self.is_in_stones && [4.5, 5.5, 6.5].contains(&self.komi.points())
    }
}

/// The komi that `text` states, in a record that is from the Fox server or is not.
pub(super) fn parse_komi(text: &str, is_from_fox: bool) -> Option<Stated> {
    let text: String = text.to_lowercase().chars().map(plain_symbol).collect();
    let text = LABELS.iter().find_map(|label| text.strip_prefix(label)).unwrap_or(&text);
    let text = text.trim_start_matches([' ', ':', '=']);
    if NONE.contains(&text) {
        return Stated::new(0.0, false);
    }
    let without = |units: &[&str]| {
        let unit = units.iter().find(|&&unit| text.contains(unit))?;
        Some(text.replacen(unit, " ", 1))
    };
    if let Some(stones) = without(STONES) {
        return Stated::new(parse_number(&stones)?, true);
    }
    if let Some(points) = without(POINTS) {
        return Stated::new(parse_number(&points)?, false);
    }

    let written = parse_number(text)?;
    let is_scaled = is_from_fox || (written.abs() > MAX_POINTS && !text.contains('.'));
    let number = if is_scaled && written % 25.0 == 0.0 { written / 100.0 } else { written };
    // Only stones come in quarters; and Fox's 350 is the three and a half stones of a komi of 7.
    let is_in_stones = number.fract().abs() % 0.5 == 0.25 || (is_from_fox && written == 350.0);
    Stated::new(number, is_in_stones)
}

/// The ASCII symbol for a full-width one, a Chinese numeral or a decimal comma.
fn plain_symbol(symbol: char) -> char {
    let digit = |digits: &str| digits.chars().position(|digit| digit == symbol);
    match digit("０１２３４５６７８９").or_else(|| digit("零一二三四五六七八九"))
    {
        Some(value) => char::from(b'0' + value as u8),
        None => match symbol {
            ',' | '．' => '.',
            '−' | '－' => '-',
            '／' => '/',
            '：' => ':',
            '又' | '\u{3000}' => ' ',
            other => other,
        },
    }
}

/// A decimal number, a fraction, or a whole number and a fraction: `6.5`, `3 3/4`, `7½`.
fn parse_number(text: &str) -> Option<f64> {
    let text = text.trim();
    let (sign, text) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
    let spelt = text.replace(['½', '半', '반'], " 1/2").replace('¼', " 1/4").replace('¾', " 3/4");
    let fraction = |word: &str| {
        let (above, below) = word.split_once('/')?;
        let value = f64::from(above.parse::<u8>().ok()?) / f64::from(below.parse::<u8>().ok()?);
        (value < 1.0).then_some(value)
    };
    let size = match spelt.split_whitespace().collect::<Vec<_>>()[..] {
        [word] => word.parse().ok().filter(|size| *size >= 0.0).or_else(|| fraction(word))?,
        [whole, part] => f64::from(whole.parse::<u16>().ok()?) + fraction(part)?,
        _ => return None,
    };
    Some(sign * size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn komi_is_read_in_points_stones_and_hundredths() {
        let read = |text, is_from_fox| parse_komi(text, is_from_fox).map(|it| it.komi.points());
        for (points, spellings) in [
            (
                6.5,
                "6.5|6,50|+6.5|650|325|3.25|6.5 points|6.5目|6目半|六目半|６．５|6집반|Komi: 6.5",
            ),
            (7.5, "7½|7 1/2|750|375|3.75|3¾|3.75子|3又3/4子|黑贴3又3/4子|7.5点"),
            (7.0, "7|700|3.5子|3子半"),
            (0.5, "0.5|.5|半目|1/2"),
            (0.0, "0|-0|none|コミなし"),
            (-5.5, "-5.5|−5目半|-550"),
            (50.0, "50"),
            (3.5, "3.5|350"),
        ] {
            for text in spellings.split('|') {
                assert_eq!(read(text, false), Some(points), "{text}");
            }
        }
        for (text, points) in [("50", 0.5), ("0", 0.0), ("150", 1.5), ("350", 7.0), ("6.5", 6.5)] {
            assert_eq!(read(text, true), Some(points), "{text} on Fox");
        }
        for text in ["six", "6.3", "6 5", "1/0", "33/4", "--5", "nan", "inf", "逆コミ5目半", "1e9"]
        {
            assert_eq!(read(text, false), None, "{text}");
        }
    }
}
