//! Any format, and any tokens, give errors or Rust; nothing makes a macro panic.
#![no_main]
#![forbid(unsafe_code)]

use ods_codegen::{check, expand, front};
use proc_macro2::TokenStream;
use quote::quote;

/// A declaration with the text as its format.
fn op(choice: usize, format: &str) -> TokenStream {
    match choice {
        // The second has the first one's code.
        0 => quote!(op A("d.a") { format = #format; } op B("d.b"): Pure { format = #format; }),
        1 => quote!(op A("d.a"): SameOperandsAndResultType {
            operands(a: T, b: Optional<T>); attributes(k: Optional<K>, u: UnitAttr); results(r: T); format = #format;
        }),
        2 => quote!(op A("d.a"): TypesMatchWith(a, r, f) {
            operands(a: Variadic<T>, b: VariadicOfVariadic<T>); attributes(k: K = 1); properties(u: P);
            results(r: Variadic<T>); format = #format;
        }),
        _ => quote!(op A("d.a"): Terminator {
            regions(a(i: T, x: Variadic<T>), b: Variadic<R>); successors(k, r: Variadic<AnySuccessor>); format = #format;
        }),
    }
}

fn expansions(choice: usize, text: &str) -> Vec<TokenStream> {
    let derives = |tokens: TokenStream| match syn::parse2(tokens) {
        Ok(input) => [
            expand::derive_op,
            expand::derive_dialect,
            expand::derive_type,
            expand::derive_attr,
            expand::derive_enum,
        ]
        .map(|derive| derive(&input))
        .to_vec(),
        Err(_) => Vec::new(),
    };
    match choice {
        // Most formats have errors. Their stubs are all alike, and would take nearly all of the time.
        0..4 => match check::family(front::define_ops(op(choice, text))) {
            family if family.errors.is_empty() => expand::checked_family(&family.item),
            family => family.errors.iter().map(|error| error.to_compile_error()).collect(),
        },
        4 => {
            let input = syn::parse_quote!(
                #[ty(name = "d.t", format = #text)]
                struct T {
                    a: Type,
                    b: Option<u8>,
                    k: Vec<i64>,
                }
            );
            vec![expand::derive_type(&input)]
        }
        // Both rustc and `ods-gen` refuse a forced keyword before a macro sees it.
        _ if text.contains("k#") => Vec::new(),
        5 => text.parse().map(expand::define_ops).into_iter().collect(),
        _ => text.parse().map(derives).unwrap_or_default(),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let [choice, text @ ..] = bytes
        && let Ok(text) = str::from_utf8(text)
    {
        let choice = usize::from(choice.wrapping_sub(b'0') % 7);
        // Arbitrary tokens may hold Rust that syn reads in one place and not in another.
        for tokens in expansions(choice, text).into_iter().filter(|_| choice < 5) {
            syn::parse2::<syn::File>(tokens).expect("what is generated is Rust");
        }
    }
});
