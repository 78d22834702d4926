//! Each module has one mistake, and draws one message. `messages.rs` counts them.
#![allow(unused)]

use ods_runtime::prelude::*;

/// Declares the dialect `t` with these lists.
macro_rules! dialect {
    ($($lists:tt)*) => {
        #[derive(Dialect)]
        #[dialect(name = "t", $($lists)*)]
        struct T;
    };
}

// Habits from TableGen.

mod name_after_constraint {
    use super::*;
    define_ops! { op A("t.a") { operands(I64:$x, Variadic<I64>:$y); } }
    fn uses(op: AHandle, ir: &Ir) -> (Value, usize) { (op.x(ir), op.y(ir).len()) }
}

mod let_line {
    use super::*;
    define_ops! { op A("t.a") { let assemblyFormat = "attr-dict"; } }
}

mod flag_for_hook {
    use super::*;
    define_ops! { op A("t.a") { hasVerifier = 1; } }
}

mod summary_line {
    use super::*;
    define_ops! { op A("t.a") { summary = "adds"; } }
}

mod list_in_brackets {
    use super::*;
    define_ops! { op A("t.a") { attributes(x: ConfinedAttr<I64Attr, [IntPositive]>); format = "$x attr-dict"; } }
}

mod default_in_constraint {
    use super::*;
    define_ops! { op A("t.a") { attributes(x: DefaultValuedAttr<I64Attr, "1">); format = "(`x` $x^)? attr-dict"; } }
}

