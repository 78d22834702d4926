//! A dialect's own `ShapedType`.

use ods_runtime::interfaces::ShapedType;
use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", types(Tile), ops(Make, Add, Test, Scalar))]
struct Tiles;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "t.tile", format = "`<` `[` $shape `]` $element `>`", interfaces(ShapedType))]
struct Tile {
    shape: Vec<i64>,
    element: Type,
}

impl ShapedType for Tile {
    fn element_type(&self) -> Type {
        self.element
    }

    fn shape(&self) -> Option<&[i64]> {
        Some(&self.shape)
    }

    fn with_element_type(&self, ctx: &Context, element: Type) -> Result<Type> {
        Self { element, ..self.clone() }.intern(ctx)
    }
}

define_ops! {
    op Make("t.make"): AllTypesMatch(value, result) {
        attributes(value: ElementsAttr);
        results(result: AnyShaped);
        format = "attr-dict $value";
    }
    op Add("t.add"): SameOperandsAndResultShape + SameOperandsAndResultElementType {
        operands(input: ConfinedType<ShapedOf<AnyFloat>, HasAnyRankOf<Num<1>>>);
        results(result: AnyShaped);
        format = "$input attr-dict `:` functional-type($input, $result)";
    }
    op Test("t.test"): TypesMatchWith(input, result, |ctx, ty| Some(ty.with_element_type(ctx, Type::I1))) {
        operands(input: AnyShaped);
        results(result: AnyShaped);
        format = "$input attr-dict `:` type($input)";
    }
    op Scalar("t.scalar") {
        operands(input: FloatLike);
        format = "$input attr-dict `:` type($input)";
    }
}

/// The generic form of `op` on a constant `%x` of type `ty`, or the error.
fn with_constant(ty: &str, op: &str) -> String {
    let mut ctx = Context::new();
    ctx.register::<Tiles>();
    let mut ir = Ir::new(&ctx);
    match ir.parse(&format!("%x = t.make dense<1.0> : {ty} {}", op.replace("TY", ty))) {
        Ok(module) => module.print_with(&ir, PrintOptions::new().generic(true)),
        Err(error) => error.to_string(),
    }
}

#[test]
fn the_constraints_and_traits_on_shapes_see_its_shape_and_elements() {
    for (ty, op, expected) in [
        (
            "!t.tile<[2] f32>",
            "%y = t.add %x : (TY) -> tensor<2xf32>",
            "value = dense<1.000000e+00> : !t.tile<[2] f32>",
        ),
        ("!t.tile<[2] f32>", "%y = t.add %x : (TY) -> !t.tile<[3] f32>", "of one shape"),
        ("!t.tile<[2] f32>", "%y = t.add %x : (TY) -> !t.tile<[2] f64>", "of one element type"),
        ("!t.tile<[2, 2] f32>", "%y = t.add %x : (TY) -> TY", "of rank 1"),
        ("!t.tile<[2] f32>", "%y = t.test %x : TY", "-> !t.tile<[2] i1>"),
        ("!t.tile<[2] f32>", "t.scalar %x : TY", "or a vector or tensor of them"),
    ] {
        let outcome = with_constant(ty, op);
        assert!(outcome.contains(expected), "{op}: {outcome}");
    }
}
