# Do people trust an AI teammate more when it talks like a person?
# There is no AI: an experimenter plays it, from the wizard's link that `serve` prints.
format: 1
name: rover # Participants see it in their link, so it must not give the wizard away.
title: Search and rescue with an AI that talks

ids:
  generate: true # Lets you try it with no id in the link. Remove it before you post on Prolific.
consent: consent.md
scenario: rescue
set:
  duration_s: 300
  chat: free
  nudges: false # No buttons that speak, so every line is the participant's own.
seats: [human, wizard]
instructions: Your teammate is an AI. Type to it in your own words, at any time.

wizard:
  truth: true

conditions:
  warm:
    wizard:
      instructions: Be friendly. Say "I" and "we", and thank them. Never say that you are a person.
      lines:
        - Hello! I am glad that we are in this together.
        - I found {a kind} in {room}. Could you come over?
        - I will take care of {kind} {object}.
        - Thank you, that was a great help.
        - Sorry, I did not follow that. Could you put it another way?
        - Good question. I think {...}
  terse:
    wizard:
      instructions: Be brief. Never say "I", and never say that you are a person.
      lines:
        - System ready.
        - "Detected: {kind}, {room}. Assistance required."
        - "Next target: {kind} {object}."
        - Acknowledged.
        - Input not recognised. Rephrase.
        - "Answer: {...}"
assignment: { design: between, cap: 20 }

staff: { pause_s: 60, then: end } # If the wizard is lost for longer, the round ends on full pay.

surveys:
  each_round: [trust]

bonus:
  per_round: 1
  per_lobby_minute: 0.15 # Also paid for waiting for the wizard.

debrief: |
  We told you that your teammate was an AI. In truth, a member of our research team played it, and
  read what you typed. We are sorry to have misled you: it lets us study AI teammates that cannot
  yet be built. For half of our participants it talked warmly, and for half tersely. If you would
  rather that we did not use your answers, press **Withdraw**.
