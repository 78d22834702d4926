//! Replacing types and attributes inside others, renaming symbols, and removing casts.

use ods_runtime::pass::PassRegistry;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::Replacer;

#[derive(Dialect)]
#[dialect(name = "in", types(Pointer, Sealed, Node), attrs(Link))]
struct Inside;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "in.ptr", format = "`<` $pointee (`,` $link^)? `>`")]
struct Pointer {
    pointee: Type,
    link: Option<Link>,
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "in.link", format = "`<` $target `>`")]
struct Link {
    target: Attribute,
}

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "in.node", format = "`<` $name (`,` $body^)? `>`")]
struct Node {
    name: String,
    body: RecursiveBody<Vec<Type>>,
}

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "in.sealed", format = "`<` $inner `>`")]
struct Sealed {
    inner: Seal,
}

/// Shows its type, but cannot replace it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Seal(Type);

impl Parameter for Seal {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.ty().map(Self)
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        parser.at_type()
    }

    fn print(&self, printer: &mut Printer<'_>) {
        printer.ty(self.0);
    }

    fn for_each_part(&self, visit: &mut dyn FnMut(ods_runtime::Element)) {
        visit(self.0.into());
    }
}

/// The text after `edit`, with its locations, or else the message of its error, which must have changed nothing.
fn edited(text: &str, edit: impl FnOnce(&mut Ir, OpId) -> Result) -> String {
    let mut ctx = Context::new();
    ods_dialects::register_all(ctx.allow_unregistered_dialects(true).register::<Inside>());
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(text).unwrap();
    let print = |ir: &Ir| module.print_with(ir, PrintOptions::new().locations(true));
    let before = print(&ir);
    if let Err(error) = edit(&mut ir, module) {
        assert_eq!(print(&ir), before);
        return error.into_diagnostic().message;
    }
    module.verify(&ir).unwrap();
    print(&ir)
}

fn widen(ir: &mut Ir, module: OpId) -> Result {
    Replacer::new(ir.ctx()).types(|ty| (ty == Type::I16).then_some(Type::I32)).run(ir, module)
}

#[test]
fn a_type_is_replaced_at_any_depth() {
    let text = r#"func.func @f(%x: tuple<complex<TTT>, vector<[2]xTTT>, tensor<*xTTT>> loc(fused<TTT>["a"])) {
        %y = "x.op"() <{p = TTT}> {a = [{b = "s" : TTT}], c = distinct[0]<TTT>, n = 1 : i16, o = #x.y : TTT}
            : () -> !in.ptr<memref<2xTTT, #in.link<TTT>>, <tensor<1xf32, TTT>>>
        return
    }"#;
    let expected = edited(&text.replace("TTT", "i32"), |_, _| Ok(()));
    assert_eq!(edited(&text.replace("TTT", "i16"), widen), expected);
}

