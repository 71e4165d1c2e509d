import { untracked, useSignal } from "@preact/signals";
import { lastObject } from "../../common/kinds";
import type { Slot, Template } from "../../generated";
import { t } from "../../generated/words/chat";
import type { Game } from "../Game";
import type { Phrase } from "../link/phrase";
import { Addressee } from "../parts/Addressee";

const GROUPS = [
  "help",
  "reports",
  "questions",
  "orders",
  "giving_way",
  "ending",
  "courtesies",
] as const;
const NAMED_GAPS = [
  ...([
    "activity",
    "age",
    "carrier",
    "confidence",
    "count",
    "object",
    "percent",
    "reason",
  ] as const),
  ...(["robot", "room", "source", "verb", "verdict", "weight", "what", "x", "y"] as const),
];

interface Props {
  game: Game;
  onSaid: () => void;
}

/** Every sentence of the language, from the server's catalogue, with its gaps to fill in. */
export function Phrasebook({ game, onSaid }: Props) {
  const group = useSignal("help");
  const chosen = useSignal<Template | null>(null);
  const open = (name: string) => () => {
    group.value = name;
    chosen.value = null;
  };
  return (
    <section class="phrasebook" aria-label={t("phrases")}>
      <div class="row">
        {GROUPS.filter((name) => game.templates.some((each) => each.group === name)).map((name) => (
          <button
            key={name}
            type="button"
            class="small"
            aria-pressed={name === group.value}
            onClick={open(name)}
          >
            {t(`group.${name}`)}
          </button>
        ))}
      </div>
      {chosen.value ? (
        <Blanks game={game} template={chosen.value} onSaid={onSaid} />
      ) : (
        <div class="scroller">
          {game.templates
            .filter((template) => template.group === group.value)
            .map((template) => (
              <button
                key={`${template.kind} ${template.label}`}
                type="button"
                class="line"
                onClick={() => (chosen.value = template)}
              >
                {outline(template)}
              </button>
            ))}
        </div>
      )}
    </section>
  );
}

/** A gap that can take only one value is written out. One that opens a sentence would say nothing. */
function outline({ parts, label }: Template): string {
  const texts = parts.map((part) => {
    if (typeof part === "string") return part;
    return (part.options.length === 1 && part.options[0]?.text) || "…";
  });
  const [opening] = parts;
  return typeof opening === "object" && opening.name === "verb" && texts[0] === "…"
    ? label
    : texts.join("");
}

function Blanks({ game, template, onSaid }: Props & { template: Template }) {
  const onSubmit = (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const slots = template.parts.filter((part) => typeof part !== "string");
    const values = slots.map(({ name, type }) => {
      if (type === "robots") return [name, form.getAll(name)];
      return [
        name,
        type === "robot" || type === "choice" ? form.get(name) : Number(form.get(name)),
      ];
    });
    const { kind, fixed } = template;
    const to = game.radio.addressee.value;
    game.radio.say({ kind, to, ...fixed, ...Object.fromEntries(values) } as Phrase);
    onSaid();
  };
  return (
    <form class="blanks" onSubmit={onSubmit}>
      <p>
        {template.parts.map((part) =>
          typeof part === "string" ? part : <Blank key={part.name} game={game} slot={part} />,
        )}
      </p>
      <div class="title">
        <Addressee game={game} label={t("to")} />
        <button type="submit" class="primary" ref={focusOnce}>
          {t("say")}
        </button>
      </div>
    </form>
  );
}

/** The button that was pressed has just gone, and would take the keyboard's place with it. */
function focusOnce(button: HTMLButtonElement | null): void {
  button?.focus();
}

function Blank({ game, slot }: { game: Game; slot: Slot }) {
  const { name, type, minimum, maximum, decimals } = slot;
  const { scenario, selection } = game;
  const target = selection.peek();
  const likely = useSignal(
    untracked(() => (target?.kind === "object" ? game.objects.value.get(target.id) : game.subject)),
  ).value;
  const label = t(`gap.${NAMED_GAPS.find((each) => each === name) ?? "other"}`);
  const robots = scenario.team.map((mate) => mate.name);
  if (type === "robots") {
    return robots.map((robot) => (
      <label key={robot}>
        <input type="checkbox" name={name} value={robot} />
        {game.names.robot(robot)}{" "}
      </label>
    ));
  }
  const options =
    type === "robot"
      ? robots.map((value) => ({ value, text: game.names.robot(value) }))
      : slot.options;
  if (options.length) {
    return (
      <select class="small" name={name} aria-label={label}>
        {options
          .slice(0, type === "count" ? robots.length - 1 : undefined)
          .map(({ value, text }) => (
            <option
              key={value}
              value={value}
              selected={name === "what" && value === likely?.kind ? true : undefined}
            >
              {text}
            </option>
          ))}
      </select>
    );
  }
  const most = { object: lastObject(scenario), room: scenario.map.rooms.length }[type as string];
  return (
    <input
      class="small"
      type="number"
      name={name}
      aria-label={label}
      required
      min={minimum ?? undefined}
      max={most ?? maximum ?? undefined}
      step={10 ** -decimals}
      defaultValue={type === "object" ? likely?.id : undefined}
    />
  );
}
