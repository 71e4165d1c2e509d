/** Reading a scenario's declared kinds. */

import type { PublicScenario } from "../generated";

export type Kinds = Pick<PublicScenario, "kinds">;

/** A kind, the one that it is a sort of, and so on. */
export function lineage({ kinds }: Kinds, kind: string | null | undefined): string[] {
  const line: string[] = [];
  for (let name = kind; name && Object.hasOwn(kinds, name) && !line.includes(name); ) {
    line.push(name);
    name = kinds[name]?.sort_of;
  }
  return line;
}

/** Objects are numbered from 1 to this. Some may be yet to appear. */
export function lastObject(rules: Pick<PublicScenario, "objects" | "most_objects">): number {
  return rules.most_objects ?? rules.objects;
}
