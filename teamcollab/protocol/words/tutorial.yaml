# The tutorial of a study.
title: Practice
count: "{done} of {count} done"
done: Done
to_do: To do
passed: "Well done: you know how to play"
picture.sense: Sense
picture.talk: Talk
picture.carry: Carry
hazards.premise: >-
  You drive a robot in a team. Together you find the dangerous objects and carry them to the goal.
  First, try each part with a helper: nothing here counts, and the line above the map always says
  what to do next.
