format: 1
name: heavy
description: Two robots have 40 seconds for four objects that each take both. They must agree on which comes next, and who lifts it.
map:
  width: 8
  height: 8
  rooms:
    - { x: [-4, -2], y: [2, 4] }
    - { x: [2, 4], y: [2, 4] }
    - { x: [2, 4], y: [-4, -2] }
    - { x: [-4, -2], y: [-4, -2] }
robots: 2
objects: 4
duration_s: 40
goal_radius: 1.25
strength_radius: 2
communication_radius: null
danger_probability: 1
weight_decay: 1
sensor_accuracy: [1, 1]
