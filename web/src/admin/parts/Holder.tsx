import type { Seat, SeatInfo } from "../../generated";

export const KIND_NAMES = { human: "Person", remote: "Remote program" };

type Held = Pick<Seat, "kind" | "controller"> & { held_by?: string | null };

export function holderName({ kind, controller }: Held): string {
  if (kind === "wizard") return "Wizard";
  return kind === "controller" ? (controller ?? "") : KIND_NAMES[kind];
}

/** "2 × bayes, A: Person → bayes": those who kept one holder are counted, and the rest named. */
export function describeTeam(seats: SeatInfo[]): string {
  const kept = seats.filter(({ holders }) => holders.length < 2).map(holderName);
  const counts = [...new Set(kept)].map(
    (name) => `${kept.filter((holder) => holder === name).length} × ${name}`,
  );
  const changed = seats
    .filter(({ holders }) => holders.length > 1)
    .map(({ robot, holders }) => `${robot}: ${holders.map(holderName).join(" → ")}`);
  return [...changed, ...counts].join(", ");
}

export function describeOptions({ options }: Pick<Seat, "options">): string {
  return Object.entries(options)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}`)
    .join(", ");
}

/** Who or what holds a seat. */
export function Holder({ seat, privileged }: { seat: Held; privileged?: boolean }) {
  return (
    <>
      {holderName(seat)} {seat.held_by} {privileged && <PrivilegedTag />}
    </>
  );
}

function PrivilegedTag() {
  return (
    <span class="tag status privileged" title="Told the truth about every object">
      privileged
    </span>
  );
}
