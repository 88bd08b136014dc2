use plywood_game::{EndedBy, Playout, Record, Turn, rng};
use proptest::prelude::{ProptestConfig, any, prop_assert, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;
use rand::Rng as _;

use super::*;
use crate::{Move, Othello, Position};

const WITH_A_PASS: &str = "d3c3b3b2f5a3a1c1e3";
const START_BO: &str = "BO[8 ---------------------------O*------*O--------------------------- *]";

fn transcripts(file: impl Into<Vec<u8>>) -> Vec<String> {
    let file = read(file).unwrap();
    assert_eq!(file.problems, []);
    file.games.iter().map(GameRecord::to_transcript).collect()
}

fn problems(text: &str) -> Vec<String> {
    read(text).unwrap().problems.iter().map(Problem::to_string).collect()
}

fn random_game(seed: u64) -> Record<Othello> {
    let (mut record, rng) = (Record::new(Othello), &mut rng(seed));
    while let Turn::Play(moves) = record.turn() {
        record.play(Othello.random_move(record.state(), moves, rng));
    }
    record
}

/// Whole games, and their second halves as games from a set position.
fn sample_games(count: u64) -> Vec<GameRecord> {
    let games = (0..count).map(random_game).flat_map(|whole| {
        let cut = whole.moves().len() / 2;
        let mover = whole.first_mover().after(cut);
        let mut half = Position { board: whole.states()[cut], mover }.record();
        whole.moves()[cut..].iter().for_each(|&mv| half.play(mv));
        [whole, half]
    });
    games.map(|record| GameRecord::new(&record, Info::new("Ünï \\ \"x\"", "white"))).collect()
}

fn wthor(games: &[GameRecord]) -> Vec<u8> {
    let mut bytes = vec![20, 24, 1, 31, games.len() as u8, 0, 0, 0, 0, 0, 0xe8, 7, 8, 0, 24, 0];
    for game in games {
        let end = bytes.len() + 68;
        bytes.extend([0, 0, 0, 0, 1, 0, (32 + game.margin().unwrap() / 2) as u8, 0]);
        let squares = game.moves().iter().filter_map(|mv| mv.square());
        bytes.extend(squares.map(|it| (10 * it.row() + it.column() + 11) as u8));
        bytes.resize(end, 0);
    }
    bytes
}

fn whole_games(count: u64) -> Vec<GameRecord> {
    sample_games(count).into_iter().step_by(2).collect()
}

#[test]
fn a_game_reads_the_same_however_it_is_spelt() {
    for text in [
        "D3c3B3b2F5a3A1c1PSe3",
        "# an opening\n\nd3, c3, b3, b2, f5, a3, a1, c1, pass, e3 # the end",
        "1. d3 c3\n2. b3 b2\n3. f5 a3\n4. a1 c1\n5. -- e3\n",
        "1.d3 2.c3 3.b3 4.b2 5.f5 6.a3 7.a1 8.c1 9.@@@@ 10.e3 7-6",
        "d3-c3-b3-b2-f5-a3-a1-c1-e3------",
        "d3\nc3\nb3\nb2\nf5\na3\na1\nc1\npa\ne3",
        "[Event \"a \"b\"\"]\n[Date \"1\"] [Date \"2\"]\n\n1. d3 {a; b\nc} c3 2. b3!? $1 (2. c4 (2. f5)) b2 ; x\n3. f5 a3 4. a1\nc1 5. -- e3 1/2-1/2",
        "Title\n[white \"w\"]\n[FEN \"8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1\"]\n1. D3 C3 2. B3 B2 3. F5 A3 4. A1 C1 5. E3",
        &format!(
            "1 (;GM[Othello]{START_BO}B[d3//0.01]W[C3/1.5]B[b3]W[b2]B[f5]W[a3]B[a1]W[c1]B[pass]W[e3];)"
        ),
        "(; gm[othello] b[d3] w[c3] b[b3] w[b2]\n b[f5] w[a3] b[a1] w[c1] w[e3] ;)",
    ] {
        let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16: Vec<_> = saved.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), saved.as_bytes(), &utf16, &utf16[2..]] {
            assert_eq!(transcripts(bytes), [WITH_A_PASS], "{text}");
            assert_eq!(read(bytes).unwrap().games[0].moves()[8], Move::Pass);
        }
    }
}

