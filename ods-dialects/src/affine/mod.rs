//! The `affine` dialect.

use ods_runtime::prelude::*;

/// The `affine` dialect.
#[derive(Debug, Dialect)]
#[dialect(name = "affine", carry_unknown)]
pub struct AffineDialect;
