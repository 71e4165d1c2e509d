# Robots that start apart and locked in, cells for one, and doors that close and open on a timer.
format: 1
name: prison
task: delivery
map:
  drawing: |
    #################
    #aaa#bbb#ccc#ddd#
    #aaa#bbb#ccc#ddd#
    #aaa#bbb#ccc#ddd#
    ##1###+###+###2##
    #...............#
    #...............#
    ########3########
    #yyyyyyyyyyyZZZZ#
    #yyyyyyyyyyyZZZZ#
    #yyyyyyyyyyyZZZZ#
    #################
  legend:
    Z: { zone: gatehouse }
    y: yard
    a: first cell
    b: { room: second cell, admits: 1, private: true }
    c: { room: third cell, admits: 1, private: true }
    d: archive
    1: { door: bars, open: false, opens_for: warden }
    2: { door: time lock, open: false }
    3: { door: yard door, opens_for: warden }
robots: 3
duration_s: 600
max_speed: 1.5
view_radius: 4
profiles:
  A: { name: Warden }
  B: { name: Clerk, starts_in: first cell }
  C: { name: Porter, starts_in: yard }
kinds:
  file: { shape: block, carry: clerk, points: 2 }
  bundle: { carry: [porter, clerk], points: 1 }
things:
  - { kind: file, count: 3, where: [second cell, archive] }
  - { kind: bundle, count: 4, where: [second cell, third cell] }
events:
  - { at_s: 30, close: yard door }
  - { at_s: 120, open: time lock }
