# After Blocks World for Teams, by Matthew Johnson and others (2009).
format: 1
name: blocks
description: Three robots find coloured blocks in nine rooms, and deliver six in a given order.
task: delivery

map:
  drawing: |
    #####################
    #.#ooo#.#ooo#.#ooo#.#
    #.#ooo#.#ooo#.#ooo#.#
    #.#ooo#.#ooo#.#ooo#.#
    #.##+##.##+##.##+##.#
    #...................#
    #...................#
    #.#####.#####.#####.#
    #.#ooo#.#ooo#.#ooo#.#
    #.#ooo#.#ooo#.#ooo#.#
    #.#ooo#.#ooo#.#ooo#.#
    #.##+##.##+##.##+##.#
    #...................#
    #...................#
    #.#####.#####.#####.#
    #.#ooo#.#ooo#.#ooo#.#
    #.#ooo#.#ooo#.#ooo#.#
    #.#ooo#.#ooo#.#ooo#.#
    #.##+##.##+##.##+##.#
    #...................#
    #.......ZZZZZ.......#
    #.......ZZZZZ.......#
    #####################
  legend:
    Z: { zone: drop zone }
    o: { admits: 1, private: true }

robots: 3
duration_s: 600
max_speed: 2
loaded_speed_factor: 1
view_radius: 4.5
reach: 1.2

kinds:
  block: { shape: block, carry: anyone }
  red block: { sort_of: block, colour: red }
  orange block: { sort_of: block, colour: orange }
  yellow block: { sort_of: block, colour: yellow }
  green block: { sort_of: block, colour: green }
  blue block: { sort_of: block, colour: blue }
  purple block: { sort_of: block, colour: purple }

things:
  - { kind: red block, count: 3 }
  - { kind: orange block, count: 3 }
  - { kind: yellow block, count: 3 }
  - { kind: green block, count: 3 }
  - { kind: blue block, count: 3 }
  - { kind: purple block, count: 3 }

random_order: 6
out_of_order: lost

words:
  task.title: Blocks World
  task.aim: >-
    Bring blocks to the drop zone in the order shown, as quickly as you can. A block can be seen only
    from inside its room, and a room holds one robot at a time. A block that is put down in the drop
    zone out of turn is lost.
