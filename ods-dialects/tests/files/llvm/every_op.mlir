// RUN: ods-opt %s --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

llvm.comdat @groups {
  llvm.comdat_selector @one largest
}
llvm.linker_options ["-framework", "Cocoa"]
llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]
llvm.mlir.global_ctors ctors = [@pick], priorities = [1 : i32], data = [#llvm.zero]
llvm.mlir.global_dtors dtors = [@pick], priorities = [1 : i32], data = [@count]
llvm.mlir.global internal hidden thread_local unnamed_addr @count(0 : i32) comdat(@groups::@one) {addr_space = 1 : i32, dso_local} : i32
llvm.mlir.global private constant @text("a\FF\00")
llvm.mlir.global @start() : !llvm.ptr {
  %0 = llvm.mlir.addressof @text : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.alias weak_odr protected local_unnamed_addr @other {dso_local} : !llvm.func<ptr ()> {
  %0 = llvm.mlir.addressof @pick : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc internal hidden unnamed_addr @picked : !llvm.func<void ()>, !llvm.ptr @other
llvm.func @printf(!llvm.ptr {llvm.readonly}, ...) -> (i32 {llvm.noundef})
llvm.func extern_weak @unwind(...)
llvm.func internal protected unnamed_addr fastcc @pick() -> !llvm.ptr vscale_range(1, 16) comdat(@groups::@one) attributes {no_inline} {
  llvm.unreachable
}
llvm.func @values(%c: i1, %i: i32, %f: f32, %p: !llvm.ptr, %v: vector<2xi32>, %s: !llvm.struct<(i32, array<2 x f32>)>, ...) {
  %0 = llvm.add %i, %i : i32
  %1 = llvm.add %v, %v overflow<nsw, nuw> : vector<2xi32>
  %2 = llvm.sub %i, %i : i32
  %3 = llvm.sub %v, %v overflow<nsw, nuw> : vector<2xi32>
  %4 = llvm.mul %i, %i : i32
  %5 = llvm.mul %v, %v overflow<nsw, nuw> : vector<2xi32>
  %6 = llvm.shl %i, %i : i32
  %7 = llvm.shl %v, %v overflow<nsw, nuw> : vector<2xi32>
  %8 = llvm.udiv %i, %i : i32
  %9 = llvm.udiv exact %i, %i : i32
  %10 = llvm.sdiv %i, %i : i32
  %11 = llvm.sdiv exact %i, %i : i32
  %12 = llvm.lshr %i, %i : i32
  %13 = llvm.lshr exact %i, %i : i32
  %14 = llvm.ashr %i, %i : i32
  %15 = llvm.ashr exact %i, %i : i32
  %16 = llvm.urem %i, %i : i32
  %17 = llvm.srem %i, %i : i32
  %18 = llvm.and %i, %i : i32
  %19 = llvm.or %i, %i : i32
  %20 = llvm.xor %i, %i : i32
  %21 = llvm.fadd %f, %f {fastmathFlags = #llvm.fastmath<nnan>} : f32
  %22 = llvm.fsub %f, %f {fastmathFlags = #llvm.fastmath<nnan>} : f32
  %23 = llvm.fmul %f, %f {fastmathFlags = #llvm.fastmath<nnan>} : f32
  %24 = llvm.fdiv %f, %f {fastmathFlags = #llvm.fastmath<nnan>} : f32
  %25 = llvm.frem %f, %f {fastmathFlags = #llvm.fastmath<nnan>} : f32
  %26 = llvm.or disjoint %i, %i : i32
  %27 = llvm.fneg %f : f32
  %28 = llvm.icmp "ult" %p, %p : !llvm.ptr
  %29 = llvm.icmp "sge" %v, %v : vector<2xi32>
  %30 = llvm.fcmp "_true" %f, %f {fastmathFlags = #llvm.fastmath<fast>} : f32
  %31 = llvm.select %c, %f, %f : i1, f32
  %32 = llvm.freeze %s : !llvm.struct<(i32, array<2 x f32>)>
  %33 = llvm.bitcast %f : f32 to i32
  %34 = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>
  %35 = llvm.inttoptr %i dereferenceable<bytes = 4> : i32 to !llvm.ptr
  %36 = llvm.ptrtoint %p : !llvm.ptr to i64
  %37 = llvm.sext %v : vector<2xi32> to vector<2xi64>
  %38 = llvm.zext nneg %i : i32 to i64
  %39 = llvm.trunc %i overflow<nuw> : i32 to i8
  %40 = llvm.sitofp %i : i32 to f32
  %41 = llvm.uitofp nneg %i : i32 to f32
  %42 = llvm.fptosi %f : f32 to i8
  %43 = llvm.fptoui %f : f32 to i8
  %44 = llvm.fpext %f : f32 to f64
  %45 = llvm.fptrunc %f : f32 to f16
  %46 = llvm.alloca inalloca %i x f64 {alignment = 8 : i64} : (i32) -> !llvm.ptr<5>
  %47 = llvm.alloca %i x f64 {alignment = 0 : i64} : (i32) -> !llvm.ptr
  %48 = llvm.getelementptr inbounds|nuw %p[%i, 1, -1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, array<2 x f32>)>
  %49 = llvm.load %p invariant invariant_group dereferenceable<bytes = 8> {nontemporal} : !llvm.ptr -> !llvm.ptr
  %50 = llvm.load volatile %p atomic syncscope("agent") acquire {alignment = 4 : i64} : !llvm.ptr -> i32
  llvm.store %f, %p invariant_group : f32, !llvm.ptr
  llvm.store volatile %i, %p atomic syncscope("agent") release {alignment = 4 : i64} : i32, !llvm.ptr
  %53 = llvm.atomicrmw volatile fadd %p, %f syncscope("agent") monotonic : !llvm.ptr, f32
  %54 = llvm.cmpxchg weak volatile %p, %i, %i acq_rel monotonic : !llvm.ptr, i32
  llvm.fence syncscope("agent") seq_cst
  %56 = llvm.extractelement %v[%i : i32] : vector<2xi32>
  %57 = llvm.insertelement %i, %v[%i : i32] : vector<2xi32>
  %58 = llvm.shufflevector %v, %v [0, 3, -1] : vector<2xi32>
  %59 = llvm.extractvalue %s[1, 0] : !llvm.struct<(i32, array<2 x f32>)>
  %60 = llvm.insertvalue %i, %s[0] : !llvm.struct<(i32, array<2 x f32>)>
  %61 = llvm.call @printf(%p, %i) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr {llvm.nonnull}, i32) -> (i32 {llvm.noundef})
  llvm.call fastcc tail %p(%f) ["a"(%i, %f : i32, f32), "b"()] {no_unwind} : !llvm.ptr, (f32) -> ()
  llvm.call @picked() : () -> ()
  %64 = llvm.call_intrinsic "llvm.abs"(%i) ["a"(%i : i32)] : (i32 {llvm.noundef}) -> i32
  %65 = llvm.inline_asm has_side_effects is_align_stack tail_call_kind = <tail> asm_dialect = intel "bswap $0", "=r,0" %i : (i32) -> i32
  %66 = llvm.va_arg %p : (!llvm.ptr) -> i32
  %67 = llvm.mlir.constant(1 : index) : i64
  %68 = llvm.mlir.constant("ab") : !llvm.array<2 x i8>
  %69 = llvm.mlir.constant([1 : i32, 2.0 : f32]) : !llvm.struct<(i32, f32)>
  %70 = llvm.mlir.constant([[1 : i32], #llvm.zero]) : !llvm.array<2 x struct<(i32)>>
  %71 = llvm.mlir.constant(dense<1.0> : tensor<2x2xf32>) : !llvm.array<2 x vector<2xf32>>
  %72 = llvm.mlir.zero : !llvm.ptr
  %73 = llvm.mlir.undef : i32
  %74 = llvm.mlir.poison : i32
  %75 = llvm.mlir.none : !llvm.token
  %76 = llvm.mlir.addressof @count : !llvm.ptr<1>
  %77 = llvm.dso_local_equivalent @printf : !llvm.ptr
  llvm.return
}
llvm.func @control(%c: i1, %i: i32, %p: !llvm.ptr) -> i32 attributes {personality = @unwind} {
  %kind = llvm.mlir.addressof @text : !llvm.ptr
  %none = llvm.mlir.zero : !llvm.array<0 x ptr>
  %target = llvm.blockaddress <function = @control, tag = <id = 1>> : !llvm.ptr
  llvm.cond_br %c weights([9, 1]), ^choose, ^done(%i : i32)
^choose:
  llvm.switch %i : i32, ^jump [-1: ^done(%i : i32), 2: ^call] {branch_weights = array<i32: 1, 2, 3>}
^jump:
  llvm.indirectbr %target : !llvm.ptr, [^done(%i : i32), ^call]
^call:
  llvm.blocktag <id = 1>
  %r = llvm.invoke fastcc %p(%i) to ^next unwind ^failed(%i : i32) vararg(!llvm.func<i32 (...)>) ["a"()] : !llvm.ptr, (i32) -> i32
^next:
  llvm.br ^done(%r : i32)
^failed(%code: i32):
  %e = llvm.landingpad cleanup (catch %kind : !llvm.ptr) (filter %none : !llvm.array<0 x ptr>) : !llvm.struct<(ptr, i32)>
  llvm.resume %e : !llvm.struct<(ptr, i32)>
^done(%result: i32):
  llvm.return %result : i32
}

//      CHECK:module {
// CHECK-NEXT:  llvm.comdat @groups {
// CHECK-NEXT:    llvm.comdat_selector @one largest
// CHECK-NEXT:  }
// CHECK-NEXT:  llvm.linker_options ["-framework", "Cocoa"]
// CHECK-NEXT:  llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]
// CHECK-NEXT:  llvm.mlir.global_ctors ctors = [@pick], priorities = [1 : i32], data = [#llvm.zero]
// CHECK-NEXT:  llvm.mlir.global_dtors dtors = [@pick], priorities = [1 : i32], data = [@count]
// CHECK-NEXT:  llvm.mlir.global internal hidden thread_local unnamed_addr @count(0 : i32) comdat(@groups::@one) {addr_space = 1 : i32, dso_local} : i32
// CHECK-NEXT:  llvm.mlir.global private constant @text("a\FF\00") {addr_space = 0 : i32}
// CHECK-NEXT:  llvm.mlir.global external @start() {addr_space = 0 : i32} : !llvm.ptr {
// CHECK-NEXT:    %0 = llvm.mlir.addressof @text : !llvm.ptr
// CHECK-NEXT:    llvm.return %0 : !llvm.ptr
// CHECK-NEXT:  }
// CHECK-NEXT:  llvm.mlir.alias weak_odr protected local_unnamed_addr @other {dso_local} : !llvm.func<ptr ()> {
// CHECK-NEXT:    %0 = llvm.mlir.addressof @pick : !llvm.ptr
// CHECK-NEXT:    llvm.return %0 : !llvm.ptr
// CHECK-NEXT:  }
// CHECK-NEXT:  llvm.mlir.ifunc internal hidden unnamed_addr @picked : !llvm.func<void ()>, !llvm.ptr @other
// CHECK-NEXT:  llvm.func @printf(!llvm.ptr {llvm.readonly}, ...) -> (i32 {llvm.noundef})
// CHECK-NEXT:  llvm.func extern_weak @unwind(...)
// CHECK-NEXT:  llvm.func internal protected unnamed_addr fastcc @pick() -> !llvm.ptr vscale_range(1, 16) comdat(@groups::@one) attributes {no_inline} {
// CHECK-NEXT:    llvm.unreachable
// CHECK-NEXT:  }
// CHECK-NEXT:  llvm.func @values(%arg0: i1, %arg1: i32, %arg2: f32, %arg3: !llvm.ptr, %arg4: vector<2xi32>, %arg5: !llvm.struct<(i32, array<2 x f32>)>, ...) {
// CHECK-NEXT:    %0 = llvm.add %arg1, %arg1 : i32
// CHECK-NEXT:    %1 = llvm.add %arg4, %arg4 overflow<nsw, nuw> : vector<2xi32>
// CHECK-NEXT:    %2 = llvm.sub %arg1, %arg1 : i32
// CHECK-NEXT:    %3 = llvm.sub %arg4, %arg4 overflow<nsw, nuw> : vector<2xi32>
// CHECK-NEXT:    %4 = llvm.mul %arg1, %arg1 : i32
// CHECK-NEXT:    %5 = llvm.mul %arg4, %arg4 overflow<nsw, nuw> : vector<2xi32>
// CHECK-NEXT:    %6 = llvm.shl %arg1, %arg1 : i32
// CHECK-NEXT:    %7 = llvm.shl %arg4, %arg4 overflow<nsw, nuw> : vector<2xi32>
// CHECK-NEXT:    %8 = llvm.udiv %arg1, %arg1 : i32
// CHECK-NEXT:    %9 = llvm.udiv exact %arg1, %arg1 : i32
// CHECK-NEXT:    %10 = llvm.sdiv %arg1, %arg1 : i32
// CHECK-NEXT:    %11 = llvm.sdiv exact %arg1, %arg1 : i32
// CHECK-NEXT:    %12 = llvm.lshr %arg1, %arg1 : i32
// CHECK-NEXT:    %13 = llvm.lshr exact %arg1, %arg1 : i32
// CHECK-NEXT:    %14 = llvm.ashr %arg1, %arg1 : i32
// CHECK-NEXT:    %15 = llvm.ashr exact %arg1, %arg1 : i32
// CHECK-NEXT:    %16 = llvm.urem %arg1, %arg1 : i32
// CHECK-NEXT:    %17 = llvm.srem %arg1, %arg1 : i32
// CHECK-NEXT:    %18 = llvm.and %arg1, %arg1 : i32
// CHECK-NEXT:    %19 = llvm.or %arg1, %arg1 : i32
// CHECK-NEXT:    %20 = llvm.xor %arg1, %arg1 : i32
// CHECK-NEXT:    %21 = llvm.fadd %arg2, %arg2 {fastmathFlags = #llvm.fastmath<nnan>} : f32
// CHECK-NEXT:    %22 = llvm.fsub %arg2, %arg2 {fastmathFlags = #llvm.fastmath<nnan>} : f32
// CHECK-NEXT:    %23 = llvm.fmul %arg2, %arg2 {fastmathFlags = #llvm.fastmath<nnan>} : f32
// CHECK-NEXT:    %24 = llvm.fdiv %arg2, %arg2 {fastmathFlags = #llvm.fastmath<nnan>} : f32
// CHECK-NEXT:    %25 = llvm.frem %arg2, %arg2 {fastmathFlags = #llvm.fastmath<nnan>} : f32
// CHECK-NEXT:    %26 = llvm.or disjoint %arg1, %arg1 : i32
// CHECK-NEXT:    %27 = llvm.fneg %arg2 : f32
// CHECK-NEXT:    %28 = llvm.icmp "ult" %arg3, %arg3 : !llvm.ptr
// CHECK-NEXT:    %29 = llvm.icmp "sge" %arg4, %arg4 : vector<2xi32>
// CHECK-NEXT:    %30 = llvm.fcmp "_true" %arg2, %arg2 {fastmathFlags = #llvm.fastmath<fast>} : f32
// CHECK-NEXT:    %31 = llvm.select %arg0, %arg2, %arg2 : i1, f32
// CHECK-NEXT:    %32 = llvm.freeze %arg5 : !llvm.struct<(i32, array<2 x f32>)>
// CHECK-NEXT:    %33 = llvm.bitcast %arg2 : f32 to i32
// CHECK-NEXT:    %34 = llvm.addrspacecast %arg3 : !llvm.ptr to !llvm.ptr<1>
// CHECK-NEXT:    %35 = llvm.inttoptr %arg1 dereferenceable<bytes = 4> : i32 to !llvm.ptr
// CHECK-NEXT:    %36 = llvm.ptrtoint %arg3 : !llvm.ptr to i64
// CHECK-NEXT:    %37 = llvm.sext %arg4 : vector<2xi32> to vector<2xi64>
// CHECK-NEXT:    %38 = llvm.zext nneg %arg1 : i32 to i64
// CHECK-NEXT:    %39 = llvm.trunc %arg1 overflow<nuw> : i32 to i8
// CHECK-NEXT:    %40 = llvm.sitofp %arg1 : i32 to f32
// CHECK-NEXT:    %41 = llvm.uitofp nneg %arg1 : i32 to f32
// CHECK-NEXT:    %42 = llvm.fptosi %arg2 : f32 to i8
// CHECK-NEXT:    %43 = llvm.fptoui %arg2 : f32 to i8
// CHECK-NEXT:    %44 = llvm.fpext %arg2 : f32 to f64
// CHECK-NEXT:    %45 = llvm.fptrunc %arg2 : f32 to f16
// CHECK-NEXT:    %46 = llvm.alloca inalloca %arg1 x f64 {alignment = 8 : i64} : (i32) -> !llvm.ptr<5>
// CHECK-NEXT:    %47 = llvm.alloca %arg1 x f64 : (i32) -> !llvm.ptr
// CHECK-NEXT:    %48 = llvm.getelementptr inbounds|nuw %arg3[%arg1, 1, -1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, array<2 x f32>)>
// CHECK-NEXT:    %49 = llvm.load %arg3 invariant invariant_group dereferenceable<bytes = 8> {nontemporal} : !llvm.ptr -> !llvm.ptr
// CHECK-NEXT:    %50 = llvm.load volatile %arg3 atomic syncscope("agent") acquire {alignment = 4 : i64} : !llvm.ptr -> i32
// CHECK-NEXT:    llvm.store %arg2, %arg3 invariant_group : f32, !llvm.ptr
// CHECK-NEXT:    llvm.store volatile %arg1, %arg3 atomic syncscope("agent") release {alignment = 4 : i64} : i32, !llvm.ptr
// CHECK-NEXT:    %51 = llvm.atomicrmw volatile fadd %arg3, %arg2 syncscope("agent") monotonic : !llvm.ptr, f32
// CHECK-NEXT:    %52 = llvm.cmpxchg weak volatile %arg3, %arg1, %arg1 acq_rel monotonic : !llvm.ptr, i32
// CHECK-NEXT:    llvm.fence syncscope("agent") seq_cst
// CHECK-NEXT:    %53 = llvm.extractelement %arg4[%arg1 : i32] : vector<2xi32>
// CHECK-NEXT:    %54 = llvm.insertelement %arg1, %arg4[%arg1 : i32] : vector<2xi32>
// CHECK-NEXT:    %55 = llvm.shufflevector %arg4, %arg4 [0, 3, -1] : vector<2xi32> 
// CHECK-NEXT:    %56 = llvm.extractvalue %arg5[1, 0] : !llvm.struct<(i32, array<2 x f32>)> 
// CHECK-NEXT:    %57 = llvm.insertvalue %arg1, %arg5[0] : !llvm.struct<(i32, array<2 x f32>)> 
// CHECK-NEXT:    %58 = llvm.call @printf(%arg3, %arg1) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr {llvm.nonnull}, i32) -> (i32 {llvm.noundef})
// CHECK-NEXT:    llvm.call fastcc tail %arg3(%arg2) ["a"(%arg1, %arg2 : i32, f32), "b"()] {no_unwind} : !llvm.ptr, (f32) -> ()
// CHECK-NEXT:    llvm.call @picked() : () -> ()
// CHECK-NEXT:    %59 = llvm.call_intrinsic "llvm.abs"(%arg1) ["a"(%arg1 : i32)] : (i32 {llvm.noundef}) -> i32
// CHECK-NEXT:    %60 = llvm.inline_asm has_side_effects is_align_stack tail_call_kind = <tail> asm_dialect = intel "bswap $0", "=r,0" %arg1 : (i32) -> i32
// CHECK-NEXT:    %61 = llvm.va_arg %arg3 : (!llvm.ptr) -> i32
// CHECK-NEXT:    %62 = llvm.mlir.constant(1 : index) : i64
// CHECK-NEXT:    %63 = llvm.mlir.constant("ab") : !llvm.array<2 x i8>
// CHECK-NEXT:    %64 = llvm.mlir.constant([1 : i32, 2.000000e+00 : f32]) : !llvm.struct<(i32, f32)>
// CHECK-NEXT:    %65 = llvm.mlir.constant({{\[\[}}1 : i32], #llvm.zero]) : !llvm.array<2 x struct<(i32)>>
// CHECK-NEXT:    %66 = llvm.mlir.constant(dense<1.000000e+00> : tensor<2x2xf32>) : !llvm.array<2 x vector<2xf32>>
// CHECK-NEXT:    %67 = llvm.mlir.zero : !llvm.ptr
// CHECK-NEXT:    %68 = llvm.mlir.undef : i32
// CHECK-NEXT:    %69 = llvm.mlir.poison : i32
// CHECK-NEXT:    %70 = llvm.mlir.none : !llvm.token
// CHECK-NEXT:    %71 = llvm.mlir.addressof @count : !llvm.ptr<1>
// CHECK-NEXT:    %72 = llvm.dso_local_equivalent @printf : !llvm.ptr
// CHECK-NEXT:    llvm.return
// CHECK-NEXT:  }
// CHECK-NEXT:  llvm.func @control(%arg0: i1, %arg1: i32, %arg2: !llvm.ptr) -> i32 attributes {personality = @unwind} {
// CHECK-NEXT:    %0 = llvm.mlir.addressof @text : !llvm.ptr
// CHECK-NEXT:    %1 = llvm.mlir.zero : !llvm.array<0 x ptr>
// CHECK-NEXT:    %2 = llvm.blockaddress <function = @control, tag = <id = 1>> : !llvm.ptr
// CHECK-NEXT:    llvm.cond_br %arg0 weights([9, 1]), ^bb1, ^bb6(%arg1 : i32)
// CHECK-NEXT:  ^bb1:  // pred: ^bb0
// CHECK-NEXT:    llvm.switch %arg1 : i32, ^bb2 [
// CHECK-NEXT:      -1: ^bb6(%arg1 : i32),
// CHECK-NEXT:      2: ^bb3
// CHECK-NEXT:    ] {branch_weights = array<i32: 1, 2, 3>}
// CHECK-NEXT:  ^bb2:  // pred: ^bb1
// CHECK-NEXT:    llvm.indirectbr %2 : !llvm.ptr, [
// CHECK-NEXT:    ^bb6(%arg1 : i32),
// CHECK-NEXT:    ^bb3
// CHECK-NEXT:    ]
// CHECK-NEXT:  ^bb3:  // 2 preds: ^bb1, ^bb2
// CHECK-NEXT:    llvm.blocktag <id = 1>
// CHECK-NEXT:    %3 = llvm.invoke fastcc %arg2(%arg1) to ^bb4 unwind ^bb5(%arg1 : i32) vararg(!llvm.func<i32 (...)>) ["a"()] : !llvm.ptr, (i32) -> i32
// CHECK-NEXT:  ^bb4:  // pred: ^bb3
// CHECK-NEXT:    llvm.br ^bb6(%3 : i32)
// CHECK-NEXT:  ^bb5(%4: i32):  // pred: ^bb3
// CHECK-NEXT:    %5 = llvm.landingpad cleanup (catch %0 : !llvm.ptr) (filter %1 : !llvm.array<0 x ptr>) : !llvm.struct<(ptr, i32)>
// CHECK-NEXT:    llvm.resume %5 : !llvm.struct<(ptr, i32)>
// CHECK-NEXT:  ^bb6(%6: i32):  // 4 preds: ^bb0, ^bb1, ^bb2, ^bb4
// CHECK-NEXT:    llvm.return %6 : i32
// CHECK-NEXT:  }
// CHECK-NEXT:}
