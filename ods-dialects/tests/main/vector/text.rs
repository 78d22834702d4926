//! Every op reads back, and is written as MLIR writes it.

use ods_dialects::vector::VectorDialect;
use ods_runtime::testing::RoundTrip;

use super::{ARGUMENTS, run};

const PLAIN: &str = r#"%0 = vector.reduction <maxnumf>, %v, %x fastmath<nnan> : vector<4xf32> into f32
%1 = vector.multi_reduction <add>, %w, %v [0] : vector<2x4xf32> to vector<4xf32>
%dest, %accumulated_value = vector.scan <mul>, %v, %z {inclusive = true, reduction_dim = 0 : i64} : vector<4xf32>, vector<f32>
%2 = vector.outerproduct %v, %s : vector<4xf32>, vector<[4]xf32>
%3 = vector.outerproduct %v, %x, %v {kind = #vector.kind<add>, note} : vector<4xf32>, f32
%4 = vector.fma %z, %z, %z : vector<f32>
%5 = vector.extract %w[%i, -1] : f32 from vector<2x4xf32>
%6 = vector.insert %v, %w [1] : vector<4xf32> into vector<2x4xf32>
%7:4 = vector.to_elements %v : vector<4xf32>
%8 = vector.from_elements %x, %7#1 : vector<2x1xf32>
%9 = vector.extract_strided_slice %w {offsets = [1], sizes = [1], strides = [1]} : vector<2x4xf32> to vector<1x4xf32>
%10 = vector.insert_strided_slice %v, %w {offsets = [1, 0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
%11 = vector.scalable.extract %s[8] : vector<4xf32> from vector<[4]xf32>
%12 = vector.scalable.insert %v, %s[0] : vector<4xf32> into vector<[4]xf32>
%13 = vector.broadcast %z : vector<f32> to vector<[4]xf32>
%14 = vector.shape_cast %w : vector<2x4xf32> to vector<8xf32>
%15 = vector.bitcast %w : vector<2x4xf32> to vector<2x2xindex>
%16 = vector.transpose %w, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
%17 = vector.shuffle %z, %z [1, -1, 0] : vector<f32>, vector<f32>
%18 = vector.interleave %z, %z : vector<f32> -> vector<2xf32>
%res1, %res2 = vector.deinterleave %s : vector<[4]xf32> -> vector<[2]xf32>
%19 = vector.load %m[%i, %i] {alignment = 16 : i64, nontemporal = true} : memref<8x8xf32>, vector<4xf32>
vector.store %w, %m[%i, %i] : memref<8x8xf32>, vector<2x4xf32>
%20 = vector.maskedload %m[%i, %i], %k, %v : memref<8x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
vector.maskedstore %m[%i, %i], %k, %v : memref<8x8xf32>, vector<4xi1>, vector<4xf32>
%21 = vector.expandload %m[%i, %i], %k, %v : memref<8x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
vector.compressstore %m[%i, %i], %k, %v : memref<8x8xf32>, vector<4xi1>, vector<4xf32>
%22 = vector.gather %t[%i, %i] [%n], %k, %v : tensor<8x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
%23 = vector.scatter %t[%i, %i] [%n], %k, %v : tensor<8x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<8x8xf32>
%24 = vector.type_cast %m : memref<8x8xf32> to memref<8xvector<8xf32>>
%25 = vector.transfer_read %m[%i, %i], %x, %k {a, in_bounds = [true], z} : memref<8x8xf32>, vector<4xf32>
%26 = vector.transfer_write %w, %t[%i, %i] : vector<2x4xf32>, tensor<8x8xf32>
%27 = vector.constant_mask [1, 4] : vector<2x[4]xi1>
%28 = vector.create_mask %i : vector<i1>
%29 = vector.step : vector<[4]xindex>
%vscale = vector.vscale
vector.print %v : vector<4xf32> punctuation <no_punctuation>
vector.print str "a"
vector.print
vector.mask %k { vector.yield } : vector<4xi1>
%30 = vector.mask %k, %v { vector.transfer_read %t[%i, %i], %x : tensor<8x8xf32>, vector<4xf32> } {note} : vector<4xi1> -> vector<4xf32>"#;

/// Ops with affine maps, which are printed through aliases.
const WITH_MAPS: &str = r#"%a = vector.contract {note, iterator_types = ["reduction", "parallel"],
    indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (k)>]}
    %square, %v, %v {kind = #vector.kind<mul>} : vector<4x4xf32>, vector<4xf32>, vector<4xf32> into vector<4xf32>
%b = vector.transfer_read %m[%i, %i], %x, %k {permutation_map = affine_map<(i, j) -> (0, i)>}
    : memref<8x8xf32>, vector<2x4xf32>"#;

fn with_maps() -> String {
    format!("func.func @maps({ARGUMENTS}, %square: vector<4x4xf32>) {{ {WITH_MAPS} return }}")
}

#[test]
fn every_op_reads_back() {
    let test = RoundTrip::new::<VectorDialect>().setup(ods_dialects::register_all).cases(12);
    test.example(&format!("func.func @f({ARGUMENTS}) {{ {PLAIN} return }}"))
        .example(&with_maps())
        .run_strict();
}

#[test]
fn ops_print_as_they_are_written() {
    assert_eq!(run(PLAIN, "").unwrap(), PLAIN);
}

#[test]
fn the_loops_of_a_contraction_come_first() {
    let printed = crate::after("", &with_maps());
    let contraction = r#"vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["reduction", "parallel"], kind = #vector.kind<mul>} %arg10, %arg2, %arg2 {note} : vector<4x4xf32>, vector<4xf32> into vector<4xf32>"#;
    assert!(printed.contains(contraction), "{printed}");
    assert!(printed.contains("%arg1, %arg6 {permutation_map = #map3} : memref"), "{printed}");
}
