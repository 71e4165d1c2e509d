# Every setting with its default. Copy this file to start a scenario of your own.
format: 1
name: paper
description: The paper's mission. Five robots have 20 minutes to find the dangerous objects among 20.

map:
  width: 20
  height: 20
  walls: # [x1, y1, x2, y2]
    - [-4, 6, -4, 10]
    - [-6, 4, -10, 4]
    - [4, 6, 4, 10]
    - [6, 4, 10, 4]
    - [4, -6, 4, -10]
    - [6, -4, 10, -4]
    - [-4, -6, -4, -10]
    - [-6, -4, -10, -4]
  rooms:
    - { x: [-10, -4], y: [4, 10] }
    - { x: [4, 10], y: [4, 10] }
    - { x: [4, 10], y: [-10, -4] }
    - { x: [-10, -4], y: [-10, -4] }

robots: 5
objects: 20
duration_s: 1200

sensing_radius: 2
strength_radius: 3
reach: 1
communication_radius: 5
view_radius: null
goal_radius: 3

danger_probability: 0.3
weight_decay: 0.5
sensor_accuracy: [0.5, 1]

max_speed: 1
loaded_speed_factor: 0.7
pick_up_s: 1
put_down_s: 1
robot_radius: 0.25
object_size: 0.4

chat: templates
codec: english
hearing: all
utterance_characters: 1000
utterances_per_second: 5
feedback: end
display: both
