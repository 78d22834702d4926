//! A project of several files and dialects, from its import to its port.

use std::fs;
use std::path::Path;

use insta::assert_snapshot;

use crate::ods_gen;
use crate::tablegen::cargo;

/// A folder with a copy of the project's files.
fn sources() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/main/project")
        .read_dir()
        .unwrap()
        .flatten()
    {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

#[track_caller]
pub fn succeed(folder: &Path, command: &str) -> String {
    let done = ods_gen(folder, &Vec::from_iter(command.split(' ')));
    assert_eq!(done.status, Some(0), "{command}: {}", done.err);
    done.err
}

/// Replaces the first `old` in the file that comes after `place`.
#[track_caller]
pub fn edit(file: &Path, place: &str, old: &str, new: &str) {
    let text = fs::read_to_string(file).unwrap();
    let (before, after) = text.split_at(text.find(place).expect(&text));
    assert!(after.contains(old), "{after}");
    fs::write(file, format!("{before}{}", after.replacen(old, new, 1))).unwrap();
}

fn write_stubs(lab: &Path) {
    let [net, gate, passes] =
        ["net", "gate", "passes"].map(|module| lab.join(format!("src/{module}/ported.rs")));
    let unwritten = "pub const UNWRITTEN: bool = true;";
    edit(&net, "impl PlainOpSyntax", unwritten, "");
    let parse = "let ins = (0..arg0).map(|_| parser.operand().and_then(|one| parser.resolve(one, Type::I1)));
        state.add_operands(&ins.collect::<Result<Vec<_>>>()?); Ok(())";
    edit(&net, "impl PlainOpSyntax", "todo!()", parse);
    let print =
        r#"for &value in op.operands(printer.ir()) { printer.text(" "); printer.value(value); }"#;
    edit(&net, "impl PlainOpSyntax", "todo!()", print);
    edit(&net, "impl Metres", unwritten, "");
    edit(
        &net,
        "impl Metres",
        "todo!()",
        r#"let length = parser.integer()?; parser.expect_keyword("m").map(|()| length)"#,
    );
    edit(&net, "impl Metres", "todo!()", r#"printer.integer(*length); printer.text(" m");"#);
    edit(
        &gate,
        "fn verify_and",
        "Ok(())",
        r#"ensure!(op.lhs(ir) != op.rhs(ir), op, ir, "is idle"); Ok(())"#,
    );
    edit(&gate, "fn canonicalize_sum", "false", "GATE_OPS.apply(op, builder)");
    let run = r#"let delays = op.walk(ir).filter_map(|op| Some(op.interface::<dyn Timed>(ir)?.delay(ir)));
        println!("{pass:?} {}", delays.sum::<i64>()); return Ok(()); #[allow(unreachable_code)] Err("#;
    edit(&passes, "fn run_place", "Err(", run);
}

#[test]
#[ignore = "needs llvm-tblgen and MLIR's .td files, and builds two crates"]
fn a_project_is_ported_by_writing_its_stubs() {
    let folder = sources();
    succeed(folder.path(), "new lab --from NetOps.td --from GateOps.td --from Passes.td");
    let lab = folder.path().join("lab");
    let read = |file: &str| fs::read_to_string(lab.join(file)).unwrap();
    let files = [
        "PORTING.md",
        "src/lib.rs",
        "src/gate/ops.rs",
        "src/gate/ported.rs",
        "src/net/ops.rs",
        "src/shared/interfaces.rs",
    ];
    assert_snapshot!("project", files.map(read).join("\n=====\n"));
    cargo(&lab, &["test"]);

    write_stubs(&lab);
    succeed(&lab, "update");
    cargo(&lab, &["fmt"]);
    succeed(&lab, "update --check");
    let input = r#"func.func @f(%a: i1, %b: i1, %n: i32) -> i32 attributes {span = #net.span<0x10 m>} {
          %zero = arith.constant 0 : i32
          %both = gate.and %a, %b {delay = 4} : i1
          net.short %a %both
          %sum = gate.sum %n, %zero : i32
          scf.if %a { net.tap %b }
          return %sum : i32
        }
        // -----
        // expected-error@+1 {{must be a signal}}
        %0 = gate.and %0, %0 : i8
        // -----
        // expected-error@+1 {{must be a number of steps}}
        %0 = gate.and %0, %0 {delay = -1} : i1
        // -----
        // expected-error@+1 {{is idle}}
        %0 = gate.and %0, %0 : i1"#;
    fs::write(lab.join("input.mlir"), input.replace("        // -----", "// -----")).unwrap();
    let flags =
        ["--split-input-file", "--verify-diagnostics", "--canonicalize", "--gate-place=rows=1,2"];
    assert_snapshot!(
        "project_ported",
        cargo(&lab, &[&["run", "--", "input.mlir"][..], &flags].concat())
    );

    // A further crate takes these dialects from this one.
    let probe = r#"include "Base.td"
        def Probe_Dialect : Own<"probe">;
        def Probe_HoldOp : Op<Probe_Dialect, "hold", [Timed, Balanced]> { let arguments = (ins Signal:$signal, Steps:$delay); }
        def Probe_ReadOp : Op<Probe_Dialect, "read"> { let arguments = (ins Net_Wire:$wire); let assemblyFormat = "$wire attr-dict"; }"#;
    fs::write(folder.path().join("Probe.td"), probe).unwrap();
    succeed(folder.path(), "new probe --from Probe.td --extern lab --with math");
    let probe = folder.path().join("probe");
    let ops = fs::read_to_string(probe.join("src/probe/ops.rs")).unwrap();
    let shared = ["Timed", "Balanced", "Signal", "Steps"];
    assert!(
        !probe.join("src/net").exists()
            && shared.iter().all(|name| ops.contains(&format!("lab::shared::{name}"))),
        "{ops}"
    );
    fs::write(probe.join("input.mlir"), "%w = net.constant  probe.read %w  %x = math.exp %x : f32")
        .unwrap();
    assert!(cargo(&probe, &["run", "--", "input.mlir"]).contains("probe.read %0"));
}

#[test]
#[ignore = "needs llvm-tblgen and MLIR's .td files, and builds a crate"]
fn a_crate_that_exists_takes_modules_or_one_file() {
    let folder = sources();
    succeed(folder.path(), "new host");
    succeed(folder.path(), "import NetOps.td GateOps.td Passes.td --into host/src/dialects");
    succeed(folder.path(), "import NetOps.td GateOps.td Passes.td -o host/src/both.rs");
    succeed(folder.path(), "import GateOps.td -o host/src/gate.rs");
    let host = folder.path().join("host");
    let modules =
        "pub mod both;\npub mod dialects;\npub mod gate;\npub use gate::GateDialect;\nuse ";
    edit(&host.join("src/lib.rs"), "use ", "use ", modules);
    cargo(&host, &["check"]);
    succeed(&host, "update src/dialects --check");
}
