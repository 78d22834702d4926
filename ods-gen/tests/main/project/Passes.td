include "mlir/Pass/PassBase.td"

def Place : Pass<"gate-place", "::mlir::func::FuncOp"> {
  let summary = "Places \"gates\"";
  let options = [
    Option<"effortLevel", "effort", "unsigned", "3", "How hard to try">,
    Option<"label", "label", "std::string", "\"top\"", "">,
    ListOption<"rows", "rows", "int64_t", "The rows to use">];
}
