//! The pass `inline`.

use foldhash::{HashMap, HashSet};

use super::region::{is_spliced, keep_valid, replace_call};
use super::remarks::Reasons;
use super::{Refusal, Transfer, stack};
use crate::analysis::call_graph::{self, Node, has_body, own_ops};
use crate::analysis::symbol_references::References;
use crate::builtin::UnrealizedConversionCast;
use crate::define::interfaces::{CallOpInterface, CallableOpInterface};
use crate::transform::pass::{Pass, PassOptions, erase_dead_symbols};
use crate::transform::rewrite::{Patterns, Rewriter, flow_order, validity};
use crate::{
    ActionKind, Builder, Diagnostic, Ir, OpId, Result, Severity, SymbolTables, Visibility,
};

/// How many ops may be copied for each op of the input, beyond [`COPIES_AT_LEAST`]. Without a bound, functions
/// that each call the next twice would grow without end.
const COPIES_PER_OP: usize = 64;
const COPIES_AT_LEAST: usize = 1 << 20;
/// Up to this length, a chain of private callables with one call each is inlined from the bottom, which copies each
/// body once for each callable above it. The rest of the chain waits, and is inlined from the top.
const LONG_CHAIN: usize = 16;
/// How many bytes of stack inlining may add to a recursive callable. Each level of the recursion keeps what a call would
/// have freed, so it is no more than a frame may take for its registers anyway.
const STACK_OF_RECURSION: u64 = 256;

/// Inlines calls bottom-up over the call graph, and removes the private callables that are dead afterwards.
///
/// A callable that can reach itself is never inlined.
#[derive(Clone, Debug)]
pub struct Inline {
    canonicalizes: bool,
    max_iterations: usize,
    max_callee_ops: usize,
    threshold: Option<usize>,
    remarks: bool,
}

impl Default for Inline {
    fn default() -> Self {
        Self {
            canonicalizes: true,
            max_iterations: 4,
            max_callee_ops: usize::MAX,
            threshold: None,
            remarks: false,
        }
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

    /// Leaves a call if its callable holds more ops than this percentage of the caller's, and all calls for 0. By
    /// default there is no limit.
    #[must_use]
    pub fn threshold(self, percent: usize) -> Self {
        Self { threshold: Some(percent), ..self }
    }

    /// Whether to emit a remark at each call that is left, which says why.
    #[must_use]
    pub fn remarks(self, remarks: bool) -> Self {
        Self { remarks, ..self }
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
            // As in MLIR, -1 asks for none.
            threshold: options
                .get::<i64>("inlining-threshold")?
                .and_then(|percent| percent.try_into().ok()),
            remarks: options.get("remarks")?.unwrap_or(false),
        })
    }
}

/// A callable that may be inlined.
#[derive(Clone, Copy)]
struct Callee {
    size: usize,
    /// The length of the longest chain of calls that was inlined into it.
    height: usize,
    /// Whether it is private and has one call, so that its body is needed in one place only.
    is_link: bool,
    /// Whether it has calls that wait for the top of its chain.
    is_postponed: bool,
    /// How many bytes it allocates on the stack.
    stack: u64,
}

struct Run<'a> {
    pass: &'a Inline,
    patterns: Patterns,
    symbols: SymbolTables,
    references: References,
    callees: HashMap<OpId, Callee>,
    /// The postponed callables that have been inlined.
    absorbed: HashSet<OpId>,
    /// The ops of the callable at hand whose operands inlining has replaced.
    exposed: Vec<OpId>,
    /// How many more ops may be copied; `None` once a call was left for lack of that.
    budget: Option<usize>,
    /// How many more ops may be looked at in vain. After that, a callable that is refused is not tried again.
    patience: usize,
    /// Whether the top of a long chain may wait: see [`LONG_CHAIN`].
    may_postpone: bool,
    /// Kept only if remarks are asked for.
    reasons: Option<Reasons>,
}

impl Pass for Inline {
    fn name(&self) -> &'static str {
        "inline"
    }

    fn run(&self, ir: &mut Ir, root: OpId) -> Result {
        let limit = COPIES_AT_LEAST + COPIES_PER_OP * root.walk(ir).count();
        let mut run = Run {
            pass: self,
            patterns: Patterns::canonical(),
            symbols: SymbolTables::new(),
            references: References::default(),
            callees: HashMap::default(),
            absorbed: HashSet::default(),
            exposed: Vec::new(),
            budget: Some(limit),
            patience: limit,
            // A limit on sizes needs the true ones, and bounds the copying by itself.
            may_postpone: self.max_callee_ops == usize::MAX && self.threshold.is_none(),
            reasons: self.remarks.then(Reasons::default),
        };
        let nodes = call_graph::bottom_up(ir, root, &mut run.symbols);
        nodes.iter().for_each(|node| run.visit(ir, node));
        run.may_postpone = false;
        // Where a chain could not be inlined into its caller, it has a top of its own.
        for node in nodes.iter().rev() {
            let is_postponed = run.callees.get(&node.op).is_some_and(|callee| callee.is_postponed);
            if is_postponed && !run.absorbed.contains(&node.op) {
                run.visit(ir, node);
            }
        }
        erase_dead_symbols(ir, root, has_body);
        if let Some(reasons) = run.reasons {
            reasons.emit(ir, root);
        }
        Ok(())
    }
}

