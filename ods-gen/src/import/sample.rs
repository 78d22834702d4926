//! Writes a small input for an imported dialect, from those of its ops that are plainly valid with any sample value.

use std::fmt::Write;

use ods_format::model::{Arity, Declaration, Slot, TypeRule};

use super::fields::Field;
use super::traits::Traits;
use crate::tablegen::Record;

const MOST_OPS: usize = 5;

/// A type for each constraint that has an obvious one.
const TYPES: [(&str, &str); 15] = [
    ("AnyType", "i32"),
    ("AnyInteger", "i32"),
    ("AnySignlessInteger", "i32"),
    ("SignlessIntegerLike", "i32"),
    ("I1", "i1"),
    ("I32", "i32"),
    ("I64", "i64"),
    ("Index", "index"),
    ("AnyFloat", "f32"),
    ("FloatLike", "f32"),
    ("F32", "f32"),
    ("F64", "f64"),
    ("AnyTensor", "tensor<4xf32>"),
    ("AnyRankedTensor", "tensor<4xf32>"),
    ("AnyMemRef", "memref<4xf32>"),
];

#[derive(Default)]
pub struct Sample {
    /// The types of the values that the ops take.
    inputs: Vec<&'static str>,
    lines: Vec<String>,
}

impl Sample {
    pub fn consider(
        &mut self,
        record: Record,
        op: &Declaration,
        fields: &[Field],
        traits: &Traits,
    ) {
        let is_harmless = |name: &String| {
            [
                "Pure",
                "Commutative",
                "NoMemoryEffect",
                "SameOperandsAndResultType",
                "SameTypeOperands",
            ]
            .contains(&name.as_str())
        };
        // An op that can end in something optional might misread the next line.
        let is_plain = traits.listed.iter().all(is_harmless) && !record.flag("hasVerifier");
        if self.lines.len() == MOST_OPS || !is_plain || op.operands.len() + op.results.len() == 0 {
            return;
        }
        let (mut operands, mut results) = (Vec::new(), Vec::new());
        for field in fields {
            let constraint = field.constraint.as_deref().unwrap_or("AnyType");
            match (
                field.slot,
                op.arity(field.slot),
                TYPES.iter().find(|(known, _)| *known == constraint),
            ) {
                (Slot::Operand(_), Arity::One, Some((_, ty))) => operands.push(*ty),
                (Slot::Result(_), Arity::One, Some((_, ty))) => results.push(*ty),
                _ => return,
            }
        }
        let all = [&operands[..], &results].concat();
        if op
            .type_rules
            .iter()
            .any(|rule| matches!(rule, TypeRule::SameOperands | TypeRule::SameOperandsAndResult))
            && all.iter().any(|ty| *ty != all[0])
        {
            return;
        }
        self.inputs.extend(&operands);
        let values: Vec<_> = operands.iter().map(|ty| value_of(ty)).collect();
        let defined = match results.len() {
            0 => String::new(),
            1 => format!("%{} = ", self.lines.len()),
            count => format!("%{}:{count} = ", self.lines.len()),
        };
        self.lines.push(format!(
            "{defined}{:?}({}) : ({}) -> ({})",
            op.name,
            values.join(", "),
            operands.join(", "),
            results.join(", ")
        ));
    }

    pub fn text(mut self) -> String {
        let mut text = String::from(
            "// Any op can be written in generic form. The program prints it in its own syntax.\n",
        );
        self.inputs.sort_unstable();
        self.inputs.dedup();
        for ty in self.inputs {
            let _ = writeln!(text, "{} = builtin.unrealized_conversion_cast to {ty}", value_of(ty));
        }
        if self.lines.is_empty() {
            text.push_str("module {\n  // Write some ops here.\n}\n");
        }
        self.lines.iter().fold(text, |text, line| text + line + "\n")
    }
}

fn value_of(ty: &str) -> String {
    format!("%{}", ty.split('<').next().unwrap_or(ty))
}
