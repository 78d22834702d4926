// RUN: ods-opt %s --split-input-file --verify-diagnostics

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{'linalg.generic' op needs a size of 7 in dimension 0 of operand #0, but has 4}}
  linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i + j, j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"], doc = "a copy"
  } ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) attrs = {note} {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{'linalg.generic' op would reach before the start of dimension 0 of operand #0}}
  linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (2 - i, j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"], doc = "a copy"
  } ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) attrs = {note} {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{'linalg.generic' op needs 2 results of indexing map #0, as its operand has that rank}}
  linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"], doc = "a copy"
  } ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) attrs = {note} {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"], doc = "a copy"
  } ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) attrs = {note} {
  ^bb0(%in: f32, %out: f32):
    // expected-error @+1 {{'linalg.yield' op has 0 values for 1 outputs}}
    linalg.yield
  }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"], doc = "a copy"
  } ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) attrs = {note} {
  ^bb0(%in: f32, %out: f32):
    // expected-error @+1 {{'linalg.index' op asks for loop #2, but there are 2}}
    %n = linalg.index 2 : index
    linalg.yield %in : f32
  }
  return
}

// -----

func.func @f(%t: tensor<4x4xf32>, %m: memref<4x4xf32>) {
  // expected-error @+1 {{'linalg.generic' op must work either on tensors or on memrefs}}
  linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"], doc = "a copy"
  } ins(%t : tensor<4x4xf32>) outs(%m : memref<4x4xf32>) attrs = {note} {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return
}

// -----

func.func @f(%t: tensor<4x4xf32>, %v: tensor<4xf32>) {
  // expected-error @+1 {{'linalg.contract' op has loop #1 in one input only, and so needs it in its output}}
  %c = linalg.contract
  indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>]
  ins(%t, %v : tensor<4x4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4x4xf32>, %v: tensor<4xf32>) {
  // expected-error @+1 {{'linalg.reduce' op needs distinct dimensions below 2}}
  %reduced = linalg.reduce { arith.addf } ins(%t : tensor<4x4xf32>) outs(%v : tensor<4xf32>) dimensions = [2]  {note}
  return
}

// -----

func.func @f(%t: tensor<4x4xf32>) {
  // expected-error @+1 {{'linalg.transpose' op needs a permutation of the 2 dimensions of its input}}
  %transposed = linalg.transpose ins(%t : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) permutation = [1, 1]  {note}
  return
}

// -----

func.func @f(%t: tensor<4x4xf32>) {
  // expected-error @+1 {{'linalg.transpose' op needs a permutation of the 2 dimensions of its input}}
  %transposed = linalg.transpose ins(%t : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) permutation = [-1, 0]  {note}
  return
}

// -----

func.func @f(%t: tensor<4x4xf32>, %x: f32, %p: tensor<2x2x2x2xf32>) {
  // expected-error @+1 {{'linalg.pack' op needs a permutation of 2 dimensions in `outer_dims_perm`}}
  %pack = linalg.pack %t padding_value(%x : f32) outer_dims_perm = [1, 1] inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %p : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
  return
}

// -----

func.func @f(%t: tensor<4x4xf32>, %p: tensor<2x2x2x2xf32>) {
  // expected-error @+1 {{'linalg.unpack' op needs distinct dimensions below 2 in `inner_dims_pos`}}
  %unpack = linalg.unpack %p inner_dims_pos = [1, 1] inner_tiles = [2, 2] into %t : tensor<2x2x2x2xf32> -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  %o = tensor.empty() : tensor<5xf32>
  // expected-error @+1 {{'linalg.exp' op needs a size of 4 in dimension 0 of operand #1, but has 5}}
  %e = linalg.exp ins(%v : tensor<4xf32>) outs(%o : tensor<5xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<4x4xf32>, %p: tensor<2x2x2x2xf32>) {
  // expected-error @+1 {{'linalg.unpack' op cannot have a tile of size zero}}
  %unpack = linalg.unpack %p inner_dims_pos = [0, 1] inner_tiles = [2, 0] into %t : tensor<2x2x2x2xf32> -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%t: tensor<4x4xf32>, %p: tensor<2x2x2x2xf32>) {
  // expected-error @+1 {{'linalg.unpack' op needs a packed tensor of the sizes [1, 2, 4, 2]}}
  %unpack = linalg.unpack %p inner_dims_pos = [0, 1] inner_tiles = [4, 2] into %t : tensor<2x2x2x2xf32> -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%t: tensor<4x4xf32>) {
  // expected-error @+1 {{'linalg.softmax' op has no dimension 2 in its input}}
  %0 = linalg.softmax dimension(2) ins(%t : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%r: tensor<?x3x3x?xf32>, %s: tensor<?x?x?x?xf32>) {
  // expected-error @+1 {{'linalg.winograd_filter_transform' op needs a filter of 5 by 5, or one with a side of 1}}
  %3 = linalg.winograd_filter_transform fmr(F_2_5) ins(%r : tensor<?x3x3x?xf32>) outs(%s : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @f(%s: tensor<?x?x?x?xf32>) {
  // expected-error @+1 {{'linalg.conv_2d_nhwc_hwcf' op cannot have a stride or a dilation of zero}}
  %6 = linalg.conv_2d_nhwc_hwcf {strides = dense<0> : tensor<2xi64>} ins(%s, %s : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%s : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @+1 {{'linalg.elementwise' op needs 2 inputs and one output}}
  %2 = linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%k: tensor<4xi1>) {
  // expected-error @+1 {{'linalg.exp' op cannot compute `exp` of 'i1'}}
  %e = linalg.exp ins(%k : tensor<4xi1>) outs(%k : tensor<4xi1>) -> tensor<4xi1>
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{'linalg.copy' op has the attribute 'linalg.note', which `linalg` does not define}}
  linalg.copy {linalg.note} ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}
