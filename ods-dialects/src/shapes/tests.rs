//! The text, the rules and the folds of `memref` and `tensor`.

use ods_runtime::prelude::*;
use ods_runtime::rewrite::{Patterns, Rewriter};

/// The values that every case may use.
const ARGUMENTS: &str = "%arg0: index, %arg1: f32, %arg2: memref<4x8xf32>, %arg3: memref<?xi8>, \
                         %arg4: tensor<4x8xf32>, %arg5: tensor<?xf32>, %arg6: tensor<2x1xindex>";

fn function(body: &str) -> String {
    let global = "memref.global \"private\" constant @g : memref<2xi8> = dense<[1, 2]>";
    let body = body
        .trim()
        .lines()
        .map(|line| format!("    {}\n", line.strip_prefix("        ").unwrap_or(line)));
    format!(
        "module {{\n  {global}\n  func.func @f({ARGUMENTS}) {{\n{}    return\n  }}\n}}\n",
        body.collect::<String>()
    )
}

fn with_module<T>(text: &str, then: impl FnOnce(&mut Ir, OpId) -> T) -> Result<T, String> {
    let mut ctx = Context::new();
    crate::register_all(ctx.allow_unregistered_dialects(true));
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(text).map_err(|error| error.diagnostic().message.clone())?;
    Ok(then(&mut ir, module))
}

#[track_caller]
fn round_trip(body: &str) {
    let text = function(body);
    let generic =
        with_module(&text, |ir, module| module.print_with(ir, PrintOptions::new().generic(true)))
            .unwrap();
    assert_eq!(with_module(&generic, |ir, module| module.print(ir)).unwrap(), text);
}

#[track_caller]
fn refuse(cases: &str) {
    for case in cases.trim().lines() {
        let (body, wanted) = case.split_once(" => ").unwrap();
        let message = with_module(&function(body), |_, _| ()).expect_err(body);
        assert!(message.contains(wanted), "{body}: {message}");
    }
}

#[test]
fn memref_ops_round_trip() {
    round_trip(
        "
        %alloc = memref.alloc(%arg0)[%arg0] {alignment = 8 : i64} : memref<?xf32, strided<[?]>>
        %alloca = memref.alloca() : memref<2xindex>
        %0 = memref.realloc %arg3(%arg0) : memref<?xi8> to memref<?xi8>
        memref.dealloc %0 : memref<?xi8>
        %1 = memref.alloca_scope  -> (f32) {
          memref.alloca_scope.return %arg1 : f32
        }
        %2 = memref.get_global @g : memref<2xi8>
        %3 = memref.load %arg2[%arg0, %arg0] {nontemporal = true} : memref<4x8xf32>
        memref.store %3, %arg2[%arg0, %arg0] : memref<4x8xf32>
        memref.copy %2, %arg3 : memref<2xi8> to memref<?xi8>
        memref.prefetch %arg3[%arg0], write, locality<3>, instr : memref<?xi8>
        %4 = memref.atomic_rmw maxnumf %arg1, %arg2[%arg0, %arg0] : (f32, memref<4x8xf32>) -> f32
        %5 = memref.generic_atomic_rmw %arg3[%arg0] : memref<?xi8> {
        ^bb0(%arg7: i8):
          memref.atomic_yield %arg7 : i8
        }
        memref.dma_start %arg3[%arg0], %2[%arg0], %arg0, %alloca[%arg0], %arg0, %arg0 \
            : memref<?xi8>, memref<2xi8>, memref<2xindex>
        memref.dma_wait %alloca[%arg0], %arg0 : memref<2xindex>
        %dim = memref.dim %arg3, %arg0 : memref<?xi8>
        %6 = memref.rank %arg3 : memref<?xi8>
        %intptr = memref.extract_aligned_pointer_as_index %arg3 : memref<?xi8> -> index
        %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg2 \
            : memref<4x8xf32> -> memref<f32>, index, index, index, index, index
        %assume_align = memref.assume_alignment %arg3, 16 : memref<?xi8>
        %7:2 = memref.distinct_objects %arg2, %arg3 : memref<4x8xf32>, memref<?xi8>
        %cast = memref.cast %arg3 : memref<?xi8> to memref<*xi8>
        %memspacecast = memref.memory_space_cast %arg3 : memref<?xi8> to memref<?xi8, 1>
        %reinterpret_cast = memref.reinterpret_cast %arg3 to offset: [%arg0], sizes: [2], strides: [3] \
            : memref<?xi8> to memref<2xi8, strided<[3], offset: ?>>
        %subview = memref.subview %arg2[1, 2] [1, %arg0] [1, 2] \
            : memref<4x8xf32> to memref<?xf32, strided<[2], offset: 10>>
        %reshape = memref.reshape %arg3(%alloca) : (memref<?xi8>, memref<2xindex>) -> memref<?x?xi8>
        %collapse_shape = memref.collapse_shape %arg2 [[0, 1]] : memref<4x8xf32> into memref<32xf32>
        %expand_shape = memref.expand_shape %subview [[0, 1]] output_shape [%arg0, 2] \
            : memref<?xf32, strided<[2], offset: 10>> into memref<?x2xf32, strided<[4, 2], offset: 10>>
        %transpose = memref.transpose %arg2 (d0, d1) -> (d1, d0) : memref<4x8xf32> to memref<8x4xf32, strided<[1, 8]>>
        %view = memref.view %arg3[%arg0][%arg0] : memref<?xi8> to memref<?x2xf32>",
    );
}

