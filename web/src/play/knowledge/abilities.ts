/** Whether a robot could do what a message speaks of, as far as this seat knows the thing. */

import { lineage } from "../../common/kinds";
import type { KnownObject, KnownObjects } from "../../common/knowledge";
import type { Guide, Message, PublicScenario, Way } from "../../generated";
import type { Phrase } from "../link/phrase";

interface Seat {
  readonly name: string;
  readonly scenario: PublicScenario;
  readonly guide: Guide;
  readonly objects: { readonly value: KnownObjects };
}

const ROLES: Partial<Record<Message["kind"], Deed["role"]>> = {
  will_do: "own",
  will_fetch: "own",
  did: "own",
  cannot: "own",
  status: "own",
  do: "asked",
  collect: "asked",
  fetch: "asked",
  need_someone: "asked",
  need_help: "helped",
  need_help_to: "helped",
};

export interface Deed {
  /** Whether the speaker does it, asks another to, or asks for help with it. */
  role: "own" | "asked" | "helped";
  verb: string;
  thing: Pick<KnownObject, "kind"> & Partial<KnownObject>;
  /** That verb, for each kind that the thing may be. */
  ways: Way[];
}

/** None for other talk, or for carrying an object that may have no kind. */
export function deedOf({ objects, guide, scenario }: Seat, message: Phrase): Deed | null {
  const role = ROLES[message.kind];
  if (!role || (message.kind === "status" && message.activity !== "collecting")) return null;
  const said: { verb?: string; object?: number | null; what?: string | null } = message as object;
  const known = objects.value.get(said.object ?? 0);
  const thing = known?.kind ? known : { kind: said.what ?? null };
  if (!said.verb && !thing.kind) return null;
  const verb = said.verb ?? "carry";
  const waysOf = (kinds: string[]) =>
    kinds.flatMap((name) => guide.kinds[name]?.ways.filter((way) => way.verb === verb) ?? []);
  const sorts = Object.keys(scenario.kinds).filter(
    (name) => !thing.kind || lineage(scenario, name).includes(thing.kind),
  );
  const ways = waysOf(sorts);
  // The speaker may know of a change that this seat has missed.
  return { role, verb, thing, ways: ways.length ? ways : waysOf(laterKinds(scenario, sorts)) };
}

function laterKinds({ kinds }: PublicScenario, first: string[]): string[] {
  const found = new Set(first);
  for (const name of found) {
    const made = Object.values(kinds[name]?.actions ?? {}).map(({ becomes }) => becomes);
    for (const next of [...made, kinds[name]?.expires_into]) if (next) found.add(next);
  }
  return [...found];
}

export function canDo({ ways }: Deed, robot: string): boolean {
  return ways.some(({ able }) => able.includes(robot));
}

/** Not where the one helper that it takes must be somebody else. */
export function canHelp({ ways }: Deed): boolean {
  return ways.some((way) => way.is_needed || way.helped_by.length === 0 || way.others_need > 1);
}

/** A call to all that the player cannot answer, or any call for a job that the thing is past. */
export function isForNothing(known: Seat, message: Message): boolean {
  const deed = deedOf(known, message);
  if (!deed) return false;
  if (message.to) return deed.ways.length === 0 && deed.verb !== "carry";
  return !(deed.role === "helped" ? canHelp(deed) : canDo(deed, known.name));
}
