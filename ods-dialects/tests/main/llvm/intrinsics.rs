//! The intrinsics of `llvm`.

use ods_runtime::prelude::*;

const ARGUMENTS: &str = "%x: f32, %v: vector<4xi32>, %w: vector<8xi32>, %s: vector<[4]xi32>, %k: vector<4xi1>, \
    %p: vector<4x!llvm.ptr>";

/// Those that check more than their declarations say, each with a change that it refuses, and why.
const CHECKED: [(&str, [&str; 2], &str); 6] = [
    (
        "%0 = llvm.intr.sincos(%x) : (f32) -> !llvm.struct<(f32, f32)>",
        ["f32, f32", "f32, f64"],
        "a struct of two",
    ),
    (
        "%1 = llvm.intr.vector.insert %v, %w[4] : vector<4xi32> into vector<8xi32>",
        ["%v, %w[4] : vector<4", "%s, %w[4] : vector<[4]"],
        "part of a fixed one",
    ),
    (
        "%2 = llvm.intr.vector.extract %w[0] : vector<4xi32> from vector<8xi32>",
        ["<4x", "<8192x"],
        "at most 131072 bits",
    ),
    (
        r#"%3 = "llvm.intr.vector.interleave2"(%v, %v) : (vector<4xi32>, vector<4xi32>) -> vector<8xi32>"#,
        ["vector<8xi32>", "i32"],
        "twice as many",
    ),
    (
        "%4 = llvm.intr.masked.gather %p, %k {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xi32>",
        ["4xi32", "8xi32"],
        "one address for each lane",
    ),
    (
        "llvm.intr.masked.scatter %v, %p, %k {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into vector<4x!llvm.ptr>",
        [
            "%v, %p, %k {alignment = 4 : i32} : vector<4",
            "%w, %p, %k {alignment = 4 : i32} : vector<8",
        ],
        "one address for each lane",
    ),
];

/// A function with those.
pub(super) fn examples() -> String {
    format!(
        "llvm.func @intrinsics({ARGUMENTS}) {{ {} llvm.return }}",
        CHECKED.map(|case| case.0).join("\n")
    )
}

#[test]
fn what_does_not_fit_is_refused() {
    let ctx = crate::context();
    Ir::new(&ctx).parse(examples().as_str()).unwrap();
    for (line, [from, to], message) in CHECKED {
        let error = crate::body(ARGUMENTS, &line.replace(from, to), "").unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
