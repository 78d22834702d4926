//! LLVM's intrinsics: `llvm.intr.sqrt` is [`Sqrt`].
//!
//! One that computes with scalars also takes vectors of them, and then works lane by lane.

mod control;
mod floats;
mod hints;
mod integers;
mod memory;
mod predicated;
mod vectors;

pub use control::*;
pub use floats::*;
pub use hints::*;
pub use integers::*;
pub use memory::*;
use ods_runtime::prelude::*;
pub use predicated::*;
pub use vectors::*;

use super::{LlvmFloat, LlvmVectorOf, Pointer, ScalarOrVectorOf};

type Floats = ScalarOrVectorOf<LlvmFloat>;
type Integers = ScalarOrVectorOf<AnySignlessInteger>;
type FloatVector = LlvmVectorOf<AnyFloat>;
type IntegerVector = LlvmVectorOf<AnySignlessInteger>;
type PointerVector = LlvmVectorOf<Pointer>;
type Mask = LlvmVectorOf<I1>;

define_ops! {
    pub(crate) class Giving { results(res: LlvmType); }

    /// It is written like a call.
    pub(crate) class Called: Giving + Pure {
        format = "`(` operands `)` attr-dict `:` functional-type(operands, results)";
    }

    pub(crate) class Fast {
        attributes(#[rename = "fastmathFlags"] fastmath_flags: FastmathFlags = FastmathFlags::NONE);
    }

    /// Its arguments and its result can have attributes, as those of a call.
    pub(crate) class Annotated { attributes(arg_attrs: Optional<DictArrayAttr>, res_attrs: Optional<DictArrayAttr>); }
}
