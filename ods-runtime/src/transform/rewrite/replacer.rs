//! Replacing types and attributes throughout the IR.

use crate::values::replace::{Replaced, Verdict};
use crate::{Attribute, Context, Element, Ir, Location, LocationKind, OpId, Result, Type, Value};

type Rule<'a, T> = Box<dyn FnMut(T) -> Option<T> + 'a>;

/// Replaces types and attributes, at any depth inside others.
///
/// A rule gives what stands for its argument, which is then taken as it is, or `None` to have the parts replaced.
/// Numbers and dense elements keep their types, and the text of what is not registered stays.
///
/// ```
/// use ods_runtime::prelude::*;
/// use ods_runtime::rewrite::Replacer;
///
/// let ctx = Context::new();
/// let mut narrow = Replacer::new(&ctx).types(|ty| (ty == Type::F64).then_some(Type::F32));
/// let pair = Type::tuple(&ctx, &[Type::I1, Type::tensor(&ctx, &[4], Type::F64)?]);
/// assert_eq!(narrow.ty(pair)?.display(&ctx).to_string(), "tuple<i1, tensor<4xf32>>");
/// # Ok::<(), Error>(())
/// ```
pub struct Replacer<'a> {
    ctx: &'a Context,
    types: Vec<Rule<'a, Type>>,
    attributes: Vec<Rule<'a, Attribute>>,
    replaced: Replaced,
}

impl std::fmt::Debug for Replacer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Replacer").finish_non_exhaustive()
    }
}

/// One place in an op, with what is to stand there.
pub(super) enum Edit {
    Slot(OpId, usize, Attribute),
    Discardable(OpId, Attribute),
    Location(OpId, Location),
    Type(Value, Type),
    ArgumentLocation(Value, Location),
}

impl<'a> Replacer<'a> {
    /// A replacer that changes nothing.
    pub fn new(ctx: &'a Context) -> Self {
        Self { ctx, types: Vec::new(), attributes: Vec::new(), replaced: Replaced::default() }
    }

    /// Adds a rule for types. The last one that answers counts, and its answer is remembered.
    #[must_use]
    pub fn types(mut self, rule: impl FnMut(Type) -> Option<Type> + 'a) -> Self {
        self.types.push(Box::new(rule));
        Self { replaced: Replaced::default(), ..self }
    }

    /// Adds a rule for attributes. The last one that answers counts, and its answer is remembered.
    #[must_use]
    pub fn attributes(mut self, rule: impl FnMut(Attribute) -> Option<Attribute> + 'a) -> Self {
        self.attributes.push(Box::new(rule));
        Self { replaced: Replaced::default(), ..self }
    }

    /// What stands for `ty`.
    ///
    /// # Errors
    /// If a type or an attribute refuses its new parts, as a vector does a tuple.
    pub fn ty(&mut self, ty: Type) -> Result<Type> {
        Ok(self.element(ty.into())?.as_type().unwrap_or(ty))
    }

    /// What stands for `attr`.
    ///
    /// # Errors
    /// As for [`Replacer::ty`].
    pub fn attribute(&mut self, attr: Attribute) -> Result<Attribute> {
        Ok(if let Element::Attribute(new) = self.element(attr.into())? { new } else { attr })
    }

    /// Replaces in `root` and all that it holds: in attributes, in locations, and in the types of results and of block
    /// arguments.
    ///
    /// # Errors
    /// As for [`Replacer::ty`]. The IR is then unchanged.
    pub fn run(&mut self, ir: &mut Ir, root: OpId) -> Result {
        let mut edits = Vec::new();
        for op in root.walk(ir) {
            self.plan(ir, op, &mut edits)?;
            self.plan_arguments(ir, op, &mut edits)?;
        }
        edits.into_iter().for_each(|edit| _ = edit.apply(ir));
        Ok(())
    }

