format: 1
name: rescue-complementary
description: Search and rescue in which only A carries, and only B clears.
based_on: rescue-baseline
kinds:
  mild victim: { carry: rescuer }
  critical victim: { carry: rescuer }
  rock: { actions: { clear: { by: rover } } }
  stones: { actions: { clear: { by: rover } } }
  tree: { actions: { clear: { by: rover } } }
