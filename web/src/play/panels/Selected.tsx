import { useComputed } from "@preact/signals";
import { RobotBadge } from "../../common/RobotBadge";
import { t } from "../../generated/words/play";
import { centreOf } from "../../map/scene";
import type { Game } from "../Game";
import { placeOfRobot } from "../knowledge/errands";
import { problem } from "../knowledge/notices";
import { roomOfShare } from "../knowledge/share";
import { isSearched, placeCentre, shutRooms } from "../knowledge/whereabouts";
import type { Phrase } from "../link/phrase";
import { Action, SelectionTitle } from "../parts/Selection";
import { pageOf } from "../tasks";
import { capitalised, filled } from "../wording";

const SIGNS = { shut: "⊘", searched: "✓", yours: "★" };

/** What can be done with whatever is selected. */
export function Selected({ game }: { game: Game }) {
  const target = game.selection.value;
  const object = target?.kind === "object" ? game.objects.value.get(target.id) : undefined;
  const { ObjectActions } = pageOf(game);
  return (
    <section class="panel selected" aria-label={t("selection.title")}>
      {object && <ObjectActions key={object.id} game={game} object={object} />}
      {target?.kind === "robot" && <RobotActions game={game} name={target.name} />}
      {!object && target?.kind !== "robot" && <Places game={game} />}
    </section>
  );
}

function Places({ game }: { game: Game }) {
  const { scenario, commands, names } = game;
  const shut = shutRooms(game);
  const own = game.share.value.map(roomOfShare);
  const tracksSearch = pageOf(game).tracksSearch && game.sight !== null;
  return (
    <>
      <h2>{t("selection.go_to")}</h2>
      <div class="row">
        {scenario.map.rooms.map((room, index) => {
          const place = capitalised(names.roomLabel(index + 1));
          const isDone = tracksSearch
            ? isSearched(game, index + 1)
            : game.hearsay.searched.has(index + 1);
          const isOwn = own.includes(index + 1);
          const state = shut.includes(index + 1) ? "shut" : isDone ? "searched" : isOwn && "yours";
          return (
            <Action
              key={place}
              label={state ? t(`selection.${state}`, { place }) : undefined}
              run={() => commands.goTo(centreOf(room))}
            >
              {place}
              {state && <span class={state}> {SIGNS[state]}</span>}
            </Action>
          );
        })}
        {scenario.map.zones.map((zone) => (
          <Action key={zone.name} run={() => commands.goTo(centreOf(zone))}>
            {capitalised(zone.name)}
          </Action>
        ))}
        {!scenario.goal && (
          <Action run={() => commands.goTo(placeCentre(game))}>{capitalised(t("goal"))}</Action>
        )}
      </div>
    </>
  );
}

function RobotActions({ game, name }: { game: Game; name: string }) {
  const { hasButtons } = game.radio;
  const hears = useComputed(() => game.now.me.hearers.join()).value.includes(name);
  const who = game.names.robot(name);
  const walkOver = () => {
    const robot = placeOfRobot(game, name);
    if (robot) game.commands.goTo(robot);
    else game.tell(problem(t("notice.unseen_robot", { who })));
  };
  const title = t(game.role === "leader" ? "selection.order_robot" : "selection.ask_robot");
  const robot = [<RobotBadge key={name} name={name} />, who !== name && ` ${who}`];
  const page = pageOf(game);
  return (
    <>
      <SelectionTitle game={game}>
        {hasButtons ? filled(title, { robot }) : robot}{" "}
        {!hears && game.radio.canSpeak && <span>{t("selection.too_far")}</span>}
      </SelectionTitle>
      <div class="row">
        {!(hears && hasButtons) && (
          <Action run={walkOver}>{t("selection.walk_over", { who })}</Action>
        )}
        {hasButtons && <Orders game={game} name={name} />}
      </div>
      {hasButtons && <page.RobotActions game={game} name={name} />}
    </>
  );
}

function Orders({ game, name }: { game: Game; name: string }) {
  const say = (phrase: Phrase) => () => game.radio.say({ ...phrase, to: name });
  return (
    <>
      <Action run={say({ kind: "follow_me" })}>{t("selection.follow_me")}</Action>
      <Action run={say({ kind: "come_here" })}>{t("selection.come_here")}</Action>
      <Action run={say({ kind: "go_to_goal" })}>
        {t("selection.go_to_goal", { place: game.names.place() })}
      </Action>
      <Action run={say({ kind: "make_way" })}>{t("selection.make_way")}</Action>
      <Action run={say({ kind: "release" })}>{t("selection.release")}</Action>
      <Action run={say({ kind: "ask_findings" })}>{t("selection.findings")}</Action>
      <Action run={say({ kind: "ask_status" })}>{t("selection.status")}</Action>
      <Action run={say({ kind: "ask_whereabouts" })}>{t("selection.where")}</Action>
    </>
  );
}
