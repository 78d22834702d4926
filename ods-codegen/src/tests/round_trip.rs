//! Formats that look ambiguous and are not must draw no warning.

/// The warnings that need no constant to confirm them.
fn warnings(body: &str) -> Vec<&'static str> {
    let family = super::define_ops(format!("op Demo(\"demo.op\") {{ {body} }}").parse().unwrap());
    assert!(family.errors.is_empty(), "{}", family.errors[0].diagnostic.render());
    family.item[0]
        .findings
        .warnings
        .iter()
        .filter(|found| found.is_certain())
        .map(|found| found.diagnostic.code.name())
        .collect()
}

#[test]
fn what_follows_depends_on_the_op_being_a_terminator() {
    let values = r#"operands(xs: Variadic<I1>); format = "attr-dict $xs";"#;
    let targets = r#"successors(to: Variadic<AnySuccessor>); format = "attr-dict $to";"#;
    assert_eq!(warnings(values), ["open-end"]);
    assert!(warnings(&format!("traits(Terminator); {values}")).is_empty());
    assert_eq!(warnings(targets), ["open-end"]);
}

#[test]
fn impossible_paths_are_not_followed() {
    // The comma comes only with the operand, and so never straight after the absent group.
    assert!(
        warnings(r#"operands(a: Optional<I1>); format = "(`,` $a^)? (`,` type($a)^)? attr-dict";"#)
            .is_empty()
    );
    // A required attribute keeps the dictionary from being empty.
    let braces = r#"operands(a: I1); format = "attr-dict `{` $a `}`";"#;
    assert_eq!(warnings(braces), ["ambiguous-brace"]);
    assert!(warnings(&format!("attributes(k: I64Attr); {braces}")).is_empty());
}

#[test]
fn lists_of_equal_length_may_share_a_group() {
    let shared = r#"operands(a: Variadic<I1>, b: Variadic<I1>); format = "(`(` $a^ `:` $b `)`)? attr-dict";"#;
    assert_eq!(warnings(shared), ["lost-value"]);
    assert!(warnings(&format!("traits(SameVariadicOperandSize); {shared}")).is_empty());
}

#[test]
fn a_type_can_be_lost_with_its_source() {
    let tied = r#"traits(SameTypeOperands); operands(a: Optional<AnyType>, b);
        format = "$b `[` $a `:` type($a) `]` attr-dict";"#;
    assert_eq!(warnings(tied), ["lost-value"]);
}

#[test]
fn a_waiver_covers_its_own_kind_only() {
    let both = r#"operands(a: Variadic<I1>, b: Optional<I1>); format = "attr-dict $a `,` $b";"#;
    assert_eq!(warnings(both), ["list-before-comma", "open-end"]);
    assert_eq!(warnings(&format!("allow(open_end); {both}")), ["list-before-comma"]);
    assert!(warnings(&format!("allow(round_trip); {both}")).is_empty());
}

#[test]
fn a_long_struct_hides_nothing_behind_it() {
    let keys: Vec<_> = (0..24).map(|index| format!("key{index}")).collect();
    let (members, fields) = (keys.join(", $"), keys.join(": Option<i64>, "));
    let source = format!(
        "#[attr(name = \"d.a\", format = \"`<` struct(${members}) $last `>`\")]
        struct A {{ {fields}: Option<Vec<i64>>, last: i64 }}"
    );
    let read = crate::front::derive_attr_or_type(
        &syn::parse_str(&source).unwrap(),
        ods_format::model::Family::Attr,
    );
    let warnings = crate::check::attr_or_type(read).findings.warnings;
    let messages: Vec<_> = warnings.iter().map(|found| &found.diagnostic.message).collect();
    assert_eq!(messages, ["when `$key23` is left out, the parser takes `$last` for it"]);
}

#[test]
fn a_separator_is_judged_with_the_token_after_it() {
    let op = |clause: &str, rest: &str| {
        warnings(&format!(
            "operands(xs: Variadic<I1>, y: Optional<I1>); attributes(u: UnitAttr);
             format = \"`(` oilist<`,`>({clause} | `u` $u) {rest} `)` attr-dict\";"
        ))
    };
    assert!(op("`xs` $xs", "(`,` `y` $y^)?").is_empty());
    assert_eq!(op("`xs` $xs", "(`,` `u` $y^)?"), ["opener-repeated"]);
    // Without a separator before it, the keyword is refused.
    assert_eq!(op("`xs` $xs", "(`u` $y^)?"), ["opener-repeated"]);
}

#[test]
fn an_empty_list_of_properties_takes_an_angle_bracket() {
    let format = r#"operands(a: I1); format = "prop-list `<` $a `>` attr-dict";"#;
    assert_eq!(warnings(&format!("attributes(k: UnitAttr); {format}")), ["takes-follower"]);
    assert!(warnings(&format!("properties(k: I64Prop); {format}")).is_empty());
}
