include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Mix_Dialect : Dialect { let name = "mix"; let cppNamespace = "::mix"; }
def Ext_Dialect : Dialect { let name = "ext"; let cppNamespace = "::ext"; }

def Fast : I32EnumAttrCase<"fast", 1>;
def Pace : I32EnumAttr<"Pace", "a pace", [I32EnumAttrCase<"slow", 0>, Fast]> { let cppNamespace = "::mix"; }
def Sides : I32BitEnumAttr<"Sides", "sides", [I32BitEnumAttrCaseBit<"left", 0>, I32BitEnumAttrCaseBit<"right", 1>]> {
  let cppNamespace = "::mix";
}

class Mix_Op<string name, dag ins, dag outs, list<Trait> traits = []> : Op<Mix_Dialect, name, traits # [Pure]> {
  let arguments = ins;
  let results = outs;
}
class Same<string name, dag ins, list<Trait> traits = []>
    : Mix_Op<name, ins, (outs AnyType:$out), traits # [SameOperandsAndResultType]>;

def Mix_NegOp : Same<"neg", (ins AnyType:$in)>;
def Mix_AddOp : Same<"add", (ins AnyType:$lhs, AnyType:$rhs), [Commutative]>;
def Mix_StepOp : Same<"step", (ins AnyType:$in, I64Attr:$by, Pace:$pace)>;
def Mix_TagOp : Same<"tag", (ins AnyType:$in, OptionalAttr<StrAttr>:$label, UnitAttr:$firm)>;
def Mix_MarkOp : Same<"mark", (ins AnyType:$in, OptionalAttr<AnyAttr>:$mark, Sides:$sides)>;
def Mix_CastOp : Mix_Op<"cast", (ins AnyType:$in), (outs AnyType:$out)>;
def Mix_PackOp : Mix_Op<"pack", (ins Variadic<AnyType>:$items), (outs AnyType:$out)>;
def Mix_SplitOp : Mix_Op<"split", (ins AnyType:$in), (outs AnyType:$low, AnyType:$high)>;
def Mix_HalvesOp : Mix_Op<"halves", (ins AnyType:$in), (outs AnyType:$low, AnyType:$high)>;
def Mix_LogOp : Op<Mix_Dialect, "log"> { let arguments = (ins Optional<AnyType>:$value); }
def Mix_EmitOp : Op<Mix_Dialect, "emit"> { let arguments = (ins AnyType:$value); }
def Mix_ScopeOp : Op<Mix_Dialect, "scope"> { let regions = (region AnyRegion:$body); }
def Ext_WidenOp : Op<Ext_Dialect, "widen", [Pure]> { let arguments = (ins AnyType:$in); let results = (outs AnyType:$out); }

def SameType : Constraint<CPred<"$0.getType() == $1.getType()">>;
def Narrower : Constraint<CPred<"::llvm::isa<::mlir::IntegerType>($0.getType()) && "
                                "$0.getType().getIntOrFloatBitWidth() < $1.getType().getIntOrFloatBitWidth()">>;
def IsFast : Constraint<Or<[CPred<"$0.getValue() == ::mix::Pace::fast">, Neg<CPred<"$1.getInt() >= 0">>]>>;
def IsLucky : Constraint<CPred<"::mix::isLucky($0, $1)">>;
def OddType : Type<CPred<"::mix::isOdd($_self)">>;
def Doubled : NativeCodeCall<"::mix::doubled($_builder, $0)">;
def MakeBoth : NativeCodeCall<"::mix::makeBoth($_builder, $_loc, $0)", 2>;
def CopyNotes : NativeCodeCallVoid<"::mix::copyNotes($0, $1)">;
def MatchScaled : NativeCodeCall<"::mix::matchScaled($_self, $0, $1)">;

// These are translated in full.
def NegNeg : Pat<(Mix_NegOp (Mix_NegOp $x)), (replaceWithValue $x)>;
def : Pat<(Mix_AddOp (either (Mix_NegOp:$neg $x), $x)), (Mix_CastOp $neg), [], [], (addBenefit 3)>;
def CastBack : Pat<(Mix_CastOp:$result (Mix_CastOp $x)), (replaceWithValue $x), [(SameType $result, $x)]>;
def Widen : Pat<(Mix_CastOp:$result $x), (Ext_WidenOp $x), [(Narrower $x, $result)]>;
def NoStep : Pat<(Mix_StepOp $x, ConstantAttr<I64Attr, "0">, $_), (replaceWithValue $x)>;
def BigStep : Pat<(Mix_StepOp I32:$x, ConfinedAttr<I64Attr, [IntMinValue<100>]>:$by, Fast),
                  (Mix_MarkOp $x, $by, ConstantEnumCase<Sides, "left|right">)>;
def QuickStep : Pat<(Mix_StepOp F32:$x, $by, $pace), (Mix_NegOp $x), [(IsFast $pace, $by)]>;
def NoLabel : Pat<(Mix_TagOp $x, IsNullAttr, $firm), (Mix_TagOp $x, ConstantStrAttr<StrAttr, "no label">, $firm)>;
def FirmTag : Pat<(Mix_TagOp F32:$x, $label, ConstUnitAttr), (Mix_MarkOp $x, $label, ConstantEnumCase<Sides, "left">)>;
def OnlyLow : Pattern<(Mix_SplitOp:$halves $x), [(Mix_CastOp $x), (replaceWithValue $x)], [(HasNoUseOf:$halves__1)]>;
def Swapped : Pattern<(Mix_SplitOp:$old F32:$x),
                      [(Mix_HalvesOp:$new $x, (returnType $old__1, "$_builder.getF32Type()")), (Mix_LogOp $new__0),
                       (replaceWithValue $new__1), (Mix_CastOp $new__0)]>;
def EmitOfNeg : Pat<(Mix_EmitOp (Mix_NegOp $x)), (Mix_LogOp $x)>;
def PackOne : Pat<(Mix_PackOp (variadic:$all (Mix_NegOp (ConstantLikeMatcher ConstantAttr<I1Attr, "true">)))),
                  (Mix_PackOp (variadic $all, $all))>;

// These wait for C++.
def Lucky : Pat<(Mix_StepOp OddType:$x, $by, $pace), (Mix_StepOp $x, (Doubled $by), $pace), [(IsLucky $x, $by)]>;
def Both : Pattern<(Mix_HalvesOp:$old I8:$x), [(MakeBoth:$new (Mix_NegOp $x))], [], [(CopyNotes $old__0, $new__0)]>;
def Scaled : Pat<(Mix_NegOp (MatchScaled $x, I64Attr:$by)), (Mix_StepOp (Mix_CastOp $x), $by, Fast)>;

// These cannot be rules.
def Endless : Pat<(Mix_AddOp I16:$x, $y), (Mix_AddOp $x, $y)>;
def Scoped : Pattern<(Mix_EmitOp I16:$x), [(Mix_ScopeOp)]>;
