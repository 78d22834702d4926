#!/bin/sh
# Fuzzes with libFuzzer on stable Rust: `run.sh ir|format|bytecode [SECONDS] [libFuzzer flags]`. Findings go to artifacts/.
set -eu
cd "$(dirname "$0")"
target=$1 seconds=${2:-600} host=$(rustc --print host-tuple)
shift $(($# < 2 ? 1 : 2))
RUSTFLAGS="-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 -Cllvm-args=-sanitizer-coverage-pc-table \
  -Cllvm-args=-sanitizer-coverage-inline-8bit-counters" cargo build -q --release --target "$host" \
  --bin "$target" --features "$target"
mkdir -p "corpus/$target" artifacts
[ ! -f "seeds/$target.dict" ] || set -- -dict="seeds/$target.dict" "$@"
exec "target/$host/release/$target" "corpus/$target" "seeds/$target" -artifact_prefix="artifacts/$target-" \
  -max_total_time="$seconds" -max_len=2048 -timeout=20 -rss_limit_mb=3000 "$@"
