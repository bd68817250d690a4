// Reads {name: [source, served]} and prints the names of those that differ by more than spacing.

import { readFileSync } from "node:fs";
import { Linter } from "eslint";

function tokens(script) {
  const linter = new Linter();
  const [fault] = linter.verify(script, {}, { allowInlineConfig: false }).filter((m) => m.fatal);
  return fault?.message ?? linter.getSourceCode().ast.tokens.map((token) => token.value);
}

for (const [name, pair] of Object.entries(JSON.parse(readFileSync(0, "utf8")))) {
  const [source, served] = pair.map((script) => JSON.stringify(tokens(script)));
  if (source !== served) console.log(name);
}
