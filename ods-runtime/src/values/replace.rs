//! Replaces types and attributes wherever they stand inside others.

use foldhash::{HashMap, HashSet};
use smallvec::{SmallVec, smallvec};

use crate::{
    AttrKind, Attribute, Context, Element, Error, Location, LocationKind, Result, Type, TypeKind,
};

/// How many types one may split into. Each level of a struct of structs can double the number.
const MAX_PARTS: usize = 1 << 16;

/// How deeply the parts of a type may split in turn. A rule that never ends runs into this.
const MAX_SPLIT_DEPTH: usize = 4096;

/// What a rule says of one type or attribute.
pub(crate) enum Verdict {
    /// It stays, with its parts replaced.
    Inside,
    /// This stands for it, as it is.
    Becomes(Element),
    /// These stand for it, once they are replaced in turn.
    Splits(Vec<Type>),
}

enum State {
    Rebuilding,
    Splitting,
    Done(SmallVec<[Element; 1]>),
}

enum Step {
    Enter(Element),
    Rebuild(Element),
    Join(Element, Vec<Type>),
}

/// What stands for each element so far. Elements share their parts, so without it the work could be exponential.
#[derive(Default)]
pub(crate) struct Replaced(HashMap<Element, State>);

impl Replaced {
    /// What stands for `top`. Only a type can give more or less than one element.
    pub(crate) fn replace(
        &mut self,
        ctx: &Context,
        top: Element,
        rule: &mut dyn FnMut(Element) -> Verdict,
    ) -> Result<&[Element]> {
        if !self.0.contains_key(&top) {
            // What was worked out on the way may rest on the element that failed.
            self.work_out(ctx, top, rule).inspect_err(|_| self.0.clear())?;
        }
        Ok(self.get(top).unwrap_or_default())
    }

    fn get(&self, element: Element) -> Option<&[Element]> {
        if let State::Done(new) = self.0.get(&element)? { Some(new) } else { None }
    }

    fn work_out(
        &mut self,
        ctx: &Context,
        top: Element,
        rule: &mut dyn FnMut(Element) -> Verdict,
    ) -> Result {
        let (mut steps, mut splitting) = (vec![Step::Enter(top)], 0);
        while let Some(step) = steps.pop() {
            let (element, state) = match step {
                Step::Enter(element) => match self.0.get(&element) {
                    Some(State::Splitting) => {
                        return Err(refusal(ctx, element, "is among its own parts"));
                    }
                    // That includes a recursive type inside itself, where it stays as it is.
                    Some(_) => continue,
                    None => (element, enter(ctx, element, rule(element), &mut steps)),
                },
                Step::Rebuild(element) => {
                    (element, State::Done(smallvec![self.rebuild(ctx, element)?]))
                }
                Step::Join(element, parts) => {
                    splitting -= 1;
                    let all = parts.iter().flat_map(|&part| self.types(part)).map(Element::Type);
                    let all: SmallVec<_> = all.take(MAX_PARTS + 1).collect();
                    if all.len() > MAX_PARTS {
                        let fault = format!("splits into more than {MAX_PARTS} types");
                        return Err(refusal(ctx, element, &fault));
                    }
                    (element, State::Done(all))
                }
            };
            splitting += usize::from(matches!(state, State::Splitting));
            if splitting > MAX_SPLIT_DEPTH {
                return Err(refusal(ctx, top, "splits without end"));
            }
            self.0.insert(element, state);
        }
        Ok(())
    }

    fn types(&self, ty: Type) -> impl Iterator<Item = Type> {
        let new = self.get(ty.into());
        let types = new.into_iter().flatten().filter_map(|element| element.as_type());
        types.chain(new.is_none().then_some(ty))
    }

    fn changes(&self, element: Element) -> bool {
        self.get(element).is_some_and(|new| new != [element])
    }

