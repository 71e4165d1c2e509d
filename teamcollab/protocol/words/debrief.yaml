# What a participant reads after the end. A task's own figures are labelled by `score.NAME`.
title: Mission over
ended.vote: Everyone voted to finish after {time}.
ended.timeout: Time ran out after {time}.
ended.stopped: The experimenter ended the mission after {time}.
ended.complete: The mission came to its end after {time}.
ended.perfect: Your team did all that there was to do, in {time}.
ended.error: >-
  Sorry: a fault in the game ended the mission after {time}. It was nothing that you did, and your
  play up to then is saved.
thanks: Thank you for playing.
next: What next
replay: Watch the replay
again: Play again

score: Score
quality: Quality
speed: Speed
team_score: Team score
quality_means: "{quality} is how much of the mission was done. The best is 1."
speed_means: "{speed} is the time allowed ({allowed}) divided by the time taken ({taken}), up to 10."
robot: Robot
whole_team: Team

map: Where everything was
map_label: Map of the objects as they started; see the table
things: What became of everything
thing: Object
where: Where it was
outcome: Outcome
outcome.delivered: Delivered by {who}
outcome.removed: Dealt with by {who}
outcome.gone: Gone
outcome.carried: Still carried by {who}
outcome.left: Left there
outcome.unfound: You never saw it
outcome.changed: "{outcome}, as {kind}"