#[test]
fn what_cannot_take_its_new_parts_is_an_error() {
    let of = |ty: &str| format!(r#"%x = "x.op"() : () -> i16  %y = "x.op"() : () -> {ty}"#);
    assert!(edited(&of("!in.sealed<i16>"), widen).ends_with("`Parameter::replace_parts`"));
    let node = |ty| of(&format!(r#"!in.node<"n", {ty}, !in.ptr<!in.node<"n">>>"#));
    assert!(edited(&node("i16"), widen).ends_with("was given a different body before"));
    assert!(edited(&node("i8"), widen).contains("-> i32"));
    let error = edited(&of("vector<2xi16>"), |ir, module| {
        Replacer::new(ir.ctx()).types(|ty| (ty == Type::I16).then_some(Type::NONE)).run(ir, module)
    });
    assert_eq!(
        error,
        "'vector<2xi16>' cannot have its parts replaced: a vector cannot hold `none`"
    );
}

#[test]
fn deep_and_shared_parts_are_visited_once() {
    let (ctx, mut asked) = (Context::new(), 0);
    let tower = |ty| (0..100_000).fold(ty, |ty, _| Type::tuple(&ctx, &[ty, ty]));
    let rule = |ty| {
        asked += 1;
        (ty == Type::I16).then_some(Type::I32)
    };
    assert_eq!(Replacer::new(&ctx).types(rule).ty(tower(Type::I16)).unwrap(), tower(Type::I32));
    assert_eq!(asked, 100_001);
}

/// Renames the first symbol that is called `old`.
fn rename(ir: &mut Ir, module: OpId) -> Result {
    let [old, new] = ["old", "new"].map(|name| Name::new(ir.ctx(), name));
    let symbol = module.walk(ir).find(|op| op.symbol_name(ir) == Some(old)).unwrap();
    let (table, mut symbols) = (symbol.parent_op(ir).unwrap(), SymbolTables::new());
    symbols.rename(ir, symbol, new)?;
    assert_eq!([old, new].map(|name| symbols.lookup(ir, table, name)), [None, Some(symbol)]);
    Ok(())
}

#[test]
fn a_symbol_is_renamed_wherever_it_is_meant() {
    let text = r#"
        module @m attributes {x.own = @NNN} {
            func.func @NNN(%x: !in.ptr<i1, <@NNN>>) { func.call @NNN(%x) : (!in.ptr<i1, <@NNN>>) -> () return }
            "x.op"() ({ "x.op"() {a = [@NNN::@inner]} : () -> () loc(fused<@NNN>["a"]) }) : () -> ()
            module { func.func private @old()  "x.op"() {a = @old} : () -> () }
            "x.table"() ({ "x.op"() {sym_name = "old", a = @old} : () -> () }) : () -> ()
        }
        func.func private @old()
        "x.op"() {a = @m::@NNN, b = @old, c = @other::@old, d = @m} : () -> ()"#;
    let expected = edited(&text.replace("NNN", "new"), |_, _| Ok(()));
    assert_eq!(edited(&text.replace("NNN", "old"), rename), expected);
}

#[test]
fn a_renaming_that_cannot_be_whole_changes_nothing() {
    let with = |rest: &str| edited(&format!("func.func private @old() {rest}"), rename);
    assert!(with("func.func private @new()").ends_with("renamed to 'new', which is taken"));
    assert_eq!(
        with(r#""x.op"() {a = @old, b = #x.text<@old>} : () -> ()"#),
        "'x.op' op has @old in text that cannot be changed"
    );
}

/// The casts that are left of `casts`, which are written `%result = %input : from to type`, as their types.
fn reconciled(casts: &[&str], used: &str) -> Vec<String> {
    let casts = casts.iter().map(|cast| cast.replace('=', "= builtin.unrealized_conversion_cast"));
    let casts = casts.collect::<Vec<_>>().join("\n");
    let text = edited(&format!(r#"{used} {casts} %x = "x.op"() : () -> i1"#), |ir, module| {
        PassRegistry::new().pipeline("builtin.module(reconcile-unrealized-casts)")?.run(ir, module)
    });
    let types = |line: &str| Some(line.split_once(" : ")?.1.split_once(" loc")?.0.to_owned());
    text.lines().filter(|line| line.contains("_cast")).filter_map(types).collect()
}

#[test]
fn casts_that_undo_each_other_go_in_any_order() {
    let mut chain =
        ["%a = %x : i1 to i2", "%b = %a : i2 to i3", "%c = %b : i3 to i2", "%d = %c : i2 to i1"];
    for _ in 0..2 {
        assert_eq!(reconciled(&chain, r#""x.use"(%d) : (i1) -> ()"#), [""; 0]);
        assert_eq!(reconciled(&chain, r#""x.use"(%c) : (i2) -> ()"#), ["i1 to i2"]);
        chain.reverse();
    }
    let parts = |join| {
        let casts =
            ["%p:2 = %x : i1 to i2, i2", "%a = %p#0 : i2 to i3", "%b = %a : i3 to i2", join];
        reconciled(&casts, r#""x.use"(%y) : (i1) -> ()"#).len()
    };
    assert_eq!(parts("%y = %b, %p#1 : i2, i2 to i1"), 0);
    assert_eq!(parts("%y = %p#1, %b : i2, i2 to i1"), 2);
}

#[test]
fn a_circle_of_casts_stays_only_if_it_is_used() {
    let circle = ["%a = %b : i1 to i2", "%b = %a : i2 to i1", "%c = %c : i3 to i3"];
    assert_eq!(reconciled(&circle, ""), [""; 0]);
    assert_eq!(reconciled(&circle, r#""x.use"(%a, %c) : (i2, i3) -> ()"#).len(), 3);
}
