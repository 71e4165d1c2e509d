import { useComputed, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clock, TICKS_PER_SECOND } from "../../common/format";
import { RobotBadge } from "../../common/RobotBadge";
import { t } from "../../generated/words/chat";
import type { Game } from "../Game";
import { type ChatLine, foldRoutine } from "../knowledge/chat";
import { errandOf } from "../knowledge/errands";
import { wayTo } from "../knowledge/whereabouts";
import { fittingReplies } from "../tasks/declared/replies";
import { all } from "../wording";
import { Composer } from "./Composer";
import { ListenTo } from "./ListenTo";

const PAGE_LINES = 150;
const PINNED_REQUESTS = 2;
const PINNED_CHARACTERS = 60;
const AT_END_PX = 40;

export function Chat({ game }: { game: Game }) {
  const reach = useComputed(() => reachOf(game));
  const { isOff } = game.radio;
  const oneAtATime = game.scenario.hearing === "one";
  return (
    <aside class="panel chat" aria-label={t("title")}>
      <h2>
        {t("title")}{" "}
        <span class={game.situation.value.hasRadio ? "" : "failed"}>{reach.value}</span>
      </h2>
      {oneAtATime && !isOff && <ListenTo game={game} />}
      <Log game={game} />
      <Requests game={game} />
      {!isOff && game.radioRange !== 0 && <Composer game={game} />}
    </aside>
  );
}

function reachOf(game: Game): string {
  if (game.radio.isOff) return t("off");
  if (!game.situation.value.hasRadio) return t("failed");
  if (game.radioRange === 0) return t("mute");
  const who = named(game, game.now.me.hearers);
  if (game.scenario.hearing === "one") return who ? t("in_range", { who }) : t("none_in_range");
  return who ? t("hearers", { who }) : t("no_hearers");
}

function named({ names }: Game, robots: readonly string[]): string {
  return all(robots.map((robot) => names.robot(robot)));
}

function Log({ game }: { game: Game }) {
  const log = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const scrolledTo = useRef(0);
  const shown = useSignal(PAGE_LINES);
  const entries = foldRoutine(game.lines.value);
  const follow = () => following.current && log.current?.scrollTo(0, log.current.scrollHeight);
  useLayoutEffect(() => void follow());
  useLayoutEffect(() => {
    const resizes = new ResizeObserver(follow);
    if (log.current) resizes.observe(log.current);
    return () => resizes.disconnect();
  }, []);
  const withAi = game.teammates.some(({ kind }) => kind === "controller" || kind === "remote");
  const isPinned = useComputed(() => game.obligations.value.requests.length > 0).value;
  // Beside a pin, more buttons would leave no room for what was said.
  const answerable = !isPinned && game.lines.value.findLast(({ tone }) => tone !== "routine");
  return (
    <div
      class="scroller log"
      role="log"
      aria-label={t("log")}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      ref={log}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        // Only scrolling up lets go: the end also moves away when the log grows or is squeezed.
        if (scrollHeight - scrollTop - clientHeight < AT_END_PX) following.current = true;
        else if (scrollTop < scrolledTo.current) following.current = false;
        scrolledTo.current = scrollTop;
      }}
    >
      {entries.length === 0 && !game.radio.isOff && (
        <p class="muted">
          {t(game.scenario.communication_radius === null ? "empty_anywhere" : "empty")}
        </p>
      )}
      {entries.length > shown.value && (
        <button type="button" class="small" onClick={() => (shown.value += PAGE_LINES)}>
          {t("earlier")}
        </button>
      )}
      {entries.slice(-shown.value).map((entry) =>
        Array.isArray(entry) ? (
          <RoutineLines game={game} key={entry[0]?.seq} lines={entry} />
        ) : (
          <div key={entry.seq}>
            <Utterance game={game} line={entry} />
            {withAi && entry.tone === "own" && entry.messages.length === 0 && (
              <p class="aside">{t("not_for_ai")}</p>
            )}
            {entry === answerable && entry.tone === "plain" && <Replies game={game} line={entry} />}
          </div>
        ),
      )}
    </div>
  );
}

