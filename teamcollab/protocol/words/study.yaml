# The pages of a study, from consent to the code.
connecting: Connecting…
step: Step {position} of {total}
reconnecting: Reconnecting… Your place and your answers are kept.
participant_id: Your participant id
preview: Preview
skip: Skip
continue: Continue
copy.done: Copied
copy.by_hand: "The browser would not copy. Copy this yourself:"

refused.bad_auth.title: This link does not work
refused.bad_auth: This link is damaged. Open it again from where you were given it.
refused.no_study.title: This link does not work
refused.no_study: There is no such study here. Check the link.
refused.missing_id.title: This link is incomplete
refused.missing_id: This link lacks your id. Accept the study where you found it, then open it.
refused.unproven: This id has been used in another browser.
refused.wrong_code: That return code does not belong with this link. Check it, and try again.
refused.closed.title: This study is closed
refused.closed: This study is not taking new participants.
refused.full.title: This study is full
refused.full: This study has all the participants that it needs.
refused.busy.title: Please wait a moment
refused.busy: The server is busy. This page will try again.
refused.replaced.title: The study is open in another tab
refused.replaced: You can go on in the newer tab or window, or in this one.
refused.continue_here: Continue here instead

problem.unreachable: The server cannot be reached. Check your connection, then try again.
problem.cannot_save: The server cannot save just now. This page will try again.
problem.too_fast: Too many requests. Slow down.
problem.crowded: Many people are joining. This page will try again.
problem.no_request: There is no request {request}.
problem.no_consent: Please consent first.
problem.not_reached: You have not reached that step.
problem.not_finished: This step is not finished.
problem.no_skipping: Only a preview may skip a step.
problem.withdraw_elsewhere: Withdraw in the browser that you began in, or ask the researcher.
problem.survey_closed: That survey is not open.
problem.no_question: The survey has no question {question}.
problem.bad_answer: An answer may hold only finite numbers and valid text.
problem.long_answer: An answer may have {bytes} bytes at most.
problem.unanswered: Please answer {questions}.

return.note: >-
  To come back in another browser or on another device, you need your link and this return code.
  Note it down, and keep it to yourself: {code}
return.title: Did you begin in another browser?
return.text: >-
  Your place is kept. Open your link in the browser that you began in, or type the return code that
  it showed at the foot of the page.
return.label: Return code
return.placeholder: XXXX-XXXX-XXXX
return.submit: Go on
return.no_code: >-
  No code? Open the study again from where you found it, or ask the researcher for a return link. If
  you have never begun this study, tell the researcher that your id is in use.
return.without: Try without a code

withdraw.button: Withdraw
withdraw.title: Withdraw from this study?
withdraw.erased: >-
  Your answers, the words that you typed and whatever identifies you will be erased. This cannot be
  undone.
withdraw.use_code_first: If you have not used your code yet, do that first.
withdraw.get_code: You will get a code to hand in, and cannot take part again.
withdraw.bonus: >-
  You will lose any bonus that has not been paid yet, as we will no longer know who you are.
withdraw.keep: Keep my data
withdraw.stay: Stay in the study
withdraw.confirm: Withdraw and erase my data

consent.title: Before you begin
consent.agree: I agree to take part
consent.decline: I do not agree
consent.began_elsewhere: I began on another computer
consent.declined.title: You are not taking part
consent.declined: Nothing about you has been stored. You can close this tab.
consent.back: Back to the consent form

device.checking.title: Checking your device and connection
device.checking: This takes a few seconds.
device.title: Something needs fixing first
device.small_window: >-
  Your window is {width} by {height} pixels, and the game needs {min_width} by {min_height}. Make it
  larger, or zoom out.
device.no_keyboard: The game needs a keyboard. Open the same link on a computer.
device.slow: >-
  Your connection takes {delay} ms to answer, and the game needs {max_delay} ms or less. Stop any
  downloads, or move nearer your router.
device.press_a_key: If you do have a keyboard, press any key on it and then check again.
device.again: Check again
device.give_up: "I cannot fix this: end the study"

