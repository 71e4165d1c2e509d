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
# Every doorway is blocked, or A could rescue some of the victims without B.
things:
  - { kind: mild victim, count: 4 }
  - { kind: critical victim, count: 4 }
  - { kind: rock, count: 4, blocks: any }
  - { kind: stones, count: 3, blocks: any }
  - { kind: tree, count: 3, blocks: any }
