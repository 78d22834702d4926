//! The generator behind the ods macros: format checks and code emitters.
