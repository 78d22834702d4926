//! Debug information: the types of the source language.

use ods_runtime::prelude::*;

use super::{
    DiExpression, DiFile, DiFlags, DiNode, DiScope, DiType, DiVariable, DistinctId,
    DwarfConvention, DwarfEncoding, DwarfTag,
};

/// No type, as for the result of a function that gives nothing.
#[derive(Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_null_type", alias = "di_null_type")]
pub struct DiNullType;

/// A type without parts, such as an integer.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_basic_type", alias = "di_basic_type")]
#[attr(format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct DiBasicType {
    /// Which kind it is.
    #[param(optional)]
    pub tag: DwarfTag,
    /// Its name in the source.
    pub name: Name,
    /// Its size.
    #[param(optional)]
    pub size_in_bits: u64,
    /// What its bits mean.
    #[param(optional)]
    pub encoding: DwarfEncoding,
}

/// A type that is made from one other, such as a pointer; or a member of a composite type.
#[derive(Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_derived_type", alias = "di_derived_type")]
#[attr(format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct DiDerivedType {
    /// Which kind it is.
    #[param(optional)]
    pub tag: DwarfTag,
    /// Its name in the source.
    pub name: Option<Name>,
    /// The type that it is made from.
    #[param(DiType)]
    pub base_type: Option<Attribute>,
    /// Its size.
    #[param(optional)]
    pub size_in_bits: u64,
    /// Its alignment.
    #[param(optional)]
    pub align_in_bits: u32,
    /// Where a member starts.
    #[param(optional)]
    pub offset_in_bits: u64,
    /// The address space of a pointer.
    pub dwarf_address_space: Option<u32>,
    /// What else its kind needs, such as the class of a pointer to a member.
    #[param(DiNode)]
    pub extra_data: Option<Attribute>,
}

/// A struct, a union, an enum or an array.
#[derive(Attr, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_composite_type", alias = "di_composite_type")]
#[attr(format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct DiCompositeType {
    /// What identifies it, if it contains itself.
    #[param(DistinctId)]
    pub rec_id: Option<Attribute>,
    /// Whether this only stands for the one around it that has the same `rec_id`.
    #[param(optional)]
    pub is_rec_self: bool,
    /// Which kind it is.
    #[param(optional)]
    pub tag: DwarfTag,
    /// Its name in the source.
    pub name: Option<Name>,
    /// The file that declares it.
    #[param(DiFile)]
    pub file: Option<Attribute>,
    /// The line that declares it.
    #[param(optional)]
    pub line: u32,
    /// What it is declared in.
    #[param(DiScope)]
    pub scope: Option<Attribute>,
    /// The type of an array's elements, or of an enum's values.
    #[param(DiType)]
    pub base_type: Option<Attribute>,
    /// Its properties.
    #[param(optional)]
    pub flags: DiFlags,
    /// Its size.
    #[param(optional)]
    pub size_in_bits: u64,
    /// Its alignment.
    #[param(optional)]
    pub align_in_bits: u64,
    /// How to find the elements from an array's descriptor.
    #[param(DiExpression)]
    pub data_location: Option<Attribute>,
    /// How to find the number of dimensions.
    #[param(DiExpression)]
    pub rank: Option<Attribute>,
    /// How to tell whether the array is allocated.
    #[param(DiExpression)]
    pub allocated: Option<Attribute>,
    /// How to tell whether the pointer has a target.
    #[param(DiExpression)]
    pub associated: Option<Attribute>,
    /// Its members, or its dimensions.
    #[param(DiNode, optional)]
    pub elements: Vec<Attribute>,
}

/// A string, such as Fortran's.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_string_type", alias = "di_string_type")]
#[attr(format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct DiStringType {
    /// Which kind it is.
    #[param(optional)]
    pub tag: DwarfTag,
    /// Its name in the source.
    pub name: Name,
    /// Its size.
    #[param(optional)]
    pub size_in_bits: u64,
    /// Its alignment.
    #[param(optional)]
    pub align_in_bits: u32,
    /// The variable that holds its length.
    #[param(DiVariable)]
    pub string_length: Option<Attribute>,
    /// How to find its length.
    #[param(DiExpression)]
    pub string_length_exp: Option<Attribute>,
    /// How to find its characters.
    #[param(DiExpression)]
    pub string_location_exp: Option<Attribute>,
    /// What the bits of a character mean.
    #[param(optional)]
    pub encoding: DwarfEncoding,
}

/// The type of a function.
#[derive(Attr, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_subroutine_type", alias = "di_subroutine_type")]
#[attr(format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct DiSubroutineType {
    /// How it is called.
    #[param(optional)]
    pub calling_convention: DwarfConvention,
    /// The type of its result, and then those of its arguments.
    #[param(DiType, optional)]
    pub types: Vec<Attribute>,
}

/// One dimension of an array. Each bound is a number, a variable or an expression.
#[derive(Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_subrange", format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct DiSubrange {
    /// The number of elements.
    pub count: Option<Attribute>,
    /// The first index.
    pub lower_bound: Option<Attribute>,
    /// The last index.
    pub upper_bound: Option<Attribute>,
    /// The distance between elements.
    pub stride: Option<Attribute>,
}

/// Every dimension of an array whose rank is known only when the program runs.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_generic_subrange")]
#[attr(format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct DiGenericSubrange {
    /// The number of elements.
    pub count: Option<Attribute>,
    /// The first index.
    pub lower_bound: Attribute,
    /// The last index.
    pub upper_bound: Option<Attribute>,
    /// The distance between elements.
    pub stride: Attribute,
}
