"""Random delivery scenarios that a good team can finish, each drawn from a seed."""

from random import Random

from teamcollab.protocol import InputError
from teamcollab.world import World, build_scenario

ROLES = ("medic", "engineer", "porter", "scout", "pilot", "cook")
ROOMS = ("attic", "barn", "cellar", "dairy", "forge", "garage", "hangar", "library")
GOODS = ("anvil", "basket", "candle", "drum")
STATES = ("raw", "rough")
VERBS = ("polish", "mend")


def random_scenario(seed):
    """Draws again whatever the checks before play refuse."""
    rng = Random(seed)
    while True:
        try:
            scenario = build_scenario(_settings(rng))
            World(scenario, "0")
        except InputError:
            continue
        return scenario


def _settings(rng):
    robots = rng.randint(1, 6)
    roles, rooms = ROLES[:robots], ROOMS[: 2 * rng.randint(2, 4)]
    has_order = rng.random() < 0.25
    radio = rng.choice([{}, {}, {}, {"communication_radius": 5}, {"codec": "silent"}])
    kinds, things, events = {}, [], []
    for good in GOODS[: rng.randint(1, 4)]:
        first = _add_chain(rng, kinds, good, roles)
        things.append({"kind": first, "count": rng.randint(1, 3)})
        if rng.random() < 0.25 and first == good:
            teller = roles if "codec" in radio else rng.choice(roles)
            need = rng.choice([{"by": teller}, {"within": 1.5}])
            kinds[f"fake {good}"] = {"sort_of": good, "told_apart": need, "points": -5}
            things.append({"kind": f"fake {good}", "count": 2})
    order = [t["kind"].split()[-1] for t in things if "fake" not in t["kind"]]
    if rng.random() < 0.3 and not has_order:
        events.append({"at_s": rng.randint(10, 120), "appear": {"kind": things[0]["kind"]}})
    if rng.random() < 0.2:
        events.append({"at_s": rng.randint(5, 60), "radio_fails_s": rng.randint(10, 60)})
    kinds["junk"] = {"carry": "anyone", "points": -2}
    kinds["rock"] = {"actions": {"clear": _effort(rng, roles)}}
    kinds["log"] = {"carry": _effort(rng, roles)}
    things += [
        {"kind": kind, "count": rng.randint(0, 2), "blocks": "any"} for kind in ("rock", "log")
    ]
    things.append({"kind": "junk", "count": rng.randint(0, 2)})
    return {
        "format": 1,
        "name": "random",
        "task": "delivery",
        "map": _map(rng, rooms, roles),
        "goal": "depot",
        "robots": robots,
        "duration_s": 1500,
        "view_radius": rng.choice([None, 2.5, 4, 4, 8]),
        "communication_radius": None,
        "strength_radius": rng.choice([2, 3]),
        "feedback": rng.choice(["end", "on_collect", "never"]),
        "profiles": {
            letter: {
                "name": role,
                "speed": rng.choice([1, 1.5, 2, 3]),
                "strength": rng.randint(1, 2),
            }
            for letter, role in zip("ABCDEF", roles, strict=False)
        },
        "kinds": kinds,
        "things": things,
        "events": events,
        **radio,
        **({"order": order, "out_of_order": rng.choice(["lost", "returned"])} if has_order else {}),
    }


def _add_chain(rng, kinds, good, roles):
    """A good, and the states that it passes through first. Returns the earliest."""
    place = rng.choice(["depot", "yard"])
    kinds[good] = {"carry": _effort(rng, roles), "points": rng.randint(1, 9), "goes_to": place}
    name = good
    for state, verb in list(zip(STATES, VERBS, strict=True))[: rng.choice([0, 0, 1, 2])]:
        job = _effort(rng, roles) | {"becomes": name, "points": rng.randint(0, 2)}
        name = f"{state} {good}"
        kinds[name] = {"actions": {verb: job}}
    return name


def _effort(rng, roles):
    effort = {"by": rng.choice(roles)} if rng.random() < 0.5 else {}
    others = [role for role in roles if role != effort.get("by")]
    needs = [{}, {}, {"seconds": 12, "together_s": 2}]
    if len(roles) > 1:
        size = rng.randint(2, min(len(roles), 3))
        needs += [{"robots": size}, {"weight": size}, {"helped_by": rng.choice(others)}]
    return effort | rng.choice(needs)


def _map(rng, rooms, roles):
    columns = len(rooms) // 2
    letters = [room[0] for room in rooms]
    legend = {room[0]: {"room": room, "private": rng.random() < 0.2} for room in rooms}
    legend |= {"Y": {"zone": "yard"}, "Z": {"zone": "depot"}}
    doors = ["+"] * len(rooms)
    if rng.random() < 0.4:
        doors[rng.randrange(len(rooms))] = "1"
        legend["1"] = {"door": "hatch", "open": False, "opens_for": rng.choice(roles)}

    def row(cells):
        return "#" + "".join(cell * 5 + "#" for cell in cells)

    def wall(gaps):
        return "#" + "".join(f"##{gap}###" for gap in gaps)

    inside = 6 * columns - 1
    corridor = ["#" + "." * inside + "#"] * rng.randint(1, 2)
    zones = ["#ZZZZ" + "." * (inside - 7) + "YYY#"] * 3
    drawing = [
        row("#" * columns),
        *[row(letters[:columns])] * 3,
        wall(doors[:columns]),
        *corridor,
        *zones,
        *corridor,
        wall(doors[columns:]),
        *[row(letters[columns:])] * 3,
        row("#" * columns),
    ]
    return {"drawing": "\n".join(drawing), "legend": legend, "cell": rng.choice([0.8, 1, 1.3])}
