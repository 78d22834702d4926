//! Regions of mixed kinds, and formats that read beyond their brackets.

use ods_runtime::interfaces::RegionKindInterface;
use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "d", ops(Mixed), attrs(Cell, Plain))]
struct Demo;

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "d.cell", format = "`<` $size `>` `:` $element")]
struct Cell {
    size: u32,
    element: Type,
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "d.plain", format = "`<` $size `>`")]
struct Plain {
    size: u32,
}

define_ops! {
    op Mixed("d.mixed"): NoTerminator {
        regions(wires, steps);
        interfaces(RegionKindInterface);
    }
}

impl RegionKindInterface for MixedHandle {
    fn is_graph(&self, ir: &Ir, region: Region) -> bool {
        region == self.wires(ir)
    }
}

fn context() -> Context {
    let mut ctx = Context::new();
    ctx.register::<Demo>();
    ctx
}

#[test]
fn only_the_regions_that_an_op_names_are_graphs() {
    let (ctx, cycle) = (context(), "{ %x = builtin.unrealized_conversion_cast %x : i1 to i1 }");
    let check = |regions: String| {
        Ir::new(&ctx).parse(&format!(r#""d.mixed"() ({regions}) : () -> ()"#)).map(drop)
    };
    check(format!("{cycle}, {{}}")).unwrap();
    let problem = check(format!("{{}}, {cycle}")).unwrap_err().to_string();
    assert!(problem.contains("dominate"), "{problem}");
}

#[test]
fn a_format_may_end_in_a_type_behind_its_brackets() {
    let ctx = context();
    let read =
        |text: &str| Attribute::parse(&ctx, text).map(|attr| attr.display(&ctx).to_string()).ok();
    let printed = "[#d<cell<1> : i32>, #d.plain<2>]";
    assert_eq!(read("[#d.cell<1> : i32, #d.plain<2> : i8]").as_deref(), Some(printed));
    assert_eq!(read(printed).as_deref(), Some(printed));
    assert_eq!(read("#d.cell<1>"), None);
    assert_eq!(read("#d<plain<2> : i8>"), None);
}
