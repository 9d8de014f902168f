//! Rebuilds when a file is added to a folder that is embedded whole, which Cargo cannot see, and
//! fingerprints the built-in lists, so that a database knows when they have changed.

use std::fs;

fn main() -> std::io::Result<()> {
    for folder in ["migrations", "db/queries", "src/web/page", "import"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    let mut lists = Vec::new();
    for folder in ["import", "import/entries", "import/labels"] {
        lists.extend(fs::read_dir(folder)?.flatten().map(|entry| entry.path()));
    }
    lists.retain(|path| path.extension().is_some_and(|extension| extension == "tsv"));
    lists.sort();
    let mut hash = 0_u32;
    for list in lists {
        hash = fs::read(list)?
            .iter()
            .fold(hash, |hash, byte| hash.wrapping_mul(31).wrapping_add((*byte).into()));
    }
    println!("cargo::rustc-env=MITI_LISTS_HASH={hash}");
    Ok(())
}
