import type { Lobby, PublicScenario, Rejection, Said } from "../../generated";
import { t as connection } from "../../generated/words/connection";
import { t } from "../../generated/words/play";
import { all, capitalised } from "../wording";
import type { Names } from "./Names";

/** A passing word on what has just happened. */
export interface Notice {
  tone: "good" | "plain" | "problem";
  text: string;
}

export function problem(text: string): Notice {
  return { tone: "problem", text: capitalised(text) };
}

export function good(text: string): Notice {
  return { tone: "good", text: capitalised(text) };
}

export function plain(text: string): Notice {
  return { tone: "plain", text: capitalised(text) };
}

const PASSING = ["unavailable", "not_running", "not_your_seat", "rate_limited"] as const;

/** Whether it was refused for the moment, and not for what it was. */
export function isPassing({ code }: Pick<Rejection, "code">): boolean {
  return PASSING.some((each) => each === code);
}

/** The world's refusals come in the scenario's words. The server's own are meant for programs. */
export function reasonOf({ code, message }: Pick<Rejection, "code" | "message">): string {
  const passing = PASSING.find((each) => each === code);
  return passing ? connection(`error.${passing}`) : message;
}

/** Says nothing where the session hides who holds the seats. */
export function presenceNotice(before: Lobby, now: Lobby, me: string): Notice | null {
  if (before.status === "waiting") return null;
  const changed = now.seats.find(
    ({ robot, connected }, index) => robot !== me && connected !== before.seats[index]?.connected,
  );
  if (!changed) return null;
  const { robot, connected } = changed;
  return connected
    ? good(t("notice.teammate_back", { robot }))
    : problem(t("notice.teammate_lost", { robot }));
}

export function unheard(said: Said, { hearing }: PublicScenario, names: Names): Notice | null {
  const { messages, heard_by } = said;
  const or = hearing === "one" ? "_or_busy" : "";
  const missed = new Set(messages.flatMap(({ to }) => (to && !heard_by.includes(to) ? to : [])));
  const who = all([...missed].map((robot) => names.robot(robot)));
  if (missed.size) return problem(t(`notice.missed${or}`, { who }));
  return heard_by.length ? null : problem(t(`notice.unheard${or}`));
}
