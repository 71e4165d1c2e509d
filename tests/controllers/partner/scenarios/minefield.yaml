# Nothing is carried, everything is in plain view, and one robot is mute.
format: 1
name: minefield
task: delivery
robots: 4
duration_s: 600
max_speed: 1.5
profiles:
  A: { name: Sapper, abilities: defusing }
  B: { abilities: defusing, radio: 0 }
  C: { name: Dog, speed: 3 }
kinds:
  mound: { shape: stones, actions: { sniff: { by: dog, seconds: 2, becomes: mine } } }
  mine: { shape: star, actions: { defuse: { by: defusing, robots: 2, seconds: 6, points: 4 } } }
  bomb: { shape: barrel, actions: { defuse: { by: sapper, robots: 4, points: 10 } } }
things:
  - { kind: mound, count: 7 }
  - { kind: bomb, count: 2 }
