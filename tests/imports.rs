//! Imports point one way: between files, and from the front end down through the layers.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::{Item, UseTree};

/// A folder may import only from those in later rows.
const LAYERS: [&[&str]; 6] = [
    &["cli"],
    &["web"],
    &["api"],
    &["solitaire", "wordle", "hand", "crossword", "quiz", "import"],
    &["dictionary", "job", "room"],
    &["store"],
];

/// The names of a module, such as `["hand", "hashing"]`, or of something in it.
type Name = Vec<String>;

/// What each file imports outside its tests.
fn imports() -> BTreeMap<Name, Vec<Name>> {
    let mut files = BTreeMap::new();
    read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut files);
    files
}

fn read_folder(folder: &Path, parent: &[String], files: &mut BTreeMap<Name, Vec<Name>>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let mut module = parent.to_vec();
        let stem = path.file_stem().unwrap().to_str().unwrap();
        module.extend((stem != "mod").then(|| stem.to_owned()));
        if path.is_dir() {
            read_folder(&path, &module, files);
        } else if path.extension().unwrap() == "rs" && !["lib", "main", "tests", "testing"].contains(&stem) {
            let mut imported = Vec::new();
            for item in syn::parse_file(&fs::read_to_string(&path).unwrap()).unwrap().items {
                if let Item::Use(statement) = item {
                    flatten(&statement.tree, module.clone(), &mut imported);
                }
            }
            files.insert(module, imported);
        }
    }
}

/// A path into another crate comes out as one inside the importing module, which is harmless.
fn flatten(tree: &UseTree, mut name: Name, imported: &mut Vec<Name>) {
    match tree {
        UseTree::Path(path) => {
            match path.ident.to_string().as_str() {
                "crate" => name.clear(),
                "super" => name.truncate(name.len() - 1),
                other => name.push(other.to_owned()),
            }
            flatten(&path.tree, name, imported);
        }
        UseTree::Group(group) => group.items.iter().for_each(|item| flatten(item, name.clone(), imported)),
        UseTree::Name(last) => imported.push([name, vec![last.ident.to_string()]].concat()),
        UseTree::Rename(_) | UseTree::Glob(_) => imported.push(name),
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let files = imports();
    let file_of = |name: &Name| {
        (1..=name.len()).rev().map(|length| name[..length].to_vec()).find(|file| files.contains_key(file))
    };
    let mut left: BTreeMap<&Name, BTreeSet<Name>> = files
        .iter()
        .map(|(file, imported)| {
            (file, imported.iter().filter_map(file_of).filter(|other| other != file).collect())
        })
        .collect();
    assert!(left.values().map(BTreeSet::len).sum::<usize>() > files.len());
    // Peel off the files that import none of the rest, or that none of the rest imports.
    let is_outside = |file: &Name, left: &BTreeMap<&Name, BTreeSet<Name>>| {
        left[file].iter().all(|other| !left.contains_key(other))
            || left.values().all(|imported| !imported.contains(file))
    };
    while let Some(file) = left.keys().copied().find(|file| is_outside(file, &left)) {
        left.remove(file);
    }
    assert_eq!(left.keys().map(|file| file.join("::")).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn no_layer_imports_from_one_beside_or_above_it() {
    let layer =
        |name: &Name| LAYERS.iter().position(|row| row.contains(&name[0].as_str())).unwrap_or(LAYERS.len());
    for (file, imported) in imports() {
        for name in imported.iter().filter(|name| name[0] != file[0] && layer(name) < LAYERS.len()) {
            assert!(layer(&file) < layer(name), "{} imports {}", file.join("::"), name.join("::"));
        }
    }
}

#[test]
fn a_front_end_reaches_the_layers_below_only_through_the_api() {
    let is_below = |name: &&Name| LAYERS[3..].iter().any(|row| row.contains(&name[0].as_str()));
    for (file, imported) in imports().iter().filter(|(file, _)| ["cli", "web"].contains(&file[0].as_str())) {
        assert_eq!(imported.iter().find(is_below), None, "in {}", file.join("::"));
    }
}
