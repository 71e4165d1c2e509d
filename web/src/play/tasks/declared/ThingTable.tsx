import { useComputed } from "@preact/signals";
import { clock } from "../../../common/format";
import { isOnFloor, type KnownObject, secondsLeft } from "../../../common/knowledge";
import { t } from "../../../generated/words/play";
import { KindIcon } from "../../../map/KindIcon";
import { contains, lookOf } from "../../../map/scene";
import type { Game } from "../../Game";
import { roomOf } from "../../knowledge/whereabouts";
import { ObjectChip } from "../../parts/ObjectChip";
import { intents } from "./talk";

const HURRY_S = 20;

function isOver({ status }: KnownObject): boolean {
  return status === "collected" || status === "gone";
}

/** What is left comes first, and within that whatever runs out soonest. */
function byUrgency(a: KnownObject, b: KnownObject): number {
  const due = ({ expires }: KnownObject) => expires ?? Number.MAX_SAFE_INTEGER;
  return Number(isOver(a)) - Number(isOver(b)) || due(a) - due(b) || a.id - b.id;
}

export function ThingTable({ game }: { game: Game }) {
  const things = [...game.objects.value.values()].filter(
    (each) => each.kind ?? each.status ?? each.saidRoom,
  );
  return (
    <section class="panel objects">
      <h2>{t("table.found")}</h2>
      <div class="scroller">
        <Things game={game} things={things} />
        {things.length + game.hearsay.tips.length === 0 && (
          <p class="muted unsensed">{t("table.empty")}</p>
        )}
      </div>
    </section>
  );
}

export function Things({ game, things }: { game: Game; things: KnownObject[] }) {
  const { hearsay, names } = game;
  if (things.length + hearsay.tips.length === 0) return null;
  return (
    <table class="things">
      <thead>
        <tr>
          {(["number", "kind", "where", "state"] as const).map((column) => (
            <th key={column}>{t(`table.${column}`)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {hearsay.tips.map(({ what, room }) => (
          <tr key={`${what} ${room}`}>
            <td>?</td>
            <KindCell game={game} kind={what} />
            <td>{names.roomLabel(room)}</td>
            <td class="muted">{t("table.reported")}</td>
          </tr>
        ))}
        {things.toSorted(byUrgency).map((thing) => (
          <tr key={thing.id} class={isOver(thing) ? "over" : ""}>
            <th scope="row">
              <ObjectChip game={game} object={thing} />
            </th>
            <KindCell game={game} kind={thing.kind} />
            <td>{whereOf(game, thing)}</td>
            <td>
              <State game={game} id={thing.id} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function KindCell({ game, kind }: { game: Game; kind: string | null }) {
  return (
    <td>
      <span class="kind">
        <KindIcon look={lookOf(game.scenario, kind)} /> {kind ?? "?"}
      </span>
    </td>
  );
}

function whereOf(game: Game, thing: KnownObject): string {
  if (isOver(thing) || thing.status === "carried") return "";
  const room = roomOf(game, thing);
  if (room) return game.names.roomLabel(room);
  if (!isOnFloor(thing)) return "";
  const zone = game.scenario.map.zones.find((each) => contains(each, thing.place));
  return thing.door ?? zone?.name ?? t("table.outside");
}

/** Reads the clock through computed signals, so that a row is drawn again only when it changes. */
function State({ game, id }: { game: Game; id: number }) {
  const words = useComputed(() => stateOf(game, id)).value;
  const seconds = useComputed(() => secondsLeft(game.objects.value.get(id), game.now.tick)).value;
  return (
    <>
      <span class="muted">{words}</span>{" "}
      {seconds !== null && (
        <span class={seconds <= HURRY_S ? "deadline hurry" : "deadline"}>
          {t("table.time_left", { time: clock(seconds) })}
        </span>
      )}
    </>
  );
}

function stateOf(game: Game, id: number): string {
  const { status, robot, door, seen } = game.objects.value.get(id) ?? {};
  if (status === "collected") return t("table.delivered");
  if (status === "gone") return t("table.gone");
  if (status === "carried" && robot) return t("table.with", { who: game.names.who(robot) });
  const claim = intents(game).find(({ object }) => object === id);
  if (claim) return t("table.claimed", { who: game.names.robot(claim.robot) });
  if (status === "missing") return t("table.missing");
  if (door) return t("table.blocking");
  return seen ? "" : t("table.reported");
}
