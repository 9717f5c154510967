// Lint: the page uses no browser feature that came after the oldest browsers that docs/web.md names.
// tsc says which interface each member belongs to, and MDN's data says when browsers gained it.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import ts from "typescript";

// server/site/pack_web.cmake gives esbuild the same.
const OLDEST = { chrome_android: 87, samsunginternet_android: 14, safari_ios: 15.4, firefox: 98 };
/** What the page asks after before it uses it, or looks nearly the same without. */
const OPTIONAL = [
  "Navigator.vibrate",
  "Navigator.wakeLock",
  "WakeLock.request",
  "WakeLockSentinel.released",
  "accent-color",
  "overscroll-behavior",
  "scrollbar-width",
  ":-webkit-scrollbar",
  "user-select",
  "-webkit-user-select",
  "-webkit-tap-highlight-color",
  ":has",
];

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const root = fileURLToPath(new URL("../../", import.meta.url));
const complaints = new Set();

function check(file, name, feature) {
  if (!feature?.__compat || OPTIONAL.includes(name)) return;
  for (const [browser, oldest] of Object.entries(OLDEST)) {
    const works = ({ version_added, prefix, alternative_name, flags }) =>
      !prefix &&
      !alternative_name &&
      !flags &&
      parseFloat(`${version_added}`.replace("≤", "")) <= oldest;
    if (![feature.__compat.support[browser]].flat().some(works))
      complaints.add(`${file.replace(root, "")}: ${name} is not in ${browser} ${oldest}`);
  }
}

/** MDN lists a member under one class, which may be any that `type` inherits from. */
function ownersOf(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(ownersOf);
  const name = type.getSymbol()?.name.replace(/^Readonly|Constructor$/g, "");
  return [name, ...((type.target ?? type).getBaseTypes() ?? []).flatMap(ownersOf)];
}

function checkScripts() {
  const here = `${root}tests/web`;
  const { config } = ts.readConfigFile(`${here}/tsconfig.json`, ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, here);
  const program = ts.createProgram(fileNames, options);
  const types = program.getTypeChecker();
  const { api, javascript } = mdn;
  const classes = { ...api, ...javascript.builtins.Intl, ...javascript.builtins };
  const isBuiltIn = (node) =>
    types
      .getSymbolAtLocation(node)
      ?.declarations?.some((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()));
  const visit = (file, node) => {
    if (ts.isIdentifier(node) && isBuiltIn(node)) {
      const { parent, text } = node;
      if (ts.isPropertyAccessExpression(parent) && parent.name === node) {
        const type = types.getApparentType(
          types.getTypeAtLocation(parent.expression).getNonNullableType(),
        );
        const memberOf = (owner) => classes[owner]?.[text] ?? classes[owner]?.[`${text}_static`];
        const owner = [parent.expression.text, ...ownersOf(type)].find(memberOf);
        check(file, `${owner}.${text}`, memberOf(owner));
      } else check(file, text, classes[text] ?? api.Window[text]);
    }
    ts.forEachChild(node, (child) => visit(file, child));
  };
  for (const file of fileNames) visit(file, program.getSourceFile(file));
}

function checkStyles() {
  const folder = `${root}server/web/style/`;
  for (const file of readdirSync(folder).map((name) => folder + name)) {
    const text = readFileSync(file, "utf8").replace(/\/\*.*?\*\//gs, "");
    for (const [, name] of text.matchAll(/^ +([a-z-]+):\s/gm))
      check(file, name, mdn.css.properties[name]);
    for (const [, name] of text.matchAll(/:([a-z-]+)/g))
      check(file, `:${name}`, mdn.css.selectors[name]);
    for (const [, name] of text.matchAll(/@([a-z-]+)/g))
      check(file, `@${name}`, mdn.css["at-rules"][name]);
  }
}

checkScripts();
checkStyles();
for (const complaint of complaints) console.error(complaint);
process.exitCode = complaints.size ? 1 : 0;
