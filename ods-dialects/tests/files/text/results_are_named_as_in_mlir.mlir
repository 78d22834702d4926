// RUN: ods-opt %s \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --mlir-print-debuginfo \
// RUN:   | ods-opt > /dev/null

func.func private @g(i32)
func.func @f() {
  %true = arith.constant true
  %c-3_i8 = arith.constant -3 : i8
  %c4 = arith.constant 4 : index
  %cst = arith.constant dense<1> : tensor<2xui8>
  %cst_0 = complex.constant [1.000000e+00, 0.000000e+00] : complex<f64>
  %idx-1 = index.constant -1
  %f = constant @g : (i32) -> ()
  %sum, %overflow = arith.addui_extended %c4, %c4 : index, i1
  %0 = ub.poison : i8
  %1 = index.cmp ult(%c4, %sum)
  return
}

//      CHECK:module {
// CHECK-NEXT:  func.func private @g(i32)
// CHECK-NEXT:  func.func @f() {
// CHECK-NEXT:    %true = arith.constant true
// CHECK-NEXT:    %c-3_i8 = arith.constant -3 : i8
// CHECK-NEXT:    %c4 = arith.constant 4 : index
// CHECK-NEXT:    %cst = arith.constant dense<1> : tensor<2xui8>
// CHECK-NEXT:    %cst_0 = complex.constant [1.000000e+00, 0.000000e+00] : complex<f64>
// CHECK-NEXT:    %idx-1 = index.constant -1
// CHECK-NEXT:    %f = constant @g : (i32) -> ()
// CHECK-NEXT:    %sum, %overflow = arith.addui_extended %c4, %c4 : index, i1
// CHECK-NEXT:    %0 = ub.poison : i8
// CHECK-NEXT:    %1 = index.cmp ult(%c4, %sum)
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:}
