import { useState } from "preact/hooks";
import { Alert } from "../../admin/parts/Alert";
import { call } from "../../admin/server/api";
import {
  castOf,
  controllerNamed,
  type Offer,
  profilesOf,
  teamSize,
} from "../../admin/server/offer";
import { useTask } from "../../admin/server/useTask";
import { listed } from "../../common/format";
import { onSite } from "../../common/site";
import { rememberTrial } from "../../common/trial";
import type { NewSession, SessionInfo } from "../../generated";
import { HolderSelect, ScenarioNote, ScenarioSelect } from "../form/choosers";
import { FIRST_SCENARIO, ROBOT_NAMES, seatFor, toSeat } from "../form/draft";

export function PlayNow({ offer }: { offer: Offer }) {
  const [scenario, setScenario] = useState(FIRST_SCENARIO);
  const [chosen, setTeam] = useState<string | null>(null);
  const cast = castOf(offer, scenario);
  const team = chosen && !Object.hasOwn(cast.unable, chosen) ? chosen : cast.teammate;
  const task = useTask();
  const play = async () => {
    const teammates = Array(teamSize(offer, scenario) - 1).fill(toSeat(offer, seatFor(team)));
    const wanted: NewSession = { scenario, seats: [{ kind: "human" }, ...teammates] };
    const { id, seats } = await call<SessionInfo>("POST", "/api/sessions", wanted);
    const token = seats[0]?.token ?? "";
    rememberTrial(token, id);
    // Not the seat's own link: the address that other laptops use may not work from here.
    location.assign(onSite(`/play#token=${token}`));
  };
  const submit = (event: Event) => {
    event.preventDefault();
    task.run(play);
  };
  return (
    <form class="card stack start" aria-labelledby="play-heading" onSubmit={submit}>
      <h2 id="play-heading">Try it yourself</h2>
      <div class="pair">
        <div class="field">
          <ScenarioSelect offer={offer} value={scenario} onChange={setScenario} />
          <ScenarioNote offer={offer} value={scenario} />
        </div>
        <div class="field">
          Teammates
          <HolderSelect
            offer={offer}
            cast={cast}
            label="Teammates"
            value={team}
            onChange={setTeam}
            controllersOnly
          />
          <p class="hint">{controllerNamed(offer, team)?.description}</p>
        </div>
      </div>
      <Alert>{task.problem}</Alert>
      <div class="row">
        <button type="submit" class="primary" aria-busy={task.busy}>
          Play with an AI team
        </button>
        <span class="hint">{describeSeats(offer, scenario)}</span>
      </div>
    </form>
  );
}

/** "You are A (Rescuer), with B (Rover)." */
function describeSeats(offer: Offer, scenario: string): string {
  const profiles = profilesOf(offer, scenario);
  const [you, ...others] = [...ROBOT_NAMES.slice(0, teamSize(offer, scenario))].map((robot) =>
    profiles[robot]?.name ? `${robot} (${profiles[robot].name})` : robot,
  );
  return others.length ? `You are ${you}, with ${listed(others)}.` : `You are ${you}, alone.`;
}
