// RUN: ods-opt %s --split-input-file --verify-diagnostics

func.func @f(%i: index, %m: memref<8x8xf32>) {
  // expected-error @+1 {{'vector.load' op needs as many indices as the rank, 2, but has 1}}
  vector.load %m[%i] : memref<8x8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%i: index, %m: memref<8x8xf32>) {
  // expected-error @+1 {{'vector.load' op needs a memref of its vector's type, or of that vector's elements}}
  vector.load %m[%i, %i] : memref<8x8xf32>, vector<4xi32>
  return
}

// -----

func.func @f(%i: index, %m: memref<8x8xf32>) {
  // expected-error @+1 {{'vector.load' op needs a memref of at least the rank of its vector}}
  vector.load %m[%i, %i] : memref<8x8xf32>, vector<1x1x1xf32>
  return
}

// -----

func.func @f(%i: index, %v: vector<4xf32>) {
  %p0 = ub.poison : memref<8xf32, strided<[2]>>
  // expected-error @+1 {{'vector.store' op needs a memref whose last stride is 1}}
  vector.store %v, %p0[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----

func.func @f(%i: index, %w: vector<2x4xf32>, %k: vector<4xi1>, %m: memref<8x8xf32>) {
  // expected-error @+1 {{'vector.compressstore' op needs a mask as long as its vector}}
  vector.compressstore %m[%i, %i], %k, %w : memref<8x8xf32>, vector<4xi1>, vector<2x4xf32>
  return
}

// -----

func.func @f(%m: memref<8x8xf32>) {
  // expected-error @+1 {{'vector.type_cast' op must keep the sizes of the memref followed by those of its elements}}
  vector.type_cast %m : memref<8x8xf32> to memref<vector<64xf32>>
  return
}

// -----

func.func @f(%m: memref<8x8xf32>) {
  // expected-error @+1 {{'vector.type_cast' op must keep the memory space}}
  vector.type_cast %m : memref<8x8xf32> to memref<vector<8x8xf32>, 1>
  return
}

// -----

func.func @f(%i: index, %x: f32, %m: memref<8x8xf32>) {
  // expected-error @+1 {{'vector<1x1x1xf32>' does not lie along the trailing dimensions of 'memref<8x8xf32>'}}
  vector.transfer_read %m[%i, %i], %x : memref<8x8xf32>, vector<1x1x1xf32>
  return
}

// -----

func.func @f(%m: memref<8x8xf32>) {
  // expected-error @+1 {{'vector.type_cast' op needs a result with the default layout}}
  vector.type_cast %m : memref<8x8xf32> to memref<8x8xf32, strided<[8, 1]>>
  return
}

// -----

func.func @f(%i: index, %x: f32, %v: vector<4xf32>) {
  // expected-error @+1 {{a transfer is between a vector and a ranked memref or tensor}}
  vector.transfer_read %v[%i], %x : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%i: index, %x: f32, %m: memref<8x8xf32>) {
  // expected-error @+1 {{'vector.transfer_read' op needs rows of a multiple of 32 bits, but has 24}}
  vector.transfer_read %m[%i, %i], %x : memref<8x8xf32>, vector<3xi8>
  return
}

// -----

func.func @f(%i: index, %x: f32, %m: memref<8x8xf32>) {
  // expected-error @+1 {{expected a value, such as `%x`, found `:`}}
  vector.transfer_read %m[%i, %i], %x, : memref<8x8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%i: index, %x: f32, %m: memref<8x8xf32>) {
  // expected-error @+1 {{'vector.transfer_read' op needs 1 flags in 'in_bounds', but has 0}}
  vector.transfer_read %m[%i, %i], %x {in_bounds = []} : memref<8x8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%i: index, %x: f32, %m: memref<8x8xf32>) {
  // expected-error @+1 {{'permutation_map' must be an affine map}}
  vector.transfer_read %m[%i, %i], %x {permutation_map = 1} : memref<8x8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%i: index, %x: f32, %m: memref<8x8xf32>) {
  // expected-error @+1 {{'vector.transfer_read' op needs each result of its permutation map to be 0 or another dimension}}
  vector.transfer_read %m[%i, %i], %x {permutation_map = affine_map<(i, j) -> (i, i)>} : memref<8x8xf32>, vector<2x4xf32>
  return
}

// -----

func.func @f(%i: index, %v: vector<4xf32>, %m: memref<8x8xf32>) {
  // expected-error @+1 {{'vector.transfer_write' op cannot broadcast a dimension}}
  vector.transfer_write %v, %m[%i, %i] {permutation_map = affine_map<(i, j) -> (0)>} : vector<4xf32>, memref<8x8xf32>
  return
}

// -----

func.func @f(%i: index, %v: vector<4xf32>, %m: memref<8x8xf32>) {
  // expected-error @+1 {{'vector.transfer_write' op cannot have the attribute 'masked', whose opposite is 'in_bounds'}}
  vector.transfer_write %v, %m[%i, %i] {masked} : vector<4xf32>, memref<8x8xf32>
  return
}
