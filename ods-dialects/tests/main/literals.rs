//! No number turns into another on its way through the text.

use ods_runtime::prelude::*;

/// How `text` prints, which must read back as the same attribute.
fn reprint(text: &str) -> String {
    let mut ctx = Context::new();
    ods_dialects::register_all(&mut ctx);
    let attribute = Attribute::parse(&ctx, text).unwrap();
    let printed = attribute.display(&ctx).to_string();
    assert_eq!(Attribute::parse(&ctx, &printed).unwrap(), attribute, "{printed}");
    printed
}

#[test]
fn wide_floats_hold_what_f64_cannot() {
    // The powers of two 2^1100 and 2^-1100, to more digits than `f80` has.
    let (huge, tiny) = ("1.358298529049385849277351e331", "7.362151829022862675436866e-332");
    let (huge_bits, tiny_bits) = ("0x444B8000000000000000", "0x3BB38000000000000000");
    assert_eq!(
        reprint(&format!("[1.0e9999 : f80, {huge} : f80, 0.0 : f80, {tiny} : f80]")),
        format!(
            "[0x7FFF8000000000000000 : f80, {huge_bits} : f80, 0.000000e+00 : f80, {tiny_bits} : f80]"
        )
    );
    for holder in
        ["dense<[N, 1.0]> : tensor<2xf80>", "array<f80: N>", "#complex.number<:f80 N, 1.0>"]
    {
        assert!(reprint(&holder.replace('N', huge)).contains(huge_bits), "{holder}");
    }
    assert!(reprint(&format!("-{huge} : f128")).starts_with("0xC44"));
}

#[test]
fn the_parts_of_a_complex_number_keep_their_bits() {
    for (written, wanted) in [
        ("f32 0x7F800000, 0xFFC00001", "f32 0x7F800000, 0xFFC00001"),
        ("f16 0xFC00, 0x7E00", "f16 0xFC00, 0x7E00"),
        ("f32 0x7FF0000000000000, 123456789.0", "f32 0x7F800000, 0x4CEB79A3"),
        (
            "f80 0x7FF0000000000000, 0x00000000000000000001",
            "f80 0x7FFF8000000000000000, 0x00000000000000000001",
        ),
    ] {
        let printed = reprint(&format!("#complex.number<:{written}>"));
        assert!(printed.contains(wanted), "{printed}");
    }
}
