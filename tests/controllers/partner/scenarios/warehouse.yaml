# Six robots of unlike strengths in narrow aisles, with two docks and goods that cost points.
format: 1
name: warehouse
task: delivery
map:
  cell: 0.7
  drawing: |
    #########################
    #aaaaaaa#bbbbbbb#ccccccc#
    #aaaaaaa#bbbbbbb#ccccccc#
    #aaaaaaa#bbbbbbb#ccccccc#
    #aaaaaaa#bbbbbbb#ccccccc#
    #aaaaaaa#bbbbbbb#ccccccc#
    ####+#######+#######+####
    #.......................#
    #...#######...#######...#
    #.......................#
    #XXXXX.............YYYYY#
    #XXXXX.............YYYYY#
    #XXXXX.............YYYYY#
    #XXXXX.............YYYYY#
    #########################
  legend: { X: { zone: rail dock }, Y: { zone: road dock }, a: cold store, b: dry store, c: cage }
robots: 6
duration_s: 600
max_speed: 1.5
view_radius: 4
strength_radius: 2
goal: rail dock
profiles:
  A: { name: Forklift, strength: 3, speed: 1 }
  F: { name: Drone, strength: 0, speed: 3, sight: 8 }
kinds:
  parcel: { carry: anyone, points: 1, goes_to: road dock }
  pallet: { colour: brown, carry: { weight: 4 }, points: 5 }
  girder: { colour: black, carry: { robots: 3 }, points: 4, goes_to: road dock }
  scrap: { shape: stones, carry: anyone, points: -3 }
things:
  - { kind: parcel, count: 6 }
  - { kind: pallet, count: 3 }
  - { kind: girder, count: 2 }
  - { kind: scrap, count: 3 }
  - { kind: scrap, blocks: cage }
