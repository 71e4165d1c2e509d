# One robot carries and cannot tell colours; the other can, and cannot carry.
format: 1
name: colour-blind
based_on: blocks
robots: 2
profiles:
  A: { name: Hands }
  B: { name: Eyes }
kinds:
  block: { carry: hands }
  red block: { told_apart: { by: eyes } }
  orange block: { told_apart: { by: eyes } }
  yellow block: { told_apart: { by: eyes } }
  green block: { told_apart: { by: eyes } }
  blue block: { told_apart: { by: eyes } }
  purple block: { told_apart: { by: eyes } }
