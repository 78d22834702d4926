func.func @up_to(%high: !fix.num<8>) -> !fix.range<8> {
  %zero = fix.constant 0 : <8>
  %range = fix.between %zero and %high : <8>
  return %range : !fix.range<8>
}

func.func @limit(%x: !fix.num<8>, %high: !fix.num<8>) -> !fix.num<8> {
  %range = call @up_to(%high) : (!fix.num<8>) -> !fix.range<8>
  %y = fix.clamp %x to %range : <8>
  return %y : !fix.num<8>
}
