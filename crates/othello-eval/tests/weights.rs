//! Weights files, as people save, edit and damage them.

use plywood_othello::Board;
use plywood_othello_eval::{Evaluation, Weights};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn read(bytes: impl AsRef<[u8]>) -> Result<Weights, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let weights = Weights::read(file.path());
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
        ("b1", "", "has no `b1`"),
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
