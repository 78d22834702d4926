//! The attributes that MLIR does not store as text: most debug information, and the hints on loops.

use ods_runtime::bytecode::{BytecodeDialect, Encode, Encoding, Reader, Writer};
use ods_runtime::prelude::*;

use super::*;

/// How a field of type `T` is stored.
trait Form<T> {
    fn write(value: &T, writer: &mut Writer);
    fn read(reader: &mut Reader) -> Result<T>;

    fn fits(_: &T) -> bool {
        true
    }
}

/// As its own [`Encode`] says.
struct Plain;

impl<T: Encode> Form<T> for Plain {
    fn write(value: &T, writer: &mut Writer) {
        writer.write(value);
    }

    fn read(reader: &mut Reader) -> Result<T> {
        reader.read()
    }
}

/// As an optional string attribute.
struct Text;

impl Form<Option<Name>> for Text {
    fn write(value: &Option<Name>, writer: &mut Writer) {
        writer.write(&value.map(|text| Attribute::from_name(writer.ctx(), text)));
    }

    fn read(reader: &mut Reader) -> Result<Option<Name>> {
        let text = reader.read::<Option<Attribute>>()?.map(|text| match text.kind(reader.ctx()) {
            AttrKind::String(text, _) => Ok(*text),
            _ => Err(reader.error("expected a string attribute")),
        });
        text.transpose()
    }
}

/// Not at all, so the attribute is stored as text if the field is set.
struct Missing;

impl Form<Option<Name>> for Missing {
    fn write(_: &Option<Name>, _: &mut Writer) {}

    fn read(_: &mut Reader) -> Result<Option<Name>> {
        Ok(None)
    }

    fn fits(value: &Option<Name>) -> bool {
        value.is_none()
    }
}

/// As the number of an enum's case, or of one of DWARF's constants.
struct Number;

macro_rules! numbers {
    ($($($name:ident),+: $to:ident, $from:expr;)*) => {$($(
        impl Form<$name> for Number {
            fn write(value: &$name, writer: &mut Writer) {
                writer.write(&value.$to());
            }

            fn read(reader: &mut Reader) -> Result<$name> {
                type This = $name;
                $from(reader.read()?).ok_or_else(|| reader.error(concat!("no `", stringify!($name), "` has this number")))
            }
        }
    )+)*};
}

numbers! {
    DiSubprogramFlags, DiEmissionKind, DiNameTableKind: to_bits, This::from_bits;
    DwarfTag, DwarfEncoding, DwarfConvention: number, |number| if number == 0 { Some(This::default()) } else { This::new(number) };
    DwarfLanguage, DwarfOperation: number, This::new;
}

/// The lowest bit says whether there is one.
impl Form<Option<u32>> for Number {
    fn write(value: &Option<u32>, writer: &mut Writer) {
        writer.write(&value.map_or(0, |number| u64::from(number) << 1 | 1));
    }

    fn read(reader: &mut Reader) -> Result<Option<u32>> {
        let bits: u64 = reader.read()?;
        (bits & 1 == 1)
            .then(|| u32::try_from(bits >> 1).map_err(|_| reader.error("a number is too great")))
            .transpose()
    }
}

/// As an optional list, which is absent if it is empty. An attribute in it is stored as an optional one.
struct List;

impl Form<Vec<u64>> for List {
    fn write(value: &Vec<u64>, writer: &mut Writer) {
        writer.write(&(!value.is_empty()).then(|| value.clone()));
    }

    fn read(reader: &mut Reader) -> Result<Vec<u64>> {
        reader.read().map(Option::unwrap_or_default)
    }
}

impl Form<Vec<Attribute>> for List {
    fn write(value: &Vec<Attribute>, writer: &mut Writer) {
        writer.write(&(!value.is_empty()).then(|| Vec::from_iter(value.iter().copied().map(Some))));
    }

