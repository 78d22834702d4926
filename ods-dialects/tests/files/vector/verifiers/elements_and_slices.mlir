// RUN: ods-opt %s --split-input-file --verify-diagnostics

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.extract' op has the index 4 in a dimension of size 4}}
  vector.extract %v[4] : f32 from vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.extract' op has more indices than the rank, 1}}
  vector.extract %v[0, 0] : f32 from vector<4xf32>
  return
}

// -----

func.func @f(%z: vector<f32>) {
  // expected-error @+1 {{'vector.extract' op needs a scalar in place of a vector of rank 0}}
  vector.extract %z[] : vector<f32> from vector<f32>
  return
}

// -----

func.func @f(%w: vector<2x4xf32>) {
  // expected-error @+1 {{'vector.extract' op needs a result of the shape (4)}}
  vector.extract %w[0] : vector<[4]xf32> from vector<2x4xf32>
  return
}

// -----

func.func @f(%x: f32, %w: vector<2x4xf32>) {
  // expected-error @+1 {{'vector.insert' op needs a value of rank 1 for this position, but has one of rank 0}}
  vector.insert %x, %w[0] : f32 into vector<2x4xf32>
  return
}

// -----

func.func @f(%x: f32, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.insert' op has the index -2 in a dimension of size 4}}
  vector.insert %x, %v[-2] : f32 into vector<4xf32>
  return
}

// -----

func.func @f() {
  %p0 = ub.poison : vector<99999999999xf32>
  // expected-error @+1 {{'vector.to_elements' has no type for 'elements' where 'source' is 'vector<99999999999xf32>'}}
  vector.to_elements %p0 : vector<99999999999xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.extract_strided_slice' op cannot have 2 elements at 3 in a dimension of size 4}}
  vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.extract_strided_slice' op needs strides of 1}}
  vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [2]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%s: vector<[4]xf32>) {
  // expected-error @+1 {{'vector.extract_strided_slice' op must take a scalable dimension whole}}
  vector.extract_strided_slice %s {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xf32> to vector<[2]xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>) {
  // expected-error @+1 {{'vector.insert_strided_slice' op needs 2 offsets, but has 1}}
  vector.insert_strided_slice %v, %w {offsets = [0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>) {
  // expected-error @+1 {{'vector.insert_strided_slice' op cannot insert a vector of a higher rank than its destination}}
  vector.insert_strided_slice %w, %v {offsets = [0], strides = [1, 1]} : vector<2x4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %s: vector<[4]xf32>) {
  // expected-error @+1 {{'vector.insert_strided_slice' op needs dimension 0 to scale in both or neither}}
  vector.insert_strided_slice %v, %s {offsets = [0], strides = [1]} : vector<4xf32> into vector<[4]xf32>
  return
}

// -----

func.func @f(%s: vector<[4]xf32>) {
  // expected-error @+1 {{'vector.scalable.extract' op needs a position that is a multiple of 4}}
  vector.scalable.extract %s[2] : vector<4xf32> from vector<[4]xf32>
  return
}
