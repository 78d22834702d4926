// RUN: ods-opt %s --canonicalize --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --split-input-file > /dev/null

func.func @f(%x: i65537) -> i65537 {
  %small = arith.constant -1 : i8
  %index = index.constant 1
  %r = arith.subi %x, %x : i65537
  return %r : i65537
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i65537) -> i65537 {
// CHECK-NEXT:    %0 = arith.subi %arg0, %arg0 : i65537
// CHECK-NEXT:    return %0 : i65537
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%v: vector<2xi65537>) -> vector<2xi65537> {
  %small = arith.constant -1 : i8
  %index = index.constant 1
  %r = arith.xori %v, %v : vector<2xi65537>
  return %r : vector<2xi65537>
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: vector<2xi65537>) -> vector<2xi65537> {
// CHECK-NEXT:    %0 = arith.xori %arg0, %arg0 : vector<2xi65537>
// CHECK-NEXT:    return %0 : vector<2xi65537>
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() -> i65537 {
  %small = arith.constant -1 : i8
  %index = index.constant 1
  %r = arith.extsi %small : i8 to i65537
  return %r : i65537
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() -> i65537 {
// CHECK-NEXT:    %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT:    %0 = arith.extsi %c-1_i8 : i8 to i65537
// CHECK-NEXT:    return %0 : i65537
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() -> i65537 {
  %small = arith.constant -1 : i8
  %index = index.constant 1
  %r = index.casts %index : index to i65537
  return %r : i65537
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() -> i65537 {
// CHECK-NEXT:    %idx1 = index.constant 1
// CHECK-NEXT:    %0 = index.casts %idx1 : index to i65537
// CHECK-NEXT:    return %0 : i65537
// CHECK-NEXT:  }
// CHECK-NEXT:}
