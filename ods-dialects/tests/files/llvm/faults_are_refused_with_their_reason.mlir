// RUN: ods-opt %s --split-input-file --verify-diagnostics

llvm.func @f(%f: f32) {
  // expected-error @+1 {{'llvm.add' op operand 'lhs' must be a signless integer, or a vector of such with one dimension, but is 'f32'}}
  %r = llvm.add %f, %f : f32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.fadd' op operand 'lhs' must be a float that LLVM has, or a vector of such with one dimension, but is 'i32'}}
  %r = llvm.fadd %i, %i : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{there is no predicate "olt"}}
  %r = llvm.icmp "olt" %i, %i : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.sext' op must give a wider integer than it takes}}
  %r = llvm.sext %i : i32 to i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.zext' op must give as many elements as it takes}}
  %r = llvm.zext %i : i32 to vector<2xi64>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.bitcast' op cannot cast between a pointer and anything else}}
  %r = llvm.bitcast %p : !llvm.ptr to i64
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.bitcast' op cannot cast between a pointer and a vector of them}}
  %r = llvm.bitcast %p : !llvm.ptr to vector<1x!llvm.ptr>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.bitcast' op cannot change an address space; 'llvm.addrspacecast' does that}}
  %r = llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.load' op must give a pointer to be `dereferenceable`}}
  %r = llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.alloca' op cannot keep a '!llvm.target<"odd">' in memory}}
  %r = llvm.alloca %i x !llvm.target<"odd"> : (i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.getelementptr' op needs a constant as index #1, which picks a field}}
  %r = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.getelementptr' op index #1 names no part of '!llvm.struct<(i32)>'}}
  %r = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.getelementptr' op index #1 names no part of 'i32'}}
  %r = llvm.getelementptr %p[0, 0] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.getelementptr' op has 0 operands for 1 indices that are not constant}}
  %r = llvm.getelementptr %p[-2147483648] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.getelementptr' op cannot have `inbounds_flag` alone; write `inbounds`}}
  %r = llvm.getelementptr inbounds_flag %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.load' op is atomic, and so needs an `alignment`}}
  %r = llvm.load %p atomic acquire : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.load' op cannot have the ordering `release`}}
  %r = llvm.load %p atomic release {alignment = 4} : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.load' op cannot access a 'i24' atomically}}
  %r = llvm.load %p atomic acquire {alignment = 4} : !llvm.ptr -> i24
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.store' op cannot have the ordering `acquire`}}
  llvm.store %i, %p atomic acquire {alignment = 4} : i32, !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.store' op has a `syncscope`, but is not atomic}}
  llvm.store %i, %p {syncscope = "a"} : i32, !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.atomicrmw' op cannot apply `fadd` to a 'i32'}}
  %r = llvm.atomicrmw fadd %p, %i monotonic : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%c: i1, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.atomicrmw' op cannot apply `add` to a 'i1'}}
  %r = llvm.atomicrmw add %p, %c monotonic : !llvm.ptr, i1
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.atomicrmw' op needs the ordering `monotonic` or a stronger one}}
  %r = llvm.atomicrmw add %p, %i unordered : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.cmpxchg' op writes nothing when it fails, and so cannot release then}}
  %r = llvm.cmpxchg %p, %i, %i seq_cst release : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.fence' op needs an ordering that is stronger than `monotonic`}}
  llvm.fence monotonic
  llvm.return
}

// -----

llvm.func @f() {
  %s = llvm.mlir.zero : !llvm.array<1 x i32>
  // expected-error @+1 {{'!llvm.array<1 x i32>' has no part #1}}
  %r = llvm.extractvalue %s[1] : !llvm.array<1 x i32>
  llvm.return
}

// -----

llvm.func @f(%f: f32) {
  %s = llvm.mlir.zero : !llvm.array<1 x i32>
  // expected-error @+1 {{'llvm.insertvalue' op has a 'f32' for a part of the type 'i32'}}
  %r = "llvm.insertvalue"(%s, %f) <{position = array<i64: 0>}> : (!llvm.array<1 x i32>, f32) -> !llvm.array<1 x i32>
  llvm.return
}

