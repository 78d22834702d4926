//! Debug information: files, functions and blocks, and what is declared in them.

use ods_runtime::prelude::*;

use super::{
    DiExpression, DiFlags, DiNode, DiScope, DiSubroutineType, DiType, DistinctId, DwarfLanguage,
    DwarfTag,
};

/// A source file.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_file", alias = "di_file", format = "`<` $name `in` $directory `>`")]
pub struct DiFile {
    /// Its path.
    pub name: Name,
    /// The directory that the path starts from.
    pub directory: Name,
}

/// How much debug information is written.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(width = 64)]
#[non_exhaustive]
pub enum DiEmissionKind {
    /// Nothing.
    #[case("None")]
    None,
    /// Everything.
    #[case("Full")]
    Full,
    /// The line of each instruction.
    #[case("LineTablesOnly")]
    LineTablesOnly,
    /// The same, only as directives for the assembler.
    #[case("DebugDirectivesOnly")]
    DebugDirectivesOnly,
}

/// Which index of names is written.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cases(width = 64)]
#[non_exhaustive]
pub enum DiNameTableKind {
    /// That which is usual for the target.
    #[default]
    #[case("Default")]
    Default,
    /// That of GNU.
    #[case("GNU")]
    Gnu,
    /// No index.
    #[case("None")]
    None,
    /// That of Apple.
    #[case("Apple")]
    Apple,
}

/// What one run of a compiler translated.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_compile_unit", alias = "di_compile_unit")]
#[attr(format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct DiCompileUnit {
    /// What sets it apart from equal ones.
    #[param(DistinctId)]
    pub id: Attribute,
    /// The language.
    pub source_language: DwarfLanguage,
    /// The main file.
    #[param(DiFile)]
    pub file: Attribute,
    /// The compiler.
    pub producer: Option<Name>,
    /// Whether the code is optimized.
    pub is_optimized: bool,
    /// How much is written.
    pub emission_kind: DiEmissionKind,
    /// Which index is written.
    #[param(optional)]
    pub name_table_kind: DiNameTableKind,
    /// The file that holds the information, if the object file does not.
    pub split_debug_filename: Option<Name>,
}

/// The properties of a [`DiSubprogram`].
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cases(flags(
    VIRTUAL("Virtual") = 1,
    PURE_VIRTUAL("PureVirtual") = 1 << 1,
    LOCAL_TO_UNIT("LocalToUnit") = 1 << 2,
    DEFINITION("Definition") = 1 << 3,
    OPTIMIZED("Optimized") = 1 << 4,
    PURE("Pure") = 1 << 5,
    ELEMENTAL("Elemental") = 1 << 6,
    RECURSIVE("Recursive") = 1 << 7,
    MAIN_SUBPROGRAM("MainSubprogram") = 1 << 8,
    DELETED("Deleted") = 1 << 9,
    OBJC_DIRECT("ObjCDirect") = 1 << 11
))]
pub struct DiSubprogramFlags(u32);

/// A function.
#[derive(Attr, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_subprogram", alias = "di_subprogram")]
#[attr(format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct DiSubprogram {
    /// What identifies it, if it contains itself.
    #[param(DistinctId)]
    pub rec_id: Option<Attribute>,
    /// Whether this only stands for the one around it that has the same `rec_id`.
    #[param(optional)]
    pub is_rec_self: bool,
    /// What sets a definition apart from equal ones.
    #[param(DistinctId)]
    pub id: Option<Attribute>,
    /// The unit that defines it.
    #[param(DiCompileUnit)]
    pub compile_unit: Option<Attribute>,
    /// What it is declared in.
    #[param(DiScope)]
    pub scope: Option<Attribute>,
    /// Its name in the source.
    pub name: Option<Name>,
    /// Its name for the linker.
    pub linkage_name: Option<Name>,
    /// The file that declares it.
    #[param(DiFile)]
    pub file: Option<Attribute>,
    /// The line that declares it.
    #[param(optional)]
    pub line: u32,
    /// The line on which its body starts.
    #[param(optional)]
    pub scope_line: u32,
    /// Its properties.
    #[param(QuotedFlags<DiSubprogramFlags>, optional)]
    pub subprogram_flags: DiSubprogramFlags,
    /// Its type.
    #[param(DiSubroutineType, rename = "type")]
    pub ty: Option<Attribute>,
    /// What is described even if no code is left of it.
    #[param(DiNode, optional)]
    pub retained_nodes: Vec<Attribute>,
    /// Its annotations.
    #[param(DiNode, optional)]
    pub annotations: Vec<Attribute>,
}

/// A block of statements.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_lexical_block", alias = "di_lexical_block")]
#[attr(format = "`<` struct(params) `>`")]
pub struct DiLexicalBlock {
    /// What it lies in.
    #[param(DiScope)]
    pub scope: Attribute,
    /// Its file.
    #[param(DiFile)]
    pub file: Option<Attribute>,
    /// The line on which it starts.
    #[param(optional)]
    pub line: u32,
    /// The column at which it starts.
    #[param(optional)]
    pub column: u32,
}

/// A part of a block that is in another file, or that shares its line with other parts.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_lexical_block_file", alias = "di_lexical_block_file")]
#[attr(format = "`<` struct(params) `>`")]
pub struct DiLexicalBlockFile {
    /// What it lies in.
    #[param(DiScope)]
    pub scope: Attribute,
    /// Its file.
    #[param(DiFile)]
    pub file: Option<Attribute>,
    /// What sets it apart from the others on its line.
    pub discriminator: u32,
}

