//! The weights of the Othello engine's network, which fill a package by themselves.

/// The network's file.
pub static FILE: &[u8] = include_bytes!("../network.safetensors");
