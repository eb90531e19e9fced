// Writes frontend/types/api.d.ts from the server's own models, so the two cannot drift apart.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const printed = execFileSync("python", ["-m", "gradarium.spec.schema"], { encoding: "utf8" });

/** Pydantic's dialect, in the older one that the compiler reads. */
function translate(_key, node) {
  if (node === null || typeof node !== "object" || Array.isArray(node)) return node;
  // A described reference would become a copy of its type, and every title an alias.
  if (node.$ref) return { $ref: node.$ref };
  const { title, prefixItems, ...rest } = node;
  if (typeof title === "object") rest.title = title;
  return prefixItems ? { ...rest, items: prefixItems } : rest;
}

const { $defs } = JSON.parse(printed, translate);
const properties = Object.fromEntries(
  Object.keys($defs).map((name) => [name, { $ref: `#/$defs/${name}` }]),
);
const declarations = await compile({ type: "object", properties, $defs }, "Models", {
  additionalProperties: false,
  bannerComment: "// Generated from backend/gradarium/spec by `npm run types`. Do not edit.",
  maxItems: 2,
  style: { printWidth: 100 },
});
writeFileSync(new URL("../types/api.d.ts", import.meta.url), declarations);
