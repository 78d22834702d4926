// RUN: ods-opt %s --split-input-file --verify-diagnostics

// What defines the subscript has yet to be verified.

func.func @f(%n: index) {
  // expected-error @+1 {{'affine.apply' op needs a map with one result, but it has 2}}
  %0 = affine.apply affine_map<(d0) -> (d0, d0)>(%n)
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{expected values for 1 dimensions and 0 symbols, found 0 and 1}}
  %0 = affine.apply affine_map<(d0) -> (d0)>()[%n]
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{'affine.min' op needs a map with at least one result}}
  %0 = affine.min affine_map<(d0) -> ()>(%n)
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{'affine.max' op needs one value for each dimension and symbol, 1, but has 2}}
  %0 = affine.max affine_map<(d0) -> (d0)>(%n, %n)
  return
}

// -----

func.func @f(%n: index, %m: memref<?xf32>) {
  // expected-error @+1 {{'affine.load' op needs as many subscripts as the rank, 1, but has 2}}
  %0 = affine.load %m[%n, %n] : memref<?xf32>
  return
}

// -----

func.func @f(%n: index, %k: index, %m: memref<?xf32>) {
  // expected-error @+1 {{this is not affine: one side of `*` must use no dimension}}
  %0 = affine.load %m[%n * %k] : memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>) {
  // expected-error @+1 {{expected an affine expression, found `d0`}}
  %0 = affine.load %m[d0] : memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>) {
  // expected-error @+1 {{'affine.vector_load' op must keep the element type, but has 'f32' and 'i8'}}
  %0 = affine.vector_load %m[0] : memref<?xf32>, vector<2xi8>
  return
}

// -----

func.func @f(%m: memref<?xf32>) {
  // expected-error @+1 {{'affine.prefetch' op needs as many subscripts as the rank, 1, but has 0}}
  affine.prefetch %m[], read, locality<0>, data : memref<?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected a positive integer as the step}}
  affine.for %i = 0 to 4 step -1 {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected `min` before a bound with several results}}
  affine.for %i = 0 to affine_map<() -> (1, 2)>() {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'affine.for' op needs at least one result in its lower bound}}
  affine.for %i = affine_map<() -> ()>() to 2 {}
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+2 {{'affine.for' op passes 1 value from its region 'region' to its region 'region', which takes 0}}
  // expected-note @+1 {{they are passed here}}
  affine.for %i = 0 to 4 { affine.yield %x : f32 }
  return
}

// -----

func.func @f() {
  // expected-error @+2 {{'affine.for' op uses a value as a symbol that is not known to be a fixed index in its affine scope}}
  // expected-note @+1 {{it is defined here}}
  affine.for %i = 0 to 4 { affine.for %j = 0 to %i {} }
  return
}

// -----

func.func @f() {
  // expected-error @+2 {{'affine.apply' op uses a value as a symbol that varies with an affine loop; make it a dimension}}
  // expected-note @+1 {{it is defined here}}
  affine.for %i = 0 to 4 { %0 = affine.apply affine_map<()[s0] -> (s0)>()[%i] }
  return
}

// -----

func.func @f(%n: index, %m: memref<?xf32>) {
  // expected-error @+2 {{'affine.load' op uses a value as a dimension that is neither a symbol nor an affine function of affine loop counters}}
  // expected-note @+1 {{it is defined here}}
  scf.for %i = %n to %n step %n { %0 = affine.load %m[%i] : memref<?xf32> }
  return
}

// -----

func.func @f(%n: index, %m: memref<?xf32>) {
  // expected-error @+2 {{'affine.dma_wait' op uses a value as a dimension that is neither a symbol nor an affine function of affine loop counters}}
  // expected-note @+1 {{it is defined here}}
  scf.for %i = %n to %n step %n { affine.dma_wait %m[%i], %n : memref<?xf32> }
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{'affine.if' op has results, and so its region 'elseRegion' cannot be empty}}
  %0 = affine.if affine_set<() : (0 == 0)>() -> f32 { affine.yield %x : f32 }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'affine.parallel' op has 2 lower bounds for 1 counters}}
  affine.parallel (%i) = (0, 0) to (4) {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'affine.parallel' op needs at least one expression in each upper bound}}
  affine.parallel (%i) = (0) to (min()) {}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{expected constants as the steps}}
  affine.parallel (%i) = (0) to (4) step (%n) {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'affine.parallel' op has 1 reductions for 0 results}}
  affine.parallel (%i) = (0) to (4) reduce ("addf") {}
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{'affine.parallel' op must yield one value for each of its results, and of its type}}
  affine.parallel (%i) = (0) to (4) { affine.yield %x : f32 }
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{'affine.parallel' op cannot reduce 'f32' with `addi`}}
  %0 = affine.parallel () = () to () reduce ("addi") -> f32 { affine.yield %x : f32 }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{'affine.delinearize_index' op must have positive sizes}}
  %0 = affine.delinearize_index %n into (0) : index
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{'affine.linearize_index' op has 2 sizes for 1 indices; only the first index may go without}}
  %0 = affine.linearize_index [%n] by (2, 3) : index
  return
}

// -----

func.func @f(%n: index, %m: memref<?xf32>) {
  // expected-error @+1 {{'affine.dma_start' op takes nothing after its count, or two indices for a stride}}
  affine.dma_start %m[0], %m[0], %m[0], %n, %n : memref<?xf32>, memref<?xf32>, memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>) {
  scf.execute_region {
    cf.br ^b
  ^a:
    // expected-error @+1 {{'affine.load' op uses a value as a dimension that is neither a symbol nor an affine function of affine loop counters}}
    %0 = affine.load %m[%d] : memref<?xf32>
    scf.yield
  ^b:
    // expected-note @+1 {{it is defined here}}
    %d = "arith.divsi"() : () -> index cf.br ^a
  }
  return
}
