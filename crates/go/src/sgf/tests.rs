use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1252};
use plywood_game::{Playout, Record, Side, Turn, rng};
use proptest::collection::vec;
use proptest::prelude::{ProptestConfig, any, prop_assert, prop_assert_eq, proptest};
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use rand::Rng as _;

use super::*;
use crate::{Go, Illegal, KoRule, Komi, Replay, RuleSet, Rules, Size};

fn position(bytes: &[u8], rules: Rules) -> Result<Replay, SgfError> {
    first_game(bytes)?.position(rules)
}

fn tree(bytes: impl AsRef<[u8]>) -> Tree {
    read(bytes.as_ref()).unwrap().next().unwrap().unwrap()
}

fn line(text: &str) -> MainLine {
    first_game(text.as_bytes()).unwrap()
}

fn refusal(text: &str) -> String {
    position(text.as_bytes(), Rules::default()).unwrap_err().to_string()
}

fn violations(text: &str, ko: KoRule) -> Vec<(usize, Illegal)> {
    let (_, violations) = line(text).replay(Rules::default().with_ko(ko));
    violations.iter().map(|it| (it.number, it.reason)).collect()
}

#[test]
fn a_game_reads_the_same_however_it_is_spelt() {
    let clean = line("(;GM[1]SZ[9]KM[6.5]AB[aa][ba][ab][bb];W[ee];B[];W[cc])");
    for text in [
        "From: someone (at home) (;-)\n\n(;GaMe[1]SiZe[9]KoMi[6.500]AddBlack[aa:bb];White[ee];Black[tt];W[cc]) bye",
        "(\r\nSZ [9]\r\nKM[650] AP[a] AP[b];AB[bb:aa]\r\n;W[ee](;B[](;W[cc])(;W[dd]))(;B[ff]))",
        "(;sz[9:9]km[6,5]ab[aa:ab]ab[ba:bb]w[EE]C[a \\] and a \\\\];B[ ](W[cc]);)",
        "(;SZ[9]KM[6.5]PB[Lee [9p]]AB[A9:b8];W[E5];B[pass];W[c7])",
    ] {
        assert_eq!(line(text), clean, "{text}");
    }
}

#[test]
fn aa_is_the_top_left_of_a_rectangle() {
    let end = position(b"(;SZ[3:2];B[aa];W[cb])", Rules::default()).unwrap();
    assert_eq!(end.record().written_moves(), ["a2", "c1"]);
}

#[test]
fn names_survive_every_encoding_declared_or_not() {
    // The last character of the first three ends in the byte of a backslash.
    let names = [
        (SHIFT_JIS, "これは日本語の対局です、ソ"),
        (GBK, "这是一盘中国围棋的对局，黑先白后誠"),
        (BIG5, "這是一盤圍棋的對局，黑先成功"),
        (EUC_KR, "한국 바둑 기사의 대국입니다"),
        (WINDOWS_1252, "Jérôme à Besançon"),
    ];
    for (encoding, name) in names {
        for declaration in [format!("CA[{}]", encoding.name()), "CA[UTF-8]".into(), String::new()] {
            let text = format!("(;PB[{name}]{declaration};B[dd])");
            assert_eq!(tree(encoding.encode(&text).0).info("PB"), Some(name), "{text}");
            assert_eq!(tree(&text).info("PB"), Some(name), "{text} as UTF-8");
            let utf16: Vec<_> = format!("\u{feff}{text}").encode_utf16().collect();
            let bytes: Vec<_> = utf16.into_iter().flat_map(u16::to_le_bytes).collect();
            assert_eq!(tree(bytes).info("PB"), Some(name), "{text} as UTF-16");
        }
    }
}

#[test]
fn variations_and_collections_are_kept() {
    let text = "(;C[a\\]b](;B[aa];W[bb](;B[cc])(;B[dd]LB[aa:x][bb:y]))(;B[ee]))";
    assert_eq!(tree(text).to_string().replace('\n', ""), text);
    assert_eq!(read(text.repeat(3).as_bytes()).unwrap().filter(Result::is_ok).count(), 3);
}

#[test]
fn the_turn_follows_the_record() {
    let mover = |text: &str| line(text).position(Rules::default()).unwrap().position().mover;
    assert_eq!(mover("(;HA[2]AB[dd][pp])"), Side::White);
    assert_eq!(mover("(;HA[1])"), Side::Black);
    assert_eq!(mover("(;AB[dd]AW[pp]PL[W])"), Side::White);
    assert_eq!(mover("(;AB[dd]PL[O])"), Side::White);
    assert_eq!(mover("(;B[dd];PL[X])"), Side::Black);
    assert_eq!(mover("(;B[dd];B[pp];AW[cc])"), Side::White);
    let mut game = line("(;B[dd];B[pp];W[cc])");
    game.truncate(1);
    assert_eq!(game.position(Rules::default()).unwrap().position().mover, Side::Black);
}

