//! No input makes a front end, the analysis or the renderer panic.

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

struct Random(u64);

impl Random {
    fn text(&mut self, pieces: &[&str], most: u64) -> String {
        let mut below = |limit: u64| {
            self.0 = self
                .0
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            (self.0 >> 33) % limit
        };
        (0..=below(most))
            .map(|_| pieces[below(pieces.len() as u64) as usize])
            .collect::<Vec<_>>()
            .join(" ")
    }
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
        "op A(\"d.a\") {{ operands(a: I1, b: Variadic<I1>, c: VariadicOfVariadic<I1>); attributes(k: Optional<AnyAttr>, u: UnitAttr);
         properties(p: I64Attr); results(r: I1); regions(body); successors(dest); format = {format:?}; }}"
    )
}

#[test]
fn random_formats() {
    let mut random = Random(1);
    for _ in 0..1500 {
        run(&with_format(&random.text(FORMAT_PIECES, 12)));
    }
    let plausible = |_| {
        let middle = random.text(FORMAT_PARTS, 5);
        let missing: Vec<_> = ["$b", "$c", "$body"]
            .into_iter()
            .filter(|name| !middle.split(['(', ')', '^', ' ']).any(|word| word == *name))
            .collect();
        run(&with_format(&format!(
            "$a $dest attr-dict-with-keyword {} {middle}",
            missing.join(" ")
        )))
    };
    assert!((0..500).map(plausible).sum::<usize>() > 100);
}

#[test]
fn random_declarations() {
    let mut random = Random(2);
    for _ in 0..2000 {
        run(&format!(
            "class A<T>: B {{}} class B: {} op C {}",
            random.text(TOKENS, 4),
            random.text(TOKENS, 8)
        ));
    }
}

#[test]
fn deep_and_long_formats_end() {
    assert_eq!(run(&with_format(&"(".repeat(100_000))), 0);
    assert_eq!(run(&with_format(&"type(".repeat(40))), 0);
    let groups = "(custom<X>(ref($a))^):(``)? ".repeat(60);
    assert_eq!(run(&with_format(&format!("$a $dest $body `,` $c `:` attr-dict $b {groups}"))), 1);
}
