import type { Game } from "../../Game";
import { canDo, canHelp, type Deed, deedOf } from "../../knowledge/abilities";
import type { ChatLine, Reply } from "../../knowledge/chat";
import { isAssent } from "../../knowledge/requests";
import type { Phrase } from "../../link/phrase";
import { CARRY, isVainToCarry } from "./ways";

/** The server's one-click replies, less those that what this seat knows rules out. */
export function fittingReplies(game: Game, { replies, asked, messages }: ChatLine): Reply[] {
  const topic = asked ?? messages.findLast((each) => deedOf(game, each));
  const request = topic ? deedOf(game, topic) : null;
  const fits = (reply: Phrase) => {
    const deed = deedOf(game, reply);
    if (reply.kind === "offer_help") return !request || canHelp(request);
    if (!deed) return !asked || !request || !isAssent(reply) || canGrant(game, request);
    if (reply.kind === "cannot") return deed.ways.length === 0 || !isAlwaysAble(game, deed);
    if (deed.verb === CARRY && isVainToCarry(game, deed.thing)) return false;
    return canDo(deed, deed.role === "asked" ? (reply.to ?? game.name) : game.name);
  };
  return replies.filter((reply) => reply.messages.every(fits));
}

function canGrant(game: Game, request: Deed): boolean {
  return request.role === "helped" ? canHelp(request) : canDo(request, game.name);
}

function isAlwaysAble({ name }: Game, { ways }: Deed): boolean {
  return ways.every(({ able }) => able.includes(name));
}
