//! The intrinsics for traps, exceptions and coroutines.

use ods_runtime::prelude::*;

use crate::llvm::{LlvmType, Pointer, TokenType};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    use super::Giving;

    class Bare { format = "attr-dict"; }
    class Asking: Giving { format = "attr-dict `:` type($res)"; }
    class Listed { format = "operands attr-dict `:` functional-type(operands, results)"; }

    /// Ends the program at once.
    pub op Trap("llvm.intr.trap"): Bare;
    /// Stops in the debugger, from where the program can go on.
    pub op Debugtrap("llvm.intr.debugtrap"): Bare;
    /// Ends the program at once, and leaves `failureKind` in the code for a debugger to find.
    pub op Ubsantrap("llvm.intr.ubsantrap") {
        attributes(#[rename = "failureKind"] failure_kind: I8Attr);
        format = "prop-dict attr-dict";
    }
    /// Gives the number by which a landing pad of this function tells exceptions of the type at `type_info`.
    pub op EhTypeidFor("llvm.intr.eh.typeid.for"): Giving + Listed { operands(type_info: Pointer); }

    /// Gives the token that stands for this coroutine. It states the alignment of its frame, and the slot of its
    /// promise. The other two pointers are null until LLVM fills them in.
    pub op CoroId("llvm.intr.coro.id"): Giving + Listed {
        operands(align: I32, promise: Pointer, coroaddr: Pointer, fnaddrs: Pointer);
    }
    /// Gives the number of bytes that this coroutine's frame needs.
    pub op CoroSize("llvm.intr.coro.size"): Asking;
    /// Gives the alignment that this coroutine's frame needs.
    pub op CoroAlign("llvm.intr.coro.align"): Asking;
    /// Sets up the coroutine's frame in `mem`, and gives its handle.
    pub op CoroBegin("llvm.intr.coro.begin"): Giving + Listed { operands(token: TokenType, mem: Pointer); }
    /// Stores the state of the coroutine, so that it can be resumed from now on, and gives a token for
    /// `llvm.intr.coro.suspend`.
    pub op CoroSave("llvm.intr.coro.save"): Giving + Listed { operands(handle: Pointer); }
    /// Suspends the coroutine, for good if `final` is true. It gives −1 when it suspends, 0 when it is resumed and 1
    /// when it is destroyed.
    pub op CoroSuspend("llvm.intr.coro.suspend"): Giving {
        operands(save: TokenType, #[rename = "final"] is_final: I1);
        format = "$save `,` $final attr-dict `:` type($res)";
    }
    /// Runs the suspended coroutine with this `handle` until it suspends again.
    pub op CoroResume("llvm.intr.coro.resume") {
        operands(handle: Pointer);
        format = "$handle attr-dict `:` qualified(type($handle))";
    }
    /// Gives the address of the promise of the coroutine with this `handle`; or, if `from` is true, the handle for a
    /// promise's address.
    pub op CoroPromise("llvm.intr.coro.promise"): Listed {
        operands(handle: Pointer, align: I32, from: I1);
        results(res: Pointer);
    }
    /// Gives the memory of the frame for freeing, or null if it was not allocated on the heap.
    pub op CoroFree("llvm.intr.coro.free"): Giving + Listed { operands(id: TokenType, handle: Pointer); }
    /// Marks where the coroutine gives control back, by unwinding if `unwind` is true.
    pub op CoroEnd("llvm.intr.coro.end"): Giving + Listed {
        operands(handle: Pointer, unwind: I1, retvals: TokenType);
    }
}