    fn rebuild(&self, ctx: &Context, whole: Element) -> Result<Element> {
        let mut missed = HashSet::default();
        whole.for_each_part(ctx, &mut |part| missed.extend(self.changes(part).then_some(part)));
        if missed.is_empty() {
            return Ok(whole);
        }
        let mut parts = Replacements { ctx, replaced: self, missed, fault: None };
        let rebuilt = match whole {
            Element::Type(ty) => parts.rebuild_type(ty).map(Element::Type),
            Element::Attribute(attr) => parts.rebuild_attribute(attr).map(Element::Attribute),
            Element::Location(location) => Ok(parts.rebuild_location(location).into()),
        };
        let fault = match (parts.fault, rebuilt) {
            (Some(fault), _) => fault,
            (None, Err(error)) => error.into_diagnostic().message,
            (None, Ok(rebuilt)) if parts.missed.is_empty() => return Ok(rebuilt),
            (None, Ok(_)) => "a parameter does not implement `Parameter::replace_parts`".to_owned(),
        };
        Err(refusal(ctx, whole, &format!("cannot have its parts replaced: {fault}")))
    }
}

fn enter(ctx: &Context, element: Element, verdict: Verdict, steps: &mut Vec<Step>) -> State {
    match verdict {
        Verdict::Becomes(new) => State::Done(smallvec![new]),
        Verdict::Splits(parts) => {
            steps.push(Step::Join(element, parts.clone()));
            steps.extend(parts.into_iter().map(|part| Step::Enter(part.into())));
            State::Splitting
        }
        Verdict::Inside if is_data(ctx, element) => State::Done(smallvec![element]),
        Verdict::Inside => {
            steps.push(Step::Rebuild(element));
            element.for_each_part(ctx, &mut |part| steps.push(Step::Enter(part)));
            State::Rebuilding
        }
    }
}

/// Whether `element` is numbers or strings whose type says how they are stored, and so cannot change alone.
fn is_data(ctx: &Context, element: Element) -> bool {
    use AttrKind::{Dense, DenseArray, DenseResource, DenseStrings, Float, Integer, Sparse};
    let Element::Attribute(attr) = element else { return false };
    matches!(
        attr.kind(ctx),
        Integer(..)
            | Float(_)
            | DenseArray(_)
            | Dense(_)
            | DenseStrings(..)
            | DenseResource(..)
            | Sparse { .. }
    )
}

fn refusal(ctx: &Context, element: Element, fault: &str) -> Error {
    Error::message(match element {
        Element::Type(ty) => format!("'{}' {fault}", ty.display(ctx)),
        Element::Attribute(attr) => format!("'{}' {fault}", attr.display(ctx)),
        Element::Location(location) => format!("'{}' {fault}", location.display(ctx)),
    })
}

/// What stands for the parts of a type or an attribute. See [`Parameter::replace_parts`](crate::Parameter).
pub struct Replacements<'a> {
    ctx: &'a Context,
    replaced: &'a Replaced,
    /// The parts that change, and have not been asked for.
    missed: HashSet<Element>,
    fault: Option<String>,
}

impl std::fmt::Debug for Replacements<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Replacements").finish_non_exhaustive()
    }
}

