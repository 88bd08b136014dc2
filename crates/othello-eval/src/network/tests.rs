use std::collections::HashMap;

use plywood_game::rng;
use plywood_othello::{Bitboard, Square, random_boards};
use rand::Rng as _;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use super::head::{MAX_BIAS, MAX_WEIGHT};
use super::inputs::{INPUTS, SLOTS, mirror_images};
use super::*;
use crate::SURE_WIN;

fn boards() -> impl Iterator<Item = Board> {
    let played = (0..=60).flat_map(|empties| random_boards(empties, 0).take(4));
    let full = Board::new(!Bitboard::EMPTY, Bitboard::EMPTY).unwrap();
    played.chain([full, full.pass(), Board::new(Bitboard::EMPTY, Bitboard::EMPTY).unwrap()])
}

/// A network with a vector in every slot, whose numbers are all drawn from `draw`, given their limit.
fn network_of(architecture: Architecture, mut draw: impl FnMut(i32) -> i32) -> Parameters {
    let lesser = (0..).zip(mirror_images()).filter(|(slot, image)| slot <= image);
    let vectors = lesser.map(|(slot, _)| (slot, [(); WIDTH].map(|()| draw(127) as i8))).collect();
    let head = |_| Head {
        hidden_weights: [[(); _]; _].map(|row| row.map(|()| draw(MAX_WEIGHT.into()) as i16)),
        output_weights: [(); _].map(|()| draw(MAX_WEIGHT.into()) as i16),
        hidden_biases: [(); _].map(|()| draw(MAX_BIAS)),
        output_bias: draw(MAX_BIAS),
    };
    let heads = (0..architecture.heads()).map(head).collect();
    Parameters { architecture, vectors, heads, sigmas: Sigmas::guess() }
}

fn value_on(path: Path, network: &Network, board: Board) -> Score {
    with_kernel!(path, |kernel| network.value(kernel, &Configurations::of(board), board))
}

#[test]
fn every_path_gives_the_value_of_the_plain_code_and_nothing_overflows() {
    let mut rng = rng(1);
    let mut noise = |limit: i32| rng.random_range(-limit..=limit) / (limit / 256).clamp(1, 4096);
    let mut networks = Vec::new();
    for it in [Architecture::Relu, Architecture::Products] {
        let extremes = [1, -1].map(|sign| network_of(it, |limit| sign * limit));
        let all = extremes.into_iter().chain([network_of(it, &mut noise)]);
        networks.extend(all.map(|parameters| Arc::new(parameters.to_network())));
    }
    let mut undecided = 0;
    for network in networks.iter().chain([&Network::builtin()]) {
        for board in boards() {
            let expected = network.plain_value(&Configurations::of(board), board);
            assert!(Path::available().all(|path| value_on(path, network, board) == expected));
            undecided += usize::from(expected.abs() < SURE_WIN);
        }
    }
    assert!(undecided > 500, "{undecided}");
}

#[test]
fn every_image_of_a_board_has_its_value() {
    let network = Network::builtin();
    for board in boards() {
        for symmetry in 1..Bitboard::SYMMETRIES {
            assert_eq!(network.discs(board.transform(symmetry)), network.discs(board));
        }
    }
}

/// The manual's table of shapes, with the first slot of each.
fn documented_shapes() -> Vec<(usize, Vec<Square>)> {
    let manual =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/othello-network.md");
    let row = |line: &str| {
        let mut cells = line.split('|').skip(1).map(str::trim);
        let first_slot = cells.next()?.replace(',', "").parse().ok()?;
        let squares = cells.next()?.split(' ').map(|square| square.parse().ok());
        Some((first_slot, squares.collect::<Option<_>>()?))
    };
    std::fs::read_to_string(manual).unwrap().lines().filter_map(row).collect()
}

/// The slots as the manual describes them, reading square by square.
fn documented_slots(shapes: &[(usize, Vec<Square>)], board: Board) -> Vec<usize> {
    const DISC_SHAPES: usize = 15;
    let own = board.moves();
    let theirs = board.pass().moves();
    let mut slots = Vec::new();
    for (index, (first_slot, squares)) in shapes.iter().enumerate() {
        let with_digit = |high: usize, square: &Square| {
            let is = |set: Bitboard| usize::from(set.contains(*square));
            match index < DISC_SHAPES {
                true => 3 * high + is(board.empty()) + 2 * is(board.mover()),
                false => 5 * high + is(board.empty()) + is(own) + 2 * is(theirs),
            }
        };
        let mut least_by_place = HashMap::new();
        for symmetry in 0..Bitboard::SYMMETRIES {
            let image: Vec<_> = squares.iter().map(|square| square.transform(symmetry)).collect();
            let place: u64 = image.iter().map(|square| square.bit().0).sum();
            let slot = first_slot + image.iter().rfold(0, with_digit);
            least_by_place
                .entry(place)
                .and_modify(|least| *least = slot.min(*least))
                .or_insert(slot);
        }
        slots.extend(least_by_place.into_values());
    }
    let counts = [(567_697, board.empty()), (567_762, own), (567_827, theirs)];
    slots.extend(counts.map(|(first_slot, squares)| first_slot + squares.count() as usize));
    slots.sort_unstable();
    slots
}

