//! What programs and tests are made of. Each is a cargo feature.

#[cfg(feature = "driver")]
pub mod driver;
#[cfg(feature = "testing")]
pub mod testing;