#[test]
fn tensor_ops_round_trip() {
    round_trip(
        "
        %0 = tensor.empty(%arg0) : tensor<?xf32>
        %from_elements = tensor.from_elements %arg0, %arg0 : tensor<2xindex>
        %splat = tensor.splat %arg1[%arg0] : tensor<?xf32>
        %generated = tensor.generate %arg0 {
        ^bb0(%arg7: index):
          tensor.yield %arg1 : f32
        } : tensor<?xf32>
        %padded = tensor.pad %arg5 nofold low[1] high[%arg0] {
        ^bb0(%arg7: index):
          tensor.yield %arg1 : f32
        } : tensor<?xf32> to tensor<?xf32>
        %concat = tensor.concat dim(1) %arg4, %arg4 : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<4x16xf32>
        %extracted = tensor.extract %arg5[%arg0] : tensor<?xf32>
        %inserted = tensor.insert %arg1 into %arg5[%arg0] : tensor<?xf32>
        %gather = tensor.gather %arg4[%arg6] gather_dims([0]) : (tensor<4x8xf32>, tensor<2x1xindex>) -> tensor<2x8xf32>
        %scatter = tensor.scatter %gather into %arg4[%arg6] scatter_dims([0]) unique \
            : (tensor<2x8xf32>, tensor<4x8xf32>, tensor<2x1xindex>) -> tensor<4x8xf32>
        %dim = tensor.dim %arg5, %arg0 : tensor<?xf32>
        %rank = tensor.rank %arg5 : tensor<?xf32>
        %1 = tensor.bitcast %arg5 : tensor<?xf32> to tensor<?xi32>
        %cast = tensor.cast %arg5 : tensor<?xf32> to tensor<3xf32>
        %reshape = tensor.reshape %arg5(%from_elements) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
        %collapsed = tensor.collapse_shape %arg4 [[0, 1]] : tensor<4x8xf32> into tensor<32xf32>
        %expanded = tensor.expand_shape %arg5 [[0, 1]] output_shape [2, %arg0] : tensor<?xf32> into tensor<2x?xf32>
        %extracted_slice = tensor.extract_slice %arg4[3, 0] [1, %arg0] [1, 1] : tensor<4x8xf32> to tensor<?xf32>
        %inserted_slice = tensor.insert_slice %arg5 into %arg4[0, 0] [%arg0, 1] [1, 1] : tensor<?xf32> \
            into tensor<4x8xf32>
        %2 = scf.forall (%arg7) in (4) shared_outs(%arg8 = %arg5) -> (tensor<?xf32>) {
          scf.forall.in_parallel {
            tensor.parallel_insert_slice %cast into %arg8[%arg7] [3] [1] : tensor<3xf32> into tensor<?xf32>
          }
        }",
    );
}

#[test]
fn wrong_memref_ops_are_refused() {
    refuse(
        "
        memref.alloc() : memref<?xf32> => one size for each `?`
        memref.alloc() : memref<2xf32, strided<[?]>> => symbols of its layout
        memref.realloc %arg3 : memref<?xi8> to memref<2xi16> => keep the element type
        memref.get_global @f : memref<2xi8> => no 'memref.global'
        memref.get_global @g : memref<3xi8> => the type of @g
        memref.load %arg2[%arg0] : memref<4x8xf32> => as many indices as the rank
        memref.atomic_rmw addi %arg1, %arg2[%arg0, %arg0] : (f32, memref<4x8xf32>) -> f32 => cannot apply `addi`
        memref.dma_start %arg3[], %arg3[%arg0], %arg0, %arg3[%arg0] : memref<?xi8>, memref<?xi8>, memref<?xi8> \
            => 0 values for 'source_indices'
        memref.cast %arg2 : memref<4x8xf32> to memref<4x8xf32, strided<[9, 1]>> => a known stride
        memref.memory_space_cast %arg3 : memref<?xi8> to memref<2xi8, 1> => only the memory space
        memref.subview %arg2[0, 0] [2, 2] [1, 1] : memref<4x8xf32> to memref<2x2xf32> => the strides [8, 1]
        memref.subview %arg2[3, 0] [2, 8] [1, 1] : memref<4x8xf32> to memref<2x8xf32> => index 4 of dimension 0
        memref.collapse_shape %arg2 [[1, 0]] : memref<4x8xf32> into memref<32xf32> => in order
        memref.collapse_shape %arg2 [] : memref<4x8xf32> into memref<f32> => every size on the other is 1
        memref.transpose %arg2 (i, j) -> (i, i) : memref<4x8xf32> to memref<4x4xf32> => a permutation
        memref.view %arg3[%arg0][] : memref<?xi8> to memref<2xi8, 1> => keep the memory space",
    );
}

