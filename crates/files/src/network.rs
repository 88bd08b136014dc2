//! The files of networks. They are safetensors, so that any trainer can write one, with a version in
//! the metadata and a checksum in a tensor.

use std::collections::HashMap;
use std::fmt::Display;

use safetensors::{Dtype, SafeTensors};

/// Why bytes are not a network's file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NetworkError(String);

impl NetworkError {
    /// For a file that is whole, but breaks the rules of its format.
    pub fn unsuitable(cause: impl Display) -> Self {
        Self(format!("is not a network that Plywood can use here: {cause}"))
    }

    fn damaged(cause: impl Display) -> Self {
        Self(format!("is a damaged network file: {cause}"))
    }
}

/// A file whose tensors are being read, in the order of their checksum.
pub struct NetworkFile<'a> {
    /// The version of its format.
    pub version: u64,
    /// Its words, by their keys.
    pub metadata: HashMap<String, String>,
    tensors: SafeTensors<'a>,
    checksum: crc32fast::Hasher,
}

impl<'a> NetworkFile<'a> {
    /// Whether `bytes` start as a safetensors file does: with the length of a JSON object.
    pub fn is_one(bytes: &[u8]) -> bool {
        matches!(bytes, [_, _, _, _, 0, 0, 0, 0, b'{', ..])
    }

    /// Whether a file that begins with `start` has the format that is called `key`.
    pub fn has_format(start: &[u8], key: &str) -> bool {
        Self::is_one(start) && String::from_utf8_lossy(start).contains(key)
    }

    /// Opens a file whose metadata have a version under `key`, from 1 to `latest`.
    pub fn open(bytes: &'a [u8], key: &str, latest: u64) -> Result<Self, NetworkError> {
        if !Self::is_one(bytes) {
            return Err(NetworkError("is not a safetensors file".to_owned()));
        }
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(NetworkError::damaged)?;
        let metadata = header.metadata().clone().unwrap_or_default();
        let Some(stated) = metadata.get(key) else {
            let cause = format_args!("its metadata lack \"{key}\", so it is of another kind");
            return Err(NetworkError::unsuitable(cause));
        };
        let Some(version) = stated.parse().ok().filter(|it| (1..=latest).contains(it)) else {
            return Err(NetworkError(format!(
                "is a network file of format version {stated:?}, which this release of Plywood cannot read"
            )));
        };
        let tensors = SafeTensors::deserialize(bytes).map_err(NetworkError::damaged)?;
        Ok(Self { version, metadata, tensors, checksum: crc32fast::Hasher::new() })
    }

    /// The length of a tensor along an `axis`, or 0 if there is none.
    pub fn length(&self, name: &str, axis: usize) -> usize {
        self.tensors.tensor(name).ok().and_then(|it| it.shape().get(axis).copied()).unwrap_or(0)
    }

    /// The bytes of the next tensor, if it has this type and shape.
    pub fn read(
        &mut self,
        name: &str,
        dtype: Dtype,
        shape: &[usize],
    ) -> Result<&'a [u8], NetworkError> {
        let Ok(found) = self.tensors.tensor(name) else {
            return Err(NetworkError::unsuitable(format_args!("it has no tensor {name}")));
        };
        if found.dtype() != dtype || found.shape() != shape {
            let found = format!("{} {:?}", found.dtype(), found.shape());
            let cause = format_args!("{name} is {found}, not {dtype} {shape:?}");
            return Err(NetworkError::unsuitable(cause));
        }
        self.checksum.update(found.data());
        Ok(found.data())
    }

    /// The CRC-32 of the tensors that were read, if it is the one that the tensor `crc32` states.
    pub fn finish(mut self) -> Result<u32, NetworkError> {
        let checksum = self.checksum.clone().finalize();
        if self.read("crc32", Dtype::I64, &[1])? != i64::from(checksum).to_le_bytes() {
            return Err(NetworkError::damaged("its contents do not match its checksum"));
        }
        Ok(checksum)
    }
}