#[test]
fn games_are_found_among_other_columns_and_other_lines() {
    for text in [
        "id,winner,game_moves\n1,-1,f5d6c3\n2,1,c4e3",
        "#N/A,1,f5d6c3\n#DIV/0!,\"Smith, A\",c4e3\n,,",
        "sep=;\nGames of May\nround;opening;moves;note\nA1;f5;f5d6c3;e6 was better\nA2;c4;c4e3;",
        "F5d6C3      Parallel, almost\nC4e3        Tiger",
        "Rose-v-Toth: f5 d6 c3\nc4e3 Passive line 2",
        "first\tf5\td6\tc3\tgood\nsecond\tc4\te3\t\tbad",
        "| name | moves |\n|---|---|\n| one | f5d6c3 |\n| two | c4e3 |",
        "I won!\nBlack: first (1500)\nWhite: second (1490)\nMoves: F5D6C3\nMoves: C4E3",
    ] {
        assert_eq!(transcripts(text), ["f5d6c3", "c4e3"], "{text}");
    }
    let file = read("date,black,white,moves\n2024-05-01,first,second,f5d6").unwrap();
    assert_eq!(
        file.games[0].info,
        Info { date: "2024-05-01".into(), ..Info::new("first", "second") }
    );
}

#[test]
fn no_row_is_shortened_or_left_out_in_silence() {
    for (text, problem) in [
        ("f5,d6,c3,,c4", "line 1: the cell after \"c3\" is empty"),
        ("f5,d6,#N/A", "line 1: move 3: cannot read \"#N/A\""),
        ("f5,d6,cc", "line 1: move 3: cannot read \"cc\""),
        ("f5 d6 then c3", "line 1: move 3: cannot read \"then\""),
        ("f5d6xyzc3", "line 1: move 3: cannot read \"xyzc3\""),
        ("5fd6c3d3\nf5", "line 1: move 1: cannot read"),
        ("id,moves\n1,\n2,f5", "line 2: skipped: it has no moves"),
        ("1,f5\n2,#REF!", "line 2: move 1: cannot read \"#REF!\""),
        ("f5d6\nPlay me at\nhttps://example.com/a1b2", "line 2: skipped: it has no moves"),
        ("f5,\"a remark\nc4,another", "line 1: a quotation mark opens"),
        (&format!("{} b3", &Position::START.to_string()[..64]), "write X for Black"),
    ] {
        let found = problems(text);
        assert!(found.len() == 1 && found[0].contains(problem), "{text}: {found:?}");
    }
}

