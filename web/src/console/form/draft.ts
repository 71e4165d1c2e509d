import {
  castOf,
  controllerNamed,
  type Offer,
  profilesOf,
  scenarioNamed,
  teamSize,
} from "../../admin/server/offer";
import type { NewSession, Role, SeatInput } from "../../generated";
import { allOf, type Edits, editedValues, type Field, fieldsOf } from "./schema";
import { type Kinds, withoutInherited } from "./sorts";

export const FIRST_SCENARIO = "quick";
export const ROBOT_NAMES = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const IN_PARTS = ["profiles", "kinds", "things", "events"];

export interface SeatDraft {
  /** `human`, `remote` or a controller's name. */
  holder: string;
  role: Role | "";
  label: string;
  options: Edits;
}

/** A session as the form holds it. */
export interface Draft {
  scenario: string;
  settings: Edits;
  seed: string;
  hideSeats: boolean;
  hideScenario: boolean;
  seats: readonly SeatDraft[];
}

/** In the console a partner plays beside people, so it starts at their pace. */
export function seatFor(holder: string): SeatDraft {
  return { holder, role: "", label: "", options: holder === "partner" ? { pace: "person" } : {} };
}

export function firstDraft(offer: Offer): Draft {
  const plain = { settings: {}, seed: "", hideSeats: false, hideScenario: false };
  const seats = [seatFor("human"), seatFor("human")];
  return withScenario(offer, { ...plain, scenario: "", seats }, FIRST_SCENARIO);
}

/**
 * Within a task, changed settings stay changed. The team keeps its size unless the scenarios differ
 * in it, and its holders unless they cannot play the new one.
 */
export function withScenario(offer: Offer, draft: Draft, scenario: string): Draft {
  const [before, info] = [scenarioNamed(offer, draft.scenario), scenarioNamed(offer, scenario)];
  if (!info?.values) return { ...draft, scenario };
  const { teammate, unable } = castOf(offer, scenario);
  const size = teamSize(offer, scenario);
  const length = size === teamSize(offer, draft.scenario) ? draft.seats.length : size;
  const seats = Array.from({ length }, (_, at) => {
    const seat = draft.seats[at];
    return seat && !Object.hasOwn(unable, seat.holder) ? seat : seatFor(teammate);
  });
  const isOtherTask = before?.task && before.task !== info.task;
  const keys = allOf(settingFields(offer, { scenario, seats })).map(({ key }) => key);
  const kept = Object.entries(draft.settings).filter(([key]) => !isOtherTask && keys.includes(key));
  return { ...draft, scenario, seats, settings: Object.fromEntries(kept) };
}

/** The task's own come first. The number of robots is left out, since the seats decide it. */
export function settingFields(offer: Offer, draft: Pick<Draft, "scenario" | "seats">): Field[] {
  const info = scenarioNamed(offer, draft.scenario);
  const task = offer.tasks.find(({ name }) => name === info?.task);
  if (!info?.values || !task) return [];
  const given = profilesOf(offer, draft.scenario);
  const robots = [...ROBOT_NAMES.slice(0, draft.seats.length)];
  const profiles = Object.fromEntries(robots.map((robot) => [robot, given[robot] ?? {}]));
  const general = fieldsOf(offer.settings_schema, { ...info.values, profiles })
    .filter(({ key }) => key !== "robots" && !task.unused_settings.includes(key))
    .map((field) => (IN_PARTS.includes(field.key) ? field : { ...field, parts: [] }));
  const own = info.values.task_settings as Record<string, unknown>;
  return [...fieldsOf(task.settings_schema, own), ...general];
}

export function isChanged(offer: Offer, { scenario, settings, seats }: Draft): boolean {
  return Object.keys(settings).length > 0 || seats.length !== teamSize(offer, scenario);
}

export function optionFields(offer: Offer, holder: string): Field[] {
  return fieldsOf(controllerNamed(offer, holder)?.options_schema ?? {});
}

/** As a holder. A controller may be called `wizard`. */
export const WIZARD = "a wizard";

export function toSeat(offer: Offer, { holder, role, label, options }: SeatDraft): SeatInput {
  const named = { role: role || null, label: label.trim() || null };
  if (holder === "human" || holder === "remote") return { kind: holder, ...named };
  if (holder === WIZARD) return { kind: "wizard", ...named };
  const values = editedValues(optionFields(offer, holder), options);
  return { controller: holder, options: values, ...named };
}

/** The scenario goes whole: an override would be merged in, and could never remove a script. */
export function toRequest(offer: Offer, draft: Draft): NewSession {
  const values = scenarioNamed(offer, draft.scenario)?.values;
  const edited = editedValues(settingFields(offer, draft), draft.settings);
  if (edited.kinds && typeof edited.kinds === "object" && !Array.isArray(edited.kinds)) {
    edited.kinds = withoutInherited(edited.kinds as Kinds, values?.kinds as Kinds);
  }
  const seated = Object.entries(profilesOf(offer, draft.scenario)).filter(
    ([robot]) => ROBOT_NAMES.indexOf(robot) < draft.seats.length,
  );
  const team = { robots: draft.seats.length, profiles: Object.fromEntries(seated) };
  return {
    scenario: values ? { ...values, ...team, ...edited } : draft.scenario,
    seed: draft.seed.trim() || null,
    seats: draft.seats.map((seat) => toSeat(offer, seat)),
    hide_seats: draft.hideSeats,
    hide_scenario: draft.hideScenario,
  };
}
