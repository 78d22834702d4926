//! MLIR's bytecode, in every version from 0 to 6. `docs/bytecode.md` shows how a dialect takes part.
//!
//! ```
//! use ods_runtime::{Context, Ir, bytecode::WriteOptions};
//!
//! let ctx = Context::new();
//! let mut ir = Ir::new(&ctx);
//! let module = ir.parse("module attributes {demo.size = 4} {}")?;
//! let mut bytes = Vec::new();
//! module.write_bytecode(&ir, WriteOptions::new(), &mut bytes)?;
//! assert_eq!(ir.read(&bytes[..])?.print(&ir), module.print(&ir));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builtin_attributes;
mod builtin_types;
mod dialect;
mod encode;
mod format;
mod properties;
mod read;
mod write;

use std::io;

pub use dialect::{BytecodeDialect, Encoding};
pub use encode::Encode;
pub use ods_macros::Encode;
pub use read::Reader;
pub use write::Writer;

use crate::text::ops::parse::ReadFile;
use crate::{Error, Ir, OpId, Result, Source};

/// The newest version of the format, which is that of MLIR 22.
pub const VERSION: u64 = format::SPARSE_SEGMENT_SIZES;

/// Whether `bytes` start as bytecode does.
pub fn is_bytecode(bytes: &[u8]) -> bool {
    bytes.starts_with(format::MAGIC)
}

/// How bytecode is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WriteOptions {
    version: u64,
    assume_verified: bool,
}

impl Default for WriteOptions {
    fn default() -> Self {
        Self { version: VERSION, assume_verified: false }
    }
}

impl WriteOptions {
    /// The newest version, of IR that is verified first.
    pub fn new() -> Self {
        Self::default()
    }

    /// Writes a version up to [`VERSION`]. Those below 5 have no place for properties: one that does not have its
    /// default is lost, with a warning.
    #[must_use]
    pub fn version(self, version: u64) -> Self {
        Self { version, ..self }
    }

    /// Skips verifying.
    #[must_use]
    pub fn assume_verified(self, assume_verified: bool) -> Self {
        Self { assume_verified, ..self }
    }
}

impl Ir<'_> {
    /// Reads and verifies bytecode or text, whichever `source` is, and returns its module.
    ///
    /// # Errors
    /// With the first fault. One in the structure of bytecode gives its offset.
    pub fn read<'s>(&mut self, source: impl Into<Source<'s>>) -> Result<OpId> {
        let source = source.into();
        if !is_bytecode(source.text) {
            return self.parse(source);
        }
        let module = self.read_unverified(source)?;
        crate::verify::verify(module, self).map_err(|error| error.rendered(self.ctx(), None))?;
        Ok(module)
    }

    /// Like [`Ir::read`], without verifying.
    ///
    /// # Errors
    /// If `source` cannot be read.
    pub fn read_unverified<'s>(&mut self, source: impl Into<Source<'s>>) -> Result<OpId> {
        self.read_file(source.into()).map(|file| file.module)
    }

    pub(crate) fn read_file(&mut self, source: Source<'_>) -> Result<ReadFile> {
        if !is_bytecode(source.text) {
            return self.parse_file(source);
        }
        read::file(self, source).map_err(|error| error.rendered(self.ctx(), None))
    }
}

impl OpId {
    /// Writes the op, with all that is in it, as a file of bytecode. `sink` needs no buffer of its own.
    ///
    /// # Errors
    /// If `sink` fails. Otherwise, with the kind `InvalidInput` around an [`Error`], if the version is unknown or too old for a dialect, or the op
    /// is not valid, has results or uses values from outside. Nothing has been written then.
    pub fn write_bytecode(
        self,
        ir: &Ir,
        options: WriteOptions,
        mut sink: impl io::Write,
    ) -> io::Result<()> {
        let invalid = |error: Error| {
            io::Error::new(io::ErrorKind::InvalidInput, error.rendered(ir.ctx(), None))
        };
        if !options.assume_verified {
            crate::verify::verify(self, ir).map_err(invalid)?;
        }
        write::file(self, ir, options.version).map_err(invalid)?.write_to(&mut sink)
    }
}
