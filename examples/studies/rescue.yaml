# Do people trust an AI teammate more when they cannot do without it?
# One person and one AI search a building. In one condition either can do everything. In the
# other, only the person carries victims, and only the AI clears doorways.
format: 1
name: rescue
title: Search and rescue with an AI teammate

ids:
  generate: true # Lets you try it with no id in the link. Remove it before you post on Prolific.
consent: consent.md
seats:
  - human
  - { controller: partner, options: { pace: person } }

conditions:
  independent: { scenario: rescue-baseline }
  interdependent: { scenario: rescue-complementary }
assignment: { design: between, cap: 30 }

probes:
  - name: after_rescue
    on: delivered
    limit: 2
    freeze: true
    questions:
      - name: credit
        text: How much did your teammate help you to save that {kind}?
        scale: [1, 7]
        labels: [Not at all, A great deal]

surveys:
  each_round: [trust]

bonus:
  per: { points: 0.05 } # All eight victims make 36 points.

debrief: |
  Half of our participants could do everything alone, and half needed their teammate to clear the
  way. We are studying how that changes people's trust in it.
