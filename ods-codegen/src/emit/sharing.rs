//! Lets the ops of one `define_ops!` share what they have in common, as those of a class mostly do.
//!
//! An op whose parser and printer would be the same code as an earlier op's gets none. Its definition is a copy of that
//! op's, but for the fields that differ.

use ods_format::checked::Format;
use ods_tokens::script;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::definition::{self, Field};
use super::steps::Scripts;
use super::{each, local, lossless, parser, printer};
use crate::model::Op;

/// The code of an op that another may share.
pub(super) struct Shareable {
    /// Those of its definition, but for the name and the description.
    fields: Vec<Field>,
    /// The scripts of its format, if it has one.
    scripts: Option<String>,
    /// The functions of its format, for what a script cannot do.
    functions: TokenStream,
}

/// An op that has code of its own, with the text of that.
struct Original {
    handle: Ident,
    fields: Vec<(&'static str, String)>,
    syntax: (String, String),
}

/// The ops so far whose code can be shared.
#[derive(Default)]
pub(super) struct Originals(Vec<Original>);

impl Shareable {
    pub fn new(op: &Op, format: Option<&Format>) -> Self {
        let fits = format.and_then(|format| lossless::emit(op, format));
        let mut fields = definition::fields(op, format, fits.as_ref().map(|fits| &fits.path));
        let Some(format) = format else {
            return Self { fields, scripts: None, functions: TokenStream::new() };
        };
        let (scripts, mut functions) = (Scripts::new(), each::columns(op, format));
        for (number, steps, field, follower) in [
            (script::PARSER, parser::emit(op, format, &scripts), "parse_format", "FormatParser"),
            (script::PRINTER, printer::emit(op, format, &scripts), "print_format", "FormatPrinter"),
        ] {
            let Some(body) = scripts.set(number, steps) else { continue };
            let (p, function, follower) =
                (local("p"), format_ident!("{field}"), format_ident!("{follower}"));
            fields.push((field, quote!(__ods::Some(#function))));
            functions.extend(quote!(fn #function(#p: &mut __ods::#follower<'_, '_, '_>) { #body }));
        }
        functions.extend(fits.and_then(|fits| fits.function));
        let scripts = scripts.joined();
        fields.push(("scripts", quote!(#scripts)));
        Self { fields, scripts: Some(scripts), functions }
    }

    /// The definition and the functions of an op by itself.
    pub fn alone(self, name: &str, description: &str) -> TokenStream {
        let base = match self.scripts {
            Some(_) => quote!(__ods::OpDef::SCRIPTED),
            None => quote!(__ods::OpDef::EMPTY),
        };
        let (value, functions) = (updated(name, description, &self.fields, &base), self.functions);
        quote!(static DEFINITION: __ods::OpDef = #value; #functions)
    }

    /// The same for an op that may share the code of one of the `originals`, or else become one.
    pub fn among(self, originals: &mut Originals, op: &Op, description: &str) -> TokenStream {
        let Some(scripts) = self.scripts.clone() else { return self.alone(&op.name, description) };
        let syntax = (scripts, self.functions.to_string());
        let texts =
            Vec::from_iter(self.fields.iter().map(|(name, value)| (*name, value.to_string())));
        // The text does not show which crate a `$crate` is.
        let is_telling = |text: &String| !text.contains("$crate");
        if !is_telling(&syntax.1) {
            return self.alone(&op.name, description);
        }
        let Some(original) = originals.0.iter().find(|original| original.syntax == syntax) else {
            // An op that a `cfg` may leave out cannot lend its code.
            if op.cfgs().next().is_none() {
                originals.0.push(Original { handle: op.handle.clone(), fields: texts, syntax });
            }
            return self.alone(&op.name, description);
        };
        let is_shared = |text: &(_, _)| is_telling(&text.1) && original.fields.contains(text);
        let own = self.fields.into_iter().zip(&texts).filter(|(_, text)| !is_shared(text));
        let lacking =
            original.fields.iter().filter(|(name, _)| texts.iter().all(|(own, _)| own != name));
        let emptied = lacking.map(|&(name, _)| {
            let field = format_ident!("{name}");
            (name, quote!(__ods::OpDef::EMPTY.#field))
        });
        let fields = Vec::from_iter(own.map(|(field, _)| field).chain(emptied));
        let (handle, name) = (&original.handle, &op.name);
        let original = quote!(<#handle as __ods::OpHandle>::DEFINITION);
        // To rustc, `..` is an assignment for each field, which costs more than a call.
        let value = match fields.is_empty() {
            true => quote!(#original.with_name(#name, #description)),
            false => updated(name, description, &fields, &quote!(*#original)),
        };
        quote!(static DEFINITION: __ods::OpDef = #value;)
    }
}

fn updated(name: &str, description: &str, fields: &[Field], base: &TokenStream) -> TokenStream {
    let (names, values) = (
        fields.iter().map(|(name, _)| format_ident!("{name}")),
        fields.iter().map(|(_, value)| value),
    );
    quote!(__ods::OpDef { name: #name, description: #description, #(#names: #values,)* ..#base })
}
