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
    use std::fs;
    use std::time::Duration;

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
    pub(crate) fn reaped_time(id: u32) -> Option<Duration> {
        user_and_system_time(id, 16)
    }

    pub(crate) fn children(id: u32) -> Vec<u32> {
        let threads = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
        let lists = threads.filter_map(|it| fs::read_to_string(it.path().join("children")).ok());
        lists.collect::<String>().split_whitespace().filter_map(|id| id.parse().ok()).collect()
    }

    /// The sum of two neighbouring fields of /proc/ID/stat, numbered as in proc(5).
    fn user_and_system_time(id: u32, field: usize) -> Option<Duration> {
        let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // Field 2 is the name, in parentheses, and may hold anything.
        let fields = stat.rsplit_once(')')?.1.split_whitespace();
        fields.skip(field - 3).take(2).map(|ticks| Some(TICK * ticks.parse().ok()?)).sum()
    }

    #[test]
    fn the_process_clock_agrees_with_the_ticks() {
        let id = std::process::id();
        while own_time(id).unwrap() < 10 * TICK {}
        let before = own_time(id).unwrap();
        let ticks = user_and_system_time(id, 14).unwrap();
        let after = own_time(id).unwrap();
        assert!(before <= ticks + 5 * TICK && ticks <= after + 5 * TICK, "{before:?} {ticks:?}");
    }
}
