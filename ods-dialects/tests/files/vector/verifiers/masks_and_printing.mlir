// RUN: ods-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{'vector.constant_mask' op cannot set 5 lanes of 4}}
  vector.constant_mask [5] : vector<4xi1>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'vector.constant_mask' op must set all or none of a scalable dimension}}
  vector.constant_mask [2] : vector<[4]xi1>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'vector.constant_mask' op must have only sizes of 0 if it has one}}
  vector.constant_mask [0, 1] : vector<2x4xi1>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'vector.create_mask' op needs 1 sizes, but has 0}}
  vector.create_mask : vector<i1>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %k: vector<4xi1>) {
  // expected-error @+1 {{'vector.mask' op cannot mask 'arith.addf'}}
  vector.mask %k { arith.addf %v, %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @f(%k: vector<4xi1>) {
  // expected-error @+1 {{'vector.mask' op can only mask one op}}
  vector.mask %k { vector.print vector.print } : vector<4xi1>
  return
}

// -----

func.func @f(%k: vector<4xi1>) {
  // expected-error @+1 {{'vector.mask' op yields 0 values for 1 results}}
  vector.mask %k { vector.yield } : vector<4xi1> -> f32
  return
}

// -----

func.func @f(%s: vector<[4]xf32>, %k: vector<4xi1>) {
  // expected-error @+1 {{'vector.mask' op needs a mask of type 'vector<[4]xi1>'}}
  vector.mask %k { vector.reduction <add>, %s : vector<[4]xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @f(%v: vector<4xf32>, %k: vector<4xi1>) {
  // expected-error @+1 {{'vector.mask' op must have the result types of the op that it masks}}
  vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> i32
  return
}

// -----

func.func @f(%x: f32, %v: vector<4xf32>, %k: vector<4xi1>) {
  // expected-error @+1 {{'vector.mask' op cannot have a passthru for 'vector.reduction'}}
  vector.mask %k, %x { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @f(%x: f32, %k: vector<4xi1>) {
  // expected-error @+1 {{a mask with a passthru needs a result}}
  vector.mask %k, %x { } : vector<4xi1>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{'vector.print' op cannot add a value or punctuation to a string}}
  vector.print %x : f32 str "a"
  return
}
