# A radio that carries ten characters, from one speaker at a time, and has no words for kinds.
format: 1
name: whisper
based_on: rescue
codec: commlang
hearing: one
utterance_characters: 10
