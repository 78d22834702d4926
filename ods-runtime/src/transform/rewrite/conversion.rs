//! Lowering: replacing the ops of one dialect by those of others, with their types.

use std::collections::VecDeque;

use super::patterns::ByOp;
use crate::builtin::{UnrealizedConversionCast, UnrealizedConversionCastHandle};
use crate::define::interfaces::FunctionOpInterface;
use crate::{
    ActionKind, Attribute, Block, Builder, Change, Context, Dialect, Error, InsertPoint, Ir,
    OpHandle, OpId, Result, Type, Value,
};

/// How often the result of a lowering may be lowered again. Patterns that undo each other run into this.
const MAX_DEPTH: usize = 64;

type ConvertType = dyn Fn(&Context, Type) -> Option<Type> + Send + Sync;
type Materialize = dyn Fn(&mut Builder, Value, Type) -> Option<Value> + Send + Sync;
type Lower = dyn Fn(OpId, &mut Builder, &Lowering) -> Option<Lowered> + Send + Sync;
type IsLegal = dyn Fn(OpId, &Ir, &TypeConverter) -> Option<bool> + Send + Sync;

/// What a lowering pattern made of its op.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Lowered {
    /// These values stand for its results, and it can be erased.
    Replaced(Vec<Value>),
    /// It was changed where it stands.
    InPlace,
}

impl From<Value> for Lowered {
    fn from(value: Value) -> Self {
        Self::Replaced(vec![value])
    }
}

/// What a lowering pattern can ask besides its op. It dereferences to the [`TypeConverter`].
#[derive(Debug)]
pub struct Lowering<'a> {
    types: &'a TypeConverter,
    operand_types: &'a [Type],
}

impl Lowering<'_> {
    /// The types that the op's operands had before they were converted.
    pub fn original_operand_types(&self) -> &[Type] {
        self.operand_types
    }
}

impl std::ops::Deref for Lowering<'_> {
    type Target = TypeConverter;

    fn deref(&self) -> &TypeConverter {
        self.types
    }
}

/// Says which type stands for which after a [`Conversion`].
#[derive(Default)]
pub struct TypeConverter {
    rules: Vec<Box<ConvertType>>,
}

impl std::fmt::Debug for TypeConverter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TypeConverter").finish_non_exhaustive()
    }
}

impl TypeConverter {
    /// What stands for `ty`. The parts of a function type are converted; a type that no rule knows stays.
    pub fn convert(&self, ctx: &Context, ty: Type) -> Type {
        let all =
            |types: &[Type]| types.iter().map(|ty| self.convert(ctx, *ty)).collect::<Vec<_>>();
        let function = || {
            ty.as_function(ctx)
                .map(|(inputs, results)| Type::function(ctx, &all(inputs), &all(results)))
        };
        self.rules.iter().rev().find_map(|rule| rule(ctx, ty)).or_else(function).unwrap_or(ty)
    }

    /// Whether all of `values` have types that stay.
    pub fn are_legal(&self, ir: &Ir, values: &[Value]) -> bool {
        values.iter().all(|value| self.convert(ir.ctx(), value.ty(ir)) == value.ty(ir))
    }

    /// Converts the types of `op`'s results and of its regions' block arguments, for a pattern that works in place.
    pub fn retype(&self, ir: &mut Ir, op: OpId) {
        let blocks: Vec<Block> =
            op.regions(ir).iter().flat_map(|region| region.blocks(ir)).collect();
        blocks.into_iter().for_each(|block| self.retype_arguments(ir, block));
        for result in op.results(ir).to_vec() {
            self.retype_value(ir, result, InsertPoint::after(ir, op));
        }
    }

    /// Converts the types of `block`'s arguments. Their users see the old types until they are lowered.
    pub fn retype_arguments(&self, ir: &mut Ir, block: Block) {
        for argument in block.arguments(ir).to_vec() {
            self.retype_value(ir, argument, InsertPoint::start(ir, block));
        }
    }

    fn retype_value(&self, ir: &mut Ir, value: Value, point: InsertPoint) {
        let (old, location) = (value.ty(ir), value.location(ir));
        value.set_type(ir, self.convert(ir.ctx(), old));
        if value.ty(ir) != old && value.is_used(ir) {
            let cast = UnrealizedConversionCast::build(
                Builder::new(ir).set_point(point).set_location(location),
                &[value],
                &[old],
            );
            value.replace_uses_if(ir, cast.outputs(ir)[0], |_, place| place.op != *cast);
        }
    }
}

/// Lowers the ops that are illegal until none is left.
///
/// A pattern sees its op with operands of the converted types, and returns `None`, having changed nothing, if it
/// does not apply. Casts bridge the old types and the new meanwhile, and none may be left at the end.
#[derive(Default)]
pub struct Conversion {
    types: TypeConverter,
    materialize: Option<Box<Materialize>>,
    legality: Vec<Box<IsLegal>>,
    patterns: ByOp<Lower>,
}

impl std::fmt::Debug for Conversion {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Conversion").finish_non_exhaustive()
    }
}

