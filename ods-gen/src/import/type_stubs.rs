//! Stands in for the C++ that supplies the types which a format leaves out: builders, transformers and inference.

use ods_format::model::{Declaration, Fact, Slot, TypeRule};

use super::classes::OpOption;
use super::ops::{Draft, Subject};
use super::report::Gap;
use super::stubs::{Task, UNWRITTEN};
use super::writer::Item;
use super::{Importer, cpp, cpp_files, hooks, names};
use crate::tablegen::{self, LoweredOp, Record};

/// C++ that tells a parser some types.
enum Source<'a> {
    /// The `builderCall` of a slot's constraint.
    Builder(Slot),
    Transformer(Record<'a>, TypeRule),
    Inference,
}

impl Source<'_> {
    fn apply(&self, op: &mut Declaration) {
        match *self {
            Self::Builder(Slot::Operand(index)) => op.operands[index].buildable = Fact::Yes,
            Self::Builder(Slot::Result(index)) => op.results[index].buildable = Fact::Yes,
            Self::Builder(_) => {}
            Self::Transformer(_, ref rule) => op.type_rules.push(rule.clone()),
            Self::Inference => op.infers = true,
        }
    }
}

/// Those of `sources` that the format cannot do without; or none, if they do not suffice.
fn fewest_sources<'a>(op: &Declaration, mut sources: Vec<Source<'a>>) -> Vec<Source<'a>> {
    let suffice = |sources: &[Source]| {
        let mut trial = op.clone();
        sources.iter().for_each(|source| source.apply(&mut trial));
        ods_format::check(&trial).errors.is_empty()
    };
    if !suffice(&sources) {
        return Vec::new();
    }
    for index in (0..sources.len()).rev() {
        let source = sources.remove(index);
        if !suffice(&sources) {
            sources.insert(index, source);
        }
    }
    sources
}

impl<'a> Importer<'a> {
    /// Gives the op stubs for the C++ that supplies the types which its format leaves out, if that makes it valid.
    pub(super) fn stub_types(&mut self, draft: &mut Draft<'a>, infers: bool) {
        let LoweredOp { op, constraints, .. } = &draft.lowered;
        let is_built_in_cpp = |slot: &Slot| {
            op.value(*slot).is_some_and(|value| value.buildable == Fact::No)
                && !constraints[slot].base().text("builderCall").is_empty()
        };
        let builders = constraints.keys().copied().filter(is_built_in_cpp).map(Source::Builder);
        let ties = draft
            .traits
            .in_cpp
            .iter()
            .map(|(record, rule)| Source::Transformer(*record, rule.clone()));
        let all = builders.chain(ties).chain(infers.then_some(Source::Inference)).collect();
        for source in fewest_sources(op, all) {
            source.apply(&mut draft.lowered.op);
            let stub = match source {
                Source::Builder(slot) => self.builder_stub(draft, slot),
                Source::Transformer(record, TypeRule::MatchWith { from, to, .. }) => {
                    draft.traits.in_cpp.retain(|(other, _)| other.name != record.name);
                    self.transformer_stub(draft, record, [from[0], to])
                }
                Source::Transformer(..) => continue,
                Source::Inference => {
                    let stub = self.inference_stub(&draft.subject);
                    draft.options.push(OpOption::Value("infer", format!("{stub}::infer")));
                    stub
                }
            };
            draft.list("stubs", stub);
        }
    }

    /// Makes the constraint of a field one that builds its type.
    fn builder_stub(&mut self, draft: &mut Draft, slot: Slot) -> String {
        let constraint = draft.lowered.constraints[&slot].base();
        let field = draft.fields.iter_mut().find(|field| field.slot == slot);
        let known =
            field.as_ref().and_then(|field| field.dressed.clone()).unwrap_or("AnyType".to_owned());
        let name = draft.lowered.op.field(slot).rust_name();
        let stems = [
            if constraint.is_anonymous() { name } else { constraint.name },
            &format!("{} {name}", draft.subject.stem()),
        ];
        let wishes = stems.map(|stem| format!("Built{}", names::camel(stem, "")));
        let written = constraint.text("builderCall");
        let task = Task::new(Gap::Stub, "port the C++ that builds a type", written);
        let key = format!("builder {} {}", constraint.text("summary"), cpp::normal(written));
        let stub = self.stub(&key, (&self.home(constraint), &wishes), task, |name| {
            Item::of(format!(
                "pub struct {name};
                impl {name} {{ {UNWRITTEN} pub fn build(ctx: &Context) -> Type {{ Type::NONE }} }}
                impl TypeConstraint for {name} {{
                    const BUILD: Option<fn(&Context) -> Type> = Some(Self::build);
                    const KIND: Option<&'static ods_runtime::TypeDef> = <{known} as TypeConstraint>::KIND;
                    const SYNTAX: Syntax = <{known} as TypeConstraint>::SYNTAX;
                    fn summary() -> String {{ <{known} as TypeConstraint>::summary() }}
                    fn matches(ctx: &Context, ty: Type) -> bool {{ <{known} as TypeConstraint>::matches(ctx, ty) }}
                }}"
            ))
        });
        if let Some(field) = field {
            (field.constraint, field.dressed) = (Some(stub.clone()), None);
        }
        stub
    }

