// Builds static/assets. Libraries go in vendor.js, so that the big file changes only when they or our imports of them do.
import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { build } from "esbuild";

const outdir = join(import.meta.dirname, "../static/assets");
const main = "client/main.ts";

const common = {
  absWorkingDir: import.meta.dirname,
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome120", "firefox120", "safari17"],
  define: { "process.env.NODE_ENV": '"production"' },
  write: false,
};

const lazyKaTeX = {
  name: "lazy-katex",
  setup: (bundler) => bundler.onResolve({ filter: /^katex$/ }, () => ({ path: "./katex.js", external: true })),
};

/** A plugin that edits one library file as it is bundled, and fails the build if an upgrade made the edit void. */
function patch(filter, loader, pattern, replacement) {
  const load = async ({ path }) => {
    const source = await readFile(path, "utf8");
    const contents = source.replaceAll(pattern, replacement);
    if (contents === source) throw new Error(`${path} no longer contains ${pattern}`);
    return { contents, loader };
  };
  return { name: `patch-${loader}`, setup: (bundler) => bundler.onLoad({ filter }, load) };
}

const woff2Only = patch(/katex\.min\.css$/, "css", /,url\([^)]+\.(woff|ttf)\) format\("\w+"\)/g, "");

// KaTeX sizes accents such as \vec with a style attribute. The page's policy allows styles only through the CSSOM.
const noStyleAttribute = patch(
  /katex\.mjs$/,
  "js",
  "node.setAttribute(attr, this.attributes[attr]);",
  'if (attr === "style") node.style.cssText = this.attributes.style; else $&',
);

async function importedLibraries() {
  const { metafile } = await build({ ...common, entryPoints: [main], packages: "external", metafile: true });
  const imports = Object.values(metafile.outputs).flatMap((output) => output.imports);
  return [...new Set(imports.filter(({ kind }) => kind === "import-statement").map(({ path }) => path))].sort();
}

// esbuild moves what two entries share into a chunk. A second entry that imports only the libraries makes them that chunk.
async function scripts() {
  const contents = (await importedLibraries()).map((name) => `import "${name}";`).join("\n");
  const libraries = {
    name: "libraries",
    setup(bundler) {
      bundler.onResolve({ filter: /^libraries$/ }, ({ path }) => ({ path, namespace: "libraries" }));
      bundler.onLoad({ filter: /./, namespace: "libraries" }, () => ({ contents, resolveDir: import.meta.dirname }));
    },
  };
  const { outputFiles } = await build({
    ...common,
    entryPoints: { libraries: "libraries", app: main },
    splitting: true,
    chunkNames: "vendor",
    plugins: [libraries, lazyKaTeX],
    logOverride: { "ignored-bare-import": "silent" },
  });
  return outputFiles.filter(({ path }) => !path.endsWith("libraries.js"));
}

async function styles() {
  const options = {
    entryPoints: ["client/styles/app.css", "client/styles/exported.css"],
    loader: { ".svg": "dataurl" },
  };
  return (await build({ ...common, ...options })).outputFiles;
}

async function icon() {
  return (await build({ ...common, entryPoints: ["client/icon.svg"], loader: { ".svg": "copy" } })).outputFiles;
}

async function katex() {
  const { outputFiles } = await build({
    ...common,
    entryPoints: ["katex", "katex/dist/katex.min.css"].map((entry) => ({ in: entry, out: "katex" })),
    loader: { ".woff2": "file" },
    assetNames: "fonts/[name]",
    // TeX such as \errmessage lets a page's author write to every reader's console.
    drop: ["console"],
    plugins: [woff2Only, noStyleAttribute],
  });
  return outputFiles;
}

// A frame without an origin may not load modules, so this is one classic script.
async function diagrams() {
  const entryPoints = { diagram: "client/blocks/diagram-frame.ts" };
  return (await build({ ...common, entryPoints, format: "iife", drop: ["console"] })).outputFiles;
}

// The icon picker's list, with names in both languages. Newer emoji are missing from too many fonts.
async function emoji() {
  const read = async (language) =>
    JSON.parse(await readFile(new URL(import.meta.resolve(`emojibase-data/${language}/data.json`)), "utf8"));
  const chinese = new Map((await read("zh")).map((one) => [one.hexcode, one]));
  const rows = (await read("en"))
    .filter(({ group, version }) => group !== undefined && version <= 14)
    .map(({ emoji, group, label, tags = [], hexcode }) => {
      const other = chinese.get(hexcode);
      return [emoji, group, label, other.label, [...tags, ...(other.tags ?? [])].join(" ")];
    });
  return [{ path: join(outdir, "emoji.json"), contents: JSON.stringify(rows) }];
}

// A language's script holds only the words that the client's source names.
async function translations(language) {
  const read = async (folder, ending) => {
    const names = (await readdir(join(import.meta.dirname, folder), { recursive: true })).sort();
    const paths = names.filter((name) => name.endsWith(ending)).map((name) => join(import.meta.dirname, folder, name));
    return Promise.all(paths.map((path) => readFile(path, "utf8")));
  };
  const source = (await read("client", ".ts")).join("\n");
  const all = Object.assign({}, ...(await read(`../views/locale/${language}`, ".json")).reverse().map(JSON.parse));
  const used = Object.keys(all).filter((key) => source.includes(JSON.stringify(key)));
  const contents = `globalThis.translations = ${JSON.stringify(all, used.sort(), 1)};\n`;
  return [{ path: join(outdir, `${language}.js`), contents }];
}

const files = (
  await Promise.all([scripts(), styles(), icon(), katex(), diagrams(), emoji(), translations("zh-CN")])
).flat();
const hash = createHash("sha256");
for (const { path, contents } of files.toSorted((a, b) => (a.path < b.path ? -1 : 1)))
  hash.update(relative(outdir, path)).update(contents);
files.push({ path: join(outdir, "version"), contents: hash.digest("hex").slice(0, 12) });
await rm(outdir, { recursive: true, force: true });
await mkdir(join(outdir, "fonts"), { recursive: true });
await Promise.all(files.map(({ path, contents }) => writeFile(path, contents)));
