//! The network's file, which is safetensors so that other trainers can write one.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use plywood_files::{FileError, MIB, NetworkError, NetworkFile, OutputKind, read_bytes};
use safetensors::Dtype;
use safetensors::tensor::TensorView;

use super::embeddings::Embeddings;
use super::head::{FEATURES, HIDDEN, Head, MAX_BIAS, MAX_WEIGHT, OUTPUT_INPUTS};
use super::inputs::{SLOTS, mirror_images};
use super::{Architecture, HALF, Network, WIDTH};
use crate::Sigmas;

/// The one key of the metadata.
const VERSION_KEY: &str = "plywood_network";
/// Room for a vector in every slot.
const LARGEST_FILE: u64 = 64 * MIB;

/// The name, the type and the shape of a tensor.
struct Tensor {
    name: &'static str,
    dtype: Dtype,
    shape: Vec<usize>,
}

/// The tensors of a network that lists so many `vectors`, in the order of their checksum.
fn layout(architecture: Architecture, vectors: usize) -> [Tensor; 7] {
    let (width, heads) = (architecture.width(), architecture.heads());
    let tensor = |name, dtype, shape: &[usize]| Tensor { name, dtype, shape: shape.to_vec() };
    [
        tensor("slots", Dtype::I32, &[vectors]),
        tensor("vectors", Dtype::I8, &[vectors, width]),
        tensor("hidden.weight", Dtype::I16, &[heads, HIDDEN, FEATURES]),
        tensor("hidden.bias", Dtype::I32, &[heads, HIDDEN]),
        tensor("output.weight", Dtype::I16, &[heads, width + FEATURES + HIDDEN]),
        tensor("output.bias", Dtype::I32, &[heads]),
        tensor("sigmas", Dtype::F32, &[Sigmas::TERMS]),
    ]
}

/// A network as its file has it.
#[derive(Clone)]
pub struct Parameters {
    /// It decides how many of a vector's numbers count, and how many heads there are.
    pub architecture: Architecture,
    /// By rising slot, each the lesser of itself and its mirror image. The other vectors are zero.
    pub vectors: Vec<(u32, [i8; WIDTH])>,
    /// One for each phase.
    pub heads: Vec<Head>,
    /// ProbCut's formula.
    pub sigmas: Sigmas,
}

impl Parameters {
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let heads = || self.heads.iter();
        let hidden_weights = heads().flat_map(|head| head.hidden_weights.as_flattened());
        let width = self.architecture.width();
        let vectors = self.vectors.iter().map(|(_, vector)| &vector[..width]);
        let output_weights =
            heads().flat_map(|head| [&head.output_weights[..width], &head.output_weights[WIDTH..]]);
        let contents: [Vec<u8>; 7] = [
            self.vectors.iter().flat_map(|(slot, _)| slot.to_le_bytes()).collect(),
            vectors.map(bytemuck::must_cast_slice).collect::<Vec<&[u8]>>().concat(),
            hidden_weights.flat_map(|weight| weight.to_le_bytes()).collect(),
            heads().flat_map(|head| head.hidden_biases).flat_map(i32::to_le_bytes).collect(),
            output_weights.flatten().flat_map(|weight| weight.to_le_bytes()).collect(),
            heads().flat_map(|head| head.output_bias.to_le_bytes()).collect(),
            self.sigmas.coefficients().map(f32::to_le_bytes).concat(),
        ];
        let contents = contents.each_ref().map(Vec::as_slice);
        let checksum = i64::from(crc32fast::hash(&contents.concat())).to_le_bytes();
        let crc32 = Tensor { name: "crc32", dtype: Dtype::I64, shape: vec![1] };
        let tensors = layout(self.architecture, self.vectors.len()).into_iter().zip(contents);
        let views = tensors.chain([(crc32, &checksum[..])]).map(|(tensor, bytes)| {
            let view = TensorView::new(tensor.dtype, tensor.shape, bytes);
            (tensor.name, view.expect("the contents have the shapes of the layout"))
        });
        let version = self.architecture.version().to_string();
        let metadata = HashMap::from([(VERSION_KEY.to_owned(), version)]);
        safetensors::serialize(views, Some(metadata)).expect("the header is small")
    }

    /// The network that evaluates with them.
    pub fn to_network(&self) -> Network {
        Network::from_bytes(&self.to_bytes()).expect("the parameters are within their limits")
    }
}

impl Network {
    /// What tells a network's file from others, and from other safetensors, before it is replaced.
    pub const OUTPUT: OutputKind = OutputKind {
        name: "a network",
        recognises: |start| NetworkFile::has_format(start, VERSION_KEY),
    };

    /// The built-in network if `name` is `network`, and otherwise the one in the file of this name.
    pub fn named(name: &Path) -> Result<Arc<Self>, FileError> {
        if name == "network" { Ok(Self::builtin()) } else { Self::load(name).map(Arc::new) }
    }

