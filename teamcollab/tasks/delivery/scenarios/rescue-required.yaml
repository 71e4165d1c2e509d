format: 1
name: rescue-required
description: Search and rescue in which every victim and every obstacle takes both teammates.
based_on: rescue-baseline
kinds:
  mild victim: { carry: { robots: 2 } }
  critical victim: { carry: { robots: 2 } }
  rock: { actions: { clear: { robots: 2 } } }
  stones: { actions: { clear: { robots: 2 } } }
  tree: { actions: { clear: { robots: 2 } } }
