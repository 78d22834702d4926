//! The `vector` dialect.

use ods_runtime::prelude::*;

/// The `vector` dialect.
#[derive(Debug, Dialect)]
#[dialect(name = "vector", carry_unknown)]
pub struct VectorDialect;
