// RUN: ods-opt %s --inline --split-input-file \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --inline --split-input-file --mlir-print-debuginfo \
// RUN:   | ods-opt --split-input-file > /dev/null

llvm.func @setjmp()
llvm.func @g(%p: !llvm.ptr) {
  llvm.fence acquire
  llvm.return
}
llvm.func @f(%p: !llvm.ptr) {
  llvm.call @g(%p) : (!llvm.ptr) -> ()
  llvm.return
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @setjmp()
// CHECK-NEXT:  llvm.func @g(%arg0: !llvm.ptr) {
// CHECK-NEXT:    llvm.fence acquire
// CHECK-NEXT:    llvm.return
// CHECK-NEXT:  }
// CHECK-NEXT:  llvm.func @f(%arg0: !llvm.ptr) {
// CHECK-NEXT:    llvm.fence acquire
// CHECK-NEXT:    llvm.return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

llvm.func @setjmp()
llvm.func linkonce_odr @g(%p: !llvm.ptr {llvm.noalias}) attributes {no_unwind} {
  llvm.fence acquire
  llvm.return
}
llvm.func @f(%p: !llvm.ptr) {
  llvm.call @g(%p) : (!llvm.ptr) -> ()
  llvm.return
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @setjmp()
// CHECK-NEXT:  llvm.func linkonce_odr @g(%arg0: !llvm.ptr {llvm.noalias}) attributes {no_unwind} {
// CHECK-NEXT:    llvm.fence acquire
// CHECK-NEXT:    llvm.return
// CHECK-NEXT:  }
// CHECK-NEXT:  llvm.func @f(%arg0: !llvm.ptr) {
// CHECK-NEXT:    llvm.fence acquire
// CHECK-NEXT:    llvm.return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

llvm.func @setjmp()
llvm.func weak @g(%p: !llvm.ptr) {
  llvm.fence acquire
  llvm.return
}
llvm.func @f(%p: !llvm.ptr) {
  llvm.call @g(%p) : (!llvm.ptr) -> ()
  llvm.return
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @setjmp()
// CHECK-NEXT:  llvm.func weak @g(%arg0: !llvm.ptr) {
// CHECK-NEXT:    llvm.fence acquire
// CHECK-NEXT:    llvm.return
// CHECK-NEXT:  }
// CHECK-NEXT:  llvm.func @f(%arg0: !llvm.ptr) {
// CHECK-NEXT:    llvm.call @g(%arg0) : (!llvm.ptr) -> ()
// CHECK-NEXT:    llvm.return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

llvm.func @setjmp()
llvm.func @g(%p: !llvm.ptr {llvm.byval = i32}) {
  llvm.fence acquire
  llvm.return
}
llvm.func @f(%p: !llvm.ptr) {
  llvm.call @g(%p) : (!llvm.ptr) -> ()
  llvm.return
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @setjmp()
// CHECK-NEXT:  llvm.func @g(%arg0: !llvm.ptr {llvm.byval = i32}) {
// CHECK-NEXT:    llvm.fence acquire
// CHECK-NEXT:    llvm.return
// CHECK-NEXT:  }
// CHECK-NEXT:  llvm.func @f(%arg0: !llvm.ptr) {
// CHECK-NEXT:    llvm.call @g(%arg0) : (!llvm.ptr) -> ()
// CHECK-NEXT:    llvm.return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

llvm.func @setjmp()
llvm.func @g(%p: !llvm.ptr) attributes {no_inline} {
  llvm.fence acquire
  llvm.return
}
llvm.func @f(%p: !llvm.ptr) {
  llvm.call @g(%p) : (!llvm.ptr) -> ()
  llvm.return
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @setjmp()
// CHECK-NEXT:  llvm.func @g(%arg0: !llvm.ptr) attributes {no_inline} {
// CHECK-NEXT:    llvm.fence acquire
// CHECK-NEXT:    llvm.return
// CHECK-NEXT:  }
// CHECK-NEXT:  llvm.func @f(%arg0: !llvm.ptr) {
// CHECK-NEXT:    llvm.call @g(%arg0) : (!llvm.ptr) -> ()
// CHECK-NEXT:    llvm.return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

llvm.func @setjmp()
llvm.func @g(%p: !llvm.ptr) attributes {target_cpu = "znver4"} {
  llvm.fence acquire
  llvm.return
}
llvm.func @f(%p: !llvm.ptr) {
  llvm.call @g(%p) : (!llvm.ptr) -> ()
  llvm.return
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @setjmp()
// CHECK-NEXT:  llvm.func @g(%arg0: !llvm.ptr) attributes {target_cpu = "znver4"} {
// CHECK-NEXT:    llvm.fence acquire
// CHECK-NEXT:    llvm.return
// CHECK-NEXT:  }
// CHECK-NEXT:  llvm.func @f(%arg0: !llvm.ptr) {
// CHECK-NEXT:    llvm.call @g(%arg0) : (!llvm.ptr) -> ()
// CHECK-NEXT:    llvm.return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

llvm.func @setjmp()
llvm.func @g(%p: !llvm.ptr) attributes {passthrough = ["naked"]} {
  llvm.fence acquire
  llvm.return
}
llvm.func @f(%p: !llvm.ptr) {
  llvm.call @g(%p) : (!llvm.ptr) -> ()
  llvm.return
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @setjmp()
// CHECK-NEXT:  llvm.func @g(%arg0: !llvm.ptr) attributes {passthrough = ["naked"]} {
// CHECK-NEXT:    llvm.fence acquire
// CHECK-NEXT:    llvm.return
// CHECK-NEXT:  }
// CHECK-NEXT:  llvm.func @f(%arg0: !llvm.ptr) {
// CHECK-NEXT:    llvm.call @g(%arg0) : (!llvm.ptr) -> ()
// CHECK-NEXT:    llvm.return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

llvm.func @setjmp()
llvm.func @g(%p: !llvm.ptr) {
  llvm.blocktag <id = 0>
  llvm.return
}
llvm.func @f(%p: !llvm.ptr) {
  llvm.call @g(%p) : (!llvm.ptr) -> ()
  llvm.return
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @setjmp()
// CHECK-NEXT:  llvm.func @g(%arg0: !llvm.ptr) {
// CHECK-NEXT:    llvm.blocktag <id = 0>
// CHECK-NEXT:    llvm.return
// CHECK-NEXT:  }
// CHECK-NEXT:  llvm.func @f(%arg0: !llvm.ptr) {
// CHECK-NEXT:    llvm.call @g(%arg0) : (!llvm.ptr) -> ()
// CHECK-NEXT:    llvm.return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

llvm.func @setjmp()
llvm.func @g(%p: !llvm.ptr) {
  llvm.call tail %p() : !llvm.ptr, () -> ()
  llvm.return
}
llvm.func @f(%p: !llvm.ptr) {
  llvm.call @g(%p) : (!llvm.ptr) -> ()
  llvm.return
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @setjmp()
// CHECK-NEXT:  llvm.func @g(%arg0: !llvm.ptr) {
// CHECK-NEXT:    llvm.call tail %arg0() : !llvm.ptr, () -> ()
// CHECK-NEXT:    llvm.return
// CHECK-NEXT:  }
// CHECK-NEXT:  llvm.func @f(%arg0: !llvm.ptr) {
// CHECK-NEXT:    llvm.call @g(%arg0) : (!llvm.ptr) -> ()
// CHECK-NEXT:    llvm.return
// CHECK-NEXT:  }
// CHECK-NEXT:}

// -----

llvm.func @setjmp()
llvm.func @g(%p: !llvm.ptr) {
  llvm.call @setjmp() : () -> ()
  llvm.return
}
llvm.func @f(%p: !llvm.ptr) {
  llvm.call @g(%p) : (!llvm.ptr) -> ()
  llvm.return
}

//      CHECK:module {
// CHECK-NEXT:  llvm.func @setjmp()
// CHECK-NEXT:  llvm.func @g(%arg0: !llvm.ptr) {
// CHECK-NEXT:    llvm.call @setjmp() : () -> ()
// CHECK-NEXT:    llvm.return
// CHECK-NEXT:  }
// CHECK-NEXT:  llvm.func @f(%arg0: !llvm.ptr) {
// CHECK-NEXT:    llvm.call @g(%arg0) : (!llvm.ptr) -> ()
// CHECK-NEXT:    llvm.return
// CHECK-NEXT:  }
// CHECK-NEXT:}
