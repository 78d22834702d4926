// RUN: ods-opt %s --cse --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --cse --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f(%n: index, %x: i32) {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %b = arith.addi %a, %x : i32
    scf.yield %b : i32
  }
  %s = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %b = arith.addi %x, %a : i32
    scf.yield %b : i32
  }
  "x.use"(%r, %s) : (i32, i32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: i32) {
// CHECK-NEXT:    %0 = scf.for %arg2 = %arg0 to %arg0 step %arg0 iter_args(%arg3 = %arg1) -> (i32) {
// CHECK-NEXT:      %1 = arith.addi %arg3, %arg1 : i32
// CHECK-NEXT:      scf.yield %1 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    "x.use"(%0, %0) : (i32, i32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index, %x: i32, %m: memref<i32>) {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %b = memref.load %m[] : memref<i32>
    scf.yield %b : i32
  }
  %s = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %b = memref.load %m[] : memref<i32>
    scf.yield %b : i32
  }
  "x.use"(%r, %s) : (i32, i32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: i32, %arg2: memref<i32>) {
// CHECK-NEXT:    %0 = scf.for %arg3 = %arg0 to %arg0 step %arg0 iter_args(%arg4 = %arg1) -> (i32) {
// CHECK-NEXT:      %1 = memref.load %arg2[] : memref<i32>
// CHECK-NEXT:      scf.yield %1 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    "x.use"(%0, %0) : (i32, i32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index, %x: i32, %y: i32) {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %b = arith.addi %a, %x : i32
    scf.yield %b : i32
  }
  %s = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %b = arith.addi %a, %y : i32
    scf.yield %b : i32
  }
  "x.use"(%r, %s) : (i32, i32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: i32, %arg2: i32) {
// CHECK-NEXT:    %0 = scf.for %arg3 = %arg0 to %arg0 step %arg0 iter_args(%arg4 = %arg1) -> (i32) {
// CHECK-NEXT:      %2 = arith.addi %arg4, %arg1 : i32
// CHECK-NEXT:      scf.yield %2 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    %1 = scf.for %arg3 = %arg0 to %arg0 step %arg0 iter_args(%arg4 = %arg1) -> (i32) {
// CHECK-NEXT:      %2 = arith.addi %arg4, %arg2 : i32
// CHECK-NEXT:      scf.yield %2 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    "x.use"(%0, %1) : (i32, i32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index, %x: i32) {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %b = arith.addi %a, %x : i32
    scf.yield %b : i32
  }
  %s = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %b = arith.addi %a, %a : i32
    scf.yield %b : i32
  }
  "x.use"(%r, %s) : (i32, i32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: i32) {
// CHECK-NEXT:    %0 = scf.for %arg2 = %arg0 to %arg0 step %arg0 iter_args(%arg3 = %arg1) -> (i32) {
// CHECK-NEXT:      %2 = arith.addi %arg3, %arg1 : i32
// CHECK-NEXT:      scf.yield %2 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    %1 = scf.for %arg2 = %arg0 to %arg0 step %arg0 iter_args(%arg3 = %arg1) -> (i32) {
// CHECK-NEXT:      %2 = arith.addi %arg3, %arg3 : i32
// CHECK-NEXT:      scf.yield %2 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    "x.use"(%0, %1) : (i32, i32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index, %x: i32) {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %b = arith.addi %a, %x : i32
    scf.yield %b : i32
  }
  %s = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %b = arith.addi %a, %x overflow<nsw> : i32
    scf.yield %b : i32
  }
  "x.use"(%r, %s) : (i32, i32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: i32) {
// CHECK-NEXT:    %0 = scf.for %arg2 = %arg0 to %arg0 step %arg0 iter_args(%arg3 = %arg1) -> (i32) {
// CHECK-NEXT:      %2 = arith.addi %arg3, %arg1 : i32
// CHECK-NEXT:      scf.yield %2 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    %1 = scf.for %arg2 = %arg0 to %arg0 step %arg0 iter_args(%arg3 = %arg1) -> (i32) {
// CHECK-NEXT:      %2 = arith.addi %arg3, %arg1 overflow<nsw> : i32
// CHECK-NEXT:      scf.yield %2 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    "x.use"(%0, %1) : (i32, i32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index, %x: i32) {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %b = arith.subi %a, %x : i32
    scf.yield %b : i32
  }
  %s = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %b = arith.subi %x, %a : i32
    scf.yield %b : i32
  }
  "x.use"(%r, %s) : (i32, i32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: i32) {
// CHECK-NEXT:    %0 = scf.for %arg2 = %arg0 to %arg0 step %arg0 iter_args(%arg3 = %arg1) -> (i32) {
// CHECK-NEXT:      %2 = arith.subi %arg3, %arg1 : i32
// CHECK-NEXT:      scf.yield %2 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    %1 = scf.for %arg2 = %arg0 to %arg0 step %arg0 iter_args(%arg3 = %arg1) -> (i32) {
// CHECK-NEXT:      %2 = arith.subi %arg1, %arg3 : i32
// CHECK-NEXT:      scf.yield %2 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    "x.use"(%0, %1) : (i32, i32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index, %x: i32, %m: memref<i32>) {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %b = memref.load %m[] : memref<i32>
    scf.yield %b : i32
  } memref.store %x, %m[] : memref<i32>
  %s = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %b = memref.load %m[] : memref<i32>
    scf.yield %b : i32
  }
  "x.use"(%r, %s) : (i32, i32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: i32, %arg2: memref<i32>) {
// CHECK-NEXT:    %0 = scf.for %arg3 = %arg0 to %arg0 step %arg0 iter_args(%arg4 = %arg1) -> (i32) {
// CHECK-NEXT:      %2 = memref.load %arg2[] : memref<i32>
// CHECK-NEXT:      scf.yield %2 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    memref.store %arg1, %arg2[] : memref<i32>
// CHECK-NEXT:    %1 = scf.for %arg3 = %arg0 to %arg0 step %arg0 iter_args(%arg4 = %arg1) -> (i32) {
// CHECK-NEXT:      %2 = memref.load %arg2[] : memref<i32>
// CHECK-NEXT:      scf.yield %2 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    "x.use"(%0, %1) : (i32, i32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%n: index, %x: i32) {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %b = "x.op"() : () -> i32
    scf.yield %b : i32
  }
  %s = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %b = "x.op"() : () -> i32
    scf.yield %b : i32
  }
  "x.use"(%r, %s) : (i32, i32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: i32) {
// CHECK-NEXT:    %0 = scf.for %arg2 = %arg0 to %arg0 step %arg0 iter_args(%arg3 = %arg1) -> (i32) {
// CHECK-NEXT:      %2 = "x.op"() : () -> i32
// CHECK-NEXT:      scf.yield %2 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    %1 = scf.for %arg2 = %arg0 to %arg0 step %arg0 iter_args(%arg3 = %arg1) -> (i32) {
// CHECK-NEXT:      %2 = "x.op"() : () -> i32
// CHECK-NEXT:      scf.yield %2 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    "x.use"(%0, %1) : (i32, i32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
