/** Turns a JSON Schema from the server into form fields, and their text back into values. */

interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  anyOf?: Schema[];
  const?: unknown;
  default?: unknown;
  description?: string;
  enum?: unknown[];
  items?: Schema;
  patternProperties?: Record<string, Schema>;
  prefixItems?: Schema[];
  properties?: Record<string, Schema>;
  type?: string;
}

export interface Field {
  /** Its whole path, with dots. */
  key: string;
  /** The last part of that. */
  name: string;
  description: string;
  kind: "choice" | "number" | "numbers" | "words" | "text" | "json";
  choices: unknown[];
  nullable: boolean;
  /** Undefined where the schema has no default. */
  initial: unknown;
  /** Where a JSON value is made of settings, a field for each. */
  parts: Field[];
}

/** What was typed, by key, for the fields that differ from where they started. */
export type Edits = Readonly<Record<string, string>>;

export function fieldsOf(root: Schema, values: Record<string, unknown> = {}): Field[] {
  const resolved = (schema: Schema): Schema => ({
    ...root.$defs?.[schema.$ref?.split("/").at(-1) ?? ""],
    ...schema,
  });

  const fieldOf = (path: string[], property: Schema, initial: unknown): Field => {
    const forms = (property.anyOf ?? [property]).map(resolved);
    const [form, ...others] = forms.filter(({ type }) => type !== "null");
    const nullable = forms.some(({ type }) => type === "null");
    const choices = form?.type === "boolean" ? [true, false] : (form?.enum ?? []);
    const isPlain = form && others.length === 0;
    return {
      key: path.join("."),
      name: path.at(-1) ?? "",
      description: property.description ?? "",
      kind: !isPlain ? "json" : choices.length ? "choice" : kindOf(form),
      choices: nullable ? [null, ...choices] : choices,
      nullable,
      initial,
      parts: isPlain && initial && typeof initial === "object" ? partsOf(path, form, initial) : [],
    };
  };

  const partsOf = (path: string[], form: Schema, value: object): Field[] => {
    const given = new Map(Object.entries(value));
    if (form.properties) {
      return Object.entries(form.properties)
        .filter(([, property]) => !("const" in property))
        .map(([name, property]) =>
          fieldOf([...path, name], property, given.has(name) ? given.get(name) : property.default),
        );
    }
    const each =
      form.items ?? Object.values(form.patternProperties ?? {})[0] ?? form.additionalProperties;
    if (typeof each !== "object" || !resolved(each).properties) return [];
    return [...given].map(([name, entry]) => fieldOf([...path, name], each, entry));
  };

  return partsOf([], root, values);
}

function kindOf({ type, items, prefixItems }: Schema): Field["kind"] {
  if (type === "number" || type === "integer") return "number";
  if (prefixItems?.every((item) => kindOf(item) === "number")) return "numbers";
  if (items?.type === "string") return "words";
  return type === "string" ? "text" : "json";
}

export function toText(field: Field, value: unknown): string {
  if (value === null || value === undefined) return "";
  if (field.kind === "json") return JSON.stringify(value);
  return Array.isArray(value) ? value.join(", ") : String(value);
}

/** Only JSON is checked here. The server judges the rest, and names the key that is wrong. */
export function editedValues(fields: readonly Field[], edits: Edits): Record<string, unknown> {
  return Object.fromEntries(
    fields.flatMap((field) => {
      const text = Object.hasOwn(edits, field.key) ? edits[field.key] : undefined;
      if (text !== undefined) return [[field.name, toValue(field, text.trim())]];
      return isEdited(field, edits) ? [[field.name, wholeValue(field, edits)]] : [];
    }),
  );
}

export function isEdited({ key, parts }: Field, edits: Edits): boolean {
  return Object.hasOwn(edits, key) || parts.some((part) => isEdited(part, edits));
}

/** The value of a field that has parts, with the edits to those. */
export function wholeValue({ initial, parts }: Field, edits: Edits): unknown {
  const whole = { ...(initial as object), ...editedValues(parts, edits) };
  return Array.isArray(initial) ? Object.values(whole) : whole;
}

/** The fields, their parts, and so on. */
export function allOf(fields: readonly Field[]): Field[] {
  return fields.flatMap((field) => [field, ...allOf(field.parts)]);
}

function toValue(field: Field, text: string): unknown {
  if (field.nullable && (text === "" || text.toLowerCase() === "null")) return null;
  switch (field.kind) {
    case "choice":
      return field.choices.find((choice) => toText(field, choice) === text);
    case "number":
      return toNumber(text);
    case "numbers":
      return (text.match(/[^\s,[\]]+/g) ?? []).map(toNumber);
    case "words":
      return text.split(",").flatMap((word) => word.trim() || []);
    case "text":
      return text;
    case "json":
      try {
        return JSON.parse(text);
      } catch (error) {
        throw new Error(`${field.key}: this is not JSON (${(error as Error).message})`);
      }
  }
}

function toNumber(text: string): number | string {
  return text !== "" && Number.isFinite(Number(text)) ? Number(text) : text;
}
