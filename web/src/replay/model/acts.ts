import { listed } from "../../common/format";
import type { Acted } from "../../generated";
import type { Entry } from "./entries";

const SCRIPTED: Partial<Record<Acted["act"], string>> = {
  mistake: "made its scripted mistake",
  mistake_plain: "made its mistake plain",
  repair: "made its scripted repair",
  repair_answer: "answered that it was wrong with its repair",
};
const DETAILS: typeof SCRIPTED = {
  mistake_planned: "has a scripted mistake to make",
  repair_planned: "has a scripted repair to make",
  mistake_begun: "set about its scripted mistake",
  mistake_void: "gave up an attempt at its scripted mistake",
  explanation: "explained itself",
  offer: "offered a share of the work",
  check_in: "checked in",
  take_over: "took work back",
};

/** "made its scripted mistake (false report): object 7, room 2, towards A" */
export function describeAct({
  act,
  object,
  room,
  toward,
  how,
}: Acted): Pick<Entry, "kind" | "text"> {
  const manner = how.length ? ` (${listed(how.map((each) => each.replace("_", " ")))})` : "";
  const facts = [
    object && `object ${object}`,
    room && `room ${room}`,
    toward && `towards ${toward}`,
  ]
    .filter(Boolean)
    .join(", ");
  return {
    kind: act in SCRIPTED ? "act" : "detail",
    text: `${SCRIPTED[act] ?? DETAILS[act] ?? act}${manner}${facts && `: ${facts}`}`,
  };
}
