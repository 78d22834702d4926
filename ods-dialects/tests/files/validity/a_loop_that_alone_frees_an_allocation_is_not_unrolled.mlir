// RUN: ods-opt %s --canonicalize --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

%0 = arith.constant 0 : index
%1 = arith.constant 1 : index
scf.for %i = %0 to %1 step %1 {
  %m = memref.alloca() : memref<i8>
  "x.use"(%m) : (memref<i8>) -> ()
}

//      CHECK:module {
// CHECK-NEXT:  %c0 = arith.constant 0 : index
// CHECK-NEXT:  %c1 = arith.constant 1 : index
// CHECK-NEXT:  scf.for %arg0 = %c0 to %c1 step %c1 {
// CHECK-NEXT:    %alloca = memref.alloca() : memref<i8>
// CHECK-NEXT:    "x.use"(%alloca) : (memref<i8>) -> ()
// CHECK-NEXT:  }
// CHECK-NEXT:}
