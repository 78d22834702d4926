//! The impls of a declared type or attribute.

mod codecs;
mod syntax;
mod text;

use ods_format::checked::{Element, Format};
use ods_format::model::Family;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, Lit};

use self::text::{Text, at_hand_written, codec, context, default, field};
use super::{derives, hooks, local, probes, scoped};
use crate::check::Checked;
use crate::model::{Absence, AttrOrType};
use crate::rust::is_closure;

/// A declaration with mistakes gets all but its syntax.
pub(crate) fn emit(checked: &Checked<AttrOrType>) -> TokenStream {
    let (def, elements) =
        (&checked.item, checked.format.as_ref().map(|format| &format.elements[..]));
    let format = checked.errors.is_empty().then(|| elements.unwrap_or_default());
    let AttrOrType { ident, roles, .. } = def;
    let name = checked.valid_name(&def.name);
    let (dialect_trait, definition, cast) = match def.family {
        Family::Type => (quote!(__ods::DialectType), quote!(__ods::TypeDef), quote!(Type)),
        _ => (quote!(__ods::DialectAttr), quote!(__ods::AttrDef), quote!(Attr)),
    };
    let (ctx, item) = (local("ctx"), local("item"));
    let interfaces = def.interfaces.iter().map(|interface| {
        let value = quote_spanned!(interface.span()=> #item.get::<#ident>(#ctx)?);
        quote!(__params::InterfaceImpl(&__params::Cast::<dyn #interface>::#cast(
            |#ctx, #item| ::core::option::Option::Some(#value)
        )))
    });
    let text = text_methods(&Text { def, format: checked.format.as_ref() }, format);
    let hooks = hooks(def, checked.format.as_ref());
    let (syntax, outlined) = syntax::constants(checked);
    let warnings = syntax::warnings(checked);
    let constraint = match def.family {
        Family::Type => type_constraint(def, &syntax),
        _ => attr_constraint(def, format.unwrap_or_default(), &syntax),
    };
    let parameter = (!def.is_enum()).then(|| parameter(def));
    let listed = format.map(|_| probes::attr_or_type(def));
    let codecs = codecs::aliases(checked);
    let (derived, clause) = (derived(def), derives::clause());
    let silences =
        def.floats.iter().map(|(float, mistake)| derives::silence(float, ident, mistake));
    let waiver = (!def.allow.is_empty()).then(|| quote!(.waives_round_trip()));
    let items = scoped(
        &def.krate,
        &quote! {
            #derived
            #codecs
            static DEFINITION: #definition =
                #definition::new::<#ident>(#name).with_interfaces(&[#(#interfaces),*])#(.#roles())* #waiver;

            #[automatically_derived]
            #[allow(unused_assignments, unused_mut, unused_parens, unused_variables, clippy::all, clippy::pedantic)]
            impl __params::Declared for #ident #clause {
                #text
                #hooks
            }

            #[automatically_derived]
            impl #dialect_trait for #ident #clause {
                const DEFINITION: &'static #definition = &DEFINITION;
            }

            #constraint
            #parameter
            #outlined
            #listed
            #warnings
        },
    );
    silences.chain([items]).collect()
}

