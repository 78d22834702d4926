// RUN: ods-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

// The loop's verifier asks for a constant that has yet to be verified.

func.func @f() {
  %0 = tensor.empty() : tensor<6xi8>
  // expected-error @+1 {{'tensor.expand_shape' op must have a result of the sizes [3, 2]}}
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [3, 2] : tensor<6xi8> into tensor<2x3xi8>
  return
}

// -----

func.func @f() {
  %0 = ub.poison : memref<?xi8>
  // expected-error @+1 {{'memref.expand_shape' op cannot have a negative output size}}
  %1 = memref.expand_shape %0 [[0, 1]] output_shape [-2, 3] : memref<?xi8> into memref<?x3xi8>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'arith.constant' op cannot be a signed or unsigned integer}}
  %0 = arith.constant 1 : si8
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'arith.constant' op must be an integer, a float, or the elements of a shaped type}}
  %0 = arith.constant "a" : i8
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{'arith.extsi' op must have a result wider than its operand, but goes from 'i32' to 'i32'}}
  %0 = arith.extsi %x : i32 to i32
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @+1 {{'arith.truncf' op must have a result narrower than its operand, but goes from 'f32' to 'f64'}}
  %0 = arith.truncf %f : f32 to f64
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{'arith.bitcast' op must have a result as wide as its operand, but goes from 'i32' to 'f64'}}
  %0 = arith.bitcast %x : i32 to f64
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{'arith.index_cast' op must go from an index to an integer, or back}}
  %0 = arith.index_cast %x : i32 to i64
  return
}

// -----

func.func @f(%t: tensor<4xi32>) {
  // expected-error @+1 {{'arith.sitofp' op cannot change the shape}}
  %0 = arith.sitofp %t : tensor<4xi32> to tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<4xi32>) {
  // expected-error @+1 {{'arith.sitofp' op must have vector or tensor operands and results of one kind and shape}}
  %0 = arith.sitofp %t : tensor<4xi32> to vector<4xf32>
  return
}

// -----

func.func @f() {
  %0 = ub.poison : tensor<*xi32>
  // expected-error @+1 {{'arith.sitofp' op cannot cast an unranked tensor}}
  %1 = arith.sitofp %0 : tensor<*xi32> to tensor<*xf32>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{'index.casts' op must go from an index to an integer, or back}}
  %0 = index.casts %n : index to index
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'complex.constant' op must have two numbers of the element type of 'complex<f64>'}}
  %0 = complex.constant [1.0] : complex<f64>
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{'complex.bitcast' op must go between a complex number and an integer or float of the same width}}
  %0 = complex.bitcast %x : i32 to complex<f32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'ub.poison' op attribute 'value' must be any attribute that describes poison, but is 1 : i64}}
  %0 = ub.poison <1> : i32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'func.call' op refers to @h, but there is no such function}}
  call @h() : () -> ()
  return
}

// -----

// expected-note @+1 {{the function is here}}
func.func private @g(i32)
func.func @f(%n: index) {
  // expected-error @+1 {{'func.call' op operand #0 is 'index', but @g declares 'i32'}}
  call @g(%n) : (index) -> ()
  return
}

// -----

// expected-note @+1 {{the function is here}}
func.func private @g(i32)
func.func @f() {
  // expected-error @+1 {{'func.constant' op result #0 is '() -> ()', but @g declares '(i32) -> ()'}}
  %0 = constant @g : () -> ()
  return
}

// -----

// expected-note @+1 {{the function is here}}
func.func @f(%x: i32) {
  // expected-error @+1 {{'func.return' op has 1 operands, but @f declares 0}}
  return %x : i32 ^next:
  return
}

// -----

func.func @f(%p: i1) {
  // expected-error @+1 {{'cf.cond_br' op must have a weight that is not zero}}
  cf.cond_br %p weights([0, 0]), ^a, ^a ^a:
  return
}

// -----

func.func @f(%x: i32, %p: i1) {
  // expected-error @+1 {{'scf.if' op has results, and so its region 'elseRegion' cannot be empty}}
  %0 = scf.if %p -> i32 { scf.yield %x : i32 }
  return
}

// -----

func.func @f(%x: i32, %p: i1) {
  // expected-error @+2 {{'scf.if' op passes 1 value from its region 'thenRegion' to its results, which take 0}}
  // expected-note @+1 {{they are passed here}}
  scf.if %p { scf.yield %x : i32 }
  return
}

// -----

func.func @f(%x: i32, %n: index) {
  // expected-error @+2 {{'scf.for' op passes 'index' as value #0 from its region 'region' to its region 'region', which takes 'i32'}}
  // expected-note @+1 {{they are passed here}}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 { scf.yield %n : index }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'scf.while' op must have regions that end in 'scf.condition' and in 'scf.yield'}}
  scf.while : () -> () { scf.yield } do { scf.yield }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{'scf.index_switch' op has the case 1 twice}}
  scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default {}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{'scf.parallel' op must have positive steps}}
  %c = arith.constant 0 : index scf.parallel (%i) = (%n) to (%n) step (%c) {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'x.y' op cannot stand in an 'scf.forall.in_parallel', as it writes no part of a shared tensor}}
  scf.forall (%i) in (2) { scf.forall.in_parallel { "x.y"() : () -> () } }
  return
}

// -----

func.func @f(%n: index) {
  scf.execute_region {
    cf.br ^b
  ^a: scf.parallel (%i) = (%n) to (%n) step (%c) {}
    scf.yield
  ^b:
    // expected-error @+1 {{'arith.constant' op needs the attribute 'value'}}
    %c = "arith.constant"() : () -> index cf.br ^a
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{'%i' is not defined}}
  scf.for %i = %n to %n step %i {}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{expected `=`, found `#0`}}
  scf.for %i#0 = %n to %n step %n {
  }
  return
}
