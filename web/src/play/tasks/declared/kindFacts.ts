/** What the briefing says of each kind. */

import type { Kind, Way } from "../../../generated";
import { t } from "../../../generated/words/briefing";
import { t as play } from "../../../generated/words/play";
import type { Game } from "../../Game";
import { all, capitalised, duration, either, figure, paragraph } from "../../wording";
import { CARRY, fitness, waysOf } from "./ways";

export interface Fact {
  verb?: string;
  text: string;
}

/** Kinds of which the same is to be said share a card. */
export function kindCards(game: Game): { kinds: string[]; facts: Fact[] }[] {
  const cards = new Map<string, { kinds: string[]; facts: Fact[] }>();
  const { kinds } = game.scenario;
  for (const [name, kind] of Object.entries(kinds)) {
    const isOnlyASort = Object.values(kinds).some(({ sort_of }) => sort_of === name);
    if (isOnlyASort && !kind.points && Object.keys(kind.actions).length === 0) continue;
    const facts = factsOf(game, name);
    const key = JSON.stringify(facts);
    cards.set(key, { kinds: [...(cards.get(key)?.kinds ?? []), name], facts });
  }
  return [...cards.values()];
}

export function factsOf(game: Game, name: string): Fact[] {
  const kind = game.scenario.kinds[name];
  if (!kind) return [];
  const ways = waysOf(game, name).map((way) => ({
    verb: capitalised(t("way.verb", { verb: way.verb === CARRY ? t("way.carry") : way.verb })),
    text: paragraph(whoCan(game, way), weight(kind, way), ...particulars(game, kind, way)),
  }));
  const first = ways.length ? worth(game, name, kind) : t("kind.fixed");
  const facts = [
    { text: first },
    ...ways,
    { text: paragraph(deadline(game, kind), telling(game, name, kind)) },
  ];
  return facts.filter(({ text }) => text);
}

function worth(game: Game, name: string, { carry, points, goes_to }: Kind): string {
  const { names, situation } = game;
  const gaps = { count: Math.abs(points), place: names.place(goes_to) };
  if (!carry) return "";
  if (points && !situation.value.wanted) return t(points > 0 ? "kind.worth" : "kind.costs", gaps);
  const fit = fitness(game, name);
  if (fit === "unready") return t("kind.unready");
  if (fit === "worthless" && goes_to && !situation.value.wanted) return t("kind.worthless");
  return goes_to || situation.value.wanted ? t("kind.goes_to", gaps) : "";
}

function whoCan(game: Game, way: Way): string {
  const { names, scenario } = game;
  const { able, helpers: count, helped_by } = way;
  if (count === null && way.others_need) return whoHelps(game, way);
  const everyone = able.length === scenario.robots;
  if (count === null || (count === 0 && !everyone)) {
    return able.length
      ? t("way.only", { who: all(able.map((each) => names.who(each))) })
      : t("way.nobody");
  }
  if (count === 0) return t(scenario.robots > 1 ? "way.anyone" : "way.you");
  if (everyone && scenario.robots === 2) return t("way.both");
  const who = either(helped_by.map((each) => names.robot(each)));
  if (!who) return t("way.helpers", { count });
  return t(count > 1 ? "way.helpers_with" : "way.helped_by", { count, who });
}

/** For what only teammates can do, and not alone. */
function whoHelps({ names }: Game, { able, helped_by, others_need: count, is_needed }: Way) {
  const who = either(able.map((each) => names.robot(each)));
  const named = helped_by.map((each) => names.robot(each));
  const helper = either(
    is_needed && (count === 1 || !named.length) ? [play("you"), ...named] : named,
  );
  if (!helper) return t("way.only_helped", { who, count });
  return t(count > 1 ? "way.only_helpers_with" : "way.only_helped_by", { who, count, helper });
}

function weight({ actions, carry }: Kind, { verb }: Way): string {
  const { weight = 1 } = (verb === CARRY ? carry : actions[verb]) ?? {};
  return weight > 1 ? t("way.weight", { weight }) : "";
}

function particulars({ names, scenario }: Game, kind: Kind, way: Way): (string | false | null)[] {
  const job = kind.actions[way.verb];
  if (!job) return [way.is_faster_together && t("way.faster")];
  const { seconds, together_s, becomes, points } = job;
  const together = figure(together_s ?? seconds);
  const isHelped = way.helpers ?? way.others_need;
  return [
    way.is_faster_together && !isHelped
      ? t("way.seconds_together", { seconds: figure(seconds), together })
      : t("way.seconds", { seconds: isHelped ? together : figure(seconds) }),
    becomes && scenario.kinds[becomes] !== kind && t("way.becomes", { kind: names.one(becomes) }),
    points !== 0 && t(points > 0 ? "way.earns" : "way.costs", { count: Math.abs(points) }),
  ];
}

function deadline({ names }: Game, { deadline_s, expires_into }: Kind): string {
  if (!deadline_s) return "";
  const time = duration(deadline_s);
  return expires_into
    ? t("kind.turns", { time, kind: names.one(expires_into) })
    : t("kind.expires", { time });
}

function telling(
  { names, guide, scenario }: Game,
  name: string,
  { told_apart, sort_of }: Kind,
): string {
  if (!told_apart || !sort_of) return "";
  const robots = guide.kinds[name]?.told_by ?? [];
  const metres = told_apart.within;
  const gaps = {
    who: all(robots.map((each) => names.who(each))),
    sort: names.one(sort_of),
    metres: metres ?? "",
  };
  if (robots.length < scenario.robots)
    return t(metres ? "kind.told_by_within" : "kind.told_by", gaps);
  return metres ? t("kind.told_within", gaps) : "";
}
