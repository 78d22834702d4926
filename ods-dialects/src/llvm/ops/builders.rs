//! Builders that work out types and attributes from what they are given.

use ods_runtime::prelude::*;

use super::aggregates::part_type;
use super::function::types_of;
use super::globals::bytes_type;
use super::{
    AddressOf, Alloca, Call, CallHandle, Constant, ExtractValue, Func, FuncHandle, GetElementPtr,
    GetElementPtrHandle, Global, GlobalHandle, InsertValue, Poison, Return,
};
use crate::llvm::{Linkage, Pointer, Signature, UnnamedAddr, VoidType};

impl Constant {
    /// Builds an integer constant.
    ///
    /// # Panics
    /// If `ty` is no integer type.
    pub fn integer(builder: &mut Builder, ty: Type, value: i64) -> Value {
        Self::build(builder, Attribute::integer(builder.ctx(), ty, value), ty).res(builder)
    }

    /// Builds the float constant nearest to `value`.
    ///
    /// # Panics
    /// If `ty` is no float type.
    pub fn float(builder: &mut Builder, ty: Type, value: f64) -> Value {
        Self::build(builder, Attribute::float(builder.ctx(), ty, value), ty).res(builder)
    }
}

impl Func {
    /// Builds a function with its body. `body` gets the arguments, and returns the result if there is one. It may add
    /// blocks; the `llvm.return` goes where it leaves the builder.
    ///
    /// # Errors
    /// If a function cannot have these types. Nothing is built then.
    pub fn build_with(
        builder: &mut Builder,
        name: &str,
        inputs: &[Type],
        body: impl FnOnce(&mut Builder, &[Value]) -> Option<Value>,
    ) -> Result<FuncHandle> {
        let ctx = builder.ctx();
        let returning =
            |result| Signature { result, params: inputs.to_vec(), variadic: false }.intern(ctx);
        let void = VoidType.intern(ctx)?;
        let function = Self::build(builder, name, returning(void)?);
        let result = builder.fill(function.body(builder), inputs, |inside, arguments| {
            let result = body(inside, arguments);
            Return::build(inside, result);
            result.map_or(void, |result| result.ty(inside))
        });
        let ty = returning(result).inspect_err(|_| builder.erase(*function))?;
        Ok(function.set_function_type(builder, ty))
    }

    /// The function `name` of the symbol table `table`. If there is none, this adds a declaration at its end.
    ///
    /// # Errors
    /// If `table` is no symbol table, `signature` is not valid, or the name belongs to anything but a function of
    /// that type.
    pub fn declare(
        ir: &mut Ir,
        table: OpId,
        name: &str,
        signature: Signature,
    ) -> Result<FuncHandle> {
        let ty = signature.intern(ir.ctx())?;
        crate::symbols::declare_function(ir, table, name, ty, |builder| {
            Self::build(builder, name, ty)
        })
    }
}

impl FuncHandle {
    /// Gives a declaration a body: an empty block with the arguments of its type.
    pub fn add_entry_block(self, ir: &mut Ir) -> Block {
        let inputs = self.signature(ir).0;
        self.body(ir).add_block(ir, inputs)
    }

    /// Builds the function's address.
    pub fn address(self, builder: &mut Builder) -> Value {
        AddressOf::build(builder, self.sym_name(builder), Pointer::of(builder.ctx(), 0))
            .res(builder)
    }
}

impl Call {
    /// Builds a call of `function`, with its result type, its calling convention, and its type if that is variadic.
    pub fn direct(builder: &mut Builder, function: FuncHandle, arguments: &[Value]) -> CallHandle {
        let (name, convention) = (function.sym_name(builder), function.convention(builder));
        let call = Self::of_type(builder, function.function_type(builder), arguments);
        call.set_callee(builder, Some(name)).set_convention(builder, convention)
    }

    /// Builds a call of the function at `address`, whose type `ty` is a [`Signature`].
    pub fn indirect(
        builder: &mut Builder,
        address: Value,
        ty: Type,
        arguments: &[Value],
    ) -> CallHandle {
        Self::of_type(builder, ty, &[&[address], arguments].concat())
    }

