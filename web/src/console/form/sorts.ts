import type { Kind } from "../../generated";

export type Kinds = Record<string, Partial<Kind>>;

const NOT_INHERITED = ["sort_of", "badge"];

/**
 * A listed scenario has written out what each kind takes from a wider one. This leaves that out
 * again, so that an edit to the wider kind reaches its sorts, as it would in the file.
 */
export function withoutInherited(edited: Kinds, listed: Kinds): Kinds {
  const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
  const own = (name: string, kind: Partial<Kind>) => {
    const [before, wider] = [listed[name], listed[kind?.sort_of ?? ""]];
    if (!before || !wider || before.sort_of !== kind.sort_of) return kind;
    const isInherited = (key: keyof Kind) =>
      !NOT_INHERITED.includes(key) && same(kind[key], before[key]) && same(kind[key], wider[key]);
    return Object.fromEntries(
      Object.entries(kind).filter(([key]) => !isInherited(key as keyof Kind)),
    );
  };
  return Object.fromEntries(Object.entries(edited).map(([name, kind]) => [name, own(name, kind)]));
}
