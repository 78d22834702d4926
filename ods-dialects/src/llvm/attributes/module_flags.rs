//! The flags of a module, and the profiles that they can hold.

use ods_runtime::prelude::*;

/// What happens when two modules with the same flag are linked.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(width = 64)]
#[non_exhaustive]
pub enum ModFlagBehavior {
    /// Different values are an error.
    Error = 1,
    /// Different values draw a warning, and the first is kept.
    Warning,
    /// Another flag must have a given value.
    Require,
    /// This value wins.
    Override,
    /// The lists are joined.
    Append,
    /// The lists are joined, without repeats.
    AppendUnique,
    /// The greater value wins.
    Max,
    /// The lesser value wins.
    Min,
}

/// A setting of a whole module.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.mlir.module_flag")]
#[attr(format = "`<` $behavior `,` $key `,` $value `>`", verify = Self::check)]
pub struct ModuleFlag {
    /// How it is merged with that of another module.
    pub behavior: ModFlagBehavior,
    /// Its name.
    pub key: Name,
    /// An integer or a string, except under the keys `CG Profile` and `ProfileSummary`.
    pub value: Attribute,
}

impl ModuleFlag {
    fn check(&self, ctx: &Context) -> Result {
        let key = self.key.as_str(ctx);
        let (fits, wanted): (fn(&Context, Attribute) -> bool, _) = match key {
            "CG Profile" => (
                TypedArrayAttrBase::<ModuleFlagCgProfileEntry>::matches,
                "an array of `#llvm.cgprofile_entry`",
            ),
            "ProfileSummary" => (ModuleFlagProfileSummary::matches, "a `#llvm.profile_summary`"),
            _ => (AnyAttrOf::<(APIntAttr, StrAttr)>::matches, "an integer or a string"),
        };
        if fits(ctx, self.value) {
            return Ok(());
        }
        Err(Error::message(format!("the module flag \"{key}\" must be {wanted}")))
    }
}

/// How often one function called another.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.cgprofile_entry", format = "`<` struct(params) `>`")]
pub struct ModuleFlagCgProfileEntry {
    /// The caller.
    #[param(FlatSymbolRefAttr)]
    pub from: Option<Attribute>,
    /// The callee.
    #[param(FlatSymbolRefAttr)]
    pub to: Option<Attribute>,
    /// The number of calls.
    pub count: u64,
}

/// How a profile was taken.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(width = 64)]
#[non_exhaustive]
pub enum ProfileSummaryFormatKind {
    /// By sampling.
    #[case("SampleProfile")]
    SampleProfile,
    /// By counters in the code.
    #[case("InstrProf")]
    InstrProf,
    /// By counters that were added after inlining.
    #[case("CSInstrProf")]
    CsInstrProf,
}

/// The totals of a profile.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.profile_summary", format = "`<` struct(params) `>`")]
pub struct ModuleFlagProfileSummary {
    /// How it was taken.
    pub format: ProfileSummaryFormatKind,
    /// The sum of all counts.
    pub total_count: u64,
    /// The greatest count.
    pub max_count: u64,
    /// The greatest that is not that of a function's entry.
    pub max_internal_count: u64,
    /// The greatest of a function's entry.
    pub max_function_count: u64,
    /// The number of counts.
    pub num_counts: u64,
    /// The number of functions.
    pub num_functions: u64,
    /// Whether it covers only a part of the program.
    pub is_partial_profile: Option<u64>,
    /// How large that part is.
    #[param(FloatAttrOf<AnyFloat>)]
    pub partial_profile_ratio: Option<Attribute>,
    /// How the counts are spread.
    #[param(ModuleFlagProfileSummaryDetailed)]
    pub detailed_summary: Vec<Attribute>,
}

/// The greatest counts of a profile that together make up a share of its total.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.profile_summary_detailed", format = "`<` struct(params) `>`")]
pub struct ModuleFlagProfileSummaryDetailed {
    /// The share, in millionths.
    pub cut_off: u32,
    /// The least of those counts.
    pub min_count: u64,
    /// How many they are.
    pub num_counts: u32,
}
