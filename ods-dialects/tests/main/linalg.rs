//! The `linalg` dialect.

use ods_dialects::linalg::{self, LinalgDialect, NamedOp, StructuredOp};
use ods_dialects::{arith, tensor};
use ods_runtime::prelude::*;
use ods_runtime::testing::RoundTrip;

/// The named ops, by the ranks of their operands. An `s` is a scalar.
const NAMED: &[(&str, &str)] = &[
    ("11", "exp log abs ceil floor negf reciprocal round sqrt rsqrt square tanh erf copy"),
    ("110", "dot"),
    ("111", "conv_1d add sub mul div div_unsigned max min powf"),
    ("121", "vecmat"),
    ("211", "matvec"),
    ("222", "matmul conv_2d"),
    ("22ss2", "quantized_matmul"),
    ("232", "batch_vecmat"),
    (
        "313",
        "pooling_nwc_sum pooling_nwc_max pooling_nwc_min pooling_nwc_max_unsigned \
        pooling_nwc_min_unsigned pooling_ncw_sum pooling_ncw_max",
    ),
    ("322", "batch_matvec"),
    ("323", "depthwise_conv_1d_nwc_wc depthwise_conv_1d_ncw_cw"),
    ("332", "batch_reduce_matmul"),
    ("333", "batch_matmul conv_3d conv_1d_nwc_wcf conv_1d_ncw_fcw"),
    ("334", "depthwise_conv_1d_nwc_wcm"),
    ("33ss3", "quantized_batch_matmul"),
    (
        "424",
        "pooling_nhwc_sum pooling_nhwc_max pooling_nhwc_min pooling_nhwc_max_unsigned \
        pooling_nhwc_min_unsigned pooling_nchw_sum pooling_nchw_max",
    ),
    ("434", "depthwise_conv_2d_nhwc_hwc depthwise_conv_2d_nchw_chw"),
    ("43ss4", "depthwise_conv_2d_nhwc_hwc_q"),
    ("444", "mmt4d conv_2d_nhwc_hwcf conv_2d_nhwc_fhwc conv_2d_nchw_fchw"),
    ("445", "depthwise_conv_2d_nhwc_hwcm"),
    ("44ss4", "conv_2d_nhwc_hwcf_q conv_2d_nhwc_fhwc_q conv_2d_nchw_fchw_q"),
    ("44ss5", "depthwise_conv_2d_nhwc_hwcm_q"),
    ("535", "pooling_ndhwc_sum pooling_ndhwc_max pooling_ndhwc_min"),
    ("545", "depthwise_conv_3d_ndhwc_dhwc depthwise_conv_3d_ncdhw_cdhw"),
    (
        "555",
        "batch_mmt4d conv_2d_ngchw_fgchw conv_2d_ngchw_gfchw conv_2d_nhwgc_gfhwc \
        conv_3d_ndhwc_dhwcf conv_3d_ncdhw_fcdhw",
    ),
    ("556", "depthwise_conv_3d_ndhwc_dhwcm"),
    ("55ss5", "conv_2d_ngchw_gfchw_q conv_2d_nhwgc_gfhwc_q conv_3d_ndhwc_dhwcf_q"),
    ("s1", "fill"),
];

/// A function with the named op on operands of these ranks.
fn named(name: &str, ranks: &str) -> String {
    let element = if name.ends_with("unsigned") { "i32" } else { "f32" };
    let ty = |rank: char| match rank.to_digit(10) {
        Some(rank) => format!("tensor<{}{element}>", "?x".repeat(rank as usize)),
        None => element.to_owned(),
    };
    let types = Vec::from_iter(ranks.chars().map(ty));
    let values = Vec::from_iter((0..types.len()).map(|index| format!("%a{index}")));
    let arguments =
        Vec::from_iter(values.iter().zip(&types).map(|(value, ty)| format!("{value}: {ty}")));
    let last = types.len() - 1;
    format!(
        "func.func @f({}) {{ %r = linalg.{name} ins({} : {}) outs(%a{last} : {3}) -> {3} return }}",
        arguments.join(", "),
        values[..last].join(", "),
        types[..last].join(", "),
        types[last],
    )
}

fn all_named() -> impl Iterator<Item = (&'static str, String)> {
    NAMED.iter().flat_map(|(ranks, names)| names.split(' ').map(|name| (name, named(name, ranks))))
}

