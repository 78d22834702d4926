//! The command line.

use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use insta::assert_snapshot;

struct Run {
    is_success: bool,
    out: String,
    err: String,
}

fn opt(flags: &[&str], input: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ods-opt"));
    let mut child = command
        .args(flags)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The write may fail: with a bad flag, the program ends before it reads its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let done = child.wait_with_output().unwrap();
    assert!(matches!(done.status.code(), Some(0 | 1)), "{done:?}");
    Run {
        is_success: done.status.success(),
        out: String::from_utf8(done.stdout).unwrap(),
        err: String::from_utf8(done.stderr).unwrap(),
    }
}

fn empty_folder(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

const SUM: &str = "func.func @f() -> i8 {\n  %a = arith.constant 1 : i8\n  %b = arith.addi %a, %a : i8\n  \
    %c = arith.addi %b, %b : i8\n  return %c : i8\n}\n";

#[test]
fn flags_take_one_dash_or_two_and_a_truth_value() {
    let generic = "\"builtin.module\"() ({\n^bb0:\n}) : () -> ()\n\n";
    assert_eq!(opt(&["-mlir-print-op-generic", "-"], "").out, generic);
    assert_eq!(opt(&["--mlir-print-op-generic=true", "-o", "-"], "").out, generic);
    assert_eq!(opt(&["--mlir-print-op-generic=false"], "").out, "module {\n}\n\n");
    assert_eq!(
        opt(&["--show-dialects"], "").out,
        "Available Dialects: affine,arith,bufferization,builtin,cf,complex,dlti,func,index,linalg,llvm,math,memref,scf,tensor,ub,vector\n"
    );
    assert!(opt(&["-h"], "").out.contains("--symbol-dce"));
}

#[test]
fn mistakes_on_the_command_line_are_named() {
    let cases: [(&[&str], &str); 6] = [
        (&["--cannonicalize"], "did you mean 'canonicalize'?"),
        (&["-o"], "'-o' needs a FILE"),
        (&["a", "b"], "expected one input file"),
        (&["missing.mlir"], "cannot read 'missing.mlir'"),
        (&["--cse", "--pass-pipeline=builtin.module()"], "cannot be used with"),
        (&["--pass-pipeline", "func.func(cse)"], "meant for 'func.func'"),
    ];
    for (flags, message) in cases {
        let run = opt(flags, "");
        assert!(!run.is_success && run.err.contains(message), "{}", run.err);
    }
}

#[test]
fn lowering_passes_have_the_names_of_mlir() {
    let input = "func.func @f(%p: i1) {
        %byte = builtin.unrealized_conversion_cast %p : i1 to i8
        %q = builtin.unrealized_conversion_cast %byte : i8 to i1
        scf.if %q {}
        return
    }";
    let run = opt(&["--convert-scf-to-cf", "--reconcile-unrealized-casts"], input);
    assert!(run.out.contains("i1) {\n    cf.cond_br %arg0, ^bb1, ^bb2"), "{}{}", run.out, run.err);
    let nested = opt(&["--pass-pipeline=builtin.module(func.func(convert-scf-to-cf))"], input);
    assert!(nested.out.contains("cf.cond_br %1, ^bb1, ^bb2"), "{}", nested.err);
}

#[test]
fn unregistered_dialects_need_a_flag() {
    let text = "\"x.y\"() : () -> ()";
    assert!(
        opt(&[], text)
            .err
            .starts_with("<stdin>:1:1: error: the dialect of 'x.y' is not registered")
    );
    assert!(opt(&["--allow-unregistered-dialect", "--verify-roundtrip"], text).is_success);
}

#[test]
fn parts_of_a_file_stand_alone_and_keep_their_lines() {
    let run = opt(
        &["--split-input-file"],
        "module @a {}\r\n// -----\r\nwrong\r\n// --------\r\nmodule @b {}",
    );
    assert_eq!(run.out, "module @a {\n}\n\n// -----\n// -----\nmodule @b {\n}\n\n");
    assert!(
        !run.is_success
            && run.err.starts_with("<stdin>:3:1: error: unknown op 'wrong'\nwrong\n^\n"),
        "{}",
        run.err
    );
}

#[test]
fn diagnostics_are_checked_against_comments() {
    let text = "// expected-note@below {{first definition}}
        func.func private @f()
        func.func private @f() // expected-error-re {{symbol '{{[a-z]}}' is defined twice}}
        // -----
        wrong
        // expected-error@-1 {{unknown op}}";
    let flags = ["--split-input-file", "--verify-diagnostics"];
    let run = opt(&flags, text);
    assert!(run.is_success && run.err.is_empty(), "{}", run.err);
    let run = opt(&flags, &text.replace("@-1", "@+1"));
    assert!(
        !run.is_success
            && run.err.contains("unexpected error: unknown op")
            && run.err.contains("\"unknown op\" was not produced")
    );
}

