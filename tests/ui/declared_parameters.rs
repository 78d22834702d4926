use ods_runtime::prelude::*;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Unreadable;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "d.holder", format = "`<` $inner `>`")]
struct Holder {
    inner: Unreadable,
}

fn main() {}
