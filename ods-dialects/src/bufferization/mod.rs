//! The `bufferization` dialect: the ops that stand between tensors and the buffers that will hold them.
//!
//! It also checks these attributes:
//!
//! | Attribute | On | Says |
//! | --- | --- | --- |
//! | `bufferization.writable = true` | An argument of a function with a body | Whether its buffer may be written to |
//! | `bufferization.access = "read"` | An argument of a function | What is done to it: `none`, `read`, `write` or `read-write` |
//! | `bufferization.buffer_layout = strided<[1]>` | An argument of a function | The layout that its buffer gets |
//! | `bufferization.manual_deallocation` | An op that allocates or frees | That no pass is to manage this buffer |

mod boundary;
mod buffers;
mod tensors;

pub use boundary::*;
pub use buffers::*;
use ods_runtime::prelude::*;
pub use tensors::*;

use crate::{arith, memref, tensor};

/// The `bufferization` dialect.
#[derive(Debug, Dialect)]
#[dialect(name = "bufferization", carry_unknown, interfaces(Inliner, VerifyDiscardableAttr))]
#[dialect(depends(arith::ArithDialect, memref::MemRefDialect, tensor::TensorDialect))]
#[dialect(ops(
    AllocTensor,
    DeallocTensor,
    MaterializeInDestination,
    ToTensor,
    ToBuffer,
    CloneOp,
    Dealloc
))]
pub struct BufferizationDialect;

impl Inliner for BufferizationDialect {}

impl VerifyDiscardableAttr for BufferizationDialect {
    fn verify_discardable_attr(&self, ir: &Ir, op: OpId, name: &str, _: Attribute) -> Result {
        let is_known = name == "bufferization.manual_deallocation";
        ensure!(
            is_known,
            op,
            ir,
            "has the attribute '{name}', which its dialect does not define for ops"
        );
        // The op has yet to be verified. If it is unregistered it may do anything, and if malformed it is refused later.
        let manages = |effect: &Effect| effect.kind.intersects(Effects::ALLOCATE | Effects::FREE);
        let fits = !op.fits_declaration(ir)
            || op.own_effects(ir).is_some_and(|own| own.iter().any(manages));
        ensure!(fits, op, ir, "has the attribute '{name}', but neither allocates nor frees");
        Ok(())
    }

    fn verify_argument_attr(
        &self,
        ir: &Ir,
        function: OpId,
        index: usize,
        name: &str,
        value: Attribute,
    ) -> Result {
        let ctx = ir.ctx();
        let (fits, wanted) = match name {
            "bufferization.writable" => {
                let has_body = function.regions(ir).iter().any(|body| !body.is_empty(ir));
                ensure!(
                    has_body,
                    function,
                    ir,
                    "has no body, and so cannot give argument #{index} '{name}'"
                );
                (value.as_bool(ctx).is_some(), "a boolean")
            }
            "bufferization.access" => (
                matches!(value.as_str(ctx), Some("none" | "read" | "write" | "read-write")),
                r#""none", "read", "write" or "read-write""#,
            ),
            "bufferization.buffer_layout" => (
                value.is_memref_layout(ctx) || value.is_unregistered(ctx),
                "the layout of a memref",
            ),
            _ => {
                let message = format!(
                    "has the attribute '{name}', which its dialect does not define for arguments"
                );
                return Err(function.error(ir, message));
            }
        };
        ensure!(fits, function, ir, "needs {wanted} as '{name}' of argument #{index}");
        Ok(())
    }
}
