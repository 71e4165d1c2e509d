# Why the world would not do what a robot asked.
no_route: There is no way to get there.
blocked_by_object: Object {object} is in the way.
blocked_by_door: The {door} is closed.
room_full: "There is no space in {room}: wait for someone to come out."
unknown_object: There is no object {object}.
unknown_action: That cannot be done in this mission.
hands_full: You already carry object {object}.
out_of_reach: Object {object} is not lying within {reach} m of you.
too_heavy: Object {object} is too heavy for a strength of {strength}. Ask for help.
impossible: Nobody can {verb} object {object}.
nothing_to_do: There is nothing to do to object {object}.
unable: You cannot {verb} object {object}. Ask a teammate who can.
too_few: It takes {robots} robots to {verb} object {object}. Ask for help.
wrong_helper: To {verb} object {object}, you need {helpers} beside you.
not_carrying: You are not carrying anything.
still_lifting: You are still lifting object {object}.
still_lowering: You are still lowering object {object}.
not_understood: That is not a sentence robots know.
needs_object: Which object do you mean? Click it, or give its number.
radio_off: The radios are off in this mission.
radio_failed: The radio has failed. Try again later.
radio_mute: Your radio can only listen.
too_fast: Speak at most {count} times a second.
too_fast_one: Speak at most once a second.
too_long: Say at most {limit} characters at a time.
code_too_long: That takes {length} characters on the air, and this radio carries {limit}.
codes_too_long: That takes {length} characters on the air, and this radio carries {limit}. Say one thing at a time.
no_code: This radio has no code for "{sentence}".
beyond_code: "{cause}"
unseen_object: You have not seen object {object}, so the code cannot point to it.
hears_all: You already hear everyone in range.
unknown_robot: There is no robot {robot}.
unknown_room: There is no room {room}.
own_robot: Choose a robot other than your own.
