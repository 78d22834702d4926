module {
  fir.global common @block(dense<0> : vector<16xi8>) {alignment = 8 : i64} : !fir.array<16xi8>
  fir.global @elsewhere target : f32
  fir.global linkonce @greeting constant : !fir.char<2,2> {
    %0 = fir.string_lit [104 : i16, 105 : i16](2) : !fir.char<2,2>
    fir.has_value %0 : !fir.char<2,2>
  }
  fir.type_info @base abstract noinit nodestroy nofinal : !fir.type<base>
  fir.type_info @node extends !fir.type<base> : !fir.type<node{cell:!fir.array<3xi32>,next:!fir.box<!fir.ptr<!fir.type<node>>>}> dispatch_table {
    fir.dt_entry "visit", @calls
    fir.dt_entry "later", @calls deferred
  } component_info {
    fir.dt_component "cell" lbs [-1] init @block
  }
  func.func private @types(!fir.int<4>, !fir.len, !fir.tdesc<f32>, !fir.boxproc<() -> ()>, !fir.llvm_ptr<!fir.ref<i8>>, !fir.class<!fir.array<*:none>, volatile>, !fir.type<packed(n:i32)<{a:i8,b:f64}>>)
  func.func @descriptors(%arg0: !fir.ref<!fir.array<?x4x!fir.char<1,?>>>, %arg1: index, %arg2: !fir.class<none>, %arg3: !fir.ref<!fir.array<16xi8>>) {
    %0 = fir.assumed_size_extent : index
    %1 = fir.undefined index
    %2 = fir.shape %arg1, %0 : (index, index) -> !fir.shape<2>
    %3 = fir.shape_shift %arg1, %arg1, %arg1, %0 : (index, index, index, index) -> !fir.shapeshift<2>
    %4 = fir.shift %arg1, %arg1 : (index, index) -> !fir.shift<2>
    %5 = fir.slice %arg1, %1, %1, %arg1, %arg1, %arg1 substr %arg1, %arg1 : (index, index, index, index, index, index, index, index) -> !fir.slice<2>
    %6 = fir.dummy_scope : !fir.dscope
    %7 = fir.declare %arg0(%3) typeparams %arg1 dummy_scope %6 arg 1 storage(%arg3[4]) {fortran_attrs = #fir.var_attrs<intent_in, target>, uniq_name = "words"} : (!fir.ref<!fir.array<?x4x!fir.char<1,?>>>, !fir.shapeshift<2>, index, !fir.dscope, !fir.ref<!fir.array<16xi8>>) -> !fir.ref<!fir.array<?x4x!fir.char<1,?>>>
    %8 = fir.embox %7(%2) typeparams %arg1 source_box %arg2 {allocator_idx = 2 : i32} : (!fir.ref<!fir.array<?x4x!fir.char<1,?>>>, !fir.shape<2>, index, !fir.class<none>) -> !fir.class<!fir.array<?x4x!fir.char<1,?>>>
    %9 = fir.rebox %8(%4) [%5] : (!fir.class<!fir.array<?x4x!fir.char<1,?>>>, !fir.shift<2>, !fir.slice<2>) -> !fir.box<!fir.array<?x!fir.char<1,?>>>
    %10:3 = fir.box_dims %9, %arg1 : (!fir.box<!fir.array<?x!fir.char<1,?>>>, index) -> (index, index, index)
    %11 = fir.box_elesize %9 : (!fir.box<!fir.array<?x!fir.char<1,?>>>) -> i64
    %12 = fir.box_addr %9 : (!fir.box<!fir.array<?x!fir.char<1,?>>>) -> !fir.ref<!fir.array<?x!fir.char<1,?>>>
    %13 = fir.array_coor %7(%3) %arg1, %10#1 typeparams %11 : (!fir.ref<!fir.array<?x4x!fir.char<1,?>>>, !fir.shapeshift<2>, index, index, i64) -> !fir.ref<!fir.char<1,?>>
    %14 = fir.emboxchar %13, %11 : (!fir.ref<!fir.char<1,?>>, i64) -> !fir.boxchar<1>
    %15:2 = fir.unboxchar %14 : (!fir.boxchar<1>) -> (!fir.ref<!fir.char<1,?>>, index)
    %16 = fir.absent !fir.boxchar<1>
    %17 = fir.is_present %16 : (!fir.boxchar<1>) -> i1
    %18 = fir.convert %12 : (!fir.ref<!fir.array<?x!fir.char<1,?>>>) -> !llvm.ptr
    return
  }
  func.func @memory(%arg0: index, %arg1: i32, %arg2: !fir.ref<f32, volatile>) {
    %0 = fir.alloca !fir.array<?x!fir.char<1,?>>(%arg1 : i32), %arg0 {bindc_name = "a", pinned, uniq_name = "b"}
    %1 = fir.allocmem !fir.type<node{cell:!fir.array<3xi32>,next:!fir.box<!fir.ptr<!fir.type<node>>>}>
    %2 = fir.field_index cell, !fir.type<node{cell:!fir.array<3xi32>,next:!fir.box<!fir.ptr<!fir.type<node>>>}>
    %3 = fir.coordinate_of %1, cell, %arg0 : (!fir.heap<!fir.type<node{cell:!fir.array<3xi32>,next:!fir.box<!fir.ptr<!fir.type<node>>>}>>, index) -> !fir.ref<i32>
    fir.store %arg1 to %3 {nontemporal} : !fir.ref<i32>
    fir.freemem %1 : !fir.heap<!fir.type<node{cell:!fir.array<3xi32>,next:!fir.box<!fir.ptr<!fir.type<node>>>}>>
    %4 = fir.load %arg2 : !fir.ref<f32, volatile>
    %5 = fir.no_reassoc %4 : f32
    %6 = fir.zero_bits complex<f32>
    %7 = fir.insert_value %6, %5, [1 : index] : (complex<f32>, f32) -> complex<f32>
    %8 = fir.extract_value %7, [0 : index] : (complex<f32>) -> f32
    %9 = fir.address_of(@elsewhere) : !fir.ref<f32>
    %10 = fir.string_lit "a\0Ab"(3) : !fir.char<1,3>
    %11 = fir.undefined !fir.array<3x2xf32>
    %12 = fir.insert_on_range %11, %8 from (2, 0) to (1, 1) : (!fir.array<3x2xf32>, f32) -> !fir.array<3x2xf32>
    return
  }
  func.func @control(%arg0: index, %arg1: i1, %arg2: f32, %arg3: !fir.ref<f32>) {
    fir.do_loop %arg4 = %arg0 to %arg0 step %arg0 unordered reduce(#fir.reduce_attr<add> -> %arg3 : !fir.ref<f32>, #fir.reduce_attr<max> -> %arg3 : !fir.ref<f32>) attributes {note} {
      fir.result
    }
    %0 = fir.do_loop %arg4 = %arg0 to %arg0 step %arg0 -> index {
      fir.result %arg4 : index
    }
    %1:2 = fir.do_loop %arg4 = %arg0 to %arg0 step %arg0 iter_args(%arg5 = %arg2) -> (index, f32) {
      fir.result %arg4, %arg5 : index, f32
    }
    %2 = fir.iterate_while (%arg4 = %arg0 to %arg0 step %arg0) and (%arg5 = %arg1) {
      fir.result %arg5 : i1
    }
    %3:2 = fir.iterate_while (%arg4 = %arg0 to %arg0 step %arg0) and (%arg5 = %arg1) -> (index, i1) {
      fir.result %arg4, %arg5 : index, i1
    }
    %4:3 = fir.iterate_while (%arg4 = %arg0 to %arg0 step %arg0) and (%arg5 = %arg1) iter_args(%arg6 = %arg2) -> (index, i1, f32) {
      fir.result %arg4, %arg5, %arg6 : index, i1, f32
    }
    %5 = fir.if %arg1 weights([1, 9]) -> (f32) {
      fir.result %arg2 : f32
    } else {
      fir.result %1#1 : f32
    } {note}
    fir.if %arg1 {
    }
    return
  }
  func.func @calls(%arg0: (i8) -> i8, %arg1: i8) {
    %0 = fir.call %arg0(%arg1) proc_attrs<pure, bind_c> fastmath<nnan,contract> : (i8 {llvm.signext}) -> (i8 {llvm.signext})
    fir.call @calls(%arg0, %0) {inline_attr = #fir.inline_attrs<no_inline>} : ((i8) -> i8, i8) -> ()
    return
  }
}
