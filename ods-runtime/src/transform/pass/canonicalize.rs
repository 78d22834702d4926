//! The pass `canonicalize`.

use std::sync::Arc;

use super::{Pass, PassOptions};
use crate::transform::rewrite::{Patterns, Rewriter};
use crate::{Error, Ir, OpId, Result, ensure};

/// Folds ops, applies the patterns that they declare, and removes dead code.
#[derive(Clone, Debug, Default)]
pub struct Canonicalize {
    max_iterations: Option<usize>,
    max_rewrites: Option<usize>,
    keeps_regions: bool,
    must_converge: bool,
    disabled: Vec<String>,
    enabled: Vec<String>,
}

impl Canonicalize {
    /// See [`Rewriter::max_iterations`].
    #[must_use]
    pub fn max_iterations(self, limit: usize) -> Self {
        Self { max_iterations: Some(limit), ..self }
    }

    /// See [`Rewriter::max_rewrites`].
    #[must_use]
    pub fn max_rewrites(self, limit: usize) -> Self {
        Self { max_rewrites: Some(limit), ..self }
    }

    /// See [`Rewriter::simplify_regions`].
    #[must_use]
    pub fn simplify_regions(self, simplifies: bool) -> Self {
        Self { keeps_regions: !simplifies, ..self }
    }

    /// Whether it is an error if the IR still changes when a limit is reached. By default it is not.
    #[must_use]
    pub fn must_converge(self, must_converge: bool) -> Self {
        Self { must_converge, ..self }
    }

    /// Leaves out the rules and patterns of these names.
    #[must_use]
    pub fn disable_patterns(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { disabled: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Leaves out all other rules and patterns, unless there are no `names`. Folds still apply.
    #[must_use]
    pub fn enable_patterns(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { enabled: names.into_iter().map(Into::into).collect(), ..self }
    }

    pub(super) fn from_options(options: &mut PassOptions) -> Result<Self> {
        // As in MLIR, -1 asks for no limit of the user's.
        let mut limit = |name| {
            options
                .get::<i64>(name)
                .map(|limit| limit.and_then(|limit| usize::try_from(limit).ok()))
        };
        let (max_iterations, max_rewrites) = (limit("max-iterations")?, limit("max-num-rewrites")?);
        // So that MLIR's pipelines run. Ops are always visited from the top, and blocks are never merged for
        // being equal.
        options.get::<bool>("top-down")?;
        let keeps_regions = match options.get::<String>("region-simplify")?.as_deref() {
            None | Some("normal" | "aggressive") => false,
            Some("disabled") => true,
            Some(other) => {
                return Err(Error::message(format!(
                    "'region-simplify' must be `normal`, `aggressive` or `disabled`, not '{other}'"
                )));
            }
        };
        Ok(Self {
            max_iterations,
            max_rewrites,
            keeps_regions,
            must_converge: options.get("test-convergence")?.unwrap_or(false),
            disabled: options.list("disable-patterns")?.unwrap_or_default(),
            enabled: options.list("enable-patterns")?.unwrap_or_default(),
        })
    }
}

impl Pass for Canonicalize {
    fn name(&self) -> &'static str {
        "canonicalize"
    }

    fn run(&self, ir: &mut Ir, op: OpId) -> Result {
        let patterns = Patterns::canonical();
        let mut rewriter = Rewriter::new(&patterns).simplify_regions(!self.keeps_regions);
        if let Some(limit) = self.max_iterations {
            rewriter = rewriter.max_iterations(limit);
        }
        if let Some(limit) = self.max_rewrites {
            rewriter = rewriter.max_rewrites(limit);
        }
        let outcome = if self.disabled.is_empty() && self.enabled.is_empty() {
            rewriter.run(ir, op)
        } else {
            let Self { disabled, enabled, .. } = self.clone();
            let allows = move |name: &str| {
                let is_in = |names: &[String]| names.iter().any(|listed| listed == name);
                !is_in(&disabled) && (enabled.is_empty() || is_in(&enabled))
            };
            let outer = ir.supervision.get_or_insert_default().filter.replace(Arc::new(allows));
            let outcome = rewriter.run(ir, op);
            ir.supervision.get_or_insert_default().filter = outer;
            outcome
        };
        ensure!(
            outcome.converged || !self.must_converge,
            op,
            ir,
            "still changes when 'canonicalize' reaches its limit"
        );
        Ok(())
    }
}
