// Makes the viewer's page, and writes it as the C array that src/cli/viewer_page.h declares.
//
//     node bundle.mjs ENGINE.wasm PAGE.c WASI-LIBC-LICENCE

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { argv } from "node:process";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";

import { build } from "esbuild";

const [engine, output, wasiLicence] = argv.slice(2);
const here = dirname(fileURLToPath(import.meta.url));
const inputs = new Set(["bundle.mjs", "package-lock.json"]);

// Their licences ask to go wherever they do.
const CREDITED = ["three", "earcut", "@fontsource-variable/inter"];

function read(path) {
  inputs.add(path);
  return readFileSync(join(here, path), "utf8");
}

async function bundle(entry, define = {}) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: here,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    legalComments: "none",
    target: "es2022",
    loader: { ".glsl": "text", ".woff2": "dataurl" },
    define,
    metafile: true,
    write: false,
  });
  Object.keys(metafile.inputs)
    .filter((path) => path.startsWith("src/"))
    .forEach((path) => inputs.add(path));
  return outputFiles[0].text;
}

const licences = [
  ["amble", read("../LICENSE")],
  ...CREDITED.map((name) => [name, read(`node_modules/${name}/LICENSE`)]),
  ["wasi-libc", existsSync(wasiLicence) ? readFileSync(wasiLicence) : "MIT and Apache 2.0\n"],
]
  .map(([name, text]) => `== ${name} ==\n\n${text}`)
  .join("\n");
writeFileSync(join(dirname(output), "viewer-licences.txt"), licences);

const script = await bundle("src/main.ts", {
  WORKER_SOURCE: JSON.stringify(await bundle("src/worker/main.ts")),
  ENGINE_BINARY: JSON.stringify(deflateSync(readFileSync(engine)).toString("base64")),
});
const style = await bundle("src/page/style.css");

// `amble view` adds the scenario, and the end tags.
const page = read("src/page/page.html")
  .replace("</head>", () => `<style>${style}</style>\n</head>`)
  .replace(/<\/body>\s*<\/html>\s*$/, "")
  .concat(`<script type="text/plain">\n${licences}</script>\n`)
  .concat(`<script type="module">${script}</script>\n`);

const numbers = Buffer.from(page).join(",");
writeFileSync(
  output,
  `const unsigned char am_viewer_page[] = {\n${numbers.replace(/.{4000}\d*,/g, "$&\n")},0};\n`,
);

const escaped = (path) => path.replaceAll(" ", "\\ ");
const needs = [...inputs].map((path) => escaped(join(here, path)));
writeFileSync(`${output}.d`, `${escaped(output)}: ${needs.join(" ")}\n`);
