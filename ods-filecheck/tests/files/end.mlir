// RUN: my-opt %p/end.mlir 1> %t
// RUN: not FileCheck %s < %t
// END.
// RUN: no-such-command

// CHECK: absent
