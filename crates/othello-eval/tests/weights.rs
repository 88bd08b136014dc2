//! Weights files, as people save, edit and damage them.

use plywood_othello::Board;
use plywood_othello_eval::features::GivenWeights;
use plywood_othello_eval::{Evaluation, Weights};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn read(bytes: impl AsRef<[u8]>) -> Result<Weights, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let weights = GivenWeights::read(file.path()).map(|given| given.weights());
    assert_eq!(weights.is_ok(), Evaluation::named(file.path()).is_ok());
    weights.map_err(|error| error.to_string())
}

/// The built-in weights with the line of `name` replaced.
fn edited(name: &str, line: &str) -> String {
    let text = Weights::builtin().to_string();
    let lines = text.lines().map(|old| if old.starts_with(name) { line } else { old });
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = Weights::builtin().to_string();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect();
    let variants: [Vec<u8>; 7] = [
        windows.clone().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        text.to_uppercase().into(),
        text.trim_end().replace('\n', "\r").into(),
        text.replace(' ', "\u{a0}").replace('-', "\u{2212}").into(),
        text.lines().rev().collect::<Vec<_>>().join("\n\n\t").into(),
    ];
    for variant in variants {
        assert_eq!(read(variant), Ok(Weights::builtin()));
    }
}

#[test]
fn one_number_stands_for_every_phase() {
    assert_eq!(read(edited("a1", "a1 = 7")).unwrap().square("h8".parse().unwrap()), 7.0);
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (name, line, message) in [
        ("b1", "b1 = [1, 2]", "line 7: b1 must be one number, or three"),
        ("b1", "b1 = [1,5, 2,5, 0,5]", "with a point for decimals"),
        ("b1", "b1 = nan", "line 7: b1 must be"),
        ("b1", "b1 = 1000001", "from -1000000 to 1000000"),
        ("b1", "bl = 1", "line 7: bl is no weight; the weights are a1, b1"),
        ("b1", "A1 = 1", "line 7: is not a TOML weights file: duplicate key"),
        ("version", "version = 2", "format version 2"),
        ("version", "", "lacks the line `version = 1`"),
    ] {
        let error = read(edited(name, line)).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_damage_makes_the_reader_panic(
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..3),
        cut in prop::option::of(any::<prop::sample::Index>()),
    ) {
        let mut bytes = Weights::builtin().to_string().into_bytes();
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        bytes.truncate(cut.map_or(bytes.len(), |cut| cut.index(bytes.len())));
        if let Ok(weights) = read(bytes) {
            let features = Evaluation::new(plywood_othello_eval::Features::new(&weights));
            prop_assert!(features.discs(Board::START).is_finite());
            prop_assert_eq!(weights.to_string().parse(), Ok(weights));
        }
    }
}

const QUARTER: [[f64; 4]; 4] = [
    [100.0, -20.5, 10.0, 5.0],
    [-20.5, -50.0, -2.0, -3.0],
    [10.0, -2.0, 1.0, 0.0],
    [5.0, -3.0, 0.0, 4.0],
];

/// Each row as `write` has it, given its number and its cells parted by `separator`.
fn table(separator: &str, write: impl Fn(usize, String) -> String) -> String {
    let cell =
        |row: usize, column: usize| QUARTER[row.min(7 - row)][column.min(7 - column)].to_string();
    let cells = |row| Vec::from_iter((0..8).map(|column| cell(row, column))).join(separator);
    (0..8).map(|row| write(row + 1, cells(row)) + "\n").collect()
}

#[test]
fn a_table_reads_the_same_in_any_language() {
    let expected = "version = 1\na1 = 100\nb1 = -20.5\nc1 = 10\nd1 = 5\nb2 = -50\nc2 = -2\nd2 = -3\nc3 = 1\nd4 = 4";
    let flat = table(", ", |row, cells| format!("  {cells}, // row {row}"));
    let nested = table(", ", |row, cells| format!("    [{cells}],  # {row}"));
    for text in [
        format!(
            "#include <x.h>\n/* 8 x 8,\n v2 */ static const float W[8][8] = {{\n{flat}}};\nint f(int x) {{ return 3; }}"
        ),
        format!("double w[64]{{{}}};", table("f,", |_, cells| cells + ",")),
        format!("import numpy as np\nW = np.array([\n{nested}]).reshape(8, 8)\nDEPTH = 4"),
        format!("W = (\n{})", table(", ", |_, cells| format!("({cells}),"))),
        table(",", |_, cells| cells),
        table(",", |_, cells| {
            let bracketed =
                |it: &str| it.strip_prefix('-').map_or(it.into(), |it| format!("({it})"));
            Vec::from_iter(cells.split(',').map(bracketed)).join(",")
        }),
        format!(
            "/*\n{}*/ int w[] = {{{flat}}};",
            table(", ", |_, cells| cells.replace("100", "99"))
        ),
        table(", ", |_, cells| cells + ","),
        table("  ", |_, cells| format!(" {cells}").replace('-', "\u{2212}")),
        format!(
            "Weights (v2)\n\n;a;b;c;d;e;f;g;h\n{}",
            table(";", |row, cells| format!("{row};{cells}").replace('.', ","))
        ),
        format!(
            "\t0\t1\t2\t3\t4\t5\t6\t7\n{}",
            table("\t", |row, cells| format!("{}\t{cells}\r", row - 1))
        ),
    ] {
        assert_eq!(read(&text), Ok(expected.parse().unwrap()), "{text}");
    }
}

#[test]
fn a_table_that_is_in_doubt_is_refused_at_its_line() {
    let plain = table(",", |_, cells| cells);
    for (text, phrase) in [
        (plain.replacen("-50", "50", 1), "line 2: g2 is -50, but b2 is 50"),
        (plain.replacen("-50", "n/a", 1), "line 2: the table has 63 numbers"),
        (format!("A = [{plain}]\nB = [{plain}]"), "line 10: a second table"),
        (plain.replace("100", "1e9"), "a1 must be from"),
    ] {
        let refusal = read(&text).unwrap_err();
        assert!(refusal.contains(phrase), "{refusal}");
    }
}
