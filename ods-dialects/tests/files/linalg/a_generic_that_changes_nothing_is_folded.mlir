// RUN: ods-opt %s --canonicalize --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --canonicalize --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file > /dev/null

func.func @f(%t: tensor<4x4xf32>) {
  %a = "demo.make"() : () -> tensor<4x4xf32>
  %y = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j, i)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%a : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4x4xf32>
  "demo.use"(%y) : (tensor<4x4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4x4xf32>) {
// CHECK-NEXT:    %0 = "demo.make"() : () -> tensor<4x4xf32>
// CHECK-NEXT:    "demo.use"(%0) : (tensor<4x4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%t: tensor<4x4xf32>) {
  %a = "demo.make"() : () -> tensor<4x4xf32>
  %y = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%a : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %out : f32
  } -> tensor<4x4xf32>
  "demo.use"(%y) : (tensor<4x4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4x4xf32>) {
// CHECK-NEXT:    %0 = "demo.make"() : () -> tensor<4x4xf32>
// CHECK-NEXT:    "demo.use"(%arg0) : (tensor<4x4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%t: tensor<4x4xf32>) {
  %a = "demo.make"() : () -> tensor<?x4xf32>
  %y = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%a : tensor<?x4xf32>) outs(%t : tensor<4x4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4x4xf32>
  "demo.use"(%y) : (tensor<4x4xf32>) -> ()
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4x4xf32>) {
// CHECK-NEXT:    %0 = "demo.make"() : () -> tensor<?x4xf32>
// CHECK-NEXT:    %cast = tensor.cast %0 : tensor<?x4xf32> to tensor<4x4xf32>
// CHECK-NEXT:    "demo.use"(%cast) : (tensor<4x4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%t: tensor<4x4xf32>) {
  %a = "demo.make"() : () -> tensor<?x5xf32>
  %y = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%a : tensor<?x5xf32>) outs(%t : tensor<4x4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4x4xf32>
  "demo.use"(%y) : (tensor<4x4xf32>) -> ()
  return
}

//      CHECK:#map = affine_map<(d0, d1) -> (d0, d1)>
// CHECK-NEXT:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4x4xf32>) {
// CHECK-NEXT:    %0 = "demo.make"() : () -> tensor<?x5xf32>
// CHECK-NEXT:    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%0 : tensor<?x5xf32>) outs(%arg0 : tensor<4x4xf32>) {
// CHECK-NEXT:    ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:      linalg.yield %in : f32
// CHECK-NEXT:    } -> tensor<4x4xf32>
// CHECK-NEXT:    "demo.use"(%1) : (tensor<4x4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%t: tensor<4x4xf32>) {
  %a = "demo.make"() : () -> tensor<4x4xf32, "other">
  %y = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%a : tensor<4x4xf32, "other">) outs(%t : tensor<4x4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4x4xf32>
  "demo.use"(%y) : (tensor<4x4xf32>) -> ()
  return
}

//      CHECK:#map = affine_map<(d0, d1) -> (d0, d1)>
// CHECK-NEXT:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4x4xf32>) {
// CHECK-NEXT:    %0 = "demo.make"() : () -> tensor<4x4xf32, "other">
// CHECK-NEXT:    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%0 : tensor<4x4xf32, "other">) outs(%arg0 : tensor<4x4xf32>) {
// CHECK-NEXT:    ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:      linalg.yield %in : f32
// CHECK-NEXT:    } -> tensor<4x4xf32>
// CHECK-NEXT:    "demo.use"(%1) : (tensor<4x4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%t: tensor<4x4xf32>) {
  %a = "demo.make"() : () -> tensor<4x4xf32>
  %y = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%a : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4x4xf32>
  "demo.use"(%y) : (tensor<4x4xf32>) -> ()
  return
}

//      CHECK:#map = affine_map<(d0, d1) -> (d1, d0)>
// CHECK-NEXT:#map1 = affine_map<(d0, d1) -> (d0, d1)>
// CHECK-NEXT:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4x4xf32>) {
// CHECK-NEXT:    %0 = "demo.make"() : () -> tensor<4x4xf32>
// CHECK-NEXT:    %1 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) {
// CHECK-NEXT:    ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:      linalg.yield %in : f32
// CHECK-NEXT:    } -> tensor<4x4xf32>
// CHECK-NEXT:    "demo.use"(%1) : (tensor<4x4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%t: tensor<4x4xf32>, %x: f32) {
  %a = "demo.make"() : () -> tensor<4x4xf32>
  %y = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%a : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<4x4xf32>
  "demo.use"(%y) : (tensor<4x4xf32>) -> ()
  return
}

//      CHECK:#map = affine_map<(d0, d1) -> (d0, d1)>
// CHECK-NEXT:module {
// CHECK-NEXT:  func.func @f(%arg0: tensor<4x4xf32>, %arg1: f32) {
// CHECK-NEXT:    %0 = "demo.make"() : () -> tensor<4x4xf32>
// CHECK-NEXT:    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) {
// CHECK-NEXT:    ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:      linalg.yield %arg1 : f32
// CHECK-NEXT:    } -> tensor<4x4xf32>
// CHECK-NEXT:    "demo.use"(%1) : (tensor<4x4xf32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%m: memref<4x4xf32>) {
  linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"], doc = "a copy"
  } ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) attrs = {note} {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func @f(%arg0: memref<4x4xf32>) {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

func.func @f(%m: memref<4x4xf32>) {
  %o = memref.alloc() : memref<4x4xf32> linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"], doc = "a copy"
  } ins(%o : memref<4x4xf32>) outs(%m : memref<4x4xf32>) attrs = {note} {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return
}

//      CHECK:#map = affine_map<(d0, d1) -> (d0, d1)>
// CHECK-NEXT:module {
// CHECK-NEXT:  func.func @f(%arg0: memref<4x4xf32>) {
// CHECK-NEXT:    %alloc = memref.alloc() : memref<4x4xf32>
// CHECK-NEXT:    linalg.generic {doc = "a copy", indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc : memref<4x4xf32>) outs(%arg0 : memref<4x4xf32>) attrs =  {note} {
// CHECK-NEXT:    ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:      linalg.yield %in : f32
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
