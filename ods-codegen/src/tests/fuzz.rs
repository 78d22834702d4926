//! No input makes a front end, the analysis or the renderer panic.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

const FORMAT_PIECES: &[&str] = &[
    "$a",
    "$b",
    "$c",
    "$k",
    "$u",
    "$p",
    "$r",
    "$body",
    "$dest",
    "$",
    "`,`",
    "`:`",
    "`x`",
    "``",
    "` `",
    "`\\n`",
    "`",
    "(",
    "(",
    ")",
    ")?",
    ")?",
    "):(",
    "^",
    "^",
    "|",
    ",",
    "?",
    "type(",
    "type($b)",
    "qualified(",
    "ref(",
    "custom<X>(",
    "custom<",
    "oilist(`y`",
    "oilist(",
    "functional-type(",
    "operands",
    "results",
    "regions",
    "successors",
    "prop-dict",
    "struct(",
    "\"1\"",
    "\"",
    "\\",
    "é",
    "日本",
    "\n",
    "\t",
    "\0",
    "word",
    "word(",
];
const FORMAT_PARTS: &[&str] = &[
    "$b",
    "$c",
    "$k",
    "$u",
    "$p",
    "$body",
    "`,`",
    "`:`",
    "``",
    "`-`",
    "`>`",
    "`<`",
    "type($b)",
    "type($r)",
    "prop-dict",
    "($b^)?",
    "($k^)?",
    "(`x` $u^)?",
    "(`x`):($k^)?",
    "(`y` $c^ $k)?",
    "oilist(`x` $u | `y` $k)",
    "custom<X>($b)",
    "(custom<X>($k)^)?",
    "($body^)?",
];
const TOKENS: &[&str] = &[
    "op",
    "class",
    "pub",
    "A",
    "B",
    "T",
    "(\"d.a\")",
    "()",
    "<",
    ">",
    ":",
    "+",
    ";",
    ",",
    "=",
    "{}",
    "#[x]",
    "Terminator",
    "AllTypesMatch(a)",
    "{ operands(a: T, a); }",
    "{ format = 1; }",
    "{ attributes(k, u: Optional<UnitAttr> = 1); traits(A, 1); }",
    "{ name; = ; crate = 1 }",
    "{ results(#[sizes] r: Variadic<Variadic<T>>); parse = f; }",
    "{ operands(r#type: VariadicOfVariadic<T>); rename_all = \"x\"; }",
];

/// From one to `most` of `pieces`, with spaces between them.
fn text(pieces: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces), 1..=most).prop_map(|words| words.join(" "))
}

/// Runs `test` on the same inputs every time, and shrinks one that makes it panic.
fn for_all<S: Strategy>(cases: u32, inputs: S, test: impl Fn(S::Value)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&inputs, |input| {
        test(input);
        Ok(())
    });
    outcome.unwrap();
}

/// Returns how many ops had a valid format.
fn run(source: &str) -> usize {
    let family = super::define_ops(source.parse().unwrap());
    family.errors.iter().for_each(|error| assert!(!error.diagnostic.render().is_empty()));
    let valid =
        family.item.iter().filter_map(|checked| checked.format.as_ref().map(|_| &checked.findings));
    valid
        .inspect(|findings| {
            findings
                .warnings
                .iter()
                .for_each(|found| assert!(found.diagnostic.render().contains('^')))
        })
        .count()
}

fn with_format(format: &str) -> String {
    format!(
        "op A(\"d.a\") {{ operands(a: I1, b: Variadic<I1>, c: VariadicOfVariadic<I1>); attributes(k: \
            Optional<AnyAttr>, u: UnitAttr);
         properties(p: I64Attr); results(r: I1); regions(body); successors(dest); format = {format:?}; }}"
    )
}

#[test]
fn random_formats() {
    for_all(1500, text(FORMAT_PIECES, 12), |format| {
        run(&with_format(&format));
    });
}

