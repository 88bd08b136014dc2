//! Ctrl-C, SIGTERM and SIGHUP.

use std::sync::OnceLock;

use anyhow::Result;
use plywood_files::abandon_writes;
use plywood_game::Stop;

use crate::{Outcome, warn};

/// The stop of a command that has work to keep, and its notice.
static GRACEFUL_STOP: OnceLock<(Stop, &str)> = OnceLock::new();

/// From now on the first signal only requests the returned [`Stop`] and shows `notice`, which says
/// what happens now. The second still ends the program at once.
pub fn stop_on_interrupt(notice: &'static str) -> Stop {
    GRACEFUL_STOP.get_or_init(|| (Stop::new(), notice)).0.clone()
}

/// [`stop_on_interrupt`] for work that has its `stop` already. Only a command's first call counts.
pub fn request_on_interrupt(stop: &Stop, notice: &'static str) {
    GRACEFUL_STOP.get_or_init(|| (stop.clone(), notice));
}

/// Takes over the signals, but for SIGHUP if that is ignored, as under `nohup`.
pub(crate) fn handle_signals() -> Result<()> {
    let was_ignored = ignore_hangups();
    ctrlc::set_handler(on_signal)?;
    if was_ignored {
        ignore_hangups();
    }
    Ok(())
}

fn on_signal() {
    match GRACEFUL_STOP.get() {
        Some((stop, notice)) if !stop.is_requested() => {
            stop.request();
            warn(format_args!("interrupted: {notice}; Ctrl-C again stops at once"));
        }
        _ => abandon_writes(|| std::process::exit(Outcome::Interrupted as i32)),
    }
}

/// Ignores SIGHUP from now on, and says whether it was ignored already.
#[cfg(unix)]
#[allow(unsafe_code)]
fn ignore_hangups() -> bool {
    // SAFETY: no handler is installed, so none of our code comes to run inside a signal.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hangups() -> bool {
    false
}
