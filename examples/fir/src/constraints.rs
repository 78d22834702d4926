//! The sets of types that ops take.

use ods_runtime::prelude::*;

use crate::types::*;

/// An integer of any kind, or an index.
pub type AnyInt = (SignlessIntegerOrIndexLike, AnyInteger, IntType);
/// An address.
pub type AnyRef = (RefType, HeapType, PtrType, LlvmPtrType);
/// A descriptor of data.
pub type Descriptor = (BoxType, ClassType);
/// A descriptor of data, of a string or of a procedure.
pub type AnyBox = (Descriptor, BoxCharType, BoxProcType);
/// Where a variable is: at an address, or behind a descriptor.
pub type Variable = (RefType, HeapType, PtrType, Descriptor);
/// What an optional argument can be.
pub type MaybeAbsent = (AnyRef, AnyBox, FunctionType);
/// Extents, with or without origins.
pub type AnyShape = (ShapeType, ShapeShiftType);
/// Extents, origins, or both.
pub type AnyBounds = (ShapeType, ShapeShiftType, ShiftType);
/// A step into an array or a record.
pub type Component = (AnySignlessIntegerOrIndex, IntType, FieldType);
/// A step into an array or a record, or to a length parameter.
pub type Coordinate = (Component, LenType);
/// A value that has parts.
pub type Composite = (RecordType, ArrayType, CharType, Complex<AnyFloat>, AnyTuple);
