// RUN: ods-opt %s --split-input-file --verify-diagnostics

func.func @f(%v: vector<4xf32>) {
  %p0 = ub.poison : f32
  // expected-error @+1 {{'vector.contract' op needs 3 indexing maps, but has 2}}
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = ["reduction"]} %v, %v, %p0 : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  %p0 = ub.poison : f32
  // expected-error @+1 {{'vector.contract' op needs map #2 to have 1 dimensions, no symbols and 0 results}}
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = ["reduction"]} %v, %v, %p0 : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  %p0 = ub.poison : f32
  // expected-error @+1 {{'vector.contract' op needs each result of map #0 to be another loop}}
  vector.contract {indexing_maps = [affine_map<(k) -> (k + 1)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v, %v, %p0 : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  %p0 = ub.poison : vector<4xf32>
  // expected-error @+1 {{'vector.contract' op needs a reduction that runs along both factors}}
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = ["parallel"]} %v, %v, %p0 : vector<4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  %p0 = ub.poison : vector<2xf32>
  // expected-error @+1 {{'vector.contract' op runs one loop along dimensions of the sizes 4 and 2}}
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = ["reduction"]} %v, %v, %p0 : vector<4xf32>, vector<4xf32> into vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  %p0 = ub.poison : vector<f32>
  // expected-error @+1 {{'vector.contract' op contracts every dimension, and so must give a scalar}}
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v, %v, %p0 : vector<4xf32>, vector<4xf32> into vector<f32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  %p0 = ub.poison : f32
  // expected-error @+1 {{an iterator type is "parallel" or "reduction"}}
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["window"]} %v, %v, %p0 : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  %p0 = ub.poison : f32
  // expected-error @+1 {{'iterator_types' must be an array whose members are each a string}}
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = [1]} %v, %v, %p0 : vector<4xf32>, vector<4xf32> into f32
  return
}
