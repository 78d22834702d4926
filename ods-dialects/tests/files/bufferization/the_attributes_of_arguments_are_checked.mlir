// RUN: ods-opt %s --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --split-input-file --verify-diagnostics --mlir-print-debuginfo \
// RUN:   | ods-opt --split-input-file > /dev/null

func.func @f(%t: tensor<4xf32> {bufferization.writable = false}) {
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4xf32> {bufferization.writable = false}) {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%t: tensor<4xf32> {bufferization.access = "read-write"}) {
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4xf32> {bufferization.access = "read-write"}) {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%t: tensor<4xf32> {bufferization.buffer_layout = strided<[2]>}) {
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4xf32> {bufferization.buffer_layout = strided<[2]>}) {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

// expected-error @+1 {{'func.func' op needs a boolean as 'bufferization.writable' of argument #0}}
func.func @f(%t: tensor<4xf32> {bufferization.writable = 1}) {
  return
}

// -----

// expected-error @+1 {{'func.func' op needs "none", "read", "write" or "read-write" as 'bufferization.access' of argument #0}}
func.func @f(%t: tensor<4xf32> {bufferization.access = "all"}) {
  return
}

// -----

// expected-error @+1 {{'func.func' op needs the layout of a memref as 'bufferization.buffer_layout' of argument #0}}
func.func @f(%t: tensor<4xf32> {bufferization.buffer_layout = 2}) {
  return
}

// -----

// expected-error @+1 {{'func.func' op has the attribute 'bufferization.unknown', which its dialect does not define for arguments}}
func.func @f(%t: tensor<4xf32> {bufferization.unknown}) {
  return
}

// -----

// expected-error @+1 {{'func.func' op has no body, and so cannot give argument #0 'bufferization.writable'}}
func.func private @f(tensor<4xf32> {bufferization.writable = true})
