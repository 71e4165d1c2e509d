"""Groups of words that patterns share, written `<name>`, and how each slot may be typed."""

SYNONYMS = {
    "dangerous": "dangerous | danger | unsafe | hazardous | hazard | harmful | threat",
    "benign": "benign | safe | harmless",
    "bad": "bad|risky|suspicious",
    "good": "good|fine|ok|clean|clear",
    "thing": "object|objects|obj|box|boxes|item|items|crate|block|cube",
    "robot": "robot|robots|bot|bots|person|people|helper|helpers|teammate|teammates|guy|guys",
    "goal": "(goal|center|centre|middle|base) [area|zone]",
    "moment": "moment|second|sec|minute|min|bit",
    "anyone": "anyone|anybody|someone|somebody",
    "everyone": "everyone|everybody",
    "sure": "sure|confident|certain",
    "likely": "likely [to be] | (chance|probability) [of [being]|to be]",
    "sense": "sense|scan|check|inspect|examine|look at",
    "sensed": "sensed|scanned|checked|inspected",
    "sensing": "sensing|scanning|checking|searching|exploring",
    "collect": "collect|get|grab|fetch|take|bring|carry|lift|pick up|deliver",
    "collecting": "collecting|getting|grabbing|fetching|taking|bringing|carrying|picking up",
    "lift": "carry|lift|move|collect|get|pick up|bring|push",
    "lifting": "carrying|lifting|moving|collecting|picking up",
    "can_you": "(can|could|would|will) (you [guys|all]|<anyone>)",
    "you_must": "[you [should|must|need to] | i (need|want) you to]",
    "now": "[[right] now | asap | quickly]",
    "i_am": "[i am]",
    "i_have": "[i [have] | have]",
    "i_will": "i will | i am going to",
    "i_think": "[i (think|believe) [that]]",
    "it_is": "[it is | that is]",
    "in": "in|inside|at|by|near|outside|in front of|blocking",
    "from": "from|in|inside|at|out of",
    "unnamed": "object|thing|obstacle|blockage",
    "door": "door|doorway|entrance|way in",
    "there_is": "there is|there are|theres",
    "fetch": "get|grab|fetch|take|bring|carry|collect|lift|pick up|deliver|rescue|save|evacuate",
    "fetching": "getting|grabbing|fetching|taking|bringing|carrying|collecting|picking up|rescuing",
    "found": "found|see|saw|spotted|discovered|located|can see",
}

#: Verbs that people use for each other. A scenario's verb is also heard as the rest of its group.
VERB_SYNONYMS = (
    "clear|remove|unblock|get rid of|clear away|clear out|take away|break|smash|destroy"
    "|cut|cut down|chop|chop down",
    "treat|heal|cure|bandage|patch up|triage|stabilise|stabilize",
    "repair|fix|mend",
    "extinguish|put out|douse|quench",
    "open|unlock",
    "defuse|disarm|disable",
    "clean|clean up|wash|mop|mop up",
    "carry|lift|pick up|collect|get|fetch|take|bring|deliver|rescue|evacuate",
)

#: The same for the nouns of kinds.
NOUN_SYNONYMS = ("victim|survivor|casualty|patient", "rock|boulder", "block|cube", "fire|flame")

#: The words for carrying that say it is over. "Got" and "picked up" do not.
CARRIED = (
    "carried",
    "delivered",
    "brought",
    "collected",
    "rescued",
    "saved",
    "evacuated",
    "dropped off",
)

#: Slots that are more than a bare value. `{#name}` is the bare value.
SLOT_PATTERNS = {
    "object": "[<thing>|{*noun}] [number] {#object}",
    "room": "(room|rm) [number] {#room} | {*room}",
    "what": "[a|an|some|any|another|1|this|that|these|those] {*what} [one|ones]",
    "verb": "{*verb}",
    "count": "{#count} ([more|other|extra] <robot> | more) | another <robot> {count=1}",
    "carrier": "[robot|@] {#carrier}",
    "source": "robot {#source} | {^source}",
    "robot": "robot {#robot} | {^robot}",
}

#: Letters that are also text-message words.
SHORTHAND = {"you": "u", "are": "r", "ok": "k"}

#: Words that reverse a sentence.
REVERSALS = frozenset({"not", "no", "non", "never", "stop", "cancel", "nothing", "nobody"})
VERDICT_WORDS = frozenset(f"{SYNONYMS['dangerous']} | {SYNONYMS['benign']}".split(" | "))

#: Words that tell little about which sentence was meant.
_MINOR = (
    "a an i u it is am are be to of for on in at and so this that one me my you we can do just"
    " really very now here there hey ok robot object box number , @"
)
MINOR_WORDS = frozenset(_MINOR.split())
