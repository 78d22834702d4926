// RUN: ods-opt %s --inline --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --inline --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --split-input-file > /dev/null

// The callee is canonicalized first, which makes its argument a symbol.

func.func private @g(%a: index, %x: f32, %m: memref<?xf32>) {
  affine.store %x, %m[%a] : memref<?xf32>
  return
}
func.func @f(%n: index, %x: f32, %m: memref<?xf32>) {
  affine.for %i = 0 to 4 { func.call @g(%n, %x, %m) : (index, f32, memref<?xf32>) -> () }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: f32, %arg2: memref<?xf32>) {
// CHECK-NEXT:    affine.for %arg3 = 0 to 4 {
// CHECK-NEXT:      affine.store %arg1, %arg2[symbol(%arg0)] : memref<?xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func private @g(%a: index, %x: f32, %m: memref<?xf32>) {
  affine.store %x, %m[symbol(%a)] : memref<?xf32>
  return
}
func.func @f(%x: f32, %m: memref<?xf32>) {
  affine.for %i = 0 to 4 { func.call @g(%i, %x, %m) : (index, f32, memref<?xf32>) -> () }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func private @g(%arg0: index, %arg1: f32, %arg2: memref<?xf32>) {
// CHECK-NEXT:    affine.store %arg1, %arg2[symbol(%arg0)] : memref<?xf32>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func @f(%arg0: f32, %arg1: memref<?xf32>) {
// CHECK-NEXT:    affine.for %arg2 = 0 to 4 {
// CHECK-NEXT:      func.call @g(%arg2, %arg0, %arg1) : (index, f32, memref<?xf32>) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func private @g(%a: index, %x: f32, %m: memref<?xf32>) {
  affine.store %x, %m[%a] : memref<?xf32>
  return
}
func.func @f(%n: index, %k: index, %x: f32, %m: memref<?xf32>) {
  scf.for %i = %n to %k step %k { func.call @g(%n, %x, %m) : (index, f32, memref<?xf32>) -> () }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func private @g(%arg0: index, %arg1: f32, %arg2: memref<?xf32>) {
// CHECK-NEXT:    affine.store %arg1, %arg2[symbol(%arg0)] : memref<?xf32>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: index, %arg2: f32, %arg3: memref<?xf32>) {
// CHECK-NEXT:    scf.for %arg4 = %arg0 to %arg1 step %arg1 {
// CHECK-NEXT:      func.call @g(%arg0, %arg2, %arg3) : (index, f32, memref<?xf32>) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func private @g(%a: index, %x: f32, %m: memref<?xf32>) {
  %b = arith.divui %a, %a : index affine.store %x, %m[%b] : memref<?xf32>
  return
}
func.func @f(%n: index, %x: f32, %m: memref<?xf32>) {
  affine.for %i = 0 to 4 { func.call @g(%n, %x, %m) : (index, f32, memref<?xf32>) -> () }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func private @g(%arg0: index, %arg1: f32, %arg2: memref<?xf32>) {
// CHECK-NEXT:    %0 = arith.divui %arg0, %arg0 : index
// CHECK-NEXT:    affine.store %arg1, %arg2[symbol(%0)] : memref<?xf32>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: f32, %arg2: memref<?xf32>) {
// CHECK-NEXT:    affine.for %arg3 = 0 to 4 {
// CHECK-NEXT:      func.call @g(%arg0, %arg1, %arg2) : (index, f32, memref<?xf32>) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func private @g(%a: index, %x: f32, %m: memref<?xf32>) {
  memref.store %x, %m[%a] : memref<?xf32>
  return
}
func.func @f(%n: index, %x: f32, %m: memref<?xf32>) {
  affine.for %i = 0 to 4 { func.call @g(%n, %x, %m) : (index, f32, memref<?xf32>) -> () }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func private @g(%arg0: index, %arg1: f32, %arg2: memref<?xf32>) {
// CHECK-NEXT:    memref.store %arg1, %arg2[%arg0] : memref<?xf32>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func @f(%arg0: index, %arg1: f32, %arg2: memref<?xf32>) {
// CHECK-NEXT:    affine.for %arg3 = 0 to 4 {
// CHECK-NEXT:      func.call @g(%arg0, %arg1, %arg2) : (index, f32, memref<?xf32>) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
