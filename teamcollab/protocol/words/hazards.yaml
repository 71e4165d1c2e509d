# What the pages say of sensors and danger, in the task `hazards` alone.
verdict.dangerous: dangerous
verdict.benign: benign
evidence.you: You
evidence.via: via {robot}
evidence.belief: "{robot} believes: {percent}% dangerous"
evidence.claim: "{robot} claims: {verdict}"

briefing.title: Bring the dangerous objects to the goal
briefing.aim: >-
  You drive robot {robot}. Some of the {count} objects are dangerous, the rest benign, and they all
  look alike.
briefing.sense: Sense
briefing.sense_text: >-
  Get within {metres} m of an object to read it. Sensors err: yours is right about {dangerous} of
  dangerous objects and {benign} of benign ones. It never changes its mind, so ask others.
briefing.talk: Talk
briefing.talk_text: Share readings and ask for help.
briefing.carry: Carry
briefing.carry_text: >-
  An object of weight 3 takes you and two teammates within {metres} m, the whole way, or it falls.
  Put it down inside the goal.
briefing.carry_text_for_two: >-
  An object of weight 2 takes you and a teammate within {metres} m, the whole way, or it falls.
  Put it down inside the goal.
briefing.score: Score
briefing.gain: "{points} for each dangerous object collected"
briefing.loss: "{points} for a benign one, or a dangerous one that falls"
briefing.speed: Ending early, when all vote to finish, multiplies the score.
briefing.feedback.end: You learn the truth at the end.
briefing.feedback.on_collect: You learn the truth about each object as it is collected.
briefing.feedback.never: You will not be shown the score.
briefing.keys: "{one} sense, {two} pick up or put down, {three} ask for help, {enter} chat"
briefing.keys_typing: "{one} sense, {two} pick up or put down, {enter} chat"
briefing.speech: 7 is dangerous

bar.sense: Sense
bar.share: Share readings
quality: Quality so far {quality}
table.collected: "{count} collected"
table.weight: Weight
table.readings: "Readings:"
table.truly: Truly {verdict}
table.unsensed: No readings yet
selection.weight: weight {weight}
selection.go_and_sense: Go and sense
selection.share: Share my reading
selection.sense: Sense it
selection.collect_with: Collect with
selection.helper: Helper {robot}
selection.sense_rooms: Sense room
selection.sense_room: Sense room {number}
selection.next: Now select an object to have {robot} sense or collect it.

notice.no_readings: You have no readings to share yet.
notice.nothing_to_sense: Nothing to sense. Get within {metres} m, with no wall in between.
notice.reading: "{object} reads {verdict} ({confidence}% sure)"
notice.readings: Object {readings}
notice.many_readings: "Sensed {count} objects: see the table."
notice.was_dangerous: Object {object} is collected, and it was dangerous.
notice.was_benign: Object {object} is collected, but it was benign.

hint.benign_load: Object {object} reads benign. Put down in the goal, a benign one costs a point.
hint.put_down: You are in the goal. Put the object down.
hint.carry: Carry object {object} to the goal.
hint.carry_heavy: Carry it to the goal. Keep {count} teammates inside your strength ring, or it falls.
hint.carry_heavy_one: Carry it to the goal. Keep {count} teammate inside your strength ring, or it falls.
hint.escort: "{robot} is carrying object {object}. Walk along with it: it cannot go more than {metres} m from you."
hint.catch_up: Catch up with {robot}
hint.offered: You offered to help with object {object}. Stay within {metres} m of whoever lifts it.
hint.called: "{robot} needs help. Answer in the radio panel."
hint.called_to: "{robot} needs help with object {object}. Answer in the radio panel."
hint.sent_to_room: "{robot} asks you to sense the objects in {place}."
hint.share_room: Your share is {place}. Go and sense the objects there.
hint.share_next: Your share is {place}. Object {object} is next.
hint.share_done: You have sensed everything in {place}. Share your readings.
hint.share_far: You have sensed everything in {place}. Get within radio range of a teammate, to share your readings.
hint.share_object: "{robot} has left object {object} to you. Go and collect it."
hint.share_disputed: "{robot} has left object {object} to you, but its readings disagree. Pick it up, or say no."
hint.findings: "{robot} asks what you have found. Share your readings."
hint.findings_far: "{robot} wants your readings. Get within radio range of a teammate, to share them."
hint.wanted: "{robot} wants your reading of object {object}."
hint.wanted_share: "{robot} wants your reading of object {object}. Share it by radio."
hint.wanted_sense: "{robot} wants your reading of object {object}. Sense it."
hint.sense: Object {object} is close. Sense it to see if it is dangerous.
hint.benign: Object {object} reads benign. Move on.
hint.benign_ask: Object {object} reads benign. Move on, or select it to ask for a second reading.
hint.disputed: Readings of object {object} disagree. Compare how sure each is, in the table.
hint.lift: Object {object} reads dangerous. You are strong enough to lift it.
hint.heavy: Object {object} reads dangerous. Lifting it takes {count} more robots, inside your strength ring.
hint.heavy_one: Object {object} reads dangerous. Lifting it takes {count} more robot, inside your strength ring.
hint.heavy_ask: "Object {object} reads dangerous. Lifting it takes {count} more robots: ask for help."
hint.heavy_ask_one: "Object {object} reads dangerous. Lifting it takes {count} more robot: ask for help."
hint.heavy_fetch: Object {object} reads dangerous. Lifting it takes {count} more robots, but nobody is in radio range. Go and fetch them.
hint.heavy_fetch_one: Object {object} reads dangerous. Lifting it takes {count} more robot, but nobody is in radio range. Go and fetch them.
hint.finish: "Nothing left reads dangerous. Vote to finish: a quicker team scores more."
hint.called_off: "{robot} proposes to finish, and all the others have voted. Vote too, unless you know of more to do."
hint.found: Object {object} reads dangerous. Go to it, or select it to see what you can do.
hint.explore: "Go and find objects to sense: {how}."

debrief.collected: Your team collected {collected} of {count} dangerous objects.
debrief.map_key: Triangles were dangerous. Faded objects were collected.
debrief.table: The truth, and what you knew
debrief.truth: Truth
debrief.knew: What you knew
debrief.missed: Missed
debrief.left: Rightly left
debrief.right: Collected by {robot}
debrief.wrong: Collected by {robot}, by mistake
debrief.dangerous_collected: Dangerous collected (+1)
debrief.benign_collected: Benign collected (−1)
debrief.dangerous_dropped: Dangerous dropped (−1)
debrief.quality_means: >-
  {quality} adds up each carrier's points, never below zero, and divides by the number of dangerous
  objects ({count}). The best is 1.
