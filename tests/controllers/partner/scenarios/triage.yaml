# Three roles, after the ASIST programme's task: each can do what the others cannot.
format: 1
name: triage
task: delivery
map:
  drawing: |
    ###################
    #aaaaa#bbbbb#ccccc#
    #aaaaa#bbbbb#ccccc#
    #aaaaa#bbbbb#ccccc#
    ###+#####+#####+###
    #NN.............SS#
    #NN.............SS#
    #.................#
    ###+#####+#####+###
    #ddddd#eeeee#fffff#
    #ddddd#eeeee#fffff#
    #ddddd#eeeee#fffff#
    ###################
  legend:
    N: { zone: west tent }
    S: { zone: east tent }
    a: lobby
    b: lounge
    c: gallery
    d: pantry
    e: studio
    f: cellar
robots: 3
duration_s: 900
view_radius: 4
goal: west tent
profiles:
  A: { name: Medic, speed: 1.5 }
  B: { name: Engineer, speed: 1 }
  C: { name: Porter, speed: 2.2, sight: 6 }
kinds:
  casualty: { shape: person }
  burned casualty:
    sort_of: casualty
    told_apart: { by: medic, within: 2 }
    actions: { treat: { by: medic, becomes: bandaged patient, points: 1 } }
  crushed casualty:
    sort_of: casualty
    told_apart: { by: medic, within: 2 }
    actions: { treat: { by: medic, robots: 2, becomes: splinted patient, points: 2 } }
  bandaged patient: { shape: person, colour: green, carry: porter, points: 10, goes_to: west tent }
  splinted patient: { shape: person, colour: blue, carry: porter, points: 50, goes_to: east tent }
  rubble: { shape: stones, actions: { dig: { by: engineer, seconds: 4 } } }
things:
  - { kind: burned casualty, count: 5 }
  - { kind: crushed casualty, count: 3 }
  - { kind: rubble, count: 4, blocks: any }
