import type { TutorialStep, TutorialView } from "../../generated";
import { t } from "../../generated/words/tutorial";
import { SHOW_ALL } from "../../play/embedding";
import { Illustration } from "../../play/tasks/hazards/Illustration";
import { ContinueButton, Frame } from "../parts/Frame";
import { Sheet } from "../parts/Sheet";
import type { StepProps } from "../props";
import { Checklist } from "./Checklist";
import { Seat } from "./Seat";
import { useGame } from "./useGame";

/** The checklist and the server's hints stand in for the briefing and the page's own hints. */
const SHOW = { ...SHOW_ALL, briefing: false, hints: false, score: false };

const PARTS = ["sense", "talk", "carry"] as const;

export function Tutorial({ link, view, step }: StepProps<TutorialStep>) {
  const [game, rejoin] = useGame(step.token, SHOW);
  const checklist = <Checklist view={step.tutorial} />;
  if (step.passed) {
    return (
      <Frame link={link} view={view}>
        <Sheet title={t("passed")} centred>
          {checklist}
          <ContinueButton link={link} view={view} />
        </Sheet>
      </Frame>
    );
  }
  const embedding = {
    title: t("title"),
    intro: <Premise view={step.tutorial} />,
    panel: checklist,
    advice: <b class="next-move">{step.tutorial.hint}</b>,
  };
  return <Seat link={link} view={view} game={game} embedding={embedding} onRejoin={rejoin} />;
}

function Premise({ view: { premise, pictures } }: { view: TutorialView }) {
  const parts = PARTS.filter((part) => pictures.includes(part));
  return (
    <>
      <div class="prose">
        {premise.map((paragraph) => (
          <p key={paragraph}>{paragraph}</p>
        ))}
      </div>
      {parts.length > 0 && (
        <ol class="premise">
          {parts.map((part) => (
            <li key={part}>
              <Illustration of={part} />
              {t(`picture.${part}`)}
            </li>
          ))}
        </ol>
      )}
    </>
  );
}
