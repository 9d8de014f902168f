//! Lets each request treat its house rules as its own fields.

/// For types with a field `house`: `request.tier` is `request.house.tier`, as it is in JSON, and
/// each rule has its setter.
macro_rules! with_house_rules {
    ($($request:ty),+) => {$(
        impl $request {
            /// Also links by the same character, or by any reading of a polyphone.
            #[must_use]
            pub fn lenient(mut self, lenient: bool) -> Self {
                self.house.lenient = lenient;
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

        impl std::ops::Deref for $request {
            type Target = HouseRules;

            fn deref(&self) -> &HouseRules {
                &self.house
            }
        }

        impl std::ops::DerefMut for $request {
            fn deref_mut(&mut self) -> &mut HouseRules {
                &mut self.house
            }
        }
    )+};
}

pub(super) use with_house_rules;