// -----

llvm.func @f() {
  %v = llvm.mlir.zero : vector<[2]xi32>
  // expected-error @+1 {{'llvm.shufflevector' op takes scalable vectors, and so must have only zeros in its mask}}
  %r = llvm.shufflevector %v, %v [0, 1] : vector<[2]xi32>
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{cannot shuffle a 'i32'}}
  %r = llvm.shufflevector %i, %i [0] : i32
  llvm.return
}

// -----

llvm.func @f(%c: i1) {
  // expected-error @+1 {{'llvm.cond_br' op has 1 weights for 2 successors}}
  llvm.cond_br %c weights([1]), ^a, ^a
^a:
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.switch' op must have a weight that is not zero}}
  llvm.switch %i : i32, ^a [1: ^a] {branch_weights = array<i32: 0, 0>}
^a:
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.switch' op passes 0 values to successor #1, which takes 1}}
  llvm.switch %i : i32, ^a [1: ^b]
^b(%x: i32): llvm.br ^a
^a:
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.indirectbr' op passes 0 values to successor #0, which takes 1}}
  llvm.indirectbr %p : !llvm.ptr, [^a]
^a(%x: i32):
  llvm.return
}

// -----

// expected-note @+1 {{the function is here}}
llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.return' op returns a 'i32', but its function declares nothing}}
  llvm.return %i : i32
^a:
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.call' op calls @missing, which is no function of `llvm`}}
  llvm.call @missing() : () -> ()
  llvm.return
}

// -----

llvm.func @f(%c: i1, %i: i32, %f: f32, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.call' op passes 0 arguments, but its callee takes 4}}
  llvm.call @f() : () -> ()
  llvm.return
}

// -----

llvm.func @f(%c: i1, %i: i32, %f: f32, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.call' op passes a 'f32' as argument #1, but its callee takes a 'i32'}}
  llvm.call @f(%c, %f, %f, %p) : (i1, f32, f32, !llvm.ptr) -> ()
  llvm.return
}

// -----

llvm.func @f(%c: i1, %i: i32, %f: f32, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.call' op must have the result of its callee, which returns '!llvm.void'}}
  %r = llvm.call @f(%c, %i, %f, %p) : (i1, i32, f32, !llvm.ptr) -> i32
  llvm.return
}

// -----

llvm.func @unwind(...)
llvm.func @f() attributes {personality = @unwind} {
  // expected-error @+1 {{'llvm.call' op calls a variadic function, and so must state its type with `vararg`}}
  llvm.call @unwind() : () -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.call' op must have a type that ends in `...` as its `vararg`}}
  llvm.call %p() vararg(!llvm.func<void ()>) : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.call' op needs a `callee`, or a pointer as its first operand}}
  llvm.call %i() : i32, () -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{a call has at most one result}}
  %r:2 = llvm.call %p() : !llvm.ptr, () -> (i32, i32)
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{expected 2 types for these operands, found 1}}
  llvm.call %p() ["a"(%i, %i : i32)] : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.call' op has 1 tags for 0 bundles}}
  llvm.call %p() {op_bundle_tags = ["a"]} : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.call_intrinsic' op needs a name that starts with "llvm."}}
  llvm.call_intrinsic "abs"() : () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.inline_asm' op cannot be `musttail`}}
  llvm.inline_asm tail_call_kind = <musttail> "", "" : () -> ()
  llvm.return
}

// -----

llvm.func @unwind(...)
llvm.func @f(%p: !llvm.ptr) attributes {personality = @unwind} {
  // expected-error @+1 {{'llvm.invoke' op must unwind to a block that starts with 'llvm.landingpad'}}
  llvm.invoke %p() to ^a unwind ^a : !llvm.ptr, () -> ()
^a:
  llvm.return
}

