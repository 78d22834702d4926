//! Which questions about stock names are left to rustc.

use proc_macro2::TokenStream;
use quote::quote;

fn expanded(input: TokenStream) -> String {
    let text = crate::expand::define_ops(input).to_string();
    assert!(!text.contains("compile_error"), "{text}");
    text
}

fn asks_whether_it_goes_on(constraint: TokenStream, format: &str) -> bool {
    expanded(quote!(op A("t.a") { attributes(x: #constraint); format = #format; }))
        .contains("goes_on")
}

#[test]
fn a_stock_constraint_is_asked_only_about_what_it_may_read_on_into() {
    assert!(!asks_whether_it_goes_on(quote!(StrAttr), "$x `to` attr-dict"));
    assert!(!asks_whether_it_goes_on(quote!(SymbolRefAttr), "$x `to` attr-dict"));
    assert!(asks_whether_it_goes_on(quote!(SymbolRefAttr), "$x `:` `:` attr-dict"));
}

#[test]
fn any_other_constraint_is_asked() {
    for constraint in [quote!(self::StrAttr), quote!(StrAttr<1>), quote!(OwnAttr), quote!(Name)] {
        assert!(asks_whether_it_goes_on(constraint.clone(), "$x `to` attr-dict"), "{constraint}");
    }
}

#[test]
fn an_op_is_asked_what_it_lacks_unless_its_traits_need_nothing() {
    let is_asked = |traits| expanded(quote!(op A("t.a"): #traits;)).contains("Lacks");
    assert!(!is_asked(quote!(Pure + Commutative)));
    for traits in [quote!(Pure + Symbol), quote!(self::Pure), quote!(Own)] {
        assert!(is_asked(traits.clone()), "{traits}");
    }
}
