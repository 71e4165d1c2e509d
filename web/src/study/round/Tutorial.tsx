import type { TutorialStep } from "../../generated";
import { SHOW_ALL } from "../../play/embedding";
import { Illustration } from "../../play/screens/Illustration";
import { ContinueButton, Frame } from "../parts/Frame";
import { Sheet } from "../parts/Sheet";
import type { StepProps } from "../props";
import { Checklist } from "./Checklist";
import { Seat } from "./Seat";
import { useGame } from "./useGame";

/** The checklist and the server's hints stand in for the briefing and the page's own hints. */
const SHOW = { ...SHOW_ALL, briefing: false, hints: false, score: false };

const PARTS = [
  ["sense", "Sense"],
  ["talk", "Talk"],
  ["carry", "Carry"],
] as const;

export function Tutorial({ link, view, step }: StepProps<TutorialStep>) {
  const [game, rejoin] = useGame(step.token, SHOW);
  const checklist = <Checklist view={step.tutorial} />;
  if (step.passed) {
    return (
      <Frame link={link} view={view}>
        <Sheet title="Well done: you know how to play" centred>
          {checklist}
          <ContinueButton link={link} view={view} />
        </Sheet>
      </Frame>
    );
  }
  const embedding = {
    title: "Practice",
    intro: <Premise />,
    panel: checklist,
    advice: <b class="next-move">{step.tutorial.hint}</b>,
  };
  return <Seat link={link} view={view} game={game} embedding={embedding} onRejoin={rejoin} />;
}

function Premise() {
  return (
    <>
      <p>
        You drive a robot in a team. Together you find the dangerous objects and carry them to the
        goal. First, try each part with a helper: nothing here counts, and the line above the map
        always says what to do next.
      </p>
      <ol class="premise">
        {PARTS.map(([part, name]) => (
          <li key={part}>
            <Illustration of={part} />
            {name}
          </li>
        ))}
      </ol>
    </>
  );
}
