//! A dialect of any size in TableGen, with ops of eleven common shapes. None needs hand-written code.

use std::fmt::Write;

const HEADER: &str = r#"include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Bench_Dialect : Dialect {
  let name = "bench";
  let cppNamespace = "::bench";
}
class Bench_Op<string mnemonic, list<Trait> traits> : Op<Bench_Dialect, mnemonic, traits>;
"#;

/// The C++ file that compiles what `mlir-tblgen` makes of it.
pub const CPP: &str = r#"#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "dialect-decls.inc"
#define GET_OP_CLASSES
#include "op-decls.inc"
#include "dialect-defs.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"
void bench::BenchDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "op-defs.inc"
      >();
}
"#;

struct Shape {
    name: &'static str,
    /// How many of every twenty ops have it.
    share: usize,
    traits: &'static str,
    arguments: &'static str,
    results: &'static str,
    regions: &'static str,
    format: &'static str,
}

const SHAPES: [Shape; 11] = [
    Shape {
        name: "binary",
        share: 4,
        traits: "Pure, Commutative, SameOperandsAndResultType",
        arguments: "AnySignlessInteger:$lhs, AnySignlessInteger:$rhs",
        results: "AnySignlessInteger:$result",
        regions: "",
        format: "$lhs `,` $rhs attr-dict `:` type($result)",
    },
    Shape {
        name: "unary",
        share: 3,
        traits: "Pure, SameOperandsAndResultType",
        arguments: "AnyFloat:$input, UnitAttr:$fast",
        results: "AnyFloat:$result",
        regions: "",
        format: "$input (`fast` $fast^)? attr-dict `:` type($result)",
    },
    Shape {
        name: "cast",
        share: 2,
        traits: "Pure",
        arguments: "AnyType:$source",
        results: "AnyType:$result",
        regions: "",
        format: "$source attr-dict `:` type($source) `to` type($result)",
    },
    Shape {
        name: "select",
        share: 1,
        traits: "Pure, AllTypesMatch<[\"yes\", \"no\", \"result\"]>",
        arguments: "I1:$condition, AnyType:$yes, AnyType:$no",
        results: "AnyType:$result",
        regions: "",
        format: "$condition `,` $yes `,` $no attr-dict `:` type($result)",
    },
    Shape {
        name: "literal",
        share: 1,
        traits: "Pure",
        arguments: "I64Attr:$value, OptionalAttr<StrAttr>:$label",
        results: "I64:$result",
        regions: "",
        format: "$value (`named` $label^)? attr-dict",
    },
    Shape {
        name: "load",
        share: 2,
        traits: "",
        arguments: "AnyMemRef:$base, Variadic<Index>:$indices, DefaultValuedAttr<I64Attr, \"1\">:$alignment",
        results: "AnyType:$result",
        regions: "",
        format: "$base `[` $indices `]` attr-dict `:` type($base) `->` type($result)",
    },
    Shape {
        name: "invoke",
        share: 2,
        traits: "",
        arguments: "FlatSymbolRefAttr:$callee, Variadic<AnyType>:$inputs",
        results: "Variadic<AnyType>:$outputs",
        regions: "",
        format: "$callee `(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)",
    },
    Shape {
        name: "reduce",
        share: 2,
        traits: "Pure",
        arguments: "AnyTensor:$input, Optional<AnyType>:$init, DenseI64ArrayAttr:$axes",
        results: "AnyTensor:$result",
        regions: "",
        format: "$input (`init` `(` $init^ `:` type($init) `)`)? `axes` $axes attr-dict `:` type($input) `->` type($result)",
    },
    Shape {
        name: "launch",
        share: 1,
        traits: "AttrSizedOperandSegments",
        arguments: "Variadic<Index>:$sizes, Variadic<AnyType>:$inputs, Optional<I32>:$queue",
        results: "",
        regions: "",
        format: "`[` $sizes `]` (`ins` `(` $inputs^ `:` type($inputs) `)`)? (`on` $queue^)? attr-dict",
    },
    Shape {
        name: "scope",
        share: 1,
        traits: "RecursiveMemoryEffects, SingleBlock, NoTerminator",
        arguments: "Variadic<AnyType>:$inputs",
        results: "",
        regions: "SizedRegion<1>:$body",
        format: "($inputs^ `:` type($inputs))? attr-dict-with-keyword $body",
    },
    Shape {
        name: "branch",
        share: 1,
        traits: "RecursiveMemoryEffects, NoTerminator",
        arguments: "I1:$condition",
        results: "",
        regions: "SizedRegion<1>:$yes, AnyRegion:$no",
        format: "$condition $yes (`else` $no^)? attr-dict",
    },
];

/// The .td file with `count` ops.
pub fn tablegen(count: usize) -> String {
    let shapes = SHAPES.iter().flat_map(|shape| std::iter::repeat_n(shape, shape.share));
    let mut text = HEADER.to_owned();
    for (number, shape) in shapes.cycle().take(count).enumerate() {
        let Shape { name, traits, arguments, results, regions, format, .. } = shape;
        let title = name[..1].to_uppercase() + &name[1..];
        let _ = write!(
            text,
            r#"
def Bench_{title}{number}Op : Bench_Op<"{name}{number}", [{traits}]> {{
  let summary = "{name} number {number}";
  let arguments = (ins {arguments});
  let results = (outs {results});
  let regions = (region {regions});
  let assemblyFormat = "{format}";
}}
"#
        );
    }
    text
}
