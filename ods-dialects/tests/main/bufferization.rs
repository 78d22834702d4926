//! The `bufferization` dialect.

use ods_dialects::bufferization::BufferizationDialect;
use ods_runtime::testing::RoundTrip;

use crate::body;

const ARGUMENTS: &str = "%arg0: index, %arg1: i1, %arg2: tensor<4xf32>, %arg3: memref<4xf32>";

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