impl Conversion {
    /// A conversion in which every op is legal and every type stays.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every op of a dialect illegal. Of several rules about one op, the last counts.
    #[must_use]
    pub fn illegal_dialect<D: Dialect>(self) -> Self {
        self.legal_where(|op, ir, _| {
            op.kind(ir).dialect().filter(|dialect| dialect.name == D::NAME).map(|_| false)
        })
    }

    /// Makes the ops that `H` is a handle to legal exactly if `is_legal` says so.
    #[must_use]
    pub fn legal_if<H: OpHandle>(
        self,
        is_legal: impl Fn(H, &Ir, &TypeConverter) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.legal_where(move |op, ir, types| op.cast(ir).map(|op| is_legal(op, ir, types)))
    }

    /// Adds a rule for ops of any kind, which returns `None` for those that it has no view on.
    #[must_use]
    pub fn legal_where(
        mut self,
        is_legal: impl Fn(OpId, &Ir, &TypeConverter) -> Option<bool> + Send + Sync + 'static,
    ) -> Self {
        self.legality.push(Box::new(is_legal));
        self
    }

    /// Adds a rule that converts types, and returns `None` for those that it does not know. The last one counts.
    #[must_use]
    pub fn convert_types(
        mut self,
        rule: impl Fn(&Context, Type) -> Option<Type> + Send + Sync + 'static,
    ) -> Self {
        self.types.rules.push(Box::new(rule));
        self
    }

    /// Says how to build a real cast where a lowered value meets an op that stays.
    #[must_use]
    pub fn materialize(
        mut self,
        cast: impl Fn(&mut Builder, Value, Type) -> Option<Value> + Send + Sync + 'static,
    ) -> Self {
        self.materialize = Some(Box::new(cast));
        self
    }

    /// Adds a pattern for the ops that `H` is a handle to. The action handler sees it under `name`.
    #[must_use]
    pub fn lower<H: OpHandle>(
        mut self,
        name: &'static str,
        pattern: impl Fn(H, &mut Builder, &Lowering) -> Option<Lowered> + Send + Sync + 'static,
    ) -> Self {
        self.patterns.add(
            Some(H::DEFINITION),
            name,
            Box::new(move |op, builder, types| pattern(H::assume(op), builder, types)),
        );
        self
    }

    /// Adds a pattern that is tried on every illegal op.
    #[must_use]
    pub fn lower_any(
        mut self,
        name: &'static str,
        pattern: impl Fn(OpId, &mut Builder, &Lowering) -> Option<Lowered> + Send + Sync + 'static,
    ) -> Self {
        self.patterns.add(None, name, Box::new(pattern));
        self
    }

    /// Keeps the ops that `H` is a handle to, and only converts their types. That suits functions, calls, returns,
    /// branches and loops. A function's type is in its attribute `function_type`.
    #[must_use]
    pub fn retype<H: OpHandle>(self) -> Self {
        fn signature(op: OpId, ir: &Ir) -> Option<Type> {
            let (inputs, results) =
                op.interface_ref::<dyn FunctionOpInterface>(ir)?.with(|op| op.signature(ir));
            Some(Type::function(ir.ctx(), inputs, results))
        }
        let is_legal = |op: H, ir: &Ir, types: &TypeConverter| {
            let op = op.id();
            let arguments = op
                .regions(ir)
                .iter()
                .flat_map(|region| region.blocks(ir))
                .map(|block| block.arguments(ir));
            arguments
                .chain([op.operands(ir), op.results(ir)])
                .all(|values| types.are_legal(ir, values))
                && signature(op, ir).is_none_or(|ty| types.convert(ir.ctx(), ty) == ty)
        };
        self.legal_if(is_legal).lower("retype", |op: H, builder, types| {
            let (op, ctx) = (op.id(), builder.ctx());
            if let Some(ty) = signature(op, builder) {
                op.set_attr(
                    builder,
                    "function_type",
                    Attribute::from_type(ctx, types.convert(ctx, ty)),
                );
            }
            types.retype(builder, op);
            Some(Lowered::InPlace)
        })
    }

    fn is_legal(&self, op: OpId, ir: &Ir) -> bool {
        op.is::<UnrealizedConversionCastHandle>(ir)
            || self.legality.iter().rev().find_map(|rule| rule(op, ir, &self.types)).unwrap_or(true)
    }

