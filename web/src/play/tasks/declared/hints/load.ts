import { lineage } from "../../../../common/kinds";
import type { KnownObject } from "../../../../common/knowledge";
import { t } from "../../../../generated/words/hint";
import type { Game } from "../../../Game";
import { placeCentre } from "../../../knowledge/whereabouts";
import { capitalised, either } from "../../../wording";
import { walkTo } from "../../hints";
import type { Hint } from "../../TaskPage";
import { hasToldOfLoad } from "../reports";
import { callAbout, dividedOrder } from "../talk";
import { CARRY, fitness, usefulWay, wayOf, whoCanTell } from "../ways";

/** While the player carries a thing. */
export function whileCarrying(game: Game, load: KnownObject): Hint {
  const { names, nearby, scenario, radio } = game;
  const goesTo = scenario.kinds[load.kind ?? ""]?.goes_to;
  const gaps = { thing: names.thing(load), place: names.place(goesTo) };
  const offer = nearby.can_deliver
    ? undefined
    : walkTo(game, gaps.place, placeCentre(game, goesTo));
  const putAside = nearby.can_deliver ? undefined : CARRY;
  const { wanted } = game.situation.value;
  const fit = fitness(game, load.kind);
  if (fit === "worthless") return { text: t("useless_load", gaps), action: putAside };
  if (fit === "doubtful") {
    const canAsk = whoCanTell(game, load).some((robot) => robot !== game.name) && radio.isHeard;
    return canAsk
      ? { text: t("load_unknown", gaps), action: callAbout(game, load.id) ? undefined : "ask" }
      : { text: t("load_doubtful", gaps), action: putAside };
  }
  const job = fit === "unready" && usefulWay(game, { kind: load.kind });
  if (job) {
    const who = either(job.able.map((robot) => names.who(robot)));
    const key = putAside ? "load_unready" : "load_unready_here";
    return { text: t(key, { ...gaps, who, verb: job.verb }), action: putAside };
  }
  if (wanted?.[0] && load.kind && usefulWay(game, load)) {
    if (radio.isHeard && radio.hasButtons && !nearby.can_deliver && !hasToldOfLoad(game, load)) {
      return { text: t("tell_load", { kind: names.one(load.kind) }), action: "tell", offer };
    }
    const line = lineage(scenario, load.kind);
    const order = dividedOrder(game);
    const ahead = order.slice(
      0,
      order.findIndex(({ kind }) => line.includes(kind)),
    );
    const unclaimed = ahead.find(({ robot }) => !robot);
    if (unclaimed) {
      const text = capitalised(t("not_next", { ...gaps, kind: names.one(unclaimed.kind) }));
      return { text, action: putAside };
    }
    if (ahead[0]?.robot) {
      const first = { who: names.robot(ahead[0].robot), kind: names.one(ahead[0].kind) };
      return { text: t("wait_turn", first), offer };
    }
  }
  if (nearby.can_deliver) return { text: t("deliver", gaps), action: CARRY };
  const obstacle = inTheWay(game);
  if (obstacle) return { text: t("hands_full", { thing: names.thing(obstacle) }), action: CARRY };
  const way = wayOf(game, load, CARRY);
  if (way?.helpers) return { text: t("carry_together", gaps), offer };
  const isAlone = nearby.strength.length === 0;
  if (way?.is_faster_together && isAlone && radio.isHeard && !callAbout(game, load.id)) {
    return { text: t("carry_slowly", gaps), action: "ask", offer };
  }
  return { text: t("carry", gaps), offer };
}

/** The thing that the last walk ended at, while the robot still stands by it. */
function inTheWay(game: Game): KnownObject | undefined {
  const refused = game.latest("refused");
  if (refused?.code !== "blocked" || refused.tick < (game.latest("picked_up")?.tick ?? 0)) return;
  const id = refused.object ?? 0;
  return game.nearby.reach.includes(id) ? game.objects.value.get(id) : undefined;
}
