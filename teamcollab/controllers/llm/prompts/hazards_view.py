"""What a robot knows on `hazards`, as text. It is built from the mind that every strategy reads."""

from collections.abc import Iterator

from teamcollab import cnl
from teamcollab.controllers.llm.prompts import MOST_OBJECTS
from teamcollab.controllers.skills import Mind, unread
from teamcollab.protocol import TICKS_PER_SECOND, PublicScenario
from teamcollab.protocol.codecs import language_for
from teamcollab.protocol.words import Words


def mission(robot: str, scenario: PublicScenario) -> str:
    radius, words = scenario.communication_radius, Words(scenario.words)
    roles = "".join(f" {mate.name} is the {mate.role}." for mate in scenario.team if mate.role)
    story = f"{words.say('task.aim')}\n" if "task.aim" in scenario.words else ""
    return story + words.terms.apply(f"""\
You drive robot {robot} in a team of {scenario.robots}. Teammates may be people.{roles}
The team must find the dangerous objects and carry them to the goal, and leave benign ones where \
they are. A benign object collected, or a dangerous one dropped, costs as much as a dangerous one \
collected earns. Finishing early earns more, once every robot has voted to finish.
About {scenario.danger_probability:.0%} of objects are dangerous. Sensors err, and yours always \
says the same of an object, so only a teammate's reading adds evidence. Readings are shared for you.
An object of weight N needs N robots together. The radio reaches \
{"everyone" if radius is None else f"{radius:g} m"}.
Asked about an object, give its room and weight too, or say that you do not know them.""")


def nearest_objects(mind: Mind) -> list[int]:
    picture = mind.picture
    by_distance = sorted(picture.resting, key=lambda n: picture.distance_to(picture.resting[n]))
    return sorted(by_distance[:MOST_OBJECTS])


def situation(mind: Mind, status: cnl.Status) -> dict[str, list[str]]:
    picture, me = mind.picture, mind.picture.me
    left_s = mind.scenario.duration_s - picture.tick / TICKS_PER_SECOND
    collected = ", ".join(map(str, sorted(picture.collected))) or "none"
    reword = Words(mind.scenario.words).terms.apply
    so_far = reword(f"Objects collected so far: {collected}.")
    sections = {
        "You": [
            f"{left_s:.0f} s are left. You are {_where(mind, me.x, me.y)}.",
        ],
        "Teammates": list(_teammates(mind)),
        "Rooms": [_room(mind, room) for room in picture.rooms],
        "Objects with evidence": [
            _object(mind, number)
            for number in nearest_objects(mind)
            if mind.beliefs.knows_of(number)
        ],
    }
    text = {reword(title): [reword(row) for row in rows] for title, rows in sections.items()}
    text["You"] += [reword(f"You carry object {me.carrying}.")] if me.carrying else []
    text["You"].append(f"Your status: {language_for(mind.scenario).render(status)}. {so_far}")
    return text


def _teammates(mind: Mind) -> Iterator[str]:
    picture = mind.picture
    for name in mind.teammates.mates:
        if name != mind.robot:
            facts = ["in radio range" if name in picture.me.hearers else "out of radio range"]
            if view := picture.others.get(name):
                facts.append(_where(mind, view.x, view.y))
                facts.append(f"{picture.distance_to((view.x, view.y)):.0f} m away")
                if view.carrying:
                    facts.append(f"carrying object {view.carrying}")
            yield f"{name}: {', '.join(facts)}"


def _room(mind: Mind, room: int) -> str:
    numbers = sorted(unread(mind, room))
    return (
        f"Room {room}{_called(mind, room)}: {len(numbers)} objects that you have not sensed"
        + (f" ({', '.join(map(str, numbers[:MOST_OBJECTS]))})" if numbers else "")
        + (", and parts not yet seen" if mind.picture.lookouts(room) else "")
    )


def _object(mind: Mind, number: int) -> str:
    picture, beliefs = mind.picture, mind.beliefs
    readings = ", ".join(
        f"{source} {reading.verdict} {reading.confidence}%"
        for source, reading in list(beliefs.readings(number).items())[:6]
    )
    claimant = mind.teammates.claimant(number)
    return (
        f"Object {number}: {beliefs.danger(number):.0%} likely dangerous "
        f"({readings or 'hearsay'}), weight {beliefs.weight(number) or 'unknown'}, "
        f"{_where(mind, *picture.resting[number])}, "
        f"{picture.distance_to(picture.resting[number]):.0f} m away"
        + (f", {claimant} is fetching it" if claimant else "")
    )


def _called(mind: Mind, room: int) -> str:
    name = mind.scenario.map.rooms[room - 1].name
    return f" ({name})" if name else ""


def _where(mind: Mind, x: float, y: float) -> str:
    room = mind.scenario.map.room_at(x, y)
    return f"in room {room}{_called(mind, room)}" if room else "in the hall"
