//! The types of `llvm`.

use ods_dialects::llvm::*;
use ods_runtime::prelude::*;

use crate::context;

#[test]
fn nested_types_go_by_keyword_unless_they_hold_a_foreign_type() {
    for (text, printed) in [
        ("!llvm.array<2 x !llvm.ptr<0>>", "!llvm.array<2 x ptr>"),
        ("!llvm.array<2 x array<3 x index>>", "!llvm.array<2 x !llvm.array<3 x index>>"),
        (
            "!llvm.struct<packed(ppc_fp128, ptr<1>)>",
            "!llvm.struct<packed (!llvm.ppc_fp128, ptr<1>)>",
        ),
        ("!llvm.func<!llvm.void(token,...)>", "!llvm.func<void (token, ...)>"),
        (r#"!llvm.target<"t", ptr, 1>"#, r#"!llvm.target<"t", !llvm.ptr, 1>"#),
        (r#"!llvm.struct<"a", (!llvm.struct<"a">)>"#, r#"!llvm.struct<"a", (struct<"a">)>"#),
    ] {
        let ctx = context();
        assert_eq!(Type::parse(&ctx, text).unwrap().display(&ctx).to_string(), printed);
    }
}

#[test]
fn wrong_types_are_refused() {
    for (text, message) in [
        ("!llvm.ptr<>", "integer"),
        ("!llvm.array<2 x void>", "an array cannot hold"),
        ("!llvm.array<2 x struct>", "expected `<`"),
        ("!llvm.struct<(token)>", "a struct cannot hold"),
        ("!llvm.struct<opaque>", "needs a name"),
        (r#"!llvm.struct<"a", (struct<"a">, label)>"#, "a struct cannot hold"),
        (r#"!llvm.struct<"a", (struct<"a", ()>)>"#, "around this one"),
        (
            r#"tuple<!llvm.struct<"a", (!llvm.struct<"a">)>, !llvm.struct<"a">>"#,
            "only inside itself",
        ),
        (r#"!llvm.struct<(struct<"a", ()>, struct<"a", packed ()>)>"#, "different body"),
        (r#"!llvm.struct<(struct<"a", opaque>, struct<"a", ()>)>"#, "different body"),
        ("!llvm.func<label ()>", "cannot return"),
        ("!llvm.func<i32 (void)>", "cannot take"),
        ("!llvm.func<i32 (..., i32)>", "expected `)`"),
        (r#"!llvm.target<"t", 1, i32>"#, "integer"),
    ] {
        let error = Type::parse(&context(), text).expect_err(text).to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn compatibility_waits_for_the_body_of_a_declared_struct() -> Result {
    let ctx = context();
    let later = StructType::declare(&ctx, "later");
    let holder = StructType::literal(&ctx, &[later])?;
    assert!(is_compatible(&ctx, holder));
    assert!(!later.is::<Loadable>(&ctx));
    StructType::named(&ctx, "later", &[holder, Type::INDEX])?;
    assert!(!is_compatible(&ctx, holder));
    assert!(holder.is::<LlvmType>(&ctx) && later.is::<Loadable>(&ctx));
    Ok(())
}

#[test]
fn compatibility_looks_at_a_shared_struct_once() -> Result {
    let ctx = context();
    let doubled = (0..64).try_fold(Type::I8, |ty, _| StructType::literal(&ctx, &[ty, ty]))?;
    assert!(is_compatible(&ctx, doubled));
    Ok(())
}

#[test]
fn vectors_have_one_dimension_of_scalars_or_pointers() {
    let ctx = context();
    let is_vector = |text| Type::parse(&ctx, text).unwrap().is::<LlvmVector>(&ctx);
    assert!(["vector<[4]xf32>", "vector<2x!llvm.ptr>", "vector<1xi7>"].into_iter().all(is_vector));
    assert!(
        !["vector<f32>", "vector<2x2xi8>", "vector<2xui8>", "vector<2xindex>"]
            .into_iter()
            .any(is_vector)
    );
}
