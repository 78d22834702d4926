//! What a module or a function says of the machine that it is for.

use ods_runtime::prelude::*;

/// A machine.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.target", format = "`<` struct(params) `>`")]
pub struct Target {
    /// Its architecture, vendor and system.
    pub triple: Name,
    /// Its processor.
    pub chip: Name,
    /// What that has or lacks.
    #[param(TargetFeatures)]
    pub features: Option<Attribute>,
}

/// Features of a processor that are turned on or off.
#[derive(Attr, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.target_features", format = "`<` `[` $features `]` `>`", verify = Self::check)]
pub struct TargetFeatures {
    /// Each is `+` or `-` and a name.
    #[param(optional)]
    pub features: Vec<Name>,
}

impl TargetFeatures {
    fn check(&self, ctx: &Context) -> Result {
        // LLVM joins them with commas.
        let is_valid = |text: &[u8]| matches!(text, [b'+' | b'-', ..]) && !text.contains(&b',');
        match self.features.iter().find(|feature| !is_valid(feature.as_bytes(ctx))) {
            Some(feature) => Err(Error::message(format!(
                "the target feature \"{}\" must start with `+` or `-`, and have no comma",
                feature.as_str(ctx)
            ))),
            None => Ok(()),
        }
    }
}

/// The bounds of the factor by which scalable vectors are longer than their types say.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.vscale_range", format = "`<` struct(params) `>`", rename_all = "camelCase")]
pub struct VScaleRange {
    /// The least.
    #[param(APIntAttr)]
    pub min_range: Attribute,
    /// The greatest.
    #[param(APIntAttr)]
    pub max_range: Attribute,
}

/// The type in which an OpenCL kernel does most of its work.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.vec_type_hint", format = "`<` struct(params) `>`")]
pub struct VecTypeHint {
    /// The type.
    #[param(TypeAttr)]
    pub hint: Attribute,
    /// Whether its integers are signed.
    #[param(optional)]
    pub is_signed: bool,
}

/// Says that an argument of a kernel points to memory that its workgroup shares.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.mlir.workgroup_attribution")]
#[attr(format = "`<` $num_elements `,` $element_type `>`")]
pub struct WorkgroupAttribution {
    /// How many elements that has.
    #[param(APIntAttr)]
    pub num_elements: Attribute,
    /// Their type.
    #[param(TypeAttr)]
    pub element_type: Attribute,
}

/// The libraries that a module must be linked with.
#[derive(Attr, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.dependent_libraries", format = "`<` $libs `>`")]
pub struct DependentLibraries {
    /// Their names.
    #[param(optional)]
    pub libs: Vec<Name>,
}
