use std::sync::Arc;

use plywood_go_network::FILE;
use plywood_machine::Path;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::convolution::{Convolution, Image};
use crate::{Inference, Network};

const PLANES: usize = 13;
const SHAPES: [[usize; 2]; 4] = [[1, 1], [2, 5], [9, 9], [4, 1]];

/// With whole inputs up to 127 nothing is rounded, so every path must give the textbook's sums.
#[test]
fn a_convolution_is_the_textbook_one_on_every_path() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    for (shape @ [rows, columns], width) in SHAPES.into_iter().zip([32, 96, 64, 32]) {
        let extreme =
            |rng: &mut Xoshiro256PlusPlus| [i8::MIN, i8::MAX, rng.random()][rng.random_range(0..3)];
        let weights = Vec::from_iter((0..9 * width * width).map(|_| extreme(rng)));
        let input =
            Vec::from_iter((0..rows * columns * width).map(|_| f32::from(extreme(rng).max(0))));
        let textbook = |index: usize| {
            let (cell, channel) = (index / width, index % width);
            let mut sum = 0;
            for (tap, weights) in weights.chunks(width).skip(9 * channel).take(9).enumerate() {
                let (row, column) = (cell / columns + tap / 3, cell % columns + tap % 3);
                if (1..=rows).contains(&row) && (1..=columns).contains(&column) {
                    let inputs = &input[((row - 1) * columns + column - 1) * width..];
                    let products =
                        weights.iter().zip(inputs).map(|(&w, &x)| i32::from(w) * x as i32);
                    sum += products.sum::<i32>();
                }
            }
            (sum as f32 * 0.5 + 3.0).max(0.0)
        };
        let expected = Vec::from_iter((0..input.len()).map(textbook));
        let layer = Convolution::new(&weights, &vec![0.5; width], &vec![3.0; width]);
        for path in Path::available() {
            let (mut image, mut output) = (Image::new(shape, width), vec![0.0; input.len()]);
            layer.add_to(path, &input, &mut image, &mut output);
            assert_eq!(output, expected, "{path}, {shape:?}");
        }
    }
}

#[test]
fn every_path_predicts_the_same_whatever_board_came_before() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(2);
    let network = Arc::new(Network::from_bytes(FILE, "go", PLANES).unwrap());
    let mut used = Vec::from_iter(Path::available().map(|it| Inference::new(network.clone(), it)));
    for shape in SHAPES {
        let count = PLANES * shape[0] * shape[1];
        let planes = Vec::from_iter((0..count).map(|_| f32::from(rng.random_bool(0.3))));
        let expected = Inference::new(network.clone(), Path::best()).predict(&planes, shape);
        for inference in &mut used {
            assert_eq!(inference.predict(&planes, shape), expected);
        }
    }
}

#[test]
fn a_file_that_cannot_be_used_is_refused_with_the_cause() {
    let replaced = |old: &str, new: &str| {
        let place = FILE.windows(old.len()).position(|it| it == old.as_bytes()).unwrap();
        [&FILE[..place], new.as_bytes(), &FILE[place + old.len()..]].concat()
    };
    let mut flipped = FILE.to_vec();
    flipped[FILE.len() - 1] ^= 1;
    for (bytes, game, planes, cause) in [
        (FILE.to_vec(), "othello", PLANES, "for the game \"go\", not \"othello\""),
        (FILE.to_vec(), "go", 5, "stem.weight is F32 [64, 3, 3, 13], not F32 [64, 3, 3, 5]"),
        (FILE[..FILE.len() / 2].to_vec(), "go", PLANES, "damaged"),
        (flipped, "go", PLANES, "checksum"),
        (replaced("resnet\":\"1", "resnet\":\"9"), "go", PLANES, "version \"9\""),
        (replaced("trunk.scale", "trunk.shale"), "go", PLANES, "no tensor trunk.scale"),
        (replaced("resnet", "resent"), "go", PLANES, "of another kind"),
        (b"(;GM[1])".to_vec(), "go", PLANES, "not a safetensors file"),
    ] {
        let refusal = Network::from_bytes(&bytes, game, planes).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
