import type { ControllerInfo } from "../../generated";

/** The command's parts, each of which may start a line. */
export function fleetCommand(
  url: string,
  session: string,
  { name, source }: Pick<ControllerInfo, "name" | "source">,
): string[] {
  // Only the server knows the names that it gave, so a fleet is told where the code is.
  const reference = source ?? name;
  // `--team` would take a comma for a second seat, and a `.yaml` file for a list of seats.
  const team = /,|^\[|\.ya?ml$/i.test(reference) ? JSON.stringify([reference]) : reference;
  const flags = Object.entries({ url, session, team });
  return ["teamcollab fleet", ...flags.map(([flag, value]) => ` --${flag} ${shellWord(value)}`)];
}

function shellWord(word: string): string {
  return /^[\w./:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
