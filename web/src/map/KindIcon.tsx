import { EDGE_WIDTH, pictureOf } from "./looks/art";
import type { Look } from "./scene";

interface Props {
  /** A scenario's kind will do. Without one, nothing is drawn. */
  look: Look | undefined;
  /** In pixels. */
  size?: number;
  /** For screen readers, where the kind's name is not written beside it. */
  label?: string;
}

/** A kind as the map draws it, to stand in a line of text. */
export function KindIcon({ look, size = 22, label }: Props) {
  if (!look) return null;
  const { paths, letters } = pictureOf(look);
  return (
    <svg
      class="kind-icon"
      viewBox="-52 -52 104 104"
      width={size}
      height={size}
      style={{ flex: "none", verticalAlign: "middle" }}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      {paths.map(({ path, fill, edge }) => (
        <path
          key={path}
          d={path}
          fill={fill}
          stroke={edge}
          stroke-width={EDGE_WIDTH}
          stroke-linejoin="round"
        />
      ))}
      {letters && (
        <text
          x={letters.x}
          y={letters.y}
          fill={letters.colour}
          font-size={letters.size}
          font-weight={800}
          text-anchor="middle"
        >
          {letters.text}
        </text>
      )}
    </svg>
  );
}
