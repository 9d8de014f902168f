//! The named queries in `db/queries/`.
//!
//! A file's first comment describes it, and each parameter is written `coalesce(:name, 'default')`.
//! The sqlite3 shell takes an unbound parameter for NULL, so the files work there as they are.

use std::sync::LazyLock;

#[derive(rust_embed::Embed)]
#[folder = "db/queries"]
struct Files;

#[derive(Debug)]
pub(crate) struct Recipe {
    pub name: String,
    pub sql: String,
}

pub(crate) static RECIPES: LazyLock<Vec<Recipe>> = LazyLock::new(|| {
    let recipe = |file: &str| {
        let sql = String::from_utf8_lossy(&Files::get(file)?.data).into_owned();
        Some(Recipe { name: file.strip_suffix(".sql")?.to_owned(), sql })
    };
    Files::iter().filter_map(|file| recipe(&file)).collect()
});

impl Recipe {
    pub fn named(name: &str) -> Option<&'static Self> {
        RECIPES.iter().find(|recipe| recipe.name == name)
    }

    pub fn description(&self) -> &str {
        self.sql.lines().next().unwrap_or_default().trim_start_matches("-- ")
    }

    /// Each parameter's name and default, in the order of their first use. `:dict` is not among them.
    pub fn defaults(&self) -> Vec<(&str, &str)> {
        let mut defaults = Vec::new();
        for rest in self.sql.split("coalesce(:").skip(1) {
            let default = rest.split_once("')").and_then(|(arguments, _)| arguments.split_once(", '"));
            defaults.extend(default.filter(|default| default.0 != "dict" && !defaults.contains(default)));
        }
        defaults
    }
}