#[test]
fn a_quest_game_keeps_its_players_and_its_ending() {
    let turns = ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1", "-", "e3"]
        .map(|it| format!(r#"{{"m":"{it}"}}"#));
    let game = format!(
        r#"{{"players":[{{"name":"one"}},{{"name":"two"}}],"created":"2024-05-01","position":{{"moves":[{},{{"s":"LOSE:TIMEUP"}}]}}}}"#,
        turns.join(",")
    );
    let lost = RecordedResult { margin: -64.0, ending: EndedBy::Timeout };
    let info = Info { date: "2024-05-01".into(), verdict: Some(lost), ..Info::new("one", "two") };
    for text in [
        format!("{game}\n{game}"),
        format!("[{game}, {game}]"),
        format!(r#"{{"games":[{game},{game}]}}"#),
    ] {
        assert_eq!(transcripts(&*text), [WITH_A_PASS; 2]);
        assert_eq!(read(text).unwrap().games[1].info, info);
    }
    assert!(problems(&game[..game.len() - 5])[0].contains("line 1: EOF"));
}

#[test]
fn a_result_its_ending_the_date_and_the_event_survive_each_format() {
    let game =
        read("(;GM[Othello]PC[Open]DT[2024.05.01]RE[+1.5:r]TY[0]B[f5];)").unwrap().games.remove(0);
    assert_eq!(
        game.info.verdict,
        Some(RecordedResult { margin: 1.5, ending: EndedBy::Resignation })
    );
    for text in [game.to_pgn(), game.to_ggf()] {
        assert_eq!(read(text).unwrap().games[0].info, game.info);
    }
}

#[test]
fn a_last_pass_is_kept() {
    let game = ggf::read("(;B[d3]W[c3]B[b3]W[b2]B[f5]W[a3]B[a1]W[c1]B[PA];)").unwrap();
    assert_eq!(
        game.record().legal_moves().map(|it| it.to_string()).collect::<Vec<_>>(),
        ["e3", "f6"]
    );
}

#[test]
fn the_rules_tell_a_list_from_a_wrapped_game() {
    assert_eq!(transcripts("f5\nd3\nc4\ne6"), ["f5", "d3", "c4", "e6"]);
    assert_eq!(transcripts("f5d6\nc4e3\nf5f6"), ["f5d6", "c4e3", "f5f6"]);
    assert_eq!(transcripts("f5f6\nd3c3\nb3b2\nf5d6"), ["f5f6d3c3b3b2", "f5d6"]);
    let games: Vec<_> = whole_games(100).iter().map(GameRecord::to_transcript).collect();
    for width in [2, 4, 6, 20, 80] {
        let lines = games.iter().flat_map(|game| game.as_bytes().chunks(width));
        assert_eq!(transcripts(lines.collect::<Vec<_>>().join(&b'\n')), games, "width {width}");
    }
}

#[test]
fn what_is_written_reads_back() {
    let games = sample_games(50);
    for write in [GameRecord::to_transcript, GameRecord::to_ggf, GameRecord::to_pgn] {
        let file = read(games.iter().map(|game| write(game) + "\n").collect::<String>()).unwrap();
        assert_eq!((file.games.len(), &file.problems[..]), (games.len(), &[][..]));
        for (copy, game) in file.games.iter().zip(&games) {
            assert_eq!((copy.start(), copy.moves()), (game.start(), game.moves()));
            if file.format != Format::Transcript {
                assert_eq!(copy.info, Info { verdict: game.verdict(), ..game.info.clone() });
            }
        }
    }
}

#[test]
fn a_name_cannot_become_a_move() {
    let mut info = Info::new("x]B[f5];)(;GM[", "\"]\n1. f5\n[Event \"");
    info.verdict = Some(RecordedResult { margin: -64.0, ending: EndedBy::Timeout });
    let game = GameRecord::new(&Record::new(Othello), info);
    for text in [game.to_ggf(), game.to_pgn()] {
        let [copy] = &read(text).unwrap().games[..] else { panic!("not one game") };
        assert_eq!((copy.moves(), copy.info.verdict), (&[][..], game.info.verdict));
    }
}

#[test]
fn wthor_games_replay_and_find_their_names() {
    let games = whole_games(20);
    let folder = tempfile::tempdir().unwrap();
    let mut players = vec![20, 24, 1, 31, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0];
    players.extend(b"Fran\xe7ois\0\0\0\0\0\0\0\0\0\0\0\0Twenty letters long.");
    std::fs::write(folder.path().join("WTH.JOU"), &players).unwrap();
    std::fs::write(folder.path().join("games"), wthor(&games)).unwrap();
    let file = load(&folder.path().join("games")).unwrap();
    assert_eq!(file.games.len(), games.len());
    for (copy, game) in file.games.iter().zip(&games) {
        assert_eq!((copy.moves(), copy.info.verdict), (game.moves(), game.verdict()));
        assert_eq!([&copy.info.black, &copy.info.white], ["François", "Twenty letters long."]);
    }
    assert!(read(players).unwrap_err().to_string().contains("list of names"));
}

#[test]
fn a_count_in_the_header_is_not_trusted() {
    let mut bytes = wthor(&whole_games(2));
    bytes[4..8].fill(0xff);
    let file = read(bytes).unwrap();
    assert_eq!(file.games.len(), 2);
    assert!(file.problems[0].to_string().starts_with("game 3: the file is cut off"));
}

#[test]
fn a_bad_game_is_reported_and_the_others_are_kept() {
    let text = "f5d6\n\nf5d6a1\nf5z9\ne6f4e3f6g5d6e7f5c5a1\nf5pass\nc4";
    let expected = [
        "game 2, line 3: move 3: a1 is illegal; Black can play c3, c4, c5, c6, c7",
        "game 3, line 4: move 2: cannot read \"z9\": expected a square from a1 to h8, or pass",
        "game 4, line 5: move 10: a1 comes after the end of the game",
        "game 5, line 6: move 2: pass is illegal; White can play f4, d6, f6",
    ];
    assert_eq!(problems(text), expected);
    assert_eq!(
        read(text).unwrap().games.iter().map(GameRecord::number).collect::<Vec<_>>(),
        [1, 6]
    );

    let text = "(;GM[Othello]B[f5]W[d\n(;GM[Othello]B[f5]B[d6];)\n(;GM[Othello]B[f5];)";
    let [cut, out_of_turn] = &problems(text)[..] else { panic!("not two problems") };
    assert!(cut.starts_with("game 1, line 1: it is cut off or damaged after move 1"), "{cut}");
    assert_eq!(out_of_turn, "game 2, line 2: move 2: Black plays d6 in White's turn");
}

#[test]
fn other_games_are_skipped_and_other_files_refused() {
    let skipped = [
        "(;TY[10]B[e4];)",
        "(;TY[s8ar20];)",
        "(;BO[4 ---- -O*- -*O- ---- *];)",
        "[Variant \"Anti\"]\n1. f5",
    ];
    for text in skipped {
        let file = read(text).unwrap();
        assert!(file.games.is_empty() && !file.has_bad_games(), "{text}");
    }
    for text in [
        "",
        "# nothing",
        "Dear reader,",
        "(;FF[4]SZ[9];B[ee])",
        "PK\x03\x04 f5",
        "PLYSAMPL f5",
        "f5\0\0\0\x01",
        "{\"f5\":1}",
    ] {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn no_cut_or_alteration_panics_or_yields_an_illegal_game() {
    let games = sample_games(2);
    let writers = [GameRecord::to_transcript, GameRecord::to_ggf, GameRecord::to_pgn];
    let texts = writers.map(|write| games.iter().map(|it| write(it) + "\n").collect::<String>());
    let rng = &mut rng(1);
    for whole in texts.map(String::into_bytes).into_iter().chain([wthor(&whole_games(3))]) {
        let cuts = (0..whole.len()).map(|length| whole[..length].to_vec());
        let altered = (0..1500).map(|_| {
            let mut bytes = whole.clone();
            for _ in 0..rng.random_range(1..4) {
                let likely = b"()[]{};\"\\/-.\n a19"[rng.random_range(0..17)];
                bytes[rng.random_range(0..whole.len())] =
                    if rng.random() { likely } else { rng.random() };
            }
            bytes
        });
        for game in cuts.chain(altered).filter_map(|bytes| read(bytes).ok()).flat_map(|it| it.games)
        {
            let mut record = game.start().record();
            game.moves().iter().for_each(|&mv| record.try_play(mv).unwrap());
            assert_eq!(Position::of(&record), game.end());
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_give_games_or_an_error(bytes in any::<Vec<u8>>(), head in 0..4_usize) {
        let heads = [&b""[..], b"(;GM[Othello]", b"[Event \"\"]\n", &wthor(&[])];
        if let Ok(file) = read([heads[head], &bytes].concat()) {
            prop_assert!(file.games.len() + file.problems.len() > 0);
        }
    }

    #[test]
    fn what_is_found_in_any_text_reads_back(
        text in r#"(f5|d6|c3|pa|[-X O●]{8}\n?|-{27}OX-{6}XO-{27}|[,;\t"\n #:{(\[é1]|#N/A|moves|Black| to move){0,24}"#
    ) {
        if let Ok(problem) = text.parse::<crate::Problem>() {
            prop_assert_eq!(problem.position.to_string().parse(), Ok(problem.position));
        }
        for game in read(text).into_iter().flat_map(|file| file.games) {
            prop_assert_eq!(transcripts(game.to_transcript()), [game.to_transcript()]);
        }
    }
}
