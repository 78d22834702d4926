// Attributes whose Rust values are alike, though they themselves differ.
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"

def Alike : Dialect { let name = "alike"; }
class Holder<string name, Attr first, Attr second> : Op<Alike, name> {
  let arguments = (ins AnyType:$input, first:$a, second:$b);
  let results = (outs AnyType:$output);
}
def IntsOp : Holder<"ints", I64Attr, I64Attr>;
def MixedOp : Holder<"mixed", I64Attr, IndexAttr>;
def FloatsOp : Holder<"floats", F32Attr, F32Attr>;
def DefaultOp : Holder<"default", BoolAttr, DefaultValuedOptionalAttr<I64Attr, "5">>;

def Equal : Constraint<CPred<"$0 == $1">>;
def BelowUnsigned : Constraint<CPred<"$0.getInt() < 5ul">>;
def SecondIsSmall : Constraint<CPred<"$1.getInt() < 9">>;
def IndexZero : ConstantAttr<IndexAttr, "0">;

def EqualInts : Pat<(IntsOp $x, $a, $b), (replaceWithValue $x), [(Equal $a, $b)]>;
def EqualOfTwoTypes : Pat<(MixedOp $x, $a, $b), (replaceWithValue $x), [(Equal $a, $b)]>;
def EqualFloats : Pat<(FloatsOp $x, $a, $b), (replaceWithValue $x), [(Equal $a, $b)]>;
def Zeros : Pat<(MixedOp $x, IndexZero, IndexZero), (replaceWithValue $x)>;
def Absent : Pat<(DefaultOp $x, IsNullAttr, IsNullAttr), (replaceWithValue $x)>;
def SmallDefault : Pat<(DefaultOp $x, $a, $b), (replaceWithValue $x), [(SecondIsSmall $a, $b)]>;
def Unsigned : Pat<(IntsOp $x, $a, $_), (replaceWithValue $x), [(BelowUnsigned $a)]>;
