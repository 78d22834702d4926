//! Holds `docs/errors.md` to its word: each mistake breaks the rule it stands under, and each repair mends it.

use ods_format::diagnostic::Code;

const CATALOGUE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/errors.md");

/// The rules that need the compiler, TableGen or a very long example. The workspace's tests and those of `ods-gen`
/// have them.
const DECIDED_ELSEWHERE: [Code; 12] = [
    Code::MissingField,
    Code::WrongField,
    Code::ResultTypes,
    Code::WrongConstraint,
    Code::UnlistedInterface,
    Code::IncompleteOp,
    Code::WrongDialect,
    Code::UnlistedOp,
    Code::UnlistedType,
    Code::UnlistedAttr,
    Code::MlirMisreads,
    Code::TooLong,
];

/// The codes that are certain, and those that rustc would have to confirm.
fn codes(source: &str) -> (Vec<Code>, Vec<Code>) {
    if source.contains(" => ") && source.contains("rule ") {
        let mistakes = crate::expand::rule_mistakes(source.parse().unwrap());
        return (mistakes.iter().map(|mistake| mistake.diagnostic.code).collect(), Vec::new());
    }
    let ops: Vec<_> = if source.contains("#[derive(Op)]") {
        vec![super::derive_op(&syn::parse_str(source).unwrap())]
    } else if let Ok(call) = syn::parse_str::<syn::Macro>(source) {
        super::define_ops(call.tokens).item
    } else {
        super::define_ops(format!("op Demo(\"demo.op\") {{ {source} }}").parse().unwrap()).item
    };
    let (mut certain, mut possible) = (Vec::new(), Vec::new());
    for checked in ops {
        certain.extend(checked.errors.iter().map(|error| error.diagnostic.code));
        possible.extend(checked.obligations.iter().map(|(_, error)| error.diagnostic.code));
        let findings = checked.findings;
        certain.extend(findings.notes.iter().map(|note| note.code));
        for finding in findings.warnings {
            if finding.is_certain() { &mut certain } else { &mut possible }
                .push(finding.diagnostic.code);
        }
    }
    (certain, possible)
}

#[test]
fn every_rule_has_a_true_example() {
    let catalogue = std::fs::read_to_string(CATALOGUE).unwrap();
    for &code in Code::ALL {
        let (_, section) = catalogue
            .split_once(&format!("\n### {code}\n"))
            .unwrap_or_else(|| panic!("`{code}` is not in the catalogue"));
        let section = section.split("\n##").next().unwrap();
        let Some(diff) =
            section.split("```diff\n").nth(1).and_then(|rest| rest.split("```").next())
        else {
            assert!(DECIDED_ELSEWHERE.contains(&code), "`{code}` has no example");
            continue;
        };
        if DECIDED_ELSEWHERE.contains(&code)
            || diff.contains("#[derive(Type")
            || diff.contains("#[derive(Attr")
        {
            continue;
        }
        let without = |sign| {
            diff.lines()
                .filter(|line| !line.starts_with(sign))
                .map(|line| &line[1..])
                .collect::<Vec<_>>()
                .join("\n")
        };
        let (certain, possible) = codes(&without('+'));
        assert!(
            certain == [code] || (certain.is_empty() && possible.contains(&code)),
            "`{code}` gives {certain:?}, {possible:?}"
        );
        assert_eq!(codes(&without('-')).0, [], "the repair of `{code}`");
    }
}
