"""A hall between a west room and an east room, for scenes of a few things."""

from teamcollab.protocol import ObjectSeen, PickUp, PutDown, Refused
from teamcollab.protocol.user_input.yaml_files import parse_yaml
from teamcollab.world import build_scenario
from tests.world.yard import Game

WARD = """
task: delivery
map:
  drawing: |
    #################
    #www#.......#eee#
    #www#..ZZZ..#eee#
    #www+..ZZZ..+eee#
    #www#..ZZZ..#eee#
    #www#.......#eee#
    #################
  legend: {Z: {zone: bay}, w: west, e: east}
max_speed: 4
view_radius: 6
strength_radius: 2
pick_up_s: 0
put_down_s: 0
profiles: {A: {name: Medic}, B: {abilities: digging}}
kinds:
  crate: {carry: anyone, points: 1}
things: [{kind: crate, at: [-7, 2]}]
"""
EAST_DOOR, EAST = (4, 0), (6, 0)


def ward(changes=""):
    return build_scenario(parse_yaml(WARD, "ward"), parse_yaml(changes, "changes") or {}, "ward")


class Ward(Game):
    def __init__(self, changes="", seed="0"):
        super().__init__(ward(changes), seed)

    def number(self, kind):
        return next(t.number for t in self.world.things if t.start.kind == kind)

    def thing(self, kind):
        return self.world.things[self.number(kind) - 1]

    def seen(self, name, kind):
        return [e for e in self.told(name, ObjectSeen) if e.object == self.number(kind)]

    def refusals(self, name):
        return [event.code for event in self.told(name, Refused)]

    def visit(self, name, kind):
        return self.travel(name, *self.thing(kind).position)

    def deliver(self, name, number, to=(0, 0)):
        self.travel(name, *self.world.things[number - 1].position).do(**{name: PickUp(number)})
        return self.travel(name, *to).do(**{name: PutDown()})
