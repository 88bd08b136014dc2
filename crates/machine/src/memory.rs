//! Memory for large tables: zeroed only as it is touched, in huge pages, and prefetched.

#![allow(unsafe_code, reason = "mapped memory and prefetching have no safe interface")]

use std::alloc::{Layout, handle_alloc_error};
use std::io;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use bytemuck::Zeroable;
use memmap2::MmapMut;

/// The smallest page of any system, to which every mapping is aligned.
const PAGE: usize = 4 << 10;

const HUGE_PAGE: usize = 2 << 20;

/// A slice of numbers, atomics or arrays of them, in huge pages where the system grants those.
///
/// Random access to a large table in small pages misses the TLB nearly every time. The slice
/// starts at a page, so elements of 64 bytes each fill one cache line. A `Vec` is the safe twin.
///
/// ```
/// use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
///
/// use plywood_machine::{HugeBuffer, prefetch};
///
/// let table = HugeBuffer::<[AtomicU64; 8]>::zeroed(1 << 16);
/// prefetch(&table[12_345]);
/// assert_eq!(table[12_345][0].load(Relaxed), 0);
/// ```
#[derive(derive_more::Debug)]
#[debug("HugeBuffer {{ len: {}, .. }}", self.len())]
pub struct HugeBuffer<T> {
    elements: NonNull<[T]>,
    _mapping: MmapMut,
}

// SAFETY: the buffer alone owns its elements, as a `Box<[T]>` does.
unsafe impl<T: Send> Send for HugeBuffer<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for HugeBuffer<T> {}

impl<T: Zeroable> HugeBuffer<T> {
    /// `len` zeros. Like a `Vec`, it ends the program if there is no memory for them.
    pub fn zeroed(len: usize) -> Self {
        let layout = Layout::array::<T>(len).expect("the buffer fits the address space");
        Self::try_zeroed(len).unwrap_or_else(|_| handle_alloc_error(layout))
    }

    /// `len` zeros, unless the system refuses the memory.
    pub fn try_zeroed(len: usize) -> io::Result<Self> {
        const { assert!(align_of::<T>() <= PAGE && !std::mem::needs_drop::<T>()) };
        let layout = Layout::array::<T>(len).map_err(|_| io::ErrorKind::OutOfMemory)?;
        let (mut mapping, offset) = map_aligned(layout.size())?;
        let start = NonNull::from(&mut mapping[offset..]).cast();
        Ok(Self { elements: NonNull::slice_from_raw_parts(start, len), _mapping: mapping })
    }
}

/// Whether the system would grant blocks of all these sizes at once. None of them is touched.
pub fn can_reserve(sizes: impl IntoIterator<Item = usize>) -> bool {
    sizes.into_iter().map(MmapMut::map_anon).collect::<io::Result<Vec<_>>>().is_ok()
}

/// Whether the system would grant the memory for so many threads, one for each core being taken
/// for granted. A thread that runs out of memory as it starts takes the program with it.
pub fn can_start_threads(threads: usize) -> bool {
    /// Its stack, and as much again for the small things that it needs to start.
    const THREAD_BYTES: usize = 4 << 20;
    /// The allocator sets this much aside for each thread, up to eight for a core.
    const ARENA_BYTES: usize = 64 << 20;

    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let needs = |index| THREAD_BYTES + ARENA_BYTES * usize::from(index < 8 * cores);
    threads <= cores || can_reserve((0..threads).map(needs))
}

/// A mapping, and the offset of a page in it that has `bytes` after it.
fn map_aligned(bytes: usize) -> io::Result<(MmapMut, usize)> {
    // Less than this would waste most of its huge page.
    if bytes <= HUGE_PAGE / 2 {
        return Ok((MmapMut::map_anon(bytes)?, 0));
    }
    // Only whole, aligned huge pages are granted. The slack is never touched, so it costs nothing.
    let mapping = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE) + HUGE_PAGE)?;
    let offset = mapping.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
    // Only advice: without huge pages a table is slower, and no less right.
    #[cfg(target_os = "linux")]
    let _ = mapping.advise(memmap2::Advice::HugePage);
    Ok((mapping, offset))
}

impl<T> Deref for HugeBuffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the elements are aligned and lie within the mapping, which lives as long as
        // `self` and is reached in no other way. They began as zeros, which are valid for `T`.
        unsafe { self.elements.as_ref() }
    }
}

impl<T> DerefMut for HugeBuffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`; the mapping is writable, and `self` is borrowed mutably.
        unsafe { self.elements.as_mut() }
    }
}

impl<T: Zeroable + Copy> From<&[T]> for HugeBuffer<T> {
    fn from(elements: &[T]) -> Self {
        let mut buffer = Self::zeroed(elements.len());
        buffer.copy_from_slice(elements);
        buffer
    }
}

impl<T: Zeroable + Copy> Clone for HugeBuffer<T> {
    fn clone(&self) -> Self {
        Self::from(&self[..])
    }
}

/// Starts to load the first cache line of `value`.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program sees.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_of_any_length_behaves_as_a_vector_does() {
        for len in [0, 1, 1000, HUGE_PAGE / 8, HUGE_PAGE / 8 + 1] {
            let mut buffer = HugeBuffer::<u64>::zeroed(len);
            assert!(buffer[..] == vec![0; len]);
            let counted: Vec<u64> = (0..len as u64).collect();
            buffer.copy_from_slice(&counted);
            let copy = buffer.clone();
            buffer.fill(0);
            assert!(copy[..] == counted);
        }
    }

    #[test]
    fn a_buffer_starts_at_a_page_and_a_large_one_at_a_huge_page() {
        let address = |len| HugeBuffer::<u8>::zeroed(len).as_ptr().addr();
        assert!(address(100).is_multiple_of(PAGE));
        assert!(address(HUGE_PAGE + 100).is_multiple_of(HUGE_PAGE));
    }

    #[test]
    fn more_than_there_can_be_is_an_error() {
        for len in [usize::MAX, isize::MAX as usize / 8] {
            assert!(HugeBuffer::<u64>::try_zeroed(len).is_err());
        }
    }
}
