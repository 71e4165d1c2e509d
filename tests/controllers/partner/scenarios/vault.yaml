# Rooms behind rooms, doors that open for one robot, fakes, and a lever that nothing explains.
format: 1
name: vault
task: delivery
map:
  drawing: |
    ###################
    #vvvvv#aaaaa#sssss#
    #vvvvv1aaaaa#sssss#
    #vvvvv#aaaaa#sssss#
    #########+#####2###
    #ooooo#...........#
    #ooooo3......ZZZ..#
    #ooooo#......ZZZ..#
    ###################
  legend:
    Z: { zone: van }
    v: vault
    a: anteroom
    s: strongroom
    o: office
    1: { door: steel door, open: false, opens_for: hacker }
    2: { door: gate, open: false }
    3: { door: side door, open: false, opens_for: anyone }
robots: 3
duration_s: 600
max_speed: 1.5
view_radius: 4
profiles:
  A: { name: Hacker }
  B: { name: Expert }
  C: { name: Muscle, strength: 3 }
kinds:
  painting: { shape: flag, carry: muscle, points: 10 }
  forgery: { sort_of: painting, told_apart: { by: expert }, points: -10 }
  safe: { actions: { crack: { by: hacker, helped_by: expert, becomes: gold } } }
  gold: { shape: block, colour: yellow, carry: { weight: 4 }, points: 20 }
  lever: { shape: star, actions: { pull: { seconds: 1 } } }
  statue: { shape: rock, carry: { robots: 2 } }
things:
  - { kind: painting, count: 3, where: [vault, strongroom] }
  - { kind: forgery, count: 3, where: [vault, office] }
  - { kind: safe, count: 2, where: [vault, strongroom] }
  - { kind: lever, where: office }
  - { kind: statue, blocks: anteroom door }
events:
  - { when: { worked_on: lever }, open: gate }
