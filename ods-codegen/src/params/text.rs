//! The parser and the printer of a checked format.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::local;
use super::model::{Argument, Def, Element, Param, Presence, Value};
use crate::format::{Spacing, Whitespace};
use crate::front::tokens::unwrap;

/// The runtime's reader and writer of a parameter, as `<Codec as Trait>`.
pub(super) fn codec(param: &Param) -> TokenStream {
    fn layers(ty: &syn::Type, constraint: Option<&syn::Type>) -> TokenStream {
        let inner = |wrapper| unwrap(ty, wrapper).map(|inner| layers(inner, constraint));
        match (inner("Option"), inner("Vec"), constraint) {
            (Some(value), ..) => quote!(__params::Present<#value>),
            (_, Some(item), _) => quote!(__params::Each<#item>),
            (.., Some(constraint)) => {
                quote_spanned!(constraint.span()=> __params::Constrained<#constraint>)
            }
            (.., None) => quote_spanned!(ty.span()=> __params::Plain),
        }
    }
    let (ty, layers) = (&param.ty, layers(&param.ty, param.constraint.as_ref()));
    quote!(<#layers as __params::Codec<#ty>>)
}

/// The parameter's place within `self`.
pub(super) fn field(param: &Param) -> TokenStream {
    param.member.as_ref().map_or_else(|| quote!((*self)), |member| quote!(self.#member))
}

/// The name by which a `default` reaches the context.
pub(super) fn context() -> Ident {
    Ident::new("ctx", Span::call_site())
}

fn default(param: &Param) -> TokenStream {
    let ty = &param.ty;
    match &param.presence {
        Presence::Default(Some(value)) => quote!(::core::convert::identity::<#ty>(#value)),
        _ => quote_spanned!(ty.span()=> <#ty as ::core::default::Default>::default()),
    }
}

fn slot(index: usize) -> Ident {
    local(&format!("param{index}"))
}

fn token(literal: &str) -> Option<TokenStream> {
    const NAMES: [(&str, &str); 19] = [
        ("(", "LParen"),
        (")", "RParen"),
        ("{", "LBrace"),
        ("}", "RBrace"),
        ("[", "LSquare"),
        ("]", "RSquare"),
        ("<", "Less"),
        (">", "Greater"),
        (",", "Comma"),
        (":", "Colon"),
        ("=", "Equal"),
        ("->", "Arrow"),
        ("-", "Minus"),
        ("+", "Plus"),
        ("*", "Star"),
        ("?", "Question"),
        ("|", "Pipe"),
        ("/", "Slash"),
        ("...", "Ellipsis"),
    ];
    let name = format_ident!("{}", NAMES.iter().find(|(text, _)| *text == literal)?.1);
    Some(quote!(__ods::Token::#name))
}

/// Writes the code for one declaration. In all of it, `p` is the parser or the printer.
pub(super) struct Text<'a>(pub &'a Def);

impl Text<'_> {
    fn code(&self, text: &str) -> TokenStream {
        let span = self.0.format.as_ref().map_or_else(Span::call_site, |format| format.span);
        syn::LitStr::new(text, span).parse().unwrap_or_default()
    }

    fn all_optional(&self, indices: &[usize]) -> bool {
        indices.iter().all(|&index| self.0.params[index].is_optional())
    }

    fn keys(&self, members: &[Value]) -> TokenStream {
        let keys = members.iter().flat_map(Value::bound).map(|index| {
            let (name, required) =
                (&self.0.params[index].name, !self.0.params[index].is_optional());
            quote!((#name, #required))
        });
        quote!(&[#(#keys),*])
    }

    /// Conditions of which one holds if the text of `elements` is next, and whether that text can be empty.
    pub fn openers(&self, elements: &[Element]) -> (Vec<TokenStream>, bool) {
        let (p, mut tests) = (local("p"), Vec::new());
        for element in elements {
            let values = match element {
                Element::Whitespace(_) => continue,
                Element::Literal(text) => {
                    tests.push(token(text).map_or_else(
                        || quote!(#p.at_keyword(#text)),
                        |token| quote!(#p.token() == #token),
                    ));
                    return (tests, false);
                }
                Element::Group { then, otherwise, .. } => {
                    let (others, can_be_empty) = self.openers(otherwise);
                    tests.extend(self.openers(then).0.into_iter().chain(others));
                    if can_be_empty { continue } else { return (tests, false) }
                }
                Element::List { members, keyed: true } => {
                    let keys = self.keys(members);
                    tests.push(quote!(__params::at_key(#p, #keys)));
                    if self.all_optional(&element.bound()) {
                        continue;
                    } else {
                        return (tests, false);
                    }
                }
                Element::List { members, .. } => &members[..],
                Element::Value(value) => std::slice::from_ref(value),
            };
            for value in values {
                let &Value::Param { index, .. } = value else { return (tests, false) };
                let codec = codec(&self.0.params[index]);
                tests.push(quote!(#codec::is_next(#p)));
                if !self.all_optional(&[index]) {
                    return (tests, false);
                }
            }
        }
        (tests, true)
    }

    /// Statements that read the parameters, ending in the value. `ty` is an attribute's own type.
    pub fn parser(&self, elements: &[Element]) -> TokenStream {
        let (p, ty, ctx) = (local("p"), local("ty"), context());
        let params = self.0.params.iter().enumerate();
        let declarations = params.clone().map(|(index, param)| {
            let (slot, rust, default) = (slot(index), &param.ty, default(param));
            match (param.is_self_type, param.is_optional()) {
                (true, true) => quote!(let #slot: #rust = #ty.unwrap_or_else(|| #default);),
                (true, false) => quote!(let #slot: #rust = #ty.unwrap_or(__ods::Type::NONE);),
                (false, true) => quote!(let mut #slot: #rust = #default;),
                (false, false) => quote!(let mut #slot: ::core::option::Option<#rust> = ::core::option::Option::None;),
            }
        });
        let fields = params.map(|(index, param)| {
            let slot = slot(index);
            let value = if param.is_optional() || param.is_self_type {
                quote!(#slot)
            } else {
                quote!(__params::bound(#slot)?)
            };
            param.member.as_ref().map_or(value.clone(), |member| quote!(#member: #value))
        });
        let value =
            if self.0.is_enum() { quote!(#(#fields)*) } else { quote!(Self { #(#fields),* }) };
        let steps = self.parse_all(elements);
        quote!(let #ctx = #p.ctx(); #(#declarations)* #steps #value)
    }

    fn parse_all(&self, elements: &[Element]) -> TokenStream {
        elements.iter().map(|element| self.parse(element)).collect()
    }

    fn parse(&self, element: &Element) -> TokenStream {
        let (p, commas) = (local("p"), local("commas"));
        match element {
            Element::Whitespace(_) => quote!(),
            Element::Literal(text) => token(text).map_or_else(
                || quote!(#p.expect_keyword(#text)?;),
                |token| quote!(#p.expect(#token)?;),
            ),
            &Element::Value(ref value @ Value::Param { index, .. })
                if self.all_optional(&[index]) =>
            {
                let (codec, read) = (codec(&self.0.params[index]), self.parse_value(value));
                quote!(if #codec::is_next(#p) { #read })
            }
            Element::Value(value) => self.parse_value(value),
            Element::List { members, keyed: true } => {
                let (keys, key, positions) = (self.keys(members), local("key"), 0..members.len());
                let reads = members.iter().map(|member| self.parse_value(member));
                quote!(__params::keyed(#p, #keys, &mut |#p, #key| {
                    #(if #key == #positions { #reads })*
                    ::core::result::Result::Ok(())
                })?;)
            }
            Element::List { members, .. } => {
                let steps = members.iter().zip(element.bound()).map(|(member, index)| {
                    let (codec, read) = (codec(&self.0.params[index]), self.parse_value(member));
                    if self.all_optional(&[index]) {
                        quote!(if #commas.find(#p, #codec::is_next) { #read })
                    } else {
                        quote!(#commas.require(#p)?; #read)
                    }
                });
                quote!({ let mut #commas = __params::Commas::default(); #(#steps)* })
            }
            Element::Group { then, otherwise, .. } => {
                let first = then
                    .iter()
                    .position(|element| !matches!(element, Element::Whitespace(_)))
                    .unwrap_or(0);
                let (opener, rest) = (self.parse(&then[first]), self.parse_all(&then[first + 1..]));
                let otherwise = self.parse_all(otherwise);
                if let Element::Value(Value::Custom { .. }) = then[first] {
                    // Only by running the directive can the parser find out whether it reads anything.
                    let start = local("start");
                    return quote!(let #start = #p.offset(); #opener if #p.offset() == #start { #otherwise } else { #rest });
                }
                let (tests, _) = self.openers(&then[first..=first]);
                quote!(if false #(|| #tests)* { #opener #rest } else { #otherwise })
            }
        }
    }

    fn parse_value(&self, value: &Value) -> TokenStream {
        let (p, params) = (local("p"), &self.0.params);
        let store = |index: usize, value: TokenStream| {
            let slot = slot(index);
            if params[index].is_optional() {
                quote!(#slot = #value;)
            } else {
                quote!(#slot = ::core::option::Option::Some(#value);)
            }
        };
        let (name, arguments) = match value {
            Value::Custom { name, arguments } => (self.code(name), arguments),
            &Value::Param { index, .. } => {
                let codec = codec(&params[index]);
                return store(index, quote!(#codec::parse(#p)?));
            }
        };
        let inputs = arguments.iter().filter_map(|argument| match *argument {
            Argument::Bound(_) => None,
            Argument::Code(ref code) => Some(self.code(code)),
            Argument::Ref(index) => {
                let (slot, direct) =
                    (slot(index), params[index].is_optional() || params[index].is_self_type);
                Some(if direct { quote!(&#slot) } else { quote!(__params::bound(#slot.as_ref())?) })
            }
        });
        let bound = value.bound();
        let outputs: Vec<_> = bound.iter().map(|index| local(&format!("read{index}"))).collect();
        let types = bound.iter().map(|&index| &params[index].ty);
        let stores =
            bound.iter().zip(&outputs).map(|(&index, output)| store(index, quote!(#output)));
        let shape = if bound.len() == 1 {
            quote!(#(#outputs)*: #(#types)*)
        } else {
            quote!((#(#outputs),*): (#(#types),*))
        };
        quote!(let #shape = #name::parse(#p, #(#inputs),*)?; #(#stores)*)
    }

    /// Statements that write the parameters of `self`.
    pub fn printer(&self, elements: &[Element]) -> TokenStream {
        let (p, ctx) = (local("p"), context());
        let steps = self.print_all(elements, &mut { Spacing::AFTER_MNEMONIC });
        quote!(let #ctx = #p.ctx(); #steps)
    }

    /// Whether any of these parameters is to be written.
    fn shown(&self, indices: &[usize]) -> TokenStream {
        let p = local("p");
        let tests = indices.iter().map(|&index| &self.0.params[index]).map(|param| {
            let (field, default) = (field(param), default(param));
            match param.presence {
                Presence::Required => quote!(true),
                Presence::Default(_) => quote!(#field != #default),
                Presence::RecursiveBody => quote!(#p.shows_body(&#field)),
            }
        });
        quote!((false #(|| #tests)*))
    }

    fn guarded(&self, indices: &[usize], steps: TokenStream) -> TokenStream {
        let shown = self.shown(indices);
        if self.all_optional(indices) { quote!(if #shown { #steps }) } else { steps }
    }

    fn print_all(&self, elements: &[Element], spacing: &mut Spacing) -> TokenStream {
        elements.iter().map(|element| self.print(element, spacing)).collect()
    }

    fn print(&self, element: &Element, spacing: &mut Spacing) -> TokenStream {
        let (p, commas) = (local("p"), local("commas"));
        let space = |wanted: bool| wanted.then(|| quote!(#p.text(" ");));
        match element {
            Element::Literal(text) => {
                let text = if spacing.literal(text) { format!(" {text}") } else { text.clone() };
                quote!(#p.text(#text);)
            }
            Element::Whitespace(whitespace) => {
                spacing.whitespace_among_parameters(*whitespace);
                match whitespace {
                    Whitespace::Glue => quote!(),
                    Whitespace::Space => quote!(#p.text(" ");),
                    Whitespace::Newline => quote!(#p.newline();),
                }
            }
            Element::Value(value) => {
                let (space, write) = (space(spacing.value()), self.print_value(value));
                match *value {
                    Value::Param { index, .. } => self.guarded(&[index], quote!(#space #write)),
                    Value::Custom { .. } => quote!(#space #write),
                }
            }
            Element::List { members, keyed } => {
                let space = space(spacing.value());
                let steps = members.iter().zip(element.bound()).map(|(member, index)| {
                    let key = if *keyed {
                        format!("{} = ", self.0.params[index].name)
                    } else {
                        String::new()
                    };
                    let write = self.print_value(member);
                    self.guarded(&[index], quote!(#commas.write(#p, #key); #write))
                });
                self.guarded(
                    &element.bound(),
                    quote!({ #space let mut #commas = __params::Commas::default(); #(#steps)* }),
                )
            }
            Element::Group { then, otherwise, anchors, inverted } => {
                // MLIR spaces what follows a group as if its first branch were not there.
                let then = self.print_all(then, &mut spacing.clone());
                let (otherwise, shown) = (self.print_all(otherwise, spacing), self.shown(anchors));
                let not = inverted.then(|| quote!(!));
                quote!(if #not #shown { #then } else { #otherwise })
            }
        }
    }

    fn print_value(&self, value: &Value) -> TokenStream {
        let p = local("p");
        let borrowed = |index: usize| {
            let field = field(&self.0.params[index]);
            quote!(&#field)
        };
        match value {
            &Value::Param { index, qualified } => {
                let (codec, value) = (codec(&self.0.params[index]), borrowed(index));
                quote!(#codec::print(#p, #value, #qualified);)
            }
            Value::Custom { name, arguments } => {
                let arguments = arguments.iter().map(|argument| match argument {
                    Argument::Bound(index) | Argument::Ref(index) => borrowed(*index),
                    Argument::Code(code) => self.code(code),
                });
                let name = self.code(name);
                quote!(let () = #name::print(#p, #(#arguments),*);)
            }
        }
    }
}
