//! Canonicalizing ends, and keeps what seeded random programs do. They reuse few values, so that patterns apply often.

use ods_runtime::pass::{Canonicalize, PassManager};
use ods_runtime::prelude::*;

use crate::interpreter::check_refines;

const SEEDS: u64 = 100;

/// Canonicalizes the function `text`, and runs it before and after. Returns how many of the runs were defined.
#[track_caller]
fn check(ctx: &Context, text: &str, inputs: impl Iterator<Item = Vec<u64>>) -> usize {
    let mut ir = Ir::new(ctx);
    let [before, after] =
        [(); 2].map(|()| ir.parse(text).unwrap_or_else(|error| panic!("{error}\n{text}")));
    let passes = PassManager::new().pass(Canonicalize::default().must_converge(true));
    passes.run(&mut ir, after).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let [before, after] = [before, after].map(|module| module.walk(&ir).nth(1).unwrap());
    inputs.filter(|input| check_refines(&ir, before, after, input)).count()
}

struct Writer {
    seed: u64,
    /// The values in scope, each with its type.
    scope: Vec<(String, &'static str)>,
    names: usize,
}

impl Writer {
    fn new(seed: u64, scope: &[(&str, &'static str)]) -> Self {
        Self {
            seed,
            scope: scope.iter().map(|(name, ty)| (name.to_string(), *ty)).collect(),
            names: 0,
        }
    }

    fn below(&mut self, limit: usize) -> usize {
        self.seed = self
            .seed
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.seed >> 33) as usize % limit
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// A value in scope, most often a late one.
    fn value(&mut self, ty: &str) -> String {
        let count = self.scope.iter().filter(|value| value.1 == ty).count();
        let among = self.one_of(&[1, 2, 3, count]).min(count);
        let back = self.below(among);
        self.scope.iter().rev().filter(|value| value.1 == ty).nth(back).unwrap().0.clone()
    }

    fn values(&mut self, types: &[&str]) -> String {
        types.iter().map(|ty| self.value(ty)).collect::<Vec<_>>().join(", ")
    }

    /// `%a, %b : i8, i1`, or nothing.
    fn typed_values(&mut self, types: &[&str]) -> String {
        if types.is_empty() {
            String::new()
        } else {
            format!("{} : {}", self.values(types), types.join(", "))
        }
    }

    fn define(&mut self, ty: &'static str) -> String {
        self.names += 1;
        self.scope.push((format!("%v{}", self.names), ty));
        format!("%v{}", self.names)
    }

    /// The line for `op`, which has results of these types.
    fn line(&mut self, types: &[&'static str], op: &str) -> String {
        let names: Vec<String> = types.iter().map(|ty| self.define(ty)).collect();
        format!("{}{}{op}\n", names.join(", "), if types.is_empty() { "" } else { " = " })
    }

    fn scoped(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        let outer = self.scope.len();
        let text = write(self);
        self.scope.truncate(outer);
        text
    }
}

const PREDICATES: [&str; 10] = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

/// Arithmetic on narrow integers.
impl Writer {
    /// A value in scope, or a constant, which is added to `text`.
    fn operand(&mut self, text: &mut String, ty: &'static str) -> String {
        if self.below(3) > 0 && self.scope.iter().any(|value| value.1 == ty) {
            return self.value(ty);
        }
        let number = self.one_of(if ty == "i1" { &[0, 1] } else { &[0, 1, -1, 2, 3, -4][..] });
        let op = if self.below(40) == 0 {
            "ub.poison".into()
        } else {
            format!("arith.constant {number}")
        };
        *text += &self.line(&[ty], &format!("{op} : {ty}"));
        self.scope.pop().unwrap().0
    }

    fn arithmetic(&mut self, names: &[&str]) -> String {
        const WIDENING: [&str; 4] = ["i1", "i3", "i5", "i6"];
        let (mut text, name, back) = (String::new(), self.one_of(names), self.below(3));
        let ty = self.scope[self.scope.len() - 1 - back].1;
        let [a, b] = [(); 2].map(|()| self.operand(&mut text, ty));
        let overflow = self.one_of(&["", "", "overflow<nsw>", "overflow<nuw>"]);
        let (rank, other) = (WIDENING.iter().position(|known| *known == ty), self.below(4));
        let (results, rest) = match name {
            "addi" | "subi" | "muli" | "shli" => (vec![ty], format!("{a}, {b} {overflow} : {ty}")),
            "shrsi" | "shrui" => {
                (vec![ty], format!("{a}, {b} {} : {ty}", self.one_of(&["", "exact"])))
            }
            "cmpi" => (vec!["i1"], format!("{}, {a}, {b} : {ty}", self.one_of(&PREDICATES))),
            "select" => (vec![ty], format!("{}, {a}, {b} : {ty}", self.operand(&mut text, "i1"))),
            "extsi" | "extui" if rank.is_some_and(|rank| rank < other) => {
                (vec![WIDENING[other]], format!("{a} : {ty} to {}", WIDENING[other]))
            }
            "trunci" if rank > Some(other) => {
                (vec![WIDENING[other]], format!("{a} {overflow} : {ty} to {}", WIDENING[other]))
            }
            "index_cast" | "index_castui" => {
                let to = if ty == "index" { WIDENING[other] } else { "index" };
                (vec![to], format!("{a} : {ty} to {to}"))
            }
            "addui_extended" => (vec![ty, "i1"], format!("{a}, {b} : {ty}, i1")),
            "mulsi_extended" | "mului_extended" => (vec![ty, ty], format!("{a}, {b} : {ty}")),
            "extsi" | "extui" | "trunci" => return text,
            _ => (vec![ty], format!("{a}, {b} : {ty}")),
        };
        text + &self.line(&results, &format!("arith.{name} {rest}"))
    }
}

fn arithmetic_function(seed: u64, names: &[&str]) -> String {
    let mut writer = Writer::new(seed, &[("%p", "i1"), ("%x", "i3"), ("%y", "i3")]);
    let body: String = (0..6).map(|_| writer.arithmetic(names)).collect();
    let (names, types): (Vec<String>, Vec<&str>) =
        writer.scope.iter().rev().step_by(2).cloned().unzip();
    let (names, types) = (names.join(", "), types.join(", "));
    format!(
        "func.func @f(%p: i1, %x: i3, %y: i3) -> ({types}) {{\n{body}return {names} : {types}\n}}"
    )
}

#[test]
fn arithmetic_keeps_its_value_for_every_input() {
    let ctx = crate::context();
    let families: [&[&str]; 7] = [
        &["addi", "subi", "muli"],
        &["muli", "divsi", "divui", "shli"],
        &["andi", "ori", "xori", "extsi", "extui"],
        &["cmpi", "select", "xori", "extsi", "extui"],
        &["extsi", "extui", "trunci", "shrsi", "shrui"],
        &["extsi", "extui", "index_cast", "index_castui"],
        &["addui_extended", "mulsi_extended", "mului_extended"],
    ];
    for (names, seed) in
        families.into_iter().flat_map(|names| (0..SEEDS).map(move |seed| (names, seed)))
    {
        let inputs = (0..128).map(|bits| vec![bits & 1, bits >> 1 & 7, bits >> 4]);
        check(&ctx, &arithmetic_function(seed, names), inputs);
    }
}

/// Control flow.
impl Writer {
    fn types(&mut self) -> Vec<&'static str> {
        (0..self.below(4)).map(|_| self.one_of(&["i8", "i8", "i1"])).collect()
    }

    fn statements(&mut self, depth: usize) -> String {
        (0..self.one_of(&[0, 1, 1, 2, 3])).map(|_| self.statement(depth)).collect()
    }

    fn yielding(&mut self, depth: usize, types: &[&str]) -> String {
        self.scoped(|w| format!("{}scf.yield {}\n", w.statements(depth), w.typed_values(types)))
    }

    /// `%a = %x, %b = %y`
    fn carried(&mut self, types: &[&'static str]) -> String {
        let initial: Vec<String> = types.iter().map(|ty| self.value(ty)).collect();
        let pair =
            |(ty, initial): (&&'static str, String)| format!("{} = {initial}", self.define(ty));
        types.iter().zip(initial).map(pair).collect::<Vec<_>>().join(", ")
    }

    fn label(&mut self, name: &str, types: &[&'static str]) -> String {
        let arguments: Vec<String> =
            types.iter().map(|ty| format!("{}: {ty}", self.define(ty))).collect();
        format!("^{name}({}):\n", arguments.join(", "))
    }

    fn statement(&mut self, depth: usize) -> String {
        let (mut types, inner) = (self.types(), depth.saturating_sub(1));
        let list = types.join(", ");
        let (kind, bounds) =
            (self.below(if depth == 0 { 5 } else { 14 }), ["%i0", "%i1", "%i2", "%n"]);
        let op = match kind {
            0 | 1 => {
                let given = self.types();
                format!("\"x.op\"({}) : ({}) -> ({list})", self.values(&given), given.join(", "))
            }
            2..=4 => {
                types = vec![if kind == 2 { "i8" } else { "i1" }];
                match kind {
                    2 => format!("arith.addi {} : i8", self.values(&["i8"; 2])),
                    3 => format!("arith.xori {}, %true : i1", self.value("i1")),
                    _ => format!(
                        "arith.cmpi {}, {} : i8",
                        self.one_of(&["eq", "ne"]),
                        self.values(&["i8"; 2])
                    ),
                }
            }
            5..=8 => {
                let condition = self.value("i1");
                let [yes, no] =
                    [inner, self.below(inner + 1)].map(|depth| self.yielding(depth, &types));
                format!("scf.if {condition} -> ({list}) {{\n{yes}}} else {{\n{no}}}")
            }
            9 => self.scoped(|w| {
                let [lower, upper, step] =
                    [&bounds[..], &bounds, &bounds[1..3]].map(|among| w.one_of(among));
                let carried = format!("iter_args({}) -> ({list})", w.carried(&types));
                let (carried, counter) =
                    (if types.is_empty() { "" } else { &carried }, w.define("index"));
                let body = w.yielding(inner, &types);
                format!("scf.for {counter} = {lower} to {upper} step {step} {carried} {{\n{body}}}")
            }),
            10 => self.while_loop(inner, &types),
            11 => {
                let [case, default] = [(); 2].map(|()| self.yielding(inner, &types));
                let arrow = if types.is_empty() { String::new() } else { format!("-> {list}") };
                format!(
                    "scf.index_switch {} {arrow} case 1 {{\n{case}}} default {{\n{default}}}",
                    self.value("index")
                )
            }
            12 => {
                let keeps = self.one_of(&["", "", "no_inline"]);
                format!(
                    "scf.execute_region -> ({list}) {keeps} {{\n{}}}",
                    self.blocks(inner, "scf.yield", &types)
                )
            }
            _ => {
                types.truncate(self.below(2));
                self.parallel_loop(inner, types.first().copied())
            }
        };
        self.line(&types, &op)
    }

    fn while_loop(&mut self, depth: usize, results: &[&'static str]) -> String {
        let types = if self.below(2) == 0 { self.types() } else { results.to_vec() };
        let before = self.scoped(|w| {
            let carried = w.carried(&types);
            let head = format!("({carried}) : ({}) -> ({})", types.join(", "), results.join(", "));
            let body = w.line(&["i1"], "\"x.op\"() : () -> i1") + &w.statements(depth + 1);
            format!(
                "{head} {{\n{body}scf.condition({}) {}\n}}",
                w.value("i1"),
                w.typed_values(results)
            )
        });
        let after = self.scoped(|w| w.label("after", results) + &w.yielding(depth, &types));
        format!("scf.while {before} do {{\n{after}}}")
    }

    fn parallel_loop(&mut self, depth: usize, result: Option<&'static str>) -> String {
        let [lower, upper, step] =
            [&["%i0", "%i0", "%i1"][..], &["%i1", "%i2", "%n"], &["%i1", "%i2"]]
                .map(|among| format!("({}, {})", self.one_of(among), self.one_of(among)));
        let init = result.map_or(String::new(), |ty| format!("init({}) -> {ty}", self.value(ty)));
        self.scoped(|w| {
            let indices = [(); 2].map(|()| w.define("index")).join(", ");
            let shown = format!("\"x.op\"({}) : (index, index) -> ()\n", w.values(&["index"; 2]));
            let body = if w.below(3) == 0 {
                w.parallel_loop(0, None) + "\n"
            } else {
                shown + &w.statements(depth)
            };
            let reduce = result.map_or(String::new(), |ty| {
                let (part, label) = (w.value(ty), w.label("pair", &[ty, ty]));
                let difference = format!("arith.subi {} : {ty}", w.values(&[ty, ty]));
                let line = w.line(&[ty], &difference);
                format!(
                    "({part} : {ty}) {{\n{label}{line}scf.reduce.return {} : {ty}\n}}",
                    w.value(ty)
                )
            });
            let head = format!("({indices}) = {lower} to {upper} step {step} {init}");
            format!("scf.parallel {head} {{\n{body}scf.reduce {reduce}\n}}")
        })
    }

    /// The blocks of a region. They branch only forwards.
    fn blocks(&mut self, depth: usize, exit: &str, results: &[&str]) -> String {
        let arguments: Vec<_> = (0..=self.below(5)).map(|_| self.types()).collect();
        let block = |w: &mut Self, here: usize| {
            let label = if here == 0 {
                String::new()
            } else {
                w.label(&format!("b{here}"), &arguments[here])
            };
            let (body, later) = (w.statements(depth), arguments.len() - here - 1);
            let jump = |w: &mut Self| {
                let to = here + 1 + w.below(later);
                format!("^b{to}({})", w.typed_values(&arguments[to])).replace("()", "")
            };
            let end = match if later == 0 { w.below(8).min(1) ^ 1 } else { 2 + w.below(5) } {
                0 => format!("{exit} {}", w.typed_values(results)),
                1 => "ub.unreachable".into(),
                2 => format!("cf.br {}", jump(w)),
                3 | 4 => format!("cf.cond_br {}, {}, {}", w.value("i1"), jump(w), jump(w)),
                _ => {
                    let (flag, first) = (w.one_of(&["%x", "%x", "%one"]), w.below(2));
                    format!(
                        "cf.switch {flag} : i8, [default: {}, {first}: {}, 2: {}]",
                        jump(w),
                        jump(w),
                        jump(w)
                    )
                }
            };
            format!("{label}{body}{end}\n")
        };
        (0..arguments.len()).map(|here| self.scoped(|w| block(w, here))).collect()
    }
}

fn branching_function(seed: u64) -> String {
    let constants =
        [("%true", "i1"), ("%one", "i8"), ("%i0", "index"), ("%i1", "index"), ("%i2", "index")];
    let arguments = [("%p", "i1"), ("%q", "i1"), ("%x", "i8"), ("%n", "index")];
    let body = Writer::new(seed, &[&constants[..], &arguments].concat()).blocks(
        2,
        "func.return",
        &["i8", "i1"],
    );
    format!(
        "func.func @f(%p: i1, %q: i1, %x: i8, %n: index) -> (i8, i1) {{
        %true = arith.constant true  %one = arith.constant 1 : i8
        %i0 = arith.constant 0 : index  %i1 = arith.constant 1 : index  %i2 = arith.constant 2 : index\n{body}}}"
    )
}

#[test]
fn control_flow_keeps_its_trace() {
    let ctx = crate::context();
    let inputs = || (0..16).map(|bits| vec![bits & 1, bits >> 1 & 1, bits >> 2, bits % 3]);
    let defined: usize =
        (0..SEEDS).map(|seed| check(&ctx, &branching_function(seed), inputs())).sum();
    assert!(defined > 8 * SEEDS as usize, "only {defined} runs were defined");
}
