// RUN: my-opt %s | my-opt | FileCheck %s
// RUN: my-opt < %s > %t && FileCheck %s --input-file %t
// RUN: my-opt %s --emit-bytecode -o %t.bc && my-opt %t.bc | FileCheck %s
// RUN: my-opt %S/Inputs/other.mlir >>%t
// RUN: FileCheck %s <%t \
// RUN:   --check-prefixes="CHECK",'OTHER' -DNAME=module\ @other
// RUN: my-opt %S/Inputs/other.mlir | not FileCheck %s

// CHECK: module @own
// OTHER: [[NAME]]
module @own {}
