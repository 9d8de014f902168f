//! Gives the compiled module its JavaScript, and finds the functions that the oldest browsers cannot load.
//!
//! usage: bind MODULE FOLDER
//!
//! It writes `engine.js`, `engine_bg.wasm`, and in `vectors.json` where each of those functions lies.
//! `src/simd128.rs` says what is done with them.

use std::collections::HashMap;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;
use wasmparser::{KnownCustom, Name, Parser, Payload, ValidPayload, Validator, WasmFeatures};

/// What both Safari 15 and Chrome 90 have.
const OLDEST: WasmFeatures =
    WasmFeatures::WASM2.difference(WasmFeatures::SIMD).difference(WasmFeatures::REFERENCE_TYPES);
/// A custom section: its kind, its length, its name with its length, and an empty list.
const NO_FEATURES: &[u8] = b"\0\x11\x0ftarget_features\0";

fn main() -> Result<()> {
    let mut paths = env::args_os().skip(1).map(PathBuf::from);
    let (module, folder) = paths.next().zip(paths.next()).context("usage: bind MODULE FOLDER")?;
    // Unless it is told that the module has no features, wasm-bindgen uses reference types.
    let input = [&without_section(&fs::read(module)?, "target_features")?, NO_FEATURES].concat();
    Bindgen::new().input_bytes("engine", input).web(true)?.typescript(true).generate(&folder)?;

    let path = folder.join("engine_bg.wasm");
    let bound = fs::read(&path)?;
    let names = function_names(&bound)?;
    let mut validator = Validator::new_with_features(OLDEST);
    let (mut with_vectors, mut strays) = (Vec::new(), Vec::new());
    for payload in Parser::new(0).parse_all(&bound) {
        if let ValidPayload::Func(function, body) = validator.payload(&payload?)? {
            let name = names.get(&function.index).copied().unwrap_or_default();
            if let Err(error) = function.into_validator(Default::default()).validate(&body) {
                strays.extend((!name.contains("simd128")).then(|| format!("{name}: {error}")));
                with_vectors.push([body.range().start, body.range().end]);
            }
        }
    }
    ensure!(strays.is_empty(), "the oldest browsers cannot load these:\n{}", strays.join("\n"));
    fs::write(folder.join("vectors.json"), format!("{with_vectors:?}"))?;
    Ok(fs::write(path, without_section(&bound, "name")?)?)
}

/// Such a section stands after the code, so no function moves.
fn without_section(module: &[u8], name: &str) -> Result<Vec<u8>> {
    const HEADER_BYTES: usize = 8;
    let (mut kept, mut start) = (module[..HEADER_BYTES].to_vec(), HEADER_BYTES);
    for payload in Parser::new(0).parse_all(module) {
        let payload = payload?;
        let Some((_, contents)) = payload.as_section() else { continue };
        if !matches!(payload, Payload::CustomSection(section) if section.name() == name) {
            kept.extend(&module[start..contents.end]);
        }
        start = contents.end;
    }
    Ok(kept)
}

fn function_names(module: &[u8]) -> Result<HashMap<u32, &str>> {
    let mut names = HashMap::new();
    for payload in Parser::new(0).parse_all(module) {
        let Payload::CustomSection(section) = payload? else { continue };
        let KnownCustom::Name(subsections) = section.as_known() else { continue };
        for subsection in subsections {
            let Name::Function(functions) = subsection? else { continue };
            names.extend(functions.into_iter().flatten().map(|function| (function.index, function.name)));
        }
    }
    Ok(names)
}