    /// Lowers all that is inside `root`.
    ///
    /// # Errors
    /// If an illegal op or a cast is left. The IR is then partly lowered.
    pub fn run(&self, ir: &mut Ir, root: OpId) -> Result {
        let mut pending: VecDeque<(OpId, usize)> =
            root.walk(ir).skip(1).map(|op| (op, 0)).collect();
        let earlier_casts: foldhash::HashSet<OpId> =
            root.walk(ir).filter(|op| op.is::<UnrealizedConversionCastHandle>(ir)).collect();
        while let Some((op, depth)) = pending.pop_front() {
            if op.is_erased(ir) || depth == MAX_DEPTH || self.is_legal(op, ir) {
                continue;
            }
            let (applied, changes) = ir.track_changes(|ir| self.lower_op(ir, op));
            let made = changes.into_iter().rev().filter_map(|change| {
                if let Change::Inserted(op) = change { Some(op) } else { None }
            });
            for made in made.filter(|made| applied && !made.is_erased(ir)) {
                pending.push_front((made, depth + 1));
            }
        }
        if let Some(op) = root.walk(ir).skip(1).find(|op| !self.is_legal(*op, ir)) {
            return Err(op.error(ir, "is illegal here, and no pattern lowers it"));
        }
        let casts: Vec<_> = root
            .walk(ir)
            .filter(|op| !earlier_casts.contains(op))
            .filter_map(|op| op.cast(ir))
            .collect();
        self.resolve_casts(ir, &casts)
    }

    fn lower_op(&self, ir: &mut Ir, op: OpId) -> bool {
        let original = op.operands(ir).to_vec();
        let mut builder = Builder::before(ir, op);
        let converted: Vec<Value> = (original.iter())
            .map(|value| {
                let ty = self.types.convert(builder.ctx(), value.ty(&builder));
                bridge(&mut builder, *value, ty)
            })
            .collect();
        op.set_operands(ir, &converted);
        let lowering = Lowering { types: &self.types, operand_types: &ir.types_of(&original) };
        let applied = self.patterns.get(op.definition(ir)).any(|(name, pattern)| {
            let lower = |ir: &mut Ir| match pattern(op, &mut Builder::before(ir, op), &lowering) {
                Some(Lowered::Replaced(values)) => {
                    let (types, mut builder) =
                        (ir.types_of(op.results(ir)), Builder::before(ir, op));
                    assert_eq!(
                        values.len(),
                        types.len(),
                        "the pattern '{name}' must give one value for each result"
                    );
                    let values: Vec<Value> = values
                        .into_iter()
                        .zip(types)
                        .map(|(value, ty)| bridge(&mut builder, value, ty))
                        .collect();
                    builder.replace(op, &values);
                    true
                }
                lowered => lowered.is_some(),
            };
            ir.act(ActionKind::Pattern, name, op, |ir| {
                super::contracts::try_pattern(ir, name, op, lower)
            })
        });
        if !applied {
            op.set_operands(ir, &original);
        }
        applied
    }

    fn resolve_casts(&self, ir: &mut Ir, casts: &[UnrealizedConversionCastHandle]) -> Result {
        for cast in casts {
            if let ([input], [output]) = (cast.inputs(ir), cast.outputs(ir))
                && let Some(origin) = origin(ir, *input, output.ty(ir))
            {
                cast.replace_with(ir, &[origin]);
            }
        }
        let mut unused: Vec<OpId> = casts.iter().map(|cast| **cast).collect();
        while let Some(cast) = unused.pop() {
            if !cast.is_erased(ir) && !cast.is_used(ir) {
                unused.extend(
                    cast.operands(ir)
                        .iter()
                        .filter_map(|input| input.defined_by::<UnrealizedConversionCastHandle>(ir))
                        .map(OpId::from),
                );
                cast.erase(ir);
            }
        }
        for &cast in casts {
            if !cast.is_erased(ir)
                && let (&[input], &[output]) = (cast.inputs(ir), cast.outputs(ir))
            {
                let ty = output.ty(ir);
                let real = self.materialize.as_ref().and_then(|materialize| {
                    materialize(&mut Builder::before(ir, *cast), input, ty)
                });
                cast.replace_with(ir, &[real.ok_or_else(|| unresolved(ir, input, output))?]);
            }
        }
        Ok(())
    }
}

/// The value of type `ty` that `value` is, or was cast from.
fn origin(ir: &Ir, value: Value, ty: Type) -> Option<Value> {
    let earlier = |value: &Value| {
        let cast = value.defined_by::<UnrealizedConversionCastHandle>(ir)?;
        (cast.inputs(ir).len() == 1 && cast.outputs(ir).len() == 1).then(|| cast.inputs(ir)[0])
    };
    std::iter::successors(Some(value), earlier).take(MAX_DEPTH).find(|value| value.ty(ir) == ty)
}

/// `value` as a `ty`, through a cast if need be.
fn bridge(builder: &mut Builder, value: Value, ty: Type) -> Value {
    origin(builder, value, ty).unwrap_or_else(|| {
        UnrealizedConversionCast::build(builder, &[value], &[ty]).outputs(builder)[0]
    })
}

fn unresolved(ir: &Ir, input: Value, output: Value) -> Error {
    let (from, to) = (input.ty(ir).display(ir.ctx()), output.ty(ir).display(ir.ctx()));
    let error = Error::new(
        input.location(ir),
        format!("after lowering, this value is '{from}' but is needed as '{to}'"),
    );
    match output.users(ir).next() {
        Some(user) => {
            error.with_note(user.location(ir), format!("'{}' needs it here", user.name(ir)))
        }
        None => error,
    }
}