#[test]
fn an_output_file_is_replaced_only_by_a_complete_result() {
    let folder = empty_folder("output");
    let file = folder.join("out.mlir");
    let path = file.to_str().unwrap();
    std::fs::write(&file, "module @old {}").unwrap();
    assert!(!opt(&["--split-input-file", "-o", path], "module {}\n// -----\nwrong").is_success);
    assert!(opt(&[path, "-o", path], "").is_success);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "module @old {\n}\n\n");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

/// Runs a shell `script` in `folder`, with the program as `$OPT`.
#[cfg(unix)]
fn shell(folder: &std::path::Path, script: &str) -> std::process::Output {
    let mut command = Command::new("sh");
    command.args(["-c", script]).env("OPT", env!("CARGO_BIN_EXE_ods-opt"));
    command.current_dir(folder).output().unwrap()
}

#[cfg(unix)]
#[test]
fn a_file_that_is_written_in_place_survives_a_failed_write() {
    // The limit is passed within the old text, and then beyond its end.
    for count in [2000, 10] {
        let folder = empty_folder("limit");
        let old = "module {}\n".repeat(count);
        std::fs::write(folder.join("old"), &old).unwrap();
        std::fs::write(folder.join("in"), "module {}\n".repeat(2000)).unwrap();
        let done = shell(&folder, r#"ln old twin; trap '' XFSZ; ulimit -f 4; "$OPT" in -o old"#);
        assert!(String::from_utf8_lossy(&done.stderr).contains("cannot write"), "{done:?}");
        assert!(std::fs::read_to_string(folder.join("old")).unwrap() == old);
    }
}

#[cfg(unix)]
#[test]
fn a_run_needs_no_more_threads_than_the_system_grants() {
    let folder = empty_folder("no-threads");
    let functions = (0..8000).map(|number| SUM.replace("@f", &format!("@f{number}")));
    std::fs::write(folder.join("in"), String::from_iter(functions)).unwrap();
    // No thread can have a stack of this size.
    let done = shell(&folder, r#"RUST_MIN_STACK=1000000000000000000 "$OPT" --cse in"#);
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    assert_eq!(String::from_utf8_lossy(&done.stdout).matches("func.func").count(), 8000);
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through() {
    let folder = empty_folder("link");
    std::os::unix::fs::symlink("target.mlir", folder.join("link.mlir")).unwrap();
    assert!(opt(&["-o", folder.join("link.mlir").to_str().unwrap()], "").is_success);
    assert!(folder.join("link.mlir").is_symlink() && folder.join("target.mlir").is_file());
}

#[test]
fn passes_can_be_timed_and_watched() {
    let run = opt(&["--canonicalize", "--cse", "--mlir-timing", "--mlir-print-ir-after-all"], SUM);
    assert_snapshot!(run.out, @"
    module {
      func.func @f() -> i8 {
        %c4_i8 = arith.constant 4 : i8
        return %c4_i8 : i8
      }
    }
    ");
    assert!(
        ["IR Dump After canonicalize", "IR Dump After cse", "(parser)", "Total"]
            .iter()
            .all(|part| run.err.contains(part)),
        "{}",
        run.err
    );
    assert_eq!(opt(&["--pass-pipeline=builtin.module(func.func(canonicalize))"], SUM).out, run.out);
}

#[test]
fn bisecting_takes_only_the_first_steps() {
    let run = opt(&["--canonicalize", "--bisect=2"], SUM);
    assert_snapshot!(run.out, @"
    module {
      func.func @f() -> i8 {
        %c2_i8 = arith.constant 2 : i8
        %0 = arith.addi %c2_i8, %c2_i8 : i8
        return %0 : i8
      }
    }
    ");
    assert!(
        run.err.ends_with("<stdin>:3:8: remark: step 2: 'fold' on 'arith.addi'\n"),
        "{}",
        run.err
    );
    assert_eq!(opt(&["--canonicalize", "--bisect=0"], SUM).out, opt(&[], SUM).out);
}

/// The `file:line: severity` of each message.
fn places(messages: &str) -> Vec<String> {
    let place = |line: &str| match line.splitn(5, ':').collect::<Vec<_>>()[..] {
        [file, line, _, severity @ (" error" | " note"), _] => {
            Some(format!("{file}:{line}:{severity}"))
        }
        _ => None,
    };
    messages
        .lines()
        .filter_map(place)
        .filter(|place| place.ends_with("error") || !place.starts_with('<'))
        .collect()
}

#[test]
fn each_isolated_op_reports_its_first_error_in_the_order_of_the_text() {
    let text = r#"func.func @a() { call @missing() : () -> ()  return }
        func.func @b(%x: f32) { %0 = arith.addi %x, %x : f32
            %1 = arith.addi %x, %x : f32  return }
        func.func @fine() { call @b() : () -> ()  return }
        "far.unit"() ({ func.func @c(%x: i8) { return %x : i8 } }) : () -> ()
        "scf.yield"() : () -> ()
        module { func.func @d() -> i8 { return } }
    "#;
    // Enough ops for the verifier to use threads.
    let padding = "\"a.b\"() : () -> ()\n".repeat(20_000);
    for threads in ["--mlir-disable-threading=false", "--mlir-disable-threading"] {
        let flags = ["--allow-unregistered-dialect", threads];
        let lines = |text: &str| {
            places(&opt(&flags, text).err).join(" ").replace("<stdin>:", "").replace(": error", "")
        };
        assert_eq!(lines(&format!("{text}{padding}")), "1 2 4 5 6 7");
        // Calls are checked only when every symbol is valid, so a bad symbol hides their faults.
        assert_eq!(lines(&format!("{text}func.func @public()")), "2 5 6 7 8");
    }
}

#[test]
fn a_chain_of_calls_gives_notes_with_the_lines_of_their_files() {
    let file = empty_folder("callers").join("main.src");
    std::fs::write(&file, "one()\r\n  two()\r\nthree()").unwrap();
    let at = |line| format!("{:?}:{line}:3", file.display().to_string());
    let chain = format!(
        r#"callsite(callsite({} at {}) at callsite(unknown at callsite("gone":0:0 at "name"({}))))"#,
        at(1),
        at(2),
        at(3)
    );
    let err = opt(&[], &format!(r#""scf.yield"() : () -> () loc({chain})"#)).err;
    let name = file.display();
    let notes = format!(
        "{name}:2:3: note: called from\n  two()\n  ^\n{name}:3:3: note: called from\nthree()\n  ^\n"
    );
    assert!(err.ends_with(&format!("\none()\n  ^\n{notes}")), "{err}");
}

#[test]
fn a_note_about_what_has_no_line_points_nowhere() {
    let err = opt(&[], "func.func @f() -> i8 { return } loc(unknown)").err;
    assert!(err.ends_with("\nnote: the function is here\n"), "{err}");
}

#[test]
fn a_repeated_symbol_is_reported_in_its_place() {
    let text = "func.func private @b()\nfunc.func private @b()\nfunc.func @c() -> i8 { return }";
    let err = opt(&[], text).err;
    assert!(err.starts_with("<stdin>:2:1: error") && err.contains("<stdin>:3:24: error"), "{err}");
}

#[test]
fn a_file_of_expected_errors_is_not_replaced_by_its_empty_result() {
    let (file, text) = (empty_folder("expected").join("a.mlir"), "a.b // expected-error {{a}}");
    std::fs::write(&file, text).unwrap();
    let name = file.to_str().unwrap();
    assert!(opt(&["--verify-diagnostics", name, "-o", name], "").err.contains("it is an input"));
    #[cfg(target_os = "linux")]
    for input in ["", "-"] {
        let script = format!(r#""$OPT" --verify-diagnostics {input} -o a.mlir < a.mlir"#);
        let done = shell(file.parent().unwrap(), &script);
        assert!(String::from_utf8_lossy(&done.stderr).contains("it is an input"), "{done:?}");
    }
    assert_eq!(std::fs::read_to_string(&file).unwrap(), text);
}

#[test]
fn carried_text_may_name_an_alias_that_comes_later() {
    let text = "\"x.a\"() {a = #far.x<#loc1>} : () -> () loc(#loc1)\n#loc1 = loc(\"a\":1:1)";
    let done = opt(&["--allow-unregistered-dialect"], text);
    assert!(done.is_success && done.out.contains("#far.x<#loc1>") && done.err.contains("warning"));
}

/// A test with MLIR's wording, a comment too many and one too few.
const FOREIGN_TEST: &str = "func.func @f(%x: f32) {
  // expected-error-re @+2 {{operand #0 must be {{.*}}}}
  // expected-warning @below {{gone}}
  %y = arith.addi %x, %x : f32
  return
}
// -----
// expected-error @+2 {{defined}}
func.func private @g() // expected-remark {{gone}}
  func.func private @g()
// -----
func.func @h() {
  %x = arith.nothing
}
";

#[test]
fn places_alone_can_be_compared() {
    let check = |mode: &str, text: &str| {
        opt(&["--split-input-file", &format!("--verify-diagnostics={mode}")], text).err
    };
    let (reworded, rest) = FOREIGN_TEST.split_once("// -----").unwrap();
    let reworded = reworded.replace("expected-warning", "no");
    assert!(check("all", &reworded).contains("was not produced"));
    assert_eq!(check("places", &reworded), "");
    assert!(check("places", &reworded.replace("@+2", "@+3")).contains("unexpected error"));
    assert!(check("places", &reworded.replace("-error", "-warning")).contains("unexpected error"));
    let rest = rest.replace("expected-remark", "no");
    assert_eq!(check("places", &rest).matches("error: unexpected").count(), 1);
    assert_eq!(check("only-expected", &rest), "");
    assert!(check("some", "").contains("takes `all`, `only-expected` or `places`"));
}

#[test]
fn expectations_are_rewritten_until_they_hold() {
    let update = |text: &str| opt(&["--split-input-file", "--update-diagnostics"], text).out;
    let updated = update(FOREIGN_TEST);
    let shape = Vec::from_iter(updated.lines().map(|line| line.split(" {{").next().unwrap()));
    let expected = [
        "func.func @f(%x: f32) {",
        "  // expected-error @+1",
        "  %y = arith.addi %x, %x : f32",
        "  return",
        "}",
        "// -----",
        "// expected-error @+3",
        "// expected-note @+1",
        "func.func private @g()",
        "  func.func private @g()",
        "// -----",
        "func.func @h() {",
        "  // expected-error @+1",
        "  %x = arith.nothing",
        "}",
    ];
    assert_eq!(shape, expected);
    assert!(updated.contains("@+3 {{defined}}"), "{updated}");
    assert_eq!(opt(&["--split-input-file", "--verify-diagnostics"], &updated).err, "");
    assert_eq!(update(&updated), updated);
    assert_eq!(update(&FOREIGN_TEST.replace('\n', "\r\n")), updated.replace('\n', "\r\n"));
}

#[test]
fn weights_that_stay_in_the_input_are_like_any_others() {
    let numbers = Vec::from_iter((0..40_000).map(|at| at % 101));
    let hex = |more| String::from_iter(numbers.iter().map(|n| format!("{:02X}", n + more)));
    let (digits, ty) = (hex(0), "tensor<40000xi8>");
    let text = format!(
        "func.func @f() -> ({ty}, {ty}, {ty}, {ty}, {ty}) {{
          %a = arith.constant dense<\"0x{lower}\"> : {ty}
          %b = arith.constant dense<{numbers:?}> : {ty}
          %one = arith.constant dense<\"0x{ones}\"> : {ty}
          %r = arith.constant dense_resource<r> : {ty}
          %sum = arith.addi %a, %one : {ty}
          return %a, %b, %one, %r, %sum : {ty}, {ty}, {ty}, {ty}, {ty}
        }}
        {{-# dialect_resources: {{ builtin: {{ r: \"0x01000000{lower}\" }} }} #-}}",
        lower = digits.to_lowercase(),
        ones = "01".repeat(numbers.len()),
    );
    let plain = opt(&[], &text).out;
    assert!(plain.matches(&digits).count() == 3 && plain.contains("dense<1>"));
    let folded = opt(&["--canonicalize"], &text).out;
    assert_eq!([digits, hex(1)].map(|digits| folded.matches(&digits).count()), [2, 1]);

    let file = empty_folder("weights").join("bytecode");
    opt(&["--emit-bytecode", "-o", file.to_str().unwrap()], &text);
    assert!(opt(&[file.to_str().unwrap()], "").out == plain);
}

#[cfg(unix)]
#[test]
fn weights_do_not_change_unnoticed_under_a_run() {
    let file = empty_folder("changing").join("weights.mlir");
    let text = |digits: &str| {
        let digits = digits.repeat(1 << 20);
        format!("%0 = arith.constant dense<\"0x{digits}\"> : tensor<{}xi8>", 2 << 20)
    };
    let command = || {
        std::fs::write(&file, text("0102")).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_ods-opt"));
        command.arg(&file).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    };
    let in_place = || std::fs::File::options().write(true).open(&file).unwrap();
    let whole = command().output().unwrap().stdout;
    assert!(command().stdout(in_place()).status().unwrap().success());
    assert!(std::fs::read(&file).unwrap() == whole);

    for other in ["0304", "none"] {
        let mut child = command().spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        in_place().write_all(text(other).as_bytes()).unwrap();
        in_place().set_modified(std::time::UNIX_EPOCH).unwrap();
        let done = child.wait_with_output().unwrap();
        assert_eq!(done.status.code(), Some(1));
        assert!(String::from_utf8(done.stderr).unwrap().ends_with("was changed during the run\n"));
    }
}
