format: 1
name: pair
description: Two robots carry one dangerous object of weight 2 round a wall. The qrm controller plays here.
map:
  width: 10
  height: 10
  walls:
    - [-1.5, 2.5, 1.5, 2.5]
  rooms:
    - { x: [-5, 5], y: [2.5, 5] }
robots: 2
objects: 1
duration_s: 120
goal_radius: 1.5
scripted_objects:
  1: { dangerous: true, weight: 2 }
