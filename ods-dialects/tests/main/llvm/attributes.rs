//! The attributes of `llvm`, and its checks of those on other ops.

use ods_dialects::llvm::*;
use ods_runtime::prelude::*;

use crate::context;

/// Unregistered ops that hold every type and attribute.
pub(super) const EVERY_ATTRIBUTE: &str = include_str!("../../files/llvm/every_attribute.mlir");

#[test]
fn debug_flags_are_quoted_unless_they_are_one_bit_or_an_access() {
    let ctx = context();
    for (text, printed) in [
        (r#""Bit0|Bit1""#, "Public"),
        (r#""Virtual | Bit0""#, r#""Private|Virtual""#),
        ("VirtualInheritance", "SingleInheritance|MultipleInheritance|VirtualInheritance"),
    ] {
        let [text, printed] =
            [text, printed].map(|flags| format!("#llvm.di_composite_type<flags = {flags}>"));
        let attribute = Attribute::parse(&ctx, &text).unwrap();
        assert_eq!(attribute.display(&ctx).to_string(), printed);
        assert_eq!(Attribute::parse(&ctx, &printed).unwrap(), attribute);
    }
}

#[test]
fn the_names_of_dwarf_have_its_numbers() {
    assert_eq!(DwarfTag::named("DW_TAG_variable").map(DwarfTag::number), Some(0x34));
    assert_eq!(DwarfOperation::named("DW_OP_stack_value"), DwarfOperation::new(0x9f));
    assert_eq!(DwarfLanguage::named("DW_LANG_Rust").map(DwarfLanguage::number), Some(0x1c));
    assert_eq!((DwarfTag::new(6), DwarfTag::named("DW_OP_member")), (None, None));
}

#[test]
fn debug_information_may_share_its_parts_without_bound() {
    let level = |n: u32| format!("#t{} = #llvm.di_subroutine_type<types = #t{n}, #t{n}>\n", n + 1);
    let levels: String = (0..100).map(level).collect();
    let text =
        format!(r#"#t0 = #llvm.di_null_type {levels} "test.op"() {{ty = #t100}} : () -> ()"#);
    assert!(crate::after("", &text).contains("{ty = #di_subroutine_type99}"));
}

#[test]
fn wrong_attributes_are_refused() {
    for (text, message) in [
        ("#llvm.di_label<scope = #llvm.di_null_type>", "of a scope"),
        (r#"#llvm.di_derived_type<baseType = #llvm.di_file<"a" in "b">>"#, "of a type"),
        ("#llvm.di_derived_type<tag = DW_TAG_nothing>", "starts with `DW_TAG_`"),
        ("#llvm.di_composite_type<elements = 1>", "entry of debug information"),
        ("#llvm.di_composite_type<flags = Secret>", "expected flags"),
        ("#llvm.di_expression<[DW_OP_plus_uconst(DW_ATE_signed)]>", "integer"),
        ("#llvm.access_group<id = 1>", "distinct"),
        ("#llvm.alias_scope<id = 1, domain = <id = 1>>", "`id`"),
        (r#"#llvm.loop_annotation<startLoc = loc("a")>"#, "fused"),
        ("#llvm.tbaa_member<unit, 0>", "TBAA root"),
        ("#llvm.constant_range<f32, 0, 1>", "integer type"),
        (r#"#llvm.target_features<["avx"]>"#, "must start with"),
        (r#"#llvm.target_features<["+a,+b"]>"#, "no comma"),
        (r#"#llvm.mlir.module_flag<error, "a", 1.0>"#, "an integer or a string"),
        (r#"#llvm.mlir.module_flag<append, "CG Profile", [1]>"#, "cgprofile_entry"),
        (r#"#llvm.mlir.module_flag<error, "ProfileSummary", 1>"#, "profile_summary"),
    ] {
        let error = Attribute::parse(&context(), text).expect_err(text).to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
    let uneven = ConstantRange { lower: Int::new(8, 0), upper: Int::new(16, 1) };
    assert!(uneven.intern(&context()).is_err());
}

#[test]
fn every_attribute_survives_bytecode() {
    let ctx = context();
    let (mut ir, mut bytes) = (Ir::new(&ctx), Vec::new());
    let module = ir.parse(EVERY_ATTRIBUTE).unwrap();
    module.write_bytecode(&ir, Default::default(), &mut bytes).unwrap();
    assert_eq!(ir.read(&bytes[..]).unwrap().print(&ir), module.print(&ir));
    assert!(!String::from_utf8_lossy(&bytes).contains("\0#llvm.di_subprogram"));
}
