format: 1
name: paper-slow
description: The paper's mission at a tenth of the speed, so a team covers about as much ground as the paper's teams did.
max_speed: 0.1
