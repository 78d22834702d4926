//! `llvm.func`.

use std::collections::HashSet;

use ods_runtime::directives::VariadicSignature;
use ods_runtime::prelude::*;

use super::metadata::verify_comdat;
use super::syntax::{OptionalWord, Word, shows_attrs};
use super::{BlockTagHandle, LandingPadHandle, ResumeHandle};
use crate::llvm::{
    CConv, FramePointerKind, Linkage, LlvmVisibility, Signature, TargetFeatures, UnnamedAddr,
    UwTableKind, VScaleRange, VecTypeHint, VoidType, is_compatible,
};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Optimized {
        attributes(
            convergent: UnitAttr,
            no_inline: UnitAttr,
            always_inline: UnitAttr,
            inline_hint: UnitAttr,
            no_unwind: UnitAttr,
            will_return: UnitAttr,
            optimize_none: UnitAttr,
            function_entry_count: Optional<I64Attr>,
            memory_effects: Optional<crate::llvm::LlvmMemoryEffects>,
            no_infs_fp_math: Optional<BoolAttr>,
            no_nans_fp_math: Optional<BoolAttr>,
            no_signed_zeros_fp_math: Optional<BoolAttr>,
            denormal_fp_math: Optional<StrAttr>,
            denormal_fp_math_f32: Optional<StrAttr>,
            fp_contract: Optional<StrAttr>,
            reciprocal_estimates: Optional<StrAttr>,
        );
    }
    class Targeted {
        attributes(
            target_cpu: Optional<StrAttr>,
            tune_cpu: Optional<StrAttr>,
            target_features: Optional<TargetFeatures>,
            prefer_vector_width: Optional<StrAttr>,
            vscale_range: Optional<VScaleRange>,
            frame_pointer: Optional<FramePointerKind>,
            uwtable_kind: Optional<UwTableKind>,
            arm_streaming: UnitAttr,
            arm_locally_streaming: UnitAttr,
            arm_streaming_compatible: UnitAttr,
            arm_new_za: UnitAttr,
            arm_in_za: UnitAttr,
            arm_out_za: UnitAttr,
            arm_inout_za: UnitAttr,
            arm_preserves_za: UnitAttr,
            vec_type_hint: Optional<VecTypeHint>,
            work_group_size_hint: Optional<DenseI32ArrayAttr>,
            reqd_work_group_size: Optional<DenseI32ArrayAttr>,
            intel_reqd_sub_group_size: Optional<I32Attr>,
        );
    }

    /// Defines a function or, without a body, declares one.
    ///
    /// It has at most one result, and is variadic if its arguments end in `...`. A linkage, a visibility,
    /// `unnamed_addr` and a calling convention may come first, in this order. A declaration is `external`, which is the
    /// default, or `extern_weak`. Arguments and the result take attributes such as `llvm.noalias`. Those of LLVM's
    /// function attributes that have no field here go in `passthrough`, as strings or pairs of them.
    ///
    /// ```mlir
    /// llvm.func @printf(!llvm.ptr, ...) -> i32
    /// llvm.func internal fastcc @same(%x: i32 {llvm.noundef}) -> i32 attributes {no_unwind} {
    ///   llvm.return %x : i32
    /// }
    /// ```
    pub op Func("llvm.func"):
        Optimized + Targeted + Symbol + IsolatedFromAbove + AffineScope + AutomaticAllocationScope
    {
        attributes(
            sym_name: SymbolNameAttr,
            function_type: TypeAttrOf<Signature>,
            sym_visibility: Optional<StrAttr>,
            linkage: Linkage = Linkage::External,
            #[rename = "visibility_"] visibility: LlvmVisibility = LlvmVisibility::Default,
            unnamed_addr: Optional<UnnamedAddr>,
            #[rename = "CConv"] convention: CConv = CConv::C,
            dso_local: UnitAttr,
            comdat: Optional<SymbolRefAttr>,
            section: Optional<StrAttr>,
            alignment: Optional<I64Attr>,
            personality: Optional<FlatSymbolRefAttr>,
            #[rename = "garbageCollector"] garbage_collector: Optional<StrAttr>,
            instrument_function_entry: Optional<StrAttr>,
            instrument_function_exit: Optional<StrAttr>,
            passthrough: Optional<ArrayAttr>,
            arg_attrs: Optional<DictArrayAttr>,
            res_attrs: Optional<DictArrayAttr>,
        );
        regions(body(parameters: Variadic<AnyType>));
        interfaces(FunctionOpInterface, CallableOpInterface, SymbolUserOpInterface);
        format = "`` custom<Word>($linkage) `` custom<Word>($visibility) `` custom<OptionalWord>($unnamed_addr)
            `` custom<Word>($convention) $sym_name ``
            custom<Prototype>($parameters, type($parameters), $function_type, $arg_attrs, $res_attrs)
            (`vscale_range` `(` custom<Bounds>($vscale_range)^ `)`)? (`comdat` `(` $comdat^ `)`)?
            attr-dict-with-keyword ($body^)?";
        can_print = can_print;
        verify = verify;
        verify_regions = verify_body;
    }
}

