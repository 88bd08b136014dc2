//! The lines such as `Black: Ann` with which Othello Sensei follows a game's moves.

use super::game::Info;

const KEYS: [&str; 8] =
    ["Round", "Black", "White", "Tournament", "Year", "Black disks", "White disks", "Notes"];

/// One such line.
pub(super) struct Label {
    key: &'static str,
    value: String,
}

impl Label {
    pub fn read(line: &str) -> Option<Self> {
        let (key, value) = line.split_once(':')?;
        let key = KEYS.into_iter().find(|known| known.eq_ignore_ascii_case(key))?;
        Some(Self { key, value: value.trim().to_owned() })
    }

    /// The discs are left out, since the moves give them.
    pub fn add_to(self, info: &mut Info) {
        match self.key {
            "Black" => info.black = self.value,
            "White" => info.white = self.value,
            "Tournament" => info.event = self.value,
            "Year" => info.date = self.value,
            _ => {}
        }
    }
}
