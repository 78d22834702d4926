//! The bytes of dense elements and of blobs. Those of a model's weights may stay in the text that spells them.

use std::convert::Infallible;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use crate::Context;

/// How many bytes are decoded at a time, which stay in the cache. More than that are worth streaming.
pub(crate) const BATCH: usize = 32 << 10;

/// An input that attributes may hold on to.
pub(crate) struct SharedText {
    bytes: Box<dyn AsRef<[u8]> + Send + Sync + RefUnwindSafe>,
    /// Whether any has. A mapped file can change, and they would not notice, so its owner must then look out for that.
    pub(crate) was_held: AtomicBool,
}

impl SharedText {
    #[cfg(any(feature = "driver", test))]
    pub(crate) fn new(
        bytes: impl AsRef<[u8]> + Send + Sync + RefUnwindSafe + 'static,
    ) -> Arc<Self> {
        Arc::new(Self { bytes: Box::new(bytes), was_held: AtomicBool::new(false) })
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        (*self.bytes).as_ref()
    }
}

#[derive(Clone)]
pub(crate) enum Bytes {
    Owned(Box<[u8]>),
    Spelled(Box<Spelled>),
}

/// Hexadecimal digits, which are decoded for good only if all their bytes are asked for at once.
#[derive(Clone)]
pub(crate) struct Spelled {
    text: Arc<SharedText>,
    range: Range<usize>,
    decoded: OnceLock<Box<[u8]>>,
}

impl Spelled {
    fn digits(&self) -> &[u8] {
        &self.text.bytes()[self.range.clone()]
    }

    #[inline(never)]
    fn decoded(&self) -> &[u8] {
        self.decoded.get_or_init(|| decode(self.digits()).0)
    }
}

/// The bytes of `digits`, and whether those are all hexadecimal.
fn decode(digits: &[u8]) -> (Box<[u8]>, bool) {
    let mut bytes = vec![0; digits.len() / 2];
    let is_good = faster_hex::hex_decode(digits, &mut bytes).is_ok();
    (bytes.into(), is_good)
}

impl Bytes {
    /// The bytes that pairs of hexadecimal `digits` spell.
    pub(crate) fn from_hex(ctx: &Context, digits: &[u8]) -> Option<Self> {
        digits.len().is_multiple_of(2).then_some(())?;
        if let Some(text) = ctx.uniquer.input.as_ref().filter(|_| digits.len() > 2 * BATCH)
            && let Some(start) = text.bytes().element_offset(&digits[0])
        {
            text.was_held.store(true, Ordering::Relaxed);
            let range = start..start + digits.len();
            let spelled = Spelled { text: Arc::clone(text), range, decoded: OnceLock::new() };
            return faster_hex::hex_check(digits).then(|| Self::Spelled(Box::new(spelled)));
        }
        let (bytes, is_good) = decode(digits);
        is_good.then_some(Self::Owned(bytes))
    }

    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Owned(bytes) => bytes.len(),
            Self::Spelled(spelled) => spelled.range.len() / 2,
        }
    }

    #[inline]
    pub(crate) fn all(&self) -> &[u8] {
        match self {
            Self::Owned(bytes) => bytes,
            Self::Spelled(spelled) => spelled.decoded(),
        }
    }

    /// Shows them to `visit`, a [`BATCH`] at a time, until that fails.
    pub(crate) fn try_for_each_batch<E>(
        &self,
        mut visit: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let spelled = match self {
            Self::Spelled(spelled) if spelled.decoded.get().is_none() => spelled,
            _ => return self.all().chunks(BATCH).try_for_each(visit),
        };
        let mut batch = vec![0; BATCH];
        spelled.digits().chunks(2 * BATCH).try_for_each(|digits| {
            let bytes = &mut batch[..digits.len() / 2];
            // They were checked when they were read.
            _ = faster_hex::hex_decode(digits, bytes);
            visit(bytes)
        })
    }

    /// Whether they are their first `period` bytes over and over.
    pub(crate) fn repeat(&self, period: usize) -> bool {
        let repeat = |bytes: &[u8]| bytes.get(period..).is_none_or(|rest| bytes.starts_with(rest));
        self.try_for_each_batch(|batch| repeat(batch).then_some(()).ok_or(())).is_ok()
            && repeat(self.all())
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Owned(bytes.into())
    }
}

impl PartialEq for Bytes {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Spelled(a), Self::Spelled(b)) => a.digits().eq_ignore_ascii_case(b.digits()),
            _ => self.all() == other.all(),
        }
    }
}

impl Eq for Bytes {}

impl Hash for Bytes {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        let Ok(()) = self.try_for_each_batch(|batch| {
            state.write(batch);
            Ok::<_, Infallible>(())
        });
    }
}

impl std::fmt::Debug for Bytes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.all().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use std::hash::BuildHasher;

    use super::*;

    /// `digits` as they are read from a shared input, and from any other.
    fn both(digits: &str) -> [Option<Bytes>; 2] {
        let (mut ctx, text) = (Context::new(), SharedText::new(format!("0x{digits}")));
        ctx.uniquer.input = Some(text.clone());
        [&text.bytes()[2..], digits.as_bytes()].map(|digits| Bytes::from_hex(&ctx, digits))
    }

    #[test]
    fn bytes_that_stay_in_the_text_are_like_any_others() {
        let digits = String::from_iter((0..2 * BATCH + 5).map(|at| format!("{:02x}", at % 251)));
        let [kept, owned] = both(&digits).map(Option::unwrap);
        let hasher = foldhash::fast::RandomState::default();
        assert_eq!(hasher.hash_one(&kept), hasher.hash_one(&owned));
        let like = |digits: &str| both(digits)[0].as_ref() == Some(&kept);
        assert!(like(&digits.to_uppercase()) && !like(&digits.replace("fa", "fb")));
        assert!(kept.len() == owned.len() && !kept.repeat(4));
        assert!(matches!(&kept, Bytes::Spelled(spelled) if spelled.decoded.get().is_none()));
        assert!(matches!(owned, Bytes::Owned(_)) && kept == owned && kept.repeat(251));
    }

    #[test]
    fn a_fault_or_a_difference_at_the_very_end_is_seen() {
        let start = "Ab".repeat(2 * BATCH);
        for end in ["a", "ag"] {
            assert!(both(&format!("{start}{end}")).iter().all(Option::is_none));
        }
        for (end, repeats) in [("aB", true), ("ac", false)] {
            let read = both(&format!("{start}{end}"));
            assert_eq!(read.map(|bytes| bytes.unwrap().repeat(1)), [repeats; 2]);
        }
    }
}
