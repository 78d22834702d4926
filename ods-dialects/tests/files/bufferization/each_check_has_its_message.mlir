// RUN: ods-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{'bufferization.alloc_tensor' op needs one size for each `?` of its result, 1, but has 0}}
  %0 = bufferization.alloc_tensor() : tensor<?xf32>
  return
}

// -----

func.func @f(%n: index, %t: tensor<4xf32>) {
  // expected-error @+1 {{'bufferization.alloc_tensor' op takes no sizes if it copies a tensor}}
  %0 = bufferization.alloc_tensor(%n) copy(%t) : tensor<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{'bufferization.to_tensor' op cannot keep a 'tensor<?xf32>' in a 'memref<4xf32>'}}
  %0 = bufferization.to_tensor %m : memref<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{'bufferization.to_buffer' op must keep the element type, but has 'i32' and 'f32'}}
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xi32>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{'bufferization.to_buffer' op operand 'tensor' must be a tensor, or a type like one, but is 'index'}}
  %0 = bufferization.to_buffer %n : index to memref<4xi32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>) {
  // expected-error @+1 {{'bufferization.materialize_in_destination' op must be `writable`, as its destination is a memref}}
  bufferization.materialize_in_destination %t in %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{'bufferization.materialize_in_destination' op must have one result for each tensor that it is given for an output, and of its type}}
  bufferization.materialize_in_destination %t in %t : (tensor<4xf32>, tensor<4xf32>) -> ()
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{'bufferization.materialize_in_destination' op can be `restrict` or `writable` only if its destination is a memref}}
  %0 = bufferization.materialize_in_destination %t in restrict %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  %0 = tensor.empty() : tensor<3xf32>
  // expected-error @+1 {{'bufferization.materialize_in_destination' op cannot put a 'tensor<3xf32>' in a 'memref<4xf32>'}}
  bufferization.materialize_in_destination %0 in writable %m : (tensor<3xf32>, memref<4xf32>) -> ()
  return
}

// -----

func.func @f(%p: i1, %m: memref<4xf32>) {
  // expected-error @+1 {{'bufferization.dealloc' op has 2 conditions for 1 memrefs}}
  bufferization.dealloc (%m : memref<4xf32>) if (%p, %p)
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{'arith.addi' op has the attribute 'bufferization.manual_deallocation', but neither allocates nor frees}}
  %0 = arith.addi %n, %n {bufferization.manual_deallocation} : index
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{'arith.addi' op has the attribute 'bufferization.writable', which its dialect does not define for ops}}
  %0 = arith.addi %n, %n {bufferization.writable = true} : index
  return
}
