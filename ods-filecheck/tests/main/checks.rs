//! The verdicts are those of FileCheck 22.

use ods_filecheck::check;

/// Options; checks, of which `C` is the prefix; an input that passes; and one that fails. A `;` ends a line.
const CASES: &[[&str; 4]] = &[
    ["", "C: a  b;C: c", "a\tb c", "c a b"],
    ["", "C: a;C-NEXT: b", "a;x b", "a b;b"],
    ["", "C: a;C-SAME: b", "a b", "a;b"],
    ["", "C: a;C-EMPTY:;C-NEXT: b", "a;;b", "a;x;;b"],
    ["", "C: a;C-NOT: x;C: b", "x a b x", "a x b"],
    ["", "C: a;C-NOT: x", "x a", "a;x"],
    ["", "C-COUNT-2: a;C-NEXT: b", "a;a;b", "a;b"],
    ["", "C-DAG: a;C-DAG: b;C-DAG: a;C: c", "b a a c", "b a c a"],
    ["", "C-DAG: a;C-NOT: x;C-DAG: b", "a b x", "b a"],
    ["", "C-DAG: a;C-NOT: x;C-DAG: b;C-DAG: c", "a c x b", "a x c b"],
    ["", "C-LABEL: f;C: a;C-LABEL: g", "f a g", "f g a g"],
    ["", "C{LITERAL}: [[a]] {{b}}", "[[a]] {{b}}", "a b"],
    ["", "COM: C: x;NOC: x;C-OTHER: x;C: a", "a", "x"],
    ["", "C: {{^a.*b$}}", "x;a b;y", "a;b"],
    ["", "C: a{{[^x]+}}b", "a b", "a;b"],
    ["", "C: a{{[[:space:]]}}b{{[]\\]}}", "a;b\\", "a;b["],
    ["", "C: <{{(ab|c){2,3} ?}}>", "<abc>", "<cccc>"],
    ["", "C: {{a|ab}};C-SAME: b", "abb", "ab"],
    ["", "C: {{(a*)*b}}", "ab", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"],
    ["", "C: [[X:%[a-z]+]] =;C: [[[X]]]", "%a = [%a]", "%a = [%b]"],
    ["", "C: ([[X:.+]], [[X]])", "(a, b, a, b)", "(a, b)"],
    ["", "C: [[X:i1|i16]]{{.*}};C-NOT: [[X]],", "i16 x;i1,", "i16 x;i16,"],
    ["", "C: [[X:a|ab]][[Y:b?c]];C: -[[X]]-", "abc -ab-", "abc -a-"],
    ["", "C: {{a|ab}}[[X:b?c]];C: -[[X]]-", "abc -c-", "abc -bc-"],
    ["", "C: [[X:(a|ab)+]]{{.*}};C: -[[X]]-", "aab;-aab-", "aab;-aa-"],
    ["", "C: [[X:a|ab]]{{b?}} [[X]]{{.*}};C: -[[X]]-", "ab ab;-a-", "ab ab;-ab-"],
    ["", "C: [[X:[a-z]+]]=[[X]]!", "a=b!;c=c!", "a=b!;c=d!"],
    ["", "C: <[[X:a[[:space:]]b]]=[[X]]>", "<a;b=a;b>", "<a;b=a b>"],
    ["", "C: a;C-SAME: b", "a b\r", "a\rb;"],
    ["", "C: a;C-NEXT: b", "a\rb", "a\r\rb"],
    ["", "C: a;C-NEXT: b", "a;\rb", "a;\r\rb"],
    ["", "C: a\rC-NOT: b", "a", "a b"],
    ["", "C: r[[#N:]];C: r[[#N + 1]]", "r9 r10", "r9 r11"],
    ["", "C: [[#%.2x,N:]];C: [[#N-1]] [[#%d,N-17]]", "10 0f -1", "10 15 -1"],
    ["", ";C: [[@LINE+1]] [[#@LINE]]", "3 2", "2 2"],
    ["-DX=a -D#N=2", "C: [[X]][[#N]]", "a2", "a3"],
    ["--enable-var-scope", "C: [[$X:[0-9]]];C-LABEL: f;C-LABEL: g;C: [[$X]]", "1 f g 1", "1 f g 2"],
    ["--implicit-check-not=x", "C: a;C: x", "a x", "a x x"],
    ["--strict-whitespace", "C: a  b", "a  b", "a b"],
    ["--match-full-lines", "C: a", "  a ", "a b"],
    ["--match-full-lines --strict-whitespace", "C: a", " a", "a"],
    ["--check-prefix D", "C: a;D: b", "a b", "a"],
    ["--allow-unused-prefixes --check-prefix=D", "C: a", "a", "b"],
    ["--allow-empty --dump-input=fail", "C-NOT: a", "", "a"],
];

fn verdict(options: &str, checks: &str, input: &str) -> Result<(), String> {
    let options = Vec::from_iter(options.split_whitespace().chain(["--check-prefix=C"]));
    check(&checks.replace(';', "\n"), &input.replace(';', "\n"), &options)
        .map_err(|failure| failure.to_string())
}

#[test]
fn each_directive_and_option_tells_two_inputs_apart() {
    for [options, checks, good, bad] in CASES {
        assert_eq!(verdict(options, checks, good), Ok(()), "{checks}");
        assert!(verdict(options, checks, bad).is_err(), "{checks}");
    }
}

#[test]
fn what_is_malformed_or_not_supported_says_so() {
    for (options, checks, message) in [
        ("", "CHECK: a", "no line has the prefix `C:`"),
        ("--check-prefix=D", "C: a", "no line has the prefix `D:`"),
        ("--check-prefix=C", "C: a", "given twice"),
        ("--ignore-case", "C: a", "not supported"),
        ("--enable-var-scope", "C: [[X:a]];C-LABEL: b;C: [[X]]", "`X` is not defined"),
        ("", "C-NOT: [[X]]", "`X` is not defined"),
        ("", "C:", "is empty"),
        ("", "C-NEXT: a", "no `C:` comes before"),
        ("", "C: a;C_NEXT: a", "not a `_`"),
        ("", "C-COUNT-0: a", "above 0"),
        ("", "C-DAG-NOT: a", "no other suffix"),
        ("", "C-LABEL: [[X:a]]", "a label"),
        ("", "C: dense<[[1, 2]]>", "{LITERAL}"),
        ("", "C: {{a", "not closed"),
        ("", "C: {{.*?}}", "nothing to repeat"),
        ("", "C: {{(a)\\1}}", "not supported"),
        ("", "C: {{(((a{255}){255}){255})}}", "too large"),
        ("", "C: [[#mul(2, 3)]]", "not supported"),
        ("", "C: [[#N:]] [[#N]]", "on the line that defines it"),
    ] {
        let failure = verdict(options, checks, "a b a").unwrap_err();
        assert!(failure.contains(message), "{checks}: {failure}");
    }
    assert!(verdict("", "C-NOT: a", "").unwrap_err().contains("--allow-empty"));
}

#[test]
fn lines_on_which_a_reused_variable_cannot_match_are_skipped() {
    let failure = verdict("", "C: [[X:.*]] [[X]] z", &"a ".repeat(1500)).unwrap_err();
    assert!(failure.contains("no match"), "{failure}");
    let input = "%a, ".repeat(150) + ";%b, %b z";
    assert_eq!(verdict("", "C: {{.*}}[[X:.*]], {{.*}}[[X]] z", &input), Ok(()));
}

#[test]
fn the_work_on_a_reused_variable_is_bounded_over_all_lines() {
    let input = ("a".repeat(300) + "=b!;").repeat(100);
    let failure = verdict("", "C: [[X:[ab]+]]=[[X]]!", &input).unwrap_err();
    assert!(failure.contains("too many ways"), "{failure}");
}

#[test]
fn a_failure_shows_the_check_and_where_the_search_stood() {
    let failure =
        verdict("", "C: [[X:%.]] = make;C: use [[X]]", "%a = make it;use %b").unwrap_err();
    insta::assert_snapshot!(failure, @r"
    <checks>:2: error: no match
      C: use [[X]]
      where X is `%a`
    in the input:
        1 | %a = make it
          |          ^ the search started here
        2 | use %b
    ");
}
