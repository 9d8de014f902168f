//! Writes the Python package's methods and types from the table of operations, and fails if the
//! files have fallen behind. `MITI_BLESS=1 cargo test docs` rewrites them.

use std::collections::BTreeMap;
use std::fmt::Write;

use miti::Language;
use miti::api::Operation;
use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use crate::docs::assert_current;

const NOTICE: &str = "Generated from the table of operations; do not edit.";
const KEYWORDS: [&str; 2] = ["from", "import"];

/// Whether a type is passed to miti or comes from it.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    In,
    Out,
}

/// The named schemas of one way.
struct Types {
    way: Way,
    definitions: Map<String, Value>,
}

impl Types {
    fn annotation(&self, schema: &Value) -> String {
        if let Some(path) = schema["$ref"].as_str() {
            return self.named(path.rsplit('/').next().unwrap());
        }
        if let Some(choices) = schema["anyOf"].as_array() {
            return Vec::from_iter(choices.iter().map(|choice| self.annotation(choice))).join(" | ");
        }
        let kinds = schema["type"].as_array().cloned().unwrap_or_else(|| vec![schema["type"].clone()]);
        let of_kind = |kind: &Value| match (kind.as_str().unwrap_or_default(), self.way) {
            ("string", _) => "str".to_owned(),
            ("integer", _) => "int".to_owned(),
            ("number", _) => "float".to_owned(),
            ("boolean", _) => "bool".to_owned(),
            ("null", _) => "None".to_owned(),
            ("array", Way::In) => format!("Sequence[{}]", self.annotation(&schema["items"])),
            ("array", Way::Out) => format!("builtins.list[{}]", self.annotation(&schema["items"])),
            ("object", Way::In) => "Mapping[str, Any]".to_owned(),
            ("object", Way::Out) if schema["additionalProperties"] == true => "answers.Row".to_owned(),
            ("object", Way::Out) => "dict[str, Any]".to_owned(),
            _ => "Any".to_owned(),
        };
        Vec::from_iter(kinds.iter().map(of_kind)).join(" | ")
    }

    fn named(&self, name: &str) -> String {
        let schema = &self.definitions[name];
        match (name, self.way) {
            ("Error", _) => name.to_owned(),
            ("GameId", Way::In) => "answers.Game | int".to_owned(),
            ("RoundId", Way::In) => "answers.HostedRound | int".to_owned(),
            ("FilePath", _) => "str | os.PathLike[str]".to_owned(),
            ("Tile", Way::In) => "answers.Tile".to_owned(),
            _ if !choices(schema).is_empty() => format!("names.{name}"),
            (_, Way::Out) if schema["type"] == "object" => format!("answers.{name}"),
            _ => self.annotation(schema),
        }
    }

    /// The Python that makes objects of the JSON in `value`.
    fn conversion(&self, schema: &Value, value: &str) -> String {
        let annotation = self.annotation(schema);
        if let Some(class) = annotation.strip_prefix("builtins.list[answers.") {
            return format!("[answers.{}(item) for item in {value}]", class.trim_end_matches(']'));
        }
        match annotation.strip_suffix(" | None") {
            _ if !annotation.starts_with("answers.") => format!("cast({annotation}, {value})"),
            Some(class) => format!("None if (found := {value}) is None else {class}(found)"),
            None => format!("{annotation}({value})"),
        }
    }
}

/// The values of an enum.
fn choices(schema: &Value) -> Vec<Value> {
    let nested = schema["oneOf"].as_array().into_iter().flatten().flat_map(choices);
    schema["enum"]
        .as_array()
        .into_iter()
        .flatten()
        .chain(schema.get("const"))
        .cloned()
        .chain(nested)
        .collect()
}

