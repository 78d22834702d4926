// RUN: ods-opt %s --split-input-file --verify-diagnostics

func.func @f(%w: vector<2x4xf32>) {
  // expected-error @+1 {{'vector.reduction' op needs a vector of rank 0 or 1}}
  vector.reduction <add>, %w : vector<2x4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.reduction' op cannot combine values of type 'f32' with `xor`}}
  vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>) {
  // expected-error @+1 {{'vector.multi_reduction' op needs a result of the shape (2)}}
  vector.multi_reduction <add>, %w, %v [1] : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %z: vector<f32>) {
  // expected-error @+1 {{'vector.multi_reduction' op reduces every dimension, and so must give a scalar}}
  vector.multi_reduction <add>, %v, %z [0] : vector<4xf32> to vector<f32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %z: vector<f32>) {
  // expected-error @+1 {{'vector.scan' op must scan a dimension below 1}}
  vector.scan <add>, %v, %z {inclusive = true, reduction_dim = -1} : vector<4xf32>, vector<f32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>) {
  // expected-error @+1 {{'vector.scan' op needs an initial value shaped like the source without dimension 1}}
  vector.scan <add>, %w, %v {inclusive = true, reduction_dim = 1} : vector<2x4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>) {
  // expected-error @+1 {{'vector.outerproduct' op needs vectors of rank 1 as its factors}}
  vector.outerproduct %w, %v : vector<2x4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %z: vector<f32>) {
  // expected-error @+1 {{the first factor must be a vector of rank 1}}
  vector.outerproduct %z, %v : vector<f32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %s: vector<[4]xf32>) {
  // expected-error @+1 {{'vector.outerproduct' op cannot have scalable rows of a fixed length}}
  vector.outerproduct %s, %v : vector<[4]xf32>, vector<4xf32>
  return
}
