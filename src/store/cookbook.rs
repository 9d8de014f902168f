//! The named queries in `db/queries/`.
//!
//! A file's first comment describes it, and each parameter is written `coalesce(:name, 'default')`.
//! The sqlite3 shell takes an unbound parameter for NULL, so the files work there as they are.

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
    "openings",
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

    /// Each parameter's name and default, in the order of their first use. `:dict` is not among them.
    pub fn defaults(&self) -> Vec<(&'static str, &'static str)> {
        let mut defaults = Vec::new();
        for rest in self.sql.split("coalesce(:").skip(1) {
            let default = rest.split_once("')").and_then(|(arguments, _)| arguments.split_once(", '"));
            defaults.extend(default.filter(|default| default.0 != "dict" && !defaults.contains(default)));
        }
        defaults
    }
}
