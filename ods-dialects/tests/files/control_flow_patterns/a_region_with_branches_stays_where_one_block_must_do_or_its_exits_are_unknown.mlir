// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f(%p: i1) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  scf.execute_region {
    cf.cond_br %p, ^a, ^b
  ^a:
    "x.use"() : () -> ()
    scf.yield
  ^b:
    scf.yield
  }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i1) {
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT:  ^bb1:  // pred: ^bb0
// CHECK-NEXT:    "x.use"() : () -> ()
// CHECK-NEXT:    cf.br ^bb2
// CHECK-NEXT:  ^bb2:  // 2 preds: ^bb0, ^bb1
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%p: i1) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  scf.execute_region {
    cf.cond_br %p, ^a, ^b
  ^a:
    "x.use"() : () -> ()
    scf.yield
  ^b:
    "x.use"() : () -> ()
  }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i1) {
// CHECK-NEXT:    scf.execute_region {
// CHECK-NEXT:      cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT:    ^bb1:  // pred: ^bb0
// CHECK-NEXT:      "x.use"() : () -> ()
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    ^bb2:  // pred: ^bb0
// CHECK-NEXT:      "x.use"() : () -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%p: i1, %q: i1) {
  %true = arith.constant true
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  scf.if %q {
    scf.execute_region {
      cf.cond_br %p, ^a, ^b
    ^a:
      "x.use"() : () -> ()
      scf.yield
    ^b:
      scf.yield
    }
  }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i1, %arg1: i1) {
// CHECK-NEXT:    scf.if %arg1 {
// CHECK-NEXT:      scf.execute_region {
// CHECK-NEXT:        cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT:      ^bb1:  // pred: ^bb0
// CHECK-NEXT:        "x.use"() : () -> ()
// CHECK-NEXT:        scf.yield
// CHECK-NEXT:      ^bb2:  // pred: ^bb0
// CHECK-NEXT:        scf.yield
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
