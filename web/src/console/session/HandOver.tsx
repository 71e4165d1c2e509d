import { useState } from "preact/hooks";
import { Dialog } from "../../admin/parts/Dialog";
import { controllerNamed } from "../../admin/server/offer";
import type { SeatInfo } from "../../generated";
import { HolderSelect } from "../form/choosers";
import { optionFields, seatFor, toSeat, WIZARD } from "../form/draft";
import { SchemaFields } from "../form/SchemaFields";
import type { SessionProps } from "./props";

export function HandOver(props: SessionProps & { seat: SeatInfo; onClose: () => void }) {
  const { offer, session, cast, seat, change, onClose } = props;
  const resumes = (holder: string) =>
    holder === "partner" && seat.holders.some(({ controller }) => controller === holder);
  const draftFor = (holder: string) => ({
    ...seatFor(holder),
    ...(resumes(holder) && { options: {} }),
  });
  // A study's wizard or fleet is the likeliest to get its seat back.
  const staff = seat.holders.find(
    ({ kind }) => kind === "wizard" || (session.study && kind === "remote"),
  );
  const first = staff?.kind ?? "human";
  const back = first === "wizard" ? WIZARD : first;
  const [next, setNext] = useState(draftFor(seat.kind === first ? cast.teammate : back));
  const [isAnother, setIsAnother] = useState(false);
  const mayChoose = next.holder === "human" && seat.kind !== "human" && !session.study;
  const isNewLink = next.holder === seat.kind || (mayChoose && isAnother);
  const isRefused = isNewLink && next.holder === "human" && session.study !== null;
  const handOver = () =>
    change("PUT", `seats/${seat.robot}?new_link=${isNewLink}`, toSeat(offer, next));
  return (
    <Dialog
      title={`Hand over robot ${seat.robot}`}
      confirm="Hand over"
      wide
      disabled={isRefused}
      onConfirm={handOver}
      onClose={onClose}
    >
      <div class="field">
        New holder
        <HolderSelect
          offer={offer}
          cast={cast}
          label="New holder"
          withWizard={first === "wizard" && seat.kind !== "wizard"}
          value={next.holder}
          onChange={(holder) => setNext(draftFor(holder))}
        />
        <p class="hint">{controllerNamed(offer, next.holder)?.description}</p>
      </div>
      {mayChoose && (
        <label>
          <input type="checkbox" checked={isAnother} onChange={() => setIsAnother(!isAnother)} />{" "}
          Make a new link, for a different person
        </label>
      )}
      <p class="note">
        {isRefused
          ? "In a study, a seat cannot pass from one person to another."
          : `${departure(seat, isNewLink)} ${arrival(next.holder, isNewLink)} The new holder inherits all that the robot has seen and heard.`}
      </p>
      {resumes(next.holder) && (
        <p class="hint">
          With nothing changed below, it has the options that it had in this seat before. A scripted
          mistake that it has made is not made again.
        </p>
      )}
      <SchemaFields
        fields={optionFields(offer, next.holder)}
        edits={next.options}
        onChange={(options) => setNext({ ...next, options })}
      />
    </Dialog>
  );
}

function departure({ kind, controller }: SeatInfo, isNewLink: boolean): string {
  if (kind === "controller") return `${controller} stops, and its plans are lost.`;
  if (kind === "remote") return "The remote program in this seat is disconnected.";
  if (kind === "wizard") return "The wizard goes back to waiting.";
  return isNewLink
    ? "The person in this seat is out of the game for good."
    : "The person in this seat is taken out of the game. Their page waits: they are back in if you hand the seat back, and otherwise they see the end.";
}

function arrival(holder: string, isNewLink: boolean): string {
  if (holder === WIZARD) return "The round pauses until a wizard takes the seat.";
  if (holder === "remote") {
    const token = isNewLink ? " with a new token; the old one ends" : "";
    return `The robot stands still until a program connects${token}.`;
  }
  if (holder !== "human") return `${holder} takes over at once.`;
  return isNewLink
    ? "Any earlier link to this seat stops working, and you get a new one. The robot stands still until it is opened."
    : "A person who had this seat is back at once if their page is open. Otherwise the robot stands still until their link is opened.";
}