/// `(%a: i32 {attrs}, ...) -> f32`, without the arrow for `void`.
struct Prototype;

type Dictionaries = Option<Vec<Attribute>>;

impl Prototype {
    #[expect(clippy::type_complexity, reason = "one member for each argument in the format")]
    fn parse(
        parser: &mut OpParser,
    ) -> Result<(Vec<Argument>, Vec<Type>, Type, Dictionaries, Dictionaries)> {
        let ctx = parser.ctx();
        let VariadicSignature {
            arguments, inputs, is_variadic, results, arg_attrs, res_attrs, ..
        } = VariadicSignature::parse(parser)?;
        if let Some(ty) = inputs.iter().chain(&results).find(|ty| !is_compatible(ctx, **ty)) {
            return Err(Error::message(format!(
                "'{}' is not one of LLVM's types",
                ty.display(ctx)
            )));
        }
        let result = match results[..] {
            [] => VoidType.intern(ctx)?,
            [only] => only,
            _ => return Err(Error::message("a function has at most one result")),
        };
        let named = inputs[..arguments.len()].to_vec();
        Ok((
            arguments,
            named,
            Signature { result, params: inputs, variadic: is_variadic }.intern(ctx)?,
            arg_attrs,
            res_attrs,
        ))
    }

    fn print(
        printer: &mut OpPrinter,
        arguments: &[Value],
        _: &[Type],
        ty: Type,
        arg_attrs: Option<Items<DictionaryAttr>>,
        res_attrs: Option<Items<DictionaryAttr>>,
    ) {
        let ctx = printer.ctx();
        let is_variadic = ty.get::<Signature>(ctx).is_some_and(|signature| signature.variadic);
        VariadicSignature::print(
            printer,
            arguments,
            types_of(ctx, ty),
            is_variadic,
            arg_attrs,
            res_attrs,
        );
    }
}

/// The types of the arguments and of the results of a [`Signature`], of which `void` is none.
pub(super) fn types_of(ctx: &Context, ty: Type) -> (&[Type], &[Type]) {
    ty.get::<Signature>(ctx).map(|ty| (&ty.params[..], ty.results(ctx))).unwrap_or_default()
}

/// `1, 16`
struct Bounds;

impl Bounds {
    fn parse(parser: &mut OpParser) -> Result<Option<VScaleRange>> {
        let (ctx, least) = (parser.ctx(), parser.integer()?);
        parser.expect(Token::Comma)?;
        let [min_range, max_range] =
            [least, parser.integer()?].map(|bound| Attribute::integer(ctx, Type::I32, bound));
        Ok(Some(VScaleRange { min_range, max_range }))
    }

