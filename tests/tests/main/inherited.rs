//! The attributes of a `define_ops!` and of its classes reach the structs of its ops.

use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "i", ops(Both, Bare, Twin))]
struct Inherited;

define_ops! {
    #![derive(Debug)]

    #[derive(Clone, Debug)]
    class Base;
    #[derive(PartialEq)]
    class Left: Base { attributes(count: I64Attr); }
    class Right: Base;
    #[cfg(any())]
    class Absent { operands(input: NoSuchConstraint); }
    #[cfg(all())]
    class Present;

    #[derive(Clone)]
    op Both("i.both"): Left + Right;
    op Bare("i.bare");
    op Twin("i.twin"): Absent;
    op Twin("i.twin"): Present;
}

#[test]
fn structs_have_what_they_inherit() {
    let both = Both { count: 1 };
    assert_eq!(both.clone(), both);
    assert_eq!(format!("{both:?} {:?} {:?}", Bare {}, Twin {}), "Both { count: 1 } Bare Twin");
    ods_runtime::testing::round_trip_strict::<Inherited>();
}
