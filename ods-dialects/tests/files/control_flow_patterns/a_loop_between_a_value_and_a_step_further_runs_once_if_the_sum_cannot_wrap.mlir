// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f(%n: index) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  %end = arith.addi %n, %4 overflow<nsw> : index
  scf.for
  %i = %n to %end step %4 { "x.use"(%i) : (index) -> () }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index) {
// CHECK-NEXT:    "x.use"(%arg0) : (index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  %end = arith.addi %n, %4 overflow<nuw> : index
  scf.for unsigned %i = %n to %end step %4 { "x.use"(%i) : (index) -> () }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index) {
// CHECK-NEXT:    "x.use"(%arg0) : (index) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  %end = arith.addi %n, %4  : index
  scf.for
  %i = %n to %end step %4 { "x.use"(%i) : (index) -> () }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index) {
// CHECK-NEXT:    %c4 = arith.constant 4 : index
// CHECK-NEXT:    %0 = arith.addi %arg0, %c4 : index
// CHECK-NEXT:    scf.for %arg1 = %arg0 to %0 step %c4 {
// CHECK-NEXT:      "x.use"(%arg1) : (index) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  %end = arith.addi %n, %4 overflow<nuw> : index
  scf.for
  %i = %n to %end step %4 { "x.use"(%i) : (index) -> () }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index) {
// CHECK-NEXT:    %c4 = arith.constant 4 : index
// CHECK-NEXT:    %0 = arith.addi %arg0, %c4 overflow<nuw> : index
// CHECK-NEXT:    scf.for %arg1 = %arg0 to %0 step %c4 {
// CHECK-NEXT:      "x.use"(%arg1) : (index) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  %end = arith.addi %n, %4 overflow<nsw> : index
  scf.for unsigned %i = %n to %end step %4 { "x.use"(%i) : (index) -> () }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index) {
// CHECK-NEXT:    %c4 = arith.constant 4 : index
// CHECK-NEXT:    %0 = arith.addi %arg0, %c4 overflow<nsw> : index
// CHECK-NEXT:    scf.for unsigned %arg1 = %arg0 to %0 step %c4 {
// CHECK-NEXT:      "x.use"(%arg1) : (index) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