    fn element(&mut self, element: Element) -> Result<Element> {
        let mut rule = |element| {
            let new = match element {
                Element::Type(ty) => {
                    self.types.iter_mut().rev().find_map(|rule| rule(ty)).map(Element::Type)
                }
                Element::Attribute(attr) => {
                    self.attributes.iter_mut().rev().find_map(|rule| rule(attr)).map(Element::from)
                }
                Element::Location(_) => None,
            };
            new.map_or(Verdict::Inside, Verdict::Becomes)
        };
        Ok(self.replaced.replace(self.ctx, element, &mut rule)?[0])
    }

    fn location(&mut self, location: Location) -> Result<Location> {
        // Nearly every op has a position of its own, which is not worth remembering.
        if matches!(location.kind(self.ctx), LocationKind::Unknown | LocationKind::File { .. }) {
            return Ok(location);
        }
        Ok(if let Element::Location(new) = self.element(location.into())? { new } else { location })
    }

    /// Lists the edits to `op` itself.
    pub(super) fn plan(&mut self, ir: &Ir, op: OpId, edits: &mut Vec<Edit>) -> Result {
        let mut plan = || -> Result {
            for (slot, &old) in op.slots(ir).iter().enumerate() {
                let new = old.map(|old| self.attribute(old)).transpose()?;
                edits.extend(new.filter(|_| new != old).map(|new| Edit::Slot(op, slot, new)));
            }
            let mut entries = op.discardable_attrs(ir).to_vec();
            for (_, value) in &mut entries {
                *value = self.attribute(*value)?;
            }
            if entries != op.discardable_attrs(ir) {
                edits.push(Edit::Discardable(op, Attribute::dictionary(self.ctx, &entries)));
            }
            let location = self.location(op.location(ir))?;
            edits.extend((location != op.location(ir)).then_some(Edit::Location(op, location)));
            op.results(ir).iter().try_for_each(|&result| self.plan_type(ir, result, edits))
        };
        plan().map_err(|error| error.or_at(op.location(ir)))
    }

    /// Lists the edits to the arguments of the blocks that `op` holds.
    pub(super) fn plan_arguments(&mut self, ir: &Ir, op: OpId, edits: &mut Vec<Edit>) -> Result {
        let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
        for &argument in blocks.flat_map(|block| block.arguments(ir)) {
            let old = argument.location(ir);
            let new = self.plan_type(ir, argument, edits).and_then(|()| self.location(old));
            let new = new.map_err(|error| error.or_at(old))?;
            edits.extend((new != old).then_some(Edit::ArgumentLocation(argument, new)));
        }
        Ok(())
    }

    fn plan_type(&mut self, ir: &Ir, value: Value, edits: &mut Vec<Edit>) -> Result {
        let ty = self.ty(value.ty(ir))?;
        edits.extend((ty != value.ty(ir)).then_some(Edit::Type(value, ty)));
        Ok(())
    }
}

impl Edit {
    /// Makes the edit, and returns the one that undoes it.
    pub(super) fn apply(self, ir: &mut Ir) -> Self {
        let ctx = ir.ctx();
        match self {
            Self::Slot(op, slot, new) => {
                let old = op.slots(ir)[slot].unwrap_or(new);
                op.set_slot(ir, slot, Some(new));
                Self::Slot(op, slot, old)
            }
            Self::Discardable(op, new) => {
                let old = Attribute::dictionary(ctx, op.discardable_attrs(ir));
                op.set_discardable_attrs(ir, new.as_dictionary(ctx).unwrap_or_default());
                Self::Discardable(op, old)
            }
            Self::Location(op, new) => {
                let old = op.location(ir);
                op.set_location(ir, new);
                Self::Location(op, old)
            }
            Self::Type(value, new) => {
                let old = value.ty(ir);
                value.set_type(ir, new);
                Self::Type(value, old)
            }
            Self::ArgumentLocation(value, new) => {
                let old = value.location(ir);
                value.set_location(ir, new);
                Self::ArgumentLocation(value, old)
            }
        }
    }
}
