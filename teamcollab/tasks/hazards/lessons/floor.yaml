format: 1
name: tutorial
description: A practice floor for one newcomer and a helper, with objects to spare.
map:
  width: 14
  height: 10
  walls: [[-4, 3.6, -4, 5], [-4, -5, -4, -3.6], [4, 3.6, 4, 5], [4, -5, 4, -3.6]]
  rooms:
    - {x: [-7, -4], y: [-5, 5]}
    - {x: [4, 7], y: [-5, 5]}
robots: 2
objects: 6
goal_radius: 2
communication_radius: null
feedback: on_collect
scripted_robots:
  A: {position: [-0.6, 0], benign_accuracy: 0.9, dangerous_accuracy: 0.9}
  B: {position: [0, 1.5], benign_accuracy: 0.9, dangerous_accuracy: 0.9}
scripted_objects:
  1: {position: [-5.5, 0], dangerous: true, weight: 1, verdicts: {A: dangerous, B: dangerous}}
  2: {position: [-5.5, 2.6], dangerous: false, weight: 1, verdicts: {A: benign, B: benign}}
  3: {position: [-5.5, -2.6], dangerous: true, weight: 1, verdicts: {A: dangerous, B: dangerous}}
  4: {position: [5.8, 0], dangerous: true, weight: 2, verdicts: {A: dangerous, B: dangerous}}
  5: {position: [5.8, 2.6], dangerous: true, weight: 2, verdicts: {A: dangerous, B: dangerous}}
  6: {position: [5.8, -2.6], dangerous: true, weight: 2, verdicts: {A: dangerous, B: dangerous}}
