//! Says of each call that is left why it was not inlined.

use foldhash::HashMap;

use super::Refusal;
use crate::define::interfaces::CallOpInterface;
use crate::{Diagnostic, Ir, Location, OpId, Severity, SymbolTables};

/// The last reason that each call was left for, and the reasons of callables that hold for all their calls.
#[derive(Default)]
pub(super) struct Reasons(HashMap<OpId, (String, Option<Location>)>);

impl Reasons {
    pub(super) fn note(&mut self, op: OpId, reason: impl Into<String>) {
        self.0.insert(op, (reason.into(), None));
    }

    pub(super) fn note_refusal(&mut self, ir: &Ir, call: OpId, refusal: Refusal) {
        let Refusal::Illegal(op) = refusal else { return self.note(call, refusal.to_string()) };
        let name = op.name(ir);
        let reason = match op.dialect_interface::<dyn super::Inliner>(ir) {
            None => format!("the dialect of '{name}' has no `Inliner`"),
            Some(_) if op == call => {
                format!("the dialect of '{name}' forbids it, as it does for `no_inline`")
            }
            Some(_) => format!("'{name}' does not allow it here"),
        };
        self.0.insert(call, (reason, (op != call).then(|| op.location(ir))));
    }

    /// Emits a remark at each call inside `root`.
    pub(super) fn emit(&self, ir: &Ir, root: OpId) {
        let mut symbols = SymbolTables::new();
        for call in root.walk(ir) {
            let Some(interface) = call.interface_ref::<dyn CallOpInterface>(ir) else { continue };
            let callee =
                interface.with(|call| call.call_target(ir)).resolve(ir, call, &mut symbols);
            let noted = callee.and_then(|callee| self.0.get(&callee)).or(self.0.get(&call));
            let (reason, place) = match (noted, callee) {
                (Some((reason, place)), _) => (reason.as_str(), *place),
                (None, None) => ("what it calls is not known here", None),
                (None, Some(callee)) if callee.regions(ir).iter().all(|body| body.is_empty(ir)) => {
                    ("what it calls has no body", None)
                }
                (None, Some(_)) => (
                    "it stands in no callable, or came up after the last of 'max-iterations'",
                    None,
                ),
            };
            let remark = Diagnostic::new(
                Severity::Remark,
                call.location(ir),
                format!("not inlined: {reason}"),
            );
            ir.ctx().emit(
                place
                    .into_iter()
                    .fold(remark, |remark, at| remark.with_note(at, "that op is here")),
            );
        }
    }
}
