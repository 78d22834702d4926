//! The parser and the printer of a checked format.

use ods_format::checked::{Argument, ArgumentKind, Custom, Element, ElementKind, Format, Group};
use ods_format::model::Slot;
use ods_format::openings::{self, Opening};
use ods_format::syntax::Whitespace;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use crate::emit::{at_token, code_in_format, local, punctuation};
use crate::model::{Absence, AttrOrType, Parameter};
use crate::rust::unwrap;

/// The runtime's reader and writer of a parameter, as `<Codec as Trait>`.
pub(super) fn codec(param: &Parameter) -> TokenStream {
    fn layers(ty: &syn::Type, item: &Ident, is_bracketed: bool) -> TokenStream {
        let list = unwrap(ty, "Vec").map(|inner| layers(inner, item, false));
        match (unwrap(ty, "Option").map(|inner| layers(inner, item, is_bracketed)), list) {
            (Some(value), _) => quote!(__params::Present<#value>),
            (_, Some(item)) if is_bracketed => quote!(__params::Bracketed<__params::Each<#item>>),
            (_, Some(item)) => quote!(__params::Each<#item>),
            _ => quote!(#item),
        }
    }
    let ty = &param.ty;
    let layers = layers(ty, &super::codecs::alias(param), param.is_bracketed);
    quote!(<#layers as __params::Codec<#ty>>)
}

/// The parameter's place within `self`.
pub(super) fn field(param: &Parameter) -> TokenStream {
    param.member.as_ref().map_or_else(|| quote!((*self)), |member| quote!(self.#member))
}

/// The name by which a `default` reaches the context.
pub(super) fn context() -> Ident {
    Ident::new("ctx", Span::call_site())
}

pub(super) fn default(param: &Parameter) -> TokenStream {
    let ty = &param.ty;
    match &param.absence {
        Absence::AtDefault(Some(value)) => quote!(::core::convert::identity::<#ty>(#value)),
        _ => quote_spanned!(ty.span()=> <#ty as ::core::default::Default>::default()),
    }
}

fn slot(index: usize) -> Ident {
    local(&format!("param{index}"))
}

/// The position of the parameter that an argument names.
fn named(argument: &Argument) -> Option<usize> {
    if let ArgumentKind::Slot(slot) = argument.kind { slot.attribute() } else { None }
}

/// The test for a short form that is read by hand. It cannot be asked, but by custom starts with a `<`.
pub(super) fn at_hand_written() -> TokenStream {
    at_token("<")
}

/// Writes the code for one declaration. In all of it, `p` is the parser or the printer.
pub(super) struct Text<'a> {
    pub def: &'a AttrOrType,
    pub format: Option<&'a Format>,
}

impl Text<'_> {
    fn code(&self, text: &str) -> TokenStream {
        code_in_format(text, self.def.format_span)
    }

    fn looks_ahead(&self, element: &Element) -> bool {
        self.format.is_some_and(|format| format.looks_ahead(element))
    }

    fn all_optional(&self, indices: &[usize]) -> bool {
        indices.iter().all(|&index| self.def.params[index].is_optional())
    }

    fn keys(&self, members: &[Element]) -> TokenStream {
        let keys = members.iter().flat_map(Element::shown_attributes).map(|index| {
            let (name, required) =
                (&self.def.params[index].name, !self.def.params[index].is_optional());
            quote!((#name, #required))
        });
        quote!(&[#(#keys),*])
    }

    /// Conditions of which one holds if the text of `elements` is next, and whether that text can be empty.
    pub fn openers(&self, elements: &[Element]) -> (Vec<TokenStream>, bool) {
        let (p, mut tests) = (local("p"), Vec::new());
        for element in elements {
            let values = match &element.kind {
                ElementKind::Whitespace(_) => continue,
                ElementKind::Literal(text) => {
                    tests.push(at_token(text));
                    return (tests, false);
                }
                ElementKind::Group(Group { then, otherwise, .. }) => {
                    let (others, can_be_empty) = self.openers(otherwise);
                    tests.extend(self.openers(then).0.into_iter().chain(others));
                    if can_be_empty { continue } else { return (tests, false) }
                }
                ElementKind::Params { members, keyed: true } => {
                    let keys = self.keys(members);
                    tests.push(quote!(__params::at_key(#p, #keys)));
                    if self.all_optional(&element.shown_attributes()) {
                        continue;
                    } else {
                        return (tests, false);
                    }
                }
                ElementKind::Params { members, .. } => &members[..],
                _ => std::slice::from_ref(element),
            };
            for value in values {
                let ElementKind::Attribute { index, .. } = value.kind else {
                    tests.push(at_hand_written());
                    return (tests, false);
                };
                let codec = codec(&self.def.params[index]);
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
        let params = self.def.params.iter().enumerate();
        let declarations = params.clone().map(|(index, param)| {
            let (slot, rust, default) = (slot(index), &param.ty, default(param));
            match (param.is_self_type, param.is_optional()) {
                (true, true) => quote!(let mut #slot: #rust = #ty.unwrap_or_else(|| #default);),
                (true, false) => quote!(let mut #slot: #rust = #ty.unwrap_or(__ods::Type::NONE);),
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
            if self.def.is_enum() { quote!(#(#fields)*) } else { quote!(Self { #(#fields),* }) };
        let steps = self.parse_all(elements);
        quote!(let #ctx = #p.ctx(); #(#declarations)* #steps #value)
    }

    fn parse_all(&self, elements: &[Element]) -> TokenStream {
        elements.iter().map(|element| self.parse(element)).collect()
    }

    fn parse(&self, element: &Element) -> TokenStream {
        let (p, commas) = (local("p"), local("commas"));
        match &element.kind {
            ElementKind::Literal(text) => punctuation(text).map_or_else(
                || quote!(#p.expect_keyword(#text)?;),
                |token| quote!(#p.expect(#token)?;),
            ),
            &ElementKind::Attribute { index, .. } if self.all_optional(&[index]) => {
                let (codec, read) = (codec(&self.def.params[index]), self.parse_value(element));
                quote!(if #codec::is_next(#p) { #read })
            }
            ElementKind::Params { members, keyed: true } => {
                let (keys, key, positions) = (self.keys(members), local("key"), 0..members.len());
                let reads = members.iter().map(|member| self.parse_value(member));
                let comma = if self.looks_ahead(element) { quote!(Left) } else { quote!(Read) };
                quote!(__params::keyed(#p, #keys, __params::LastComma::#comma, &mut |#p, #key| {
                    #(if #key == #positions { #reads })*
                    ::core::result::Result::Ok(())
                })?;)
            }
            ElementKind::Params { members, .. } => {
                let steps =
                    members.iter().zip(element.shown_attributes()).map(|(member, index)| {
                        let (codec, read) =
                            (codec(&self.def.params[index]), self.parse_value(member));
                        if self.all_optional(&[index]) {
                            quote!(if #commas.find(#p, #codec::is_next) { #read })
                        } else {
                            quote!(#commas.require(#p)?; #read)
                        }
                    });
                quote!({ let mut #commas = __params::Commas::default(); #(#steps)* })
            }
            ElementKind::Group(group) => self.parse_group(group),
            _ => self.parse_value(element),
        }
    }

    fn parse_group(&self, group: &Group) -> TokenStream {
        let (p, first) = (local("p"), group.guard());
        let (in_then, in_otherwise) =
            if group.inverted { (None, group.marks()) } else { (group.marks(), None) };
        let otherwise = self.parse_branch(&group.otherwise, in_otherwise);
        let (opener, rest) =
            (self.parse(&group.then[first]), self.parse_branch(&group.then[first + 1..], in_then));
        if let ElementKind::Custom(_) = group.then[first].kind {
            // Only by running the directive can the parser find out whether it reads anything.
            let start = local("start");
            return quote! {
                let #start = #p.offset();
                #opener
                if #p.offset() == #start { #otherwise } else { #rest }
            };
        }
        let (tests, _) = self.openers(&group.then[first..=first]);
        let second = self.second_token(group).map(|test| quote!(&& #p.after_next(|#p| #test)));
        quote!(if (false #(|| #tests)*) #second { #opener #rest } else { #otherwise })
    }

    /// A branch of a group. The text is known to have the parameter that it `marks`, even as an empty list.
    fn parse_branch(&self, elements: &[Element], marks: Option<Slot>) -> TokenStream {
        let step = |element: &Element| match element.kind {
            ElementKind::Attribute { index, .. } if element.slot() == marks => {
                let (p, param, read) =
                    (local("p"), &self.def.params[index], self.parse_value(element));
                let codec = codec(param);
                if param.is_list() { read } else { quote!(if #codec::may_be_next(#p) { #read }) }
            }
            _ => self.parse(element),
        };
        elements.iter().map(step).collect()
    }

    /// The test for the token after the literal that opens `group`, if that literal alone does not tell.
    fn second_token(&self, group: &Group) -> Option<TokenStream> {
        if !self.looks_ahead(&group.then[group.guard()]) {
            return None;
        }
        let (p, openings) = (local("p"), openings::after_opener(&self.def.declaration(), group)?);
        let tests = openings.into_iter().map(|opening| match opening {
            Opening::Token(token) => at_token(&token),
            Opening::Type => quote!(#p.at_type()),
            Opening::Attribute(index) => {
                let codec = codec(&self.def.params[index]);
                quote!(#codec::may_be_next(#p))
            }
        });
        Some(quote!(#(#tests)||*))
    }

    /// Reads a parameter, or those of a custom directive.
    fn parse_value(&self, element: &Element) -> TokenStream {
        match &element.kind {
            &ElementKind::Attribute { index, .. } => {
                let (p, codec) = (local("p"), codec(&self.def.params[index]));
                self.store(index, &quote!(#codec::parse(#p)?))
            }
            ElementKind::Custom(custom) => self.parse_custom(custom, &element.shown_attributes()),
            _ => TokenStream::new(),
        }
    }

    fn store(&self, index: usize, value: &TokenStream) -> TokenStream {
        let slot = slot(index);
        if self.def.params[index].is_optional() || self.def.params[index].is_self_type {
            quote!(#slot = #value;)
        } else {
            quote!(#slot = ::core::option::Option::Some(#value);)
        }
    }

    /// Calls a directive, which returns the parameters that are `bound`.
    fn parse_custom(&self, custom: &Custom, bound: &[usize]) -> TokenStream {
        let (p, params, name) = (local("p"), &self.def.params, self.code(&custom.name));
        let inputs = custom.arguments.iter().filter_map(|argument| {
            if let ArgumentKind::Code(code) = &argument.kind {
                return Some(self.code(code));
            }
            let index = named(argument).filter(|_| argument.is_ref)?;
            let (slot, is_set) =
                (slot(index), params[index].is_optional() || params[index].is_self_type);
            Some(if is_set { quote!(&#slot) } else { quote!(__params::bound(#slot.as_ref())?) })
        });
        let outputs: Vec<_> = bound.iter().map(|index| local(&format!("read{index}"))).collect();
        let types = bound.iter().map(|&index| &params[index].ty);
        let stores =
            bound.iter().zip(&outputs).map(|(&index, output)| self.store(index, &quote!(#output)));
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
        let steps = self.print_all(elements);
        quote!(let #ctx = #p.ctx(); #steps)
    }

    /// Whether any of these parameters is to be written.
    fn shown(&self, indices: &[usize]) -> TokenStream {
        let p = local("p");
        let tests = indices.iter().map(|&index| &self.def.params[index]).map(|param| {
            let (field, default) = (field(param), default(param));
            match param.absence {
                Absence::Never => quote!(true),
                Absence::AtDefault(_) => quote!(#field != #default),
                Absence::InRecursion => quote!(#p.shows_body(&#field)),
            }
        });
        quote!((false #(|| #tests)*))
    }

    fn guarded(&self, indices: &[usize], steps: TokenStream) -> TokenStream {
        let shown = self.shown(indices);
        if self.all_optional(indices) { quote!(if #shown { #steps }) } else { steps }
    }

    fn print_all(&self, elements: &[Element]) -> TokenStream {
        elements.iter().map(|element| self.print(element)).collect()
    }

    fn print(&self, element: &Element) -> TokenStream {
        let (p, commas) = (local("p"), local("commas"));
        let space = element.space_before.then(|| quote!(#p.text(" ");));
        match &element.kind {
            ElementKind::Literal(text) => {
                let text = if element.space_before { format!(" {text}") } else { text.clone() };
                quote!(#p.text(#text);)
            }
            ElementKind::Whitespace(Whitespace::Space) => quote!(#p.text(" ");),
            ElementKind::Whitespace(Whitespace::Newline) => quote!(#p.newline();),
            &ElementKind::Attribute { index, .. } => {
                let write = self.print_value(element);
                self.guarded(&[index], quote!(#space #write))
            }
            ElementKind::Params { members, keyed } => {
                let shown = element.shown_attributes();
                let steps = members.iter().zip(&shown).map(|(member, &index)| {
                    let (name, write) = (&self.def.params[index].name, self.print_value(member));
                    let key = if *keyed { format!("{name} = ") } else { String::new() };
                    self.guarded(&[index], quote!(#commas.write(#p, #key); #write))
                });
                let list =
                    quote!({ #space let mut #commas = __params::Commas::default(); #(#steps)* });
                self.guarded(&shown, list)
            }
            ElementKind::Group(group) => {
                let (then, otherwise) =
                    (self.print_all(&group.then), self.print_all(&group.otherwise));
                let anchor: Vec<_> =
                    group.anchor.iter().copied().filter_map(Slot::attribute).collect();
                let (shown, not) = (self.shown(&anchor), group.inverted.then(|| quote!(!)));
                quote!(if #not #shown { #then } else { #otherwise })
            }
            _ => space.into_iter().chain([self.print_value(element)]).collect(),
        }
    }

    /// Writes a parameter, or those of a custom directive.
    fn print_value(&self, element: &Element) -> TokenStream {
        let p = local("p");
        let borrowed = |index: usize| {
            let field = field(&self.def.params[index]);
            quote!(&#field)
        };
        match &element.kind {
            &ElementKind::Attribute { index, qualified } => {
                let (codec, value) = (codec(&self.def.params[index]), borrowed(index));
                quote!(#codec::print(#p, #value, #qualified);)
            }
            ElementKind::Custom(custom) => {
                let arguments =
                    custom.arguments.iter().filter_map(|argument| match &argument.kind {
                        ArgumentKind::Code(code) => Some(self.code(code)),
                        _ => named(argument).map(borrowed),
                    });
                let name = self.code(&custom.name);
                quote!(let () = #name::print(#p, #(#arguments),*);)
            }
            _ => TokenStream::new(),
        }
    }
}
