//! The named queries in `db/queries/`.
//!
//! A file's first comment describes it, and `-- default: name=value` presets a parameter.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub name: &'static str,
    pub sql: &'static str,
}

macro_rules! recipes {
    ($($name:literal),+) => {
        &[$(Recipe { name: $name, sql: include_str!(concat!("../../db/queries/", $name, ".sql")) }),+]
    };
}

pub(crate) const RECIPES: &[Recipe] = recipes![
    "aabb",
    "abac",
    "alliteration",
    "common-characters",
    "dead-ends",
    "homophones",
    "idiom-in-xiehouyu",
    "loops",
    "polyphones",
    "repairs",
    "rhymes",
    "swapped-halves",
    "tones"
];

impl Recipe {
    pub fn named(name: &str) -> Option<Self> {
        RECIPES.iter().copied().find(|recipe| recipe.name == name)
    }

    pub fn description(&self) -> &'static str {
        self.sql.lines().next().unwrap_or_default().trim_start_matches("-- ")
    }

    /// Each parameter's name and value.
    pub fn defaults(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        self.sql.lines().filter_map(|line| line.strip_prefix("-- default: ")?.split_once('='))
    }
}
