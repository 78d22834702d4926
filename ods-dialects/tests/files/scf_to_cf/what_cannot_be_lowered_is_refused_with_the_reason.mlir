// RUN: ods-opt %s --convert-scf-to-cf --allow-unregistered-dialect --split-input-file --verify-diagnostics

func.func @f(%p: i1) {
  // expected-error @+2 {{'scf.if' op is illegal here, and no pattern lowers it}}
  // expected-note @+1 {{the pattern 'if-to-branches' does not apply: 'memref.alloca_scope' can hold only one block}}
  memref.alloca_scope { scf.if %p {} }
  return
}

// -----

func.func @f() {
  %t = tensor.empty() : tensor<4xi32>
  // expected-error @+2 {{'scf.forall' op is illegal here, and no pattern lowers it}}
  // expected-note @+1 {{the pattern 'forall-to-for' does not apply: it has shared outputs, which must be bufferized first}}
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xi32> { scf.forall.in_parallel {} }
  return
}

// -----

func.func @f(%p: i1) {
  // expected-error @+2 {{'scf.if' op is illegal here, and no pattern lowers it}}
  // expected-note @+1 {{the pattern 'if-to-branches' does not apply: its block has no terminator}}
  "x.graph"() ({ scf.if %p {} }) : () -> ()
  return
}
