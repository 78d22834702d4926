//! The static description of an op, from which the runtime verifies it.

use ods_format::checked::Format;
use ods_format::diagnostic::Code;
use ods_format::model::{Arity, Length, Presence, Slot, TypeRule};
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;

use super::hooks::checked;
use super::{forms, local, number, size_slots, typed_slot, values_of, variant, vetted};
use crate::Mistake;
use crate::model::Op;
use crate::rust::{is_closure, spelt};

/// A field of `OpDef`, and its value.
pub(super) type Field = (&'static str, TokenStream);

/// The fields of the op's definition that are not empty, but for the name, the description and the syntax.
///
/// `fits` is the function that tells whether an op fits its format.
pub(super) fn fields(op: &Op, format: Option<&Format>, fits: Option<&TokenStream>) -> Vec<Field> {
    let (handle, mut fields) = (&op.handle, Vec::new());
    let mut list = |field, items: Vec<TokenStream>| {
        fields.extend((!items.is_empty()).then(|| (field, quote!(&[#(#items),*]))));
    };
    list(
        "operands",
        (0..op.operands.len()).filter_map(|index| value(op, Slot::Operand(index))).collect(),
    );
    list(
        "results",
        (0..op.results.len()).filter_map(|index| value(op, Slot::Result(index))).collect(),
    );
    let sizes = size_slots(op).map(|(_, operands)| {
        if operands { quote!(__ods::OPERAND_SIZES) } else { quote!(__ods::RESULT_SIZES) }
    });
    list(
        "attrs",
        (0..op.attributes.len()).map(|index| attribute(op, format, index)).chain(sizes).collect(),
    );
    let regions = op.regions.iter().enumerate().map(|(index, region)| {
        let (name, arity) = (&region.field.name, list_arity(region.variadic, region.non_empty));
        let constraint = op
            .rust(Slot::Region(index))
            .constraint
            .as_ref()
            .map_or_else(|| quote!(__ods::AnyRegion), |constraint| quote!(#constraint));
        quote!(__ods::RegionDef::new::<#constraint>(#name, #arity))
    });
    list("regions", regions.collect());
    let successors = op.successors.iter().map(|successor| {
        let (name, arity) =
            (&successor.field.name, list_arity(successor.variadic, successor.non_empty));
        quote!(__ods::SuccessorDef(#name, #arity))
    });
    list("successors", successors.collect());
    list("subgroups", (0..op.subgroups.len()).map(|index| subgroup(op, index)).collect());
    let likenesses = op.likenesses.iter().map(|(word, slots)| {
        let (word, slots) = (format_ident!("{word}"), slots.iter().copied().map(typed_slot));
        quote!(__ods::Tie::Alike(__ods::Likeness::#word, &[#(#slots),*]))
    });
    list("ties", (0..op.type_rules.len()).map(|index| tie(op, index)).chain(likenesses).collect());
    let terminator = op.terminator.then(|| quote!(__ods::Terminator));
    let traits = terminator.into_iter().chain(op.traits.iter().map(|declared| quote!(#declared)));
    list("traits", traits.map(|declared| quote!(__ods::TraitDef::of::<#declared>())).collect());
    let effects = op.effects.iter().map(|(slot, effect)| {
        let place = slot.map(typed_slot).map_or(quote!(None), |slot| quote!(Some(#slot)));
        quote!(__ods::EffectDef(__ods::#place, #effect.into_effect()))
    });
    list("effects", effects.collect());
    let infers = op.hooks.infer.as_ref();
    let infers =
        infers.map(|_| interface(op, &quote!(__ods::InferTypeOpInterface), &quote!(#handle)));
    let listed = op.interfaces.iter().map(|path| listed_interface(op, path));
    let of_flow = super::flow::interfaces(op).map(|path| interface(op, &path, &quote!(#handle)));
    list("interfaces", infers.into_iter().chain(of_flow).chain(listed).collect());
    list("patterns", op.patterns.iter().map(|apply| pattern(op, apply)).collect());
    list("rules", op.rules.iter().map(rule_set).collect());
    let renamed = op.fields.iter().map(|&slot| (op.field(slot).rust_name(), &op.field(slot).name));
    let renamed = renamed.filter(|(rust, name)| rust != name);
    list("renamed", renamed.map(|(rust, name)| quote!((#rust, #name))).collect());

    fields.extend(format.and(op.format.as_ref()).map(|text| ("format", quote!(#text))));
    fields.extend((!op.stubs.is_empty()).then(|| ("unwritten", first_unwritten(&op.stubs))));
    let needs_types = super::builder::takes_result_types(op, format);
    fields.extend(needs_types.then(|| ("needs_result_types", quote!(true))));
    fields.extend(op.default_dialect.as_ref().map(|dialect| ("default_dialect", quote!(#dialect))));
    fields.extend((!op.allow.is_empty()).then(|| ("waives_round_trip", quote!(true))));
    let mut has_implied = false;
    if let Some(format) = format {
        format.walk(|element| {
            has_implied |= matches!(element.kind, ods_format::checked::ElementKind::Implied(_))
        });
    }
    fields.extend(hooks(op, fits, has_implied));
    fields
}

/// The impls of the interfaces that the op has by its declaration.
pub(super) fn interface_impls(op: &Op) -> TokenStream {
    let handle = &op.handle;
    let infer = op.hooks.infer.as_ref().map(|hook| {
        let ir = local("ir");
        let call = call(op, hook, "Infer", quote!(self.0), &[(quote!(#ir), quote!(&__ods::Ir<'_>))]);
        quote! {
            impl __ods::InferTypeOpInterface for #handle {
                fn infer_result_types(&self, #ir: &__ods::Ir<'_>) -> __ods::Result<__ods::Vec<__ods::Type>> { #call }
            }
        }
    });
    infer.into_iter().chain(super::flow::impls(op)).collect()
}

/// The entry of an interface. `implementer` is the type of the handle.
fn interface(op: &Op, path: &TokenStream, implementer: &TokenStream) -> TokenStream {
    let (handle, id, visit) = (&op.handle, local("op"), local("visit"));
    let object = quote_spanned!(path.span()=> dyn #path);
    quote!(__ods::InterfaceImpl(&__ods::Cast::<#object>::Op {
        boxed: |#id| __ods::Box::<#implementer>::new(#handle(#id)),
        lend: |#id, #visit| #visit(&__ods::identity::<#implementer>(#handle(#id))),
        checks: { use __ods::Unverified as _; __ods::VerifierOf::<#object>::CHECKS },
    }))
}

/// The same for one that the user implements, where a missing impl is one error with its remedy.
fn listed_interface(op: &Op, path: &syn::Path) -> TokenStream {
    let (name, handle) = (spelt(path), &op.handle);
    // Its arguments may leave out lifetimes, which the bound that gives the remedy cannot.
    if path.segments.iter().any(|segment| !segment.arguments.is_none()) {
        return interface(op, &quote!(#path), &quote!(#handle));
    }
    let message = format!("`{}` lists `{name}`, but its handle does not implement it", op.ident);
    let mistake = Mistake::new(Code::BadTrait, message).on(path.span());
    let mistake = mistake.help(format!("write `impl {name} for {handle}`"));
    let implementer = vetted::advised(&quote!(#handle), path, &mistake, &op.krate);
    let entry = interface(op, &quote!(#path), &quote!(__Implementer));
    quote!({ type __Implementer = #implementer; #entry })
}

fn list_arity(variadic: bool, non_empty: bool) -> TokenStream {
    match (variadic, non_empty) {
        (false, _) => quote!(__ods::Arity::One),
        (true, false) => quote!(__ods::Arity::Variadic),
        (true, true) => quote!(__ods::Arity::NonEmpty),
    }
}

fn value(op: &Op, slot: Slot) -> Option<TokenStream> {
    let (rust, slot) = (op.rust(slot), op.value(slot)?);
    let arity = match (slot.arity, slot.sizes.map(number)) {
        (Arity::Nested, Some(sizes)) => quote!(__ods::Arity::Nested(#sizes)),
        (Arity::Optional, _) => quote!(__ods::Arity::Optional),
        (arity, _) => list_arity(arity.is_list(), slot.non_empty),
    };
    let constraint = rust
        .constraint
        .as_ref()
        .map_or_else(|| quote!(__ods::AnyType), |constraint| quote!(#constraint));
    let name = &slot.field.name;
    let default = rust.default.as_ref().map(|ty| match is_closure(ty) {
        true => quote!(.by_default(#ty)),
        false => quote_spanned!(ty.span()=> .by_default(|_| #ty)),
    });
    Some(quote!(__ods::ValueDef::new::<#constraint>(#name, #arity)#default))
}

fn subgroup(op: &Op, index: usize) -> TokenStream {
    let (slot, (kind, position)) = (Slot::Subgroup(index), variant(op.subgroups[index].whole));
    let length = match (op.subgroups[index].length, &op.rust(slot).length) {
        (Length::Hook, Some(hook)) => {
            let (id, ir) = (local("op"), local("ir"));
            let call = call(
                op,
                hook,
                "CountValues",
                quote!(#id),
                &[(quote!(#ir), quote!(&__ods::Ir<'_>))],
            );
            quote!(Hook(|#id, #ir| #call))
        }
        (Length::Of(other), _) => {
            let other = values_of(other);
            quote!(Of(#other))
        }
        (Length::One, _) => quote!(One),
        _ => quote!(Rest),
    };
    let values = value(op, slot);
    quote!(__ods::SubgroupDef { values: #values, whole: __ods::Whole::#kind(#position), length: __ods::Length::#length })
}

fn attribute(op: &Op, format: Option<&Format>, index: usize) -> TokenStream {
    let (slot, default) = (&op.attributes[index], &op.rust(Slot::Attribute(index)).default);
    let (name, constraint, ctx) = (&slot.field.name, op.attr_constraint(index), local("ctx"));
    let make = |value: &Expr| match is_closure(value) {
        // A closure gets the context, and gives the attribute itself.
        true => quote!(#value),
        false => {
            // If the constraint is not one, rustc would blame the value too.
            let value = quote_spanned!(constraint.span()=> __ods::identity(#value));
            quote_spanned!(constraint.span()=> |#ctx| <#constraint as __ods::AttrConstraint>::build(#ctx, #value))
        }
    };
    let presence = match (op.declared_presence(index), default.as_ref().map(make)) {
        (Presence::Default, make) => quote!(Default(#make)),
        (Presence::OptionalDefault, make) => quote!(OptionalDefault(#make)),
        (Presence::Required, _) => quote!(Required),
        (Presence::Optional | Presence::Unit, _) => quote!(Optional),
    };
    let property = slot.is_property().then(|| quote!(.property()));
    let place =
        op.in_dictionary.contains(&Slot::Attribute(index)).then(|| quote!(.in_dictionary()));
    let written = forms::constraint(op, format, index);
    quote!(__ods::AttrSlot::new::<#written>(#name, __ods::Presence::#presence)#property #place)
}

fn tie(op: &Op, index: usize) -> TokenStream {
    match &op.type_rules[index] {
        TypeRule::SameOperandsAndResult => quote!(__ods::Tie::OperandsAndResults),
        TypeRule::SameOperands => quote!(__ods::Tie::Operands),
        TypeRule::AllMatch(slots) => {
            let slots = slots.iter().copied().map(typed_slot);
            quote!(__ods::Tie::All(&[#(#slots),*]))
        }
        TypeRule::MatchWith { from, to, ranged } => {
            let (with, to) = (&op.type_maps[&index], typed_slot(*to));
            let sources = from.iter().copied().map(typed_slot);
            if from.len() == 1 {
                let kind = if *ranged { quote!(MapList) } else { quote!(Map) };
                return quote!(__ods::Tie::#kind(#(#sources)*, #to, #with));
            }
            let (kind, taken, given) = match ranged {
                true => {
                    (quote!(JoinLists), quote!(&[__ods::Type]), quote!(__ods::Vec<__ods::Type>))
                }
                false => (quote!(Join), quote!(__ods::Type), quote!(__ods::Type)),
            };
            let (ctx, types) = (local("ctx"), local("types"));
            let (taken, positions) = (from.iter().map(|_| &taken), (0..from.len()).map(number));
            let function = quote!(__ods::identity::<fn(&__ods::Context, #(#taken),*) -> __ods::Option<#given>>(#with));
            quote!(__ods::Tie::#kind(&[#(#sources),*], #to, |#ctx, #types| #function(#ctx, #(#types[#positions]),*)))
        }
    }
}

/// Calls a hook with the op and then `rest`, each a value and its type. A function may take the typed handle or,
/// to serve several kinds of op, an `OpId`. A closure gets the handle.
pub(super) fn call(
    op: &Op,
    hook: &Expr,
    signature: &str,
    id: TokenStream,
    rest: &[(TokenStream, TokenStream)],
) -> TokenStream {
    let handle = &op.handle;
    let (values, types): (Vec<_>, Vec<_>) = rest.iter().cloned().unzip();
    if is_closure(hook) {
        return quote!(__ods::identity::<fn(#handle, #(#types),*) -> _>(#hook)(#handle(#id), #(#values),*));
    }
    let function = checked(hook, &quote!(__ods::hooks), signature, handle);
    quote_spanned!(hook.span().resolved_at(proc_macro2::Span::call_site())=>
        #function(__ods::From::from(#handle(#id)), #(#values),*))
}

fn hooks(op: &Op, fits: Option<&TokenStream>, has_implied: bool) -> Vec<Field> {
    let (id, hooks) = (local("op"), &op.hooks);
    let argument = |name: &str, ty: TokenStream| {
        let name = local(name);
        (quote!(#name), ty)
    };
    let (ir, namer) =
        (argument("ir", quote!(&__ods::Ir<'_>)), argument("namer", quote!(&mut __ods::Namer)));
    let region = argument("region", quote!(__ods::Region));
    let mut fields = Vec::new();
    let mut add = |(field, signature): (&'static str, &str),
                   hook: &Option<Expr>,
                   rest: &[_],
                   finish: &dyn Fn(TokenStream) -> TokenStream| {
        let Some(hook) = hook else { return };
        let body = finish(call(op, hook, signature, quote!(#id), rest));
        let names = rest.iter().map(|(name, _)| name);
        fields.push((field, quote!(__ods::Some(|#id, #(#names),*| #body))));
    };
    let (plain, only_ir, ir_name) = (&|call| call, std::slice::from_ref(&ir), &ir.0);
    add(("verify", "Verify"), &hooks.verify, only_ir, plain);
    add(("verify_regions", "Verify"), &hooks.verify_regions, only_ir, plain);
    add(("fold", "Fold"), &hooks.fold, only_ir, &|call| quote!(__ods::folds(#call)));
    let result_names = hooks.result_names.clone().map(|hook| match hook {
        // A string is the name of the results.
        Expr::Lit(name) => {
            syn::parse_quote!(|op, ir, namer| __ods::name_results(op.into(), ir, namer, #name))
        }
        function => function,
    });
    add(("result_names", "Names"), &result_names, &[ir.clone(), namer.clone()], plain);
    add(("block_names", "Names"), &hooks.block_names, &[ir.clone(), namer.clone()], plain);
    add(
        ("argument_names", "ArgumentNames"),
        &hooks.argument_names,
        &[region, ir.clone(), namer],
        plain,
    );
    let print = hooks.parse.as_ref().and(hooks.print.clone());
    add(
        ("print", "PrintOp"),
        &print,
        &[argument("printer", quote!(&mut __ods::OpPrinter<'_, '_>))],
        plain,
    );
    add(("can_print", "CanPrint"), &hooks.can_print, only_ir, &|call| {
        let fits = fits.iter();
        quote!(#(#fits(#id, #ir_name) &&)* #call)
    });
    if let Some(fits) = fits
        && hooks.can_print.is_none()
    {
        // The function of an `implied` may look at anything.
        let field = if has_implied { "can_print" } else { "format_fits" };
        fields.push((field, quote!(__ods::Some(#fits))));
    }
    if let Some(parse) = hooks.parse.as_ref().filter(|_| hooks.print.is_some()) {
        let parse = match is_closure(parse) {
            true => quote!(#parse),
            false => {
                let (function, parser, state) = (
                    checked(parse, &quote!(__ods::hooks), "ParseOp", &op.handle),
                    local("parser"),
                    local("state"),
                );
                quote!(|#parser, #state| #function(#parser, #state))
            }
        };
        fields.push(("parse", quote!(__ods::Some(#parse))));
    }
    fields
}

fn pattern(op: &Op, apply: &Expr) -> TokenStream {
    let (id, rewriter) = (local("op"), local("rewriter"));
    let name = if is_closure(apply) {
        op.name.clone()
    } else {
        quote!(#apply).to_string().replace(' ', "")
    };
    let call = call(
        op,
        apply,
        "Pattern",
        quote!(#id),
        &[(quote!(#rewriter), quote!(&mut __ods::Builder<'_, '_>))],
    );
    quote!(__ods::PatternDef(#name, |#id, #rewriter| __ods::Applied::applied(#call)))
}

fn rule_set(set: &syn::Path) -> TokenStream {
    let (id, ir, set) = (local("op"), local("ir"), quote_spanned!(set.span()=> &#set));
    quote!(|#id, #ir| __ods::rules::apply_best(#set, #id, #ir))
}

/// A type's own `UNWRITTEN` hides the one that the trait gives every type.
fn first_unwritten(stubs: &[syn::Path]) -> TokenStream {
    let names = stubs.iter().map(spelt);
    quote!({
        #[allow(unused_imports)]
        use __ods::Written as _;
        #(if <#stubs>::UNWRITTEN { __ods::Some(#names) } else)* { __ods::None }
    })
}
