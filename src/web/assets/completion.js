// What may come next in a document, by its JSON Schema.

/**
 * @typedef {{$ref?: string, anyOf?: Schema[], oneOf?: Schema[], items?: Schema, properties?: Record<string, Schema>,
 *   additionalProperties?: Schema | boolean, definitions?: Record<string, Schema>, enum?: unknown[], type?: unknown,
 *   description?: string}} Schema
 * @typedef {{label: string, info?: string, apply?: string}} Option
 */

/** A text, a comment, a table's heading, a key with its `=`, or a sign that opens, closes or ends something. */
const TOKEN =
  /"""[^]*?(?:"""|$(?![^]))|'''[^]*?(?:'''|$(?![^]))|"[^"\n]*"?|'[^'\n]*'?|#.*|^ *\[\[?([\w.-]+)\]\]?|([\w.-]+) *=|[[\]{},\n]/gm;

/**
 * The keys that lead to the end of some TOML, and whether a key or a value comes next.
 * @param {string} before
 */
function placeAfter(before) {
  /** @type {{path: string[], isTable: boolean, key?: string}[]} */
  const open = [{ path: [], isTable: true }];
  let token = "";
  for (const [text, heading, key] of before.matchAll(TOKEN)) {
    const top = open[open.length - 1];
    token = text;
    if (heading && open.length === 1) top.path = heading.split(".");
    else if (key) top.key = key;
    else if (text === "[" || text === "{")
      open.push({ path: [...top.path, ...(top.key?.split(".") ?? [])], isTable: text === "{" });
    else if (text === "]" || text === "}") open.splice(Math.max(open.length - 1, 1));
    else if (text === (open.length === 1 ? "\n" : ",")) top.key = undefined;
  }
  const { path, isTable, key } = open[open.length - 1];
  return {
    path: [...path, ...(key?.split(".") ?? [])],
    wantsKey: isTable && !key,
    isComment: token.startsWith("#"),
    isQuoted: /^["'][^"']*$/.test(token),
  };
}

/**
 * @param {string} before the text up to the word that is being typed
 * @param {Schema} root
 * @param {Record<string, Option[]>} known the values of some keys that the schema leaves open
 * @returns {Option[]}
 */
export function completions(before, root, known) {
  /** @type {(schema: Schema) => Schema[]} */
  const forms = (schema) => {
    const named = root.definitions?.[schema.$ref?.split("/").at(-1) ?? ""];
    return [
      schema,
      ...[named, schema.items, schema.anyOf, schema.oneOf].flat().flatMap((inner) => (inner ? forms(inner) : [])),
    ];
  };
  const member = (/** @type {Schema} */ { properties, additionalProperties: other }, /** @type {string} */ key) =>
    properties && Object.hasOwn(properties, key) ? forms(properties[key]) : other instanceof Object ? forms(other) : [];
  const { path, wantsKey, isComment, isQuoted } = placeAfter(before);
  const schemas = path.reduce((outer, key) => outer.flatMap((schema) => member(schema, key)), [root]);
  if (isComment) return [];
  if (wantsKey) {
    const keys = new Map(schemas.flatMap(({ properties }) => Object.entries(properties ?? {})));
    return [...keys].map(([label, { description }]) => ({ label, info: description, apply: `${label} = ` }));
  }
  /** @type {Option[]} */
  const words = [
    ...schemas.flatMap((schema) => schema.enum ?? []).map((word) => ({ label: String(word) })),
    ...(known[path.join(".")] ?? []),
  ];
  const truths = schemas.some(({ type }) => type === "boolean") ? [{ label: "true" }, { label: "false" }] : [];
  return isQuoted ? words : [...words.map((word) => ({ ...word, apply: `"${word.label}"` })), ...truths];
}