#[test]
fn wrong_tensor_ops_are_refused() {
    refuse(
        "
        tensor.cast %arg4 : tensor<4x8xf32> to tensor<4x9xf32> => one shape
        tensor.bitcast %arg5 : tensor<?xf32> to tensor<?xi8> => keep the width
        tensor.concat dim(0) %arg4, %arg4 : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<4x8xf32> => the sizes [8, 8]
        tensor.generate %arg0 { tensor.yield %arg1 : f32 } : tensor<?xf32> => one index for each dimension
        tensor.gather %arg4[%arg6] gather_dims([2]) : (tensor<4x8xf32>, tensor<2x1xindex>) -> tensor<2x8xf32> => below 2
        tensor.expand_shape %arg5 [[0, 1]] output_shape [2, 2] : tensor<?xf32> into tensor<2x2xf32> => do not make [?]
        tensor.extract_slice %arg4[0, 0] [2, 2] [1, 1] : tensor<4x8xf32> to tensor<2xf32> => without their ones
        tensor.parallel_insert_slice %arg5 into %arg5[0] [%arg0] [1] : tensor<?xf32> into tensor<?xf32> \
            => directly inside",
    );
}

#[test]
fn folds_reach_the_value_or_the_constant() {
    // Each case defines `%r` of a type, and names what is left of it.
    for (body, ty, left) in [
        ("%r = tensor.dim %arg4, %one : tensor<4x8xf32>", "index", "%c8"),
        ("%r = memref.rank %arg2 : memref<4x8xf32>", "index", "%c2"),
        (
            "%m = memref.alloc(%arg0) : memref<2x?xi8> %r = memref.dim %m, %one : memref<2x?xi8>",
            "index",
            "%arg0",
        ),
        (
            "%t = tensor.from_elements %one, %arg0 : tensor<2xindex> %r = tensor.extract %t[%one] : tensor<2xindex>",
            "index",
            "%arg0",
        ),
        (
            "%t = arith.constant dense<[5, 7]> : tensor<2xindex> %r = tensor.extract %t[%one] : tensor<2xindex>",
            "index",
            "%c7",
        ),
        (
            "%t = tensor.insert %arg1 into %arg5[%arg0] : tensor<?xf32> %r = tensor.extract %t[%arg0] : tensor<?xf32>",
            "f32",
            "%arg1",
        ),
        (
            "%t = tensor.cast %arg4 : tensor<4x8xf32> to tensor<*xf32> %r = tensor.dim %t, %one : tensor<*xf32>",
            "index",
            "%c8",
        ),
        (
            "%m = memref.cast %arg2 : memref<4x8xf32> to memref<?x?xf32> %r = memref.dim %m, %one : memref<?x?xf32>",
            "index",
            "%c8",
        ),
        (
            "%r = tensor.extract_slice %arg4[0, 0] [4, 8] [1, 1] : tensor<4x8xf32> to tensor<4x8xf32>",
            "tensor<4x8xf32>",
            "%arg4",
        ),
        (
            "%r = tensor.extract_slice %arg5[0] [%arg0] [1] : tensor<?xf32> to tensor<?xf32>",
            "tensor<?xf32>",
            "%extracted_slice",
        ),
        (
            "%t = tensor.from_elements %arg1 : tensor<1xf32> %r = tensor.extract %t[%one] : tensor<1xf32>",
            "f32",
            "%extracted",
        ),
    ] {
        let text = function(&format!(
            "%one = arith.constant 1 : index {body} \"any.use\"(%r) : ({ty}) -> ()"
        ));
        let folded = with_module(&text, |ir, module| {
            Rewriter::new(&Patterns::canonical()).run(ir, module);
            module.print(ir)
        });
        assert!(folded.as_ref().unwrap().contains(&format!("\"any.use\"({left})")), "{folded:?}");
    }
}