#[test]
fn the_slots_are_those_that_the_manual_describes() {
    let shapes = documented_shapes();
    let images = mirror_images();
    for board in boards() {
        let expected = documented_slots(&shapes, board);
        assert_eq!(expected.len(), INPUTS);
        for path in Path::available() {
            let slots = with_kernel!(path, |kernel| inputs::slots(
                kernel,
                &Configurations::of(board),
                board
            ));
            let mut lesser = slots.map(|slot| slot.min(images[slot as usize]) as usize);
            lesser.sort_unstable();
            assert_eq!(lesser[..], expected);
        }
    }
}

#[test]
fn the_built_in_network_survives_its_file() {
    assert!(Network::builtin().to_bytes() == plywood_othello_network::FILE);
}

fn small() -> Parameters {
    let mut parameters = Network::builtin().parameters();
    parameters.vectors.truncate(10);
    parameters
}

fn refusal(bytes: &[u8]) -> String {
    Network::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn a_damaged_file_is_refused() {
    let bytes = small().to_bytes();
    let checksum = Network::from_bytes(&bytes).unwrap().checksum();
    for length in (9..bytes.len()).step_by(997) {
        assert!(refusal(&bytes[..length]).contains("damaged"), "{length}");
    }
    for place in (0..bytes.len()).filter(|place| *place < 700 || place % 997 == 0) {
        let mut altered = bytes.clone();
        altered[place] ^= 1;
        assert!(
            Network::from_bytes(&altered)
                .ok()
                .is_none_or(|same| same.checksum() == checksum && place < 700)
        );
    }
}

#[test]
fn numbers_beyond_their_limits_are_refused_by_tensor() {
    let spoilt = |spoil: fn(&mut Parameters)| {
        let mut parameters = small();
        spoil(&mut parameters);
        refusal(&parameters.to_bytes())
    };
    assert!(
        spoilt(|net| net.heads[3].hidden_weights[2][1] = 2048).contains("hidden.weight has 2048")
    );
    assert!(
        spoilt(|net| net.heads[0].output_bias = i32::MIN).contains("output.bias has -2147483648")
    );
    assert!(spoilt(|net| net.vectors[9].0 = SLOTS as u32).contains("is not from 0 to"));
    assert!(spoilt(|net| net.vectors[0].0 = u32::MAX).contains("slot -1 is not from 0 to"));
    assert!(spoilt(|net| net.vectors[2].1[40] = -128).contains("vectors has -128"));
    assert!(spoilt(|net| net.vectors.swap(4, 5)).contains("must rise"));
    assert!(
        spoilt(|net| net.vectors[9].0 = 3_u32.pow(7))
            .contains("slot 2187 is the mirror image of 1")
    );
}

#[test]
fn a_wrong_shape_type_or_version_is_named() {
    let bytes = small().to_bytes();
    let file = SafeTensors::deserialize(&bytes).unwrap();
    let rewritten = |version: &str, replacement: Option<(Dtype, &[usize])>| {
        let mut tensors: HashMap<_, _> = file.iter().collect();
        let data = tensors.remove("vectors").unwrap().data();
        if let Some((dtype, shape)) = replacement {
            tensors.insert("vectors", TensorView::new(dtype, shape.to_vec(), data).unwrap());
        }
        let metadata = HashMap::from([("plywood_network".to_owned(), version.to_owned())]);
        let metadata = (!version.is_empty()).then_some(metadata);
        refusal(&safetensors::serialize(tensors, metadata).unwrap())
    };
    assert!(rewritten("2", None).ends_with("it has no tensor vectors"));
    assert!(
        rewritten("2", Some((Dtype::I8, &[20, 32])))
            .ends_with("vectors is I8 [20, 32], not I8 [10, 64]")
    );
    assert!(rewritten("2", Some((Dtype::F32, &[10, 16]))).contains("vectors is F32"));
    assert!(rewritten("3", None).contains("format version \"3\""));
    assert!(rewritten("", None).contains("metadata lack \"plywood_network\""));
}
