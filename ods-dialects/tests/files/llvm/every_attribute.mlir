// RUN: ods-opt %s --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace
// RUN: ods-opt %s --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | ods-opt --allow-unregistered-dialect > /dev/null

#file = #llvm.di_file<"main.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, producer = "cc", isOptimized = true, emissionKind = Full, nameTableKind = GNU, splitDebugFilename = "main.dwo">
#expr = #llvm.di_expression<[DW_OP_deref, DW_OP_plus_uconst(8), DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_breg7(0), DW_OP_LLVM_fragment(0, 32)]>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#next = #llvm.di_derived_type<tag = DW_TAG_pointer_type, name = "next", baseType = #self, sizeInBits = 64, alignInBits = 64, offsetInBits = 64, dwarfAddressSpace = 0, extraData = #int>
#space = #llvm.di_namespace<name = "lists", scope = #file, exportSymbols = false>
#node = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "node", file = #file, line = 3, scope = #space, baseType = #int, flags = "Protected|TypePassByValue", sizeInBits = 128, alignInBits = 64, dataLocation = #expr, rank = <>, allocated = #expr, associated = #expr, elements = #next, #llvm.di_subrange<count = 4 : i64, lowerBound = 1 : i32, upperBound = #expr, stride = 2>, #llvm.di_generic_subrange<count = #expr, lowerBound = #expr, stride = #expr>>
#signature = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #node>
#module = #llvm.di_module<file = #file, scope = #unit, name = "m", configMacros = "-DX", includePath = "/inc", apinotes = "m.notes", line = 1, isDecl = true>
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #unit, entity = #module, file = #file, line = 2, name = "n", elements = #int>
#main = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #file, name = "main", linkageName = "_main", file = #file, line = 7, scopeLine = 8, subprogramFlags = "Definition|Optimized", type = #signature, retainedNodes = #import>
#noted = #llvm.di_subprogram<recId = distinct[3]<>, isRecSelf = true, subprogramFlags = Pure, annotations = #llvm.di_annotation<name = "tag", value = "hot">>
#block = #llvm.di_lexical_block<scope = #main, file = #file, line = 9, column = 5>
#part = #llvm.di_lexical_block_file<scope = #block, file = #file, discriminator = 0>
#local = #llvm.di_local_variable<scope = #part, name = "n", file = #file, line = 9, arg = 1, alignInBits = 32, type = #int, flags = Public>
#string = #llvm.di_string_type<tag = DW_TAG_string_type, name = "chars", sizeInBits = 8, alignInBits = 8, stringLength = #local, stringLengthExp = #expr, stringLocationExp = #expr, encoding = DW_ATE_ASCII>
#global = #llvm.di_global_variable<scope = #unit, name = "g", linkageName = "_g", file = #file, line = 0, type = #string, isLocalToUnit = true, isDefined = true, alignInBits = 8>
"test.debug"() {a = #llvm.di_global_variable_expression<var = #global, expr = #expr>, b = #llvm.di_common_block<scope = #noted, decl = #global, name = "c", file = #file, line = 4>, c = #llvm.di_label<scope = #main, name = "out", file = #file, line = 12>} : () -> () loc(fused<#block>["main.c":9:5])

#group = #llvm.access_group<id = distinct[4]<>>
#after = #llvm.loop_annotation<disableNonforced = true>
"test.loops"() {a = #llvm.loop_annotation<disableNonforced = false,
  vectorize = <disable = false, predicateEnable = true, scalableEnable = false, width = 4 : i32, followupVectorized = #after, followupEpilogue = #after, followupAll = <>>,
  interleave = <count = 2 : i32>,
  unroll = <disable = false, count = 8 : i32, runtimeDisable = true, full = false, followupUnrolled = #after, followupRemainder = #after, followupAll = #after>,
  unrollAndJam = <disable = true, count = 2, followupOuter = #after, followupInner = #after, followupRemainderOuter = #after, followupRemainderInner = #after, followupAll = #after>,
  licm = <disable = false, versioningDisable = true>,
  distribute = <disable = true, followupCoincident = #after, followupSequential = #after, followupFallback = #after, followupAll = #after>,
  pipeline = <disable = false, initiationinterval = 3 : i32>, peeled = <count = 1 : i32>, unswitch = <partialDisable = true>,
  mustProgress = true, isVectorized = false, startLoc = loc(fused<#main>["main.c":10:3]), endLoc = loc(fused<#main>["main.c":11:3]), parallelAccesses = #group, <id = distinct[5]<>>>} : () -> ()

#char = #llvm.tbaa_type_desc<id = "char", members = {<#llvm.tbaa_root<id = "C">, 0>}>
#pair = #llvm.tbaa_type_desc<id = "pair", members = {<#char, 0>, <#llvm.tbaa_root, 1>}>
"test.memory"() {a = #llvm.tbaa_tag<base_type = #pair, access_type = #char, offset = 1, constant = true>,
  b = #llvm.alias_scope<id = "s", domain = <id = distinct[6]<>, description = "f">, description = "x">, c = #llvm.mmra_tag<"as":"local">,
  d = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = write, errnoMem = readwrite, targetMem0 = none, targetMem1 = none>,
  e = #llvm.dereferenceable<bytes = 8, mayBeNull = true>, f = #llvm.address_space<3>, g = #llvm.tbaa_member<#char, 4>} : () -> ()

"test.enums"() {a = #llvm.fastmath<nnan, contract>, b = #llvm.overflow<nsw, nuw>, c = #llvm.tailcallkind<musttail>, d = #llvm.linkage<linkonce_odr>,
  e = #llvm.cconv<x86_64_sysvcc>, f = #llvm<comdat nodeduplicate>, g = #llvm.framePointerKind<"non-leaf">, h = #llvm.uwtableKind<async>} : () -> ()

"test.constants"() {a = #llvm.undef, b = #llvm.poison, c = #llvm.zero, d = #llvm<dso_local_equivalent @f>, e = #llvm.blockaddress<function = @f, tag = <id = 1>>,
  f = #llvm.constant_range<i8, 255, 3>, g = #llvm.constant_range<i128, 0, 18446744073709551616>} : () -> ()

"test.target"() {a = #llvm.target<triple = "x86_64-linux", chip = "znver3", features = <["+avx2", "-sse4a"]>>, b = #llvm.target_features<[]>,
  c = #llvm.vscale_range<minRange = 1 : i32, maxRange = 16 : i32>, d = #llvm.vec_type_hint<hint = vector<4xi32>, is_signed = true>,
  e = #llvm.mlir.workgroup_attribution<16 : i64, f32>, f = #llvm.dependent_libraries<"m", "c">} : () -> ()

"test.flags"() {a = #llvm.mlir.module_flag<max, "PIC Level", 2 : i32>,
  b = #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @f, to = @g, count = 9>]>,
  c = #llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = CSInstrProf, total_count = 9, max_count = 5, max_internal_count = 4, max_function_count = 5, num_counts = 2, num_functions = 1, is_partial_profile = 0, partial_profile_ratio = 0.5 : f64, detailed_summary = <cut_off = 10000, min_count = 5, num_counts = 1>, <cut_off = 999999, min_count = 4, num_counts = 2>>>} : () -> ()

"test.types"() {a = !llvm.struct<"list", (i32, ptr<1>, array<2 x struct<"list">>)>, b = !llvm.struct<packed (i8, ppc_fp128, x86_amx, struct<"handle", opaque>)>,
  c = !llvm.func<void (token, label, metadata, vector<4x!llvm.ptr>, ...)>, d = !llvm.target<"spirv.Image", void, 1, 0>} : () -> ()

//      CHECK:#access_group = #llvm.access_group<id = distinct[0]<>>
// CHECK-NEXT:#access_group1 = #llvm.access_group<id = distinct[1]<>>
// CHECK-NEXT:#alias_scope_domain = #llvm.alias_scope_domain<id = distinct[2]<>, description = "f">
// CHECK-NEXT:#di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
// CHECK-NEXT:#di_composite_type = #llvm.di_composite_type<recId = distinct[3]<>, isRecSelf = true>
// CHECK-NEXT:#di_file = #llvm.di_file<"main.c" in "/src">
// CHECK-NEXT:#di_null_type = #llvm.di_null_type
// CHECK-NEXT:#di_subprogram = #llvm.di_subprogram<recId = distinct[4]<>, isRecSelf = true, subprogramFlags = Pure, annotations = #llvm.di_annotation<name = "tag", value = "hot">>
// CHECK-NEXT:#loc = loc("main.c":10:3)
// CHECK-NEXT:#loc1 = loc("main.c":11:3)
// CHECK-NEXT:#loop_annotation = #llvm.loop_annotation<disableNonforced = true>
// CHECK-NEXT:#loop_annotation1 = #llvm.loop_annotation<>
// CHECK-NEXT:#loop_interleave = #llvm.loop_interleave<count = 2 : i32>
// CHECK-NEXT:#loop_licm = #llvm.loop_licm<disable = false, versioningDisable = true>
// CHECK-NEXT:#loop_peeled = #llvm.loop_peeled<count = 1 : i32>
// CHECK-NEXT:#loop_pipeline = #llvm.loop_pipeline<disable = false, initiationinterval = 3 : i32>
// CHECK-NEXT:#loop_unswitch = #llvm.loop_unswitch<partialDisable = true>
// CHECK-NEXT:#mmra_tag = #llvm.mmra_tag<"as":"local">
// CHECK-NEXT:#tbaa_root = #llvm.tbaa_root<id = "C">
// CHECK-NEXT:#tbaa_root1 = #llvm.tbaa_root
// CHECK-NEXT:#alias_scope = #llvm.alias_scope<id = "s", domain = #alias_scope_domain, description = "x">
// CHECK-NEXT:#di_compile_unit = #llvm.di_compile_unit<id = distinct[5]<>, sourceLanguage = DW_LANG_C11, file = #di_file, producer = "cc", isOptimized = true, emissionKind = Full, nameTableKind = GNU, splitDebugFilename = "main.dwo">
// CHECK-NEXT:#di_derived_type = #llvm.di_derived_type<tag = DW_TAG_pointer_type, name = "next", baseType = #di_composite_type, sizeInBits = 64, alignInBits = 64, offsetInBits = 64, dwarfAddressSpace = 0, extraData = #di_basic_type>
// CHECK-NEXT:#di_namespace = #llvm.di_namespace<name = "lists", scope = #di_file, exportSymbols = false>
// CHECK-NEXT:#loop_distribute = #llvm.loop_distribute<disable = true, followupCoincident = #loop_annotation, followupSequential = #loop_annotation, followupFallback = #loop_annotation, followupAll = #loop_annotation>
// CHECK-NEXT:#loop_unroll = #llvm.loop_unroll<disable = false, count = 8 : i32, runtimeDisable = true, full = false, followupUnrolled = #loop_annotation, followupRemainder = #loop_annotation, followupAll = #loop_annotation>
// CHECK-NEXT:#loop_unroll_and_jam = #llvm.loop_unroll_and_jam<disable = true, count = 2 : i64, followupOuter = #loop_annotation, followupInner = #loop_annotation, followupRemainderOuter = #loop_annotation, followupRemainderInner = #loop_annotation, followupAll = #loop_annotation>
// CHECK-NEXT:#loop_vectorize = #llvm.loop_vectorize<disable = false, predicateEnable = true, scalableEnable = false, width = 4 : i32, followupVectorized = #loop_annotation, followupEpilogue = #loop_annotation, followupAll = #loop_annotation1>
// CHECK-NEXT:#di_composite_type1 = #llvm.di_composite_type<recId = distinct[3]<>, tag = DW_TAG_structure_type, name = "node", file = #di_file, line = 3, scope = #di_namespace, baseType = #di_basic_type, flags = "Protected|TypePassByValue", sizeInBits = 128, alignInBits = 64, dataLocation = <[DW_OP_deref, DW_OP_plus_uconst(8), DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_breg7(0), DW_OP_LLVM_fragment(0, 32)]>, rank = <>, allocated = <[DW_OP_deref, DW_OP_plus_uconst(8), DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_breg7(0), DW_OP_LLVM_fragment(0, 32)]>, associated = <[DW_OP_deref, DW_OP_plus_uconst(8), DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_breg7(0), DW_OP_LLVM_fragment(0, 32)]>, elements = #di_derived_type, #llvm.di_subrange<count = 4 : i64, lowerBound = 1 : i32, upperBound = #llvm.di_expression<[DW_OP_deref, DW_OP_plus_uconst(8), DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_breg7(0), DW_OP_LLVM_fragment(0, 32)]>, stride = 2 : i64>, #llvm.di_generic_subrange<count = #llvm.di_expression<[DW_OP_deref, DW_OP_plus_uconst(8), DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_breg7(0), DW_OP_LLVM_fragment(0, 32)]>, lowerBound = #llvm.di_expression<[DW_OP_deref, DW_OP_plus_uconst(8), DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_breg7(0), DW_OP_LLVM_fragment(0, 32)]>, stride = #llvm.di_expression<[DW_OP_deref, DW_OP_plus_uconst(8), DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_breg7(0), DW_OP_LLVM_fragment(0, 32)]>>>
// CHECK-NEXT:#di_module = #llvm.di_module<file = #di_file, scope = #di_compile_unit, name = "m", configMacros = "-DX", includePath = "/inc", apinotes = "m.notes", line = 1, isDecl = true>
// CHECK-NEXT:#tbaa_type_desc = #llvm.tbaa_type_desc<id = "char", members = {<#tbaa_root, 0>}>
// CHECK-NEXT:#di_imported_entity = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #di_compile_unit, entity = #di_module, file = #di_file, line = 2, name = "n", elements = #di_basic_type>
// CHECK-NEXT:#di_subroutine_type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #di_null_type, #di_composite_type1>
// CHECK-NEXT:#di_subprogram1 = #llvm.di_subprogram<id = distinct[6]<>, compileUnit = #di_compile_unit, scope = #di_file, name = "main", linkageName = "_main", file = #di_file, line = 7, scopeLine = 8, subprogramFlags = "Definition|Optimized", type = #di_subroutine_type, retainedNodes = #di_imported_entity>
// CHECK-NEXT:#tbaa_type_desc1 = #llvm.tbaa_type_desc<id = "pair", members = {<#tbaa_type_desc, 0>, <#tbaa_root1, 1>}>
// CHECK-NEXT:#di_label = #llvm.di_label<scope = #di_subprogram1, name = "out", file = #di_file, line = 12>
// CHECK-NEXT:#di_lexical_block = #llvm.di_lexical_block<scope = #di_subprogram1, file = #di_file, line = 9, column = 5>
// CHECK-NEXT:#loc2 = loc(fused<#di_subprogram1>[#loc])
// CHECK-NEXT:#loc3 = loc(fused<#di_subprogram1>[#loc1])
// CHECK-NEXT:#tbaa_tag = #llvm.tbaa_tag<base_type = #tbaa_type_desc1, access_type = #tbaa_type_desc, offset = 1, constant = true>
// CHECK-NEXT:#di_lexical_block_file = #llvm.di_lexical_block_file<scope = #di_lexical_block, file = #di_file, discriminator = 0>
// CHECK-NEXT:#loop_annotation2 = #llvm.loop_annotation<disableNonforced = false, vectorize = #loop_vectorize, interleave = #loop_interleave, unroll = #loop_unroll, unrollAndJam = #loop_unroll_and_jam, licm = #loop_licm, distribute = #loop_distribute, pipeline = #loop_pipeline, peeled = #loop_peeled, unswitch = #loop_unswitch, mustProgress = true, isVectorized = false, startLoc = #loc2, endLoc = #loc3, parallelAccesses = #access_group, #access_group1>
// CHECK-NEXT:#di_local_variable = #llvm.di_local_variable<scope = #di_lexical_block_file, name = "n", file = #di_file, line = 9, arg = 1, alignInBits = 32, type = #di_basic_type, flags = Public>
// CHECK-NEXT:#di_string_type = #llvm.di_string_type<tag = DW_TAG_string_type, name = "chars", sizeInBits = 8, alignInBits = 8, stringLength = #di_local_variable, stringLengthExp = <[DW_OP_deref, DW_OP_plus_uconst(8), DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_breg7(0), DW_OP_LLVM_fragment(0, 32)]>, stringLocationExp = <[DW_OP_deref, DW_OP_plus_uconst(8), DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_breg7(0), DW_OP_LLVM_fragment(0, 32)]>, encoding = DW_ATE_ASCII>
// CHECK-NEXT:#di_global_variable = #llvm.di_global_variable<scope = #di_compile_unit, name = "g", linkageName = "_g", file = #di_file, line = 0, type = #di_string_type, isLocalToUnit = true, isDefined = true, alignInBits = 8>
// CHECK-NEXT:#di_common_block = #llvm.di_common_block<scope = #di_subprogram, decl = #di_global_variable, name = "c", file = #di_file, line = 4>
// CHECK-NEXT:#di_global_variable_expression = #llvm.di_global_variable_expression<var = #di_global_variable, expr = <[DW_OP_deref, DW_OP_plus_uconst(8), DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_breg7(0), DW_OP_LLVM_fragment(0, 32)]>>
// CHECK-NEXT:module {
// CHECK-NEXT:  "test.debug"() {a = #di_global_variable_expression, b = #di_common_block, c = #di_label} : () -> ()
// CHECK-NEXT:  "test.loops"() {a = #loop_annotation2} : () -> ()
// CHECK-NEXT:  "test.memory"() {a = #tbaa_tag, b = #alias_scope, c = #mmra_tag, d = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = write, errnoMem = readwrite, targetMem0 = none, targetMem1 = none>, e = #llvm.dereferenceable<bytes = 8, mayBeNull = true>, f = #llvm.address_space<3>, g = #llvm.tbaa_member<#tbaa_type_desc, 4>} : () -> ()
// CHECK-NEXT:  "test.enums"() {a = #llvm.fastmath<nnan, contract>, b = #llvm.overflow<nsw, nuw>, c = #llvm.tailcallkind<musttail>, d = #llvm.linkage<linkonce_odr>, e = #llvm.cconv<x86_64_sysvcc>, f = #llvm<comdat nodeduplicate>, g = #llvm.framePointerKind<"non-leaf">, h = #llvm.uwtableKind<async>} : () -> ()
// CHECK-NEXT:  "test.constants"() {a = #llvm.undef, b = #llvm.poison, c = #llvm.zero, d = #llvm<dso_local_equivalent @f>, e = #llvm.blockaddress<function = @f, tag = <id = 1>>, f = #llvm.constant_range<i8, -1, 3>, g = #llvm.constant_range<i128, 0, 18446744073709551616>} : () -> ()
// CHECK-NEXT:  "test.target"() {a = #llvm.target<triple = "x86_64-linux", chip = "znver3", features = <["+avx2", "-sse4a"]>>, b = #llvm.target_features<[]>, c = #llvm.vscale_range<minRange = 1 : i32, maxRange = 16 : i32>, d = #llvm.vec_type_hint<hint = vector<4xi32>, is_signed = true>, e = #llvm.mlir.workgroup_attribution<16 : i64, f32>, f = #llvm.dependent_libraries<"m", "c">} : () -> ()
// CHECK-NEXT:  "test.flags"() {a = #llvm.mlir.module_flag<max, "PIC Level", 2 : i32>, b = #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @f, to = @g, count = 9>]>, c = #llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = CSInstrProf, total_count = 9, max_count = 5, max_internal_count = 4, max_function_count = 5, num_counts = 2, num_functions = 1, is_partial_profile = 0, partial_profile_ratio = 5.000000e-01 : f64, detailed_summary = <cut_off = 10000, min_count = 5, num_counts = 1>, <cut_off = 999999, min_count = 4, num_counts = 2>>>} : () -> ()
// CHECK-NEXT:  "test.types"() {a = !llvm.struct<"list", (i32, ptr<1>, array<2 x struct<"list">>)>, b = !llvm.struct<packed (i8, !llvm.ppc_fp128, x86_amx, struct<"handle", opaque>)>, c = !llvm.func<void (token, label, metadata, vector<4x!llvm.ptr>, ...)>, d = !llvm.target<"spirv.Image", !llvm.void, 1, 0>} : () -> ()
// CHECK-NEXT:}