fn fields(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn is_required(schema: &Value, field: &str) -> bool {
    schema["required"].as_array().is_some_and(|required| required.contains(&json!(field)))
}

/// Without Rust's links, on one line.
fn docstring(schema: &Value) -> String {
    let Some(text) = schema["description"].as_str() else { return String::new() };
    let plain = text.replace("[`", "`").replace("`]", "`").replace("Self::", "").replace("::", ".");
    format!("    \"\"\"{}\"\"\"\n", plain.replace('\n', " ").replace('\\', r"\\"))
}

fn in_python(name: &str) -> String {
    if KEYWORDS.contains(&name) { format!("{name}_") } else { name.to_owned() }
}

fn module(summary: &str, imports: &str, body: &str) -> String {
    format!("\"\"\"{summary}\n\n{NOTICE}\n\"\"\"\n\n{imports}\n{body}")
}

fn names(both: [&Types; 2]) -> String {
    let enums = both
        .into_iter()
        .flat_map(|types| &types.definitions)
        .map(|(name, schema)| (name.as_str(), choices(schema)));
    let languages = (
        "LanguageName",
        <Language as strum::VariantArray>::VARIANTS.iter().map(|language| json!(language)).collect(),
    );
    let mut body = String::new();
    for (name, values) in
        BTreeMap::from_iter(enums.chain([languages]).filter(|(_, values)| !values.is_empty()))
    {
        writeln!(
            body,
            "{name} = Literal[{}]",
            Vec::from_iter(values.iter().map(Value::to_string)).join(", ")
        )
        .unwrap();
    }
    module(
        "The values that a choice may have, in requests and in answers.",
        "from typing import Literal\n",
        &body,
    )
}

fn answers(types: &Types) -> String {
    let mut body = String::new();
    for (name, schema) in
        types.definitions.iter().filter(|(name, schema)| schema["type"] == "object" && *name != "Error")
    {
        write!(body, "\nclass {name}(Answer):\n{}", docstring(schema)).unwrap();
        for (field, kind) in fields(schema) {
            let annotation = types.annotation(kind).replace("answers.", "");
            let declared = match annotation.strip_prefix("builtins.list") {
                _ if is_required(schema, field) => annotation,
                Some(items) if items.ends_with(']') => format!("Sequence{items} = ()"),
                _ => format!("{} | None = None", annotation.trim_end_matches(" | None")),
            };
            if KEYWORDS.contains(&field.as_str()) {
                let annotation = declared.trim_end_matches(" = None");
                let getter = format!(
                    "    @property\n    def {field}_(self) -> {annotation}:\n    {}",
                    docstring(kind)
                );
                writeln!(body, "{getter}        return cast(\"{annotation}\", vars(self).get(\"{field}\"))")
                    .unwrap();
            } else {
                write!(body, "    {field}: {declared}\n{}", docstring(kind)).unwrap();
            }
        }
        body.push('\n');
    }
    let imports = "from __future__ import annotations\n\nimport builtins\nfrom collections.abc import Sequence\n\
        from typing import Any, cast\n\nfrom . import names\nfrom .base import Answer as Answer\nfrom .base import Event as Event\n\
        from .base import Row as Row\nfrom .errors import Error\n";
    module(
        "What the methods return. Each class has the keys that the command prints under `--json`.",
        imports,
        body.trim_end_matches('\n'),
    ) + "\n"
}

/// One operation's method. Its keyword arguments join `options`, under the name of its request.
fn method(
    operation: &Operation,
    (request, answer): &(Value, Option<Value>),
    [given, answered]: [&Types; 2],
    options: &mut BTreeMap<String, String>,
) -> String {
    let mut parameters = vec!["self".to_owned()];
    let mut entries = Vec::new();
    for field in operation.positional {
        let kind =
            request["properties"].get(field).unwrap_or_else(|| panic!("{} has no {field}", operation.name));
        let annotation = given.annotation(kind);
        let declared = match is_required(request, field) {
            true => annotation,
            false => format!("{} | None = None", annotation.trim_end_matches(" | None")),
        };
        parameters.push(format!("{}: {declared}", in_python(field)));
        entries.push(format!("\"{field}\": {}", in_python(field)));
    }
    let mut keywords = String::new();
    for (field, kind) in fields(request).filter(|(field, _)| !operation.positional.contains(&field.as_str()))
    {
        write!(keywords, "    {field}: {}\n{}", given.annotation(kind), docstring(kind)).unwrap();
    }
    if !keywords.is_empty() {
        let mut class = format!("{}Options", request["title"].as_str().unwrap().trim_end_matches("Request"));
        // Two methods may take different fields of one request by position.
        if options.get(&class).is_some_and(|others| *others != keywords) {
            class = format!("Other{class}");
        }
        parameters.push(format!("**options: Unpack[opt.{class}]"));
        entries.push("**options".to_owned());
        options.insert(class, keywords);
    }
    let call = format!("self.call(\"{}\", {{{}}})", operation.name, entries.join(", "));
    let (returns, result) = match answer {
        Some(answer) => (answered.annotation(answer), answered.conversion(answer, &call)),
        None => ("bytes".to_owned(), format!("cast(bytes, {call})")),
    };
    let method = format!(
        "\n    def {}({}) -> {returns}:\n        \"\"\"{}.\"\"\"\n        return {result}\n",
        in_python(operation.method),
        parameters.join(", "),
        operation.summary
    );
    method.replace("builtins.", "")
}

#[test]
fn the_python_docs_and_types_are_current() {
    let mut requests = SchemaSettings::draft2020_12().for_deserialize().into_generator();
    let mut replies: SchemaGenerator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let describe = |operation: &Operation| {
        (
            json!((operation.request_schema)(&mut requests)),
            (operation.answer_schema)(&mut replies).map(|schema| json!(schema)),
        )
    };
    let mut schemas: Vec<_> = Operation::all().iter().map(describe).collect();
    let given = Types { way: Way::In, definitions: requests.take_definitions(true) };
    let answered = Types { way: Way::Out, definitions: replies.take_definitions(true) };
    let mut options = BTreeMap::new();
    let mut methods = "\nclass Methods(abc.ABC):\n    @abc.abstractmethod\n    \
        def call(self, name: str, request: Mapping[str, object] | None = None) -> Any: ...\n"
        .to_owned();
    for (operation, schemas) in Operation::all().iter().zip(&mut schemas) {
        let name = schemas.0["$ref"].as_str().unwrap().rsplit('/').next().unwrap().to_owned();
        schemas.0 = given.definitions[&name].clone();
        schemas.0["title"] = name.into();
        methods += &method(operation, schemas, [&given, &answered], &mut options);
    }
    let options: Vec<String> = options
        .iter()
        .map(|(class, keywords)| format!("\nclass {class}(TypedDict, total=False):\n{keywords}"))
        .collect();
    let options_imports = "from collections.abc import Mapping, Sequence\nfrom typing import Any, TypedDict\n\nfrom . import names\n";
    let methods_imports = "import abc\nimport os\nfrom collections.abc import Mapping, Sequence\nfrom typing import Any, Unpack, cast\n\n\
        from . import answers, names\nfrom . import options as opt\n";
    for (file, text) in [
        ("names", names([&given, &answered])),
        ("answers", answers(&answered)),
        ("options", module("The keyword arguments of each method.", options_imports, &options.join("\n"))),
        (
            "methods",
            module(
                "A method for each operation. None stands for a field's default.",
                methods_imports,
                &methods,
            ),
        ),
    ] {
        assert_current(&format!("python/package/miti/{file}.py"), &text);
    }
}
