use ods_format::checked::{ElementKind, Requirement, TypeSource};
use ods_format::model::{Arity, Segments, Slot};
use quote::quote;
use syn::parse_quote;

use super::{define_ops, derive_op};
use crate::front::derive_dialect;
use crate::model::Read;

#[test]
fn a_struct_lowers_to_slots_and_type_sources() {
    let checked = derive_op(&parse_quote! {
        #[op(name = "calc.add", traits(Pure, HasParent<(A, B)>, SameOperandsAndResultType))]
        #[op(rename_all = "camelCase", verify = |a, b| check::<A, B>(a, b))]
        #[op(format = "$lhs `,` $rhs (`fast` $fast_math^)? attr-dict `:` type($sum)")]
        pub struct Add {
            #[operand(AnyFloat)] lhs: Value,
            #[attr(UnitAttr)] fast_math: bool,
            #[operand(AnyFloat, rename = "rhs")] r#in: Value,
            #[result] sum: Value,
        }
    });
    assert!(checked.errors.is_empty(), "{:?}", checked.errors);
    assert_eq!(
        checked.item.fields,
        [Slot::Operand(0), Slot::Attribute(0), Slot::Operand(1), Slot::Result(0)]
    );
    assert_eq!(
        (checked.item.traits.len(), checked.item.attributes[0].field.name.as_str()),
        (2, "fastMath")
    );
    let format = checked.format.unwrap();
    assert_eq!(format.operand_types, [TypeSource::Same(Slot::Result(0)); 2]);
    let mut spaces = String::new();
    format.walk(|element| match element.kind {
        ElementKind::Flag(_) => spaces.push('f'),
        _ => spaces.push(if element.space_before { '_' } else { '.' }),
    });
    assert_eq!(spaces, "_._._f.__");
}

#[test]
fn classes_extend_classes() {
    let family = define_ops(quote! {
        class Unary<T>: Pure { operands(lhs: T); format = "$lhs attr-dict"; fold = <T>::fold; }
        class Lists<T, F>: Unary<AnyTypeOf<(T, Index)>> {
            operands(#[non_empty] more: Variadic<T>, #[sizes = "n"] most: VariadicOfVariadic<T>);
            format = F;
        }
        /// Doc.
        pub op A("x.a"): Lists<I32, "$lhs `[` $more `]` $most attr-dict"> + Commutative {
            attributes(step: I64Attr = 1);
        }
        op B("x.b"): Unary<I32> { parse = p; print = q; }
    });
    assert!(family.errors.is_empty(), "{:?}", family.errors);
    let [a, b] = &family.item[..] else { panic!("expected two ops") };
    assert_eq!((a.item.operands[2].arity, a.item.operands[2].sizes), (Arity::Nested, Some(1)));
    assert_eq!((a.item.operand_segments, a.item.traits.len()), (Segments::Stored, 2));
    assert_eq!(a.obligations[0].0, Requirement::Buildable(Slot::Operand(0)));
    assert!(b.item.format.is_none() && b.item.hooks.fold.is_some());
}

#[test]
fn independent_mistakes_come_together_and_bring_no_others() {
    let checked = derive_op(&parse_quote! {
        #[op(name = "x.a", format = "$lhs `1` $rsh attr_dict `:` type($lhs)")]
        struct A { #[operand] lhs: Value, #[operand] rhs: Value }
    });
    let codes: Vec<_> = checked.errors.iter().map(|error| error.diagnostic.code.name()).collect();
    assert_eq!(codes, ["bad-literal", "unknown-directive", "unknown-variable", "missing-type"]);
}

#[test]
fn a_dialect_lists_its_parts() {
    let Read { item: dialect, errors, .. } = derive_dialect(&parse_quote! {
        #[dialect(name = "calc", ops(Add, more::Sub), deny(round_trip), crate = crate, allow_unknown_ops)]
        struct Calc;
    });
    assert!(errors.is_empty(), "{errors:?}");
    assert!(dialect.ops.len() == 2 && dialect.deny_round_trip && dialect.allow_unknown_ops);
}

#[test]
fn only_a_single_constrained_result_is_buildable() {
    for results in [
        quote!(#[buildable] r: Variadic<I1>),
        quote!(
            #[buildable]
            r
        ),
    ] {
        let family = define_ops(quote!(op A("x.a") { results(#results); }));
        let codes: Vec<_> =
            family.errors.iter().map(|error| error.diagnostic.code.name()).collect();
        assert_eq!(codes, ["conflicting-options"]);
    }
}

#[test]
fn an_op_inherits_each_attribute_once_and_no_doc_comment() {
    let family = define_ops(quote! {
        #![doc = "The family."]
        #![derive(Debug, Clone)]
        #[doc = "The base."] #[derive(Debug, Hash)] #[non_exhaustive] #[doc(hidden)] class Base;
        #[non_exhaustive] class Left: Base;
        #[cfg(test)] class Right: Base;
        #[doc = "Twice."] #[doc = "Twice."] #[derive(Clone)] op A("x.a"): Left + Right;
        op B("x.b");
    });
    assert!(family.errors.is_empty(), "{:?}", family.errors);
    let attributes = |index: usize| {
        let attrs = &family.item[index].item.attrs;
        quote!(#(#attrs)*).to_string()
    };
    let all = quote! {
        #[derive(Debug, Clone)] #[derive(Hash)] #[non_exhaustive] #[doc(hidden)] #[cfg(test)]
        #[doc = "Twice."] #[doc = "Twice."]
    };
    assert_eq!(attributes(0), all.to_string());
    assert_eq!(attributes(1), quote!(#[derive(Debug, Clone)]).to_string());
}
