import type { Cast, Controllers, Profile, Scenarios, ServerInfo } from "../../generated";
import { call } from "./api";

/** What this server has to make sessions from. */
export interface Offer extends Scenarios, Controllers {
  server: ServerInfo;
}

export async function fetchOffer(): Promise<Offer> {
  const [server, scenarios, controllers] = await Promise.all([
    call<ServerInfo>("GET", "/api/server"),
    call<Scenarios>("GET", "/api/scenarios"),
    call<Controllers>("GET", "/api/controllers"),
  ]);
  return { server, ...scenarios, ...controllers };
}

export function scenarioNamed(offer: Offer, name: string) {
  return offer.scenarios.find((scenario) => scenario.name === name);
}

export function controllerNamed(offer: Offer, name: string) {
  return offer.controllers.find((controller) => controller.name === name);
}

/** Who can play a scenario. For one with an error, that is not known. */
export function castOf(offer: Offer, scenario: string): Cast {
  return scenarioNamed(offer, scenario)?.cast ?? { teammate: offer.default, unable: {} };
}

export function profilesOf(offer: Offer, scenario: string): Record<string, Profile> {
  return (scenarioNamed(offer, scenario)?.values?.profiles ?? {}) as Record<string, Profile>;
}

export function teamSize(offer: Offer, scenario: string): number {
  return Number(scenarioNamed(offer, scenario)?.values?.robots ?? 1);
}
