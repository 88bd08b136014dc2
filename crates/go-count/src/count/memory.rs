use std::str::FromStr;

use bytesize::ByteSize;
use derive_more::Display;
use plywood_game::NotationError;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// An amount of memory in bytes. It reads from `500M` or `7.5GiB`, in powers of 1024.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
#[display("{}", ByteSize(*_0).display().iec())]
pub struct Memory(pub u64);

impl Memory {
    /// What a count may fairly take: three quarters of the memory that is free now, within any
    /// limit that a container or a batch system has set. A system that does not say sets no limit.
    pub fn spare() -> Self {
        let Ok(mut system) = System::new() else { return Self(u64::MAX) };
        system.refresh_memory();
        let limit = cgroup_limit(&mut system).unwrap_or(u64::MAX);
        Self(system.available_memory().min(limit) / 4 * 3)
    }
}

/// The tightest limit on this process's control group and the groups around it. What a group has
/// in use is not taken off, since most of that is file cache, which gives way.
fn cgroup_limit(system: &mut System) -> Option<u64> {
    let id = sysinfo::get_current_pid().ok()?;
    let no_details = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, no_details);
    Some(system.process(id)?.cgroup_limits()?.total_memory)
}

impl FromStr for Memory {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let size = with_binary_unit(text).and_then(|text| text.parse::<ByteSize>().ok());
        match size {
            Some(ByteSize(bytes @ 1..)) => Ok(Self(bytes)),
            _ => Err(NotationError::new(text, "a size with its unit, such as 500M or 8G")),
        }
    }
}

/// Spells `8G` and `8GB` as `8GiB`, since [`ByteSize`] takes those for powers of 1000.
fn with_binary_unit(text: &str) -> Option<String> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic)?);
    let number = number.trim();
    Some(match unit.to_ascii_uppercase().as_bytes() {
        &[prefix @ b'C'..=b'Z'] | &[prefix, b'B'] => format!("{number}{}iB", char::from(prefix)),
        _ => format!("{number}{unit}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_read_as_people_write_them() {
        for text in ["1.5G", "1.5 GiB", "1536m", "1572864 kB"] {
            assert_eq!(text.parse::<Memory>().unwrap().to_string(), "1.5 GiB");
        }
        for text in ["8", "G", "-1G", "0M", "8X", "NaNG", "8é"] {
            assert!(text.parse::<Memory>().is_err(), "{text}");
        }
        assert_eq!("512b".parse::<Memory>().unwrap().to_string(), "512 B");
    }

    #[test]
    fn the_spare_memory_is_some_of_what_the_machine_has() {
        let mut system = System::new().unwrap();
        system.refresh_memory();
        assert!((1..system.total_memory()).contains(&Memory::spare().0));
    }
}