    fn print(printer: &mut OpPrinter, range: Option<&VScaleRange>) {
        let ctx = printer.ctx();
        let bounds = range.into_iter().flat_map(|range| [range.min_range, range.max_range]);
        printer.comma_separated(bounds, |printer, bound| {
            printer.integer(bound.as_i64(ctx).unwrap_or_default())
        });
    }
}

fn can_print(op: FuncHandle, ir: &Ir) -> bool {
    let (ctx, (inputs, results)) = (ir.ctx(), op.signature(ir));
    let is_i32 = |bound: Attribute| bound.ty(ctx) == Some(Type::I32);
    shows_attrs(op.arg_attrs(ir), inputs.len())
        && shows_attrs(op.res_attrs(ir), results.len())
        && inputs.iter().chain(results).all(|&ty| is_compatible(ctx, ty))
        && op
            .vscale_range(ir)
            .is_none_or(|range| is_i32(range.min_range) && is_i32(range.max_range))
}

fn verify(op: FuncHandle, ir: &Ir) -> Result {
    let linkage = op.linkage(ir);
    ensure!(linkage != Linkage::Common, op, ir, "cannot have the linkage `common`");
    if op.body(ir).is_empty(ir) {
        let is_external = matches!(linkage, Linkage::External | Linkage::ExternWeak);
        ensure!(is_external, op, ir, "has no body, and so must be `external` or `extern_weak`");
        return Ok(());
    }
    ensure!(
        !(op.no_inline(ir) && op.always_inline(ir)),
        op,
        ir,
        "cannot be both `no_inline` and `always_inline`"
    );
    ensure!(
        op.no_inline(ir) || !op.optimize_none(ir),
        op,
        ir,
        "needs `no_inline` to be `optimize_none`"
    );
    let foreign = op.signature(ir).0.iter().position(|&ty| !is_compatible(ir.ctx(), ty));
    foreign.map_or(Ok(()), |index| {
        Err(op.error(ir, format_args!("argument #{index} has none of LLVM's types")))
    })
}

fn verify_body(function: FuncHandle, ir: &Ir) -> Result {
    let (mut exception_type, mut tags) = (None, HashSet::new());
    let mut check = |op: OpId| {
        let exception = (op.cast::<LandingPadHandle>(ir).map(|pad| pad.res(ir)))
            .or_else(|| op.cast::<ResumeHandle>(ir).map(|resume| resume.value(ir)));
        if let Some(ty) = exception.map(|exception| exception.ty(ir)) {
            let first = *exception_type.get_or_insert(ty);
            ensure!(
                ty == first,
                op,
                ir,
                "must have its function's type of exceptions, '{}'",
                first.display(ir.ctx())
            );
        } else if let Some(tag) = op.cast::<BlockTagHandle>(ir) {
            ensure!(
                tags.insert(tag.tag(ir)),
                op,
                ir,
                "has the same tag as another block of its function"
            );
        }
        Ok(())
    };
    // Few ops have regions, and a plain loop is quicker than a walk.
    function.regions(ir)[0].ops(ir).try_for_each(|op| match op.regions(ir) {
        [] => check(op),
        _ => op.walk(ir).try_for_each(&mut check),
    })
}

impl FuncHandle {
    /// The nearest function that holds `op`.
    pub(super) fn around(ir: &Ir, op: OpId) -> Option<Self> {
        op.ancestors(ir).find_map(|outer| outer.cast(ir))
    }
}

impl FunctionOpInterface for FuncHandle {}

impl CallableOpInterface for FuncHandle {
    fn callable_region(&self, ir: &Ir) -> Option<Region> {
        Some(self.body(ir)).filter(|body| !body.is_empty(ir))
    }

    fn signature<'c>(&self, ir: &Ir<'c>) -> (&'c [Type], &'c [Type]) {
        types_of(ir.ctx(), self.function_type(ir))
    }
}

impl SymbolUserOpInterface for FuncHandle {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        verify_comdat(**self, ir, self.comdat(ir), symbols)
    }
}
