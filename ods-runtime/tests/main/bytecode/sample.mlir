// What the files beside this one hold. Do not change it.
%a, %b = "far.source"() {
  numbers = [true, -1 : i8, 70000 : ui32, -5 : index, 1.5 : bf16, 2.5 : f80, 0.5 : f8E5M2, -2 : i100, unit],
  texts = ["a\00b", "c" : i32, @s, @s::@t, affine_map<(d0) -> (d0 + 1)>, #far.text<1>, #kit.length<-4>],
  elements = [dense<[1, 2]> : tensor<2xi16>, dense<true> : vector<9xi1>, dense<[true, false]> : tensor<2xi1>,
    dense<["a", "b"]> : tensor<2x!far.s>, sparse<[[1]], [2.0]> : tensor<4xf32>, array<f32: 1.0>, array<i1: true>,
    dense_resource<blob> : tensor<4xi8>, dense_resource<absent> : tensor<4xi8>],
  same = [distinct[7]<>, distinct[7]<>, distinct[8]<1>, #far.holds<distinct[7]<>>],
  types = [none, si3, complex<f64>, tuple<i1, f16>, (i8) -> f128, vector<2x[4]xf32>, tensor<?x2xi8, "e">, tensor<*xi8>,
    memref<2xi8, strided<[2]>, 1>, memref<?xi8>, memref<*xi8, 3>, memref<*xi8>]
} : () -> (i32, !kit.box<f32, right, "n">) loc(fused<"why">["f":1:2 to 3:4, "f":1:2 to :9, callsite("n"("g":5:6) at unknown)])
"kit.mix"(%a, %a, %late) <{operandSegmentSizes = array<i32: 0, 0, 3, 0>, size = 4, fast}> {note} : (i32, i32, i8) -> ()
"kit.mix"(%a, %a, %b) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>, size = 5, label = "l"}>
  : (i32, i32, !kit.box<f32, right, "n">) -> ()
%late = "far.nest"(%a, %a, %a, %late) ({
^entry(%x: i32 loc(unknown), %y: i32):
  "far.branch"(%x, %a, %y, %y)[^next, ^next] : (i32, i32, i32, i32) -> ()
^next:
  "far.end"(%x, %a, %a) : (i32, i32, i32) -> ()
}, {}) : (i32, i32, i32, i8) -> i8
module @inner {
  %own = "plain"(%own) : (i1) -> i1
}
{-#
  dialect_resources: { builtin: { blob: "0x40000000DEADBEEF" } },
  external_resources: { tool: { flag: true, text: "t", data: "0x0200000001" } }
#-}
