# Deadlines, arrivals, a chain of two jobs, and a radio that fails.
format: 1
name: hospital
task: delivery
map:
  drawing: |
    ###################
    #aaaaa#bbbbb#ttttt#
    #aaaaa#bbbbb#ttttt#
    #aaaaa#bbbbb#ttttt#
    ###+#####+#####+###
    #.................#
    #.......ZZZ.......#
    ###+###########+###
    #eeeeeee#####wwwww#
    #eeeeeee#####wwwww#
    #eeeeeee#####wwwww#
    ###################
  legend: { Z: { zone: desk }, a: east ward, b: west ward, t: theatre, e: entrance, w: recovery }
robots: 3
duration_s: 600
max_speed: 1.8
view_radius: 5
feedback: end
profiles:
  A: { name: Nurse }
  B: { name: Surgeon }
  C: { name: Orderly, strength: 2 }
kinds:
  arrival:
    shape: person
    deadline_s: 200
    actions: { examine: { by: nurse, seconds: 4, becomes: patient } }
  patient:
    shape: person
    colour: red
    deadline_s: 120
    actions: { operate: { by: surgeon, helped_by: nurse, seconds: 6, becomes: convalescent, points: 5 } }
  convalescent: { shape: person, colour: green, carry: { weight: 2 }, goes_to: recovery, points: 2 }
things:
  - { kind: arrival, count: 3, where: [east ward, west ward, theatre] }
events:
  - { at_s: 20, radio_fails_s: 40 }
  - { at_s: 150, appear: { kind: arrival, count: 2, where: entrance } }
