//! Folds and patterns keep the meaning, also under a mask.

use insta::assert_snapshot;

use super::run;

/// What `%r`, of type `ty`, comes to: a constant or an argument, or else the ops that are left.
#[track_caller]
fn folded(text: &str, ty: &str) -> String {
    let printed =
        run(&format!("{text}\n\"x.use\"(%r) : ({ty}) -> ()"), "canonicalize{test-convergence}")
            .unwrap();
    match printed.rsplit_once('\n') {
        Some((ops, _)) => ops.replace("%cst = arith.constant ", ""),
        None => printed.split(['(', ')']).nth(1).unwrap().into(),
    }
}

#[test]
fn constants_are_rearranged() {
    let table = "%c = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
        %d = arith.constant dense<[8, 9]> : vector<2xi8>  %e = arith.constant 7 : i8";
    for (op, elements, ty) in [
        ("extract %c[1] : vector<2xi8> from vector<2x2xi8>", "[3, 4]", "vector<2xi8>"),
        ("insert %e, %c[1, 0] : i8 into vector<2x2xi8>", "[[1, 2], [7, 4]]", "vector<2x2xi8>"),
        (
            "insert %d, %c[0] : vector<2xi8> into vector<2x2xi8>",
            "[[8, 9], [3, 4]]",
            "vector<2x2xi8>",
        ),
        ("shape_cast %c : vector<2x2xi8> to vector<4xi8>", "[1, 2, 3, 4]", "vector<4xi8>"),
        ("broadcast %e : i8 to vector<[4]xi8>", "7", "vector<[4]xi8>"),
        ("from_elements %e, %e : vector<2xi8>", "7", "vector<2xi8>"),
        (
            "shuffle %c, %c [3, 0] : vector<2x2xi8>, vector<2x2xi8>",
            "[[3, 4], [1, 2]]",
            "vector<2x2xi8>",
        ),
        (
            "extract_strided_slice %c {offsets = [0, 1], sizes = [2, 1], strides = [1, 1]} : vector<2x2xi8> to vector<2x1xi8>",
            "[[2], [4]]",
            "vector<2x1xi8>",
        ),
        (
            "insert_strided_slice %d, %c {offsets = [1, 0], strides = [1]} : vector<2xi8> into vector<2x2xi8>",
            "[[1, 2], [8, 9]]",
            "vector<2x2xi8>",
        ),
        ("constant_mask [4] : vector<[4]xi1>", "true", "vector<[4]xi1>"),
    ] {
        assert_eq!(
            folded(&format!("{table} %r = vector.{op}"), ty),
            format!("dense<{elements}> : {ty}")
        );
    }
    let joined = "%c = arith.constant dense<1> : vector<4xi8>  %r = vector.bitcast %c : vector<4xi8> to vector<2xi16>";
    assert_eq!(folded(joined, "vector<2xi16>"), "dense<257> : vector<2xi16>");
    assert_eq!(
        folded("%r = vector.extract %v[-1] : f32 from vector<4xf32>", "f32"),
        "%0 = ub.poison : f32"
    );
}

#[test]
fn what_is_undone_folds_away() {
    for text in [
        "%a = vector.insert %v, %w[%i] : vector<4xf32> into vector<2x4xf32>
         %r = vector.extract %a[%i] : vector<4xf32> from vector<2x4xf32>",
        "%a = vector.extract %v[1] : f32 from vector<4xf32>  %r = vector.insert %a, %v[1] : f32 into vector<4xf32>",
        "%a = vector.shape_cast %v : vector<4xf32> to vector<2x2xf32>
         %b = vector.transpose %a, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
         %c = vector.transpose %b, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
         %r = vector.shape_cast %c : vector<2x2xf32> to vector<4xf32>",
        "%a = vector.bitcast %v : vector<4xf32> to vector<2xi64>  %r = vector.bitcast %a : vector<2xi64> to vector<4xf32>",
        "%a:4 = vector.to_elements %v : vector<4xf32>  %r = vector.from_elements %a#0, %a#1, %a#2, %a#3 : vector<4xf32>",
        "%r = vector.shuffle %v, %v [4, 5, 6, 7] : vector<4xf32>, vector<4xf32>",
        "%r = vector.mask %k { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>",
        "%c = arith.constant 4 : index  %a = vector.transfer_write %v, %t[%i, %c] : vector<4xf32>, tensor<8x8xf32>
         %r = vector.transfer_read %a[%i, %c], %x : tensor<8x8xf32>, vector<4xf32>",
        "%c = arith.constant -1 : index  %none = vector.create_mask %c : vector<4xi1>
         vector.maskedstore %m[%i, %i], %none, %v : memref<8x8xf32>, vector<4xi1>, vector<4xf32>
         %r = vector.expandload %m[%i, %i], %none, %v : memref<8x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>",
    ] {
        assert_eq!(folded(text, "vector<4xf32>"), "%v", "{text}");
    }
}

