# What a participant reads before the start. The title and the aim are in the group `task`.
about_to_start: "{title} is about to start"
the_mission: The mission
goes_on: The mission goes on while you read.
back: Back to the mission
ready: Ready
is_ready: You are ready
starts_when_ready: It starts when everyone is ready.
waiting: Waiting for the others…
waiting_for: Waiting for {who}.
still_reading: "{robot} (not ready yet)"
absent: "{robot} (not here yet)"
reconnecting: Connection lost. Reconnecting…

time: Your team has {time}.
role.leader: "You are the leader: select a teammate to give orders."
role.leader_typing: "You are the leader: give your orders by radio."
role.follower: "You are a follower: the leader will send you orders."
role.scout: "You are a scout: sense objects, and tell the lifters what you find."
role.lifter: "You are a lifter: carry what the scouts find."

team: Your team
team.you: You
team.you_named: You, {name}
team.unnamed: Teammate
team.speed: "{speed} m a second"
team.strength: strength {strength}
team.sight: sees {metres} m
team.radio: heard for {metres} m
team.mute: cannot speak

kinds: What you may find
kind.worth: Worth {count} points in {place}.
kind.worth_one: Worth {count} point in {place}.
kind.costs: Costs {count} points in {place}.
kind.costs_one: Costs {count} point in {place}.
kind.goes_to: Goes to {place}.
kind.unready: Not ready to deliver as it is.
kind.worthless: Earns nothing.
kind.fixed: Cannot be moved.
kind.expires: Gone after {time}.
kind.turns: After {time}, turns into {kind}.
kind.told_by: Only {who} can recognise it. To others it looks like {sort}.
kind.told_within: Looks like {sort} until you are within {metres} m.
kind.told_by_within: Only {who} can recognise it, from within {metres} m. Otherwise it looks like {sort}.
way.verb: "{verb}:"
way.carry: carry
way.anyone: anyone.
way.you: you can.
way.only: only {who}.
way.only_helped: only {who}, with {count} teammates beside them.
way.only_helped_one: only {who}, with a teammate beside them.
way.only_helped_by: only {who}, with {helper} beside them.
way.only_helpers_with: only {who}, with {count} teammates beside them, {helper} among those.
way.nobody: nobody can.
way.both: only both of you together.
way.helpers: you, with {count} teammates beside you.
way.helpers_one: you, with a teammate beside you.
way.helped_by: you, with {who} beside you.
way.helpers_with: you, with {count} teammates beside you, {who} among them.
way.weight: Needs a strength of {weight}, from all who help.
way.seconds: Takes {seconds} s.
way.seconds_together: Takes {seconds} s alone, {together} s together.
way.faster: Faster together.
way.becomes: Turns into {kind}.
way.earns: Earns {count} points.
way.earns_one: Earns {count} point.
way.costs: Costs {count} points.
way.costs_one: Costs {count} point.

order: Deliver in this order
order.lost: Anything that is delivered out of turn is lost.

notes: Good to know
note.together: Together means within {metres} m, with no wall between.
note.carry_together: For carrying, stay that close all the way.
note.sight: You see only {metres} m, and not through walls.
note.all_admit: A room holds only {count} robots at a time.
note.all_admit_one: A room holds only one robot at a time.
note.admits: Only {count} robots at a time fit in {places}.
note.admits_one: Only one robot at a time fits in {places}.
note.all_private: You see what is in a room only from inside.
note.private: You see what is in {places} only from inside.
note.door: "{door} opens for {who}."
radio.off: Your radio is off. Watch what your teammates do.
radio.mute: Your radio can only listen.
radio.everyone: Your radio reaches everyone.
radio.range: "Your radio reaches only {metres} m: teammates further off hear nothing."
radio.own_words: Type whatever you want to say, in your own words.
radio.simple_words: Type what you want to say, briefly. The box shows what will be sent.
radio.short: It carries only short sentences.
radio.learned: It names objects by a learned code, so a teammate may hear the wrong one.
radio.one: You hear one teammate at a time.
score.speed: Finishing early multiplies the score.
score.never: You will not be shown the score.

controls: Controls
controls.move: "Move: click or tap the floor, or use {keys}"
controls.move_and_turn: "Move: click or tap the floor, or use {keys}. Left and right turn you, as does dragging."
controls.job: "{key} {verbs}"
controls.lift: "{key} pick up or put down"
controls.help: "{key} ask for help"
controls.tell: "{key} tell what you found"
controls.chat: "{key} chat"
controls.select: Select an object or a teammate for more.
controls.select_object: Select an object for more.
controls.hint: A hint at the top says what you can do next.