    /// Reads the network file at `path`.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let bytes = read_bytes(path, LARGEST_FILE)?;
        Self::from_bytes(&bytes).map_err(|cause| FileError::new(path, cause))
    }

    /// Reads the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let mut file = NetworkFile::open(bytes, VERSION_KEY, Architecture::Products.version())?;
        let architecture = Architecture::of_version(file.version).expect("each version has one");
        let mut contents = [&[][..]; 7];
        let tensors = layout(architecture, file.length("slots", 0));
        for (content, Tensor { name, dtype, shape }) in contents.iter_mut().zip(tensors) {
            *content = file.read(name, dtype, &shape)?;
        }
        let checksum = file.finish()?;
        let [slots, vectors, head_tensors @ .., sigmas] = contents;
        let sigmas = std::array::from_fn(|term| f32::from_le_bytes(sigmas.as_chunks().0[term]));
        let most = Sigmas::MAX_COEFFICIENT;
        let sigmas = Sigmas::from_coefficients(sigmas).ok_or_else(|| {
            NetworkError::unsuitable(format_args!("sigmas has a number beyond ±{most}"))
        })?;
        Ok(Self {
            architecture,
            table: read_table(architecture, slots, vectors)?,
            heads: read_heads(architecture, head_tensors)?,
            sigmas,
            checksum,
        })
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.parameters().to_bytes()
    }

    /// Its numbers, as its file has them.
    pub fn parameters(&self) -> Parameters {
        let lesser = (0..).zip(mirror_images()).filter(|(slot, image)| slot <= image);
        let vectors = lesser
            .map(|(slot, _)| (slot, self.table.get(slot as usize).map(|number| number as i8)));
        let vectors = vectors.filter(|(_, vector)| *vector != [0; WIDTH]).collect();
        let (heads, sigmas) = (self.heads.clone(), self.sigmas.clone());
        Parameters { architecture: self.architecture, vectors, heads, sigmas }
    }
}

fn read_table(
    architecture: Architecture,
    slots: &[u8],
    vectors: &[u8],
) -> Result<Embeddings, NetworkError> {
    let images = mirror_images();
    let mut table = Embeddings::zeros();
    let mut previous = -1;
    for (&slot, numbers) in slots.as_chunks().0.iter().zip(vectors.chunks(architecture.width())) {
        let slot = i32::from_le_bytes(slot);
        let image = match images.get(slot as usize) {
            None => Err(format!("slot {slot} is not from 0 to {}", SLOTS - 1)),
            Some(_) if slot <= previous => {
                Err(format!("slots must rise, but {slot} follows {previous}"))
            }
            Some(&image) if image < slot as u32 => {
                Err(format!("slot {slot} is the mirror image of {image}, which stands for both"))
            }
            Some(&image) => Ok(image),
        };
        let mut vector = [0; WIDTH];
        vector[..numbers.len()].copy_from_slice(bytemuck::must_cast_slice(numbers));
        if vector[HALF..].contains(&i8::MIN) {
            return Err(NetworkError::unsuitable("vectors has -128, which is beyond ±127"));
        }
        table.set(slot as usize, image.map_err(NetworkError::unsuitable)? as usize, &vector);
        previous = slot;
    }
    Ok(table)
}

fn read_heads(
    architecture: Architecture,
    [hidden_weights, hidden_biases, output_weights, output_biases]: [&[u8]; 4],
) -> Result<Vec<Head>, NetworkError> {
    let hidden_weights = numbers("hidden.weight", hidden_weights, i16::from_le_bytes, MAX_WEIGHT)?;
    let hidden_biases = numbers("hidden.bias", hidden_biases, i32::from_le_bytes, MAX_BIAS)?;
    let output_weights = numbers("output.weight", output_weights, i16::from_le_bytes, MAX_WEIGHT)?;
    let output_biases = numbers("output.bias", output_biases, i32::from_le_bytes, MAX_BIAS)?;
    let width = architecture.width();
    let head = |(head, weights): (usize, &[i16])| {
        let mut output_weights = [0; OUTPUT_INPUTS];
        output_weights[..width].copy_from_slice(&weights[..width]);
        output_weights[WIDTH..].copy_from_slice(&weights[width..]);
        Head {
            hidden_weights: hidden_weights.as_chunks().0.as_chunks().0[head],
            hidden_biases: hidden_biases.as_chunks().0[head],
            output_weights,
            output_bias: output_biases[head],
        }
    };
    Ok(output_weights.chunks(width + FEATURES + HIDDEN).enumerate().map(head).collect())
}

/// The numbers of the tensor `name`, if each is within ±`most`.
fn numbers<T: Copy + Into<i64>, const N: usize>(
    name: &str,
    bytes: &[u8],
    decode: fn([u8; N]) -> T,
    most: T,
) -> Result<Vec<T>, NetworkError> {
    let numbers: Vec<T> = bytes.as_chunks().0.iter().copied().map(decode).collect();
    let most = most.into();
    match numbers.iter().map(|&number| number.into()).find(|number| number.abs() > most) {
        Some(number) => Err(NetworkError::unsuitable(format_args!(
            "{name} has {number}, which is beyond ±{most}"
        ))),
        None => Ok(numbers),
    }
}
