//! Runs functions over integers and control flow, without the help of any fold.
//!
//! An unregistered op adds its operands to a trace, and its results depend on how long that is.

use std::collections::HashMap;

use ods_dialects::{arith, cf, scf};
use ods_runtime::prelude::*;

/// The bits of an integer, or `None` for poison.
type Word = Option<u64>;

/// How many ops a run may take.
const FUEL: usize = 20_000;

/// Checks that `after` does what `before` does with `arguments`, as far as that is defined. Returns whether it is.
#[track_caller]
pub fn check_refines(ir: &Ir, before: OpId, after: OpId, arguments: &[u64]) -> bool {
    let Some(expected) = trace(ir, before, arguments, FUEL) else { return false };
    let agrees = |actual: &Vec<Word>| {
        actual.len() == expected.len()
            && expected.iter().zip(actual).all(|(old, new)| old.is_none() || old == new)
    };
    let actual = trace(ir, after, arguments, 4 * FUEL);
    assert!(
        actual.as_ref().is_some_and(agrees),
        "{arguments:?} gave {expected:?}, and then {actual:?}\n{}\n{}",
        before.print(ir),
        after.print(ir)
    );
    true
}

/// `None` if the run is undefined, or too long.
fn trace(ir: &Ir, function: OpId, arguments: &[u64], fuel: usize) -> Option<Vec<Word>> {
    let mut machine = Machine { ir, values: HashMap::new(), trace: Vec::new(), fuel };
    let arguments: Vec<Word> = arguments.iter().copied().map(Some).collect();
    let returned = machine.region(function.regions(ir)[0], &arguments)?;
    Some([machine.trace, returned].concat())
}

struct Machine<'i, 'c> {
    ir: &'i Ir<'c>,
    values: HashMap<Value, Word>,
    trace: Vec<Word>,
    fuel: usize,
}

impl Machine<'_, '_> {
    fn width(&self, value: Value) -> u32 {
        value.ty(self.ir).integer_width(self.ir.ctx()).unwrap_or(64)
    }

    fn words(&self, values: &[Value]) -> Vec<Word> {
        values.iter().map(|value| self.values[value]).collect()
    }

    fn number(&self, value: Value, signed: bool) -> Option<i128> {
        Some(read(self.values[&value]?.into(), self.width(value), signed))
    }

    fn bind(&mut self, values: &[Value], words: &[Word]) {
        for (value, word) in values.iter().zip(words) {
            let mask = u64::MAX >> (64 - self.width(*value));
            self.values.insert(*value, word.map(|word| word & mask));
        }
    }

    /// The operands of the op that ends the region.
    fn region(&mut self, region: Region, arguments: &[Word]) -> Option<Vec<Word>> {
        let (ir, mut arguments) = (self.ir, arguments.to_vec());
        let Some(mut block) = region.entry(ir) else { return Some(Vec::new()) };
        loop {
            self.bind(block.arguments(ir), &arguments);
            let end = block.last_op(ir).unwrap();
            for op in block.ops(ir) {
                self.fuel = self.fuel.checked_sub(1)?;
                if op != end {
                    let results = self.op(op)?;
                    self.bind(op.results(ir), &results);
                }
            }
            let successor = match end.name(ir) {
                "ub.unreachable" => return None,
                "cf.br" => 0,
                "cf.cond_br" => usize::from(self.values[&end.operands(ir)[0]]? == 0),
                "cf.switch" => {
                    let switch = end.cast::<cf::SwitchHandle>(ir).unwrap();
                    let flag = self.values[&switch.flag(ir)]?;
                    let cases = switch.case_values(ir).and_then(|cases| cases.as_dense(ir.ctx()));
                    let case =
                        cases.and_then(|cases| cases.ints().position(|n| n.to_u64() == Some(flag)));
                    case.map_or(0, |case| case + 1)
                }
                _ => return Some(self.words(end.operands(ir))),
            };
            let branch = end.interface_ref::<dyn BranchOpInterface>(ir).unwrap();
            let passed = branch.with(|branch| branch.successor_operands(ir, successor)).forwarded;
            (block, arguments) =
                (end.successors(ir)[successor], self.words(&end.operands(ir)[passed]));
        }
    }

