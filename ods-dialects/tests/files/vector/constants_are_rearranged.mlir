// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize=test-convergence --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f() {
  %c = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %d = arith.constant dense<[8, 9]> : vector<2xi8>
  %e = arith.constant 7 : i8
  %r = vector.extract %c[1] : vector<2xi8> from vector<2x2xi8>
  "x.use"(%r) : (vector<2xi8>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %cst = arith.constant dense<[3, 4]> : vector<2xi8>
// CHECK-NEXT:    "x.use"(%cst) : (vector<2xi8>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %c = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %d = arith.constant dense<[8, 9]> : vector<2xi8>
  %e = arith.constant 7 : i8
  %r = vector.insert %e, %c[1, 0] : i8 into vector<2x2xi8>
  "x.use"(%r) : (vector<2x2xi8>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %cst = arith.constant dense<{{\[\[}}1, 2], [7, 4]]> : vector<2x2xi8>
// CHECK-NEXT:    "x.use"(%cst) : (vector<2x2xi8>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %c = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %d = arith.constant dense<[8, 9]> : vector<2xi8>
  %e = arith.constant 7 : i8
  %r = vector.insert %d, %c[0] : vector<2xi8> into vector<2x2xi8>
  "x.use"(%r) : (vector<2x2xi8>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %cst = arith.constant dense<{{\[\[}}8, 9], [3, 4]]> : vector<2x2xi8>
// CHECK-NEXT:    "x.use"(%cst) : (vector<2x2xi8>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %c = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %d = arith.constant dense<[8, 9]> : vector<2xi8>
  %e = arith.constant 7 : i8
  %r = vector.shape_cast %c : vector<2x2xi8> to vector<4xi8>
  "x.use"(%r) : (vector<4xi8>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %cst = arith.constant dense<[1, 2, 3, 4]> : vector<4xi8>
// CHECK-NEXT:    "x.use"(%cst) : (vector<4xi8>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %c = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %d = arith.constant dense<[8, 9]> : vector<2xi8>
  %e = arith.constant 7 : i8
  %r = vector.broadcast %e : i8 to vector<[4]xi8>
  "x.use"(%r) : (vector<[4]xi8>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %cst = arith.constant dense<7> : vector<[4]xi8>
// CHECK-NEXT:    "x.use"(%cst) : (vector<[4]xi8>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %c = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %d = arith.constant dense<[8, 9]> : vector<2xi8>
  %e = arith.constant 7 : i8
  %r = vector.from_elements %e, %e : vector<2xi8>
  "x.use"(%r) : (vector<2xi8>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %cst = arith.constant dense<7> : vector<2xi8>
// CHECK-NEXT:    "x.use"(%cst) : (vector<2xi8>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %c = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %d = arith.constant dense<[8, 9]> : vector<2xi8>
  %e = arith.constant 7 : i8
  %r = vector.shuffle %c, %c [3, 0] : vector<2x2xi8>, vector<2x2xi8>
  "x.use"(%r) : (vector<2x2xi8>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %cst = arith.constant dense<{{\[\[}}3, 4], [1, 2]]> : vector<2x2xi8>
// CHECK-NEXT:    "x.use"(%cst) : (vector<2x2xi8>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %c = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %d = arith.constant dense<[8, 9]> : vector<2xi8>
  %e = arith.constant 7 : i8
  %r = vector.extract_strided_slice %c {offsets = [0, 1], sizes = [2, 1], strides = [1, 1]} : vector<2x2xi8> to vector<2x1xi8>
  "x.use"(%r) : (vector<2x1xi8>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %cst = arith.constant dense<{{\[\[}}2], [4]]> : vector<2x1xi8>
// CHECK-NEXT:    "x.use"(%cst) : (vector<2x1xi8>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %c = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %d = arith.constant dense<[8, 9]> : vector<2xi8>
  %e = arith.constant 7 : i8
  %r = vector.insert_strided_slice %d, %c {offsets = [1, 0], strides = [1]} : vector<2xi8> into vector<2x2xi8>
  "x.use"(%r) : (vector<2x2xi8>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %cst = arith.constant dense<{{\[\[}}1, 2], [8, 9]]> : vector<2x2xi8>
// CHECK-NEXT:    "x.use"(%cst) : (vector<2x2xi8>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %c = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %d = arith.constant dense<[8, 9]> : vector<2xi8>
  %e = arith.constant 7 : i8
  %r = vector.constant_mask [4] : vector<[4]xi1>
  "x.use"(%r) : (vector<[4]xi1>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %cst = arith.constant dense<true> : vector<[4]xi1>
// CHECK-NEXT:    "x.use"(%cst) : (vector<[4]xi1>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f() {
  %c = arith.constant dense<1> : vector<4xi8>
  %r = vector.bitcast %c : vector<4xi8> to vector<2xi16>
  "x.use"(%r) : (vector<2xi16>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %cst = arith.constant dense<257> : vector<2xi16>
// CHECK-NEXT:    "x.use"(%cst) : (vector<2xi16>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%v: vector<4xf32>) {
  %r = vector.extract %v[-1] : f32 from vector<4xf32>
  "x.use"(%r) : (f32) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: vector<4xf32>) {
// CHECK-NEXT:    %0 = ub.poison : f32
// CHECK-NEXT:    "x.use"(%0) : (f32) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
