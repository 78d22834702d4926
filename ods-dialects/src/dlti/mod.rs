//! The `dlti` dialect: data layouts and descriptions of targets, as attributes on a module.
//!
//! ```
//! use ods_dialects::dlti::{DataLayoutSpec, EntryKey};
//! use ods_runtime::prelude::*;
//!
//! let mut ctx = Context::new();
//! ods_dialects::register_all(&mut ctx);
//! let mut ir = Ir::new(&ctx);
//! let module = ir.parse("module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32>} {}")?;
//! let layout = DataLayoutSpec::of(&ir, module).unwrap();
//! assert_eq!(layout.entries.get(EntryKey::Type(Type::INDEX)).and_then(|bits| bits.as_i64(&ctx)), Some(32));
//! # Ok::<(), Error>(())
//! ```

mod attributes;
mod entries;
mod layout;

pub use attributes::*;
pub use entries::*;
pub use layout::TypeLayout;
#[cfg(feature = "llvm")]
pub(crate) use layout::{check_alignments, layout_numbers};
use ods_runtime::builtin::ModuleHandle;
use ods_runtime::prelude::*;

/// Data layouts and target information.
#[derive(Debug, Dialect)]
#[dialect(name = "dlti", carry_unknown, interfaces(VerifyDiscardableAttr))]
#[dialect(attrs(DataLayoutEntry, DataLayoutSpec, Map, TargetSystemSpec, TargetDeviceSpec))]
#[dialect(attrs(FunctionPointerAlignment))]
pub struct DltiDialect;

impl VerifyDiscardableAttr for DltiDialect {
    fn verify_discardable_attr(&self, ir: &Ir, op: OpId, name: &str, value: Attribute) -> Result {
        let ctx = ir.ctx();
        let is_known = matches!(name, "dlti.dl_spec" | "dlti.target_system_spec" | "dlti.map");
        ensure!(is_known, op, ir, "has the attribute '{name}', which `dlti` does not define");
        let fits = value.definition(ctx).is_some_and(|kind| kind.name() == name);
        ensure!(fits, op, ir, "needs a `#{name}` as its attribute '{name}'");
        match value.get(ctx) {
            Some(spec) if op.is::<ModuleHandle>(ir) => layout::verify(ir, op, spec),
            _ => Ok(()),
        }
    }
}
