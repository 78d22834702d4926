// Ops in either form come out in the custom one. `host.input` belongs to no known dialect.
%x, %n = "host.input"() : () -> (f32, index)
%sum = "calc.add"(%x, %x) : (f32, f32) -> f32
%same = calc.add %x, %x : f32
calc.repeat %n by 2 (%sum : f32) {
  %square = calc.mul %sum, %same : f32
  calc.trace as "square" (%square : f32) flush
}
