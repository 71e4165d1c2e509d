import { useSignal } from "@preact/signals";
import { isOnFloor, type KnownObject, readingBy } from "../../../common/knowledge";
import { t } from "../../../generated/words/hazards";
import { t as play } from "../../../generated/words/play";
import type { Game } from "../../Game";
import { problem } from "../../knowledge/notices";
import { roomNumbers } from "../../knowledge/whereabouts";
import type { Phrase } from "../../link/phrase";
import { Addressee } from "../../parts/Addressee";
import { Action, SelectionTitle } from "../../parts/Selection";
import { capitalised } from "../../wording";
import { ThingActions } from "../declared/Actions";

/** Room for the longest reading's sentence, to split a long report between utterances. */
const READING_CHARACTERS = 90;

export function ownReading({ name }: Game, object: KnownObject): Phrase[] {
  const reading = readingBy(object, name);
  if (!reading) return [];
  const { verdict, confidence } = reading;
  return [{ kind: "reading", object: object.id, verdict, confidence, weight: object.weight }];
}

/** Tells everyone in range what this robot's own sensor said. */
export function shareReadings(game: Game, objects: readonly KnownObject[]): void {
  const phrases = objects.flatMap((object) => ownReading(game, object));
  if (phrases.length === 0) game.tell(problem(t("notice.no_readings")));
  game.radio.sayAll(phrases, READING_CHARACTERS);
}

export function ObjectActions({ game, object }: { game: Game; object: KnownObject }) {
  const { commands, radio, teammates, names } = game;
  const { id, robot, weight } = object;
  const to = radio.addressee.value;
  const chosen = useSignal<string[]>([]);
  if (object.kind) return <ThingActions game={game} object={object} />;
  const helpers = chosen.value.filter((name) => name !== to);
  const toggle = (name: string) => () => {
    chosen.value = helpers.includes(name) ? helpers.filter((n) => n !== name) : [...helpers, name];
  };
  const say = (phrase: Phrase) => () => radio.say({ ...phrase, to });
  const onFloor = isOnFloor(object);
  const carrier = object.status === "carried" ? robot : null;
  return (
    <>
      <SelectionTitle game={game}>
        {capitalised(names.thing(object))}{" "}
        {weight !== null && <span>{t("selection.weight", { weight })}</span>}
      </SelectionTitle>
      <div class="row">
        {onFloor && (
          <Action run={() => commands.sense(object)}>{t("selection.go_and_sense")}</Action>
        )}
        {onFloor && (
          <Action run={() => commands.pickUp(object)}>{play("selection.go_and_pick_up")}</Action>
        )}
        {onFloor && radio.hasButtons && (
          <Action run={() => radio.askForHelp(object)}>{play("selection.get_help")}</Action>
        )}
        {readingBy(object, game.name) && radio.hasButtons && (
          <Action run={() => shareReadings(game, [object])}>{t("selection.share")}</Action>
        )}
      </div>
      {teammates.length > 0 && radio.hasButtons && (
        <div class="row">
          <Addressee
            game={game}
            label={play(game.role === "leader" ? "selection.order" : "selection.ask")}
          />
          <Action run={say({ kind: "ask_object", object: id })}>
            {play("selection.what_known")}
          </Action>
          {onFloor && (
            <Action run={say({ kind: "sense_object", object: id })}>{t("selection.sense")}</Action>
          )}
          {onFloor && (
            <Action run={say({ kind: "collect", object: id, helpers })}>
              {play("selection.collect")}
            </Action>
          )}
          {carrier && carrier !== to && (
            <Action run={say({ kind: "help_carry", carrier, object: id })}>
              {carrier === game.name
                ? play("selection.help_me")
                : play("selection.help_other", { who: names.robot(carrier) })}
            </Action>
          )}
          <Action run={say({ kind: "leave_object", object: id })}>{play("selection.leave")}</Action>
        </div>
      )}
      {onFloor && to && weight !== 1 && radio.hasButtons && (
        <div class="row">
          <span class="muted">{t("selection.collect_with")}</span>
          {game.scenario.team
            .filter(({ name }) => name !== to)
            .map(({ name }) => (
              <button
                key={name}
                type="button"
                class="small"
                aria-label={t("selection.helper", { robot: name })}
                aria-pressed={helpers.includes(name)}
                onClick={toggle(name)}
              >
                {name}
              </button>
            ))}
        </div>
      )}
    </>
  );
}

export function RobotActions({ game, name }: { game: Game; name: string }) {
  return (
    <>
      <div class="row">
        <span class="muted">{t("selection.sense_rooms")}</span>
        {roomNumbers(game).map((room) => (
          <Action
            key={room}
            label={t("selection.sense_room", { number: room })}
            run={() => game.radio.say({ kind: "sense_room", room, to: name })}
          >
            {game.scenario.map.rooms[room - 1]?.name ?? room}
          </Action>
        ))}
      </div>
      <p class="muted">{t("selection.next", { robot: game.names.robot(name) })}</p>
    </>
  );
}
