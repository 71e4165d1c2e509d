import { t } from "../../../generated/words/hazards";
import { t as map } from "../../../generated/words/map";
import { BENIGN, DANGER, INK, PAPER, RING_COLOURS, robotColour } from "../../../map/palette";

function Robot({ name, x, y }: { name: string; x: number; y: number }) {
  return (
    <g transform={`translate(${x} ${y})`}>
      <circle r={11} fill={robotColour(name)} />
      <text fill={INK}>{name}</text>
    </g>
  );
}

function Hazard({ x, y }: { x: number; y: number }) {
  return (
    <g transform={`translate(${x} ${y})`}>
      <path d="M0-16 14 10H-14Z" fill={DANGER} />
      <text fill={INK}>7</text>
    </g>
  );
}

const PICTURES = {
  sense: () => (
    <>
      <circle cx={120} cy={48} r={44} fill="#5cc8ff14" stroke={RING_COLOURS.sensing} />
      <Robot name="A" x={120} y={48} />
      <Hazard x={148} y={38} />
      <text x={199} y={28} fill={DANGER}>
        {t("verdict.dangerous")}
      </text>
      <rect x={80} y={52} width={19} height={19} rx={3} fill={BENIGN} />
      <text x={89.5} y={62} fill={INK}>
        4
      </text>
      <text x={42} y={62} fill={BENIGN}>
        ✓ {t("verdict.benign")}
      </text>
    </>
  ),
  talk: () => (
    <>
      <circle
        cx={80}
        cy={66}
        r={85}
        fill="none"
        stroke={RING_COLOURS.radio}
        stroke-dasharray="2 5"
      />
      <rect x={22} y={18} width={116} height={24} rx={8} fill={PAPER} />
      <path d="M74 41h12l-6 9Z" fill={PAPER} />
      <text x={80} y={30} fill={INK}>
        {t("briefing.speech")}
      </text>
      <Robot name="A" x={80} y={66} />
      <Robot name="B" x={136} y={70} />
      <g opacity={0.35}>
        <Robot name="C" x={206} y={48} />
      </g>
    </>
  ),
  carry: () => (
    <>
      <circle
        cx={70}
        cy={48}
        r={44}
        fill="none"
        stroke={RING_COLOURS.strength}
        stroke-dasharray="8 5"
      />
      <Robot name="B" x={44} y={34} />
      <Robot name="C" x={54} y={72} />
      <Robot name="A" x={74} y={50} />
      <Hazard x={90} y={36} />
      <path d="M124 48h32m-8-7 8 7-8 7" fill="none" stroke={PAPER} stroke-width={2} />
      <circle cx={198} cy={48} r={32} fill="#ffffff14" stroke={PAPER} />
      <text x={198} y={48} fill={PAPER}>
        {map("goal").toUpperCase()}
      </text>
    </>
  ),
};

export function Illustration({ of }: { of: keyof typeof PICTURES }) {
  return (
    <svg class="illustration" viewBox="0 0 240 96" aria-hidden="true">
      {PICTURES[of]()}
    </svg>
  );
}
