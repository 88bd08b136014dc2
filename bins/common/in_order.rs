//! Work on all threads whose results come in order.

use std::io::{self, Write};

use rayon::prelude::*;

/// Gives `take` what `work` makes of each item, in order. All threads work on one `batch` of items,
/// while this one takes the last and finds the next.
fn in_order<T: Send, U: Send, E>(
    mut items: impl Iterator<Item = T>,
    batch: usize,
    work: impl Fn(T) -> U + Sync,
    mut take: impl FnMut(U) -> Result<(), E>,
) -> Result<(), E> {
    let mut next_batch = || Vec::from_iter(items.by_ref().take(batch));
    let (mut waiting, mut done) = (next_batch(), Vec::new());
    while !waiting.is_empty() {
        let (current, earlier) = (std::mem::take(&mut waiting), std::mem::take(&mut done));
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| done = current.into_par_iter().map(&work).collect());
            earlier.into_iter().try_for_each(&mut take).map(|()| waiting = next_batch())
        })?;
    }
    done.into_iter().try_for_each(take)
}

/// Writes what `line` adds to a buffer for each item, in order, and says how many there were.
pub fn write_lines<T: Send>(
    mut items: impl Iterator<Item = T>,
    out: &mut dyn Write,
    line: impl Fn(T, &mut Vec<u8>) -> io::Result<()> + Sync,
) -> io::Result<u64> {
    const LINES_IN_A_PART: usize = 1024;
    const PARTS_IN_A_BATCH: usize = 64;

    let mut count = 0;
    let part =
        || Some(Vec::from_iter(items.by_ref().take(LINES_IN_A_PART))).filter(|it| !it.is_empty());
    let parts = std::iter::from_fn(part).inspect(|part| count += part.len() as u64);
    let text = |part: Vec<T>| {
        let mut text = Vec::new();
        part.into_iter().try_for_each(|item| line(item, &mut text)).map(|()| text)
    };
    in_order(parts, PARTS_IN_A_BATCH, text, |text| out.write_all(&text?))?;
    Ok(count)
}