impl Run<'_> {
    /// Inlines into one callable, and simplifies it.
    fn visit(&mut self, ir: &mut Ir, node: &Node) {
        if node.op.is_erased(ir) {
            return;
        }
        let is_private = node.op.symbol_visibility(ir) != Visibility::Public;
        let is_link = self.may_postpone && is_private && node.calls == 1 && !node.is_recursive;
        let mut caller = Callee { size: 0, height: 0, is_link, is_postponed: false, stack: 0 };
        // Folding can turn an indirect call into a direct one, or free a call from a region of one block.
        for iteration in 0..self.pass.max_iterations {
            let inlined = self.inline_into(ir, node, &mut caller);
            if !inlined && iteration > 0 {
                break;
            }
            if self.pass.canonicalizes {
                Rewriter::new(&self.patterns).run(ir, node.op);
            } else if inlined {
                validity::erase_invalid_unreachable_blocks(ir, node.op);
            }
        }
        caller.size = node.op.walk(ir).count() - 1;
        if node.is_recursive {
            self.note(node.op, "what it calls is recursive");
        } else if caller.size > self.pass.max_callee_ops {
            self.note(node.op, "what it calls has more ops than 'max-callee-ops'");
        } else {
            caller.stack = caller.stack.saturating_add(stack::bytes_taken(ir, node.op));
            self.callees.insert(node.op, caller);
        }
    }

    fn note(&mut self, op: OpId, reason: &str) {
        self.reasons.iter_mut().for_each(|reasons| reasons.note(op, reason));
    }

    /// Returns whether any call was inlined into `node`, which `caller` describes.
    fn inline_into(&mut self, ir: &mut Ir, node: &Node, caller: &mut Callee) -> bool {
        let (mut calls, mut changed) = (calls_in_flow_order(ir, node.op), false);
        let mut relays = Vec::new();
        let mut size = self.pass.threshold.map_or(1, |_| node.op.walk(ir).count() - 1);
        while !calls.is_empty() {
            for (call, target) in self.schedule(ir, std::mem::take(&mut calls)) {
                let Some(&callee) = self.callees.get(&target).filter(|_| !call.is_erased(ir))
                else {
                    continue;
                };
                if self.pass.threshold.is_some_and(|percent| {
                    percent == 0 || 100 * callee.size / size.max(1) > percent
                }) {
                    self.note(call, "what it calls is too large for 'inlining-threshold'");
                    continue;
                }
                let taken = match node.is_recursive {
                    true => self.bound_stack(ir, target, callee),
                    false => callee.stack,
                };
                let stack = caller.stack.saturating_add(taken);
                if node.is_recursive && stack > STACK_OF_RECURSION {
                    self.note(call, "it would add too much to the stack of a recursion");
                    continue;
                }
                if caller.is_link && callee.is_link && callee.height >= LONG_CHAIN {
                    caller.stack = stack;
                    (caller.height, caller.is_postponed) = (callee.height, true);
                    continue;
                }
                let inlined = if callee.is_postponed {
                    relays.extend(relay_results(ir, call));
                    self.inline_postponed(ir, call, target, callee.size, &mut calls)
                } else {
                    self.inline(ir, call, target, callee.size)
                };
                if inlined {
                    (caller.height, changed) = (caller.height.max(callee.height + 1), true);
                    size = (size + callee.size).saturating_sub(2);
                    // The ops of any other caller are counted when it is done.
                    if node.is_recursive {
                        caller.stack = stack;
                    }
                }
            }
        }
        for relay in relays.into_iter().rev() {
            if !relay.is_erased(ir) && !relay.uses_itself(ir) {
                self.exposed.extend(relay.results(ir).iter().flat_map(|result| result.users(ir)));
                let values = relay.operands(ir).to_vec();
                relay.replace_with(ir, &values);
            }
        }
        keep_valid(ir, std::mem::take(&mut self.exposed));
        changed
    }

    /// The bytes that `target` takes, once the allocations in its loops are hoisted.
    fn bound_stack(&mut self, ir: &mut Ir, target: OpId, callee: Callee) -> u64 {
        if callee.stack < u64::MAX || callee.is_postponed {
            return callee.stack;
        }
        stack::bound(ir, target, &mut self.symbols);
        let stack = stack::bytes_taken(ir, target);
        self.callees.insert(target, Callee { stack, ..callee });
        if stack == u64::MAX {
            self.note_refusal(target, callee.size);
        }
        stack
    }

    /// Those of `calls` that may be inlined, each with its callable, in an order that takes linear time.
    ///
    /// Bodies that are spliced in go from first to last, so that no use is moved from one result to the next. The
    /// others go from last to first, so that splitting a block never moves an op twice.
    fn schedule(&mut self, ir: &Ir, calls: Vec<OpId>) -> Vec<(OpId, OpId)> {
        let with_target = |call: OpId| {
            let interface =
                (!call.is_erased(ir)).then(|| call.interface_ref::<dyn CallOpInterface>(ir))??;
            let target = interface.with(|interface| interface.call_target(ir)).resolve(
                ir,
                call,
                &mut self.symbols,
            )?;
            self.callees.contains_key(&target).then_some((call, target))
        };
        let (mut spliced, splitting): (Vec<_>, Vec<_>) =
            calls.into_iter().filter_map(with_target).partition(|(_, target)| {
                let callable = target.interface_ref::<dyn CallableOpInterface>(ir);
                callable
                    .and_then(|op| op.with(|op| op.callable_region(ir)))
                    .is_some_and(|body| is_spliced(ir, body))
            });
        spliced.extend(splitting.into_iter().rev());
        spliced
    }

    /// Like [`Run::inline`], and adds the calls that the body brings along to `calls`.
    fn inline_postponed(
        &mut self,
        ir: &mut Ir,
        call: OpId,
        callee: OpId,
        size: usize,
        calls: &mut Vec<OpId>,
    ) -> bool {
        let first_new = ir.op_capacity();
        let inlined = self.inline(ir, call, callee, size);
        if inlined {
            self.absorbed.insert(callee);
            calls.extend(ir.ops_since(first_new).filter(|op| is_call(ir, *op)));
        }
        inlined
    }

    /// Returns whether `call` was replaced by the `size` ops of `callee`.
    fn inline(&mut self, ir: &mut Ir, call: OpId, callee: OpId, size: usize) -> bool {
        // The references in its body would mean something else in another symbol table.
        let table = callee.parent_op(ir).and_then(|parent| parent.nearest_symbol_table(ir));
        if table != call.nearest_symbol_table(ir) && self.refers_to_symbols(ir, callee) {
            self.note(call, "what it calls refers to the symbols of another table");
            self.note_refusal(callee, size);
            return false;
        }
        self.note(call, "the pass has reached its limit on copying");
        let Some(budget) = self.budget else { return false };
        let Some(left) = budget.checked_sub(size) else {
            self.budget = None;
            let message = format!(
                "'{}' stops here: it has copied {COPIES_PER_OP} times the size of its input",
                self.pass.name()
            );
            ir.ctx().emit(Diagnostic::new(Severity::Warning, call.location(ir), message));
            return false;
        };
        let inlined = ir.act(ActionKind::Inline, "inline", call, |ir| {
            let verdict = replace_call(
                ir,
                call,
                callee,
                Transfer::Clone,
                &mut self.symbols,
                &mut self.exposed,
            );
            if let (Err(refusal), Some(reasons)) = (verdict, &mut self.reasons) {
                reasons.note_refusal(ir, call, refusal);
            }
            // The call's own dialect refuses before the body is looked at.
            if verdict.is_err_and(|refusal| refusal != Refusal::Illegal(call)) {
                self.note_refusal(callee, size);
            }
            verdict.is_ok()
        });
        self.budget = if inlined { Some(left) } else { self.budget };
        inlined
    }

    fn note_refusal(&mut self, callee: OpId, size: usize) {
        self.patience = self.patience.saturating_sub(size);
        if self.patience == 0 {
            self.note(callee, "what it calls was refused too often");
            self.callees.remove(&callee);
        }
    }

    fn refers_to_symbols(&mut self, ir: &Ir, callable: OpId) -> bool {
        let mut found = false;
        for &region in callable.regions(ir) {
            self.references.of_block_arguments(ir, region, &mut |_| found = true);
            region.walk(ir).for_each(|op| self.references.of_op(ir, op, &mut |_| found = true));
        }
        found
    }
}

