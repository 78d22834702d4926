//! Builtin types and attributes that a program makes are those that their text stands for.

use ods_runtime::prelude::*;
use ods_runtime::{
    AffineConstraint, AffineExpr, AffineMap, Blob, FloatFormat, IntegerSet, Resource, Signedness,
};

use crate::toy::{self, find};

#[test]
fn each_constructor_of_a_type_agrees_with_its_text() -> Result {
    let ctx = &Context::new();
    let one = Some(Attribute::integer(ctx, Type::I64, 1));
    for (ty, text) in [
        (Type::integer_with(ctx, 7, Signedness::Unsigned), "ui7"),
        (Type::scalable_vector(ctx, &[2, 4], &[false, true], Type::I16)?, "vector<2x[4]xi16>"),
        (Type::encoded_tensor(ctx, &[DYNAMIC], Type::F80, one)?, "tensor<?xf80, 1 : i64>"),
        (Type::unranked_tensor(ctx, Type::BF16)?, "tensor<*xbf16>"),
        (Type::unranked_memref(ctx, Type::INDEX, one)?, "memref<*xindex, 1>"),
        (Type::tuple(ctx, &[Type::NONE, Type::I1]), "tuple<none, i1>"),
    ] {
        assert_eq!((ty.display(ctx).to_string(), ty), (text.into(), Type::parse(ctx, text)?));
    }
    assert_eq!((Type::F16.as_float(ctx), Type::I16.as_float(ctx)), (Some(FloatFormat::F16), None));
    Ok(())
}

#[test]
fn each_constructor_of_an_attribute_agrees_with_its_text() -> Result {
    let ctx = &Context::new();
    let [a, b] = ["a", "b"].map(|name| Name::new(ctx, name));
    let expr = AffineExpr::dim(ctx, 0).minus(ctx, AffineExpr::symbol(ctx, 0).scaled(ctx, 2));
    let set = IntegerSet::new(ctx, 1, 1, &[AffineConstraint { expr, is_equality: false }])?;
    let map = AffineMap::new(ctx, 1, 1, &[expr])?;
    for (attr, text) in [
        (Attribute::bool_array(ctx, &[true, false]), "array<i1: true, false>"),
        (Attribute::dense_array(ctx, Type::I16, 2, &[1, 0, 0xFF, 0xFF])?, "array<i16: 1, -1>"),
        (Attribute::typed_string(ctx, a, Type::I8), r#""a" : i8"#),
        (Attribute::nested_symbol(ctx, a, &[b]), "@a::@b"),
        (Attribute::from_type(ctx, Type::F32), "f32"),
        (Attribute::location(ctx, Location::file(ctx, a, 1, 2)), r#"loc("a":1:2)"#),
        (Attribute::affine_map(ctx, map), "affine_map<(d0)[s0] -> (d0 - s0 * 2)>"),
        (Attribute::integer_set(ctx, set), "affine_set<(d0)[s0] : (d0 - s0 * 2 >= 0)>"),
    ] {
        assert_eq!(
            (attr.display(ctx).to_string(), attr),
            (text.into(), Attribute::parse(ctx, text)?)
        );
    }
    assert_eq!(expr.display(ctx).to_string(), "d0 - s0 * 2");
    assert_eq!(set.display(ctx).to_string(), "(d0)[s0] : (d0 - s0 * 2 >= 0)");
    assert_eq!(Float::new(FloatFormat::F32, 1.5).to_string(), "1.500000e+00");
    Ok(())
}

#[test]
fn a_blob_is_written_with_its_module_and_read_back() -> Result {
    assert!(Blob::new(3, Vec::new()).is_err());
    let (ctx, blob) = (toy::context(), Blob::new(2, vec![1, 2])?);
    let resource = Resource::new(&ctx, Name::new(&ctx, "weights"));
    resource.set_blob(&ctx, blob.clone());
    let mut ir = Ir::new(&ctx);
    let module = ir.parse("toy.mark")?;
    let data = Attribute::dense_resource(&ctx, Type::tensor(&ctx, &[2], Type::I8)?, resource)?;
    find(&ir, module, "toy.mark").set_attr(&mut ir, "data", data);

    let other = toy::context();
    let mut again = Ir::new(&other);
    let module = again.parse(&module.print(&ir))?;
    let data = find(&again, module, "toy.mark").attr(&again, "data").unwrap();
    let AttrKind::DenseResource(_, resource) = data.kind(&other) else { panic!("{data:?}") };
    assert_eq!(resource.blob(&other).as_deref(), Some(&blob));
    Ok(())
}

// Checked by the compiler: threads may share these.
const _: () = {
    const fn shared<T: Send + Sync + std::fmt::Debug>() {}
    shared::<(Context, Ir, Error, Mapping, SymbolTables)>();
    shared::<(ods_runtime::pass::PassManager, ods_runtime::pass::PassRegistry)>();
    shared::<(ods_runtime::rewrite::Patterns, ods_runtime::rewrite::Conversion)>();
};
