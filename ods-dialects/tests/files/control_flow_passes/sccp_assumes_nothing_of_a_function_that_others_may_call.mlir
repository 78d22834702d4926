// RUN: ods-opt %s --sccp --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --sccp --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func  @id(%x: i32) -> i32 { return %x : i32 }
func.func @f() {
  %a = arith.constant 1 : i32 %b = call @id(%a) : (i32) -> i32
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @id(%arg0: i32) -> i32 {
// CHECK-NEXT:    return %arg0 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT:    %0 = call @id(%c1_i32) : (i32) -> i32
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func nested @id(%x: i32) -> i32 { return %x : i32 }
func.func @f() {
  %a = arith.constant 1 : i32 %b = call @id(%a) : (i32) -> i32
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func nested @id(%arg0: i32) -> i32 {
// CHECK-NEXT:    return %arg0 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT:    %0 = call @id(%c1_i32) : (i32) -> i32
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func private @id(%x: i32) -> i32 { return %x : i32 }
func.func @f() {
  %a = arith.constant 1 : i32 %b = call @id(%a) : (i32) -> i32
  "x.use"() {f = @id} : () -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func private @id(%arg0: i32) -> i32 {
// CHECK-NEXT:    return %arg0 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT:    %0 = call @id(%c1_i32) : (i32) -> i32
// CHECK-NEXT:    "x.use"() {f = @id} : () -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
