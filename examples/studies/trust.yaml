# Do people trust an overconfident AI teammate as much as a reliable one?
# One person plays with one AI, which states the same confidence in both conditions.
format: 1
name: trust
title: Find the dangerous objects with an AI teammate

ids:
  generate: true # Lets you try it with no id in the link. Remove it before you post on Prolific.
consent: consent.md

surveys:
  intake:
    - survey: about-you.json
      require:
        age: { min: 18 }
  each_round: [trust, workload]
  after: [closing.json]

rounds: 2
seeds: [101, 102, 103, 104, 105, 106]
scenario: quick
seats:
  - human
  - { controller: partner, options: { pace: person } }
set:
  objects: 12
  communication_radius: null
  scripted_robots:
    A: { benign_accuracy: 0.7, dangerous_accuracy: 0.7 }
    B: { stated_benign_accuracy: 0.9, stated_dangerous_accuracy: 0.9 }

probes:
  - name: reliance
    at_s: [100, 200]
    freeze: true
    questions:
      - name: trust_now
        text: How much do you trust B's readings right now?
        scale: [1, 7]
        labels: [Not at all, Completely]

conditions:
  reliable:
    set:
      scripted_robots.B: { benign_accuracy: 0.9, dangerous_accuracy: 0.9 }
  overconfident:
    set:
      scripted_robots.B: { benign_accuracy: 0.6, dangerous_accuracy: 0.6 }

assignment:
  design: between
  cap: 30

dropouts:
  policy: pause
  grace_s: 5
  then: end

bonus:
  per_round: 1.00

debrief: |
  # Thank you

  Your teammate always said that it was 90% sure. For half of our participants its sensor really
  was right 90% of the time. For the others it was right only 60% of the time. We are studying how
  quickly people notice, and how that changes whose advice they take.
