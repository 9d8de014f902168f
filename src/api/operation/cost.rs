//! What a request takes of its host. How many of each kind may run at once is the host's to say.

use crate::api::database::Database;

/// What a request uses most of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cost {
    /// A fraction of a second at most, with no wait.
    Quick,
    /// The write lock, for which it may have to wait.
    Write,
    /// A core, for as long as it is allowed.
    Search,
    /// Memory, for an answer as long as a dictionary.
    Bulk,
}

/// For the rows whose cost does not depend on the request.
macro_rules! fixed_costs {
    ($($name:ident => $cost:ident),+) => {$(
        pub(in crate::api) fn $name<Request>(_: &Request, _: &Database) -> Cost {
            Cost::$cost
        }
    )+};
}

fixed_costs!(quick => Quick, write => Write, search => Search, bulk => Bulk);
