// RUN: ods-opt %s --reconcile-unrealized-casts \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --reconcile-unrealized-casts --mlir-print-debuginfo \
// RUN:   | ods-opt > /dev/null

func.func @f(%p: i1, %x: i32) -> i32 {
  return %x : i32
^unreachable:
  %early = builtin.unrealized_conversion_cast %late : i32 to i32
  %late = scf.if %p -> i32 { scf.yield %early : i32 } else { scf.yield %x : i32 }
  return %late : i32
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i1, %arg1: i32) -> i32 {
// CHECK-NEXT:    return %arg1 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:}
