import type { Place, StaffView } from "../generated";
import type { DeskLink } from "./DeskLink";

/** "Group 3, round 2 of 3, condition warm, phase repair". */
export function describePlace(place: Place): string {
  const { preview, group, round, rounds, condition, phase, practice } = place;
  return [
    preview ? "A preview" : `Group ${group}`,
    rounds > 1 && `round ${round} of ${rounds}`,
    `condition ${condition}`,
    phase && `phase ${phase}`,
    practice && "practice",
  ]
    .filter(Boolean)
    .join(", ");
}

export function BreakButton({ link, view }: { link: DeskLink; view: StaffView }) {
  const { resting, posts, expected } = view;
  const rest = () => link.ask("rest", { resting: !resting });
  if (posts.length + expected.length > 0) {
    return (
      <button
        type="button"
        class={posts.length ? "small" : ""}
        aria-pressed={resting}
        onClick={rest}
      >
        Take a break after this group
      </button>
    );
  }
  return (
    <button type="button" class={resting ? "primary" : ""} onClick={rest}>
      {resting ? "I am back" : "Take a break"}
    </button>
  );
}