const ARGUMENTS: &str = "%t: tensor<4x4xf32>, %m: memref<4x4xf32>, %v: tensor<4xf32>, %x: f32, %k: tensor<4xi1>, \
    %d: f64, %i: i32, %p: tensor<2x2x2x2xf32>, %q: tensor<?x?x?x?x?x?xf32>, %r: tensor<?x3x3x?xf32>, %s: tensor<?x?x?x?xf32>";

/// The text of `body` after `passes`, with the names of [`ARGUMENTS`] kept.
fn run(body: &str, passes: &str) -> Result<String> {
    let names =
        Vec::from_iter(ARGUMENTS.split('%').skip(1).map(|argument| &argument[..1]).enumerate());
    let printed = crate::body(ARGUMENTS, body, passes)?;
    Ok(names
        .iter()
        .rev()
        .fold(printed, |text, (at, name)| text.replace(&format!("%arg{at}"), &format!("%{name}"))))
}

const PLAIN: &str = "%mapped = linalg.map { arith.addf } ins(%t, %t : tensor<4x4xf32>, tensor<4x4xf32>) outs(%t : tensor<4x4xf32>)
%mapped_0 = linalg.map outs(%t : tensor<4x4xf32>)
  (%init: f32) {
    %7 = linalg.index 1 : index
    linalg.yield %x : f32
  }
