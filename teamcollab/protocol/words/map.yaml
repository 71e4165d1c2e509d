# What is written on the map, and on the signs of the first-person view. Places are shown in capitals.
goal: Goal
room: Room {number}
admits: "{count} at a time"
weight: weight {weight}
seconds_left: "{seconds} s"
ring.sensing: sensing
ring.strength: strength
ring.radio: radio
