# A short radio, short sight, and galleries in a row that fall in behind the team.
format: 1
name: mine
task: delivery
map:
  drawing: |
    #########################
    #ZZZ..#aaaaa#bbbbb#ccccc#
    #ZZZ..+aaaaa+bbbbb+ccccc#
    #ZZZ..#aaaaa#bbbbb#ccccc#
    #########+###########+###
    #######ddddd#######eeeee#
    #######ddddd#######eeeee#
    #######ddddd#######eeeee#
    #########################
  legend: { Z: { zone: shaft }, a: first gallery, b: second gallery, c: third gallery, d: sump, e: seam }
robots: 3
duration_s: 900
max_speed: 1.5
view_radius: 2.5
communication_radius: 4
profiles:
  A: { name: Driller }
kinds:
  vein: { shape: rock, actions: { drill: { by: driller, seconds: 8, together_s: 2, becomes: ore } } }
  ore: { shape: stones, colour: yellow, carry: anyone, points: 2 }
  miner: { shape: person, carry: { robots: 2 }, points: 10 }
  boulder: { shape: rock, colour: black, actions: { break: { by: driller, robots: 2, becomes: gravel } } }
  gravel: { shape: stones, actions: { shovel: { seconds: 4 } } }
things:
  - { kind: vein, count: 4 }
  - { kind: miner, count: 2, where: [sump, seam] }
  - { kind: boulder, count: 2, blocks: any }
events:
  - { when: { picked_up: miner }, appear: { kind: gravel, blocks: any } }