#[test]
fn plausible_formats() {
    let valid = std::cell::Cell::new(0);
    for_all(500, text(FORMAT_PARTS, 5), |middle| {
        let missing: Vec<_> = ["$b", "$c", "$body"]
            .into_iter()
            .filter(|name| !middle.split(['(', ')', '^', ' ']).any(|word| word == *name))
            .collect();
        let format = format!("$a $dest attr-dict-with-keyword {} {middle}", missing.join(" "));
        valid.set(valid.get() + run(&with_format(&format)));
    });
    assert!(valid.get() > 100, "only {} formats reached the analysis", valid.get());
}

#[test]
fn formats_beyond_ods() {
    const PARTS: &[&str] = &[
        "each(",
        "each<``>(",
        "each<`to`>(",
        "(",
        ")",
        ")",
        "^)?",
        "$i",
        "$x",
        "$b",
        "$c",
        "$k",
        "$cases",
        "type($x)",
        "type($c)",
        "type($i)",
        "`=`",
        "`,`",
        "`:`",
        "each($x `=` $b)",
        "each(`case` $k $cases)",
        "(`[` $c^ `:` type($c) `]`)?",
        "(`:` type($i)^)?",
        "arrow-type($r)",
        "implied(type($r), type($x))",
        "implied<f>($k, type($i))",
        "custom<X>($x)",
        "custom<X>($k, later(type($r)))",
        "custom<X>(ref($i), $body)",
        "with-terminator($body, $r)",
        "oilist<`,`>(`b` $b | `k` enum($k))",
        "oilist<`to`>(",
        "quoted-enum($k)",
        "prop-list",
        "$body",
    ];
    let valid = std::cell::Cell::new(0);
    for_all(1500, text(PARTS, 5), |middle| {
        let is_missing =
            |name: &&str| !middle.split(['(', ')', '^', ' ', ',']).any(|word| word == *name);
        let [before, after] = [&["$i", "$x", "$b", "$c"][..], &["$body", "$cases"]]
            .map(|names| names.iter().copied().filter(is_missing).collect::<Vec<_>>().join(" "));
        let results = if middle.contains("type($r)") { "" } else { "type($r)" };
        let source = format!(
            "op A(\"d.a\") {{ operands(b: Variadic<I1>, c: VariadicOfVariadic<I1>); attributes(k: Optional<ArrayAttr>);
             results(r: Variadic<I1>); regions(body(#[default_type = T] i, x: Variadic<I1>), cases: Variadic<R>);
             format = \"attr-dict-with-keyword {before} {middle} {after} {results}\"; }}"
        );
        valid.set(valid.get() + run(&source));
        crate::expand::define_ops(source.parse().unwrap());
    });
    assert!(valid.get() > 100, "only {} formats reached the analysis", valid.get());
}

#[test]
fn random_declarations() {
    for_all(2000, (text(TOKENS, 4), text(TOKENS, 8)), |(bases, op)| {
        run(&format!("class A<T>: B {{}} class B: {bases} op C {op}"));
    });
}

#[test]
fn random_shared_classes() {
    const USES: &[&str] =
        &["use", "pub", "a::", "::", "B", "r#B", "as", "_", "*", "{B, self}", ";", "@{}"];
    for_all(1000, (text(TOKENS, 4), text(USES, 6)), |(bases, uses)| {
        let source = format!("{uses}; pub class A<r#T>: {bases}; op C(\"d.c\"): A<B>;");
        run(&source);
        assert!(!crate::expand::define_ops(source.parse().unwrap()).is_empty());
    });
}

#[test]
fn deep_and_long_formats_end() {
    assert_eq!(run(&with_format(&"(".repeat(100_000))), 0);
    assert_eq!(run(&with_format(&"type(".repeat(40))), 0);
    let groups = "(custom<X>(ref($a))^):(``)? ".repeat(60);
    assert_eq!(run(&with_format(&format!("$a $dest $body `,` $c `:` attr-dict $b {groups}"))), 1);
}
