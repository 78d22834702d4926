// RUN: ods-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect --split-input-file | FileCheck %s --match-full-lines --strict-whitespace

// An op with two regions cannot be a symbol table, so the callee is known to be missing.

"far.unit"() ({
  func.func private @g()
  func.func @f() {
    call @g() : () -> ()
    return
  }
}) : () -> ()

//      CHECK:module {
// CHECK-NEXT:  "far.unit"() ({
// CHECK-NEXT:    func.func private @g()
// CHECK-NEXT:    func.func @f() {
// CHECK-NEXT:      call @g() : () -> ()
// CHECK-NEXT:      return
// CHECK-NEXT:    }
// CHECK-NEXT:  }) : () -> ()
// CHECK-NEXT:}

// -----

func.func private @g()
"far.loop"() ({ func.call @g() : () -> () }) : () -> ()

//      CHECK:module {
// CHECK-NEXT:  func.func private @g()
// CHECK-NEXT:  "far.loop"() ({
// CHECK-NEXT:    func.call @g() : () -> ()
// CHECK-NEXT:  }) : () -> ()
// CHECK-NEXT:}

// -----

"far.global"() {sym_name = "g"} : () -> ()
%0 = memref.get_global @g : memref<f32>

//      CHECK:module {
// CHECK-NEXT:  "far.global"() {sym_name = "g"} : () -> ()
// CHECK-NEXT:  %0 = memref.get_global @g : memref<f32>
// CHECK-NEXT:}

// -----

"far.kernel"() ({ %0 = memref.alloca() : memref<f32> }) : () -> ()

//      CHECK:module {
// CHECK-NEXT:  "far.kernel"() ({
// CHECK-NEXT:    %alloca = memref.alloca() : memref<f32>
// CHECK-NEXT:  }) : () -> ()
// CHECK-NEXT:}

// -----

memref.global @g : memref<2xi8> = #far.elements<1>

//      CHECK:module {
// CHECK-NEXT:  memref.global @g : memref<2xi8> = #far.elements<1>
// CHECK-NEXT:}

// -----

// expected-error @+1 {{'func.call' op refers to @g, but there is no such function}}
"far.if"() ({ func.call @g() : () -> () }, {}) : () -> ()
