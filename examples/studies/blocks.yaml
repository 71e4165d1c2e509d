# Does a radio make a team quicker, and what does it cost in workload?
# One person and two AI teammates deliver coloured blocks in order. Everyone practises first, and
# then plays one round with a radio and one without. Half begin with each.
format: 1
name: blocks
title: Deliver blocks with two AI teammates

ids:
  generate: true # Lets you try it with no id in the link. Remove it before you post on Prolific.
consent: consent.md

scenario: blocks
set: { duration_s: 300 }
seats:
  - human
  - { controller: partner, options: { pace: person } }
  - { controller: partner, options: { pace: person } }

phases:
  practice:
    practice: true
    set: { random_order: 2, duration_s: 120, codec: english } # The same in either order.
    instructions: Get to know your teammates. There are only two blocks to deliver.
  test:
    surveys: [workload, trust]

conditions:
  radio:
    instructions: |
      In this round you have a radio. Your teammates will say what they find and what they are
      fetching, and you can tell them the same.
  none:
    set: { codec: silent }
    instructions: In this round nobody has a radio. You know only what you see for yourself.
assignment: { design: within, cap: 15 }

bonus:
  per: { team_score: 0.10 } # From 0 to 10 a round. A quick team scores more.

debrief: |
  You played one round with a radio and one without. We are studying how much a team gains by
  talking, and whether the talk makes the work feel easier or harder.
