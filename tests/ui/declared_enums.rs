use ods_runtime::prelude::*;

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Twice {
    Same,
    #[case("same")]
    Other,
}

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(flags(read = 1, both = read | write))]
struct Flags(u32);

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(widht = 64)]
enum Wide {
    Only,
}

fn main() {}