impl Replacements<'_> {
    /// What stands for `ty`, in a place for exactly one type. If it splits, the whole replacement fails.
    #[must_use]
    pub fn ty(&mut self, ty: Type) -> Type {
        match self.types(&[ty])[..] {
            [new] => new,
            ref new => {
                let (old, count) = (ty.display(self.ctx), new.len());
                self.fault = Some(format!("'{old}' becomes {count} types, where one must stand"));
                ty
            }
        }
    }

    /// What stands for a list of types, which may be longer or shorter.
    #[must_use]
    pub fn types(&mut self, types: &[Type]) -> Vec<Type> {
        types.iter().for_each(|&ty| _ = self.missed.remove(&ty.into()));
        types.iter().flat_map(|&ty| self.replaced.types(ty)).collect()
    }

    /// What stands for `attr`.
    #[must_use]
    pub fn attribute(&mut self, attr: Attribute) -> Attribute {
        if let Some(Element::Attribute(new)) = self.one(attr.into()) { new } else { attr }
    }

    fn location(&mut self, location: Location) -> Location {
        if let Some(Element::Location(new)) = self.one(location.into()) { new } else { location }
    }

    fn one(&mut self, element: Element) -> Option<Element> {
        self.missed.remove(&element);
        self.replaced.get(element)?.first().copied()
    }

    fn optional(&mut self, attr: Option<Attribute>) -> Option<Attribute> {
        attr.map(|attr| self.attribute(attr))
    }

    fn rebuild_type(&mut self, ty: Type) -> Result<Type> {
        let ctx = self.ctx;
        match ty.kind(ctx) {
            TypeKind::Complex(element) => Type::complex(ctx, self.ty(*element)),
            TypeKind::Tuple(members) => Ok(Type::tuple(ctx, &self.types(members))),
            TypeKind::Function { inputs, results } => {
                Ok(Type::function(ctx, &self.types(inputs), &self.types(results)))
            }
            TypeKind::Vector { shape, scalable, element } => {
                Type::scalable_vector(ctx, shape, scalable, self.ty(*element))
            }
            TypeKind::Tensor { shape, element, encoding } => {
                Type::encoded_tensor(ctx, shape, self.ty(*element), self.optional(*encoding))
            }
            TypeKind::UnrankedTensor(element) => Type::unranked_tensor(ctx, self.ty(*element)),
            TypeKind::MemRef { shape, element, layout, space } => {
                let (layout, space) = (self.optional(*layout), self.optional(*space));
                Type::memref(ctx, shape, self.ty(*element), layout, space)
            }
            TypeKind::UnrankedMemRef { element, space } => {
                Type::unranked_memref(ctx, self.ty(*element), self.optional(*space))
            }
            TypeKind::Dialect(value) => (value.definition.rebuild)(ctx, ty, self),
            _ => Ok(ty),
        }
    }

    fn rebuild_attribute(&mut self, attr: Attribute) -> Result<Attribute> {
        let ctx = self.ctx;
        Ok(match attr.kind(ctx) {
            AttrKind::String(text, ty) => Attribute::typed_string(ctx, *text, self.ty(*ty)),
            AttrKind::Type(ty) => Attribute::from_type(ctx, self.ty(*ty)),
            AttrKind::Array(items) => {
                let items: Vec<_> = items.iter().map(|&item| self.attribute(item)).collect();
                Attribute::array(ctx, &items)
            }
            AttrKind::Dictionary(entries) => {
                let entries = entries.iter().map(|&(name, value)| (name, self.attribute(value)));
                Attribute::dictionary(ctx, &entries.collect::<Vec<_>>())
            }
            AttrKind::Distinct(_, inner) => Attribute::distinct(ctx, self.attribute(*inner)),
            AttrKind::Location(location) => Attribute::location(ctx, self.location(*location)),
            AttrKind::Opaque { dialect, data, ty } => {
                Attribute::opaque(ctx, *dialect, *data, self.ty(*ty))?
            }
            AttrKind::Dialect(value) => (value.definition.rebuild)(ctx, attr, self)?,
            _ => attr,
        })
    }

    fn rebuild_location(&mut self, location: Location) -> Location {
        let ctx = self.ctx;
        match location.kind(ctx) {
            LocationKind::Unknown | LocationKind::File { .. } => location,
            LocationKind::Named { name, child } => Location::named(ctx, name, self.location(child)),
            LocationKind::CallSite { callee, caller } => {
                Location::call_site(ctx, self.location(callee), self.location(caller))
            }
            LocationKind::Fused { parts, metadata } => {
                let parts: Vec<_> = parts.iter().map(|&part| self.location(part)).collect();
                Location::fused(ctx, &parts, self.optional(metadata))
            }
        }
    }
}
