// What two dialects that use each other share.

include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Own<string prefix> : Dialect {
  let name = prefix;
  let cppNamespace = "::lab::" # prefix;
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}
def Net_Dialect : Own<"net"> { let dependentDialects = ["::mlir::scf::SCFDialect"]; }
def Gate_Dialect : Own<"gate">;

def Net_Wire : TypeDef<Net_Dialect, "Wire"> { let mnemonic = "wire"; }
def Gate_Cell : TypeDef<Gate_Dialect, "Cell"> { let mnemonic = "cell"; }
def Signal : AnyTypeOf<[I1, Net_Wire], "a signal">;
def Steps : ConfinedAttr<I64Attr, [IntNonNegative]> { let summary = "a number of steps"; }

def Timed : OpInterface<"Timed"> {
  let cppNamespace = "::lab";
  let methods = [
    InterfaceMethod<"The steps that it takes.", "int64_t", "getDelay">,
    InterfaceMethod<"", "::mlir::LogicalResult", "retime", (ins "::mlir::OpBuilder &":$builder, "const Clock &":$clock),
        "", "return failure();">];
}
def Balanced : NativeOpTrait<"Balanced"> { let cppNamespace = "::lab"; }