// -----

llvm.func @unwind(...)
llvm.func @f() attributes {personality = @unwind} {
  // expected-error @+1 {{'llvm.landingpad' op needs a clause or `cleanup`}}
  %e = llvm.landingpad : i32
  llvm.return
}

// -----

llvm.func @unwind(...)
llvm.func @f(%p: !llvm.ptr) attributes {personality = @unwind} {
  // expected-error @+1 {{'llvm.landingpad' op must catch the address of a global, or null, in clause #0}}
  %e = llvm.landingpad (catch %p : !llvm.ptr) : i32
  llvm.return
}

// -----

llvm.func @unwind(...)
llvm.func @f(%f: f32) attributes {personality = @unwind} {
  // expected-error @+1 {{'llvm.resume' op must have its function's type of exceptions, 'i32'}}
  %e = llvm.landingpad cleanup : i32 llvm.resume %f : f32
^a:
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.blocktag' op has the same tag as another block of its function}}
  llvm.blocktag <id = 1> llvm.blocktag <id = 1>
  llvm.return
}

// -----

llvm.func @f(%c: i1, %i: i32, %f: f32, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.blockaddress' op names a tag that no block of @f has}}
  %a = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op cannot give its value as a 'f32': an integer needs an integer type}}
  %r = llvm.mlir.constant(1) : f32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op cannot give its value as a 'f32': a float keeps its format}}
  %r = llvm.mlir.constant(1.0) : f32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op cannot give its value as a '!llvm.array<3 x i8>': a string needs an array of as many bytes}}
  %r = llvm.mlir.constant("ab") : !llvm.array<3 x i8>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op cannot give its value as a '!llvm.struct<(i32)>': a struct needs an array with a number of each field's type}}
  %r = llvm.mlir.constant([1]) : !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op cannot give its value as a 'vector<3xi32>': the numbers of elements differ}}
  %r = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<3xi32>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op cannot give its value as a '!llvm.array<1 x i64>': only arrays of structs take lists; others take dense elements}}
  %r = llvm.mlir.constant([1]) : !llvm.array<1 x i64>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op cannot give its value as a '!llvm.array<1 x struct<(i64)>>': each array and struct needs a list of its length, zero or undef}}
  %r = llvm.mlir.constant([[1, 2]]) : !llvm.array<1 x struct<(i64)>>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.zero' op cannot give a '!llvm.target<"odd">', which has no zero}}
  %r = llvm.mlir.zero : !llvm.target<"odd">
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.addressof' op refers to @missing, which is no global, function or alias of `llvm`}}
  %r = llvm.mlir.addressof @missing : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.dso_local_equivalent' op must name a function that is not `extern_weak`, or an alias of one}}
  %r = llvm.dso_local_equivalent @missing : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.linker_options' op must stand directly in a module}}
  llvm.linker_options ["a"]
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.landingpad' op must be in a function that has a `personality`}}
  %e = llvm.landingpad cleanup : i32
  llvm.return
}

// -----

// expected-error @+1 {{'llvm.func' op has no body, and so must be `external` or `extern_weak`}}
llvm.func internal @f()

// -----

// expected-error @+1 {{'llvm.func' op cannot have the linkage `common`}}
llvm.func common @f() { llvm.return }

// -----

// expected-error @+1 {{'llvm.func' op cannot be both `no_inline` and `always_inline`}}
llvm.func @f() attributes {no_inline, always_inline} { llvm.return }

// -----

// expected-error @+1 {{'llvm.func' op needs `no_inline` to be `optimize_none`}}
llvm.func @f() attributes {optimize_none} { llvm.return }

// -----

// expected-error @+1 {{'index' is not one of LLVM's types}}
llvm.func @f(index)

// -----

// expected-error @+1 {{no argument can follow `...`}}
llvm.func @f(..., i32)

// -----

// expected-error @+1 {{a function has at most one result}}
llvm.func @f() -> (i32, i32)

