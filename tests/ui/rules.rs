//! Each module makes one mistake in a rule, and must draw one message.
#![allow(unused_imports)]

use ods_dialects::arith::{AddI, AddIHandle, AddUIExtended, CmpI, ExtSI, MulI, Overflow, SubI};
use ods_dialects::cf::Br;
use ods_dialects::func::Return;
use ods_dialects::scf::ExecuteRegion;
use ods_runtime::define_rules;

mod wrong_field_on_the_left {
    use super::*;
    define_rules! { rule same: SubI { lsh: x, rhs: x } => int(0); }
}

mod wrong_field_on_the_right {
    use super::*;
    define_rules! { rule add: SubI { lhs, rhs } => AddI { lhs, rsh: rhs }; }
}

mod wrong_field_with_a_literal {
    use super::*;
    define_rules! { rule add: SubI { lhs, overflw: Overflow::NONE } => lhs; }
}

mod unknown_op {
    use super::*;
    define_rules! { rule add: Minus { lhs, rhs } => AddI { lhs, rhs }; }
}

mod unknown_new_op {
    use super::*;
    define_rules! { rule add: SubI { lhs, rhs } => Plus { lhs, rhs }; }
}

mod handle_for_op {
    use super::*;
    define_rules! { rule sub: SubI { lhs: AddIHandle { lhs: x, rhs: y }, rhs: y } => x; }
}

mod unbound_name {
    use super::*;
    define_rules! { rule zero: AddI { lhs: x, rhs: int(0) } => y; }
}

mod unbound_name_in_rust {
    use super::*;
    define_rules! { rule zero: AddI { lhs: x, rhs: int(a) } if b.is_zero() && a.is_zero() => x; }
}

mod unused_name {
    use super::*;
    define_rules! { rule one: MulI { lhs: x, rhs: y @ int(1) } => x; }
}

mod missing_operand {
    use super::*;
    define_rules! { rule twice: MulI { lhs: x, rhs: int(2) } => AddI { lhs: x }; }
}

mod missing_attribute {
    use super::*;
    define_rules! { rule test: SubI { lhs, rhs } => CmpI { lhs, rhs }; }
}

mod missing_successor {
    use super::*;
    define_rules! { rule jump: Return {} => Br {}; }
}

mod missing_type {
    use super::*;
    define_rules! { rule widen: ExtSI { input: AddI { lhs: x, rhs: x } } => MulI { lhs: ExtSI { input: x }, rhs: int(2) }; }
}

mod too_few_types {
    use super::*;
    define_rules! { rule sum: AddI { lhs, rhs } => AddUIExtended { lhs, rhs }.sum -> lhs.ty(ir); }
}

mod number_without_type {
    use super::*;
    define_rules! { rule wide: SubI { lhs: x, rhs: x } => ExtSI { input: int(0) }; }
}

mod named_number_without_type {
    use super::*;
    define_rules! { rule zero: SubI { lhs: x, rhs: x } => { let zero = int(0); zero }; }
}

mod result_as_field {
    use super::*;
    define_rules! { rule add: SubI { lhs: x, rhs: x } => AddI { lhs: x, rhs: x, result: x.ty(ir) }; }
}

mod operand_as_result {
    use super::*;
    define_rules! { rule first: SubI { lhs: AddUIExtended { rhs }.lhs, rhs } => rhs; }
}

mod operand_as_attribute {
    use super::*;
    define_rules! { rule raw: SubI { lhs, rhs: attr(_) } => lhs; }
}

mod op_with_regions {
    use super::*;
    define_rules! { rule wrap: SubI {} => ExecuteRegion {}; }
}

mod rewrites_to_itself {
    use super::*;
    define_rules! { rule swap: AddI { lhs: x, rhs: y } => AddI { lhs: y, rhs: x }; }
}

mod guarded_but_unchanged {
    use super::*;
    define_rules! { rule same: AddI { lhs, rhs } if lhs == rhs => AddI { lhs, rhs }; }
}

mod replaced_by_itself {
    use super::*;
    define_rules! { rule same: op @ AddI {} => op; }
}

mod value_for_attribute {
    use super::*;
    define_rules! { rule add: SubI { lhs, rhs } => AddI { lhs, rhs, overflow: rhs }; }
}

mod literal_for_value {
    use super::*;
    define_rules! { rule zero: AddI { lhs, rhs: 0 } => lhs; }
}

mod op_for_list {
    use super::*;
    define_rules! { rule end: Return { operands: AddI { lhs } } => Return { operands: [lhs] }; }
}

mod list_for_value {
    use super::*;
    define_rules! { rule first: AddI { lhs: [x] } => x; }
}

mod no_constraint {
    use super::*;
    define_rules! { rule wide: AddI { lhs: x is String } => x; }
}

mod constraint_after_colon {
    use super::*;
    define_rules! { rule narrow: AddI { lhs: x: I1, rhs: x } => int(0); }
}

mod positional_op {
    use super::*;
    define_rules! { rule add: SubI(x, x) => int(0); }
}

mod misspelt_word {
    use super::*;
    define_rules! { rule zero: AddI { lhs, rhs: constnat(_) } => lhs; }
}

mod missing_semicolon {
    use super::*;
    define_rules! { rule zero: SubI { lhs: x, rhs: x } => int(0) rule one: MulI { lhs, rhs: int(1) } => lhs; }
}

mod missing_keyword {
    use super::*;
    define_rules! { zero: SubI { lhs: x, rhs: x } => int(0); }
}

mod ir_beside_builder {
    use super::*;
    define_rules! { rule add: SubI { lhs } => with_builder(|b| Some(ExtSI::build(b, lhs, lhs.ty(ir)))); }
}

mod unknown_option {
    use super::*;
    define_rules! { #[benfit(2)] rule zero: SubI { lhs: x, rhs: x } => int(0); }
}

mod op_in_a_branch {
    use super::*;
    define_rules! { rule add: SubI { lhs, rhs } => if lhs == rhs { lhs } else { AddI { lhs, rhs } }; }
}

mod float_for_int {
    use super::*;
    define_rules! { rule zero: SubI { lhs, rhs: int(0.0) } => lhs; }
}

mod unknown_case {
    use super::*;
    define_rules! { rule zero: SubI { lhs, overflow: Overflow::NEVER } => lhs; }
}

mod parts_of_an_attribute {
    use super::*;
    define_rules! { rule first: SubI { overflow: parts(all) } => all; }
}

fn main() {}
