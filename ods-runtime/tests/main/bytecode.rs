//! Bytecode: what is written reads back, stored files still read, and damaged ones are refused.

use ods_runtime::bytecode::{
    BytecodeDialect, Encode, Encoding, Reader, VERSION, WriteOptions, Writer,
};
use ods_runtime::prelude::*;

define_ops! {
    op Mix("kit.mix") {
        operands(a: Variadic<AnyType>, b: Optional<AnyType>, c: Variadic<AnyType>, d: Variadic<AnyType>);
        attributes(size: I64Attr, label: Optional<StrAttr>, fast: UnitAttr);
    }
    op Keep("kit.keep") {
        properties(
            count: I32Prop, flag: BoolProp, unit: UnitProp, text: StringProp, side: EnumProp<Side>,
            list: ArrayProp<StringProp>, maybe: OptionalProp<I64Prop>, words: IntArrayProp<I32Prop>,
        );
    }
}

#[derive(Enum, Encode, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Side {
    Left,
    Right,
}

#[derive(Type, Encode, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "kit.box", format = "`<` $held `,` $side `,` $name `>`")]
struct Boxed {
    held: Type,
    side: Side,
    name: String,
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "kit.length", format = "`<` $value `>`")]
struct Length(i64);

/// Version 1 counted in tens.
impl Encode for Length {
    fn write(&self, writer: &mut Writer) {
        writer.write(&self.0);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        Ok(Self(reader.read::<i64>()?.saturating_mul(if reader.dialect_version() == [1] {
            10
        } else {
            1
        })))
    }
}

#[derive(Dialect)]
#[dialect(name = "kit", ops(Mix, Keep), types(Boxed), attrs(Length), interfaces(BytecodeDialect))]
struct Kit;

impl BytecodeDialect for Kit {
    fn encodings(&self) -> &'static [Encoding] {
        const { &[Encoding::ty::<Boxed>(0), Encoding::attribute::<Length>(0)] }
    }

    fn version(&self) -> &'static [u64] {
        &[2]
    }

    fn upgrade(&self, ir: &mut Ir, module: OpId, from: &[u64]) -> Result {
        if from == [1] {
            module.set_attr(ir, "kit.upgraded", Attribute::UNIT);
        }
        Ok(())
    }
}

const TEXT: &str = include_str!("bytecode/sample.mlir");
const PROPERTIES: &str = r#""kit.keep"() <{count = -3 : i32, flag = true, unit, text = "t", side = 1 : i32, list = ["a", "b"],
    maybe = [7], words = array<i32: -1, 2>}> : () -> ()  "far.op"() <{a = 1}> : () -> ()"#;

fn context() -> Context {
    let mut ctx = Context::new();
    ctx.allow_unregistered_dialects(true).register::<Kit>();
    ctx
}

fn read_in(ctx: &Context, bytes: &[u8]) -> Result<String> {
    let mut ir = Ir::new(ctx);
    Ok(ir.read(bytes)?.print_with(&ir, PrintOptions::new().generic(true).locations(true)))
}

fn read(bytes: &[u8]) -> Result<String> {
    read_in(&context(), bytes)
}

fn bytes_of(module: OpId, ir: &Ir, version: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    module.write_bytecode(ir, WriteOptions::new().version(version), &mut bytes).unwrap();
    bytes
}

fn written(text: &str, version: u64) -> Vec<u8> {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    bytes_of(ir.parse(text).unwrap(), &ir, version)
}

#[test]
fn every_version_reads_back() {
    let plain = r#"%x = "far.op"(%x) {a = 1} : (i32) -> i32"#;
    assert_eq!(read(&written(plain, 0)).unwrap(), read(plain.as_bytes()).unwrap());
    for version in 1..=VERSION {
        assert_eq!(
            read(&written(TEXT, version)).unwrap(),
            read(TEXT.as_bytes()).unwrap(),
            "{version}"
        );
    }
    for version in [5, 6] {
        assert_eq!(
            read(&written(PROPERTIES, version)).unwrap(),
            read(PROPERTIES.as_bytes()).unwrap()
        );
    }
}