function RoutineLines({ game, lines }: { game: Game; lines: ChatLine[] }) {
  const open = useSignal(false);
  const speakers = [...new Set(lines.flatMap(({ from }) => from ?? []))].sort();
  return (
    <details
      aria-live="off"
      onToggle={({ currentTarget }) => {
        open.value = currentTarget.open;
      }}
    >
      <summary>{t("routine", { count: lines.length, who: named(game, speakers) })}</summary>
      {open.value && lines.map((line) => <Utterance game={game} key={line.seq} line={line} />)}
    </details>
  );
}

function Utterance({ game, line }: { game: Game; line: ChatLine }) {
  const { from, text, tone, tick, heardBy, air } = line;
  return (
    <div class={`utterance ${tone}`}>
      {from && <RobotBadge name={from} />}
      <p>
        {tone === "announcement" && <b>{t("experimenter")} </b>}
        {text}{" "}
        <small>
          {clock(tick / TICKS_PER_SECOND)}
          {tone === "own" &&
            ` · ${heardBy.length ? t("heard_by", { who: named(game, heardBy) }) : t("heard_by_nobody")}`}
          {air && <code title={t("on_air")}> · {air}</code>}
        </small>
      </p>
    </div>
  );
}

function Replies({ game, line }: { game: Game; line: ChatLine }) {
  if (!game.show.replies) return null;
  return (
    <div class="row replies">
      {fittingReplies(game, line).map(({ text }) => (
        <button key={text} type="button" class="small" onClick={() => game.radio.sayText(text)}>
          {text}
        </button>
      ))}
    </div>
  );
}

/** Takes the keyboard to the newest request: to its first reply, or else to whatever it offers. */
export function focusRequest(): void {
  const request = document.querySelector(".pinned:not(.folded)");
  const buttons = [".replies button", ":scope > button", "button"];
  buttons
    .map((each) => request?.querySelector<HTMLElement>(each))
    .find(Boolean)
    ?.focus();
}

/** A long utterance would be cut off before the sentence that asks for something. */
function gistOf({ text, messages, asked }: ChatLine): string {
  const sentences = text.split(/(?<=[.?]) /);
  if (text.length <= PINNED_CHARACTERS || sentences.length !== messages.length) return text;
  return (asked && sentences[messages.indexOf(asked)]) ?? text;
}

/** Requests stay by the composer until they are answered, however much else is said. One is open. */
function Requests({ game }: { game: Game }) {
  const { dismissed, obligations } = game;
  const requests = obligations.value.requests.slice(0, PINNED_REQUESTS);
  const chosen = useSignal<{ seq: number; newest?: number } | null>(null);
  const newest = requests[0]?.line.seq;
  const choice = chosen.value?.newest === newest ? chosen.value?.seq : newest;
  const open = requests.some(({ line }) => line.seq === choice) ? choice : newest;
  return (
    <section class="requests" aria-label={t("requests")} aria-keyshortcuts="8">
      {requests.map((request) => {
        const { line } = request;
        if (line.seq !== open) {
          return (
            <button
              key={line.seq}
              type="button"
              class="pinned folded"
              title={t("unfold")}
              aria-expanded={false}
              onClick={() => (chosen.value = { seq: line.seq, newest })}
            >
              <RobotBadge name={line.from ?? ""} /> <span>{gistOf(line)}</span>
            </button>
          );
        }
        const { thing, place, label } = errandOf(game, request);
        const walk = () =>
          thing && wayTo(game, thing)
            ? game.commands.approach(thing)
            : place && game.commands.goTo(place);
        return (
          <div key={line.seq} class="pinned">
            <div class="title">
              <p>
                <RobotBadge name={line.from ?? ""} /> <b>{gistOf(line)}</b>
              </p>
              <kbd title={t("answer_key")}>8</kbd>
              <button
                type="button"
                class="small"
                aria-label={t("dismiss")}
                onClick={() => (dismissed.value = [...dismissed.value, line.seq])}
              >
                ×
              </button>
            </div>
            <Replies game={game} line={line} />
            {place && (
              <button type="button" class="small" onClick={walk}>
                {t("walk_to", { place: label })}
              </button>
            )}
          </div>
        );
      })}
    </section>
  );
}
