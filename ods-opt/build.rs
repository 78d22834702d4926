//! Links the program at a fixed address on Linux. Otherwise the loader would first rewrite every pointer in the
//! definitions of the ops, which takes a third of the time to start.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let has = |name, wanted: &str| std::env::var(name).is_ok_and(|value| value.contains(wanted));
    if has("TARGET", "-linux-gnu") && !has("CARGO_CFG_TARGET_FEATURE", "crt-static") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
