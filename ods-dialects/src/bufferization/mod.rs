//! The `bufferization` dialect.

use ods_runtime::prelude::*;

/// The `bufferization` dialect.
#[derive(Debug, Dialect)]
#[dialect(name = "bufferization", carry_unknown)]
pub struct BufferizationDialect;
