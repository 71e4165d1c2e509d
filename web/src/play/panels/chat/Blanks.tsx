import { untracked, useSignal } from "@preact/signals";
import { lastObject } from "../../../common/kinds";
import { roomAt } from "../../../common/places";
import type { Slot, Template } from "../../../generated";
import { t } from "../../../generated/words/chat";
import type { Game } from "../../Game";
import type { Phrase } from "../../link/phrase";
import { Addressee } from "../../parts/Addressee";

const NAMED_GAPS = [
  ...([
    "activity",
    "age",
    "area",
    "carrier",
    "cause",
    "confidence",
    "count",
    "degree",
    "detail",
    "grounds",
    "motive",
    "object",
    "points",
    "percent",
    "reason",
  ] as const),
  ...(["robot", "room", "source", "total", "verb", "verdict", "weight", "what", "x", "y"] as const),
];

interface Props {
  game: Game;
  template: Template;
  onSaid: () => void;
}

/** One sentence, with its gaps to fill in. */
export function Blanks({ game, template, onSaid }: Props) {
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
  const here = useSignal(untracked(() => roomAt(scenario.map, game.now.me))).value;
  const first = { object: likely?.id, what: likely?.kind, room: here }[name] ?? undefined;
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
            <option key={value} value={value} selected={value === first || undefined}>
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
      defaultValue={first}
    />
  );
}
