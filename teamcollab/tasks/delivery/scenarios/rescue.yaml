format: 1
name: rescue
description: Search and rescue for two. Each can do something that the other cannot, and rocks take both.
based_on: rescue-baseline
kinds:
  critical victim: { carry: rescuer }
  rock: { actions: { clear: { robots: 2, seconds: 5 } } }
  stones: { actions: { clear: { seconds: 20, together_s: 3 } } }
  tree: { actions: { clear: { by: rover, seconds: 8 } } }
