//! The `features` evaluation as source code for another program.

use plywood_othello::Bitboard;

use super::Weights;
use super::terms::{TERM_COUNT, TERMS};
use super::text::in_discs;
use crate::simple::SQUARE_CLASSES;

/// A language that weights can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// Python 3.
    Python,
    /// C99, which is also C++.
    C,
}

impl Weights {
    /// The source of `evaluate(own, other)`, which takes bitboards with a1 as bit 0, and gives what
    /// [`Evaluation::discs`](crate::Evaluation::discs) does.
    pub fn source(&self, language: Language) -> String {
        let (template, [open, close, remark], prefix) = match language {
            Language::Python => (include_str!("evaluate.py.in"), ["(", "),", " #"], ""),
            Language::C => (include_str!("evaluate.c.in"), ["{", "},", "//"], "othello_"),
        };
        let sets = sets(prefix);
        let row = |(index, [opening, midgame, endgame]): (usize, [f64; 3])| {
            let (sets, name) = (&sets[index], TERMS[index].name);
            format!(
                "        {open}{sets}, {opening}, {midgame}, {endgame}{close} {remark} {name}\n"
            )
        };
        let in_use = self.0.map(in_discs).into_iter().enumerate().filter(|it| it.1 != [0.0; 3]);
        let mut rows: String = in_use.map(row).collect();
        if rows.is_empty() {
            rows = row((TERM_COUNT - 1, [0.0; 3]));
        }
        // A paragraph that begins with a line of `@name` is there only if `name` is called.
        let needed = |paragraph: &'static str| match paragraph.strip_prefix('@') {
            Some(rest) => rest.split_once('\n').filter(|it| rows.contains(it.0)).map(|it| it.1),
            None => Some(paragraph),
        };
        let paragraphs = Vec::from_iter(template.split("\n\n").filter_map(needed));
        paragraphs.join("\n\n").replace("@terms\n", &rows)
    }
}

/// For each term, two sets whose sizes differ by its count, as expressions that suit both languages.
fn sets(prefix: &str) -> Vec<String> {
    let hex = |squares: Bitboard| format!("{:#018x}", squares.0);
    let within = |squares: String| format!("own & {squares}, other & {squares}");
    let corners = hex(Bitboard::CORNERS);
    let exposed = |class| {
        within(format!("{prefix}beside(empty & {corners}) & {}", hex(SQUARE_CLASSES[class])))
    };
    let others = [
        "moves, replies".to_owned(),
        within(format!("{prefix}beside(empty)")),
        format!("moves & {corners}, replies & {corners}"),
        exposed(1),
        exposed(4),
        format!("{prefix}stable(own, empty), {prefix}stable(other, empty)"),
        "odd, 1 - odd".to_owned(),
        "1, 0".to_owned(),
    ];
    SQUARE_CLASSES.into_iter().map(|class| within(hex(class))).chain(others).collect()
}
