format: 1
name: rescue-opportunistic
description: Search and rescue in which either can do everything alone, but much faster together.
based_on: rescue-baseline
kinds:
  mild victim: { carry: { seconds: 8, together_s: 1, speed: 0.35, together_speed: 1 } }
  critical victim: { carry: { seconds: 8, together_s: 1, speed: 0.35, together_speed: 1 } }
  rock: { actions: { clear: { seconds: 20, together_s: 3 } } }
  stones: { actions: { clear: { seconds: 20, together_s: 3 } } }
  tree: { actions: { clear: { seconds: 20, together_s: 3 } } }
