//! Expands `*` and `?` in the names of files, which the shells of Windows leave to the program.
//!
//! Only arguments that name files come here. In `一?一?` or `SELECT *` they mean something else.

use std::path::{Path, PathBuf};

use glob::MatchOptions;

/// A path that exists or matches nothing stays as it is, so that an error can name it.
pub fn expand_wildcards(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.iter().flat_map(|path| matches_of(path).unwrap_or_else(|| vec![path.clone()])).collect()
}

fn matches_of(path: &Path) -> Option<Vec<PathBuf>> {
    let pattern = path.to_str().filter(|text| text.contains(['*', '?']) && !path.exists())?;
    let options = MatchOptions { case_sensitive: !cfg!(windows), ..MatchOptions::new() };
    // To Windows a bracket is a letter like any other.
    let matches = glob::glob_with(&pattern.replace('[', "[[]"), options).ok()?;
    matches.collect::<Result<Vec<_>, _>>().ok().filter(|matches| !matches.is_empty())
}
