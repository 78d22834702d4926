//! Modules with work for the passes.

use std::fmt::Write;

/// `groups` times a private function of about 20 ops, and a public one of about 60 that calls it twice.
pub fn module(groups: usize) -> String {
    let (mut text, mut random) = (String::from("func.func private @use(i32)\n"), super::Random(1));
    let mut below = |bound| random.below(bound);
    for group in 0..groups {
        for (header, length) in
            [(format!("private @leaf{group}"), 20), (format!("@root{group}"), 50)]
        {
            let _ = writeln!(text, "func.func {header}(%v0: i32, %v1: i32, %p: i1) -> i32 {{");
            let mut last = String::from("arith.constant 0 : i32");
            for number in 2..length {
                let (a, b) = (number - 1, number - 1 - below(number.min(8)));
                last = match below(10) {
                    _ if length == 50 && number % 20 == 0 => {
                        format!("func.call @leaf{group}(%v{a}, %v{b}, %p) : (i32, i32, i1) -> i32")
                    }
                    0 | 1 => format!("arith.constant {} : i32", below(4)),
                    2 => last,
                    3 => format!(
                        "scf.if %p -> i32 {{ %t = arith.muli %v{a}, %v0 : i32 scf.yield %t : i32 }} \
                            else {{ scf.yield %v{b} : i32 }}"
                    ),
                    _ => format!(
                        "arith.{} %v{a}, %v{b} : i32",
                        ["addi", "subi", "muli", "xori", "andi"][below(5)]
                    ),
                };
                let _ = writeln!(text, "  %v{number} = {last}");
                if number % 5 == 0 {
                    let _ = writeln!(text, "  func.call @use(%v{number}) : (i32) -> ()");
                }
            }
            let _ = writeln!(text, "  return %v{} : i32\n}}", length - 1);
        }
    }
    text
}

/// `groups` times a function of about 50 ops with loops and branches, in which some values are constant, some are the
/// same in every round, and some serve one branch. It also has casts that cancel, and two equal loops.
pub fn control_flow(groups: usize) -> String {
    let function = |group: usize| {
        let sum = |name: &str| {
            format!(
                "%{name} = scf.for %i = %zero to %n step %one iter_args(%a = %x) -> i32 {{
    %b = arith.muli %a, %k : i32
    %c = arith.xori %b, %y : i32
    scf.yield %c : i32
  }}"
            )
        };
        format!(
            "func.func @f{group}(%x: i32, %y: i32, %n: index, %p: i1) -> i32 {{
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %k = arith.constant {} : i32
  {}
  {}
  %rare = arith.muli %first, %second : i32
  %rarer = arith.addi %rare, %x : i32
  %chosen = scf.if %p -> i32 {{
    scf.yield %rarer : i32
  }} else {{
    scf.yield %y : i32
  }}
  %r:2 = scf.for %i = %zero to %n step %one iter_args(%same = %k, %total = %chosen) -> (i32, i32) {{
    %still = arith.maxsi %same, %k : i32
    %scale = arith.muli %x, %y : i32
    %inner = scf.for %j = %zero to %i step %one iter_args(%a = %total) -> i32 {{
      %row = arith.index_cast %i : index to i32
      %column = arith.index_cast %j : index to i32
      %start = arith.muli %row, %scale : i32
      %at = arith.addi %start, %column : i32
      %wide = builtin.unrealized_conversion_cast %at : i32 to i64
      %back = builtin.unrealized_conversion_cast %wide : i64 to i32
      %b = arith.addi %a, %back : i32
      func.call @use(%b) : (i32) -> ()
      scf.yield %b : i32
    }}
    scf.yield %still, %inner : i32, i32
  }}
  %last = scf.while (%a = %r#1) : (i32) -> i32 {{
    %limit = arith.muli %r#0, %r#0 : i32
    %more = arith.cmpi sgt, %a, %limit : i32
    scf.condition(%more) %a : i32
  }} do {{
  ^bb0(%a: i32):
    %b = arith.subi %a, %r#0 : i32
    scf.yield %b : i32
  }}
  return %last : i32
}}
",
            group % 100 + 2,
            sum("first"),
            sum("second")
        )
    };
    (0..groups)
        .map(function)
        .fold("func.func private @use(i32)\n".into(), |text: String, function| text + &function)
}
