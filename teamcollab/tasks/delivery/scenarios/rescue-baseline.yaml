# Search and rescue for two, after the task that TU Delft built on MATRX. A is the person's place.
# The other four conditions are based on this file, and change only who can do what.
format: 1
name: rescue-baseline
description: Search and rescue in which either teammate can do everything alone.
task: delivery

map:
  drawing: |
    #########################
    #kkkkk#ddddd#lllll#ggggg#
    #kkkkk#ddddd#lllll#ggggg#
    #kkkkk#ddddd#lllll#ggggg#
    ###+#####+#####+#####+###
    #.......................#
    #.......................#
    #######...ZZZZZ...#######
    #wwwww#...ZZZZZ...#fffff#
    #wwwww+...ZZZZZ...+fffff#
    #wwwww#...........#fffff#
    #######...........#######
    #.......................#
    #.......................#
    ###+#####+#####+#####+###
    #bbbbb#nnnnn#sssss#ccccc#
    #bbbbb#nnnnn#sssss#ccccc#
    #bbbbb#nnnnn#sssss#ccccc#
    #########################
  legend:
    Z: { zone: drop zone }
    k: kitchen
    d: canteen
    l: library
    g: gym
    w: workshop
    f: office
    b: bedroom
    n: nursery
    s: storeroom
    c: classroom

robots: 2
duration_s: 600
max_speed: 1.8
loaded_speed_factor: 0.8
view_radius: 4
strength_radius: 3
reach: 1.2
object_size: 0.6

profiles:
  A: { name: Rescuer }
  B: { name: Rover }

kinds:
  victim: { shape: person }
  mild victim: { sort_of: victim, colour: yellow, points: 3, carry: anyone }
  critical victim: { sort_of: victim, colour: red, points: 6, carry: anyone }
  rock: { shape: rock, actions: { clear: { seconds: 5 } } }
  stones: { shape: stones, colour: brown, actions: { clear: { seconds: 5 } } }
  tree: { shape: tree, colour: green, actions: { clear: { seconds: 5 } } }

things:
  - { kind: mild victim, count: 4 }
  - { kind: critical victim, count: 4 }
  - { kind: rock, count: 2, blocks: any }
  - { kind: stones, count: 2, blocks: any }
  - { kind: tree, count: 2, blocks: any }

words:
  task.title: Search and rescue
  task.aim: >-
    Eight injured people are somewhere in this building. Find them, and carry them to the drop zone
    before time runs out. Some doorways are blocked, and must be cleared first.
