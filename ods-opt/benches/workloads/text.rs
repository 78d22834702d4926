//! Large inputs for reading, verifying and printing. Each is about `size` tenths of its full length.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use ods_runtime::{Context, Ir, PrintOptions};

use super::Random;

/// Functions of `length` scalar ops each. With `are_unique`, each op has an attribute that no other has.
pub fn functions(count: usize, length: usize, are_unique: bool) -> String {
    let (mut text, mut random) =
        (String::from("func.func private @mix(i32, f32) -> i32\n"), Random(1));
    for function in 0..count {
        let _ = writeln!(text, "func.func @f{function}(%i0: i32, %x0: f32, %p0: i1) -> i32 {{");
        let mut counts = [1; 3];
        for op in 0..length {
            let [i, j, x, y, p] =
                [0, 0, 1, 1, 2].map(|kind| counts[kind] - 1 - random.below(counts[kind].min(40)));
            let tag = if are_unique {
                format!(" {{a.id = {}}}", function * length + op)
            } else {
                String::new()
            };
            let (kind, op) = match random.below(9) {
                0 => (0, format!("arith.addi %i{i}, %i{j} overflow<nsw>{tag} : i32")),
                1 => (0, format!("arith.muli %i{i}, %i{j}{tag} : i32")),
                2 => (0, format!("arith.constant{tag} {} : i32", random.below(1000))),
                3 => (0, format!("arith.select %p{p}, %i{i}, %i{j}{tag} : i32")),
                4 => (0, format!("func.call @mix(%i{i}, %x{x}){tag} : (i32, f32) -> i32")),
                5 => (1, format!("arith.mulf %x{x}, %x{y} fastmath<fast>{tag} : f32")),
                6 => (1, format!("arith.constant{tag} {}.5 : f32", random.below(1000))),
                7 => (1, format!("arith.sitofp %i{i}{tag} : i32 to f32")),
                _ => (2, format!("arith.cmpi slt, %i{i}, %i{j}{tag} : i32")),
            };
            let _ = writeln!(text, "  %{}{} = {op}", ["i", "x", "p"][kind], counts[kind]);
            counts[kind] += 1;
        }
        text += "  cf.cond_br %p0, ^end(%i0 : i32), ^other\n^other:\n  cf.br ^end(%i0 : i32)\n";
        text += "^end(%r: i32):\n  return %r : i32\n}\n";
    }
    text
}

/// Lists of decimal floats.
pub fn constants(size: usize) -> String {
    let mut random = Random(1);
    let constant = |number| {
        let floats =
            (0..20_000).map(|_| format!("{:?}", random.below(2_000_000) as f64 / 64.0 - 15_000.0));
        format!(
            "%c{number} = arith.constant dense<[{}]> : tensor<20000xf32>\n",
            Vec::from_iter(floats).join(", ")
        )
    };
    (0..20 * size).map(constant).collect()
}

/// Tensors of a mebibyte each in hexadecimal, half of them as resources.
pub fn weights(size: usize) -> String {
    let (mut ops, mut resources, mut random) = (String::new(), Vec::new(), Random(1));
    let mut digits =
        || String::from_iter((0..1 << 19).map(|_| format!("{:04X}", random.below(1 << 16))));
    for number in 0..5 * size {
        let _ = writeln!(
            ops,
            "%d{number} = arith.constant dense<\"0x{}\"> : tensor<262144xi32>",
            digits()
        );
        let _ = writeln!(
            ops,
            "%r{number} = arith.constant dense_resource<w{number}> : tensor<262144xi32>"
        );
        resources.push(format!("w{number}: \"0x04000000{}\"", digits()));
    }
    format!("{ops}{{-# dialect_resources: {{ builtin: {{ {} }} }} #-}}\n", resources.join(", "))
}

fn files_in(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else { return vec![path.into()] };
    let mut files = Vec::from_iter(entries.flat_map(|entry| files_in(&entry.unwrap().path())));
    files.sort();
    files
}

/// The small modules of our dialects' file tests that `accepts` takes, in a random order, over and over.
pub fn tests(size: usize, accepts: impl Fn(&str) -> bool) -> String {
    let mut ctx = Context::new();
    ods_dialects::register_all(&mut ctx);
    let files =
        files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../ods-dialects/tests/files"));
    let mut modules = Vec::new();
    for file in files {
        for part in std::fs::read_to_string(file).unwrap().split("// -----") {
            let mut ir = Ir::new(&ctx);
            let printed = ir
                .parse(part)
                .map(|module| module.print_with(&ir, PrintOptions::new().local_scope(true)));
            modules
                .extend(printed.ok().filter(|text| !text.contains("distinct[") && accepts(text)));
        }
    }
    let (mut text, mut random) = (String::new(), Random(1));
    while text.len() < size * 1_400_000 {
        let _ = writeln!(text, "{}", modules[random.below(modules.len())]);
    }
    text
}

/// What rustc makes of a file of this folder, in the llvm dialect, over and over.
pub fn compiled(size: usize, scratch: &Path) -> Option<String> {
    let (source, ir) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/workloads/passes.rs"),
        scratch.join("compiled.ll"),
    );
    let wrapper = scratch.join("compiled.rs");
    let random = "pub struct Random(u64); impl Random { fn below(&mut self, n: usize) -> usize { self.0 as usize % n } }";
    std::fs::write(&wrapper, format!("{random} #[path = {source:?}] pub mod passes;")).ok()?;
    let flags = ["--edition=2024", "--crate-type=lib", "--emit=llvm-ir", "-o"];
    Command::new("rustc").args(flags).args([&ir, &wrapper]).status().ok()?;
    let flags = ["--import-llvm", "--mlir-print-local-scope"];
    let module = String::from_utf8(
        Command::new("mlir-translate-22").args(flags).arg(&ir).output().ok()?.stdout,
    )
    .ok()?;
    Some(module.repeat((size * 3_000_000).checked_div(module.len())?.max(1)))
}
