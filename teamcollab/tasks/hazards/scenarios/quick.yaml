format: 1
name: quick
description: Five minutes for a first visit, with 16 objects, better sensors and the truth shown as you collect.
objects: 16
duration_s: 300
danger_probability: 0.4
sensor_accuracy: [0.7, 1]
feedback: on_collect
