# A rescue that is small enough to learn in minutes. One robot can finish it alone.
format: 1
name: small-rescue
description: Two victims and a mannequin lie in three rooms, and rubble blocks one doorway.
task: delivery

map:
  drawing: |
    #############
    #kkk#lll#ggg#
    #kkk#lll#ggg#
    ##+###+###+##
    #...........#
    #....ZZZ....#
    #....ZZZ....#
    #############
  legend:
    Z: { zone: drop zone }
    k: kitchen
    l: library
    g: gym

duration_s: 60
max_speed: 2
view_radius: 4
reach: 1.2

kinds:
  victim: { shape: person, colour: red, points: 3, carry: anyone }
  mannequin: { shape: person, colour: white, points: -3, carry: anyone }
  rubble: { shape: stones, actions: { clear: { seconds: 2 } } }

things:
  - { kind: victim, count: 2 }
  - { kind: mannequin }
  - { kind: rubble, blocks: any }

words:
  task.title: A small rescue
  task.aim: Carry both victims to the drop zone. Leave the mannequin where it is.
