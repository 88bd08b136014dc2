//! The weights of the Go engine's network.

/// The network's file.
pub static FILE: &[u8] = include_bytes!("../network.safetensors");