/// What makes missing derives one error.
fn derived(def: &AttrOrType) -> TokenStream {
    if let Some((float, _)) = def.floats.first() {
        // Nor could `Eq` and `Hash` have been derived.
        return derives::guarded(&def.ident, &quote!(#float));
    }
    let derives = match (def.is_enum(), def.family) {
        (false, _) => "StructDerives",
        (true, Family::Type) => "TypeEnumDerives",
        (true, _) => "AttrEnumDerives",
    };
    derives::alias(&def.ident, derives)
}

/// A hook, ready to be called. A closure learns the types of its parameters from `pointer`; a function is checked
/// against the runtime's `signature`.
fn callee(hook: &Expr, signature: &str, pointer: &TokenStream) -> TokenStream {
    match is_closure(hook) {
        true => quote!(::core::convert::identity::<#pointer>(#hook)),
        false => hooks::checked(hook, &quote!(__ods::__private::hooks), signature, &quote!(Self)),
    }
}

fn text_methods(text: &Text, format: Option<&[Element]>) -> TokenStream {
    let (p, ty, value, def) = (local("p"), local("ty"), local("value"), text.def);
    let pass_type = (def.family == Family::Attr).then_some(&ty);
    let (parse, print) = match (format, &def.parse, &def.print) {
        (None, ..) => (quote!(::core::result::Result::Err(#p.error("no syntax"))?), quote!()),
        (_, Some(parse), Some(print)) => {
            let takes_type = pass_type.map(|_| quote!(::core::option::Option<__ods::Type>));
            let parse = callee(
                parse,
                if def.family == Family::Type { "ParseType" } else { "ParseAttr" },
                &quote!(fn(&mut __ods::Parser<'_>, #takes_type) -> __ods::Result<Self>),
            );
            let print = callee(print, "PrintValue", &quote!(fn(&Self, &mut __ods::Printer<'_>)));
            (quote!(#parse(#p, #pass_type)?), quote!(#print(self, #p);))
        }
        (Some(format), ..) => (text.parser(format), text.printer(format)),
    };
    let openers = match def.has_hooks() {
        true => vec![at_hand_written()],
        false => text.openers(format.unwrap_or_default()).0,
    };
    quote! {
        fn parse(#p: &mut __ods::Parser<'_>, #ty: ::core::option::Option<__ods::Type>) -> __ods::Result<Self> {
            let #value: Self = { #parse };
            ::core::result::Result::Ok(#value)
        }

        fn is_next(#p: &__ods::Parser<'_>) -> bool {
            false #(|| #openers)*
        }

        fn print(&self, #p: &mut __ods::Printer<'_>) {
            #print
        }
    }
}

fn hooks(def: &AttrOrType, format: Option<&Format>) -> TokenStream {
    let (ctx, visit, known, body) = (context(), local("visit"), local("known"), local("body"));
    let owner = format!("{}{}", def.family.sigil(), def.name);
    let checks = def.params.iter().filter(|param| param.constraint.is_some()).map(|param| {
        let (name, codec, field) = (&param.name, codec(param), field(param));
        quote!(__params::check(#owner, #name, #codec::fault(#ctx, &#field))?;)
    });
    let call = |hook, signature, result: TokenStream| {
        let hook = callee(hook, signature, &quote!(fn(&Self, &__ods::Context) -> #result));
        quote!(#hook(self, #ctx))
    };
    let verify = def.verify.as_ref().map_or_else(
        || quote!(::core::result::Result::Ok(())),
        |verify| call(verify, "VerifyValue", quote!(__ods::Result)),
    );
    let alias = def.alias.iter().map(|alias| match alias {
        Expr::Lit(ExprLit { lit: Lit::Str(name), .. }) => {
            quote!(::core::option::Option::Some(#name.into()))
        }
        function => call(function, "Alias", quote!(::core::option::Option<::std::string::String>)),
    });
    let parts = def.params.iter().filter(|_| !def.is_enum()).map(field);
    let self_type = def
        .params
        .iter()
        .filter(|param| param.is_self_type && def.family == Family::Attr)
        .take(1)
        .map(field);
    let needs_type_suffix = needs_type_suffix(def, format).into_iter();
    let bodies = def.params.iter().filter(|param| matches!(param.absence, Absence::InRecursion));
    let bodies: Vec<_> = bodies.filter_map(|param| param.member.as_ref()).collect();
    let with_parts = with_parts(def);
    let complete = (!bodies.is_empty()).then(|| {
        quote! {
            fn complete(self, #ctx: &__ods::Context, #known: &Self) -> __ods::Result {
                #(if let ::core::option::Option::Some(#body) = self.#bodies.get() {
                    __params::Declared::verify(&self, #ctx)?;
                    #known.#bodies.set(::core::clone::Clone::clone(#body))?;
                })*
                ::core::result::Result::Ok(())
            }
        }
    });
    quote! {
        fn verify(&self, #ctx: &__ods::Context) -> __ods::Result {
            #(#checks)*
            #verify
        }

        fn for_each_part(&self, #visit: &mut dyn ::core::ops::FnMut(__ods::Element)) {
            #[allow(unused_imports)]
            use __params::NoParts as _;
            #(__params::Parts(&#parts).walk(#visit);)*
        }

        #(fn alias(&self, #ctx: &__ods::Context) -> ::core::option::Option<::std::string::String> { #alias })*
        #(fn self_type(&self) -> ::core::option::Option<__ods::Type> { ::core::option::Option::Some(#self_type) })*
        #(fn needs_type_suffix(&self, #ctx: &__ods::Context) -> bool { #needs_type_suffix })*
        #with_parts
        #complete
    }
}

fn with_parts(def: &AttrOrType) -> Option<TokenStream> {
    let (parts, copy) = (local("parts"), local("copy"));
    let members = def.params.iter().filter_map(|param| param.member.as_ref());
    (!def.is_enum() && !def.params.is_empty()).then(|| {
        quote! {
            fn with_parts(&self, #parts: &mut __ods::Replacements<'_>) -> ::core::option::Option<Self> {
                #[allow(unused_imports)]
                use __params::NoParts as _;
                let mut #copy = ::core::clone::Clone::clone(self);
                #(__params::PartsMut(&mut #copy.#members).replace(#parts);)*
                ::core::option::Option::Some(#copy)
            }
        }
    })
}

/// When an attribute's own type has to be written after it, unless that is whenever it has one.
fn needs_type_suffix(def: &AttrOrType, format: Option<&Format>) -> Option<TokenStream> {
    let (index, param) = def.params.iter().enumerate().find(|(_, param)| param.is_self_type)?;
    if format.is_some_and(|format| format.shown_attributes[index]) {
        return Some(quote!(false));
    }
    let (field, default) = (field(param), default(param));
    (param.is_optional() && !def.has_hooks()).then(|| quote!(#field != #default))
}

fn summary(def: &AttrOrType) -> TokenStream {
    let summary =
        def.summary.clone().unwrap_or_else(|| format!("{}{}", def.family.sigil(), def.name));
    quote!(fn summary() -> ::std::string::String { #summary.into() })
}

fn type_constraint(def: &AttrOrType, syntax: &TokenStream) -> TokenStream {
    let (ident, summary, ctx, ty) = (&def.ident, summary(def), local("ctx"), local("ty"));
    let build = def.params.is_empty().then(|| quote! {
        const BUILD: ::core::option::Option<fn(&__ods::Context) -> __ods::Type> =
            ::core::option::Option::Some(|#ctx| __params::valid(__ods::DialectType::intern(Self {}, #ctx)));
    });
    quote! {
        #[automatically_derived]
        impl __params::TypeConstraint for #ident {
            const KIND: ::core::option::Option<&'static __ods::TypeDef> = ::core::option::Option::Some(&DEFINITION);
            #build
            #syntax
            #summary

            fn matches(#ctx: &__ods::Context, #ty: __ods::Type) -> bool {
                #ty.get::<Self>(#ctx).is_some()
            }
        }
    }
}

fn attr_constraint(def: &AttrOrType, format: &[Element], syntax: &TokenStream) -> TokenStream {
    let (ident, summary, clause) = (&def.ident, summary(def), derives::clause());
    let (ctx, attr, view, p) = (local("ctx"), local("attr"), local("view"), local("p"));
    let only = def
        .params
        .first()
        .filter(|_| def.transparent)
        .and_then(|param| Some((param.member.as_ref()?, &param.ty)));
    let is_typed = def.params.iter().any(|param| param.is_self_type);
    // Where `Copy` is missing, `*view` would be one more error.
    let copied = quote!(::core::clone::Clone::clone(#view));
    // The value and its view; and from a view, the whole attribute, and back.
    let (value, by_copy, wrap, unwrap) = match only {
        Some((member, ty)) => {
            let field = quote!(::core::clone::Clone::clone(&#view.#member));
            (quote!(#ty), true, quote!(Self { #member: #view }), field)
        }
        None if def.is_enum() => (quote!(Self), true, quote!(#view), copied.clone()),
        None => (quote!(Self), false, copied.clone(), quote!(#view)),
    };
    let (view_type, to_value, as_view) = if by_copy {
        (value.clone(), quote!(#view), copied)
    } else {
        (quote!(&'a Self), wrap.clone(), quote!(#view))
    };
    let held_enum = by_copy.then(|| {
        let is_angled = matches!(format, [open, value, close]
            if open.literal() == Some("<") && value.slot().is_some() && close.literal() == Some(">"));
        quote! {
            const ENUM: ::core::option::Option<&'static __params::HeldEnum> = {
                #[allow(unused_imports)]
                use __params::NoEnum as _;
                __params::EnumIn::<Self, #is_angled>::HELD
            };

            fn try_build(#ctx: &__ods::Context, #view: Self::View<'_>) -> __ods::Result<__ods::Attribute> {
                __ods::DialectAttr::intern(#wrap, #ctx)
            }
        }
    });
    quote! {
        #[automatically_derived]
        impl __params::AttrConstraint for #ident #clause {
            type Value = #value;
            type View<'a> = #view_type;
            const TYPED: bool = #is_typed;
            const KIND: ::core::option::Option<&'static __ods::AttrDef> = ::core::option::Option::Some(&DEFINITION);
            #syntax
            #held_enum
            #summary

            fn matches(#ctx: &__ods::Context, #attr: __ods::Attribute) -> bool {
                #attr.get::<Self>(#ctx).is_some()
            }

            fn view(#ctx: &__ods::Context, #attr: __ods::Attribute) -> ::core::option::Option<Self::View<'_>> {
                let #view = #attr.get::<Self>(#ctx)?;
                ::core::option::Option::Some(#unwrap)
            }

            #[track_caller]
            fn build(#ctx: &__ods::Context, #view: Self::View<'_>) -> __ods::Attribute {
                __params::valid(__ods::DialectAttr::intern(#wrap, #ctx))
            }

            fn to_value(#view: Self::View<'_>) -> #value {
                #to_value
            }

            fn as_view(#view: &#value) -> Self::View<'_> {
                #as_view
            }

            fn parse(#p: &mut __ods::Parser<'_>) -> __ods::Result<__ods::Attribute> {
                #p.stripped_attribute::<Self>(::core::option::Option::None)
            }

            fn is_next(#p: &__ods::Parser<'_>) -> bool {
                #p.token() == __ods::Token::Hash || <Self as __params::Declared>::is_next(#p)
            }

            fn print(#p: &mut __ods::Printer<'_>, #attr: __ods::Attribute) {
                #p.stripped_attribute(#attr);
            }
        }
    }
}

/// Lets other types and attributes hold this one by value.
fn parameter(def: &AttrOrType) -> TokenStream {
    let (ident, p, visit) = (&def.ident, local("p"), local("visit"));
    let clause = derives::clause();
    let (parse, print, token, constraint) = match def.family {
        Family::Type => {
            (quote!(parse_type), quote!(print_type), quote!(Bang), quote!(TypeConstraint))
        }
        _ => (quote!(parse_attr), quote!(print_attr), quote!(Hash), quote!(AttrConstraint)),
    };
    quote! {
        #[automatically_derived]
        impl __ods::Parameter for #ident #clause {
            const SYNTAX: __ods::Syntax = <Self as __params::#constraint>::SYNTAX;

            fn parse(#p: &mut __ods::Parser<'_>) -> __ods::Result<Self> {
                __params::#parse(#p)
            }

            fn is_next(#p: &__ods::Parser<'_>) -> bool {
                #p.token() == __ods::Token::#token || <Self as __params::Declared>::is_next(#p)
            }

            fn print(&self, #p: &mut __ods::Printer<'_>) {
                __params::#print(#p, self, false);
            }

            fn print_qualified(&self, #p: &mut __ods::Printer<'_>) {
                __params::#print(#p, self, true);
            }

            fn for_each_part(&self, #visit: &mut dyn ::core::ops::FnMut(__ods::Element)) {
                __params::Declared::for_each_part(self, #visit);
            }

            fn replace_parts(&mut self, #visit: &mut __ods::Replacements<'_>) {
                __params::replace_parts(self, #visit);
            }
        }
    }
}