quiz.title: Check your understanding
quiz.missed.title: Not quite. Please try again
quiz.missed: "These {count} answers were not right, and have been cleared:"
quiz.missed_one: "This answer was not right, and has been cleared:"
quiz.attempts: You have {count} attempts.
quiz.attempts_one: You have one attempt.
quiz.attempts_left: You have {count} attempts left.
quiz.attempts_left_one: This is your last attempt.
quiz.screens_out: You need every answer right to go on with the study.
survey.loading: Loading the questions…
survey.saving: Saving your answers…
survey.refused: Some answers need another look
survey.back: Back to the questions
survey.failed: The questions did not load
survey.retry: Try again
survey.next: Next
survey.previous: Previous
survey.too_long: This is too long to save. Please cut {count} characters.
survey.too_long_one: This is too long to save. Please cut one character.

lobby.title: Ready to join a team?
lobby.still_there: Are you still there?
lobby.commitment: >-
  Your teammates will depend on you, so join only when you can stay until the game is over.
lobby.ready: I am ready
lobby.finding: Finding your team
lobby.by_experimenter: The experimenter will put you in a team.
lobby.longest_wait: You will wait {time} at most.
lobby.test_sound: Test the sound
lobby.not_ready: I need a moment
lobby.chime: Keep this tab in view. You will hear a chime when it is time to play.
lobby.chime_after_click: >-
  Keep this tab in view. Click anywhere on this page, and you will hear a chime when it is time to
  play.

wait.team.title: Waiting for your team
wait.team: The round starts as soon as everyone has caught up.
wait.experimenter.title: You have a team
wait.experimenter: The experimenter will start the game.
wait.server.title: Getting the game ready
wait.server: The server is busy. Your team is in the queue.

round.title: Round {number} of {count}
round.title_one: The game
round.over: Round {number} of {count} is over
round.over_one: The game is over
round.practice.title: Practice {number} of {count}
round.practice.title_one: A practice round
round.practice.over: Practice {number} of {count} is over
round.practice.over_one: The practice round is over
round.practice: This round is for practice. Its score does not count.
round.failed: >-
  The game stopped early because of a fault on our side. You did nothing wrong, and you lose no pay.
round.summons: Time to play
round.deadline: Press Ready within {time} to keep your place.
round.connecting.title: Connecting to your robot…
round.connecting: Stay on this page. Whatever your robot has seen and heard is kept.
round.left_behind.title: The game went on without you
round.left_behind: You were away for a while. Your team is still playing, and can use your help.
round.rejoin: Rejoin
round.welcome_back: Welcome back. You are robot {name}.
round.paused.title: Paused
round.paused: "The clock has stopped. Please stay: the game will go on."
round.waiting.title: Waiting for a teammate
round.waiting: >-
  Their connection was lost, and the clock has stopped. Please stay: we wait {time} at most.

probe.title: A few quick questions
probe.title_one: A quick question
probe.time_left: "{time} to answer"
probe.frozen: The game is paused while you answer.
probe.running: The game goes on meanwhile.
probe.over: The game is over. Please answer before you go on.
probe.progress: "{done} of {total} answered"
probe.not_set: Not answered yet
probe.slide: Click along a bar to set it, or use the arrow keys.
probe.done: Done
probe.send: Send
probe.sent: Sent
probe.unknown_kind: object
probe.unknown_object: (one that you have not seen)

debrief.title: About this study
debrief.finish: Finish and get my code

ending.completed.title: All done
ending.completed: You have completed the study. Thank you for taking part.
ending.lobby_timed_out.title: We could not find you a team
ending.lobby_timed_out: We could not find you a team this time. Thank you for waiting.
ending.screened_out.title: The study ends here
ending.screened_out: You cannot go further in this study. Thank you for your time.
ending.team_broke_up.title: Your team could not finish
ending.team_broke_up: Your team could not carry on, through no fault of yours. Thank you.
ending.withdrew.title: You have withdrawn
ending.withdrew: Your answers and your id have been erased. Thank you for your time.
ending.abandoned.title: The study went on without you
ending.abandoned: >-
  You were away for too long, or did not respond in time, so the study has ended for you.
ending.code: Your code
ending.copy: Copy the code
ending.same_code: Opening your link again in this browser shows the same code.
ending.clear: Clear this computer for the next participant
ending.hand_in: Hand in my code at {host}
ending.leaving: You will be taken there in {time}.
ending.stay: Stay here
