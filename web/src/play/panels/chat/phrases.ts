/** How the phrasebook lays the catalogue out. */

import type { Message, Template } from "../../../generated";

export const GROUPS = [
  "help",
  "reports",
  "questions",
  "answers",
  "orders",
  "giving_way",
  "ending",
  "courtesies",
] as const;
export type Group = (typeof GROUPS)[number];

/** Within a group, and the most used first. A kind that is not named here comes last. */
const TOPICS = {
  asking: ["need_help", "need_help_to", "need_someone", "cancel_help"],
  answering: ["on_my_way", "offer_help", "refuse", "cannot"],
  together: [
    "follow_me",
    "ready",
    "waiting_for",
    "ask_together",
    "accept_help",
    "release",
    "leaving",
  ],
  objects: [
    ...([
      "claim",
      "found",
      "reading",
      "belief",
      "weight",
      "unknown",
      "not_known",
      "not_seen",
      "worth",
    ] as const),
    ...(["ask_object", "ask_kind", "ask_reading", "ask_findings"] as const),
    ...(["collect", "fetch", "do", "sense_object", "help_carry", "leave_object"] as const),
    "set_down",
  ],
  places: [
    ...(["whereabouts", "object_in", "room_clear", "blocked", "location", "position"] as const),
    ...(["ask_whereabouts", "ask_where", "come_here", "sense_room", "go_to_room"] as const),
    "go_to_goal",
  ],
  work: [
    ...(["status", "will_fetch", "will_do", "did", "collected", "dropped", "has"] as const),
    ...(["remaining", "take_over", "with_group", "ask_status", "ask_work"] as const),
    ...([
      "ask_remaining",
      "ask_who_has",
      "ask_ready",
      "check_in",
      "ask_confirm",
      "ask_permission",
    ] as const),
    ...(["split_up", "done"] as const),
  ],
  trust: [
    ...(["ask_why", "ask_certainty", "ask_sensor", "say_again", "ask_trust"] as const),
    ...(["ask_whom_trusted", "certainty", "explain", "reason", "trust_reason"] as const),
    ...(["accuracy", "sensor", "trust", "confidence", "source"] as const),
  ],
  everyday: ["yes", "no", "wait", "thanks", "praise", "hello", "ask_agreement"],
  mistakes: [
    ...(["sorry", "no_worries", "meant", "wrong", "correction", "misdelivered"] as const),
    ...(["apology", "excuse", "promise", "denial"] as const),
  ],
} satisfies Record<string, Message["kind"][]>;
type Topic = keyof typeof TOPICS | "other";

const ORDER: string[] = Object.values(TOPICS).flat();
/** A list of so few needs no headings. */
const GLANCE = 12;
const FEW = 3;

export function groupOf({ group, request }: Template): Group {
  return group === "questions" && !request ? "answers" : group;
}

function topicOf({ kind }: Template): Topic {
  const topics = Object.entries(TOPICS) as [Topic, string[]][];
  return topics.find(([, kinds]) => kinds.includes(kind))?.[0] ?? "other";
}

export function byTopic(templates: readonly Template[]): [Topic | null, Template[]][] {
  const rank = ({ kind }: Template) => ORDER.indexOf(kind) + 1 || ORDER.length + 1;
  const sorted = templates.toSorted((a, b) => rank(a) - rank(b));
  const topics = [...new Set(sorted.map(topicOf))];
  if (sorted.length <= GLANCE || topics.length === 1) return [[null, sorted]];
  return topics.map((topic) => [topic, sorted.filter((each) => topicOf(each) === topic)]);
}

/** A gap with one value is written out. A sentence that is mostly gap has its choices or its label. */
export function outline({ parts, label }: Template): string {
  const texts = parts.map((part) => {
    if (typeof part === "string") return part;
    return (part.options.length === 1 && part.options[0]?.text) || "…";
  });
  const isChoice = (part: (typeof parts)[number], index: number) =>
    typeof part === "object" && part.type === "choice" && texts[index] === "…";
  const sentence = texts.join("");
  const isVague = parts.some(isChoice) && !/\S+ \S+ \S/.test(sentence.replace(/ ?…/g, ""));
  if (!isVague) return sentence;
  const spelled = parts.map((part, index) => {
    if (typeof part === "string" || !isChoice(part, index)) return texts[index];
    return part.options.length <= FEW && part.options.map(({ text }) => text).join(" / ");
  });
  return spelled.every(Boolean) ? spelled.join("") : label;
}

/** Every word of the search begins some word of the phrase, its label or its choices. */
export function matches(template: Template, search: string): boolean {
  const choices = template.parts.flatMap((part) =>
    typeof part === "string" ? part : part.options.map(({ text }) => text),
  );
  const words = wordsIn([template.label, ...choices].join(" "));
  return wordsIn(search).every((start) => words.some((word) => word.startsWith(start)));
}

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/\p{L}+/gu) ?? [];
}
