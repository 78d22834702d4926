//! `#[derive(Encode)]`. It has no options, so rustc finds every mistake.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput};

pub fn encode(input: &DeriveInput) -> TokenStream {
    let (name, (parameters, arguments, bounds)) = (&input.ident, input.generics.split_for_impl());
    let (runtime, encode) = (quote!(::ods_runtime), quote!(::ods_runtime::bytecode::Encode));
    let (write, read, fits) = match &input.data {
        Data::Struct(data) => {
            let members = Vec::from_iter(data.fields.members());
            let types = data.fields.iter().map(|field| &field.ty);
            let codecs =
                Vec::from_iter(types.map(|ty| quote_spanned!(ty.span()=> <#ty as #encode>)));
            (
                quote!(#(#codecs::write(&self.#members, writer);)*),
                quote!(::core::result::Result::Ok(Self { #(#members: #codecs::read(reader)?),* })),
                quote!(true #(&& #codecs::fits(&self.#members))*),
            )
        }
        _ => (
            quote!(writer.write(&#runtime::Enum::to_bits(*self));),
            quote!(#runtime::Enum::from_bits(reader.read()?).ok_or_else(|| reader.error("an enum has no such case"))),
            quote!(true),
        ),
    };
    quote! {
        #[automatically_derived]
        #[allow(unused_variables)]
        impl #parameters #encode for #name #arguments #bounds {
            fn write(&self, writer: &mut #runtime::bytecode::Writer<'_>) { #write }
            fn read(reader: &mut #runtime::bytecode::Reader<'_>) -> #runtime::Result<Self> { #read }
            fn fits(&self) -> bool { #fits }
        }
    }
}
