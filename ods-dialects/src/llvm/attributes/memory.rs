//! What is known of accesses to memory, and of which may alias.

use ods_runtime::prelude::*;
use ods_runtime::{Element, Replacements};

use super::{DistinctId, TbaaNode};

/// What may be done to some memory.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(width = 64)]
pub enum ModRefInfo {
    /// Nothing.
    #[case("none")]
    NoModRef,
    /// It may be read.
    #[case("read")]
    Ref,
    /// It may be written.
    #[case("write")]
    Mod,
    /// Both.
    #[case("readwrite")]
    ModRef,
}

/// What a function may do to each kind of memory.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.memory_effects", format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct LlvmMemoryEffects {
    /// To all that is not named below.
    pub other: ModRefInfo,
    /// To what its arguments point to.
    pub arg_mem: ModRefInfo,
    /// To what this module cannot reach.
    pub inaccessible_mem: ModRefInfo,
    /// To `errno`.
    pub errno_mem: ModRefInfo,
    /// To the first kind that the target defines.
    pub target_mem0: ModRefInfo,
    /// To the second.
    pub target_mem1: ModRefInfo,
}

/// One of LLVM's address spaces, as the memory space of another dialect's type.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.address_space", format = "`<` $number `>`")]
pub struct AddressSpace {
    /// Its number.
    pub number: u32,
}

/// Says that the memory at a pointer can be read.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.dereferenceable", format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct Dereferenceable {
    /// How much of it.
    pub bytes: u64,
    /// Whether the pointer may be null instead.
    #[param(optional)]
    pub may_be_null: bool,
}

/// A set of accesses, which a loop can declare to be parallel.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.access_group", alias = "access_group", format = "`<` struct(params) `>`")]
pub struct AccessGroup {
    /// What identifies it.
    #[param(DistinctId)]
    pub id: Attribute,
}

/// A family of [`AliasScope`]s.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.alias_scope_domain", alias = "alias_scope_domain")]
#[attr(format = "`<` struct(params) `>`")]
pub struct AliasScopeDomain {
    /// What identifies it.
    pub id: Attribute,
    /// Words for a reader.
    pub description: Option<Name>,
}

/// A set of accesses, which others can declare not to alias.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.alias_scope", alias = "alias_scope", format = "`<` struct(params) `>`")]
pub struct AliasScope {
    /// What identifies it.
    #[param(AnyAttrOf<(StrAttr, DistinctId)>)]
    pub id: Attribute,
    /// Its family.
    #[param(AliasScopeDomain)]
    pub domain: Attribute,
    /// Words for a reader.
    pub description: Option<Name>,
}

/// The root of a tree of types for alias analysis. Accesses under different roots may alias.
#[derive(Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.tbaa_root", alias = "tbaa_root", format = "(`<` struct(params)^ `>`)?")]
pub struct TbaaRoot {
    /// What identifies it.
    pub id: Option<Name>,
}

/// A type of the source language, for alias analysis.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.tbaa_type_desc", alias = "tbaa_type_desc", format = "`<` struct(params) `>`")]
pub struct TbaaTypeDescriptor {
    /// Its name.
    pub id: Name,
    /// The fields of a struct, or the parent of a scalar.
    pub members: TbaaMembers,
}

/// A member of a [`TbaaTypeDescriptor`].
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.tbaa_member", format = "`<` params `>`")]
pub struct TbaaMember {
    /// Its type.
    #[param(TbaaNode)]
    pub type_desc: Attribute,
    /// Where it starts, in bytes.
    pub offset: i64,
}

/// The members of a [`TbaaTypeDescriptor`], which are written in braces.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TbaaMembers(pub Vec<TbaaMember>);

impl Parameter for TbaaMembers {
    const SYNTAX: Syntax = Syntax::starts_with(&["{"]);

    fn parse(parser: &mut Parser) -> Result<Self> {
        let mut members = Vec::new();
        parser.delimited(Token::LBrace, Token::RBrace, |parser| {
            <TbaaMember as Parameter>::parse(parser).map(|member| members.push(member))
        })?;
        Ok(Self(members))
    }

    fn is_next(parser: &Parser) -> bool {
        parser.token() == Token::LBrace
    }

    fn print(&self, printer: &mut Printer) {
        printer.text("{");
        self.0.print(printer);
        printer.text("}");
    }

    fn for_each_part(&self, visit: &mut dyn FnMut(Element)) {
        self.0.for_each_part(visit);
    }

    fn replace_parts(&mut self, parts: &mut Replacements) {
        self.0.replace_parts(parts);
    }
}

/// Says through which types of the source language an access goes.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.tbaa_tag", alias = "tbaa_tag", format = "`<` struct(params) `>`")]
pub struct TbaaTag {
    /// The type of the whole object.
    #[param(TbaaTypeDescriptor)]
    pub base_type: Attribute,
    /// The type of the part that is accessed.
    #[param(TbaaTypeDescriptor)]
    pub access_type: Attribute,
    /// Where that part starts, in bytes.
    pub offset: i64,
    /// Whether it never changes.
    #[param(optional)]
    pub constant: bool,
}

/// Relaxes the memory model: accesses whose tags differ only in the suffix are not ordered.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.mmra_tag", alias = "mmra_tag", format = "`<` $prefix `` `:` `` $suffix `>`")]
pub struct MmraTag {
    /// The family of tags.
    pub prefix: Name,
    /// Which of them it is.
    pub suffix: Name,
}
