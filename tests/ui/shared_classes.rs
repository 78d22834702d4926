#![allow(dead_code, unused_imports)]

mod base {
    ods_runtime::define_ops! {
        class Private;
        pub class Unary<T> { operands(input: T); format = "$input attr-dict `:` type($input)"; }
        pub class Scoped { operands(input: Small); }
        pub class Circle: Circle;
    }
}

mod arguments {
    use ods_runtime::prelude::*;
    define_ops! { use crate::base::Unary; op A("demo.a"): Unary; }
}

mod format {
    use ods_runtime::prelude::*;
    define_ops! { use crate::base::Unary; op A("demo.a"): Unary<I1> { operands(more: I1); } }
}

mod not_in_scope {
    use ods_runtime::prelude::*;
    define_ops! { use crate::base::Scoped; op A("demo.a"): Scoped; }
    #[derive(Dialect)]
    #[dialect(name = "demo", ops(A))]
    struct Demo;
}

mod broken {
    use ods_runtime::prelude::*;
    define_ops! { use crate::base::Circle; op A("demo.a"): Circle; }
}

mod misspelt {
    use ods_runtime::prelude::*;
    define_ops! { use crate::base::Unary; op A("demo.a"): Unry<I1>; }
}

mod glob {
    use ods_runtime::prelude::*;
    define_ops! { use crate::base::*; op A("demo.a"): Unary<I1>; }
}

mod own_name {
    use ods_runtime::prelude::*;
    define_ops! { use self::Base; pub class Base; op A("demo.a"): Base; }
}

mod twice {
    use ods_runtime::prelude::*;
    define_ops! { use crate::base::{Unary, Scoped as Unary}; op A("demo.a"): Unary<I1>; }
}

mod attribute {
    use ods_runtime::prelude::*;
    define_ops! { #[cfg(test)] use crate::base::Unary; op A("demo.a"): Unary<I1>; }
}

mod no_semicolon {
    use ods_runtime::prelude::*;
    define_ops! { use crate::base::Unary op A("demo.a"): Unary<I1>; }
}

mod no_class {
    use ods_runtime::prelude::*;
    define_ops! { use crate::base::{self}; op A("demo.a"); }
}

mod private {
    use ods_runtime::prelude::*;
    define_ops! { use crate::base::Private; op A("demo.a"): Private; }
}

fn main() {}
