//! The interfaces that `flow(…)` implements.

use proc_macro2::TokenStream;
use quote::quote;

use super::definition::call;
use super::{local, number, values_of};
use crate::model::{FlowEnd, Op};
use crate::rust::spelt;

/// The path of each interface.
pub(super) fn interfaces(op: &Op) -> impl Iterator<Item = TokenStream> {
    implemented(op).map(|(path, _)| path)
}

/// Their impls.
pub(super) fn impls(op: &Op) -> impl Iterator<Item = TokenStream> {
    implemented(op).map(|(path, methods)| {
        let (handle, methods) = (&op.handle, methods(op));
        quote!(impl #path for #handle { #methods })
    })
}

type Methods = fn(&Op) -> TokenStream;

fn implemented(op: &Op) -> impl Iterator<Item = (TokenStream, Methods)> {
    // The user's own impl can say more of a loop.
    let is_listed = op.interfaces.iter().any(|path| spelt(path).ends_with("LoopLikeOpInterface"));
    let branch = (!op.flow.is_empty())
        .then(|| (quote!(__ods::RegionBranchOpInterface), region_branch as Methods));
    let loop_like = (!op.loop_regions().is_empty() && !is_listed)
        .then(|| (quote!(__ods::LoopLikeOpInterface), loop_like as Methods));
    branch.into_iter().chain(loop_like)
}

fn end(FlowEnd { region, values }: &FlowEnd) -> [TokenStream; 2] {
    let ends =
        values.first().zip(values.last()).map(|(&first, &last)| [first, last].map(values_of));
    let region = region.map(number).map(|index| quote!(#index));
    [region, ends.map(|[first, last]| quote!([#first, #last]))]
        .map(|part| part.map_or(quote!(__ods::None), |part| quote!(__ods::Some(#part))))
}

fn region_branch(op: &Op) -> TokenStream {
    let [ir, from, visit] = ["ir", "from", "visit"].map(local);
    let arrows = op.flow.iter().map(|arrow| {
        let ([from, operands], [to, inputs]) = (end(&arrow.from), end(&arrow.to));
        quote!(__ods::Arrow { from: #from, operands: #operands, to: #to, inputs: #inputs })
    });
    let goes_to = op.hooks.goes_to.as_ref().map(|hook| {
        let rest = [(quote!(#ir), quote!(&__ods::Ir<'_>)), (quote!(#from), quote!(__ods::FlowPoint))];
        let call = call(op, hook, "GoesTo", quote!(self.0), &rest);
        quote!(fn goes_to(&self, #ir: &__ods::Ir<'_>, #from: __ods::FlowPoint) -> __ods::Option<__ods::FlowPoint> { #call })
    });
    quote! {
        fn flow_edges(&self, #ir: &__ods::Ir<'_>, #from: __ods::FlowPoint, #visit: &mut dyn ::core::ops::FnMut(__ods::FlowEdge)) {
            __ods::flow_edges(self.0, #ir, &[#(#arrows),*], #from, #visit);
        }
        #goes_to
    }
}

fn loop_like(op: &Op) -> TokenStream {
    let (ir, regions) = (local("ir"), op.loop_regions().into_iter().map(number));
    let counters = op.hooks.counters.as_ref().map(|hook| {
        let call = call(op, hook, "Counters", quote!(self.0), &[(quote!(#ir), quote!(&__ods::Ir<'_>))]);
        quote!(fn loop_counters(&self, #ir: &__ods::Ir<'_>) -> __ods::Vec<__ods::LoopCounter> { #call })
    });
    quote! {
        fn loop_regions(&self, #ir: &__ods::Ir<'_>) -> __ods::Vec<__ods::Region> {
            __ods::regions_of_groups(self.0, #ir, &[#(#regions),*])
        }
        #counters
    }
}