#[test]
fn what_only_looks_undone_stays() {
    for text in [
        "%a:4 = vector.to_elements %v : vector<4xf32>  %r = vector.from_elements %a#1, %a#0, %a#2, %a#3 : vector<4xf32>",
        "%r = vector.shuffle %v, %v [0, 5, 2, 3] : vector<4xf32>, vector<4xf32>",
        "%c = arith.constant 5 : index  %a = vector.transfer_write %v, %t[%i, %c] : vector<4xf32>, tensor<8x8xf32>
         %r = vector.transfer_read %a[%i, %c], %x : tensor<8x8xf32>, vector<4xf32>",
        "%a = vector.transfer_write %v, %t[%i, %i] {in_bounds = [true]} : vector<4xf32>, tensor<8x8xf32>
         %r = vector.mask %k { vector.transfer_read %a[%i, %i], %x : tensor<8x8xf32>, vector<4xf32> }
            : vector<4xi1> -> vector<4xf32>",
    ] {
        assert_eq!(folded(text, "vector<4xf32>").matches("= vector.").count(), text.matches("= vector.").count(), "{text}");
    }
}

#[test]
fn positions_become_static_and_are_joined() {
    let text = "%c = arith.constant 1 : index  %a = vector.insert %v, %w[0] : vector<4xf32> into vector<2x4xf32>
        %b = vector.extract %a[%c] : vector<4xf32> from vector<2x4xf32>  %r = vector.extract %b[%i] : f32 from vector<4xf32>";
    assert_eq!(folded(text, "f32"), "%0 = vector.extract %w[1, %i] : f32 from vector<2x4xf32>");
}

