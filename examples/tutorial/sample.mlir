// x * x + 1, with 16 bits behind the point.
func.func private @square_plus_one(%x: !fix.num<16>) -> !fix.num<16> {
  %one = fix.constant 65536 : <16>
  %square = fix.mul %x, %x : <16>
  %sum = fix.add %square, %one : <16>
  return %sum : !fix.num<16>
}

func.func @show(%x: !fix.num<8>) attributes {no_inline} {
  %y = fix.call @square_plus_one(%x) : (!fix.num<8>) -> !fix.num<8>
  fix.print(%x, %y : !fix.num<8>, !fix.num<8>)
  return
}

func.func @main() {
  %half = fix.constant 128 : <8>
  %x = fix.call @square_plus_one(%half) : (!fix.num<8>) -> !fix.num<8>
  call @show(%x) : (!fix.num<8>) -> ()
  return
}
