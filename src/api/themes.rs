//! What there is to browse by: themes, and the labels of imported lists.

use serde::{Deserialize, Serialize};

use super::database::Database;
use crate::dictionary::entries::THEMES;
use crate::error::Result;

/// One value that `find` can select by.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Theme {
    /// As `find` takes it.
    pub theme: String,
    /// The English for a built-in one.
    pub english: Option<String>,
    /// The heading that a built-in one stands under.
    pub group: Option<String>,
    /// How many idioms have it.
    pub idioms: usize,
}

/// One value of one of a list's own columns, such as 单元.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LabelCount {
    /// The column's name.
    pub label: String,
    /// Such as 第一单元.
    pub value: String,
    /// How many idioms have it.
    pub idioms: usize,
}

impl Database {
    /// The themes that the dictionary's idioms have: its lists' own, and then the built-in ones by group.
    pub fn themes(&self) -> Result<Vec<Theme>> {
        let mut counts = self.read_dictionary(|dictionary, _| dictionary.theme_counts())?;
        let place = |name: &str| THEMES.iter().position(|theme| theme.name == name);
        counts.sort_by_key(|(name, _)| place(name));
        let theme = |(name, idioms): (String, usize)| {
            let built_in = place(&name).map(|place| &THEMES[place]);
            Theme {
                english: built_in.map(|theme| theme.english.to_owned()),
                group: built_in.map(|theme| self.in_script(theme.group)),
                theme: if built_in.is_some() { self.in_script(&name) } else { name },
                idioms,
            }
        };
        Ok(counts.into_iter().map(theme).collect())
    }

    /// The labels that its imported lists have, in their order.
    pub fn labels(&self) -> Result<Vec<LabelCount>> {
        let counts = self.read_dictionary(|dictionary, _| dictionary.label_counts())?;
        Ok(counts.into_iter().map(|(label, value, idioms)| LabelCount { label, value, idioms }).collect())
    }
}
