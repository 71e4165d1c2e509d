import type { KnownObject } from "../../../common/knowledge";
import { t } from "../../../generated/words/play";
import type { Game } from "../../Game";
import { capitalised } from "../../wording";
import type { BarButton } from "../TaskPage";
import {
  askAbout,
  hasToldOfLoad,
  tellFinds,
  tellOfLoad,
  untold,
  untoldRooms,
  wayToAskFor,
} from "./reports";
import { CARRY, isOwn, jobVerbs, ownWays, usefulWay, waysOf, whoCanTell } from "./ways";

/** A kind has at most six verbs. These keys lie beside those that drive. */
export const FURTHER_KEYS = [..."FGHJKL"];

export function buttons(game: Game): BarButton[] {
  const [job, ...furtherJobs] = jobButtons(game, ["1", ...FURTHER_KEYS]);
  const canCarry = ownWays(game).some(({ verb }) => verb === CARRY);
  const talks = game.teammates.length > 0 && game.radio.hasButtons;
  const talk = talks ? [helpButton(game), tellButton(game)] : [];
  return [...(job ? [job] : []), ...(canCarry ? [liftButton(game)] : []), ...talk, ...furtherJobs];
}

/** One for each job that the player can do at hand, the most useful first. Else their first job. */
export function jobButtons(game: Game, keys: readonly string[]): BarButton[] {
  const { subject, commands, now } = game;
  const thing = now.me.carrying === null ? subject : undefined;
  const useful = thing && usefulWay(game, thing);
  const ways = [...(useful ? [useful] : []), ...waysOf(game, thing?.kind ?? null)];
  const own = jobVerbs(ways.filter(isOwn));
  const verbs = own.length ? own : jobVerbs(ownWays(game)).slice(0, 1);
  return verbs.map((verb, index) => ({
    action: verb,
    key: keys[index] ?? "",
    label: capitalised(t("bar.job", { verb, number: own.length ? (thing?.id ?? "") : "" })),
    run: () => commands.work(thing, verb),
  }));
}

export function liftButton(game: Game): BarButton {
  const { subject, commands, now } = game;
  const { carrying } = now.me;
  const isFixed =
    subject?.kind && !waysOf(game, subject.kind).some((way) => way.verb === CARRY && isOwn(way));
  return {
    action: CARRY,
    key: "2",
    label:
      carrying === null
        ? t("bar.pick_up", { number: isFixed ? "" : (subject?.id ?? "") })
        : t("bar.put_down", { number: carrying }),
    run: () => commands.pickUpOrPutDown(),
  };
}

export function helpButton(game: Game): BarButton {
  const { subject, radio } = game;
  return {
    action: "ask",
    key: "3",
    label: subject?.kind ? askLabel(game, subject) : t("bar.help"),
    disabled: !radio.canSpeak,
    run: () => (subject?.kind ? askAbout(game, subject) : radio.askForHelp(subject)),
  };
}

function askLabel(game: Game, thing: KnownObject): string {
  const way = wayToAskFor(game, thing);
  if (!way) return t(whoCanTell(game, thing).length ? "bar.ask_kind" : "bar.help");
  const [only, ...others] = way.able;
  if (way.helpers !== null || !only || others.length) return t("bar.help");
  return t("bar.ask_able", { who: game.names.robot(only), verb: way.verb });
}

function tellButton(game: Game): BarButton {
  const button = { action: "tell", key: "4", disabled: !game.radio.canSpeak };
  const load = game.now.me.carrying === null ? undefined : game.subject;
  const count = untold(game).length + untoldRooms(game).length;
  if (load && !hasToldOfLoad(game, load)) {
    const run = () => {
      tellOfLoad(game, load);
      if (count) tellFinds(game);
    };
    return { ...button, label: t("bar.tell_load"), run };
  }
  const label = count ? t("bar.tell_news", { count }) : t("bar.tell");
  return { ...button, label, run: () => tellFinds(game) };
}
