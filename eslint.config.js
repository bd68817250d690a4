// Refuses, in scripts and styles, whatever MDN's data says that one of the oldest browsers lacks.
// Biome does all other linting. A script may use `navigator.share?.()`, and a style `@supports`.

import css from "@eslint/css";
import mdn from "@mdn/browser-compat-data" with { type: "json" };

const OLDEST = {
  safari_ios: 15.6,
  chrome_android: 106,
  samsunginternet_android: 20,
  firefox_android: 115,
};

// Where these are missing, the page is a little plainer and loses nothing.
const HARMLESS_STYLES = [
  ...["accent-color", "break-after", "break-before", "cursor", "forced-colors", "hyphens"],
  ...["overscroll-behavior", "page", "print-color-adjust", "resize", "scrollbar-", "selection"],
  ...["text-size-adjust", "text-wrap", "user-select", "-moz-", "-webkit-"],
];

/** The first of the oldest browsers to lack a feature, if any does. */
function lacking(feature) {
  const number = (version) => Number.parseFloat(String(version).replace("≤", ""));
  const lacks = ([browser, oldest]) =>
    ![feature.__compat.support[browser] ?? []]
      .flat()
      .filter((support) => !(support.flags || support.prefix || support.alternative_name))
      .some((s) => number(s.version_added) <= oldest && !(number(s.version_removed) <= oldest));
  const [browser, oldest] = Object.entries(OLDEST).find(lacks) ?? [];
  return browser && `${mdn.browsers[browser].name} ${oldest}`;
}

const children = (node) => Object.entries(node).filter(([, child]) => child.__compat);
const supported = (node) => children(node).filter(([, child]) => !lacking(child));

/** A `no-restricted-syntax` entry, if the feature calls for one. */
function refuse(name, feature, selector) {
  const browser = lacking(feature);
  return browser ? [{ selector, message: `${name} is missing from ${browser}.` }] : [];
}

function scriptRefusals() {
  const { builtins, classes, regular_expressions: patterns } = mdn.javascript;
  const types = { ...mdn.api, ...builtins };
  const members = supported(types).flatMap(([type, node]) =>
    children(node).map(([key, feature]) => ({ type, key, feature })),
  );
  // ESLint knows no types, so `anything.name` passes if some type has such a member everywhere.
  const known = new Set(members.filter(({ feature }) => !lacking(feature)).map(({ key }) => key));
  const unguarded = ":not(MemberExpression[optional=true] > .object, [optional=true] > .callee)";
  return [
    ...members.flatMap(({ type, key, feature }) => {
      const name = key.replace(/_static$/, "");
      const owner = type.replace(/^(Navigator|Document|Window)$/, (word) => word.toLowerCase());
      const uses = `[object.name="${owner}"]${known.has(key) || name !== key ? "" : ", .callee"}`;
      const selector = `MemberExpression[property.name="${name}"]:matches(${uses})`;
      return refuse(`${type}.${name}`, feature, selector + unguarded);
    }),
    ...[...children(types), ...children(mdn.api.Window)].flatMap(([name, feature]) =>
      refuse(name, feature, `Identifier[name="${name}"]:matches(.callee, .object)`),
    ),
    ...refuse("Lookbehind", patterns.lookbehind_assertion, "Literal[regex.pattern=/\\(\\?<[=!]/]"),
    ...refuse("A static block", classes.static.initialization_blocks, "StaticBlock"),
  ];
}

function styleRefusals() {
  const { properties, selectors, types, "at-rules": atRules } = mdn.css;
  const matters = (name) => !HARMLESS_STYLES.some((harmless) => name.startsWith(harmless));
  const each = (node, selector) =>
    children(node)
      .filter(([name]) => matters(name))
      .flatMap(([name, feature]) => refuse(name, feature, selector(name)));
  const functions = { ...types, ...types.color, ...types.image };
  const viewport = (unit) => `Declaration:has(Dimension[unit=/^${unit}(h|w|min|max)$/])`;
  return [
    ...each(properties, (name) => `Declaration[property="${name}"]`),
    ...supported(properties)
      .filter(([property]) => matters(property))
      .flatMap(([property, values]) =>
        each(values, (name) => `Declaration[property="${property}"] Identifier[name="${name}"]`),
      ),
    ...each(functions, (name) => `Function[name="${name}"]`),
    ...each(functions, (name) => `Raw[value=/(^|[^-a-z])${name}\\(/]`), // In a custom property.
    ...each(types.length, (name) => `Dimension[unit="${name}"]`),
    ...each(selectors, (name) => `PseudoClassSelector[name="${name}"]`),
    ...each(selectors, (name) => `PseudoElementSelector[name="${name}"]`),
    ...each(atRules, (name) => `Atrule[name="${name}"]`),
    ...each(atRules.media, (name) => `Feature[name="${name}"]`),
    ...refuse("Nesting", selectors.nesting, "Rule :matches(Rule, Atrule)"),
    ...refuse("A media range", atRules.media.range_syntax, "FeatureRange"),
    ...refuse("cq*", types.length.container_query_length_units, "Dimension[unit=/^cq/]"),
    ...refuse(
      "This unit, with no line in vh just before it,",
      types.length.viewport_percentage_units_dynamic,
      `${viewport("[dls]v")}:not(${viewport("v")} + *)`,
    ),
  ].map((refusal) => ({ ...refusal, selector: `${refusal.selector}:not([name=supports] *)` }));
}

export default [
  { linterOptions: { reportUnusedDisableDirectives: "error" } },
  {
    files: ["{static,tests/lint}/**/*.js"],
    languageOptions: { ecmaVersion: 2022 },
    rules: { "no-restricted-syntax": ["error", ...scriptRefusals()] },
  },
  {
    files: ["{static,tests/lint}/**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: { "no-restricted-syntax": ["error", ...styleRefusals()] },
  },
];
