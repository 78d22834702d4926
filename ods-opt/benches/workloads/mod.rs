//! A seeded module with work for every pass.

use std::fmt::Write;

/// `groups` times a private function of about 20 ops, and a public one of about 60 that calls it twice.
pub fn module(groups: usize) -> String {
    let (mut text, mut state) = (String::from("func.func private @use(i32)\n"), 1u64);
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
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