#[test]
fn replay_goes_on_after_a_ko_and_stops_at_an_occupied_point() {
    let ko = "(;SZ[5]AB[ba][ab][bc]AW[ca][db][cc][bb];B[cb];W[bb];B[cb];W[cb];B[cb])";
    let expected = [(2, Illegal::Ko), (3, Illegal::Ko), (4, Illegal::Occupied)];
    assert_eq!(violations(ko, KoRule::Simple), expected);
    assert_eq!(violations(ko, KoRule::None), expected[2..]);
}

#[test]
fn what_cannot_be_followed_is_refused_with_its_place() {
    for (text, message) in [
        ("hello (world)", "no SGF game found"),
        ("(;SZ[1000])", "SZ: cannot read \"1000\": expected a board size from 1 to 19"),
        ("(;GM[2])", "GM: cannot read \"2\""),
        ("(;SZ[9];B[aa];W[jj])", "move 2: cannot read \"jj\": expected a point from aa to ii"),
        ("(;SZ[9];B[ee];W[ee])", "move 2: the point is occupied"),
        ("(;SZ[2]AB[aa:bb])", "has no liberty"),
        ("(;SZ[9]\n;B[ee]\n;W[e", "line 3: the file is cut off"),
        ("(;SZ[9]\n;B[ee]", "line 2: the file is cut off"),
        ("(;SZ[9]\n;B?ee])", "line 2: found '?'"),
        ("(;SZ[9]\n;B[ee]\n\n***\n;W[cc])", "line 4: found '*'"),
        ("(;SZ[9]\nPB[Lee [9p] Korea]\n)", "line 2: this ] closes nothing"),
        ("From me\n(;SZ[9]C[a\nb];B[ee]\n;W[I5])", "line 4: move 2: cannot read \"I5\""),
        ("(;SZ[9]\nAB[aa]\n[zz])", "line 3: AB: cannot read \"zz\""),
    ] {
        assert!(refusal(text).contains(message), "{text}: {}", refusal(text));
    }
}

#[test]
fn lines_are_counted_through_a_collection() {
    let second = read(b"(;C[a\nb])\n\n(;SZ[9]\n;B[zz])\n").unwrap().nth(1).unwrap().unwrap();
    let refusal = MainLine::from_tree(&second).unwrap_err().to_string();
    assert!(refusal.starts_with("line 5: move 1"), "{refusal}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_give_a_position_or_an_error(
        nodes in r"([();]|(B|W|AB|AE|PL|SZ|KM|HA|CA)\[([a-e0-9:.]{0,3}|.)\]){0,12}",
        bytes in any::<Vec<u8>>(),
    ) {
        for file in [[b"(;", nodes.as_bytes(), b")"], [b"(;", nodes.as_bytes(), &bytes]] {
            if let Ok(end) = position(&file.concat(), Rules::default()) {
                prop_assert!(end.position().board.smothered().is_empty());
            }
        }
    }

    #[test]
    fn any_tree_reads_back(
        // No name is CA, whose value is always written as UTF-8.
        nodes in vec((any::<Index>(), vec(("[A-BD-Z]{1,2}", r"[\[\]\\();\n a碁]{0,6}"), 0..3)), 0..12),
    ) {
        let mut written = Tree::new(Node::default());
        // Nodes are numbered as a file has them, so each hangs from the line to the last.
        let mut line = vec![0];
        for (fork, values) in nodes {
            let mut node = Node::default();
            values.into_iter().for_each(|(name, value)| node.add(&name, value));
            line.truncate(1 + fork.index(line.len()));
            line.push(written.push(line[line.len() - 1], node));
        }
        prop_assert_eq!(tree(written.to_string()), written);
    }
}

#[test]
fn depth_costs_no_stack() {
    let nested = |node: &str| node.repeat(100_000) + &")".repeat(100_000);
    let deep = tree(nested("(;C[x]"));
    assert_eq!(deep.main_line().count(), 100_000);
    assert_eq!(tree(deep.to_string()), deep);
    assert!(refusal(&nested("(;B[]")).contains("limit of 10000 moves"));
}

fn random_game(seed: u64) -> Record<Go> {
    let rng = &mut rng(seed);
    let size = Size::new(rng.random_range(1..=7), rng.random_range(1..=7)).unwrap();
    let mut record = Record::new(Go::new(size, Rules::default().with_komi(Komi::USUAL)));
    while let Turn::Play(moves) = record.turn() {
        record.play(record.game().random_move(record.state(), moves, rng));
    }
    record
}

#[test]
fn what_is_written_reads_back() {
    let info = Info::new("a];B[aa]\\", "本因坊");
    for record in (0..50).map(random_game) {
        let text = write(&record, &info);
        let copy = position(text.as_bytes(), Rules::default()).unwrap();
        assert_eq!((copy.record().game(), copy.record().moves()), (record.game(), record.moves()));
        assert_eq!(tree(&text).info("PB"), Some(info.black.as_str()));

        let middle = record.states()[record.moves().len() / 2];
        let (state, history) = record.game().set_up(middle.board, middle.mover);
        let text = write(&Record::from_state(*record.game(), state, history, middle.mover), &info);
        assert_eq!(*position(text.as_bytes(), Rules::default()).unwrap().position(), state);
    }
}

