import { useSignal } from "@preact/signals";
import { RobotBadge } from "../../../common/RobotBadge";
import { t } from "../../../generated/words/chat";
import type { Game } from "../../Game";
import type { ChatLine } from "../../knowledge/chat";
import { errandOf } from "../../knowledge/errands";
import { wayTo } from "../../knowledge/whereabouts";
import { Replies } from "./Replies";

const PINNED_REQUESTS = 2;
const PINNED_CHARACTERS = 60;

/** Takes the keyboard to the newest request: to its first reply, or else to the message box. */
export function focusRequest(): void {
  const request = document.querySelector(".pinned:not(.folded)");
  if (!request) return;
  const [reply, other] = [".replies button", "button"].map((each) =>
    request.querySelector<HTMLElement>(each),
  );
  (reply ?? document.getElementById("draft") ?? other)?.focus();
}

/** A long utterance would be cut off before the sentence that asks for something. */
function gistOf(game: Game, { text, meaning, messages, asked, corrects }: ChatLine): string {
  if (corrects && asked) {
    const isInOwnWords = meaning ?? corrects.meaning;
    return (!isInOwnWords && game.radio.wording([asked])) || `${corrects.text} … ${text}`;
  }
  // Nothing says which of a person's own words did the asking.
  if (meaning) return text;
  const sentences = text.split(/(?<=[.?]) /);
  if (text.length <= PINNED_CHARACTERS || sentences.length !== messages.length) return text;
  const isLike = (index: number) =>
    messages[index]?.kind === asked?.kind && messages[index]?.to === asked?.to;
  return sentences.filter((_, index) => isLike(index)).join(" ") || text;
}

/** Requests stay by the composer until they are answered, however much else is said. One is open. */
export function Requests({ game }: { game: Game }) {
  const { dismissed, obligations } = game;
  const requests = obligations.value.requests.slice(0, PINNED_REQUESTS);
  const chosen = useSignal<{ seq: number; newest?: number } | null>(null);
  const newest = requests[0]?.line.seq;
  const choice = chosen.value?.newest === newest ? chosen.value?.seq : newest;
  const open = requests.some(({ line }) => line.seq === choice) ? choice : newest;
  return (
    <section class="requests" aria-label={t("requests")} aria-keyshortcuts="8">
      {requests.map((request) => {
        const { line } = request;
        if (line.seq !== open) {
          return (
            <button
              key={line.seq}
              type="button"
              class="pinned folded"
              title={t("unfold")}
              aria-expanded={false}
              onClick={() => (chosen.value = { seq: line.seq, newest })}
            >
              <RobotBadge name={line.from ?? ""} /> <span>{gistOf(game, line)}</span>
            </button>
          );
        }
        const { thing, place, label } = errandOf(game, request);
        const walk = () =>
          thing && wayTo(game, thing)
            ? game.commands.approach(thing)
            : place && game.commands.goTo(place);
        return (
          <div key={line.seq} class="pinned">
            <div class="title">
              <p>
                <RobotBadge name={line.from ?? ""} /> <b>{gistOf(game, line)}</b>
              </p>
              <kbd title={t("answer_key")}>8</kbd>
              <button
                type="button"
                class="small"
                aria-label={t("dismiss")}
                onClick={() => (dismissed.value = [...dismissed.value, line.seq])}
              >
                ×
              </button>
            </div>
            <Replies game={game} line={line} />
            {place && (
              <button type="button" class="small" onClick={walk}>
                {t("walk_to", { place: label })}
              </button>
            )}
          </div>
        );
      })}
    </section>
  );
}