/// Passes the results of `call` through a cast, which is to be removed when the whole chain has been inlined.
///
/// Otherwise the uses of a value that each link returns in turn would be moved once for each link.
fn relay_results(ir: &mut Ir, call: OpId) -> Option<OpId> {
    let results = Some(call.results(ir).to_vec()).filter(|results| !results.is_empty())?;
    let types = ir.types_of(&results);
    let relay = *UnrealizedConversionCast::build(&mut Builder::after(ir, call), &[], &types);
    for (index, result) in results.iter().enumerate() {
        result.replace_uses(ir, relay.results(ir)[index]);
    }
    relay.set_operands(ir, &results);
    Some(relay)
}

fn is_call(ir: &Ir, op: OpId) -> bool {
    op.interface_ref::<dyn CallOpInterface>(ir).is_some()
}

/// The calls in `callable`, each after those whose results it may use.
fn calls_in_flow_order(ir: &mut Ir, callable: OpId) -> Vec<OpId> {
    let mut calls: Vec<OpId> = own_ops(ir, callable).filter(|op| is_call(ir, *op)).collect();
    if calls.iter().any(|call| call.parent_block(ir) != calls[0].parent_block(ir)) {
        let own: HashSet<OpId> = calls.drain(..).collect();
        flow_order::for_each(ir, callable, |_, op| calls.extend(own.get(&op)));
    }
    calls
}
