//! The `vector` dialect.

mod builders;
mod text;

/// The values that the cases use.
const ARGUMENTS: &str = "%i: index, %x: f32, %v: vector<4xf32>, %w: vector<2x4xf32>, %s: vector<[4]xf32>, \
    %z: vector<f32>, %k: vector<4xi1>, %n: vector<4xi32>, %m: memref<8x8xf32>, %t: tensor<8x8xf32>";

/// The text of `body` after `passes`, with the names of [`ARGUMENTS`] kept.
fn run(body: &str, passes: &str) -> ods_runtime::Result<String> {
    let names = ARGUMENTS.split('%').skip(1).map(|argument| &argument[..1]).enumerate();
    let printed = crate::body(ARGUMENTS, body, passes)?;
    Ok(names
        .fold(printed, |text, (at, name)| text.replace(&format!("%arg{at}"), &format!("%{name}"))))
}
