// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f(%x: i8, %y: i8) {
  %t = arith.constant false
  %r = scf.if %t -> i8 { scf.yield %x : i8 } else { scf.yield %y : i8 }
  "x.use"(%r) : (i8) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i8, %arg1: i8) {
// CHECK-NEXT:    "x.use"(%arg1) : (i8) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%x: i8, %y: i8, %n: index) {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i8 { scf.yield %y : i8 }
  "x.use"(%r) : (i8) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i8, %arg1: i8, %arg2: index) {
// CHECK-NEXT:    "x.use"(%arg0) : (i8) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%x: i8, %y: i8) {
  %0 = index.constant 0
  %1 = index.constant 1
  %r = scf.for %i = %0 to %1 step %1 iter_args(%a = %x) -> i8 { scf.yield %y : i8 }
  "x.use"(%r) : (i8) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i8, %arg1: i8) {
// CHECK-NEXT:    "x.use"(%arg1) : (i8) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%x: i8, %n: index) {
  %0 = index.constant 0
  %r = scf.for %i = %0 to %n step %n iter_args(%a = %x) -> i8 { scf.yield %a : i8 }
  "x.use"(%r) : (i8) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i8, %arg1: index) {
// CHECK-NEXT:    "x.use"(%arg0) : (i8) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%x: i8, %y: i8) {
  %t = arith.constant false
  %r = scf.while (%a = %x) : (i8) -> i8 { scf.condition(%t) %a : i8 } do {
  ^b(%b: i8):
    scf.yield %y : i8
  }
  "x.use"(%r) : (i8) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i8, %arg1: i8) {
// CHECK-NEXT:    "x.use"(%arg0) : (i8) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%x: i8, %y: i8) {
  %c = index.constant 3
  %r = scf.index_switch %c -> i8 case 3 { scf.yield %y : i8 } default { scf.yield %x : i8 }
  "x.use"(%r) : (i8) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i8, %arg1: i8) {
// CHECK-NEXT:    "x.use"(%arg1) : (i8) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%x: i8, %y: i8) {
  %c = arith.constant 2 : i8 cf.switch %c : i8, [default: ^a(%x : i8), 2: ^a(%y : i8)] ^a(%r: i8):
  "x.use"(%r) : (i8) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i8, %arg1: i8) {
// CHECK-NEXT:    "x.use"(%arg1) : (i8) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%x: i8, %p: i1) {
  cf.cond_br %p, ^a, ^b
^a: cf.br ^c(%x : i8)
^b: cf.br ^c(%x : i8) ^c(%r: i8):
  "x.use"(%r) : (i8) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i8, %arg1: i1) {
// CHECK-NEXT:    "x.use"(%arg0) : (i8) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%x: i8) {
  %c = arith.constant 3 : i8
  %a = arith.addi %x, %c : i8
  %b = arith.addi %c, %a : i8
  %d = arith.subi %b, %c : i8
  %r = arith.subi %d, %c : i8
  "x.use"(%r) : (i8) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: i8) {
// CHECK-NEXT:    "x.use"(%arg0) : (i8) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
