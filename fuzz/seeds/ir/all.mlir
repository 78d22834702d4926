#m = affine_map<(d0)[s0] -> (d0 * 2 + s0 floordiv 3)>
!t = tensor<4x?xf32>
func.func @f(%a: i32 {d.x}, %t: !t, %m: memref<4xf32, strided<[1], offset: ?>>, %p: i1) -> i32 {
  %c = arith.constant dense<[1, 2]> : vector<2xi8> loc("a":1:2)
  %n = index.constant 1
  %r = scf.for %i = %n to %n step %n iter_args(%x = %a) -> i32 {
    %v = memref.load %m[%i] : memref<4xf32, strided<[1], offset: ?>>
    %e = tensor.extract %t[%i, %i] : !t
    %s = arith.addf %v, %e fastmath<fast> : f32
    scf.yield %x : i32
  }
  "x.y"(%r) <{a = #m}> ({}) {b = [1.5, "s", @f, array<i8: 1>, #x.z<1>, distinct[0]<unit>]} : (i32) -> ()
  cf.switch %a : i32, [default: ^b(%r : i32), 1: ^b(%a : i32)]
^b(%z: i32):
  return %z : i32
}
