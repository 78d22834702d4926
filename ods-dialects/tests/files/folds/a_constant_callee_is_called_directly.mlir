// RUN: ods-opt %s --canonicalize \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize --mlir-print-debuginfo \
// RUN:   | ods-opt > /dev/null

func.func private @g(i32)
func.func @f(%x: i32) {
  %f = constant @g : (i32) -> () call_indirect %f(%x) : (i32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func private @g(i32)
// CHECK-NEXT:  func.func @f(%arg0: i32) {
// CHECK-NEXT:    call @g(%arg0) : (i32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
