//! What the patterns of `scf` and `cf` make of each kind of op.

use insta::assert_snapshot;

/// The body `text` after canonicalizing. In it, `use(%x : i8)` is short for an op with effects.
#[track_caller]
fn canonical(text: &str) -> String {
    let expand = |part: &str| {
        let (used, rest) = part.split_once(')').unwrap();
        let (values, types) = used.split_once(" : ").unwrap_or_default();
        format!("\"x.use\"({values}) : ({types}) -> (){rest}")
    };
    let mut parts = text.split("use(");
    let text = parts.next().unwrap().to_owned() + &parts.map(expand).collect::<String>();
    let arguments = "%p: i1, %q: i1, %x: i8, %y: i8, %n: index, %t: tensor<4xi8>, %u: tensor<1xi8>";
    let constants = "%true = arith.constant true  %0 = arith.constant 0 : index
        %1 = arith.constant 1 : index  %4 = arith.constant 4 : index";
    crate::body(arguments, &format!("{constants}\n{text}"), "canonicalize{test-convergence}")
        .unwrap()
}

#[test]
fn ifs_on_one_condition_become_one() {
    assert_snapshot!(canonical(
        r#"%not = arith.xori %p, %true : i1
        %a = scf.if %not -> i8 { %v = "x.get"(%not) : (i1) -> i8  scf.yield %v : i8 } else { scf.yield %x : i8 }
        scf.if %p { use(%a, %p : i8, i1) } else { use(%a : i8) }
        scf.if %p { use() } {marked}"#
    ));
}

#[test]
fn an_if_that_uses_a_later_one_stays_apart_from_it() {
    let text = canonical(
        r#""x.graph"() ({
            scf.if %p { use(%a : i8) }
            %a = scf.if %p -> i8 { %v = "x.get"() : () -> i8  scf.yield %v : i8 } else { scf.yield %x : i8 }
        }) : () -> ()"#,
    );
    assert_eq!(text.matches("scf.if").count(), 2);
}

#[test]
fn nested_ifs_merge_unless_the_outer_one_keeps_poison_away() {
    let ifs = |op: &str| {
        let text = format!(
            "%s = arith.{op} %x, %y : i8  %c = arith.cmpi eq, %s, %x : i8 scf.if %p {{ scf.if %c {{ use() }} }}"
        );
        canonical(&text).matches("scf.if").count()
    };
    assert_eq!([ifs("muli"), ifs("shli")], [1, 2]);
}

#[test]
fn a_loop_between_a_value_and_a_step_further_runs_once_if_the_sum_cannot_wrap() {
    let stays = |flags: &str, order: &str| {
        let text = format!(
            "%end = arith.addi %n, %4 {flags} : index  scf.for {order} %i = %n to %end step %4 {{ use(%i : index) }}"
        );
        canonical(&text).contains("scf.for")
    };
    assert!(!stays("overflow<nsw>", "") && !stays("overflow<nuw>", "unsigned"));
    assert!(stays("", "") && stays("overflow<nuw>", "") && stays("overflow<nsw>", "unsigned"));
}

#[test]
fn a_loop_carries_equal_values_once() {
    assert_snapshot!(canonical(
        "%r:3 = scf.for %i = %0 to %n step %1 iter_args(%a = %x, %b = %x, %c = %y) -> (i8, i8, i8) {
            %sum = arith.addi %a, %b : i8
            scf.yield %sum, %sum, %sum : i8, i8, i8
        }
        use(%r#0, %r#1, %r#2 : i8, i8, i8)"
    ));
}

#[test]
fn a_while_knows_its_condition_and_takes_over_an_if_on_it() {
    assert_snapshot!(canonical(
        r#"%r:2 = scf.while (%a = %x, %same = %y) : (i8, i8) -> (i8, i8) {
            %b = "x.get"(%same) : (i8) -> i8
            %c = arith.cmpi slt, %a, %y : i8
            %d = scf.if %c -> i8 { %v = "x.get"(%b) : (i8) -> i8  scf.yield %v : i8 } else { scf.yield %a : i8 }
            scf.condition(%c) %a, %d : i8, i8
        } do {
        ^body(%e: i8, %f: i8):
            %never = arith.cmpi sge, %e, %y : i8
            use(%never : i1)
            scf.yield %f, %y : i8, i8
        }
        use(%r#1 : i8)"#
    ));
}

#[test]
fn a_while_passes_its_arguments_on_in_their_order() {
    assert_snapshot!(canonical(
        r#"%r:2 = scf.while (%a = %x, %b = %p) : (i8, i1) -> (i1, i8) {
            scf.condition(%q) %b, %a : i1, i8
        } do {
        ^body(%c: i1, %d: i8):
            %next:2 = "x.get"(%c, %d) : (i1, i8) -> (i8, i1)
            scf.yield %next#0, %next#1 : i8, i1
        }
        use(%r#0, %r#1 : i1, i8)"#
    ));
}

#[test]
fn parallel_loops_join_and_lose_their_single_points() {
    assert_snapshot!(canonical(
        "scf.parallel (%i, %j) = (%0, %1) to (%n, %4) step (%1, %4) {
            scf.parallel (%k) = (%1) to (%n) step (%4) { use(%i, %j, %k : index, index, index) }
        }"
    ));
}

