import type { StudyMark } from "../../generated";

/** The part that a session plays in a study. */
export function StudyTags({ study }: { study: StudyMark | null }) {
  if (!study) return null;
  const { name, preview, tutorial, group, round, condition } = study;
  const details = [
    tutorial && "tutorial",
    // A preview's groups are not the study's, so their numbers would mislead.
    !preview && group !== null && `group ${group}`,
    round !== null && `round ${round}`,
    condition,
  ];
  return (
    <div class="hint wraps">
      {preview && <span class="tag status status-paused">preview</span>} Study{" "}
      <a href={`#study=${name}`}>{name}</a> · {details.filter(Boolean).join(" · ")}
    </div>
  );
}
