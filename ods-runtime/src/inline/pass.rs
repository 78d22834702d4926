//! The pass `inline`.

use foldhash::HashMap;

use super::call_graph::{self, has_body, own_ops};
use super::{Refusal, Transfer, inline_call};
use crate::interfaces::CallOpInterface;
use crate::pass::{Pass, PassOptions, erase_dead_symbols};
use crate::rewrite::{Patterns, Rewriter};
use crate::{ActionKind, Diagnostic, Ir, OpId, Result, Severity, SymbolTables};

/// How many ops may be copied for each op of the input, beyond [`COPIES_AT_LEAST`]. Without a bound, functions
/// that each call the next twice would grow without end.
const COPIES_PER_OP: usize = 64;
const COPIES_AT_LEAST: usize = 1 << 20;

/// Inlines calls bottom-up over the call graph, and removes the private callables that are dead afterwards.
///
/// A callable that can reach itself is never inlined.
#[derive(Clone, Debug)]
pub struct Inline {
    canonicalizes: bool,
    max_iterations: usize,
    max_callee_ops: usize,
}

impl Default for Inline {
    fn default() -> Self {
        Self { canonicalizes: true, max_iterations: 4, max_callee_ops: usize::MAX }
    }
}

impl Inline {
    /// Whether to canonicalize each callable after inlining into it, as is the default.
    #[must_use]
    pub fn canonicalize(self, canonicalizes: bool) -> Self {
        Self { canonicalizes, ..self }
    }

    /// How often to go over the calls of one callable at most. The default is 4.
    #[must_use]
    pub fn max_iterations(self, max_iterations: usize) -> Self {
        Self { max_iterations, ..self }
    }

    /// Leaves the calls of callables that hold more ops than this. By default there is no limit.
    #[must_use]
    pub fn max_callee_ops(self, max_callee_ops: usize) -> Self {
        Self { max_callee_ops, ..self }
    }

    pub(crate) fn from_options(options: &mut PassOptions) -> Result<Self> {
        let defaults = Self::default();
        let pipeline: String =
            options.get("default-pipeline")?.unwrap_or_else(|| "canonicalize".into());
        if !matches!(&*pipeline, "" | "canonicalize") {
            return Err(crate::Error::message(
                "the option 'default-pipeline' of 'inline' must be `canonicalize` or empty",
            ));
        }
        Ok(Self {
            canonicalizes: !pipeline.is_empty(),
            max_iterations: options.get("max-iterations")?.unwrap_or(defaults.max_iterations),
            max_callee_ops: options.get("max-callee-ops")?.unwrap_or(defaults.max_callee_ops),
        })
    }
}

struct Run<'a> {
    pass: &'a Inline,
    symbols: SymbolTables,
    /// The size of each callable that is finished and may be inlined.
    sizes: HashMap<OpId, usize>,
    /// How many more ops may be copied; `None` once a call was left for lack of that.
    budget: Option<usize>,
    /// How many more ops may be looked at in vain. After that, a callable that is refused is not tried again.
    patience: usize,
}

impl Pass for Inline {
    fn name(&self) -> &'static str {
        "inline"
    }

    fn run(&self, ir: &mut Ir, root: OpId) -> Result {
        let limit = COPIES_AT_LEAST + COPIES_PER_OP * root.walk(ir).count();
        let mut run = Run {
            pass: self,
            symbols: SymbolTables::new(),
            sizes: HashMap::default(),
            budget: Some(limit),
            patience: limit,
        };
        let patterns = Patterns::canonical();
        for node in call_graph::bottom_up(ir, root, &mut run.symbols) {
            if node.op.is_erased(ir) {
                continue;
            }
            // Folding can turn an indirect call into a direct one, or free a call from a region of one block.
            for iteration in 0..self.max_iterations {
                if !run.inline_into(ir, node.op) && iteration > 0 {
                    break;
                }
                if self.canonicalizes {
                    Rewriter::new(&patterns).run(ir, node.op);
                }
            }
            let size = node.op.walk(ir).count() - 1;
            if !node.is_recursive && size <= self.max_callee_ops {
                run.sizes.insert(node.op, size);
            }
        }
        erase_dead_symbols(ir, root, has_body);
        Ok(())
    }
}

impl Run<'_> {
    /// Returns whether any call was inlined.
    fn inline_into(&mut self, ir: &mut Ir, caller: OpId) -> bool {
        let calls: Vec<OpId> = own_ops(ir, caller)
            .filter(|op| op.interface::<dyn CallOpInterface>(ir).is_some())
            .collect();
        // From the last to the first, so that splitting a block never moves an op twice.
        calls
            .into_iter()
            .rev()
            .fold(false, |changed, call| self.inline(ir, call).unwrap_or(false) | changed)
    }

    fn inline(&mut self, ir: &mut Ir, call: OpId) -> Option<bool> {
        let callee = (!call.is_erased(ir))
            .then(|| call.interface::<dyn CallOpInterface>(ir))??
            .call_target(ir)
            .resolve(ir, call, &mut self.symbols)?;
        let size = *self.sizes.get(&callee)?;
        // The references in its body would mean something else in another symbol table.
        if callee.parent_op(ir)?.nearest_symbol_table(ir) != call.nearest_symbol_table(ir)
            && refers_to_symbols(ir, callee)
        {
            self.note_refusal(callee, size);
            return None;
        }
        let Some(left) = self.budget?.checked_sub(size) else {
            self.budget = None;
            let message = format!(
                "'{}' stops here: it has copied {COPIES_PER_OP} times the size of its input",
                self.pass.name()
            );
            ir.ctx().emit(Diagnostic::new(Severity::Warning, call.location(ir), message));
            return None;
        };
        let inlined = ir.act(ActionKind::Inline, "inline", call, |ir| {
            let verdict = inline_call(ir, call, callee, Transfer::Clone);
            // The call's own dialect refuses before the body is looked at.
            if verdict.is_err_and(|refusal| refusal != Refusal::Illegal(call)) {
                self.note_refusal(callee, size);
            }
            verdict.is_ok()
        });
        self.budget = if inlined { Some(left) } else { self.budget };
        Some(inlined)
    }

    fn note_refusal(&mut self, callee: OpId, size: usize) {
        self.patience = self.patience.saturating_sub(size);
        if self.patience == 0 {
            self.sizes.remove(&callee);
        }
    }
}

fn refers_to_symbols(ir: &Ir, callable: OpId) -> bool {
    let mut found = false;
    callable.walk(ir).skip(1).for_each(|op| op.for_each_symbol_reference(ir, |_| found = true));
    found
}