// -----

// expected-error @+1 {{'llvm.func' op refers to @a::@b, which is no 'llvm.comdat_selector'}}
llvm.func @f() comdat(@a::@b)

// -----

// expected-error @+1 {{'llvm.func' op cannot be in an 'llvm.comdat', which holds only selectors}}
llvm.comdat @a { llvm.func @f() }

// -----

// expected-error @+1 {{'llvm.mlir.global' op cannot have the type '!llvm.void'}}
llvm.mlir.global @g() : !llvm.void

// -----

// expected-error @+1 {{'llvm.mlir.global' op must be an array of 2 bytes to hold its string}}
llvm.mlir.global @g("ab") : i32

// -----

// expected-error @+1 {{'llvm.mlir.global' op is `common`, and so must start as zero}}
llvm.mlir.global common @g(dense<[0, 1]> : vector<2xi32>) : vector<2xi32>

// -----

// expected-error @+1 {{'llvm.mlir.global' op is `appending`, and so must be an array}}
llvm.mlir.global appending @g() : i32

// -----

// expected-error @+1 {{'llvm.mlir.global' op needs a power of two as its alignment}}
llvm.mlir.global @g() {alignment = 3} : i32

// -----

// expected-error @+1 {{'llvm.mlir.global' op must have a region that returns a 'i32'}}
llvm.mlir.global @g() : i32 { llvm.return }

// -----

// expected-error @+1 {{'llvm.mlir.global' op has a value, and so cannot have a region too}}
llvm.mlir.global @g(1 : i32) : i32 {
  %0 = llvm.mlir.zero : i32
  llvm.return %0 : i32
}

// -----

llvm.mlir.global @g() : i32 {
  // expected-error @+1 {{'llvm.fence' op may have effects, and so cannot be in an initializer}}
  %0 = llvm.mlir.zero : i32 llvm.fence acquire
  llvm.return %0 : i32
}

// -----

llvm.mlir.global @g() : !llvm.ptr<1> {
  // expected-error @+1 {{'llvm.mlir.addressof' op must give a pointer of the address space 0}}
  %0 = llvm.mlir.addressof @g : !llvm.ptr<1>
  llvm.return %0 : !llvm.ptr<1>
}

// -----

// expected-error @+1 {{'llvm.mlir.alias' op must have a region that returns a pointer}}
llvm.mlir.alias @a : i32 {
  %0 = llvm.mlir.zero : i32
  llvm.return %0 : i32
}

// -----

// expected-error @+1 {{'llvm.mlir.alias' op cannot have the linkage `common`}}
llvm.mlir.alias common @a : i32 {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----

// expected-error @+1 {{'llvm.mlir.ifunc' op needs a function that the module defines as its resolver}}
llvm.func @r() -> !llvm.ptr llvm.mlir.ifunc @f : !llvm.func<void ()>, !llvm.ptr @r

// -----

// expected-error @+1 {{'llvm.mlir.ifunc' op needs a resolver that returns a pointer}}
llvm.func @r() { llvm.return } llvm.mlir.ifunc @f : !llvm.func<void ()>, !llvm.ptr @r

// -----

// expected-error @+1 {{'llvm.mlir.global_ctors' op refers to @f, which is no 'llvm.func' with a body}}
llvm.func @f() llvm.mlir.global_ctors ctors = [@f], priorities = [0 : i32], data = [#llvm.zero]

// -----

// expected-error @+1 {{'llvm.mlir.global_dtors' op needs one priority and one entry of `data` for each function}}
llvm.mlir.global_dtors dtors = [], priorities = [0 : i32], data = []

// -----

// expected-error @+1 {{'llvm.module_flags' op attribute 'flags' must be an array whose members are each #llvm.mlir.module_flag, but is [1]}}
llvm.module_flags [1]

// -----

// expected-error @+1 {{the region 'body' cannot be empty; to have none, leave out its braces}}
llvm.func @g() {}
