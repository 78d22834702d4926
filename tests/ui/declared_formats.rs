use ods_runtime::prelude::*;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "d.forgetful", format = "`<` $width `>`")]
struct Forgetful {
    width: u32,
    height: u32,
}

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "d.misspelt", format = "`<` $widht `>`")]
struct Misspelt {
    width: u32,
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "d.required", format = "(`<` $width^ `>`)?")]
struct Required {
    width: u32,
}

// The types exist in spite of their mistakes, so this adds no error.
#[derive(Dialect)]
#[dialect(name = "d", types(Forgetful, Misspelt), attrs(Required))]
struct D;

fn main() {}
