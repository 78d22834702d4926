//! Writes the `macro_rules!` that carry a class from one `define_ops!` to another.
//!
//! A macro cannot look a name up. So a shared class `Binary` becomes a macro `class_Binary!`, which calls `define_ops!`
//! with the class's parcel before whatever it was given. The prefix keeps it from clashing with a derive, and from
//! coming along with a struct or a trait of its name.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Group, Ident, Punct, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Path, Visibility};

use crate::front::Use;
use crate::front::parcel::{SharedClass, deliver};

/// Calls the macro of a class, which comes back with it and the same `input`.
pub(crate) fn send_for(class: &Use, runtime: Option<Path>, input: &TokenStream) -> TokenStream {
    let runtime =
        runtime.map_or_else(|| quote!(assumed[::ods_runtime]), |path| quote!(given[#path]));
    let path = path(class);
    quote!(#path! { $ #runtime #input })
}

/// The re-export that a `pub use` stands for.
pub(crate) fn pass_on(class: &Use) -> Option<TokenStream> {
    let (vis, path, name) = (&class.vis, path(class), macro_name(&class.name));
    (!matches!(vis, Visibility::Inherited))
        .then(|| quote!(#[doc(hidden)] #[allow(unused_imports)] #vis use #path as #name;))
}

/// The macro of a class.
pub(crate) fn offer(class: &SharedClass) -> TokenStream {
    let (name, unique) = (macro_name(&class.name), unique_name(class));
    let (vis, export) = match class.is_public {
        true => (quote!(pub), quote!(#[macro_export] #[allow(non_local_definitions)])),
        false => (quote!(pub(crate)), quote!()),
    };
    let define = |cfgs_hold| {
        let rules = rules(class, class.decided(cfgs_hold));
        quote!(#[doc(hidden)] #export macro_rules! #unique { #rules })
    };
    let mut definition = define(true);
    // A `cfg` is decided here, since another crate has other features.
    if let conditions @ [_, ..] = &class.conditions[..] {
        let (holds, absent) = (quote!(all(#(#conditions),*)), define(false));
        definition = quote!(#[cfg(#holds)] #definition #[cfg(not(#holds))] #absent);
    }
    // Through a glob, two classes of one name in a module are an error only for a macro that asks for it.
    quote! {
        mod #unique {
            #definition
            #[doc(hidden)]
            #vis use #unique as #name;
        }
        #[doc(hidden)]
        #[allow(ambiguous_glob_reexports)]
        #vis use #unique::*;
    }
}

fn rules(class: &SharedClass, parcel: TokenStream) -> TokenStream {
    let input = deliver(&transcribable(parcel), &quote!($($input)*));
    // Who uses a class that knows the runtime's path need not repeat it.
    let own_runtime = class.runtime.as_ref().map(|path| {
        let path = transcribable(path.to_token_stream());
        quote!(($dollar:tt assumed $runtime:tt $($input:tt)*) => { #path::define_ops! { #input } };)
    });
    quote! {
        #own_runtime
        ($dollar:tt $how:tt [$($runtime:tt)*] $($input:tt)*) => { $($runtime)*::define_ops! { #input } };
    }
}

/// `tokens` as the body of a `macro_rules!` must have them: a `$` is escaped, and a path from `crate` keeps its crate.
fn transcribable(tokens: TokenStream) -> TokenStream {
    let is_punct = |token: Option<&TokenTree>, wanted| matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == wanted);
    let (mut out, mut tokens) = (TokenStream::new(), tokens.into_iter().peekable());
    while let Some(token) = tokens.next() {
        match &token {
            TokenTree::Group(group) => {
                out.extend([Group::new(group.delimiter(), transcribable(group.stream()))])
            }
            _ if is_punct(Some(&token), '$') => out.extend(quote!($dollar)),
            TokenTree::Ident(word) if word == "crate" && is_punct(tokens.peek(), ':') => {
                // With the macro's own span this could be the crate of a class that it uses.
                let mut dollar = Punct::new('$', Spacing::Alone);
                dollar.set_span(word.span());
                out.extend([dollar.into(), token]);
            }
            _ => out.extend([token]),
        }
    }
    out
}

fn path(Use { root, module, class, .. }: &Use) -> TokenStream {
    let name = macro_name(class);
    let segments = module.iter().map(|segment| quote::quote_spanned!(segment.span()=> #segment::));
    quote!(#root #(#segments)* #name)
}

fn macro_name(class: &Ident) -> Ident {
    format_ident!("class_{}", class, span = class.span())
}

/// Exported macros all lie in the crate's root, so each needs a name that no other has.
fn unique_name(class: &SharedClass) -> Ident {
    let mut hasher = DefaultHasher::new();
    // The span's context tells apart two expansions of the same tokens. Its offsets move with any edit before it,
    // and with a new name rustc would check every user of the class again.
    let span = format!("{:?}", Span::mixed_site());
    let context = span.split_once(" bytes(").map_or(&*span, |(context, _)| context);
    (class.name.to_string(), class.parcel().to_string(), context).hash(&mut hasher);
    format_ident!("__ods_class_{:016x}", hasher.finish())
}
