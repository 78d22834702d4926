//! Builders work out types, maps and regions, and interfaces answer.

use insta::assert_snapshot;
use ods_dialects::vector::*;
use ods_runtime::IntRange;
use ods_runtime::interfaces::InferIntRangeInterface;
use ods_runtime::prelude::*;

#[test]
fn builders_work_out_the_rest() -> Result {
    let ctx = crate::context();
    let mut ir = Ir::new(&ctx);
    let types = "index, f32, tensor<?x?xf32>, vector<2x[4]xi1>";
    let module =
        ir.parse(&format!("%0:4 = builtin.unrealized_conversion_cast to {types} {{inputs}}"))?;
    let inputs = crate::marked(&ir, module, "inputs");
    let &[i, x, tensor, mask] = inputs.results(&ir) else { panic!() };
    let ty = Type::parse(&ctx, "vector<2x[4]xf32>")?;

    let b = &mut Builder::after(&mut ir, inputs);
    let read = |b: &mut Builder| TransferRead::minor(b, tensor, &[i, i], x, ty).unwrap();
    let table = Mask::around(b, mask, None, read).results(b)[0];
    let row = Extract::at_mixed(b, table, &[DYNAMIC], &[i])?;
    let turned = Transpose::by(b, table, &[1, 0])?;
    let first = Extract::at(b, row, &[0])?;
    let row = Insert::at(b, first, row, &[1]);
    let part = ExtractStridedSlice::at(b, table, &[1], &[1])?;
    let table = InsertStridedSlice::at(b, part, table, &[0, 0]);
    let square = OuterProduct::of(b, row, row, None)?.result(b);
    let product = Contract::along(b, [(turned, &[0, 2]), (table, &[2, 1]), (square, &[0, 1])])?;
    TransferWrite::minor(b, product.result(b), tensor, &[i, i])?;
    assert!(Extract::at(b, row, &[0, 0]).is_err() && Transpose::by(b, row, &[1]).is_err());
    assert!(TransferWrite::minor(b, table, row, &[i]).is_err());

    module.verify(&ir)?;
    assert_eq!(product.mask_type(&ir), Some(Type::parse(&ctx, "vector<[4]x[4]x2xi1>")?));
    assert_snapshot!(module.print(&ir), @r#"
    #map = affine_map<(d0, d1, d2) -> (d0, d2)>
    #map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
    #map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
    module {
      %0:4 = unrealized_conversion_cast to index, f32, tensor<?x?xf32>, vector<2x[4]xi1> {inputs}
      %1 = vector.mask %0#3 { vector.transfer_read %0#2[%0#0, %0#0], %0#1 : tensor<?x?xf32>, vector<2x[4]xf32> } : vector<2x[4]xi1> -> vector<2x[4]xf32>
      %2 = vector.extract %1[%0#0] : vector<[4]xf32> from vector<2x[4]xf32>
      %3 = vector.transpose %1, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
      %4 = vector.extract %2[0] : f32 from vector<[4]xf32>
      %5 = vector.insert %4, %2 [1] : f32 into vector<[4]xf32>
      %6 = vector.extract_strided_slice %1 {offsets = [1], sizes = [1], strides = [1]} : vector<2x[4]xf32> to vector<1x[4]xf32>
      %7 = vector.insert_strided_slice %6, %1 {offsets = [0, 0], strides = [1, 1]} : vector<1x[4]xf32> into vector<2x[4]xf32>
      %8 = vector.outerproduct %5, %5 : vector<[4]xf32>, vector<[4]xf32>
      %9 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %3, %7, %8 : vector<[4]x2xf32>, vector<2x[4]xf32> into vector<[4]x[4]xf32>
      %10 = vector.transfer_write %9, %0#2[%0#0, %0#0] : vector<[4]x[4]xf32>, tensor<?x?xf32>
    }
    "#);
    Ok(())
}

#[test]
fn ranges_cover_every_lane() -> Result {
    let ctx = crate::context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(
        "%c = arith.constant 9 : index  %a = vector.step {fixed} : vector<4xindex>
         %b = vector.insert %c, %a[0] {mixed} : index into vector<4xindex>  %d = vector.step {open} : vector<[4]xindex>",
    )?;
    let between = |least, greatest| Some(IntRange::new(64, least..=greatest));
    let range = |name| {
        let op = crate::marked(&ir, module, name);
        let of_operand =
            |value: Value| if value.ty(&ir) == Type::INDEX { between(9, 9) } else { between(0, 3) };
        op.interface::<dyn InferIntRangeInterface>(&ir)?.infer_range(
            &ir,
            op.results(&ir)[0],
            &of_operand,
        )
    };
    assert_eq!(["fixed", "mixed", "open"].map(range), [between(0, 3), between(0, 9), None]);
    Ok(())
}