#[test]
fn a_forall_of_one_thread_writes_its_parts_in_turn() {
    assert_snapshot!(canonical(
        "%r = scf.forall (%i, %j) in (%1, 1) shared_outs(%s = %t) -> tensor<4xi8> {
            use(%s : tensor<4xi8>)
            scf.forall.in_parallel {
                tensor.parallel_insert_slice %u into %s[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>
                tensor.parallel_insert_slice %u into %s[2] [1] [1] : tensor<1xi8> into tensor<4xi8>
            }
        }
        scf.forall (%i, %j) = (%n, 0) to (%n, 4) step (1, 1) { use() }
        scf.forall (%i, %j) in (%1, %4) { use(%i, %j : index, index) } {mapping = [#x.a, #x.b]}
        use(%r : tensor<4xi8>)"
    ));
}

#[test]
fn a_forall_shares_only_what_it_writes_and_as_precisely_as_fits() {
    assert_snapshot!(canonical(
        "%v = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
        %r:4 = scf.forall (%i, %j) in (1, %n) shared_outs(%a = %v, %b = %v, %c = %t, %d = %t)
            -> (tensor<?xi8>, tensor<?xi8>, tensor<4xi8>, tensor<4xi8>) {
            use(%a, %c : tensor<?xi8>, tensor<4xi8>)
            scf.forall.in_parallel {
                tensor.parallel_insert_slice %u into %a[%j] [1] [1] : tensor<1xi8> into tensor<?xi8>
                tensor.parallel_insert_slice %u into %b[9] [1] [1] : tensor<1xi8> into tensor<?xi8>
                tensor.parallel_insert_slice %u into %d[%j] [1] [1] : tensor<1xi8> into tensor<4xi8>
            }
        }
        %size = tensor.dim %r#1, %0 : tensor<?xi8>
        use(%r#0, %r#1, %r#2, %size : tensor<?xi8>, tensor<?xi8>, tensor<4xi8>, index)"
    ));
}

#[test]
fn a_mapped_parallel_loop_keeps_its_dimensions() {
    let short = canonical(
        "scf.parallel (%i, %j) = (%0, %0) to (%1, %n) step (%1, %1) {
            use(%i, %j : index, index)
        } {mapping = [#x.a, #x.b]}",
    );
    assert!(short.contains("to (%c1, %arg4)"), "{short}");
    let nested = canonical(
        "scf.parallel (%i) = (%0) to (%n) step (%1) {
            scf.parallel (%j) = (%0) to (%n) step (%1) { use(%i, %j : index, index) } {mapping = [#x.a]}
        } {mapping = [#x.a]}",
    );
    assert_eq!(nested.matches("scf.parallel").count(), 2);
}

#[test]
fn a_region_with_branches_stays_where_one_block_must_do_or_its_exits_are_unknown() {
    let region = |exit: &str| {
        format!("scf.execute_region {{ cf.cond_br %p, ^a, ^b  ^a: use() scf.yield  ^b: {exit} }}")
    };
    assert!(!canonical(&region("scf.yield")).contains("scf."));
    assert!(canonical(&region("use()")).contains("scf.execute_region"));
    assert!(
        canonical(&format!("scf.if %q {{ {} }}", region("scf.yield")))
            .contains("scf.execute_region")
    );
}

#[test]
fn a_branch_tells_its_successors_the_condition() {
    assert_snapshot!(canonical(
        "cf.cond_br %p, ^yes, ^no
        ^yes: use(%p : i1) cf.cond_br %q, ^never, ^end(%x : i8)
        ^no: cf.cond_br %q, ^pick(%x : i8), ^pick(%y : i8)
        ^pick(%z: i8): use(%p : i1) cf.br ^end(%z : i8)
        ^never: ub.unreachable
        ^end(%r: i8): use(%r : i8)"
    ));
}

#[test]
fn a_switch_keeps_the_cases_that_matter() {
    assert_snapshot!(canonical(
        "cf.switch %x : i8, [default: ^rest, 1: ^one, 2: ^end(%x : i8)]
        ^one: use() cf.switch %x : i8, [default: ^end(%x : i8), 1: ^end(%y : i8)]
        ^rest: cf.switch %x : i8, [
            default: ^end(%x : i8), 2: ^end(%y : i8), 3: ^on(%x : i8), 3: ^end(%y : i8), 4: ^on(%y : i8)
        ]
        ^on(%z: i8): cf.br ^end(%z : i8)
        ^end(%r: i8): use(%r : i8)"
    ));
}

#[test]
fn an_op_that_returns_is_not_moved_to_another_region() {
    use ods_runtime::pass::{Pass, PassRegistry};
    use ods_runtime::prelude::*;

    #[derive(Dialect)]
    #[dialect(name = "own", ops(Leave))]
    struct Own;
    define_ops! { op Leave("own.leave"): Terminator + ReturnLike {} }

    let mut ctx = crate::context();
    ctx.register::<Own>();
    let mut ir = Ir::new(&ctx);
    let text = r#"func.func @f() { scf.execute_region { "own.leave"() : () -> () }  return }"#;
    let module = ir.parse(text).unwrap();
    let canonicalize = PassRegistry::new().pipeline("builtin.module(canonicalize)").unwrap();
    canonicalize.run(&mut ir, module).unwrap();
    assert!(module.print(&ir).contains("scf.execute_region"));
    let refusal = ods_dialects::scf::ConvertToCf::default().run(&mut ir, module).unwrap_err();
    let reason = &refusal.diagnostic().notes[0].message;
    assert!(reason.contains("'own.leave' leaves it"), "{reason}");
}
