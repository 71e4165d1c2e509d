format: 1
name: narrow
description: The paper's mission on a narrow radio. Ten characters, once a second, and one speaker heard at a time.
codec: commlang
hearing: one
utterance_characters: 10
utterances_per_second: 1
