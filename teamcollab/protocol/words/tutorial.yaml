# The tutorial of a study.
title: Practice
count: "{done} of {count} done"
done: Done
to_do: To do
passed: "Well done: you know how to play"
helper: Helper
aim: "In the game: {aim}"
premise: >-
  First, try each part on a small floor, with a helper. Nothing here counts, and the line above the
  map always says what to do next. Who can do what may be different in the game.
fresh_floor: Here is a fresh floor. What you have done so far stays ticked.
picture.sense: Sense
picture.talk: Talk
picture.carry: Carry

lesson.move.title: Move
lesson.move: Your robot is {robot}. It goes where you click, or where the arrow keys send it.
lesson.look.title: Look into a room
lesson.look: In the game you see only so far, and never through walls. Go into a room to search it.
lesson.talk.title: Use the radio
lesson.talk: Teammates know what you have found only if you tell them.
lesson.work.title: "{verb} {kind}"
lesson.work: Stand right beside it, start the job, and keep still until it is done.
lesson.carry.title: Carry {kind} to {place}
lesson.carry: It counts only once you put it down inside {place}.
lesson.order.title: Deliver in order
lesson.order: Things must come in the order shown. One that comes out of turn is put back outside.
lesson.order.lost: Things must come in the order shown. One that comes out of turn is lost.
lesson.lift_together.title: Ask for help
lesson.together.title: Work together
lesson.lift_together: To {verb} {kind}, you need a teammate close by from start to finish.
lesson.lift_together.faster: You can {verb} {kind} faster with a teammate close by.
lesson.ask.title: Ask someone who can
lesson.ask: Here you cannot {verb} {kind}, but a teammate can.
lesson.help.title: Help your teammate
lesson.help: You help just by staying close. If you walk off, your teammate cannot go on.
lesson.help.faster: You help just by staying close, and your teammate is then much quicker.
lesson.vote.title: Vote to finish
lesson.vote: A mission ends when everyone has voted, or when time runs out.

hint.move: "Take a few steps: click the floor some way off, or use the arrow keys."
hint.look: Go into {place}, through its doorway.
hint.type: Type "{sentence}" in the message box and press Enter.
hint.tell: Type "{sentence}" in the message box and press Enter, or press {button}.
hint.greet: Say hello to {helper} in the message box, and press Enter.
hint.press: Press {button}.
hint.go: Go right up to {thing}.
hint.go_for_next: Next in the order is {kind}. Go right up to {thing}.
hint.working: Keep still while you {verb} {thing}.
hint.carry: Carry {thing} into {place}.
hint.carry_together: Carry {thing} into {place}. Keep {helper} close.
hint.put_down: You are in {place}. Press {button}.
hint.early: It is not the turn of {thing}, as {kind} comes first. Press {button}.
hint.early_inside: It is not the turn of {thing}, as {kind} comes first. Take it out of {place}.
hint.takes_two: It takes two to {verb} {thing}. Press {button}.
hint.faster: Two can {verb} {thing} faster. Press {button}.
hint.takes_two_typing: It takes two to {verb} {thing}. Ask for help with it in the message box.
hint.faster_typing: Two can {verb} {thing} faster. Ask for help with it in the message box.
hint.wait: Wait here for {helper}.
hint.unable: You cannot {verb} {thing}, but {helper} can. Press {button}.
hint.unable_typing: You cannot {verb} {thing}, but {helper} can. In the message box, ask it to {verb} {thing}.
hint.watch: Wait for {helper} to {verb} {thing}.
hint.soon: In a moment {helper} will ask for your help. Watch the radio.
hint.come: "{helper} needs you close by, to {verb} {thing}. Go right up to {thing}."
hint.stay: Keep still beside {helper} until the job is done.
hint.escort: "{helper} has lifted {thing}. Stay close, and do not run ahead."

hazards.premise: >-
  You drive a robot in a team. Together you find the dangerous objects and carry them to the goal.
  First, try each part with a helper: nothing here counts, and the line above the map always says
  what to do next.
hazards.sense.title: Sense an object
hazards.sense: Some objects are dangerous. Your sensor tells you which, but it can be wrong.
hazards.carry.title: Carry an object to the goal
hazards.carry: >-
  Your team scores for each dangerous object in the goal, and loses for each benign one.
hazards.lift_together.title: Ask for help and lift together
hazards.lift_together: >-
  A heavy object needs a teammate close by, from lifting it to putting it down.
hazards.help.title: Help your teammate
hazards.help: You lend your strength just by staying close. If you walk off, the load falls.
hazards.hint.move: "Go towards object 1: click the floor near it, or use the arrow keys."
hazards.hint.go: Go right up to object {object}.
hazards.hint.pick_up: Select object {object} and press {pick_up}.
hazards.hint.carry: Carry object {object} into the goal, the circle in the middle.
hazards.hint.carry_together: >-
  Carry object {object} into the goal, the circle in the middle. Keep {helper} close.
hazards.hint.put_down: You are in the goal. Press {put_down}.
hazards.hint.go_to_heavy: Go right up to object {object}. It takes two robots.
hazards.hint.takes_two: Object {object} takes two robots. Press {help}.
hazards.hint.wait: Wait here for {helper}. If it is not coming, press {help}.
hazards.hint.takes_two_typing: Object {object} takes two robots. Ask for help in the message box.
hazards.hint.wait_typing: Wait here for {helper}. If it is not coming, ask for help again.
hazards.hint.ask_typing: Ask {helper} for help in the message box.
hazards.hint.lift: "{helper} is close enough. Select object {object} and press {pick_up}."
hazards.hint.escort: "{helper} has lifted object {object}. Stay close, and do not run ahead."
hazards.hint.come: "{helper} needs your strength. Go to object {object}."
hazards.hint.come_back: "{helper} can carry only with you within {metres} m. Go to object {object}."
