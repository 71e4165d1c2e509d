import { useComputed, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clock, counted, listed, TICKS_PER_SECOND } from "../../common/format";
import { RobotBadge } from "../../common/RobotBadge";
import type { Game } from "../Game";
import { type ChatLine, foldRoutine } from "../knowledge/chat";
import { Composer } from "./Composer";
import { ListenTo } from "./ListenTo";

const PAGE_LINES = 150;
const PINNED_REQUESTS = 2;
const AT_END_PX = 40;

export function Chat({ game }: { game: Game }) {
  const hearers = useComputed(() => listed(game.now.me.hearers));
  const { isOff } = game.radio;
  const oneAtATime = game.scenario.hearing === "one";
  const reach = `${hearers.value || "nobody"} ${oneAtATime ? "in range" : "can hear you"}`;
  return (
    <aside class="panel chat" aria-label="Radio">
      <h2>
        Radio <span>{isOff ? "is off: nobody can talk" : reach}</span>
      </h2>
      {oneAtATime && !isOff && <ListenTo game={game} />}
      <Log game={game} />
      <Requests game={game} />
      {!isOff && <Composer game={game} />}
    </aside>
  );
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
  const answerable = game.lines.value.findLast(({ tone }) => tone !== "routine");
  return (
    <div
      class="scroller log"
      role="log"
      aria-label="Messages"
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
        <p class="muted">Nothing yet. You hear only teammates in range.</p>
      )}
      {entries.length > shown.value && (
        <button type="button" class="small" onClick={() => (shown.value += PAGE_LINES)}>
          Show earlier messages
        </button>
      )}
      {entries.slice(-shown.value).map((entry) =>
        Array.isArray(entry) ? (
          <RoutineLines key={entry[0]?.seq} lines={entry} />
        ) : (
          <div key={entry.seq}>
            <Utterance line={entry} />
            {withAi && entry.tone === "own" && entry.messages.length === 0 && (
              <p class="aside">AI teammates may not understand this. Try Phrases.</p>
            )}
            {entry === answerable && entry.tone === "plain" && <Replies game={game} line={entry} />}
          </div>
        ),
      )}
    </div>
  );
}

function RoutineLines({ lines }: { lines: ChatLine[] }) {
  const open = useSignal(false);
  const speakers = [...new Set(lines.flatMap(({ from }) => from ?? []))].sort();
  return (
    <details
      aria-live="off"
      onToggle={({ currentTarget }) => {
        open.value = currentTarget.open;
      }}
    >
      <summary>
        {counted(lines.length, "routine message")} from {listed(speakers)}
      </summary>
      {open.value && lines.map((line) => <Utterance key={line.seq} line={line} />)}
    </details>
  );
}

function Utterance({ line }: { line: ChatLine }) {
  const { from, text, tone, tick, heardBy, air } = line;
  return (
    <div class={`utterance ${tone}`}>
      {from && <RobotBadge name={from} />}
      <p>
        {!from && <b>Experimenter: </b>}
        {text}{" "}
        <small>
          {clock(tick / TICKS_PER_SECOND)}
          {tone === "own" && ` · heard by ${listed(heardBy) || "nobody"}`}
          {air && <code title="As sent on the air"> · {air}</code>}
        </small>
      </p>
    </div>
  );
}

function Replies({ game, line }: { game: Game; line: ChatLine }) {
  if (!game.show.replies) return null;
  return (
    <div class="row replies">
      {line.replies.map(({ text }) => (
        <button key={text} type="button" class="small" onClick={() => game.radio.sayText(text)}>
          {text}
        </button>
      ))}
    </div>
  );
}

/** Takes the keyboard to the newest request: to its first reply, or else to whatever it offers. */
export function focusRequest(): void {
  const request = document.querySelector(".pinned");
  const buttons = [".replies button", ":scope > button", "button"];
  buttons
    .map((each) => request?.querySelector<HTMLElement>(each))
    .find(Boolean)
    ?.focus();
}

/** Requests stay by the composer until they are answered, however much else is said. */
function Requests({ game }: { game: Game }) {
  const { dismissed, objects, obligations } = game;
  const requests = obligations.value.requests.slice(0, PINNED_REQUESTS);
  return (
    <section class="requests" aria-label="Requests to you" aria-keyshortcuts="8">
      {requests.map(({ line, object: id }, index) => {
        const object = objects.value.get(id ?? 0);
        const place = object?.status === "resting" ? object.place : null;
        return (
          <div key={line.seq} class="pinned">
            <div class="title">
              <p>
                <RobotBadge name={line.from ?? ""} /> <b>{line.text}</b>
              </p>
              {index === 0 && <kbd title="Press 8 to answer">8</kbd>}
              <button
                type="button"
                class="small"
                aria-label="Dismiss"
                onClick={() => (dismissed.value = [...dismissed.value, line.seq])}
              >
                ×
              </button>
            </div>
            <Replies game={game} line={line} />
            {place && (
              <button type="button" class="small" onClick={() => game.commands.goTo(place)}>
                Walk to object {object?.id}
              </button>
            )}
          </div>
        );
      })}
    </section>
  );
}
