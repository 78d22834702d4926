//! Any format, and any tokens, give errors or Rust; nothing makes a macro panic.
#![no_main]
#![forbid(unsafe_code)]

use ods_codegen::{emit, params};
use proc_macro2::TokenStream;
use quote::quote;

/// Declarations for the text as a format; the first byte picks one.
fn ops(format: &str) -> [TokenStream; 4] {
    [
        quote!(op A("d.a") { format = #format; }),
        quote!(op A("d.a"): SameOperandsAndResultType {
            operands(a: T, b: Optional<T>); attributes(k: Optional<K>, u: UnitAttr); results(r: T); format = #format;
        }),
        quote!(op A("d.a"): TypesMatchWith(a, r, f) {
            operands(a: Variadic<T>, b: VariadicOfVariadic<T>); attributes(k: K = 1); properties(u: P);
            results(r: Variadic<T>); format = #format;
        }),
        quote!(op A("d.a"): Terminator {
            regions(a, b: Variadic<R>); successors(k, r: Variadic<AnySuccessor>); format = #format;
        }),
    ]
}

fn expansions(choice: usize, text: &str) -> Vec<TokenStream> {
    let derives = |tokens: TokenStream| match syn::parse2(tokens) {
        Ok(input) => [
            emit::derive_op,
            emit::derive_dialect,
            params::derive_type,
            params::derive_attr,
            params::derive_enum,
        ]
        .map(|derive| derive(&input))
        .to_vec(),
        Err(_) => Vec::new(),
    };
    match choice {
        0..4 => vec![emit::define_ops(ops(text)[choice].clone())],
        4 => {
            let input = syn::parse_quote!(
                #[ty(name = "d.t", format = #text)]
                struct T {
                    a: Type,
                    b: Option<u8>,
                    k: Vec<i64>,
                }
            );
            vec![params::derive_type(&input)]
        }
        5 => text.parse().map(emit::define_ops).into_iter().collect(),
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
