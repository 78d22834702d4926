func.func @grow(%start: !fix.num<8>, %rate: !fix.num<8>) -> !fix.num<8> {
  %one = fix.constant 256 : <8>
  %end, %unit = fix.repeat 10 (%x = %start, %u = %one) -> (!fix.num<8>, !fix.num<8>) {
    %factor = fix.add %rate, %u : <8>
    %grown = fix.mul %x, %factor : <8>
    %square = fix.mul %u, %u : <8>
    fix.next %grown, %square : !fix.num<8>, !fix.num<8>
  }
  return %end : !fix.num<8>
}
