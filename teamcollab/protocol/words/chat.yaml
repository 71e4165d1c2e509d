# The play page's radio panel. The messages themselves are in the scenario's language.
title: Radio
off: "is off: nobody can talk"
failed: "has failed: nobody can talk"
mute: can only listen
hearers: "{who} can hear you"
no_hearers: nobody can hear you
in_range: "{who} in range"
none_in_range: nobody in range
log: Messages
empty: Nothing yet. You hear only teammates in range.
empty_anywhere: Nothing yet.
earlier: Show earlier messages
not_for_ai: AI teammates may not understand this. Try Phrases.
routine: "{count} routine messages from {who}"
routine_one: "{count} routine message from {who}"
experimenter: "Experimenter:"
heard_by: heard by {who}
heard_by_nobody: heard by nobody
on_air: As sent on the air
requests: Requests to you
answer_key: Press 8 to answer
unfold: Show the answers
dismiss: Dismiss
walk_to: Walk to {place}

listen.title: Listen to
listen.anyone: Anyone
listen.chosen: While {who} is in range, you hear nobody else.
listen.in_turn: You hear one speaker at a time, in turn.

message: Message
send: Send
sends: "Sends: “{text}”"
read_as: "Understood as: {text}"
sends_as_typed: Sends your words as they are.
not_read_yet: Not understood yet.
not_sent: Not sent yet. Pick what you meant, or say it another way.
nothing_near: "Not sent: the radio knows no sentence like that. Say it another way, or look in Phrases."
not_understood: "Not sent: that was not understood. Say it another way."
unsent: "Not sent: “{text}”"
take_up: Put it back in the message box
did_you_mean: Did you mean…
pick_by_keys: "{down} then {enter} picks one"
sentences: Sentences
leave_box: "{key} to drive again"
key.escape: Esc
key.enter: Enter
phrases: Phrases
find_phrase: Find…
no_phrase: No phrase has those words.
to: To
say: Say it

group.help: Help
group.reports: Report
group.questions: Questions
group.answers: Answers
group.orders: Orders
group.giving_way: Giving way
group.ending: Ending
group.courtesies: Courtesies

topic.asking: Asking for help
topic.answering: Answering a call
topic.together: Working together
topic.objects: Objects
topic.places: Places
topic.work: The work
topic.trust: Being sure
topic.everyday: Everyday
topic.mistakes: Mistakes
topic.other: More

# What a screen reader calls each gap of a phrase.
gap.activity: activity
gap.age: seconds ago
gap.area: place
gap.carrier: carrier
gap.cause: cause
gap.confidence: confidence
gap.count: count
gap.degree: trust
gap.detail: what is not known
gap.grounds: reason
gap.motive: reason
gap.object: object
gap.percent: percent
gap.points: points
gap.reason: reason
gap.robot: robot
gap.room: room
gap.source: source
gap.total: number
gap.verb: action
gap.verdict: verdict
gap.weight: weight
gap.what: kind
gap.x: metres east
gap.y: metres north
gap.other: gap
