import { lineage } from "../../common/kinds";
import type { Event, ObjectSeen, Progress, Unloaded } from "../../generated";
import { t } from "../../generated/words/play";
import type { Game } from "../Game";
import { good, type Notice, plain, problem, unheard } from "../knowledge/notices";
import { fitness } from "./declared/ways";

/** A word on an event that any task may have. `game` does not know of the event yet. */
export function noticeOf(game: Game, event: Event): Notice | null {
  const { names } = game;
  switch (event.type) {
    case "refused":
      return problem(names.within(event.message, game.objects.value.get(event.object ?? 0)));
    case "said":
      return unheard(event, game.scenario, names);
    case "unloaded":
      return unloaded(game, event);
    case "progress":
      return delivered(game, event);
    case "object":
      return expired(game, event);
    case "worked":
      if (event.done)
        return good(t("notice.worked", { verb: event.verb, thing: called(game, event.object) }));
      return event.robot === game.name ? plain(t("notice.broken_off")) : null;
    case "door":
      return plain(
        t(event.open ? "notice.door_opened" : "notice.door_closed", {
          door: names.place(event.door),
        }),
      );
    case "radio":
      return event.working ? good(t("notice.radio_back")) : problem(t("notice.radio_failed"));
    default:
      return null;
  }
}

function called({ names, objects }: Game, id: number): string {
  return names.thing(objects.value.get(id) ?? { id });
}

function unloaded(game: Game, { object, collected, fell }: Unloaded): Notice {
  const kind = game.objects.value.get(object)?.kind;
  const place = game.names.place(kind && game.scenario.kinds[kind]?.goes_to);
  const gaps = { thing: called(game, object), place };
  const { wanted } = game.situation.value;
  if (collected) {
    if (!kind) return good(t("notice.collected", gaps));
    // Where there is an order, only the word that follows says whether it counted.
    return (wanted ? plain : good)(t("notice.delivered", gaps));
  }
  if (fell) return problem(t("notice.fell", gaps));
  if (fitness(game, kind ?? null) === "unready") return plain(t("notice.put_down_unready", gaps));
  const isEarly = wanted && !lineage(game.scenario, kind).includes(wanted[0] ?? "");
  return isEarly && game.nearby.can_deliver
    ? problem(t("notice.put_back", gaps))
    : plain(t("notice.put_down", gaps));
}

function delivered(game: Game, { object, wanted }: Progress): Notice | null {
  const before = game.situation.value.wanted;
  const kind = wanted?.[0] && game.names.one(wanted[0]);
  if (kind && before && wanted.length < before.length) {
    return good(t("notice.next_in_order", { kind }));
  }
  if (!object) return null;
  const thing = called(game, object);
  if (kind) return problem(t("notice.out_of_turn", { thing, kind }));
  const isOwn = game.latest("unloaded")?.object === object;
  return isOwn ? null : good(t("notice.team_delivered", { thing }));
}

function expired(game: Game, { object, tick, kind, status }: ObjectSeen): Notice | null {
  const before = game.objects.value.get(object);
  const wasDue = before && before.expires !== null && before.expires <= tick;
  const hasChanged = status === "gone" || kind !== before?.kind;
  return wasDue && hasChanged
    ? problem(t("notice.expired", { thing: called(game, object) }))
    : null;
}