/// These files are what users may have stored. Never write them again; a new version gets a new one.
#[test]
fn stored_files_still_read() {
    for version in 0..=VERSION {
        let path =
            format!("{}/tests/main/bytecode/version-{version}.mlirbc", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(
            read(&std::fs::read(path).unwrap()).unwrap(),
            read(TEXT.as_bytes()).unwrap(),
            "{version}"
        );
    }
}

#[test]
fn an_old_version_warns_of_what_it_loses() {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(PROPERTIES).unwrap();
    let warnings = ctx.capture_diagnostics(|| bytes_of(module, &ir, 4)).1;
    assert_eq!(warnings.len(), 9);
    assert_eq!(warnings[8].message, "'far.op' loses its properties in version 4 of the bytecode");
}

#[test]
fn the_order_of_uses_is_kept() {
    let uses = |ir: &Ir, module: OpId| {
        let ops = Vec::from_iter(module.walk(ir));
        let arguments = ops
            .iter()
            .flat_map(|op| op.regions(ir))
            .flat_map(|region| region.blocks(ir))
            .flat_map(|block| block.arguments(ir));
        let values = ops.iter().flat_map(|op| op.results(ir)).chain(arguments);
        let place = |one: ods_runtime::Use| (ops.iter().position(|op| *op == one.op), one.index);
        Vec::from_iter(values.map(|value| Vec::from_iter(value.uses(ir).map(place))))
    };
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(TEXT).unwrap();
    // Each round moves the uses of one more op to the front of their lists.
    for op in Vec::from_iter(module.walk(&ir)).into_iter().rev() {
        let again = ir.read(&bytes_of(module, &ir, VERSION)[..]).unwrap();
        assert_eq!(uses(&ir, again), uses(&ir, module));
        let operands = op.operands(&ir).to_vec();
        op.set_operands(&mut ir, &[]);
        op.set_operands(&mut ir, &operands);
    }
}

#[test]
fn blobs_are_aligned_in_the_file() {
    let bytes = written(TEXT, VERSION);
    assert_eq!(bytes.windows(4).position(|four| four == [0xDE, 0xAD, 0xBE, 0xEF]).unwrap() % 64, 0);
}

/// `bytes`, with another version for the dialect, which is the one section of a single byte that has the id 7.
fn with_dialect_version(mut bytes: Vec<u8>, version: u8) -> Vec<u8> {
    let at = bytes.windows(3).position(|three| three == [7, 3, 5]).unwrap();
    bytes[at + 2] = version << 1 | 1;
    bytes
}

#[test]
fn an_older_dialect_is_upgraded_and_a_newer_one_refused() {
    let bytes = written("module attributes {kit.length = #kit.length<4>} {}", VERSION);
    assert!(
        read(&with_dialect_version(bytes.clone(), 1))
            .unwrap()
            .contains("#kit.length<40>, kit.upgraded")
    );
    let error = read(&with_dialect_version(bytes, 3)).unwrap_err().to_string();
    assert!(error.contains("the dialect 'kit' has version 3 in this file, and 2 here"), "{error}");
}

#[test]
fn what_is_not_known_is_refused_by_name() {
    let mut newer = written("", VERSION);
    newer[4] += 2;
    assert!(
        read(&newer)
            .unwrap_err()
            .to_string()
            .contains("version 7 of the bytecode, written by 'ods ")
    );
    let mut ctx = Context::new();
    ctx.allow_unregistered_dialects(true);
    let refusal = |text| read_in(&ctx, &written(text, VERSION)).unwrap_err().to_string();
    assert!(refusal(PROPERTIES).contains("the properties of 'kit.keep'"));
    assert!(
        refusal("module attributes {kit.length = #kit.length<4>} {}")
            .contains("the dialect 'kit' has encoded an attribute")
    );
}

#[test]
fn damage_is_refused_with_its_offset_or_read() {
    let whole = written(&format!("{PROPERTIES} {TEXT}"), VERSION);
    for at in 4..whole.len() {
        assert!(read(&whole[..at]).unwrap_err().to_string().contains("at byte "), "{at}");
        for byte in [0, 0xFF, whole[at].wrapping_add(2)] {
            let mut damaged = whole.clone();
            damaged[at] = byte;
            let ctx = context();
            ctx.add_diagnostic_handler(|_, _| true);
            drop(read_in(&ctx, &damaged));
        }
    }
}

#[test]
fn the_limits_of_text_hold() {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse("").unwrap();
    for (levels, width, message) in
        [(5000, 1, "nests past the limit"), (60, 2, "would grow past the limit")]
    {
        let nest = (0..levels)
            .fold(Attribute::UNIT, |inner, _| Attribute::array(&ctx, &vec![inner; width]));
        module.set_attr(&mut ir, "far.nest", nest);
        let error = read(&bytes_of(module, &ir, VERSION)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let deepest = r#""far.op"() ({"#.repeat(2048) + &"}) : () -> ()".repeat(2048);
    let deep = ir.read(&written(&deepest, VERSION)[..]).unwrap();
    let outer = ir.parse(r#""far.op"() ({ ^bb0: }) : () -> ()"#).unwrap();
    let inside = outer.walk(&ir).last().unwrap().regions(&ir)[0].entry(&ir).unwrap();
    deep.move_to(&mut ir, InsertPoint::End(inside));
    assert!(
        read(&bytes_of(outer, &ir, VERSION))
            .unwrap_err()
            .to_string()
            .contains("more than 2048 deep")
    );
}

#[test]
fn a_dialect_with_a_version_is_not_written_without_it() {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let error = ir
        .parse(TEXT)
        .unwrap()
        .write_bytecode(&ir, WriteOptions::new().version(0), Vec::new())
        .unwrap_err();
    assert!(error.to_string().contains("no place for the version of the dialect 'kit'"), "{error}");
}

#[test]
fn names_that_would_not_print_are_refused() {
    for (name, other, message) in [
        (&b"tool\0"[..], &b"to l\0"[..], "must be a keyword"),
        (b"absent\0", b"absenu\0", "same key"),
    ] {
        let mut bytes = written(&TEXT.replace("blob", "absenu"), VERSION);
        let at = bytes.windows(name.len()).position(|found| found == name).unwrap();
        bytes[at..][..name.len()].copy_from_slice(other);
        assert!(read(&bytes).unwrap_err().to_string().contains(message), "{message}");
    }
}

#[test]
fn what_is_shared_counts_each_time_that_it_costs() {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse("").unwrap();
    let (file, tall) = (
        Name::new(&ctx, &"f".repeat(100_000)),
        Type::tensor(&ctx, &[1; 12_000], Type::I32).unwrap(),
    );
    let places = Vec::from_iter((0..2000).map(|line| Location::file(&ctx, file, line, 1)));
    let splats = Vec::from_iter(
        (0..2000).map(|number| Attribute::dense_integers(&ctx, tall, &[number]).unwrap()),
    );
    for location in [
        Location::fused(&ctx, &places, None),
        Location::fused(&ctx, &[], Some(Attribute::array(&ctx, &splats))),
    ] {
        module.set_location(&mut ir, location);
        assert!(
            read(&bytes_of(module, &ir, VERSION))
                .unwrap_err()
                .to_string()
                .contains("would grow past the limit")
        );
    }
}