%reduced = linalg.reduce { arith.addf } ins(%t : tensor<4x4xf32>) outs(%v : tensor<4xf32>) dimensions = [1]  {note}
%transposed = linalg.transpose ins(%t : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) permutation = [1, 0]  {note}
%broadcasted = linalg.broadcast ins(%v : tensor<4xf32>) outs(%t : tensor<4x4xf32>) dimensions = [0]  {note}
%pack = linalg.pack %t padding_value(%x : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %p : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
%unpack = linalg.unpack %p inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %t : tensor<2x2x2x2xf32> -> tensor<4x4xf32>
%0 = linalg.softmax dimension(1) ins(%t : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
%1 = linalg.select ins(%k, %v, %v : tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
linalg.fill_rng_2d ins(%d, %d, %i : f64, f64, i32) outs(%m : memref<4x4xf32>)
%2 = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
%3 = linalg.winograd_filter_transform fmr(F_4_3) ins(%r : tensor<?x3x3x?xf32>) outs(%s : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
%4 = linalg.winograd_input_transform fmr(F_4_3) ins(%s : tensor<?x?x?x?xf32>) outs(%q : tensor<?x?x?x?x?x?xf32>) -> tensor<?x?x?x?x?x?xf32>
%5 = linalg.winograd_output_transform fmr(F_4_3) ins(%q : tensor<?x?x?x?x?x?xf32>) outs(%s : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
%6 = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>} ins(%s, %s : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%s : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>";

const CONTRACT: &str = "%c = linalg.contract
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>]
    ins(%t, %v : tensor<4x4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>";

/// A `linalg.generic` that copies `%m` to itself, and reads it at `subscripts`.
fn generic(subscripts: &str) -> String {
    format!(
        r#"linalg.generic {{
            indexing_maps = [affine_map<(i, j) -> ({subscripts})>, affine_map<(i, j) -> (i, j)>],
            iterator_types = ["parallel", "parallel"], doc = "a copy"
        }} ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) attrs = {{note}} {{
        ^bb0(%in: f32, %out: f32):
            linalg.yield %in : f32
        }}"#
    )
}

#[test]
fn every_op_reads_back() {
    let test = RoundTrip::new::<LinalgDialect>().setup(ods_dialects::register_all).cases(4);
    let others =
        format!("func.func @f({ARGUMENTS}) {{ {PLAIN} {CONTRACT} {} return }}", generic("j, i"));
    all_named().fold(test.example(&others), |test, (_, text)| test.example(&text)).run_strict();
}

#[test]
fn ops_print_as_they_are_written() {
    assert_eq!(run(PLAIN, "").unwrap(), PLAIN);
}

#[test]
fn names_imply_maps_and_bodies() {
    let ctx = crate::context();
    let mut ir = Ir::new(&ctx);
    let describe = |(name, text): (&str, String)| {
        let module = ir.parse(text.as_str()).unwrap();
        let op =
            module.walk(&ir).find(|op| op.name(&ir).strip_prefix("linalg.") == Some(name)).unwrap();
        let maps =
            op.interface_ref::<dyn StructuredOp>(&ir).unwrap().with(|op| op.maps(&ir)).unwrap();
        let subscripts = maps.iter().map(|&map| {
            let text = Attribute::affine_map(&ctx, map).display(&ctx).to_string();
            text.split_once("-> ").unwrap().1.replace(['d', '>'], "")
        });
        let body = Vec::from_iter(op.regions(&ir)[0].ops(&ir).map(|op| op.name(&ir)));
        format!(
            "{name}: {}: {}\n",
            Vec::from_iter(subscripts).join(" "),
            body[..body.len() - 1].join(" ")
        )
    };
    insta::assert_snapshot!(String::from_iter(all_named().map(describe)));
}

#[test]
fn a_named_op_with_another_body_keeps_it() {
    let ctx = crate::context();
    let mut ir = Ir::new(&ctx);
    let generic = ir
        .parse(named("add", "111").as_str())
        .unwrap()
        .print_with(&ir, PrintOptions::new().generic(true));
    assert!(!ir.parse(generic.as_str()).unwrap().print(&ir).contains("arith.addf"));
    let other = ir.parse(generic.replace("addf", "mulf").as_str()).unwrap();
    assert!(other.print(&ir).contains("arith.mulf"));
}

#[test]
fn builders_make_the_bodies() -> Result {
    let ctx = crate::context();
    let mut ir = Ir::new(&ctx);
    let module = ods_runtime::builtin::Module::build(&mut Builder::new(&mut ir));
    let top = module.block(&mut ir);
    let b = &mut Builder::at_end(&mut ir, top);
    let matrix = tensor::Empty::build(b, &[], Type::tensor(&ctx, &[4, 4], Type::F32)?).result(b);
    let line = tensor::Empty::build(b, &[], Type::tensor(&ctx, &[4], Type::F32)?).result(b);
    linalg::Map::build_with(b, &[line], line, |b, scalars| {
        arith::NegF::build(b, scalars[0]).result(b)
    });
    linalg::Reduce::build_with(b, &[matrix], &[line], &[1], |b, scalars| {
        vec![arith::AddF::build(b, scalars[1], scalars[0]).result(b)]
    });
    linalg::Transpose::build_with(b, matrix, matrix, &[1, 0]);
    linalg::Broadcast::build_with(b, line, matrix, &[0]);
    linalg::Matvec::build_with(b, &[matrix, line], &[line])?;
    assert!(linalg::Dot::build_with(b, &[line], &[line]).is_err());
    module.verify(&ir)?;
    let text = module.print(&ir);
    let expected = [
        "map { arith.negf }",
        "reduce { arith.addf }",
        "transpose ins",
        "broadcast ins",
        "matvec ins",
    ];
    assert!(
        expected.iter().all(|start| text.contains(&format!("= linalg.{start}")))
            && !text.contains("dot"),
        "{text}"
    );
    Ok(())
}

mod own {
    use ods_dialects::linalg::syntax::*;

    use super::*;

    define_ops! {
        use ods_dialects::linalg::Sliding;

        /// Adds up windows, with weights.
        pub op Blur("own.blur"): Sliding<Num<1>>;
    }

    ods_dialects::structures! {
        BlurHandle: for (i, k) [i + k], [k], [i] => |body, x, weight, sum| body.multiply_add(x, weight, sum);
    }

    #[derive(Dialect)]
    #[dialect(name = "own", ops(Blur), depends(LinalgDialect))]
    struct Own;

    #[test]
    fn a_named_op_follows_its_strides() -> Result {
        let mut ctx = Context::new();
        ctx.register::<Own>();
        let mut ir = Ir::new(&ctx);
        let module = ir.parse(
            "%x = tensor.empty() : tensor<3xf32>  %y = tensor.empty() : tensor<2xf32>
            %z = own.blur ins(%x, %y : tensor<3xf32>, tensor<2xf32>) outs(%y : tensor<2xf32>) -> tensor<2xf32>",
        )?;
        let read = module.walk(&ir).find_map(|op| op.cast::<BlurHandle>(&ir)).unwrap();
        let (inputs, outputs) = (read.inputs(&ir).to_vec(), read.outputs(&ir).to_vec());
        let two = Attribute::parse(&ctx, "dense<2> : tensor<1xi64>")?;
        let b = &mut Builder::after(&mut ir, *read);
        assert!(Blur::build_with_attributes(b, &inputs, &outputs, &[("stride", two)]).is_err());
        let built = Blur::build_with(b, &inputs, &outputs)?;
        built.verify(b)?;
        for op in [built, read] {
            op.set_strides(b, Some(two));
        }
        linalg::rebuild_body(*read, b)?;
        for op in [built, read] {
            assert!(op.verify(b).unwrap_err().to_string().contains("needs a size of 4"));
        }
        Ok(())
    }
}
