import type { TutorialView } from "../../generated";
import { t } from "../../generated/words/tutorial";

/** Ticks only what the server has seen done. */
export function Checklist({ view: { skills, current } }: { view: TutorialView }) {
  const done = skills.filter((skill) => skill.done).length;
  return (
    <section class="panel checklist" aria-labelledby="checklist-title">
      <h2 id="checklist-title">
        {t("title")} <span role="status">{t("count", { done, count: skills.length })}</span>
      </h2>
      <ol>
        {skills.map(({ name, title, instruction, done }) => (
          <li key={name} class={done ? "done" : ""} aria-current={name === current && "step"}>
            <span class="tick" role="img" aria-label={done ? t("done") : t("to_do")}>
              {done && "✓"}
            </span>
            <div>
              <b>{title}</b>
              {name === current && <p>{instruction}</p>}
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}
