//! What fast code asks of the processor and the system, behind safe interfaces.
//!
//! | item | what it gives |
//! |---|---|
//! | [`Path`] | the vector instructions that this processor has, chosen at run time |
//! | [`HugeBuffer`], [`prefetch`] | memory for large tables that are read at random |
//! | [`can_reserve`], [`can_start_threads`] | whether there is memory for what a user asks |
//! | [`thread_cpu_time`] | the calling thread's CPU clock |
//! | [`Stop`] | a request from one thread to the others to end their work |

mod cpu_time;
mod memory;
mod path;
mod stop;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use cpu_time::thread_cpu_time;
pub use memory::{HugeBuffer, can_reserve, can_start_threads, prefetch};
pub use path::{Path, Portable, UnavailablePath};
pub use stop::Stop;
#[cfg(target_arch = "x86_64")]
pub use x86::{Avx2, Avx128, Avx512, Avx512F, Avx512Vnni};