#[test]
fn no_cut_passes_for_a_game_and_no_alteration_panics() {
    let whole = write(&random_game(3), &Info::new("黒", "白")).into_bytes();
    for length in 0..whole.len() - 1 {
        assert!(first_game(&whole[..length]).is_err(), "cut at {length}");
    }
    let rng = &mut rng(1);
    let survivors = (0..5000).filter(|_| {
        let mut bytes = whole.clone();
        for _ in 0..rng.random_range(1..4) {
            let likely = b"()[];:\\ABW019at"[rng.random_range(0..15)];
            bytes[rng.random_range(0..whole.len())] =
                if rng.random() { likely } else { rng.random() };
        }
        position(&bytes, Rules::default()).is_ok()
    });
    assert!((1..5000).contains(&survivors.count()));
}

#[test]
fn the_rules_are_read_by_any_usual_name() {
    let set = |name: &str| line(&format!("(;RU[{name}])")).rules().map(|it| it.map(|it| it.set));
    for (names, expected) in [
        ("Japanese|japanese rules|JP|Korean|日本", RuleSet::Japanese),
        ("Chinese|cn|中国规则|GOE|koSIMPLEscoreAREAtaxNONEsui0whbN", RuleSet::Chinese),
        ("koSIMPLEscoreTERRITORYtaxSEKIsui0", RuleSet::Japanese),
        ("AGA|French|koSITUATIONALscoreAREAtaxNONEsui0whbN-1fpok1komi7.5", RuleSet::Aga),
        ("NZ|New Zealand|koPOSITIONALscoreAREAtaxNONEsui1", RuleSet::NewZealand),
        ("Tromp/Taylor|Tromp-Taylor", RuleSet::TrompTaylor),
    ] {
        names.split('|').for_each(|name| assert_eq!(set(name).unwrap(), Some(expected), "{name}"));
    }
    assert_eq!(set("").unwrap(), None);
    assert!(set("Tibetan").unwrap_err().to_string().contains("RU: cannot read \"Tibetan\""));
    for counted_otherwise in ["scoreAREAtaxALLsui0", "scoreAREAtaxNONEsui0button1"] {
        assert!(set(&format!("koSIMPLE{counted_otherwise}")).is_err(), "{counted_otherwise}");
    }
}

#[test]
fn the_rules_and_the_komi_are_those_that_the_players_had() {
    for (facts, set, komi) in [
        ("KM[6.5]", RuleSet::Japanese, 6.5),
        ("KM[5.5]", RuleSet::Japanese, 5.5),
        ("KM[2.75]", RuleSet::Chinese, 5.5),
        ("KM[7.5]", RuleSet::Chinese, 7.5),
        ("KM[6.5]RU[Chinese]", RuleSet::Chinese, 6.5),
        ("KM[0]HA[0]RU[Japanese]", RuleSet::Japanese, 0.0),
        ("KM[0]HA[0]RU[Japanese]AP[foxwq]", RuleSet::Japanese, 6.5),
        ("KM[0]HA[0]RU[Chinese]AP[foxwq]", RuleSet::Chinese, 7.5),
        ("KM[0]HA[1]RU[Japanese]AP[foxwq]", RuleSet::Japanese, 0.0),
    ] {
        let game = line(&format!("(;{facts})"));
        assert_eq!(
            (game.likely_rules().set, game.komi().unwrap().points()),
            (set, komi),
            "{facts}"
        );
    }
}

#[test]
fn a_handicap_is_found_however_its_stones_are_written() {
    for (text, handicap, black_stones, warnings) in [
        ("HA[2]AB[cg][gc];W[ee]", 2, 2, 0),
        ("HA[2];B[cg];B[gc];W[ee]", 2, 2, 0),
        (";B[cg];B[gc];B[gd];W[ee];B[aa];B[bb]", 3, 5, 0),
        (";B[cg];W[];B[gc];B[gd];W[ee]", 0, 3, 0),
        ("HA[2];B[cg];B[gc];B[gg];W[ee]", 2, 3, 0),
        ("AB[cg][gc];W[ee]", 2, 2, 0),
        ("AB[cg][gc];W[ee];W[cc]", 2, 2, 0),
        ("HA[2];W[ee];B[cc]", 2, 3, 1),
        ("HA[1];B[cc]", 0, 1, 0),
        ("HA[2];B[cc];W[ee]", 0, 1, 1),
        ("HA[12];W[ee]", 0, 0, 1),
        ("HA[two]KM[six];W[ee]", 0, 0, 2),
    ] {
        let game = line(&format!("(;SZ[9]{text})"));
        let end = game.position(Rules::default()).unwrap();
        let stones = end.position().board.stones(Side::Black).len();
        let found = (end.record().history().handicap, stones, game.warnings.len());
        assert_eq!(found, (handicap, black_stones, warnings), "{text}");
    }
}
