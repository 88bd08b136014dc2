//! The CPU time of another process, which only Linux is asked for.

use std::time::Duration;

/// The time of a process and all its descendants, since an engine often runs behind a script.
#[cfg(target_os = "linux")]
pub(super) fn family_time(id: u32) -> Duration {
    let mut total = Duration::ZERO;
    let mut family = vec![id];
    while let Some(id) = family.pop() {
        total += linux::own_time(id).unwrap_or_default();
        total += linux::reaped_time(id).unwrap_or_default();
        family.extend(linux::children(id));
    }
    total
}

#[cfg(not(target_os = "linux"))]
pub(super) fn family_time(_id: u32) -> Duration {
    Duration::ZERO
}

#[cfg(target_os = "linux")]
mod linux {
    use std::time::Duration;

    use procfs::process::Process;

    /// The unit of the times under /proc, which Linux keeps fixed whatever its own tick is.
    const TICK: Duration = Duration::from_millis(10);

    /// The time of all a process's threads, to the nanosecond: a fast engine's game is under a tick.
    #[allow(unsafe_code)]
    pub(crate) fn own_time(id: u32) -> Option<Duration> {
        let mut clock = 0;
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: each call writes only to the one live value that it is handed.
        let read = unsafe {
            libc::clock_getcpuclockid(id.cast_signed(), &mut clock) == 0
                && libc::clock_gettime(clock, &mut time) == 0
        };
        read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }

    /// The time of the children that it has waited for.
    pub fn reaped_time(id: u32) -> Option<Duration> {
        let stat = Process::new(id.cast_signed()).ok()?.stat().ok()?;
        Some(TICK * u32::try_from(stat.cutime + stat.cstime).ok()?)
    }

    pub fn children(id: u32) -> Vec<u32> {
        let threads = Process::new(id.cast_signed()).and_then(|process| process.tasks());
        let threads = threads.into_iter().flatten().flatten();
        threads.flat_map(|thread| thread.children().unwrap_or_default()).collect()
    }

    #[test]
    fn the_process_clock_agrees_with_the_ticks() {
        let id = std::process::id();
        while own_time(id).unwrap() < 10 * TICK {}
        let before = own_time(id).unwrap();
        let stat = Process::myself().unwrap().stat().unwrap();
        let ticks = TICK * (stat.utime + stat.stime) as u32;
        let after = own_time(id).unwrap();
        assert!(before <= ticks + 5 * TICK && ticks <= after + 5 * TICK, "{before:?} {ticks:?}");
    }
}