    fn of_type(builder: &mut Builder, ty: Type, operands: &[Value]) -> CallHandle {
        let ctx = builder.ctx();
        let is_variadic = ty.get::<Signature>(ctx).is_some_and(|signature| signature.variadic);
        let call = Self::build(builder, operands, &[], types_of(ctx, ty).1.first().copied());
        call.set_var_callee_type(builder, is_variadic.then_some(ty))
    }
}

impl Global {
    /// Builds a private constant that holds exactly these bytes. For C, end them with a zero.
    pub fn string(builder: &mut Builder, name: &str, text: impl AsRef<[u8]>) -> GlobalHandle {
        let (ctx, text) = (builder.ctx(), text.as_ref());
        let ty = bytes_type(ctx, text).expect("an array can hold bytes");
        Self::build(builder, name, Linkage::Private, ty)
            .set_value(builder, Some(Attribute::from_name(ctx, Name::from_bytes(ctx, text))))
            .set_constant(builder, true)
            .set_unnamed_addr(builder, Some(UnnamedAddr::Global))
    }

    /// Builds a variable whose first value, and so whose type, `initializer` gives with ops that have no effects.
    pub fn build_with(
        builder: &mut Builder,
        name: &str,
        linkage: Linkage,
        initializer: impl FnOnce(&mut Builder) -> Value,
    ) -> GlobalHandle {
        let global = Self::build(builder, name, linkage, Type::NONE);
        let ty = builder.fill(global.initializer(builder), &[], |inside, _| {
            let value = initializer(inside);
            Return::build(inside, Some(value));
            value.ty(inside)
        });
        global.set_global_type(builder, ty)
    }
}

impl GlobalHandle {
    /// Builds the global's address, in its address space.
    pub fn address(self, builder: &mut Builder) -> Value {
        let ty = Pointer::of(builder.ctx(), self.addr_space(builder).cast_unsigned());
        AddressOf::build(builder, self.sym_name(builder), ty).res(builder)
    }
}

impl Alloca {
    /// Takes room on the stack for one `ty`, and gives its address.
    pub fn one(builder: &mut Builder, ty: Type) -> Value {
        let count = Constant::integer(builder, Type::I64, 1);
        Self::build(builder, count, ty, Pointer::of(builder.ctx(), 0)).res(builder)
    }
}

/// An index of a [`GetElementPtr`]. A number or a value converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ElementIndex {
    /// A number other than [`GetElementPtr::DYNAMIC_INDEX`], as the field of a struct needs.
    Constant(i32),
    /// An integer that is computed.
    Value(Value),
}

impl From<i32> for ElementIndex {
    fn from(number: i32) -> Self {
        Self::Constant(number)
    }
}

impl From<Value> for ElementIndex {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl GetElementPtr {
    /// Builds the address that `indices` lead to from `base`, which points at values of the type `element`.
    pub fn at(
        builder: &mut Builder,
        base: Value,
        element: Type,
        indices: &[ElementIndex],
    ) -> GetElementPtrHandle {
        let mut operands = Vec::new();
        let numbers: Vec<i32> = (indices.iter())
            .map(|index| match *index {
                ElementIndex::Constant(number) => number,
                ElementIndex::Value(value) => {
                    operands.push(value);
                    Self::DYNAMIC_INDEX
                }
            })
            .collect();
        Self::build(builder, base, &operands, &numbers, element, base.ty(builder))
    }

    /// Builds the address of a field of the struct of the type `ty` at `base`.
    pub fn field(builder: &mut Builder, base: Value, ty: Type, field: i32) -> Value {
        Self::at(builder, base, ty, &[0.into(), field.into()]).res(builder)
    }
}

impl InsertValue {
    /// Builds a struct or an array of the type `ty` from its parts, in their order.
    pub fn pack(builder: &mut Builder, ty: Type, parts: &[Value]) -> Value {
        let blank = Poison::build(builder, ty).res(builder);
        (0..).zip(parts).fold(blank, |whole, (index, &part)| {
            Self::build(builder, whole, part, &[index]).res(builder)
        })
    }
}

impl ExtractValue {
    /// Builds the part of a struct or an array that is at `position`.
    ///
    /// # Errors
    /// If it has no such part.
    pub fn at(builder: &mut Builder, container: Value, position: &[i64]) -> Result<Value> {
        let ty = part_type(builder.ctx(), container.ty(builder), position)?;
        Ok(Self::build(builder, container, position, ty).res(builder))
    }
}
