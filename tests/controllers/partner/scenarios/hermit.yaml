# One robot, fruit that ripens, and no score until the end.
format: 1
name: hermit
task: delivery
robots: 1
duration_s: 600
max_speed: 2
view_radius: 3
feedback: never
kinds:
  green fruit: { shape: ball, colour: green, carry: anyone, points: -1, deadline_s: 90, expires_into: ripe fruit }
  ripe fruit: { shape: ball, colour: red, carry: anyone, points: 3 }
  weed: { shape: tree, actions: { pull: { points: 1 }, spray: { seconds: 1, points: -2 } } }
things:
  - { kind: green fruit, count: 4 }
  - { kind: weed, count: 3 }
  - { kind: weed, at: [0, 8] }
