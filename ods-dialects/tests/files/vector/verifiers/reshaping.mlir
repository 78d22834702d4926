// RUN: ods-opt %s --split-input-file --verify-diagnostics

func.func @f(%w: vector<2x4xf32>) {
  // expected-error @+1 {{'vector.broadcast' op cannot lower the rank}}
  vector.broadcast %w : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.broadcast' op can only stretch dimensions of the fixed size 1}}
  vector.broadcast %v : vector<4xf32> to vector<[4]xf32>
  return
}

// -----

func.func @f(%t: tensor<8x8xf32>) {
  // expected-error @+1 {{'vector.broadcast' op needs a scalar or a vector as its source}}
  vector.broadcast %t : tensor<8x8xf32> to vector<8x8xf32>
  return
}

// -----

func.func @f(%w: vector<2x4xf32>) {
  // expected-error @+1 {{'vector.shape_cast' op must keep the number of elements, but has 8 and 4}}
  vector.shape_cast %w : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%s: vector<[4]xf32>) {
  // expected-error @+1 {{'vector.shape_cast' op must keep the number of scalable dimensions, but has 1 and 0}}
  vector.shape_cast %s : vector<[4]xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%w: vector<2x4xf32>) {
  // expected-error @+1 {{'vector.bitcast' op can only change the size of the last dimension}}
  vector.bitcast %w : vector<2x4xf32> to vector<4x2xf32>
  return
}

// -----

func.func @f(%z: vector<f32>) {
  // expected-error @+1 {{'vector.bitcast' op must keep the width of the last dimension, but has 32 and 16 bits}}
  vector.bitcast %z : vector<f32> to vector<f16>
  return
}

// -----

func.func @f(%w: vector<2x4xf32>) {
  // expected-error @+1 {{'vector.transpose' op must list each dimension below 2 once}}
  vector.transpose %w, [0, 0] : vector<2x4xf32> to vector<2x2xf32>
  return
}

// -----

func.func @f(%w: vector<2x4xf32>) {
  // expected-error @+1 {{'vector.transpose' op needs a result with the sizes of its operand in the listed order}}
  vector.transpose %w, [1, 0] : vector<2x4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.shuffle' op picks row 8, but has 8 rows}}
  vector.shuffle %v, %v [8] : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.shuffle' op must pick at least one row}}
  vector.shuffle %v, %v [] : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%w: vector<2x4xf32>) {
  %p0 = ub.poison : vector<2x2xf32>
  // expected-error @+1 {{'vector.shuffle' op needs vectors that differ in their first dimension only}}
  vector.shuffle %w, %p0 [0] : vector<2x4xf32>, vector<2x2xf32>
  return
}
