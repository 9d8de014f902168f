//! Gives each request a setter for each house rule.

/// For types with a field `house`.
macro_rules! with_house_rules {
    ($($request:ty),+) => {$(
        impl $request {
            /// Also links by the same character, or by any reading of a polyphone.
            #[must_use]
            pub fn lenient(mut self, lenient: bool) -> Self {
                self.house.lenient = lenient;
                self
            }

            /// Takes set phrases too.
            #[must_use]
            pub fn phrases(mut self, phrases: bool) -> Self {
                self.house.phrases = phrases;
                self
            }

            /// Keeps to idioms of this many characters.
            #[must_use]
            pub fn length(mut self, length: u8) -> Self {
                self.house.length = Some(length);
                self
            }

            /// Keeps to idioms of this tier or commoner.
            #[must_use]
            pub fn tier(mut self, tier: $crate::Tier) -> Self {
                self.house.tier = Some(tier);
                self
            }
        }
    )+};
}

pub(super) use with_house_rules;
