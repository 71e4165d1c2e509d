"""Makes the archives in `45941c4/`. It is kept to show how, and for the next release to adapt.

Run it from an installed checkout of that commit, whose code and test helpers it uses:

    PYTHONPATH=. .venv/bin/python PATH/TO/make_fixtures.py PATH/TO/45941c4
"""

import asyncio
import json
import random
import shutil
import signal
import subprocess
import sys
import tarfile
import tempfile
from contextlib import chdir
from pathlib import Path

from teamcollab import cnl
from tests.cnl import strategies
from tests.server.player import Player
from tests.serving import TEAMCOLLAB, Server
from tests.studies.lab import WHOLE, Lab, eventually
from tests.studies.participant import Tab, walk_together

HEADLESS = {
    "paper": "--scenario paper --team bayes",
    "paper-slow": "--scenario paper-slow --team tempfunc",
    "quick": "--scenario quick --team designated",
    "forage": "--scenario forage --team grab",
    "pair": "--scenario pair --team qrm",
    "large": "--scenario large --team tempdiv --set duration_s=60",
    "narrow": "--scenario narrow --team bayes",
    "learned": "--scenario narrow --team bayes --set codec=learned",
    "silent": "--scenario quick --team tempdiv --set codec=silent",
    "limited-view": "--scenario quick --team bayes --set view_radius=4",
}
# Sentences, loose phrases, what that release could not read, and what no radio can carry.
CHATTER = [
    "Object 3 is dangerous",
    "b, box seven ISN'T safe!",
    "where is 7",
    "on my way, Zoë",
    "need help with 2",
    "No, I'm busy. Is 1 safe?",
    "object 99 is dangerous",
    "Object 4 is at (1.23, -4.56)",
    " ",
    "thx. " * 60,
    "how good is your sensor",
    "is 12 safe",
    "I'm stuck",
]
CHATTERER = f"""
from teamcollab.controllers import Controller
from teamcollab.protocol import GoTo, Listen, PickUp, PutDown, Say, Sense

class Chatterer(Controller):
    def act(self, observation):
        rng = self.rng
        others = [Sense(), PutDown(), PickUp(rng.randint(1, 30)), Listen(rng.choice("ABZ"))]
        others.append(GoTo(rng.uniform(-12, 12), rng.uniform(-9, 9)))
        says = [Say(text) for text in rng.choices({CHATTER!r}, k=rng.randint(0, 3))]
        return [*says, rng.choice(others)]
"""
RADIOS = {
    "templates": "--set utterance_characters=310",
    "free": "--set chat=free --set utterance_characters=200",
    "turns": "--set chat=free --set hearing=one --set utterances_per_second=3",
    "commlang": "--scenario narrow",
    "learned": "--scenario narrow --set codec=learned --set view_radius=5",
    "silent": "--set codec=silent",
}
STUDY = WHOLE | {
    "seats": ["human", "human", "bayes"],
    "scenario": "quick",
    "set": {"objects": 4, "duration_s": 4, "chat": "free", "communication_radius": None},
    "dropouts": {"grace_s": 600},
    "bonus": {"per_round": 2},
    "probes": [
        {"name": "now", "at_s": 0.5, "timeout_s": 300, "questions": [{"name": "why", "text": "?"}]}
    ],
}


def run(*arguments):
    subprocess.run([TEAMCOLLAB, *map(str, arguments)], check=True)


def record_headless(scratch, recordings):
    Path("chatterer.py").write_text(CHATTERER)
    team = "--team chatterer.py:Chatterer --set robots=3 --set duration_s=12"
    chatter = {f"chatter-{name}": f"{radio} {team}" for name, radio in RADIOS.items()}
    for name, arguments in (HEADLESS | chatter).items():
        run("run", *arguments.split(), "--seed", 3, "--record", scratch / name)
        next((scratch / name).glob("*.jsonl")).rename(recordings / f"{name}.jsonl")


