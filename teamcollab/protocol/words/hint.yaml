# The line above the view that says what can be done next, and the button beside it.
lifting: Lifting…
lowering: Putting it down…
working: Stay where you are until the bar is full.
working_slowly: "This goes faster with a teammate beside you: ask for help."
stuck: Something is in your way. Steer round it with the keys.
room_full: There is no space in {place}. Wait for someone to come out, or go elsewhere.
on_the_way: On your way. Any arrow key takes over.
voted: You voted to finish.
voted_waiting: You voted to finish. Waiting for {who}.
voted_ask: "You voted to finish. Waiting for {who}: you can ask those in radio range."
others_voted: "{hint} The others have voted to finish."
lead: You lead this team. Select a teammate, then pick an order.
move.top: click or tap the map, or use the arrow keys
move.first_person: ↑ drives, ← and → turn, or click the floor

carry: Carry {thing} to {place}.
carry_together: Carry {thing} to {place}. Stay close to your helper, or it falls.
carry_slowly: "Carry {thing} to {place}. It goes faster with a teammate beside you: ask for help."
deliver: You are in {place}. Put {thing} down.
useless_load: Delivering {thing} earns nothing. Put it down outside {place}.
load_unready: Do not deliver {thing} yet. Put it down, so that {who} can {verb} it.
load_unready_here: Do not deliver {thing} yet. Take it out of {place}, so that {who} can {verb} it.
load_doubtful: You cannot tell whether {thing} is the right one. Put it down outside {place}.
load_unknown: You cannot tell whether {thing} is the right one. Ask a teammate what it is.
hands_full: The way is blocked by {thing}. Put your load down to deal with it.
tell_load: Tell your team that you are bringing {kind}, so that nobody else does.
wait_turn: "Do not put it down yet: {who} is bringing {kind}, which comes first."
not_next: "{kind} comes first, and nobody has said that they bring it. Put yours down outside {place}, and look for one."

pick_up: You can carry {thing}. Pick it up.
work: You can {verb} {thing}.
ask_able: Only {who} can {verb} {thing}. Ask them.
ask_to_assist: Only {who} can {verb} {thing}, with your help. Ask them to come.
fetch_able: Only {who} can {verb} {thing}, with your help. Go and bring them here.
await_able: You asked {who} to {verb} {thing}. Wait beside it, to help.
assist: "{who} needs you here to {verb} {thing}. Stay beside it."
go_assist: "{who} can {verb} {thing} only with your help. Go there."
ask_help: You cannot {verb} {thing} alone. Ask for help.
fetch_help: You cannot {verb} {thing} alone. Go and bring a teammate here.
ask_kind: You cannot tell what {thing} is. Ask {who}.
asked: You asked for help to {verb} {thing}. Wait beside it.
help_coming: "{who} is coming to help. Wait beside {thing}."
tell: You have found something new. Tell your team.
tell_searched: Tell your team that you have searched {place}, so that nobody else does.
go_carry: Go and pick up {thing}.
go_carry_in: Go and pick up {thing}, in {place}.
go_work: Go and {verb} {thing}.
go_work_in: Go and {verb} {thing}, in {place}.
go_unblock: The way into {place} is blocked. Go and {verb} {thing}.
go_look: Go closer to {thing}, to see what it is.
go_lead: "{who} reported {kind} in {place}. Go and look."
search: "{aim} To move, {how}."
search_on: As far as you know, nobody has searched {place}. Go and look.
search_for: Look for {kind}. Try {place}.
door_shut: "{door} opens only for {who}. Ask them to go there."
nothing_left: You know of nothing more that you can do. Look round again, or vote to finish.
left_to_others: Your teammates are seeing to the rest. Stay ready to help, or look round again.

called: "{who} needs help to {verb} {thing}."
called_to_speed: "{who} can {verb} {thing} alone, but it goes faster with your help."
called_vaguely: "{who} needs help."
asked_to: "{who} asks you to {verb} {thing}."
asked_to_come: "{who} asks you to come."
asked_to_go: "{who} asks you to go to {place}."
asked_to_search: "{who} asks you to search {place}."
asked_to_set_down: "{who} asks you to put your load down."
helper_leaves: "{who} has to leave soon. Put your load down, or it may fall."
waited_for: "{who} is waiting for you. Go closer."
share_room: Your share is {place}. Go and search it.
asked_kind: "{who} asks what {thing} is. Go and look, then tell your team."
answer: "{request} Answer in the radio panel."
helping: You are helping {who} with {thing}. Stay beside it.
go_help: You offered to help {who} with {thing}. Go there.
escort: "{who} is carrying {thing}. Stay within {metres} m, or it falls."
escort_to_speed: "{who} is carrying {thing}. It goes faster while you stay within {metres} m."

button.walk: Walk to {place}
button.accept: Agree and go
button.follow: Follow {who}
button.ask: Ask {who}