    fn read(reader: &mut Reader) -> Result<Vec<Attribute>> {
        let items = reader.read::<Option<Vec<Option<Attribute>>>>()?.unwrap_or_default();
        items.into_iter().collect::<Option<_>>().ok_or_else(|| reader.error("a list has a gap"))
    }
}

impl Form<Vec<DiExpressionElem>> for List {
    fn write(value: &Vec<DiExpressionElem>, writer: &mut Writer) {
        let steps =
            Vec::from_iter(value.iter().map(|step| DiExpressionElem::build(writer.ctx(), step)));
        Self::write(&steps, writer);
    }

    fn read(reader: &mut Reader) -> Result<Vec<DiExpressionElem>> {
        let steps: Vec<Attribute> = Self::read(reader)?;
        let steps = steps.iter().map(|step| step.get(reader.ctx()).cloned()).collect::<Option<_>>();
        steps.ok_or_else(|| reader.error("expected the steps of an expression"))
    }
}

/// Gives each attribute its code and the order of its fields.
macro_rules! encodings {
    (@form) => { Plain };
    (@form $form:ident) => { $form };
    ($($code:literal $name:ident { $($field:ident $(: $form:ident)?),* })*) => {
        $(impl Encode for $name {
            fn write(&self, writer: &mut Writer) {
                $(<encodings!(@form $($form)?)>::write(&self.$field, writer);)*
            }

            fn read(reader: &mut Reader) -> Result<Self> {
                Ok(Self { $($field: <encodings!(@form $($form)?)>::read(reader)?),* })
            }

            fn fits(&self) -> bool {
                $(<encodings!(@form $($form)?)>::fits(&self.$field))&&*
            }
        })*

        impl BytecodeDialect for LlvmDialect {
            fn encodings(&self) -> &'static [Encoding] {
                const { &[$(Encoding::attribute::<$name>($code)),*] }
            }
        }
    };
}

encodings! {
    0 DiBasicType { tag: Number, name, size_in_bits, encoding: Number }
    1 DiCompileUnit {
        id, source_language: Number, file, producer: Text, is_optimized, emission_kind: Number, name_table_kind: Number,
        split_debug_filename: Missing
    }
    2 DiCompositeType {
        rec_id, is_rec_self, tag: Number, name: Text, file, line, scope, base_type, flags, size_in_bits,
        align_in_bits, data_location, rank, allocated, associated, elements: List
    }
    3 DiDerivedType {
        tag: Number, name: Text, base_type, size_in_bits, align_in_bits, offset_in_bits, dwarf_address_space: Number, extra_data
    }
    4 DiExpressionElem { opcode: Number, arguments: List }
    5 DiExpression { operations: List }
    6 DiFile { name, directory }
    7 DiGlobalVariable { scope, name: Text, linkage_name: Text, file, line, ty, is_local_to_unit, is_defined, align_in_bits }
    8 DiGlobalVariableExpression { var, expr }
    9 DiImportedEntity { tag: Number, scope, entity, file, line, name: Text, elements: List }
    10 DiLabel { scope, name: Text, file, line }
    11 DiLexicalBlock { scope, file, line, column }
    12 DiLexicalBlockFile { scope, file, discriminator }
    13 DiLocalVariable { scope, name: Text, file, line, arg, align_in_bits, ty, flags }
    14 DiNamespace { name: Text, scope, export_symbols }
    15 DiSubprogram {
        rec_id, is_rec_self, id, compile_unit, scope, name: Text, linkage_name: Text, file, line, scope_line,
        subprogram_flags: Number, ty, retained_nodes: List, annotations: List
    }
    16 DiSubrange { count, lower_bound, upper_bound, stride }
    17 DiSubroutineType { calling_convention: Number, types: List }
    18 LoopAnnotation {
        disable_nonforced, vectorize, interleave, unroll, unroll_and_jam, licm, distribute, pipeline, peeled, unswitch,
        must_progress, is_vectorized, start_loc, end_loc, parallel_accesses: List
    }
}
