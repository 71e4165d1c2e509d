format: 1
name: forage
description: Two robots have a minute for four light objects. Small enough to learn on a CPU in minutes.
map:
  width: 8
  height: 8
  rooms:
    - { x: [-4, 0], y: [0, 4] }
    - { x: [0, 4], y: [0, 4] }
    - { x: [0, 4], y: [-4, 0] }
    - { x: [-4, 0], y: [-4, 0] }
robots: 2
objects: 4
duration_s: 60
goal_radius: 1.5
danger_probability: 0.5
weight_decay: 0
sensor_accuracy: [0.9, 1]
