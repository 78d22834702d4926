//! The macro that says what named ops compute.

use ods_runtime::Error;

use super::Body;

/// Says what [named ops](crate::linalg::NamedOp) compute: their loops, the subscripts of each operand, and their
/// scalar [`Body`].
///
/// The op itself extends the class `Named`, and is given here by its handle. For `strides` and `dilations` with `N`
/// numbers each, it extends `Sliding<Num<N>>`. A loop that is no subscript of the output is a reduction.
///
/// ```
/// use ods_dialects::linalg::{BinaryFn, LinalgDialect, syntax::*};
/// use ods_runtime::prelude::*;
///
/// define_ops! {
///     use ods_dialects::linalg::Named;
///
///     /// Multiplies each element of one vector by each of another.
///     pub op Outer("demo.outer"): Named;
/// }
///
/// ods_dialects::structures! {
///     OuterHandle: for (i, j) [i], [j], [i, j] => |body, x, y, _| body.binary(BinaryFn::Mul, x, y);
/// }
///
/// #[derive(Dialect)]
/// #[dialect(name = "demo", ops(Outer), depends(LinalgDialect))]
/// pub struct Demo;
///
/// let mut ctx = Context::new();
/// ctx.register::<Demo>();
/// let mut ir = Ir::new(&ctx);
/// let text = "%x = tensor.empty() : tensor<2xf32>  %m = tensor.empty() : tensor<2x2xf32>
///     %y = demo.outer ins(%x, %x : tensor<2xf32>, tensor<2xf32>) outs(%m : tensor<2x2xf32>) -> tensor<2x2xf32>";
/// assert!(ir.parse(text)?.print_with(&ir, PrintOptions::new().generic(true)).contains("arith.mulf"));
/// assert!(ir.parse(text.replace("2x2", "2x3").as_str()).is_err());
/// # Ok::<(), Error>(())
/// ```
///
/// | Before `=>` | The op has |
/// | --- | --- |
/// | `for (i, k) [i + k], [k], [i]` | These loops. A sum is a sliding window, which the attributes `strides` and `dilations` scale, if the op declares them |
/// | `for (i, j) [i, j], [j] or indexing_maps` | The same, unless its attribute of that name gives other maps |
/// | `for each` | A loop for each dimension of its output. An input has the same shape, or is a scalar |
#[macro_export]
macro_rules! structures {
    (@space each) => { Space::Elementwise };
    (@space ($($counter:ident),*) $([$($first:ident $(+ $second:ident)?),*]),* $(or $adjustable:ident)?) => {{
        #[allow(non_camel_case_types)]
        enum Loop { $($counter,)* Count }
        Space::Fixed {
            loops: Loop::Count as usize,
            operands: &[$(&[$(&[Loop::$first as u32 $(, Loop::$second as u32)?]),*]),*],
            is_adjustable: false $(|| !stringify!($adjustable).is_empty())?,
        }
    }};
    (@op $op:ident, $space:expr, $recipe:expr) => {
        const _: () = {
            static STRUCTURE: $crate::linalg::__private::Structure = $crate::linalg::__private::Structure::new(
                { use $crate::linalg::__private::Space; $space },
                $recipe,
            );
            const _: () = {
                use $crate::linalg::__private::*;

                impl HasStructure for $op {}

                impl StructuredOp for $op {
                    fn maps(&self, ir: &Ir<'_>) -> Result<Vec<AffineMap>> {
                        STRUCTURE.maps(**self, ir)
                    }

                    fn iterators(&self, ir: &Ir<'_>) -> Vec<IteratorType> {
                        STRUCTURE.iterators(**self, ir)
                    }

                    fn loop_count(&self, ir: &Ir<'_>) -> usize {
                        STRUCTURE.loop_count(**self, ir)
                    }

                    fn shapes_plainly_fit(&self, ir: &Ir<'_>) -> bool {
                        STRUCTURE.shapes_plainly_fit(**self, ir)
                    }

                    fn structure(&self) -> Option<&'static Structure> {
                        Some(&STRUCTURE)
                    }
                }

                impl DestinationStyleOpInterface for $op {
                    fn inits(&self, ir: &Ir<'_>) -> Range<usize> {
                        OpId::operand_group_range(**self, ir, 1)
                    }
                }
            };
        };
        $crate::__structured_effects!($op);
    };
    ($(
        $op:ident: for $counters:tt $([$($subscripts:tt)*]),* $(or $adjustable:ident)?
            => |$body:pat_param, $($scalar:pat_param),*| $element:expr;
    )*) => {$(
        $crate::structures!(
            @op $op,
            $crate::structures!(@space $counters $([$($subscripts)*]),* $(or $adjustable)?),
            |body, scalars| match (body, scalars) {
                ($body, &[$($scalar),*]) => $element,
                (body, _) => Err(body.wrong_count([$(stringify!($scalar)),*].len())),
            }
        );
    )*};
}

impl Body<'_, '_> {
    #[doc(hidden)]
    pub fn wrong_count(&self, operands: usize) -> Error {
        self.error(format_args!("needs {} inputs and one output", operands - 1))
    }
}
