use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// A progress bar on standard error. It shows only on a terminal, and clears itself when dropped.
pub struct Progress(ProgressBar);

impl Progress {
    /// A bar for `total` steps with the time left; `unit` names a step in the plural.
    pub fn new(total: u64, unit: &str) -> Self {
        let template = "{bar:30} {human_pos}/{human_len} {prefix}, {eta} left {wide_msg}";
        Self::styled(ProgressBar::new(total).with_prefix(unit.to_owned()), template)
    }

    /// A bar for `total` steps that mean nothing to the user, so it shows only their share.
    pub fn percent(total: u64) -> Self {
        Self::styled(ProgressBar::new(total), "{bar:30} {percent}%, {eta} left {wide_msg}")
    }

    /// A spinner for work of unknown length.
    pub fn open_ended() -> Self {
        Self::styled(ProgressBar::new_spinner(), "{spinner} {elapsed} {wide_msg}")
    }

    /// A bar as a callback that takes the steps done and their total. Dropping it clears the bar.
    pub fn counter(unit: &str) -> impl Fn(u64, u64) + use<> {
        let progress = Self::new(0, unit);
        move |done, total| progress.set(done, total)
    }

    /// Shows a spinner while `work` runs.
    pub fn during<T>(work: impl FnOnce() -> T) -> T {
        let _spinner = Self::open_ended();
        work()
    }

    fn styled(bar: ProgressBar, template: &str) -> Self {
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        Self(bar)
    }

    /// Whether anyone sees it.
    pub fn is_shown(&self) -> bool {
        !self.0.is_hidden()
    }

    /// Says how many steps are done, and how many there are.
    pub fn set(&self, done: u64, total: u64) {
        self.0.set_length(total);
        self.0.set_position(done);
    }

    /// Says that `steps` more are done.
    pub fn advance(&self, steps: u64) {
        self.0.inc(steps);
    }

    /// Says that one more step of `total` is done, from any thread.
    pub fn advance_of(&self, total: u64) {
        self.0.set_length(total);
        self.0.inc(1);
    }

    /// Shows `message` beside the bar.
    pub fn describe(&self, message: impl Into<String>) {
        self.0.set_message(message.into());
    }

    /// Hides the bar while `print` runs, so that the two do not garble each other.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
