#!/usr/bin/env bash
# Installs the programs of the last commit as a user would, from its packages, and uses them. ods-gen also comes from its git
# URL, since the crates that it makes must then find the runtime there. It needs llvm-tblgen and MLIR's .td files.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "FAILED at line $LINENO" >&2' ERR
set -E
cd "$scratch"
say() { echo "== [${SECONDS}s] $*"; }

say package
git clone -q "$repository" clone
rev=$(git -C clone rev-parse HEAD)
cp clone/ods-gen/tests/main/paint.td .
export CARGO_TARGET_DIR=$scratch/target CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false
(cd clone && cargo package -q --workspace --no-verify && cargo vendor -q --locked --versioned-dirs ../registry)

# A folder with the packages and all that they depend on stands in for crates.io.
for crate in ods-{tokens,format,codegen,macros,output,runtime,filecheck,dialects,opt,gen}; do
  tar -xzf target/package/"$crate"-[0-9]*.crate -C registry
  folder=$(echo registry/"$crate"-[0-9]*)
  for file in README.md LICENSE-MIT LICENSE-APACHE; do test -s "$folder/$file"; done
  echo '{"files": {}}' >"$folder/.cargo-checksum.json"
done
export CARGO_HOME=$scratch/home
mkdir home
cat >home/config.toml <<EOF
source.crates-io.replace-with = "local"
source.local.directory = "$scratch/registry"
EOF

say install from git
cargo install -q --debug --root from-git --git "file://$scratch/clone" ods-gen
rm -rf clone target/package home/git/checkouts
say install from the packages
cargo install -q --debug --root from-packages ods-gen ods-opt
echo '%0 = "arith.constant"() <{value = 1 : i32}> : () -> i32' | from-packages/bin/ods-opt | grep -F 'arith.constant 1 : i32'

# Uses the ods-gen under $1, whose new crates must find the runtime by $2.
try() {
  say use "$1"
  "$1/bin/ods-gen" new "$1/starter"
  "$1/bin/ods-gen" new "$1/paint" --from paint.td
  for crate in starter paint; do
    grep -F "$2" "$1/$crate/Cargo.toml"
    (cd "$1/$crate" && cargo test -q --tests && cargo run -q -- sample.mlir | grep -F module)
  done
}
try from-git "git = \"file://$scratch/clone\", rev = \"$rev\""
try from-packages 'ods-runtime = { version = '
say passed
