// Puts the site together: the page, the engine, and a database that the engine itself builds here.
//
// usage: node site/pack.mjs ENGINE_FOLDER SITE_FOLDER

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";

const MOST_GZIPPED_BYTES = 12_000_000;
const BUNDLER = "esbuild@0.28.2";
const LANGUAGES = ["en", "zh", "zh-TW"];
const SYMBOLS = ["pinyin", "zhuyin", "sougou", "xiaohe"];
const [MODULE, IMAGE] = ["engine_bg.wasm", "dictionary.bin"];

const [engineFolder, site] = process.argv.slice(2);
const draft = join(site, "draft");

/**
 * @param {string} folder
 * @returns {string[]}
 */
function filesIn(folder) {
  const entries = readdirSync(folder).sort();
  return entries.flatMap((name) =>
    statSync(join(folder, name)).isDirectory() ? filesIn(join(folder, name)).map((file) => `${name}/${file}`) : [name],
  );
}

/** Writes the catalogues and the packed database, and tells how long that is unpacked. */
async function runEngine() {
  const asModule = join(engineFolder, "engine.mjs");
  cpSync(join(engineFolder, "engine.js"), asModule);
  Object.assign(globalThis, { mitiShouldStop: () => false });
  /** @type {typeof import("./page/engine.js")} */
  const { initSync, catalogue, Engine } = await import(pathToFileURL(asModule).href);
  initSync({ module: readFileSync(join(draft, MODULE)) });
  LANGUAGES.forEach((lang) => writeFileSync(join(draft, `catalogue-${lang}.json`), catalogue(lang)));
  const engine = Engine.open(new Uint8Array());
  for (const symbols of SYMBOLS) {
    console.error(`ranking the openers in ${symbols}`);
    engine.call("wordle/next", JSON.stringify({ symbols, strict: true }));
  }
  const image = engine.image(true);
  const params = { [constants.BROTLI_PARAM_QUALITY]: 10, [constants.BROTLI_PARAM_LGWIN]: 22 };
  writeFileSync(join(draft, IMAGE), brotliCompressSync(image, { params }));
  return image.length;
}

/** Through a service worker, seventy modules take longer to load than all else. `miti.js` and the page share client.js. */
function bundle() {
  const kept = ["main.js", "worker.js", "client.js", "fallback.js"];
  const options = ["--bundle", "--minify", "--format=esm", "--log-level=warning"];
  const files = [
    "main.js",
    "worker.js",
    "--external:./client.js",
    "--external:./build.js",
    "--outdir=.",
    "--allow-overwrite",
  ];
  execFileSync("npx", ["--yes", BUNDLER, ...options, ...files], { cwd: draft, stdio: "inherit" });
  const isLeftOver = (/** @type {string} */ name) =>
    name !== "styles" && !kept.includes(name) && /^[^.]*(\.js)?$/.test(name);
  readdirSync(draft)
    .filter(isLeftOver)
    .forEach((name) => rmSync(join(draft, name), { recursive: true }));
}

/** @param {string} folder That of this version. */
function writeIndex(folder) {
  const head = [
    '<link rel="manifest" href="manifest.webmanifest" />',
    '<link rel="apple-touch-icon" href="icon-192.png" />',
    `<link rel="modulepreload" href="${folder}/client.js" />`,
  ];
  const page = readFileSync("src/web/page/index.html", "utf8").replace(/(href|src)="/g, `$&${folder}/`);
  writeFileSync(
    join(site, "index.html"),
    page.replace("  </head>", `${head.map((line) => `    ${line}\n`).join("")}$&`),
  );
}

rmSync(site, { recursive: true, force: true });
cpSync("site/root", site, { recursive: true });
cpSync("python/LICENSES.txt", join(site, "LICENSES.txt"));
for (const folder of ["src/web/page", "site/page"]) {
  cpSync(folder, draft, { recursive: true, filter: (file) => !/index\.html$|\.d\.ts$/.test(file) });
}
["engine.js", MODULE].forEach((file) => cpSync(join(engineFolder, file), join(draft, file)));
const unpackedBytes = await runEngine();
bundle();

const hash = createHash("sha256");
filesIn(site).forEach((file) => hash.update(file).update(readFileSync(join(site, file))));
const version = hash.update(readFileSync("src/web/page/index.html")).digest("hex").slice(0, 12);
const described = (/** @type {string} */ name) => ({ name, bytes: statSync(join(draft, name)).size });
const build = {
  VERSION: version,
  ENGINE: described(MODULE),
  IMAGE: { ...described(IMAGE), unpackedBytes },
  VECTOR_FUNCTIONS: JSON.parse(readFileSync(join(engineFolder, "vectors.json"), "utf8")),
};
writeFileSync(
  join(draft, "build.js"),
  Object.entries(build)
    .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`)
    .join(""),
);

const folder = `v/${version}`;
mkdirSync(join(site, "v"));
renameSync(draft, join(site, folder));
writeIndex(folder);
writeFileSync(join(site, "miti.js"), `export { MitiError, open } from "./${folder}/client.js";\n`);

const large = [MODULE, IMAGE].map((file) => `${folder}/${file}`);
const small = filesIn(site)
  .filter((file) => !large.includes(file) && !/^sw\.js$|\.txt$/.test(file))
  .map((file) => file.replace(/^index\.html$/, "./"));
const worker = readFileSync(join(site, "sw.js"), "utf8")
  .replace('VERSION = ""', `VERSION = "${version}"`)
  .replace(" FILES = []", ` FILES = ${JSON.stringify(small)}`)
  .replace("LARGE_FILES = []", `LARGE_FILES = ${JSON.stringify(large)}`);
writeFileSync(join(site, "sw.js"), worker);

const gzipped = filesIn(site).reduce((sum, file) => sum + gzipSync(readFileSync(join(site, file))).length, 0);
console.error(`${site}: version ${version}, ${(gzipped / 1e6).toFixed(1)} MB gzipped`);
if (gzipped > MOST_GZIPPED_BYTES) {
  throw new Error(`the site may have at most ${MOST_GZIPPED_BYTES / 1e6} MB gzipped`);
}
