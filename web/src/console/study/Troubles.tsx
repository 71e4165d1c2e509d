import { ControllerFault } from "../../admin/parts/ControllerFault";
import { counted } from "../../common/format";
import type { StudyBrief } from "../../generated";

export function Troubles({ study: { troubles, troubled_rounds } }: { study: StudyBrief }) {
  if (troubled_rounds === 0) return null;
  return (
    <section class="card stack" aria-labelledby="troubles-heading">
      <h2 id="troubles-heading">AI teammates had trouble in {counted(troubled_rounds, "round")}</h2>
      {troubles.map(({ session, group, round, stopped, fault }) => (
        <ControllerFault key={session} fault={fault} stopped={stopped}>
          <a href={`#session=${session}`}>
            Group {group}, round {round}
          </a>
          {". "}
        </ControllerFault>
      ))}
      <p class="hint">
        The study goes on. You can hand a robot over on its round's page, close the study to
        newcomers until the cause is mended, and exclude these groups, which are marked below.
      </p>
    </section>
  );
}
