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
