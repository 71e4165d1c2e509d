format: 1
name: fires
description: Two robots keep the fires in four orchards out, with water from one well.
task: fires

map:
  drawing: |
    ###################
    #aaaaaa.....pppppp#
    #aaaaaa.....pppppp#
    #aaaaaa.....pppppp#
    #aaaaaa.....pppppp#
    #.......YYY.......#
    #.......YYY.......#
    #.......YYY.......#
    #cccccc.....llllll#
    #cccccc.....llllll#
    #cccccc.....llllll#
    #cccccc.....llllll#
    ###################
  legend:
    Y: { zone: yard }
    a: apple orchard
    p: pear orchard
    c: cherry orchard
    l: plum orchard

robots: 2
duration_s: 180
max_speed: 2
view_radius: 6
reach: 1.2
object_size: 0.6

kinds:
  tree: { shape: tree, colour: green }
  fire:
    shape: flame
    colour: orange
    actions: { douse: { seconds: 4, together_s: 1, becomes: tree } }
    deadline_s: 25
    expires_into: ash
  ash: { shape: stones, colour: black }
  well: { shape: drop, colour: blue, actions: { refill: { seconds: 2, becomes: well } } }

things:
  - { kind: tree, count: 16 }
  - { kind: well, at: [0, 2.5] }
