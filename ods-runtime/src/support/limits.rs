//! Bounds on what the parser accepts.
//!
//! Each is far above what real IR needs. Input past one is refused with a message that names it;
//! input below them takes time and memory in proportion to its size.
//!
//! They hold on any thread that has 1 MiB of stack to spare, in debug builds too. Work on deeply nested IR goes on in
//! a scoped thread with a larger stack while the caller waits, even if threading is off, so a dialect's hooks should
//! not count on thread-local state.
//!
//! ```
//! use ods_runtime::{Context, Parser, limits};
//!
//! let ctx = Context::new();
//! let arrays = |depth: u32| "[".repeat(depth as usize) + &"]".repeat(depth as usize);
//! assert!(Parser::new(&ctx, arrays(limits::NESTING - 1).as_str()).attribute().is_ok());
//! assert!(Parser::new(&ctx, arrays(limits::NESTING + 1).as_str()).attribute().is_err());
//! ```

/// How deeply types, attributes and locations may nest, counting what aliases stand for.
pub const NESTING: u32 = 1024;

/// How deep what an op holds may be. The innermost item, its type, and the lists around the types and attributes of a
/// function's arguments come on top of [`NESTING`].
pub(crate) const HELD_NESTING: u32 = NESTING + 4;

/// How deeply the text of a file may nest: enough for whatever an op may hold, in any form.
pub(crate) const FILE_NESTING: u32 = HELD_NESTING + 4;

/// How deeply regions may nest inside the outermost module.
pub const REGION_DEPTH: usize = 2048;

/// How deep the tree of an affine expression may be. A sum is as deep as it has terms.
pub const AFFINE_DEPTH: u32 = 16_384;

/// The widest integer type, in bits. This is MLIR's own bound.
pub const INTEGER_WIDTH: u32 = (1 << 24) - 1;

/// The widest integer type that a constant may have, in bits.
pub const CONSTANT_WIDTH: u32 = 1 << 16;

/// How many bytes the aliases, wide constants and divided sums of a file may expand to, beyond the share that
/// [`EXPANSION_PER_BYTE`] grants.
///
/// What lies inside a type or attribute that declares an `alias` is not counted, as it is printed once. So printing
/// those without aliases, as in local scope, has no such bound.
pub const EXPANSION: u64 = 128 << 20;

/// How many more bytes of expansion each byte of a file allows.
pub const EXPANSION_PER_BYTE: u64 = 64;

/// How many bytes a file may expand to.
pub(crate) fn expansion(file: &[u8]) -> u64 {
    EXPANSION + EXPANSION_PER_BYTE * file.len() as u64
}