/// A module of the source language.
#[derive(Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_module", alias = "di_module")]
#[attr(format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct DiModule {
    /// The file that declares it.
    #[param(DiFile)]
    pub file: Option<Attribute>,
    /// What it is declared in.
    #[param(DiScope)]
    pub scope: Option<Attribute>,
    /// Its name in the source.
    pub name: Option<Name>,
    /// The macros that it was built with.
    pub config_macros: Option<Name>,
    /// Where it was found.
    pub include_path: Option<Name>,
    /// The file of notes on its interface.
    pub apinotes: Option<Name>,
    /// The line that declares it.
    #[param(optional)]
    pub line: u32,
    /// Whether it is defined elsewhere.
    #[param(optional)]
    pub is_decl: bool,
}

/// A namespace.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_namespace", alias = "di_namespace")]
#[attr(format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct DiNamespace {
    /// Its name in the source.
    pub name: Option<Name>,
    /// What it is declared in.
    #[param(DiScope)]
    pub scope: Option<Attribute>,
    /// Whether its names are seen in the scope around it too.
    pub export_symbols: bool,
}

/// A common block of Fortran.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_common_block", alias = "di_common_block", format = "`<` struct(params) `>`")]
pub struct DiCommonBlock {
    /// What it is declared in.
    #[param(DiScope)]
    pub scope: Attribute,
    /// The variable that stands for it.
    #[param(DiGlobalVariable)]
    pub decl: Option<Attribute>,
    /// Its name in the source.
    pub name: Name,
    /// The file that declares it.
    #[param(DiFile)]
    pub file: Option<Attribute>,
    /// The line that declares it.
    #[param(optional)]
    pub line: u32,
}

/// A variable or an argument of a function.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_local_variable", alias = "di_local_variable")]
#[attr(format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct DiLocalVariable {
    /// What it is declared in.
    #[param(DiScope)]
    pub scope: Attribute,
    /// Its name in the source.
    pub name: Option<Name>,
    /// The file that declares it.
    #[param(DiFile)]
    pub file: Option<Attribute>,
    /// The line that declares it.
    #[param(optional)]
    pub line: u32,
    /// Which argument it is, from 1; or else 0.
    #[param(optional)]
    pub arg: u32,
    /// Its alignment.
    #[param(optional)]
    pub align_in_bits: u32,
    /// Its type.
    #[param(DiType, rename = "type")]
    pub ty: Option<Attribute>,
    /// Its properties.
    #[param(optional)]
    pub flags: DiFlags,
}

/// A global variable.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_global_variable", alias = "di_global_variable")]
#[attr(format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct DiGlobalVariable {
    /// What it is declared in.
    #[param(DiScope)]
    pub scope: Option<Attribute>,
    /// Its name in the source.
    pub name: Option<Name>,
    /// Its name for the linker.
    pub linkage_name: Option<Name>,
    /// The file that declares it.
    #[param(DiFile)]
    pub file: Attribute,
    /// The line that declares it.
    pub line: u32,
    /// Its type.
    #[param(DiType, rename = "type")]
    pub ty: Attribute,
    /// Whether other units cannot see it.
    #[param(optional)]
    pub is_local_to_unit: bool,
    /// Whether this unit defines it.
    #[param(optional)]
    pub is_defined: bool,
    /// Its alignment.
    #[param(optional)]
    pub align_in_bits: u32,
}

/// Ties a variable of the source to the global that holds it.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_global_variable_expression", alias = "di_global_variable_expression")]
#[attr(format = "`<` struct(params) `>`")]
pub struct DiGlobalVariableExpression {
    /// The variable.
    #[param(DiGlobalVariable)]
    pub var: Attribute,
    /// How to find it from the address of the global.
    #[param(DiExpression)]
    pub expr: Option<Attribute>,
}

/// A label in a function.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_label", alias = "di_label", format = "`<` struct(params) `>`")]
pub struct DiLabel {
    /// What it is declared in.
    #[param(DiScope)]
    pub scope: Attribute,
    /// Its name in the source.
    pub name: Option<Name>,
    /// The file that declares it.
    #[param(DiFile)]
    pub file: Option<Attribute>,
    /// The line that declares it.
    #[param(optional)]
    pub line: u32,
}

/// Brings a module or a declaration into a scope.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_imported_entity", alias = "di_imported_entity")]
#[attr(format = "`<` struct(params) `>`")]
pub struct DiImportedEntity {
    /// Which kind it is.
    #[param(optional)]
    pub tag: DwarfTag,
    /// Where it is brought to.
    #[param(DiScope)]
    pub scope: Attribute,
    /// What is brought there.
    #[param(DiNode)]
    pub entity: Attribute,
    /// The file that declares it.
    #[param(DiFile)]
    pub file: Option<Attribute>,
    /// The line that declares it.
    #[param(optional)]
    pub line: u32,
    /// The name that it has there.
    pub name: Option<Name>,
    /// The members that are renamed.
    #[param(DiNode, optional)]
    pub elements: Vec<Attribute>,
}

/// A note that the source puts on a declaration.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_annotation", format = "`<` struct(params) `>`")]
pub struct DiAnnotation {
    /// Its kind.
    pub name: Name,
    /// Its text.
    pub value: Name,
}