async def record_live(scratch, recordings):
    server = Server(scratch / "live", "--no-webrtc")
    settings = {"chat": "free", "communication_radius": None, "objects": 6}
    session = server.create(["human", "remote", "bayes"], "quick", set=settings)

    async def sit(index):
        player = Player()
        await player.connect(server.url, {"token": server.info(session)["seats"][index]["token"]})
        await player.call("ready")
        return player

    def hand_over(robot, seat):
        path = f"/api/sessions/{session['id']}/seats/{robot}"
        server.http.put(path, json=seat).raise_for_status()

    a, b = await sit(0), await sit(1)
    await a.got("state", lambda state: state["tick"] > 0)
    for text in CHATTER:
        await a.act("say", text=text)
    await b.act("put_down")
    await b.act("pick_up", object=1)
    await b.act("drive", vx=0.5, vy=-0.0, heading=2)
    await a.act("go_to", x=6, y=6)
    await a.state_after(40)
    await b.act("say", text="my name is Zoë ☃")
    for command in ("pause", "resume"):
        server.command(session, command)
    server.command(session, "announce", text="Half time")
    await b.leave()
    hand_over("A", {"controller": "tempdiv"})
    await asyncio.sleep(3)
    await a.leave()
    hand_over("A", {"kind": "human"})
    hand_over("B", {"controller": "idle"})
    a = await sit(0)
    await a.act("say", text="where is 7")
    await a.act("sense")
    await a.got("state")
    await a.state_after(60)
    server.command(session, "end")
    await a.leave()
    server.stop()
    shutil.copy(server.recording(session), recordings / "live.jsonl")


async def kill_in_mid_study(folder):
    """One pair has finished, one is in its first round, one person waits and one is answering."""
    lab = Lab(folder, upgrade=STUDY)
    ids = {name: letter * 24 for name, letter in zip("ABCDEF", "abcdef", strict=True)}
    tabs = {name: await Tab(lab, "upgrade", id).open() for name, id in ids.items()}
    a, b, c, d, e, f = tabs.values()
    await walk_together(a, b)
    await walk_together(c, d, to="round-1")
    await e.walk(to="lobby")
    await e.do("ready", {"ready": True})
    while f.step["kind"] != "survey":
        await f.take_step()
    await f.answer(remarks="half way")
    for tab in (c, d):
        await tab.join_round()
    await c.player.got("state", lambda state: state["tick"] > 20)
    await c.until(lambda: c.step["round"]["probe"])
    await c.do("probe", {"id": c.step["round"]["probe"]["id"], "answers": {"why": "because"}})
    for text in CHATTER:
        await c.player.act("say", text=text)
    await d.player.act("put_down")
    await d.player.act("go_to", x=-6, y=6)
    await eventually(lambda: c.player.state["tick"] > 45)
    lab.server.stop(signal.SIGKILL)
    browsers = {
        name: {"id": ids[name], "resume": tab.resume, "key": tab.key, "step": tab.step}
        for name, tab in tabs.items()
    }
    (folder / "browsers.json").write_text(json.dumps(browsers, indent=1))
    for tab in tabs.values():
        await tab.close()
    for log in folder.glob("*.log"):
        log.unlink()
    # From a copy, so that the database's own journal stays as the kill left it.
    copy = shutil.copytree(folder / "data", folder.with_name("copy"))
    run("export", "--data", copy, "--out", folder / "export")


def pack(folder, archive):
    def anonymous(member):
        return member.replace(uid=0, gid=0, uname="", gname="", deep=False)

    with tarfile.open(archive, "w:xz") as tar:
        for path in sorted(folder.iterdir()):
            tar.add(path, path.name, filter=anonymous)


def write_phrases(path):
    """The phrases that its own tests list, and some of each pattern, with what it made of them."""
    lines = Path(strategies.__file__).with_name("phrases.txt").read_text("utf-8").splitlines()
    listed = [line.partition(" => ")[0] for line in lines if " => " in line]
    chance = random.Random(0)
    made = [" ".join(strategies.random_phrase(each, chance)) for each in strategies.PATTERNS * 8]
    meanings = {text: cnl.decode(text) for text in (*listed, *made)}
    rows = (f"{text}\t{cnl.encode(messages)}\n" for text, messages in meanings.items() if messages)
    path.write_text("".join(rows), "utf-8")


def main(out):
    out.mkdir(exist_ok=True)
    write_phrases(out / "phrases.tsv")
    with tempfile.TemporaryDirectory() as name, chdir(name):
        scratch = Path(name)
        (recordings := scratch / "sessions" / "recordings").mkdir(parents=True)
        (study := scratch / "study").mkdir()
        asyncio.run(record_live(scratch, recordings))
        asyncio.run(kill_in_mid_study(study))
        pack(study, out / "study.tar.xz")
        record_headless(scratch, recordings)
        run("export", recordings, "--step", 5, "--out", recordings.with_name("export"))
        pack(recordings.parent, out / "sessions.tar.xz")


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
