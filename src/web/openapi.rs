//! The OpenAPI description, made from the table of operations.

use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::limits::{MAX_BODY_BYTES, MAX_NODES, MAX_TIME_MS, SEARCHES_AT_ONCE};
use super::origin::Origin;
use crate::api::Operation;
use crate::api::operation::{APKG, DOCX, HTML, JSON, PNG, TEXT, XLSX};
use crate::error::Error;

pub(super) fn describe<'a>(routes: impl Iterator<Item = &'a Operation>, origin: Option<&Origin>) -> Value {
    let settings = SchemaSettings::draft2020_12()
        .with(|settings| settings.definitions_path = "/components/schemas".into());
    // A request may leave out what an answer always has, so one type can need two schemas. Only an answer's has a name.
    let mut requests = settings
        .clone()
        .for_deserialize()
        .with(|settings| settings.inline_subschemas = true)
        .into_generator();
    let mut answers = settings.for_serialize().into_generator();
    let failure = json!({
        "description": "The request was refused, or the work failed.",
        "content": {JSON: {"schema": {
            "type": "object",
            "required": ["error"],
            "properties": {"error": answers.subschema_for::<Error>()},
        }}},
    });
    let mut paths = Map::new();
    for route in routes {
        let content = match (route.answer_schema)(&mut answers) {
            Some(answer) => json!({JSON: {"schema": answer}}),
            None => json!({XLSX: {}, TEXT: {}, APKG: {}, DOCX: {}, HTML: {}, PNG: {}}),
        };
        let operation = json!({
            "operationId": route.name.replace('/', "_"),
            "summary": route.summary,
            "parameters": [{"$ref": "#/components/parameters/dict"}, {"$ref": "#/components/parameters/lang"}],
            "requestBody": {"required": true, "content": {JSON: {"schema": (route.request_schema)(&mut requests)}}},
            "responses": {"200": {"description": "The answer.", "content": content}, "4XX": failure, "5XX": failure},
        });
        paths.insert(format!("/api/{}", route.name), json!({"post": operation}));
    }
    paths.insert("/api/catalogue".to_owned(), json!({"get": catalogue_operation(&failure)}));
    json!({
        "openapi": "3.1.0",
        "info": {"title": "miti", "version": env!("CARGO_PKG_VERSION"), "description": summary_of_limits()},
        "servers": [{"url": origin.map_or("/".to_owned(), |origin| [origin.header(), origin.prefix()].concat())}],
        "security": [{}, {"token": []}],
        "paths": paths,
        "components": {
            "schemas": answers.take_definitions(true),
            "parameters": {
                "dict": query_parameter("dict", "Another dictionary than the server's."),
                "lang": query_parameter("lang", "`zh`, `zh-TW` or `en`, for messages and entries. By default it goes by Accept-Language."),
            },
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer", "description": "Needed beyond loopback."}},
        },
    })
}

fn catalogue_operation(failure: &Value) -> Value {
    let templates = json!({"type": "object", "additionalProperties": {"type": "string"}});
    json!({
        "operationId": "catalogue",
        "summary": "What players read, as templates by key",
        "parameters": [{"$ref": "#/components/parameters/lang"}],
        "responses": {"200": {"description": "The templates.", "content": {JSON: {"schema": templates}}}, "4XX": failure},
    })
}

fn query_parameter(name: &str, description: &str) -> Value {
    json!({"name": name, "in": "query", "description": description, "schema": {"type": "string"}})
}

fn summary_of_limits() -> String {
    format!(
        "Chinese idioms, 成语接龙 and 汉兜. A body may have {} KiB, `time_ms` may be {MAX_TIME_MS} and `nodes` \
         {MAX_NODES}, and {SEARCHES_AT_ONCE} searches run at once.",
        MAX_BODY_BYTES >> 10
    )
}
