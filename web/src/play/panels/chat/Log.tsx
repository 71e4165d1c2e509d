import { useComputed, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clock, TICKS_PER_SECOND } from "../../../common/format";
import { RobotBadge } from "../../../common/RobotBadge";
import { t } from "../../../generated/words/chat";
import type { Game } from "../../Game";
import { answerableLine, type ChatLine, foldRoutine } from "../../knowledge/chat";
import { Replies } from "./Replies";

const PAGE_LINES = 150;
const AT_END_PX = 40;

export function Log({ game }: { game: Game }) {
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
  const warnsOfAi =
    game.scenario.nudges &&
    game.teammates.some(({ name }) => ["controller", "remote"].includes(game.holderOf(name) ?? ""));
  const isPinned = useComputed(() => game.obligations.value.requests.length > 0).value;
  const answerable = answerableLine(game.lines.value, isPinned);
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
            {warnsOfAi && entry.tone === "own" && entry.messages.length === 0 && (
              <p class="aside">{t("not_for_ai")}</p>
            )}
            {entry === answerable && <Replies game={game} line={entry} />}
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
      <summary>{t("routine", { count: lines.length, who: game.names.robots(speakers) })}</summary>
      {open.value && lines.map((line) => <Utterance game={game} key={line.seq} line={line} />)}
    </details>
  );
}

function isSameWords(one: string, other: string): boolean {
  const bare = (text: string) => text.toLowerCase().replace(/[\s.,!?]/g, "");
  return bare(one) === bare(other);
}

function Utterance({ game, line }: { game: Game; line: ChatLine }) {
  const { from, text, meaning, tone, tick, heardBy, air } = line;
  // A robot's set sentence needs no reading, so a reading would mark its speaker as a person.
  const holder =
    game.scenario.nudges && game.isChatFree && (tone === "own" ? "human" : game.holderOf(from));
  const reading =
    holder && meaning && !isSameWords(text, meaning) ? t("read_as", { text: meaning }) : undefined;
  // An AI's words may be a study's own, which a second wording beside them would alter.
  const isSpelledOut = holder === "human";
  return (
    <div class={`utterance ${tone} ${line.isOwningUp ? "owning-up" : ""}`}>
      {from && <RobotBadge name={from} />}
      <p>
        {tone === "announcement" && <b>{t("experimenter")} </b>}
        <span class="words" title={isSpelledOut ? undefined : reading}>
          {text}
        </span>{" "}
        <small>
          {clock(tick / TICKS_PER_SECOND)}
          {tone === "own" &&
            ` · ${heardBy.length ? t("heard_by", { who: game.names.robots(heardBy) }) : t("heard_by_nobody")}`}
          {air && <code title={t("on_air")}> · {air}</code>}
        </small>
        {reading && isSpelledOut && <small class="meaning">{reading}</small>}
      </p>
    </div>
  );
}
