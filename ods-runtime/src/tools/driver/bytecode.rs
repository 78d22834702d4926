//! The driver's use of bytecode, which a build may leave out.

#[cfg(not(feature = "bytecode"))]
pub(super) use absent::*;
#[cfg(feature = "bytecode")]
pub(super) use present::*;

#[cfg(feature = "bytecode")]
mod present {
    use std::ffi::OsStr;
    use std::io::{self, Write};

    pub use crate::bytecode::is_bytecode;
    use crate::bytecode::{VERSION, WriteOptions};
    use crate::text::ops::parse::ReadFile;
    use crate::{Ir, OpId, Result, Source};

    pub fn check_support() -> Result<(), String> {
        Ok(())
    }

    /// The version that the value of a flag names.
    pub fn version(text: &OsStr) -> Result<u64, String> {
        let number = text.to_str().and_then(|text| text.parse().ok());
        (number.filter(|number| *number <= VERSION))
            .ok_or_else(|| format!("takes a number from 0 to {VERSION}, not '{}'", text.display()))
    }

    /// Reads bytecode or text.
    pub(crate) fn read(ir: &mut Ir, source: Source<'_>) -> Result<ReadFile> {
        ir.read_file(source)
    }

    pub fn write(
        module: OpId,
        ir: &Ir,
        version: Option<u64>,
        is_verified: bool,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        let options = WriteOptions::new().version(version.unwrap_or(VERSION));
        module.write_bytecode(ir, options.assume_verified(is_verified), output)
    }
}

#[cfg(not(feature = "bytecode"))]
mod absent {
    use std::ffi::OsStr;
    use std::io::{self, Write};

    use crate::text::ops::parse::ReadFile;
    use crate::{Error, Ir, Location, OpId, Result, Source};

    const NEED: &str = "needs a build with the feature `bytecode` of ods-runtime";

    pub fn is_bytecode(bytes: &[u8]) -> bool {
        bytes.starts_with(b"ML\xEFR")
    }

    pub fn check_support() -> Result<(), String> {
        Err(format!("'--emit-bytecode' {NEED}"))
    }

    pub fn version(_: &OsStr) -> Result<u64, String> {
        Err(NEED.into())
    }

    pub(crate) fn read(ir: &mut Ir, source: Source<'_>) -> Result<ReadFile> {
        if is_bytecode(source.text) {
            let message = format!("'{}' is MLIR bytecode, which {NEED}", source.name);
            return Err(Error::new(Location::UNKNOWN, message));
        }
        ir.parse_file(source)
    }

    pub fn write(_: OpId, _: &Ir, _: Option<u64>, _: bool, _: &mut dyn Write) -> io::Result<()> {
        Err(io::Error::other(format!("bytecode {NEED}")))
    }
}
