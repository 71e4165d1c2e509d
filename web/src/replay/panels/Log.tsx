import { computed } from "@preact/signals";
import { useMemo, useState } from "preact/hooks";
import { VerdictWord } from "../../common/Evidence";
import { RobotBadge } from "../../common/RobotBadge";
import { KindIcon } from "../../map/KindIcon";
import type { Entry } from "../model/entries";
import type { Replay } from "../model/Replay";
import { timeOf } from "../model/ticks";
import { useTail } from "./useTail";

/** What had been said and done by now, newest last. With `seekable`, a time leads to its moment. */
export function Log({ replay, seekable }: { replay: Replay; seekable?: boolean }) {
  const [search, setSearch] = useState("");
  const [withRoutine, setWithRoutine] = useState(true);
  const [matching, soFar] = useMemo(() => {
    const words = search.trim().toLowerCase();
    const matches = (entry: Entry) =>
      (withRoutine || !replay.isRoutine(entry)) &&
      `${entry.text} ${entry.typed ?? ""}`.toLowerCase().includes(words);
    const found = computed(() => replay.entries.value.filter(matches));
    return [found, computed(() => replay.soFar(found.value))] as const;
  }, [replay, search, withRoutine]);
  const { box, first, onScroll, showEarlier } = useTail(
    soFar.value,
    `${replay.viewer.value?.name} ${withRoutine} ${search}`,
  );
  const shown = matching.value.slice(first, soFar.value);
  return (
    <div class="log">
      <div class="row">
        <input
          type="search"
          class="grow small"
          aria-label="Search the log"
          placeholder="Search"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <label
          class="row hint"
          title="Sightings, refusals, changes of the score and machine-like reports"
        >
          <input
            type="checkbox"
            checked={withRoutine}
            onChange={() => setWithRoutine(!withRoutine)}
          />
          Routine
        </label>
      </div>
      <div
        ref={box}
        class="scrolls"
        role="log"
        aria-label="Messages and events"
        aria-live="off"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        tabIndex={0}
        onScroll={onScroll}
      >
        {first > 0 && (
          <button type="button" class="small" onClick={showEarlier}>
            Show earlier ({first})
          </button>
        )}
        {shown.length === 0 && <p class="muted">Nothing {search && "that matches "}so far.</p>}
        <ol>
          {shown.map((entry, index) => (
            <LogEntry key={first + index} replay={replay} entry={entry} seekable={seekable} />
          ))}
        </ol>
      </div>
    </div>
  );
}

function LogEntry({
  replay,
  entry,
  seekable,
}: {
  replay: Replay;
  entry: Entry;
  seekable?: boolean;
}) {
  const { tick, robot, kind, text, typed, heardBy, truth, look } = entry;
  // What the hearers read comes first.
  const isAsTyped =
    entry.isVerbatim || (kind === "message" && replay.recording.header.scenario.chat === "free");
  const [first, second] = typed && isAsTyped ? [typed, text] : [text, typed];
  return (
    <li class={`entry entry-${kind} ${replay.isRoutine(entry) ? "muted" : ""}`}>
      {seekable ? (
        // Not a tab stop, or hundreds would lie before the controls; N and P reach the same moments.
        <button
          type="button"
          class="when"
          tabIndex={-1}
          onClick={() => replay.playback.pauseAt(tick)}
        >
          {timeOf(tick)}
        </button>
      ) : (
        <span class="when">{timeOf(tick)}</span>
      )}
      {robot && <RobotBadge name={robot} />}
      <p>
        {kind === "announcement" && <b>Announcement: </b>}
        {kind === "message" ? <q>{first}</q> : text} {truth && <VerdictWord verdict={truth} />}
        <KindIcon look={look} size={18} />
        {second && (
          <span class="hint other-wording">
            {isAsTyped ? "understood as" : "typed as"} <q>{second}</q>
          </span>
        )}
        {heardBy && <span class="hint">heard by {heardBy.join(", ") || "nobody"}</span>}
      </p>
    </li>
  );
}
