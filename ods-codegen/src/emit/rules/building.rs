//! A right side, as an expression that builds it or returns `None`.

use ods_format::diagnostic::Code;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::Path;
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use super::{assert_attribute, assert_of_field, field_type, give, given, op_type, part};
use crate::emit::assertion::assertion;
use crate::emit::local;
use crate::model::rule::{Build, NewConstant, NewOp, Statement, Wrapper};
use crate::{Mistake, spelt};

/// The values that stand for the root's results.
pub(super) fn emit(right: &Build) -> TokenStream {
    as_type(right, &witness(&quote!(__ods::Vec<__ods::Value>)), Some(&quote!(0)))
}

fn witness(ty: &TokenStream) -> TokenStream {
    quote!(__rules::PhantomData::<#ty>)
}

/// Lets what follows read the IR, which the ops before it have changed.
fn reading() -> TokenStream {
    let (ir, builder) = (given("ir"), local("builder"));
    quote!(let #ir: &__ods::Ir<'_> = #builder;)
}

/// The user's `code` as the type that `ty` is a witness of. It no longer borrows the IR.
fn evaluate(code: &TokenStream, ty: &TokenStream) -> TokenStream {
    let (reading, given) = (reading(), give(ty, code));
    quote!({ #reading #given? })
}

/// The first of the root's results that something stands for, if it stands for any.
type Position<'a> = Option<&'a TokenStream>;

fn as_type(build: &Build, ty: &TokenStream, position: Position) -> TokenStream {
    match build {
        Build::List(site, members) => {
            let (list, ir) = (local("list"), given("ir"));
            let first = local("first");
            let start = position.map(|position| quote!(let #first = #position;));
            let position = position.map(|_| quote!(#first + #list.0.len()));
            let members = members.iter().map(|member| {
                let (before, value) = staged(member, position.as_ref());
                quote!({ #before #list.add(#ir, #value); })
            });
            let empty = quote_spanned!(site.resolved_at(Span::call_site())=> __rules::members(#ty));
            quote!({ #start let mut #list = #empty; #(#members)* #list.finish() })
        }
        Build::Block(statements, last) => {
            let (statements, last) =
                (statements.iter().map(statement), as_type(last, ty, position));
            quote!({ #(#statements)* #last })
        }
        _ => {
            let (before, value) = staged(build, position);
            let given = give(ty, &value);
            quote!({ #before #given? })
        }
    }
}

/// The statements that build what `build` needs, and then an expression for it that only reads the IR.
fn staged(build: &Build, position: Position) -> (TokenStream, TokenStream) {
    let (reading, attempt, builder) = (reading(), local("attempt"), local("builder"));
    let (site, made) = match build {
        Build::Name(name) => {
            return (
                reading,
                quote_spanned!(name.span().resolved_at(Span::call_site())=> __rules::copy(&#name)),
            );
        }
        Build::Rust(code) | Build::Attribute(_, code) => return (reading, code.clone()),
        Build::Op(new) => (new.path.span(), op(new, position)),
        Build::Constant(new) => (new.span, constant(new, position)),
        Build::ByHand(site, code) => {
            (*site, quote!(__rules::by_hand(&mut #attempt.place(#builder), #code)?))
        }
        Build::List(site, _) => (*site, as_type(build, &witness(&quote!(__ods::Vec<_>)), position)),
        Build::Block(statements, last) => {
            let (statements, (before, value)) =
                (statements.iter().map(statement), staged(last, position));
            return (quote!(#(#statements)* #before), value);
        }
    };
    let variable = Ident::new("made", Span::mixed_site().located_at(site));
    (quote!(let #variable = #made; #reading), quote!(#variable))
}

fn statement(statement: &Statement) -> TokenStream {
    match statement {
        Statement::Let(name, value) => {
            let (before, value) = staged(value, None);
            quote!(let #name = { #before #value };)
        }
        Statement::Rust(code) => {
            let reading = reading();
            quote!(#reading #code)
        }
    }
}

fn optional(value: Option<&TokenStream>) -> TokenStream {
    value.map_or(quote!(__ods::None), |value| quote!(__ods::Some(#value)))
}

fn number(new: &NewConstant) -> TokenStream {
    let (sort, value) = (
        format_ident!("{}", if new.sort == Wrapper::Int { "IntLike" } else { "FloatLike" }),
        &new.value,
    );
    if syn::parse2(value.clone()).is_ok_and(|value| super::needs_expected_type(&value)) {
        let plain = if new.sort == Wrapper::Int { quote!(i64) } else { quote!(f64) };
        let value = evaluate(value, &witness(&plain));
        return quote!(__rules::#sort::number(#value));
    }
    // A name may be used again.
    let value = syn::parse2::<Ident>(value.clone())
        .map_or(value.clone(), |name| quote_spanned!(name.span()=> __rules::copy(&#name)));
    let (reading, number) = (
        reading(),
        quote_spanned!(value.span().resolved_at(Span::call_site())=> __rules::#sort::number(#value)),
    );
    quote!({ #reading #number })
}

fn constant(new: &NewConstant, position: Position) -> TokenStream {
    let (attempt, builder, value, ty) =
        (local("attempt"), local("builder"), local("value"), local("ty"));
    let given_type = new.ty.as_ref().map(|ty| evaluate(ty, &witness(&quote!(__ods::Type))));
    let (given_type, position) = (optional(given_type.as_ref()), optional(position));
    let (given, build) = match new.sort {
        Wrapper::Constant => {
            (evaluate(&new.value, &witness(&quote!(__ods::Attribute))), quote!(build_constant))
        }
        _ => (number(new), quote!(build_number)),
    };
    quote!({ let (#value, #ty) = (#given, #given_type); #attempt.#build(#builder, #value, #ty, #position)? })
}

/// The handle of a new op, or the result that is chosen.
fn op(new: &NewOp, position: Position) -> TokenStream {
    let (attempt, builder, draft, handle) =
        (local("attempt"), local("builder"), local("draft"), local("handle"));
    let (ty, position) = (op_type(&new.path), position.filter(|_| new.result.is_none()));
    let (checks, fields) = (
        checks(new, position.is_some()),
        new.fields.iter().map(|(name, value)| field(&new.path, name, value)),
    );
    let types = new.types.iter().enumerate().filter_map(|(group, types)| {
        let types = evaluate(types.as_ref()?, &witness(&quote!(__ods::Vec<__ods::Type>)));
        Some(quote!(#draft.set_types(#group, #types);))
    });
    let given = new.result.as_ref().map_or(quote!(#handle), |result| {
        let (check, part, ty) = (
            assert_result(&new.path, result),
            part(&new.path, result),
            field_type(&new.path, result),
        );
        quote!(#check __rules::Node::of(#handle.into()).read(#builder, #part, #ty)?)
    });
    let position = optional(position);
    quote!({
        #checks
        let mut #draft = __rules::Draft::new::<#ty>();
        #(#fields)*
        #(#types)*
        let #handle = __rules::handle::<#ty>(#attempt.build(#builder, #draft, #position)?);
        #given
    })
}

fn field(path: &Path, name: &Ident, value: &Build) -> TokenStream {
    let (draft, ctx, part, ty) =
        (local("draft"), given("ctx"), part(path, name), field_type(path, name));
    match value {
        Build::Attribute(site, code) => {
            let (check, value) = (
                assert_attribute(path, name, *site),
                evaluate(code, &witness(&quote!(__ods::Option<__ods::Attribute>))),
            );
            quote!(#check #ty; #draft.set_attribute(#part, #value);)
        }
        Build::Constant(new) if new.sort != Wrapper::Constant && new.ty.is_none() => {
            let message = format!("`{name}` is no operand whose type `{}` implies", spelt(path));
            let help =
                "add `-> x.ty(ir)` behind the number; for an attribute, write the number alone";
            let mistake = Mistake::new(Code::ResultTypes, message).on(new.span).help(help);
            let (check, number) =
                (assert_of_field("has_implied_type", path, name, &mistake), number(new));
            quote!(#check #ty; #draft.set_number(#part, #number);)
        }
        _ => {
            let message = format!(
                "`{name}` is a result of `{}`, which a new op cannot be given",
                spelt(path)
            );
            let mistake = Mistake::new(Code::WrongField, message)
                .on(name.span())
                .help("give its type behind the braces, after `->`");
            // For a result, rustc would also object that a type is no value.
            let (check, name) =
                (assert_of_field("is_input", path, name, &mistake), name.unraw().to_string());
            let op = op_type(path);
            let ty = quote!(__rules::Input::<{ __rules::is_input::<#op>(#name) }>::of(#ty));
            let value = as_type(value, &ty, None);
            let field = local("field");
            quote!(#check let #field = #value; #draft.set(#ctx, #part, &#field);)
        }
    }
}

pub(super) fn assert_result(path: &Path, name: &Ident) -> TokenStream {
    let message = format!("`{name}` is no result of `{}`", spelt(path));
    let mistake = Mistake::new(Code::WrongField, message)
        .on(name.span())
        .help("name one of its results behind the `.`");
    assert_of_field("is_result", path, name, &mistake)
}

/// Statements that fail to compile unless the op is complete.
fn checks(new: &NewOp, is_at_root: bool) -> TokenStream {
    let (ty, name, site) = (op_type(&new.path), spelt(&new.path), new.path.span());
    let given: Vec<_> = new.fields.iter().map(|(field, _)| field.unraw().to_string()).collect();
    let sorts = [
        ("HasOperands", "missing_operand"),
        ("HasAttributes", "missing_attribute"),
        ("HasSuccessors", "missing_successor"),
    ];
    let complete = sorts.map(|(bound, first)| {
        let (bound, first) = (Ident::new(bound, site), format_ident!("{first}"));
        quote_spanned!(site=> <#ty as __rules::#bound<{ __rules::#first::<#ty>(&[#(#given),*]) }>>::KEPT)
    });
    let regions =
        Mistake::new(Code::MissingField, format!("a rule cannot fill the regions of `{name}`"))
            .on(site);
    let regions = assertion(
        &quote!(__rules::is_flat::<#ty>()),
        &regions.help("build it in `with_builder(|b| …)`"),
    );
    let count = new.types.len();
    let miscounted = Mistake::new(
        Code::ResultTypes,
        format!("`{name}` does not declare as many results as there are types"),
    )
    .on(site);
    let miscounted = miscounted
        .help("write one entry for each field that is a result: a type, a list of types or `_`");
    let counted = (count > 0)
        .then(|| assertion(&quote!(__rules::result_groups::<#ty>() == #count), &miscounted));
    let untyped = Mistake::new(
        Code::ResultTypes,
        format!("the result types of `{name}` do not follow from its fields"),
    )
    .on(site);
    let untyped = untyped.help("give them behind the braces, as in `-> x.ty(ir)`");
    let is_typed = is_at_root || new.types.iter().any(Option::is_some);
    // An op with regions, or with a result among its fields, has been reported.
    let is_excused = quote!(!__rules::is_flat::<#ty>() #(|| !__rules::is_input::<#ty>(#given))*);
    let typed = (!is_typed)
        .then(|| assertion(&quote!(__rules::infers_types::<#ty>() || #is_excused), &untyped));
    let all = complete.into_iter().chain([regions]).chain(counted).chain(typed);
    quote!(#(let () = #all;)*)
}
