import { RobotBadge } from "../../../common/RobotBadge";
import type { Room } from "../../../generated";
import { t } from "../../../generated/words/briefing";
import { t as chat } from "../../../generated/words/chat";
import { t as task } from "../../../generated/words/task";
import type { Game } from "../../Game";
import { roomNumbers } from "../../knowledge/whereabouts";
import { Controls, radioNote, sightNote, TimeAndRole } from "../../parts/briefing";
import { all, capitalised, either, filled, paragraph } from "../../wording";
import { KindCards } from "./KindCards";
import { Order } from "./Order";
import { CARRY, everyWay, isJoint, jobVerbs, ownWays } from "./ways";

export function Instructions({ game }: { game: Game }) {
  const { scenario, situation, teammates, show } = game;
  const isLost = scenario.task_settings.out_of_order === "lost";
  const notes = [
    ...mechanicsNotes(game),
    paragraph(sightNote(game), teammates.length > 0 && radioNote(game)),
    show.score && t(scenario.feedback === "never" ? "score.never" : "score.speed"),
  ];
  return (
    <>
      <div>
        <h2 id="briefing-title">{task("title")}</h2>
        <p>
          {task("aim")} <TimeAndRole game={game} />
        </p>
      </div>
      <Crew game={game} />
      {situation.value.wanted && (
        <section class="row">
          <h3>{t("order")}</h3>
          <Order game={game} most={Infinity} />
          {isLost && <p class="muted">{t("order.lost")}</p>}
        </section>
      )}
      <KindCards game={game} />
      <div class="small-print">
        <section>
          <h3>{t("notes")}</h3>
          {notes.filter(Boolean).map((note) => (
            <p key={note}>{note}</p>
          ))}
        </section>
        <Controls game={game}>
          <Keys game={game} />
        </Controls>
      </div>
    </>
  );
}

function Keys({ game }: { game: Game }) {
  const verbs = jobVerbs(ownWays(game));
  const talks = game.teammates.length > 0 && !game.radio.isOff;
  const keys = [
    ["1", verbs.length > 0 && t("controls.job", { verbs: either(verbs) })],
    ["2", ownWays(game).some(({ verb }) => verb === CARRY) && t("controls.lift")],
    ["3", talks && game.radio.hasButtons && t("controls.help")],
    ["4", talks && game.radio.hasButtons && t("controls.tell")],
    [chat("key.enter"), talks && t("controls.chat")],
  ] as const;
  return keys
    .flatMap(([key, words]) => (words ? [filled(words, { key: <kbd>{key}</kbd> })] : []))
    .map((each, index) => [index ? ", " : "", each]);
}

/** Each robot's name, and whatever it has of its own. */
export function Crew({ game }: { game: Game }) {
  const { scenario, name: me } = game;
  const robots = [me, ...game.teammates.map(({ name }) => name)];
  return (
    <ul class="crew" aria-label={t("team")}>
      {robots.map((robot) => {
        const name = scenario.profiles[robot]?.name;
        const own = name ? t("team.you_named", { name }) : t("team.you");
        return (
          <li key={robot}>
            <RobotBadge name={robot} />
            <b>{robot === me ? own : (name ?? t("team.unnamed"))}</b>
            <span class="muted">{traitsOf(game, robot).join(" · ")}</span>
          </li>
        );
      })}
    </ul>
  );
}

function traitsOf({ scenario }: Game, robot: string): string[] {
  const profile = scenario.profiles[robot];
  const profiles = Object.values(scenario.profiles);
  // Where one robot has its own, the others' is worth comparing with it.
  const speed = profiles.some((each) => each.speed) && (profile?.speed ?? scenario.max_speed);
  const traits = [
    ...(profile?.abilities ?? []),
    speed && t("team.speed", { speed }),
    profiles.some((each) => each.strength !== 1) &&
      t("team.strength", { strength: profile?.strength ?? 1 }),
    profile?.sight && t("team.sight", { metres: profile.sight }),
    profile?.radio === 0
      ? t("team.mute")
      : profile?.radio && t("team.radio", { metres: profile.radio }),
  ];
  return traits.flatMap((trait) => trait || []);
}

/** On helping, and on rooms and doors that are not plain ones. */
export function mechanicsNotes(game: Game): string[] {
  const { scenario, guide, names } = game;
  const { rooms } = scenario.map;
  const called = (has: (room: Room) => boolean) =>
    all(
      roomNumbers(game)
        .filter((n) => rooms.slice(n - 1, n).some(has))
        .map((n) => names.room(n)),
    );
  const limits = [...new Set(rooms.flatMap(({ admits }) => admits ?? []))].map((count) =>
    rooms.every(({ admits }) => admits === count)
      ? t("note.all_admit", { count })
      : t("note.admits", { count, places: called(({ admits }) => admits === count) }),
  );
  const places = called((room) => room.private);
  const hidden = rooms.every((room) => room.private)
    ? t("note.all_private")
    : t("note.private", { places });
  const doors = Object.entries(guide.openers)
    .filter(([, robots]) => robots.length > 0 && robots.length < scenario.robots)
    .map(([door, robots]) => {
      const who = all(robots.map((robot) => names.who(robot)));
      return capitalised(t("note.door", { door: names.place(door), who }));
    });
  const joint = everyWay(game).filter(isJoint);
  const carrying = joint.some(({ verb }) => verb === CARRY) && t("note.carry_together");
  const notes = [
    joint.length
      ? paragraph(t("note.together", { metres: scenario.strength_radius }), carrying)
      : "",
    paragraph(...limits, places && hidden, ...doors),
  ];
  return notes.filter(Boolean);
}