    fn op(&mut self, op: OpId) -> Option<Vec<Word>> {
        let ir = self.ir;
        let (operands, regions) = (op.operands(ir), op.regions(ir));
        let words = self.words(operands);
        match op.name(ir) {
            "ub.poison" => Some(vec![None]),
            "scf.execute_region" => self.region(regions[0], &[]),
            "scf.if" => self.region(regions[usize::from(words[0]? == 0)], &[]),
            "scf.index_switch" => {
                let (cases, flag) = (op.cast::<scf::IndexSwitchHandle>(ir)?.cases(ir), words[0]?);
                let case = cases.iter().position(|case| case.cast_unsigned() == flag);
                self.region(regions[case.map_or(0, |case| case + 1)], &[])
            }
            "scf.for" => {
                let mut carried = words[3..].to_vec();
                for counter in self.counters([operands[0], operands[1], operands[2]])? {
                    carried = self.region(regions[0], &[vec![counter], carried].concat())?;
                }
                Some(carried)
            }
            "scf.while" => {
                let mut passed = self.region(regions[0], &words)?;
                while passed[0]? == 1 {
                    let carried = self.region(regions[1], &passed[1..])?;
                    passed = self.region(regions[0], &carried)?;
                }
                Some(passed.split_off(1))
            }
            "scf.parallel" => self.parallel(op.cast(ir)?),
            "arith.constant" => Some(vec![op.attr(ir, "value")?.as_int(ir.ctx())?.to_u64()]),
            "arith.select" => Some(vec![words[0].and_then(|bit| words[2 - bit as usize])]),
            name if name.starts_with("arith.") => self.arithmetic(op, &name[6..]),
            _ => {
                self.trace.extend(words.into_iter().chain([Some(u64::MAX)]));
                let mixed = |n: usize| Some((n as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 61);
                Some(
                    (0..op.results(ir).len())
                        .map(|index| mixed(self.trace.len() + index))
                        .collect(),
                )
            }
        }
    }

    fn counters(&self, bounds: [Value; 3]) -> Option<Vec<Word>> {
        let [lower, upper, step] = bounds.map(|bound| self.number(bound, true));
        let counters = (lower?..upper?).step_by(step.filter(|step| *step > 0)? as usize);
        Some(counters.take(4 * FUEL).map(|counter| Some(counter as u64)).collect())
    }

    fn parallel(&mut self, op: scf::ParallelHandle) -> Option<Vec<Word>> {
        let (ir, mut points) = (self.ir, vec![Vec::new()]);
        for dim in 0..op.step(ir).len() {
            let counters = self.counters([
                op.lower_bound(ir)[dim],
                op.upper_bound(ir)[dim],
                op.step(ir)[dim],
            ])?;
            let longer = |point: &Vec<Word>| -> Vec<Vec<Word>> {
                counters.iter().map(|counter| [&point[..], &[*counter]].concat()).collect()
            };
            points = points.iter().flat_map(longer).collect();
        }
        let reductions = op.region(ir).ops(ir).last()?.regions(ir);
        let mut totals = self.words(op.init_vals(ir));
        for point in points {
            for (index, part) in self.region(op.region(ir), &point)?.into_iter().enumerate() {
                totals[index] = self.region(reductions[index], &[totals[index], part])?[0];
            }
        }
        Some(totals)
    }

    fn arithmetic(&self, op: OpId, name: &str) -> Option<Vec<Word>> {
        let (ir, ctx) = (self.ir, self.ir.ctx());
        let (operands, width) = (op.operands(ir), self.width(op.results(ir)[0]));
        let as_numbers = |signed| {
            Some((self.number(operands[0], signed)?, self.number(*operands.last()?, signed)?))
        };
        let Some(((a, b), (x, y))) = as_numbers(true).zip(as_numbers(false)) else {
            return (!name.starts_with("div")).then(|| vec![None; op.results(ir).len()]);
        };
        let flags = op
            .attr(ir, "overflowFlags")
            .and_then(|flags| flags.get::<arith::Overflow>(ctx).copied());
        let promises = |flag| flags.is_some_and(|flags| flags.contains(flag));
        let wrapped = |signed: i128, unsigned: i128| {
            let breaks = promises(arith::Overflow::NSW) && read(signed, width, true) != signed
                || promises(arith::Overflow::NUW) && read(unsigned, width, false) != unsigned;
            (!breaks).then_some(signed)
        };
        let (shift, is_exact) = ((y < width.into()).then_some(y), op.attr(ir, "isExact").is_some());
        let shifted =
            |n: i128| shift.filter(|by| !is_exact || n >> by << by == n).map(|by| n >> by);
        let results = match name {
            "addi" => vec![wrapped(a + b, x + y)],
            "subi" => vec![wrapped(a - b, x - y)],
            "muli" => vec![wrapped(a * b, x.wrapping_mul(y))],
            "divsi" => vec![Some(a.checked_div(b).filter(|n| read(*n, width, true) == *n)?)],
            "divui" => vec![Some(x.checked_div(y)?)],
            "andi" => vec![Some(a & b)],
            "ori" => vec![Some(a | b)],
            "xori" => vec![Some(a ^ b)],
            "shli" => vec![shift.and_then(|by| wrapped(a << by, x << by))],
            "shrsi" => vec![shifted(a)],
            "shrui" => vec![shifted(x)],
            "extsi" | "index_cast" => vec![Some(a)],
            "extui" | "index_castui" => vec![Some(x)],
            "trunci" => vec![wrapped(a, x)],
            "addui_extended" => vec![Some(x + y), Some((x + y) >> width)],
            "mulsi_extended" => vec![Some(a * b), Some((a * b) >> width)],
            "mului_extended" => vec![Some(x * y), Some((x * y) >> width)],
            "cmpi" => {
                let outcomes =
                    [a == b, a != b, a < b, a <= b, a > b, a >= b, x < y, x <= y, x > y, x >= y];
                vec![Some(
                    outcomes[op.cast::<arith::CmpIHandle>(ir)?.predicate(ir) as usize].into(),
                )]
            }
            _ => panic!("the interpreter does not know '{name}'"),
        };
        Some(results.into_iter().map(|result| result.map(|number| number as u64)).collect())
    }
}

/// The number that the low `width` bits of `bits` stand for.
fn read(bits: i128, width: u32, signed: bool) -> i128 {
    if signed { bits << (128 - width) >> (128 - width) } else { bits & ((1 << width) - 1) }
}
