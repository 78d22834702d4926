//! Writes bytes in hexadecimal. The text of a model's weights is never held whole.

use std::io::{self, Write};
use std::sync::Arc;

use super::Printer;
use crate::Blob;
use crate::values::attributes::bytes::{BATCH, Bytes};

/// Bytes that outlive the printer, and so can wait until its text is written out.
pub(super) enum Lent<'a> {
    Elements(&'a Bytes),
    Resource(Arc<Blob>),
}

impl Lent<'_> {
    fn bytes(&self) -> &Bytes {
        match self {
            Self::Elements(bytes) => bytes,
            Self::Resource(blob) => &blob.bytes,
        }
    }
}

/// What a printer has written, on its way to another.
pub(crate) struct Written<'a> {
    out: Vec<u8>,
    gaps: Vec<(usize, Lent<'a>)>,
}

fn encode(bytes: &[u8], digits: &mut [u8]) {
    faster_hex::hex_encode_upper(bytes, digits).expect("there are two digits for each byte");
}

impl<'a> Printer<'a> {
    /// Writes two digits for each byte.
    pub(super) fn hex(&mut self, bytes: &[u8]) {
        let start = self.out.len();
        self.out.resize(start + 2 * bytes.len(), 0);
        encode(bytes, &mut self.out[start..]);
    }

    /// Like [`Printer::hex`], but a printer that streams leaves a gap for many bytes.
    pub(super) fn lent_hex(&mut self, lent: Lent<'a>) {
        match self.streams && lent.bytes().len() > BATCH {
            true => self.gaps.push((self.out.len(), lent)),
            false => self.hex(lent.bytes().all()),
        }
    }

    /// Whether some of what has been written is not in the buffer.
    #[inline]
    pub(crate) fn has_gaps(&self) -> bool {
        !self.gaps.is_empty()
    }

    pub(crate) fn take_written(&mut self) -> Written<'a> {
        let next = Vec::with_capacity(self.out.capacity());
        Written {
            out: std::mem::replace(&mut self.out, next),
            gaps: std::mem::take(&mut self.gaps),
        }
    }

    /// Puts `written` in place of what this printer has written.
    pub(crate) fn set_written(&mut self, written: Written<'a>) {
        (self.out, self.gaps) = (written.out, written.gaps);
    }

    pub(crate) fn discard(&mut self) {
        self.out.clear();
        self.gaps.clear();
    }

    /// Writes all that there is to `sink`, which leaves nothing.
    pub(crate) fn drain_into(&mut self, sink: &mut dyn Write) -> io::Result<()> {
        let (mut written, mut digits) = (0, Vec::new());
        let filled = self.gaps.drain(..).try_for_each(|(offset, lent)| {
            sink.write_all(&self.out[std::mem::replace(&mut written, offset)..offset])?;
            lent.bytes().try_for_each_batch(|bytes| {
                digits.resize(2 * bytes.len(), 0);
                encode(bytes, &mut digits);
                sink.write_all(&digits)
            })
        });
        let outcome = filled.and_then(|()| sink.write_all(&self.out[written..]));
        self.out.clear();
        outcome
    }
}
