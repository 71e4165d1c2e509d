import { useComputed } from "@preact/signals";
import type { KnownObject } from "../../../common/knowledge";
import type { Way } from "../../../generated";
import { t } from "../../../generated/words/play";
import { KindIcon } from "../../../map/KindIcon";
import { lookOf } from "../../../map/scene";
import type { Game } from "../../Game";
import { roomNumbers, wayTo } from "../../knowledge/whereabouts";
import type { Phrase } from "../../link/phrase";
import { Addressee } from "../../parts/Addressee";
import { Action, SelectionTitle } from "../../parts/Selection";
import { Strength } from "../../parts/Strength";
import { all, capitalised } from "../../wording";
import { Facts } from "./KindCards";
import { factsOf } from "./kindFacts";
import { askAbout, tellOf } from "./reports";
import { CARRY, everyWay, hiddenSorts, isJoint, isOwn, isVainToCarry, waysOf } from "./ways";

export function ThingActions({ game, object: thing }: { game: Game; object: KnownObject }) {
  const { commands, radio, names, scenario } = game;
  const { id: object, kind } = thing;
  const to = radio.addressee.value;
  const say = (phrase: Phrase) => () => radio.say({ ...phrase, to });
  const isThere = wayTo(game, thing) !== null;
  const ways = isThere ? waysOf(game, kind) : [];
  const orders = ways.filter(({ verb }) => verb !== CARRY || !isVainToCarry(game, thing));
  const talks = game.teammates.length > 0 && !radio.isOff && radio.hasButtons;
  const go =
    ({ verb }: Way) =>
    () =>
      verb === CARRY ? commands.pickUp(thing) : commands.work(thing, verb);
  return (
    <>
      <SelectionTitle game={game}>
        <KindIcon look={lookOf(scenario, kind)} /> {capitalised(names.thing(thing))}
      </SelectionTitle>
      {kind && !hiddenSorts(scenario, kind).length && (
        <div class="facts">
          <Facts facts={factsOf(game, kind)} />
        </div>
      )}
      <Hindrance game={game} id={object} />
      {isThere && (
        <div class="row">
          <Action run={() => commands.approach(thing)}>{t("selection.walk")}</Action>
          {ways.filter(isOwn).map((way) => (
            <Action key={way.verb} run={go(way)}>
              {t(way.verb === CARRY ? "selection.go_and_pick_up" : "selection.go_and_do", {
                verb: way.verb,
              })}
            </Action>
          ))}
          {talks && ways.length > 0 && (
            <Action run={() => askAbout(game, thing)}>{t("selection.get_help")}</Action>
          )}
          {talks && kind && (
            <Action run={() => tellOf(game, [thing])}>{t("selection.tell")}</Action>
          )}
        </div>
      )}
      {talks && isThere && (
        <div class="row">
          <Addressee
            game={game}
            label={t(game.role === "leader" ? "selection.order" : "selection.ask")}
          />
          {(!kind || hiddenSorts(scenario, kind).length > 0) && (
            <Action run={say({ kind: "ask_kind", object })}>{t("selection.what_kind")}</Action>
          )}
          {orders.map(({ verb }) =>
            verb === CARRY ? (
              <Action key={verb} run={say({ kind: "collect", object })}>
                {t("selection.collect")}
              </Action>
            ) : (
              <Action key={verb} run={say({ kind: "do", verb, object })}>
                {capitalised(t("selection.do", { verb }))}
              </Action>
            ),
          )}
          <Action run={say({ kind: "leave_object", object })}>{t("selection.leave")}</Action>
        </div>
      )}
    </>
  );
}

/** Why the server would refuse what can be done to a thing in reach. */
function Hindrance({ game, id }: { game: Game; id: number }) {
  const reasons = useComputed(() => {
    const own = game.nearby.prospects.filter(({ object, refusal }) => object === id && refusal);
    return [
      ...new Set(
        own.map(({ message }) =>
          capitalised(game.names.within(message, game.objects.value.get(id))),
        ),
      ),
    ].join(" ");
  }).value;
  return reasons ? <p class="hindrance">{reasons}</p> : null;
}

export function RobotOrders({ game, name: to }: { game: Game; name: string }) {
  const { names, radio, situation, scenario } = game;
  const wanted = [...new Set(situation.value.wanted)];
  return (
    <>
      {wanted.length > 0 && (
        <div class="row">
          <span class="muted">{t("selection.fetch")}</span>
          {wanted.map((what) => (
            <Action
              key={what}
              label={t("selection.fetch_kind", { kind: names.one(what) })}
              run={() => radio.say({ kind: "fetch", what, to })}
            >
              <KindIcon look={scenario.kinds[what]} />
            </Action>
          ))}
        </div>
      )}
      <div class="row">
        <span class="muted">{t("selection.search")}</span>
        {roomNumbers(game).map((room) => (
          <Action
            key={room}
            label={t("selection.search_room", { place: names.room(room) })}
            run={() => radio.say({ kind: "sense_room", room, to })}
          >
            {scenario.map.rooms[room - 1]?.name ?? room}
          </Action>
        ))}
      </div>
    </>
  );
}

/** Strength where some thing has a weight, and otherwise who is near enough to help, if that matters. */
export function Gauge({ game }: { game: Game }) {
  const { scenario, now, nearby, names, subject } = game;
  const weightsOf = (name: string) => {
    const kind = scenario.kinds[name];
    return [kind?.carry, ...Object.values(kind?.actions ?? {})].map((each) => each?.weight ?? 1);
  };
  if (
    Object.keys(scenario.kinds)
      .flatMap(weightsOf)
      .some((weight) => weight > 1)
  ) {
    return (
      <Strength
        strength={now.me.strength}
        weight={subject?.kind ? Math.max(...weightsOf(subject.kind)) : null}
      />
    );
  }
  if (!everyWay(game).some(isJoint)) return null;
  const who = all(nearby.strength.map((robot) => names.robot(robot)));
  return (
    <p class={who ? "strength together" : "strength muted"}>
      {who ? t("bar.beside", { who }) : t("bar.alone")}
    </p>
  );
}
