# The play page, for every task: its header, panels, buttons and notices.
page_title: Play TeamCollab
product: TeamCollab
list.and: "{others} and {last}"
list.or: "{others} or {last}"
seconds: "{count} seconds"
seconds_one: "{count} second"
minutes: "{count} minutes"
minutes_one: "{count} minute"
you: you
named_robot: "{name} ({robot})"
numbered_thing: "{kind} {number}"
numbered_object: object {number}
numbered_room: room {number}
goal: goal
the_goal: the goal

header.help: How to play
header.time_left: "{time} left"
header.top_view: Top view
header.first_person: First person
header.votes: "{votes} of {count} voted"
header.vote: Vote to finish
header.unvote: Undo my vote
header.ask_to_finish: Ask all to finish

view.top: Top view
view.first_person: First-person view
view.minimap: Minimap
view.helping_range: together
view.zoom: Zoom
view.forward: Forward
view.back: Back
view.turn_left: Turn left
view.turn_right: Turn right
view.no_webgl: This browser cannot show the first-person view, because WebGL is off.
view.not_fetched: The first-person view could not be fetched.
view.fallen_back: "{cause} You are in the top view instead."
view.no_other: "{cause} This mission has no other view: reload, or open your link in another browser."
view.failed: No first-person view
view.reload: Reload

board.score: Score
board.order: Order of delivery
board.next: Next
board.more: and {count} more
board.progress: Progress of the job
board.job: "{verb} {thing}"

bar.pick_up: Pick up {number}
bar.put_down: Put down {number}
bar.job: "{verb} {number}"
bar.help: Ask for help
bar.ask_able: Ask {who} to {verb}
bar.ask_kind: Ask what it is
bar.tell: Tell what I found
bar.tell_news: Tell what I found ({count})
bar.tell_load: Tell what I carry
bar.strength: Strength {strength}
bar.strength_and_weight: Strength {strength} / weight {weight}
bar.alone: Nobody beside you
bar.beside: "Beside you: {who}"

sidebar: Team and objects
team.title: Team
team.you: You
team.person: Person
team.ai: AI
team.hidden: Teammate
team.you_have: have {number}
team.has: has {number}
team.carrying: carrying {thing}
team.was_in: was in {place}
team.away: away
team.voted: ✓ voted
team.in_range: in range
team.hears: hears you
team.too_far: too far
role.leader: leader
role.follower: follower
role.scout: scout
role.lifter: lifter

table.title: Objects
table.found: Found so far
table.number: No.
table.kind: What
table.where: Where
table.state: State
table.empty: You have not seen any yet.
table.outside: outside the rooms
table.with: with {who}
table.collected: collected
table.delivered: delivered
table.missing: moved
table.gone: gone
table.blocking: blocks the way
table.reported: reported
table.said_in: said to be in {place}
table.claimed: "{who} is on it"
table.time_left: "{time} left"

selection.title: Selection
selection.clear: Clear the selection
selection.go_to: Go to
selection.searched: "{place}, searched"
selection.yours: "{place}, your share"
selection.shut: "{place}, blocked"
selection.walk: Walk there
selection.go_and_pick_up: Go and pick up
selection.go_and_do: Go and {verb}
selection.get_help: Get help
selection.tell: Tell the team
selection.ask: Ask
selection.order: Order
selection.ask_robot: Ask {robot}
selection.order_robot: Order {robot}
selection.everyone: everyone
selection.what_known: What do you know?
selection.what_kind: What is it?
selection.collect: Collect it
selection.do: "{verb} it"
selection.help_me: Help me carry it
selection.help_other: Help {who} carry it
selection.leave: Leave it
selection.too_far: too far to hear you
selection.walk_over: Walk over to {who}
selection.follow_me: Follow me
selection.come_here: Come here
selection.go_to_goal: Go to {place}
selection.make_way: Let me through
selection.release: You can go
selection.findings: Findings?
selection.status: Doing what?
selection.where: Where are you?
selection.search: Search
selection.search_room: Search {place}
selection.fetch: Get
selection.fetch_kind: Get {kind}

notice.unseen_robot: You cannot see {who} from here.
notice.nothing_near: No object is near. Walk up to one, or select one.
notice.hands_full: Put your load down first.
notice.not_there: "{thing} has gone, or something is in the way."
notice.nothing_to_tell: You have found nothing to tell of yet.
notice.put_down: You put {thing} down outside {place}.
notice.put_down_unready: You put {thing} down, not yet ready to deliver.
notice.put_back: "It is not the turn of {thing}, so it was put outside {place}."
notice.collected: "{thing} is collected."
notice.delivered: You delivered {thing}.
notice.team_delivered: Your team delivered {thing}.
notice.next_in_order: "One more delivered. Next: {kind}."
notice.out_of_turn: "It was not the turn of {thing}, so it does not count. Next: {kind}."
notice.fell: "{thing} fell: too few teammates were close enough."
notice.worked: "Done: {verb} {thing}."
notice.broken_off: The job is broken off. What is done so far is kept.
notice.expired: Time ran out for {thing}.
notice.door_opened: "{door} is open."
notice.door_closed: "{door} has closed."
notice.radio_failed: The radio has failed. Nobody can talk until it is back.
notice.radio_back: The radio works again.
notice.yours_again: Robot {robot} is yours again.
notice.teammate_back: Robot {robot} is playing again.
notice.teammate_lost: Robot {robot} has lost its connection.
notice.missed: "{who} did not hear you: out of radio range."
notice.missed_or_busy: "{who} did not hear you: out of radio range, or listening to another."
notice.unheard: Nobody heard you. Get within radio range of someone.
notice.unheard_or_busy: "Nobody heard you: they are out of radio range, or listening to another."

announcement.experimenter: "From the experimenter:"
announcement.dismiss: Got it
