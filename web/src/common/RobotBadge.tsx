import { robotColour } from "../map/palette";

/** A robot's letter, in the colour that it has on the map. */
export function RobotBadge({ name }: { name: string }) {
  return (
    <span class="robot-badge" style={{ background: robotColour(name) }}>
      {name}
    </span>
  );
}
