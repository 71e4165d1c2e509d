import { controllerNamed, type Offer, scenarioNamed, teamSize } from "../../admin/server/offer";
import type { NewSession, Role, SeatInput } from "../../generated";
import { type Edits, editedValues, type Field, fieldsOf } from "./schema";

export const FIRST_SCENARIO = "quick";
export const ROBOT_NAMES = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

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

export function seatFor(holder: string): SeatDraft {
  return { holder, role: "", label: "", options: {} };
}

export function firstDraft(offer: Offer): Draft {
  const plain = { settings: {}, seed: "", hideSeats: false, hideScenario: false };
  const seats = [seatFor("human"), seatFor("human")];
  return withScenario(offer, { ...plain, scenario: "", seats }, FIRST_SCENARIO);
}

/** Changed settings stay changed, and the team keeps its size unless the scenarios differ in it. */
export function withScenario(offer: Offer, draft: Draft, scenario: string): Draft {
  const size = teamSize(offer, scenario);
  const isBroken = !scenarioNamed(offer, scenario)?.values;
  if (isBroken || size === teamSize(offer, draft.scenario)) return { ...draft, scenario };
  const seats = Array.from({ length: size }, (_, at) => draft.seats[at] ?? seatFor(offer.default));
  return { ...draft, scenario, seats };
}

/** The number of robots is left out, since the seats decide it. */
export function settingFields(offer: Offer, scenario: string): Field[] {
  const values = scenarioNamed(offer, scenario)?.values ?? {};
  return fieldsOf(offer.settings_schema, values).filter(({ key }) => key !== "robots");
}

export function optionFields(offer: Offer, holder: string): Field[] {
  return fieldsOf(controllerNamed(offer, holder)?.options_schema ?? {});
}

export function toSeat(offer: Offer, { holder, role, label, options }: SeatDraft): SeatInput {
  const named = { role: role || null, label: label.trim() || null };
  if (holder === "human" || holder === "remote") return { kind: holder, ...named };
  const values = editedValues(optionFields(offer, holder), options);
  return { controller: holder, options: values, ...named };
}

/** The scenario goes whole: an override would be merged in, and could never remove a script. */
export function toRequest(offer: Offer, draft: Draft): NewSession {
  const values = scenarioNamed(offer, draft.scenario)?.values;
  const edited = editedValues(settingFields(offer, draft.scenario), draft.settings);
  return {
    scenario: values ? { ...values, ...edited, robots: draft.seats.length } : draft.scenario,
    seed: draft.seed.trim() || null,
    seats: draft.seats.map((seat) => toSeat(offer, seat)),
    hide_seats: draft.hideSeats,
    hide_scenario: draft.hideScenario,
  };
}
