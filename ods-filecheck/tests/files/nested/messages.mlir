// RUN: not my-opt %s 2>&1 | FileCheck %s
// RUN: not my-opt %s 2> %t && FileCheck %s < %t
// RUN: not my-opt %s 2>&1 >/dev/null | FileCheck %s
// RUN: not my-opt %s | FileCheck %s --allow-empty --check-prefix=OUTPUT

// OUTPUT-NOT: error
// CHECK: messages.mlir:[[@LINE+1]]:{{[0-9]+}}: error:
module nonsense
