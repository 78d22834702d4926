//! The `bufferization` dialect.

use ods_dialects::bufferization::BufferizationDialect;
use ods_runtime::prelude::*;
use ods_runtime::testing::RoundTrip;

use crate::{body, context};

const ARGUMENTS: &str = "%arg0: index, %arg1: i1, %arg2: tensor<4xf32>, %arg3: memref<4xf32>";
const NAMED: &str = "%n: index, %p: i1, %t: tensor<4xf32>, %m: memref<4xf32>";

const EVERY_OP: &str = "%0 = bufferization.alloc_tensor(%arg0) size_hint=%arg0 {memory_space = 1 : i64} : tensor<?xf32>
%1 = bufferization.alloc_tensor() copy(%0) : tensor<?xf32>
%2 = bufferization.materialize_in_destination %arg2 in %1 : (tensor<4xf32>, tensor<?xf32>) -> tensor<?xf32>
bufferization.materialize_in_destination %2 in restrict writable %arg3 : (tensor<?xf32>, memref<4xf32>) -> ()
bufferization.dealloc_tensor %0 : tensor<?xf32>
%3 = bufferization.to_tensor %arg3 restrict writable : memref<4xf32> to tensor<4xf32>
%4 = bufferization.to_buffer %3 read_only : tensor<4xf32> to memref<4xf32, 1>
%5 = bufferization.clone %arg3 {bufferization.manual_deallocation} : memref<4xf32> to memref<?xf32>
%6 = bufferization.dealloc (%5 : memref<?xf32>) if (%arg1) retain (%arg3 : memref<4xf32>)
bufferization.dealloc";

#[test]
fn every_op_reads_back() {
    let test = RoundTrip::new::<BufferizationDialect>().setup(ods_dialects::register_all).cases(12);
    test.example(&format!("func.func @f({ARGUMENTS}) {{ {EVERY_OP} return }}")).run_strict();
    assert_eq!(body(ARGUMENTS, EVERY_OP, "").unwrap(), EVERY_OP);
}

#[test]
fn each_check_has_its_message() {
    let cases = [
        ("%0 = bufferization.alloc_tensor() : tensor<?xf32>", "one size for each `?`"),
        ("%0 = bufferization.alloc_tensor(%n) copy(%t) : tensor<4xf32>", "takes no sizes"),
        ("%0 = bufferization.to_tensor %m : memref<4xf32> to tensor<?xf32>", "cannot keep a 'tensor<?xf32>'"),
        ("%0 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xi32>", "keep the element type"),
        ("%0 = bufferization.to_buffer %n : index to memref<4xi32>", "a tensor, or a type like one"),
        ("bufferization.materialize_in_destination %t in %m : (tensor<4xf32>, memref<4xf32>) -> ()", "must be `writable`"),
        ("bufferization.materialize_in_destination %t in %t : (tensor<4xf32>, tensor<4xf32>) -> ()", "one result for each tensor"),
        (
            "%0 = bufferization.materialize_in_destination %t in restrict %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>",
            "only if its destination is a memref",
        ),
        (
            "%0 = tensor.empty() : tensor<3xf32>
             bufferization.materialize_in_destination %0 in writable %m : (tensor<3xf32>, memref<4xf32>) -> ()",
            "cannot put a 'tensor<3xf32>'",
        ),
        ("bufferization.dealloc (%m : memref<4xf32>) if (%p, %p)", "condition"),
        ("%0 = arith.addi %n, %n {bufferization.manual_deallocation} : index", "neither allocates nor frees"),
        ("%0 = arith.addi %n, %n {bufferization.writable = true} : index", "does not define for ops"),
    ];
    for (text, message) in cases {
        let error = body(NAMED, text, "").unwrap_err().to_string();
        assert!(error.contains(message), "{text}\n{error}");
    }
}

#[test]
fn the_attributes_of_arguments_are_checked() {
    let accepts = |attribute: &str| {
        body(&format!("%t: tensor<4xf32> {{bufferization.{attribute}}}"), "", "").is_ok()
    };
    assert!(
        ["writable = false", "access = \"read-write\"", "buffer_layout = strided<[2]>"]
            .into_iter()
            .all(accepts)
    );
    assert!(
        !["writable = 1", "access = \"all\"", "buffer_layout = 2", "unknown"]
            .into_iter()
            .any(accepts)
    );
    let ctx = context();
    let declared =
        Ir::new(&ctx).parse("func.func private @f(tensor<4xf32> {bufferization.writable = true})");
    assert!(declared.unwrap_err().to_string().contains("has no body"));
}

#[test]
fn a_way_there_and_back_folds_unless_the_buffer_may_change() {
    let canonical = |ops: &str| body(NAMED, ops, "canonicalize").unwrap();
    let there_and_back = |between: &str| {
        canonical(&format!(
            "%0 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32> {between}
             %1 = bufferization.to_tensor %0 : memref<4xf32> to tensor<4xf32>  \"x.use\"(%1) : (tensor<4xf32>) -> ()"
        ))
    };
    assert_eq!(there_and_back(""), "\"x.use\"(%arg2) : (tensor<4xf32>) -> ()");
    assert!(there_and_back("\"x.write\"(%0) : (memref<4xf32>) -> ()").contains("to_tensor"));
    let back_and_there = "%0 = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
        %1 = bufferization.to_buffer %0 : tensor<4xf32> to memref<4xf32>  \"x.use\"(%1) : (memref<4xf32>) -> ()";
    assert_eq!(canonical(back_and_there), "\"x.use\"(%arg3) : (memref<4xf32>) -> ()");
}

#[test]
fn only_what_has_no_effect_is_removed() {
    let ops = "%no = arith.constant false
        %0 = bufferization.dealloc (%m : memref<4xf32>) if (%no) retain (%m : memref<4xf32>)
        bufferization.dealloc (%m, %m : memref<4xf32>, memref<4xf32>) if (%0, %p)
        %1 = bufferization.clone %m : memref<4xf32> to memref<4xf32>
        %2 = bufferization.materialize_in_destination %t in %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
        bufferization.materialize_in_destination %t in writable %m : (tensor<4xf32>, memref<4xf32>) -> ()";
    let left = "bufferization.dealloc (%arg3 : memref<4xf32>) if (%arg1)
bufferization.materialize_in_destination %arg2 in writable %arg3 : (tensor<4xf32>, memref<4xf32>) -> ()";
    assert_eq!(body(NAMED, ops, "canonicalize").unwrap(), left);
}