#[test]
fn casts_that_forget_sizes_are_skipped() {
    let text = "%a = memref.cast %m : memref<8x8xf32> to memref<?x?xf32>  %b = tensor.cast %t : tensor<8x8xf32> to tensor<?x?xf32>
        %c = vector.transfer_read %b[%i, %i], %x : tensor<?x?xf32>, vector<4xf32>
        vector.store %c, %a[%i, %i] : memref<?x?xf32>, vector<4xf32>
        %r = vector.transfer_write %c, %b[%i, %i] : vector<4xf32>, tensor<?x?xf32>";
    assert_snapshot!(folded(text, "tensor<?x?xf32>"), @"
    %cast = tensor.cast %t : tensor<8x8xf32> to tensor<?x?xf32>
    %0 = vector.transfer_read %t[%i, %i], %x : tensor<8x8xf32>, vector<4xf32>
    vector.store %0, %m[%i, %i] : memref<8x8xf32>, vector<4xf32>
    %1 = vector.transfer_write %0, %cast[%i, %i] : vector<4xf32>, tensor<?x?xf32>
    ");
}

#[test]
fn full_masks_are_dropped() {
    let text = "%c = arith.constant 9 : index  %all = vector.create_mask %c : vector<4xi1>
        %a = vector.maskedload %m[%i, %i], %all, %v {alignment = 8}
            : memref<8x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
        vector.transfer_write %a, %m[%i, %i], %all : vector<4xf32>, memref<8x8xf32>
        %r = vector.mask %all { vector.reduction <add>, %a : vector<4xf32> into f32 } : vector<4xi1> -> f32";
    assert_snapshot!(folded(text, "f32"), @"
    %0 = vector.load %m[%i, %i] {alignment = 8 : i64} : memref<8x8xf32>, vector<4xf32>
    vector.transfer_write %0, %m[%i, %i] : vector<4xf32>, memref<8x8xf32>
    %1 = vector.reduction <add>, %0 : vector<4xf32> into f32
    ");
    let scalable = "%c = arith.constant 9 : index  %r = vector.create_mask %c : vector<[4]xi1>";
    assert!(folded(scalable, "vector<[4]xi1>").contains("create_mask"));
}

#[test]
fn a_masked_op_is_not_merged_with_a_plain_one() {
    let sum = "vector.reduction <add>, %v : vector<4xf32> into f32";
    let masked = format!("vector.mask %k {{ {sum} }} : vector<4xi1> -> f32");
    let uses = |last| format!("\"x.use\"(%0, %1, %{last}) : (f32, f32, f32) -> ()");
    let merged =
        run(&format!("%0 = {sum}\n%1 = {masked}\n%2 = {masked}\n{}", uses(2)), "cse").unwrap();
    assert_eq!(merged, format!("%0 = {sum}\n%1 = {masked}\n{}", uses(1)));
}

#[test]
fn only_transfers_to_memrefs_are_kept_for_their_effects() {
    let write = "vector.transfer_write %v, %m[%i, %i] : vector<4xf32>, memref<8x8xf32>";
    let kept = format!("vector.mask %k {{ {write} }} : vector<4xi1>");
    let unused = "%a = vector.transfer_write %v, %t[%i, %i] : vector<4xf32>, tensor<8x8xf32>
        %b = vector.transfer_read %m[%i, %i], %x : memref<8x8xf32>, vector<4xf32>";
    assert_eq!(run(&format!("{unused}\n{kept}"), "canonicalize").unwrap(), kept);
}

#[test]
fn masks_are_inlined_whole() {
    let module = "func.func private @sum(%v: vector<4xf32>, %k: vector<4xi1>) -> f32 {
          %0 = vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
          return %0 : f32
        }
        func.func @f(%v: vector<4xf32>, %k: vector<4xi1>) -> f32 {
          %0 = call @sum(%v, %k) : (vector<4xf32>, vector<4xi1>) -> f32
          return %0 : f32
        }";
    let printed = crate::after("inline", module);
    assert!(
        !printed.contains("call") && printed.contains("vector.mask %arg1 { vector.reduction"),
        "{printed}"
    );
}

#[test]
fn a_reduction_of_single_elements_is_arithmetic() {
    let reduced = |kind: &str, dims: &str, from: &str, to: &str| {
        let text = format!(
            r#"%a, %b = "x.make"() : () -> ({from}, {to})
            %r = vector.multi_reduction <{kind}>, %a, %b [{dims}] : {from} to {to}"#
        );
        folded(&text, to)
    };
    for (kind, dims, from, to, expected) in [
        ("add", "", "vector<4xf32>", "vector<4xf32>", "arith.addf %0#1, %0#0"),
        ("mul", "1", "vector<4x1xi8>", "vector<4xi8>", "arith.muli %0#1, %1"),
        ("maxnumf", "0, 1", "vector<1x1xf32>", "f32", "arith.maxnumf %0#1, %1"),
        ("add", "1", "vector<4x2xf32>", "vector<4xf32>", "multi_reduction"),
        ("add", "1", "vector<4x[1]xf32>", "vector<4xf32>", "multi_reduction"),
        ("add", "0", "vector<1xui8>", "ui8", "multi_reduction"),
        ("xor", "0", "vector<1xf32>", "f32", "multi_reduction"),
    ] {
        let text = reduced(kind, dims, from, to);
        assert!(text.contains(expected), "{text}");
    }
    let masked = "%r = vector.mask %k { vector.multi_reduction <add>, %v, %v [] : vector<4xf32> to vector<4xf32> }
        : vector<4xi1> -> vector<4xf32>";
    assert!(folded(masked, "vector<4xf32>").contains("multi_reduction"));
}
