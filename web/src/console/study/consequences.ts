import { counted } from "../../common/format";
import type { ListedGroup, ParticipantRow } from "../../generated";

/** What excluding a group does, as things stand. */
export function ofExcludingGroup(group: ListedGroup): string[] {
  const going = group.people.filter((each) => !each.outcome);
  const lines = ["Its data stay, marked as excluded. Its place in its condition opens again."];
  if (isOver(group)) {
    return going.length ? [...lines, "Its members go on with their last steps."] : lines;
  }
  const rounds =
    group.status === "playing"
      ? `This group is playing. Round ${group.round} ends at once, and it plays no more.`
      : `This group will not play round ${group.round}, or any after it.`;
  const members = `The study ends now for ${counted(going.length, "member")}, with the outcome “team broke up” and its code.`;
  return [rounds, members, ...lines];
}

export function ofExcluding(person: ParticipantRow, group?: ListedGroup): string[] {
  const outcome = person.outcome
    ? "Their outcome and their code stay as they are."
    : "The study ends for them at once, with the outcome “screened out” and its code.";
  return [outcome, ...forTheirGroup(person, group), "Their data stay, marked as excluded."];
}

export function ofWithdrawing(person: ParticipantRow, group?: ListedGroup): string[] {
  return [
    "For someone who asks you to. Their answers, the free text that they typed and whatever identifies them are erased.",
    "Pay them first: their recruitment id goes too, so they leave the bonus list.",
    ...(person.outcome ? [] : ["The study ends for them at once."]),
    ...forTheirGroup(person, group),
  ];
}

function forTheirGroup(person: ParticipantRow, group?: ListedGroup): string[] {
  if (!group || group.excluded) return [];
  const name = `group ${group.number}`;
  const others = group.people.filter(({ id }) => id !== person.id);
  if (others.every(({ excluded, outcome }) => excluded || outcome === "withdrew")) {
    const round = group.status === "playing" ? ", and its round ends at once" : "";
    return [`Nobody else is left in ${name}, so it is excluded too${round}.`];
  }
  if (isOver(group) || person.outcome) return [];
  const when = group.status === "playing" ? "is playing, and loses them now" : "loses them";
  return [
    `Their ${name} ${when}. The study's dropout policy applies with no wait, and may end the study for their teammates too.`,
  ];
}

function isOver({ status }: ListedGroup): boolean {
  return status === "finished" || status === "broke_up";
}