    /// Gives the op the trait that ties `to` to `from`.
    fn transformer_stub(
        &mut self,
        draft: &mut Draft,
        record: Record,
        [from, to]: [Slot; 2],
    ) -> String {
        let op = &draft.lowered.op;
        let (word, taken, given) = match op.arity(from).is_list() || op.arity(to).is_list() {
            true => ("RangedTypesMatchWith", "types: &[Type]", "Vec<Type>"),
            false => ("TypesMatchWith", "ty: Type", "Type"),
        };
        let (written, target) = (record.text("transformer"), op.field(to));
        let wish = format!("{}{}Type", draft.subject.stem(), names::camel(target.rust_name(), ""));
        let task = Task::new(
            Gap::Stub,
            "port the C++ that derives one type from another",
            cpp_files::excerpt(written),
        );
        let key = format!("{word} {}", cpp::normal(written));
        let stub = self.stub(&key, (&self.home(record), &[wish]), task, |name| {
            Item::of(format!(
                "pub struct {name};
                impl {name} {{ {UNWRITTEN} pub fn apply(ctx: &Context, {taken}) -> Option<{given}> {{ None }} }}"
            ))
        });
        draft.traits.listed.push(format!(
            "{word}({}, {}, {stub}::apply)",
            op.field(from).ident,
            target.ident
        ));
        stub
    }

    fn inference_task(&self, op: &Subject, gap: Gap) -> Task {
        let is_lenient = hooks::declares(op.record, "isCompatibleReturnTypes");
        let text = match is_lenient {
            true => {
                "port `inferReturnTypes`, and return the types that the op has if they are compatible"
            }
            false => "port `inferReturnTypes`",
        };
        Task::new(
            gap,
            text,
            self.methods(op.record, &["inferReturnTypes", "inferReturnTypeComponents"]),
        )
    }

    fn inference_stub(&mut self, op: &Subject) -> String {
        let (task, handle) = (self.inference_task(op, Gap::Stub), op.handle());
        self.stub(&format!("infer {} {handle}", op.name), (&self.module(), &[format!("{}Results", op.stem())]), task, |name| {
            Item::of(format!(
                "pub struct {name};
                impl {name} {{
                    {UNWRITTEN}
                    pub fn infer(op: {handle}, ir: &Ir) -> Result<Vec<Type>> {{ Err(Error::message(\"not written yet\")) }}
                }}"
            ))
        })
    }

    /// Gives a stub to an op whose format does not need its type inference, which then serves only the verifier.
    pub(super) fn check_inferred_types(&mut self, draft: &mut Draft) {
        let (subject, lowered) = (&draft.subject, &draft.lowered);
        // Otherwise a trait in C++ brings the function, and that has a stub of its own.
        let is_its_own =
            lowered.traits.iter().any(|&record| {
                tablegen::is_inference(record) && record.is("DeclareInterfaceMethods")
            }) || hooks::declares(subject.record, "inferReturnTypes");
        if !is_its_own {
            return;
        }
        let task = self.inference_task(subject, Gap::Check);
        // A builder that works out some types would ask the interface for all, which its stub cannot give.
        if lowered.op.type_rules.is_empty()
            && lowered.op.results.iter().all(|result| result.buildable != Fact::Yes)
        {
            let body = "fn infer_result_types(&self, ir: &Ir) -> Result<Vec<Type>> { Ok(ir.types_of(OpId::results(**self, ir))) }";
            self.impl_stub("InferTypeOpInterface", (&subject.handle(), &subject.name), task, body);
            draft.list("interfaces", "InferTypeOpInterface");
        } else {
            let task = Task {
                text: "check the result types as `inferReturnTypes` does".to_owned(),
                ..task
            };
            let wish = format!("{}Results", subject.stem());
            let stub = self.trait_stub(
                &format!("infer {}", subject.name),
                (&self.module(), &[wish]),
                task,
            );
            draft.traits.listed.push(stub);
        }
    }
}
