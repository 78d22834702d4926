//! The `linalg` dialect.

use ods_runtime::prelude::*;

/// The `linalg` dialect.
#[derive(Debug, Dialect)]
#[dialect(name = "linalg", carry_unknown)]
pub struct LinalgDialect;
