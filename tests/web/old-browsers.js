// Lists what the scripts and styles of a folder use that the oldest supported browsers lack, by MDN's data.
// Usage: node old-browsers.js FOLDER. The scripts' syntax is left to eslint.config.js.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import * as css from "css-tree";
import ts from "typescript";

const OLDEST = { safari_ios: 15, chrome: 90, chrome_android: 90 };
/** A phone has no pointer to change. */
const HARMLESS = /^cursor/;

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const lacking = new Set();

function check(file, name, feature) {
  for (const [browser, oldest] of Object.entries(feature?.__compat && !HARMLESS.test(name) ? OLDEST : {})) {
    const suffices = ({ version_added, flags, prefix, alternative_name }) =>
      parseFloat(String(version_added).replace("≤", "")) <= oldest && !flags && !prefix && !alternative_name;
    if (![feature.__compat.support[browser]].flat().some(suffices)) {
      lacking.add(`${file}: ${name} is not in ${browser} ${oldest}`);
    }
  }
}

/** MDN files some features under a group, such as `color` for `light-dark`. */
function within(groups, name) {
  return groups[name] ?? Object.values(groups).find((group) => group[name])?.[name];
}

function checkStyles(file) {
  const { properties, selectors, types } = data.css;
  css.walk(css.parse(readFileSync(file, "utf8"), { parseCustomProperty: true }), function (node) {
    const { type, name, property, unit } = node;
    if (type === "Declaration") {
      check(file, property, properties[property]);
    } else if (type === "Identifier" && this.declaration) {
      check(file, `${this.declaration.property}: ${name}`, properties[this.declaration.property]?.[name]);
    } else if (type === "Function") {
      check(file, `${name}()`, within(types, name));
    } else if (type === "Dimension") {
      const family = unit.startsWith("cq")
        ? "container_query_length_units"
        : /^[dsl]v/.test(unit)
          ? "viewport_percentage_units_dynamic"
          : unit;
      check(file, unit, types.length[family]);
    } else if (type.startsWith("Pseudo")) {
      check(file, `:${name}`, selectors[name]);
    } else if (type === "Atrule") {
      check(file, `@${name}`, data.css["at-rules"][name]);
    } else if (type === "Rule" && this.rule) {
      check(file, "nesting", selectors.nesting);
    }
  });
}

/** TypeScript's own declarations tell whose member a name is. */
function checkScripts(files) {
  const program = ts.createProgram(files, { allowJs: true, target: ts.ScriptTarget.ESNext, types: [] });
  const checker = program.getTypeChecker();
  const owners = { ...data.api, ...data.javascript.builtins };
  const visit = (node) => {
    const isMember = ts.isPropertyAccessExpression(node.parent ?? node) && node.parent.name === node;
    const declaration = ts.isIdentifier(node) && checker.getSymbolAtLocation(node)?.declarations?.[0];
    if (declaration && program.isSourceFileDefaultLibrary(declaration.getSourceFile())) {
      const holder = declaration.parent.name?.text ?? declaration.parent.parent?.name?.text ?? "Window";
      const owner = holder.replace(/^Readonly|Constructor$/g, "").replace(/^(ParentNode|ChildNode)$/, "Element");
      const member = owners[owner]?.[node.text] ?? owners[owner]?.[`${node.text}_static`];
      check(node.getSourceFile().fileName, node.text, isMember ? member : (owners[node.text] ?? member));
    }
    ts.forEachChild(node, visit);
  };
  files.forEach((file) => visit(program.getSourceFile(file)));
}

const filesOf = (extension) => ts.sys.readDirectory(process.argv[2], [extension]);
filesOf(".css").forEach(checkStyles);
checkScripts(filesOf(".js"));
console.log([...lacking].join("\n"));
process.exitCode = Number(lacking.size > 0);
