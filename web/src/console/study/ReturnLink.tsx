import { useState } from "preact/hooks";
import { Dialog } from "../../admin/parts/Dialog";
import { CopyButton } from "../../common/CopyButton";
import type { ParticipantRow, StudyBrief } from "../../generated";

export function ReturnLinkButton({ study, person }: { study: StudyBrief; person: ParticipantRow }) {
  const [showing, setShowing] = useState(false);
  const link = `${study.link.split("?")[0]}#return=${person.return_code}`;
  return (
    <>
      <button
        type="button"
        class="small"
        aria-label={`Return link of ${person.id}`}
        onClick={() => setShowing(true)}
      >
        Return link…
      </button>
      {showing && (
        <Dialog
          title={`Let ${person.recruitment_id ?? person.id} back in`}
          confirm="Done"
          onConfirm={async () => {}}
          onClose={() => setShowing(false)}
        >
          <p>
            For someone who has changed or cleared their browser. Whoever has this link can go on as
            them, read their answers and erase them. So send it through the recruiting service's own
            messages, or hand it over in person.
          </p>
          <code class="command">{link}</code>
          <CopyButton text={link}>Copy the return link</CopyButton>
          <p>
            Or they can open their usual link and type the return code{" "}
            <code>{person.return_code}</code>.
          </p>
        </Dialog>
      )}
    </>
  );
}
