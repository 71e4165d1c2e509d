import type { SessionInfo } from "../../generated";

const LONGEST_VALUE = 24;

/** As in a scenario file, where `null` is a value like any other. */
export function settingValue(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** A script may say what is where, and what will happen, so it is never put in sight unasked. */
export function isScript(key: string): boolean {
  return key.startsWith("scripted_") || key === "things" || key === "events";
}

/** In one line, what sets a session apart from the scenario that it is based on. */
export function describeSettings({ settings }: Pick<SessionInfo, "settings">): string {
  return Object.entries(settings)
    .filter(([key]) => key !== "robots")
    .map(([key, value]) => {
      const text = settingValue(value);
      return text.length > LONGEST_VALUE || isScript(key) ? `own ${key}` : `${key}: ${text}`;
    })
    .join(", ");
}
