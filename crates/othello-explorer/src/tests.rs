use std::path::Path;

use plywood_game::{Record, Side, Stop, Symmetry, rng};
use plywood_othello::records::{self, GameRecord, Info};
use plywood_othello::{Move, Othello};
use plywood_othello_engine::{Goal, Resources, Solver};
use rand::Rng;

use crate::filter::year_of;
use crate::{Archive, Explorer, Filter, OpeningNames, Years, practice};

fn game(moves: &str) -> Record<Othello> {
    let mut game = Record::new(Othello);
    game.play_text(moves).unwrap();
    game
}

/// Games that share much, as real ones do, in all four orientations.
fn similar_games(count: usize) -> Vec<Record<Othello>> {
    let mut rng = rng(1);
    let mut play = |number: usize| {
        let mut game = Record::new(Othello);
        while game.margin().is_none() {
            let moves: Vec<_> = game.legal_moves().collect();
            let choices = if game.moves().len() < 7 { 3 } else { 1 };
            game.play(moves[rng.random_range(0..moves.len().min(choices))]);
        }
        let mut turned = Record::new(Othello);
        let symmetry = [0, 3, 4, 7][number % 4];
        game.moves().iter().for_each(|&mv| turned.play(Othello.transform_move(mv, symmetry)));
        turned
    };
    (0..count).map(&mut play).collect()
}

fn archive_of(games: &[Record<Othello>]) -> Archive {
    let written = |(number, game): (usize, _)| {
        let info = Info::new(["Ann Lee", "Bo"][number % 2], "Cy");
        GameRecord::new(game, Info { date: format!("{}.01.31", 2000 + number % 5), ..info })
            .to_ggf()
    };
    let text: String = games.iter().enumerate().map(written).collect();
    let mut archive = Archive::default();
    archive.add(Path::new("games"), records::read(text).unwrap()).unwrap();
    archive
}

#[test]
fn the_counts_are_those_of_a_plain_recount() {
    let games = similar_games(300);
    let explorer = Explorer { archive: archive_of(&games).into(), ..Explorer::default() };
    let canonical = |game: &Record<Othello>| -> Vec<_> {
        game.states().iter().map(|board| board.canonical()).collect()
    };
    let positions: Vec<_> = games.iter().map(canonical).collect();
    let with_pass = games.iter().filter(|game| game.moves().contains(&Move::Pass));
    for mut asked in with_pass.take(3).cloned() {
        while asked.undo().is_some() {
            let found = explorer.explore(&asked, &Filter::default());
            assert!(found.visits.iter().all(|it| it.record().states()[it.ply] == *asked.state()));
            for explored in found.moves {
                let mut next = asked.clone();
                next.try_play(explored.mv.parse().unwrap()).unwrap();
                let step = [asked.state().canonical(), next.state().canonical()];
                let margins = games.iter().zip(&positions).filter_map(|(game, positions)| {
                    let ply = positions.windows(2).position(|pair| pair == step)?;
                    Some(Side::Black.after(ply).signed(game.margin()?))
                });
                let margins: Vec<_> = margins.collect();
                let wins = margins.iter().filter(|&&margin| margin > 0).count();
                let counted = [explored.results.games, explored.results.wins];
                assert_eq!(counted, [margins.len() as u64, wins as u64]);
            }
        }
    }
}

#[test]
fn games_are_filtered_by_player_side_and_year() {
    let archive = archive_of(&similar_games(20));
    let count = |filter: Filter| archive.visits(*game("c4").state(), &filter).len();
    let by = |name: &str| Filter { player: Some(name.to_owned()), ..Filter::default() };
    let during =
        |years: &str| Filter { years: Some(years.parse::<Years>().unwrap()), ..Filter::default() };
    assert_eq!(
        [by("lee, ann"), by("cy"), Filter { side: Some(Side::Black), ..by("cy") }].map(count),
        [10, 20, 0]
    );
    assert_eq!(["2001", "2001-2002", "2004-", "-1999"].map(during).map(count), [4, 8, 4, 0]);
    assert!(["99", "2010-2000", "soon"].iter().all(|text| text.parse::<Years>().is_err()));
    let dates = ["2003.12.15_13:24:03.MST", "15/12/2003", "20031215", "1071494643"];
    assert_eq!(dates.map(year_of), [Some(2003); 4]);
    let new_years_eves = ["37986", "37987", "38352.75", "38353"];
    assert_eq!(new_years_eves.map(year_of), [2003, 2004, 2004, 2005].map(Some));
    assert_eq!(year_of("3.8071E+04"), None);
}

#[test]
fn names_are_read_as_people_list_them() {
    let read = |text: &str| {
        let mut names = OpeningNames::default();
        names.add_text(Path::new("list"), text).map_err(|cause| cause.to_string())?;
        Ok::<_, String>(names.of(&game("f5d6c3d3c4")).map(str::to_owned))
    };
    for text in [
        "C4e3F6e6F5      Big cat",
        "Big cat|f5 d6 c3 d3 c4",
        "id,Opening,Moves\n1,Big cat,f5d6c4d3c3",
        "source;moves;name\nclub;f5d6c3d3c4;Big cat",
    ] {
        assert_eq!(read(text), Ok(Some("Big cat".to_owned())), "{text}");
    }
    for (text, cause) in [
        ("f5 Start\nf5a1 Wrong", "list, line 2: move 2: a1 is illegal"),
        ("f5 d9 Typo", "list, line 1: move 2: cannot read"),
        ("f5 Start\nf5d6", "list, line 2: expected moves and a name"),
    ] {
        assert!(read(text).unwrap_err().starts_with(cause), "{:?}", read(text));
    }
}

#[test]
fn an_exercise_has_its_empties_and_a_mistake_lost_discs() {
    let (games, stop) = (similar_games(8), Stop::new());
    let solve = |game: &Record<Othello>| {
        let mut solver = Solver::new(Resources::default());
        solver.solve(*game.state(), Goal::Score, &stop, |_| ()).bounds.exact().unwrap()
    };
    for archive in [archive_of(&games), Archive::default()] {
        let exercise = practice::endgame(&archive, 9, 1, &stop).unwrap();
        assert_eq!((exercise.game.state().empties(), solve(&exercise.game)), (9, exercise.score));
    }
    let mut found = practice::mistake(&[(games[0].clone(), Side::White)], 12, 1, &stop).unwrap();
    assert_eq!(found.game.mover(), Side::White);
    found.game.play(games[0].moves()[found.game.moves().len()]);
    assert!(-solve(&found.game) < found.score);
    assert_ne!(practice::opening(1).moves(), practice::opening(2).moves());
}
