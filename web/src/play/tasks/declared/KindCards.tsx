import { t } from "../../../generated/words/briefing";
import { KindIcon } from "../../../map/KindIcon";
import type { Game } from "../../Game";
import { capitalised } from "../../wording";
import { type Fact, kindCards } from "./kindFacts";

export function Facts({ facts }: { facts: readonly Fact[] }) {
  return facts.map(({ verb, text }) => (
    <p key={`${verb} ${text}`}>
      {verb && <b>{verb} </b>}
      {text}
    </p>
  ));
}

export function KindCards({ game }: { game: Game }) {
  const cards = kindCards(game);
  if (cards.length === 0) return null;
  return (
    <ul class="kind-cards" aria-label={t("kinds")}>
      {cards.map(({ kinds, facts }) => (
        <li key={kinds[0]} class={kinds.length > 3 ? "wide" : ""}>
          <div class="row">
            {kinds.map((name) => (
              <h3 key={name}>
                <KindIcon look={game.scenario.kinds[name]} size={38} /> {capitalised(name)}
              </h3>
            ))}
          </div>
          <Facts facts={facts} />
        </li>
      ))}
    </ul>
  );
}
