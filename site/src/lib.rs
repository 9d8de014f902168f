//! miti's table of operations for a browser's worker. What is thrown is the JSON of an error.

#![cfg(target_family = "wasm")]

use std::io::{self, Read};

use js_sys::Uint8Array;
use miti::api::{Cost, Operation};
use miti::{Cancel, Database, Error, Language};
use serde_json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = mitiShouldStop)]
    fn should_stop() -> bool;

    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(message: String);
}

fn thrown(error: impl Into<Error>) -> String {
    json!(error.into()).to_string()
}

#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| log_error(panic.to_string())));
}

/// The templates of all that players read, as JSON.
#[wasm_bindgen]
pub fn catalogue(lang: &str) -> String {
    json!(Language::of_locale(lang).catalogue()).to_string()
}

#[wasm_bindgen(getter_with_clone)]
pub struct Reply {
    pub media_type: String,
    pub body: Uint8Array,
    pub may_have_written: bool,
}

/// Reads JavaScript's bytes where they are. The module's memory never shrinks, so a copy would cost for good.
struct Outside(Uint8Array);

impl Read for Outside {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.length().min(buffer.len() as u32);
        self.0.subarray(0, length).copy_to(&mut buffer[..length as usize]);
        self.0 = self.0.subarray(length, self.0.length());
        Ok(length as usize)
    }
}

#[wasm_bindgen]
pub struct Engine(Database);

#[wasm_bindgen]
impl Engine {
    /// From what `image` gave. From no bytes, the database is built.
    pub fn open(image: Uint8Array) -> Result<Self, String> {
        let bytes = image.length() as usize;
        Self::reading(Outside(image), bytes)
    }

    /// From an image of so many bytes that has been compressed with Brotli.
    pub fn unpack(compressed: Uint8Array, bytes: usize) -> Result<Self, String> {
        const BUFFER_BYTES: usize = 64 << 10;
        Self::reading(brotli_decompressor::Decompressor::new(Outside(compressed), BUFFER_BYTES), bytes)
    }

    /// Its games get random numbers, as a server's do, so that those of two tabs never clash.
    fn reading(image: impl Read, bytes: usize) -> Result<Self, String> {
        // The memory grows once, and not by thousands of steps that each cost the browser a look at its garbage.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(5 * bytes / 2)));
        Ok(Self(Database::from_image(image, bytes).map_err(thrown)?.for_strangers()))
    }

    pub fn image(&self, is_packed: bool) -> Result<Uint8Array, String> {
        self.0.with_image(is_packed, |bytes| bytes.into()).map_err(thrown)
    }

    pub fn call(&self, name: &str, request: String) -> Result<Reply, String> {
        let call =
            Operation::named(name).and_then(|operation| operation.read(request.into())).map_err(thrown)?;
        let may_have_written = call.cost(&self.0) != Cost::Quick;
        let mut body = Vec::new();
        let database = self.0.clone().with_cancel(Cancel::asking(should_stop));
        let media_type = call.run(&database, &mut body).map_err(thrown)?.to_owned();
        Ok(Reply { media_type, body: body.as_slice().into(), may_have_written })
    }

    pub fn keepsake(&self) -> Result<String, String> {
        self.0.keepsake().map_err(thrown)
    }

    pub fn restore(&self, keepsake: &str) -> Result<(), String> {
        self.0.restore_keepsake(keepsake).map_err(thrown)
    }
}