mod arity_in_marker {
    use super::*;
    dialect!(ops(A));
    #[derive(Op)]
    #[op(name = "t.a", format = "`(` $x `)` attr-dict")]
    struct A { #[operand(Variadic<I64>)] x: Vec<Value> }
}

mod name_without_prefix {
    use super::*;
    dialect!(ops(A));
    define_ops! { op A("a"); }
}

// Habits from Rust.

mod commas_between_lines {
    use super::*;
    define_ops! { op A("t.a") { operands(x: I64), results(r: I64), format = "$x attr-dict" } }
}

mod commas_between_bounds {
    use super::*;
    dialect!(ops(A));
    define_ops! { op A("t.a"): Pure, Commutative; }
}

mod plus_between_traits {
    use super::*;
    #[derive(Op)]
    #[op(name = "t.a", traits(Pure + Commutative))]
    struct A;
}

mod struct_for_op {
    use super::*;
    dialect!(ops(A));
    define_ops! { struct A("t.a"); }
}

mod vec_for_variadic {
    use super::*;
    define_ops! { op A("t.a") { operands(x: Vec<I64>); format = "`(` $x `)` attr-dict"; } }
}

mod rust_type_for_constraint {
    use super::*;
    dialect!(ops(A));
    define_ops! { op A("t.a") { attributes(x: String); format = "$x attr-dict"; } }
}

mod array_for_list {
    use super::*;
    #[derive(Dialect)]
    #[dialect(name = "t", ops = [A, B])]
    struct T;
    define_ops! { op A("t.a"); op B("t.b"); }
}

// Slips.

mod no_semicolon_after_line {
    use super::*;
    dialect!(ops(A));
    define_ops! { op A("t.a") { operands(x: I64) results(r: I64); } op B("t.b"); }
}

mod no_semicolon_after_op {
    use super::*;
    dialect!(ops(A, B));
    define_ops! { op A("t.a") op B("t.b"); }
}

mod no_comma_between_flags {
    use super::*;
    #[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[cases(flags(read = 1 write = 2))]
    struct Access(u32);
    const USED: Access = Access::WRITE;
}

mod keyword_for_name {
    use super::*;
    define_ops! { op A("t.a") { attributes(type: TypeAttr); format = "$type attr-dict"; } }
}

mod list_in_singular {
    use super::*;
    define_ops! { op A("t.a") { operand(x: I64); format = "$x attr-dict"; } }
    fn uses(op: AHandle, ir: &Ir) -> Value { op.x(ir) }
}

mod other_word_for_list {
    use super::*;
    #[derive(Dialect)]
    #[dialect(name = "t", operations(A, B))]
    struct T;
    define_ops! { op A("t.a"); op B("t.b"); }
}

mod unknown_constraint {
    use super::*;
    dialect!(ops(A));
    define_ops! { op A("t.a") { attributes(x: StringAttr); format = "$x attr-dict"; } }
}

mod case_too_wide {
    use super::*;
    #[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[cases(width = 2)]
    enum Level { High = 9 }
}

mod operands_beside_their_names {
    use super::*;
    define_ops! { op A("t.a") { operands(x: Index, y: Variadic<Index>); format = "$x `[` $y `]` operands attr-dict"; } }
}

// Constraints, derives and parameters.

mod attribute_for_type {
    use super::*;
    dialect!(ops(A));
    define_ops! { op A("t.a") { operands(x: StrAttr); format = "$x attr-dict"; } }
}

mod type_without_derives {
    use super::*;
    dialect!(types(P), ops(A));
    #[derive(Type)]
    #[ty(name = "t.p", format = "`<` $of `>`")]
    struct P { of: Vec<Type> }
    define_ops! { op A("t.a") { operands(x: P); } }
}

mod enum_without_copy {
    use super::*;
    dialect!(attrs(E));
    #[derive(Enum, Attr, Clone, Debug, PartialEq, Eq, Hash)]
    #[attr(name = "t.e")]
    enum E { Only }
}

mod float_parameter {
    use super::*;
    dialect!(attrs(P));
    #[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
    #[attr(name = "t.p", format = "`<` $weights `>`")]
    struct P { weights: Vec<f64> }
}

mod unreadable_parameter {
    use super::*;
    dialect!(types(P));
    #[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
    #[ty(name = "t.p", format = "$items")]
    struct P { items: Vec<Box<Type>> }
}

mod parameter_of_other_kind {
    use super::*;
    dialect!(attrs(P));
    #[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
    #[attr(name = "t.p", format = "$value")]
    struct P { #[param(I64)] value: Attribute }
}

// Hooks.

mod hook_takes_struct {
    use super::*;
    dialect!(ops(A));
    define_ops! { op A("t.a") { fold = fold; } }
    fn fold(_: &A, _: &mut Ir) -> Option<i64> { None }
}

mod pattern_lacks_builder {
    use super::*;
    dialect!(ops(A));
    define_ops! { op A("t.a") { patterns(rewrite); } }
    fn rewrite(_: AHandle) -> bool { false }
}

mod attribute_parser_lacks_type {
    use super::*;
    dialect!(attrs(P));
    #[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
    #[attr(name = "t.p", parse = parse, print = |_, _| ())]
    struct P;
    fn parse(_: &mut Parser) -> Result<P> { Ok(P) }
}

// A struct for a handle, and the reverse.

mod handle_in_dialect {
    use super::*;
    dialect!(ops(AHandle));
    define_ops! { op A("t.a"); }
}

mod handle_as_parent {
    use super::*;
    dialect!(ops(A, B));
    define_ops! { op A("t.a"); op B("t.b"): HasParent<AHandle>; }
}

mod cast_to_struct {
    use super::*;
    dialect!(ops(A));
    define_ops! { op A("t.a"); }
    fn uses(op: OpId, ir: &Ir) -> bool { op.cast::<A>(ir).is_some() }
}

mod interface_on_struct {
    use super::*;
    dialect!(ops(A));
    define_ops! { op A("t.a") { interfaces(Cost); } }
    trait Cost {}
    impl Cost for A {}
}

mod attached_to_struct {
    use super::*;
    dialect!(ops(A));
    define_ops! { op A("t.a"); }
    trait Cost {}
    impl Cost for A {}
    fn attach(ctx: &mut Context) { attach_interface!(ctx, Cost for op A); }
}

// Lists of a dialect.

mod type_among_attributes {
    use super::*;
    dialect!(attrs(P));
    #[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
    #[ty(name = "t.p")]
    struct P;
}

mod type_of_other_dialect {
    use super::*;
    #[derive(Dialect)]
    #[dialect(name = "t", types(P))]
    struct T;
    #[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
    #[ty(name = "u.p")]
    struct P;
}

mod attributes_of_one_name {
    use super::*;
    #[derive(Dialect)]
    #[dialect(name = "t", attrs(P, Q))]
    struct T;
    #[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
    #[attr(name = "t.p")]
    struct P;
    #[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
    #[attr(name = "t.p")]
    struct Q;
}

mod ops_of_one_name {
    use super::*;
    dialect!(ops(A, B));
    define_ops! { op A("t.a"); }
    define_ops! { op B("t.a"); }
}

// What compiles, but cannot work.

mod second_interface_not_listed {
    use super::*;
    dialect!(ops(A));
    define_ops! { op A("t.a") { interfaces(SymbolOpInterface); } }
    impl SymbolOpInterface for AHandle {}
    impl MemoryEffectsOpInterface for AHandle {}
}

mod symbol_without_name {
    use super::*;
    dialect!(ops(A));
    define_ops! { op A("t.a"): Symbol; }
}

mod table_without_region {
    use super::*;
    dialect!(ops(A));
    type Scope = (SymbolTable, IsolatedFromAbove);
    #[derive(Op)]
    #[op(name = "t.a", traits(Scope))]
    struct A;
}

mod function_without_type {
    use super::*;
    dialect!(ops(A));
    define_ops! {
        op A("t.a") {
            attributes(sym_name: SymbolNameAttr);
            regions(body);
            parse = FunctionSyntax::parse;
            print = FunctionSyntax::print;
        }
    }
}

mod marker_spelt_out {
    use super::*;
    dialect!(ops(A));
    #[derive(Op)]
    #[op(name = "t.a", format = "$label attr-dict")]
    struct A { #[attribute(StrAttr)] label: String }
}

mod options_of_the_twin {
    use super::*;
    dialect!(types(A));
    #[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
    #[attr(name = "t.a", format = "`<` $size `>`")]
    struct A { size: u8 }
}

fn main() {}
