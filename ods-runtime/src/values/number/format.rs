//! The layouts of MLIR's float types, and rounding into the small ones.

/// Which bit patterns of a format are not ordinary numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Specials {
    /// The highest exponent holds the infinities and the NaNs.
    Ieee,
    /// All ones, of either sign, is NaN. There is no infinity.
    AllOnesNan,
    /// What would be negative zero is NaN. There is no infinity.
    NegativeZeroNan,
    /// Every pattern is a number.
    None,
    /// There is only an exponent: no sign and no zero. All ones is NaN.
    ExponentOnly,
}

struct Layout {
    name: &'static str,
    width: u32,
    /// The bits of the significand, with the implied one.
    precision: u32,
    bias: i32,
    specials: Specials,
}

macro_rules! formats {
    ($($variant:ident $name:literal $width:literal $precision:literal $bias:literal $specials:ident;)*) => {
        /// How a float type lays out its bits.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FloatFormat {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl FloatFormat {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            const fn layout(self) -> &'static Layout {
                match self {
                    $(Self::$variant => &Layout {
                        name: $name,
                        width: $width,
                        precision: $precision,
                        bias: $bias,
                        specials: Specials::$specials,
                    },)*
                }
            }
        }
    };
}

formats! {
    F32 "f32" 32 24 127 Ieee;
    F64 "f64" 64 53 1023 Ieee;
    F16 "f16" 16 11 15 Ieee;
    BF16 "bf16" 16 8 127 Ieee;
    TF32 "tf32" 19 11 127 Ieee;
    F80 "f80" 80 64 16383 Ieee;
    F128 "f128" 128 113 16383 Ieee;
    F8E5M2 "f8E5M2" 8 3 15 Ieee;
    F8E4M3 "f8E4M3" 8 4 7 Ieee;
    F8E3M4 "f8E3M4" 8 5 3 Ieee;
    F8E4M3FN "f8E4M3FN" 8 4 7 AllOnesNan;
    F8E5M2FNUZ "f8E5M2FNUZ" 8 3 16 NegativeZeroNan;
    F8E4M3FNUZ "f8E4M3FNUZ" 8 4 8 NegativeZeroNan;
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 8 4 11 NegativeZeroNan;
    F8E8M0FNU "f8E8M0FNU" 8 1 127 ExponentOnly;
    F6E2M3FN "f6E2M3FN" 6 4 1 None;
    F6E3M2FN "f6E3M2FN" 6 3 3 None;
    F4E2M1FN "f4E2M1FN" 4 2 1 None;
}

/// Two to the power of `exponent`, which must be in the normal range of `f64`.
fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// Which way the magnitude of a number is rounded.
#[derive(Clone, Copy)]
pub(super) enum Magnitude {
    NearestEven,
    NearestAway,
    Up,
    Down,
}

impl FloatFormat {
    /// The keyword of the type, such as `f32`.
    pub const fn name(self) -> &'static str {
        self.layout().name
    }

    /// The number of bits.
    pub const fn width(self) -> u32 {
        self.layout().width
    }

    /// The number of bits in the significand, counting the implied one.
    pub const fn precision(self) -> u32 {
        self.layout().precision
    }

    pub(crate) fn from_name(name: &[u8]) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.name().as_bytes() == name)
    }

    /// The value of `bits` in a format narrower than 32 bits, all of which `f64` holds exactly.
    pub(super) fn decode_small(self, bits: u32) -> f64 {
        let &Layout { width, precision, bias, specials, .. } = self.layout();
        if specials == Specials::ExponentOnly {
            return if bits == 0xFF { f64::NAN } else { power_of_two(bits as i32 - bias) };
        }
        let (sign, fraction_bits) = (1 << (width - 1), precision - 1);
        let unsigned = bits & (sign - 1);
        let (exponent, fraction) = (unsigned >> fraction_bits, bits & ((1 << fraction_bits) - 1));
        let highest = exponent == (sign - 1) >> fraction_bits;
        let magnitude = match specials {
            Specials::Ieee if highest && fraction == 0 => f64::INFINITY,
            Specials::Ieee if highest => f64::NAN,
            Specials::AllOnesNan if unsigned == sign - 1 => f64::NAN,
            Specials::NegativeZeroNan if bits == sign => f64::NAN,
            _ => {
                let significand = fraction | u32::from(exponent != 0) << fraction_bits;
                let scale = exponent.max(1) as i32 - bias - fraction_bits as i32;
                f64::from(significand) * power_of_two(scale)
            }
        };
        if bits & sign == 0 { magnitude } else { -magnitude }
    }

    /// The bits of `value` in a format narrower than 32 bits.
    pub(super) fn encode_small(self, value: f64, rounding: Magnitude) -> u32 {
        let round = match rounding {
            Magnitude::NearestEven => f64::round_ties_even,
            Magnitude::NearestAway => f64::round,
            Magnitude::Up => f64::ceil,
            Magnitude::Down => f64::floor,
        };
        // Rounding towards zero never overflows, but gives the largest number.
        let saturate = matches!(rounding, Magnitude::Down);
        let &Layout { width, precision, bias, specials, .. } = self.layout();
        let exponent = ((value.to_bits() >> 52) & 0x7FF) as i32 - 1023;
        if specials == Specials::ExponentOnly {
            if !value.is_finite() || value < 0.0 {
                return 0xFF;
            }
            let exponent = exponent.clamp(-bias, bias + 1);
            let carry = round(value / power_of_two(exponent)) >= 2.0;
            return (exponent + bias + i32::from(carry)).min(0xFF - i32::from(saturate)) as u32;
        }
        let (sign_bit, fraction_bits) = (1u32 << (width - 1), precision - 1);
        let sign = if value.is_sign_negative() { sign_bit } else { 0 };
        let infinity = (sign_bit - 1) >> fraction_bits << fraction_bits;
        let (largest, overflow, nan) = match specials {
            Specials::Ieee => (infinity - 1, infinity, infinity | 1 << (fraction_bits - 1)),
            Specials::AllOnesNan => (sign_bit - 2, sign_bit - 1, sign_bit - 1),
            Specials::NegativeZeroNan => (sign_bit - 1, sign_bit, sign_bit),
            Specials::None | Specials::ExponentOnly => (sign_bit - 1, sign_bit - 1, 0),
        };
        if !value.is_finite() {
            return sign | if value.is_nan() { nan } else { overflow };
        }
        let exponent = exponent.max(1 - bias);
        let steps = round(value.abs() / power_of_two(exponent - fraction_bits as i32)) as u32;
        // The implied one of `steps` lands in the exponent field, and so does a carry out of it.
        match (((exponent + bias - 1) as u32) << fraction_bits) + steps {
            0 if specials == Specials::NegativeZeroNan => 0,
            bits if bits <= largest => sign | bits,
            _ if saturate => sign | largest,
            _ => sign | overflow,
        }
    }
}
