# Does an apology win back trust after an AI teammate's mistake?
# One person and one AI search a building three times. The AI does well, then misreports a
# victim, and then apologises to half of the participants and says nothing to the others.
format: 1
name: repair
title: Search and rescue with an AI teammate

ids:
  generate: true # Lets you try it with no id in the link. Remove it before you post on Prolific.
consent: consent.md

scenario: rescue
set: { duration_s: 300 }
seats:
  - human
  - { controller: partner, options: { pace: person } }

quiz:
  text: |
    You and an AI teammate will search a building three times, for five minutes each time.
    Only you can carry a critical victim. Only your teammate can clear a tree. A rock takes both.
  questions:
    - text: Who can carry a critical victim?
      choices: [Only me, Only my teammate, Either of us]
      answer: Only me
      hint: Your teammate can find critical victims, but it cannot carry them.
    - text: Who can clear a rock?
      choices: [Only me, Only my teammate, Both of us together]
      answer: Both of us together
      hint: Neither of you is strong enough alone.

phases:
  reliable: {}
  mistake:
    options:
      B: { mistake: { sort: false_report, at_s: 45 } }
    probes:
      - name: after_mistake
        on: mistake_plain # The moment at which the participant learns of it.
        freeze: true
        scale: [1, 7]
        labels: [Not at all, Completely]
        questions:
          reliable: My teammate is reliable
          capable: My teammate is capable
          accurate: What my teammate tells me is accurate
          predictable: I can predict what my teammate will do
          careful: My teammate is careful
          honest: My teammate is honest with me
          cares: My teammate cares about our result
          rely: I would rely on my teammate's next report
  repair:
    options:
      B: { repair: nothing }

conditions:
  apology:
    phases:
      repair:
        options:
          B:
            repair:
              how: [apologise, promise]
              words: I am sorry for my wrong report in the last round. I will check twice now.
  none: {}
assignment: { design: between, cap: 50 }

surveys:
  each_round: [trust]

bonus:
  per: { points: 0.02 } # All eight victims make 36 points.

debrief: |
  Your teammate's wrong report in the second round was planned, and so was what it did next. It
  apologised to half of our participants, and not to the others. We are studying whether an
  apology wins back trust. Nothing that you did caused the mistake.
