# Everything takes two, and nobody can speak.
format: 1
name: mime
based_on: rescue-required
codec: silent
