//! The kernels by name, and the choice among them.

use super::hashing::Hasher;
use crate::error::{Error, Result};

/// The code that computes the hashes.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::VariantArray,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::Display,
    serde::Serialize,
    serde::Deserialize,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Backend {
    /// 16 lanes a vector
    Avx512,
    /// 8 lanes a vector
    Avx2,
    /// Plain Rust, for any processor
    Portable,
    /// 4 lanes a vector, on Apple and other Arm processors
    Neon,
    /// 4 lanes a vector, in a browser
    Simd128,
}

impl Backend {
    const FASTEST_FIRST: [Self; 5] = [Self::Avx512, Self::Avx2, Self::Neon, Self::Simd128, Self::Portable];

    pub(crate) fn available() -> impl Iterator<Item = Self> {
        Self::FASTEST_FIRST.into_iter().filter(|backend| backend.hasher().is_ok())
    }

    pub(crate) fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    pub(crate) fn hasher(self) -> Result<Hasher> {
        let hasher = match self {
            Self::Avx512 => Hasher::avx512(),
            Self::Avx2 => Hasher::avx2(),
            Self::Neon => Hasher::neon(),
            Self::Simd128 => Hasher::simd128().filter(|_| crate::simd128::is_available()),
            Self::Portable => Hasher::portable(),
        };
        hasher.ok_or_else(|| Error::invalid_request("backend", format!("this processor has no {self}")))
    }
}
