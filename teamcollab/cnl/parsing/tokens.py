"""Typed text to plain words: case, contractions, number words and punctuation are evened out.

A character that is not understood stays as a token of its own, so that nothing matches it:
"7 != safe" must not be read as "7 safe".
"""

import re
import unicodedata

from teamcollab.cnl.parsing.synonyms import SYNONYMS, VERDICT_WORDS

Tokens = tuple[str, ...]

#: The longest utterance, and so the longest text that is looked at.
MAX_CHARACTERS = 1000

#: Other spellings, by the words that they stand for.
_SPELLED = {
    "": "the please pls plz kindly",
    "can not": "cant cannot",
    "did not": "didnt",
    "do not": "dont",
    "does not": "doesnt",
    "have not": "havent",
    "is not": "isnt aint",
    "are not": "arent",
    "should not": "shouldnt",
    "will not": "wont",
    "i am": "im",
    "i have": "ive",
    "i will": "ill",
    "it is": "its",
    "what is": "whats",
    "where is": "wheres",
    "you are": "youre",
    "let us": "lets",
    "i do not know": "idk dunno",
    "never mind": "nevermind nvm",
    "non dangerous": "nondangerous",
    "on my way": "omw",
    "thanks": "thx ty thanx tnx thankyou",
    "yes": "yeah yep yup yea",
    "no": "nope nah",
    "ok": "okay kk",
    "sorry": "sry",
    "through": "thru",
    "go to": "goto",
    "pick up": "pickup",
    "%": "percent pct",
    "and": "& +",
    "is": "=",
    "number": "#",
    ",": "( ) : -",
}
SPELLINGS: dict[str, Tokens] = {
    spelling: tuple(words.split()) for words, each in _SPELLED.items() for spelling in each.split()
}

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen"
)
_UNITS = {word: number for number, word in enumerate(_SMALL.split())}
_LARGE = "twenty thirty forty fifty sixty seventy eighty ninety"
_TENS = {word: 20 + 10 * index for index, word in enumerate(_LARGE.split())}
# After these, "one" may be a pronoun: "this one", "I'll take one".
_BEFORE_PRONOUN = (
    frozenset(
        {"this", "that", "which", "no", "other", "another", "some", "any", "last", "next", "heavy"}
    )
    | VERDICT_WORDS
    | {*SYNONYMS["bad"].split("|"), "good", "big", "light", "easy", "wrong", "nasty", "same"}
    | frozenset(re.findall(r"\w+", f"{SYNONYMS['collect']} {SYNONYMS['collecting']} collected"))
)

_ENDINGS = {"m": "am", "s": "is", "re": "are", "ve": "have", "ll": "will"}
_CONTRACTION = re.compile(r"(?<=\w)(?<!\blet)'(m|s|re|ve|ll)\b")
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u00b4`", "'")
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
    | dict.fromkeys('"\u201c\u201d', " ")
)
_WORD_HYPHEN = re.compile(r"(?<=[a-z])-(?=[a-z])")
# "- 3" and "3-4" may or may not hold a minus sign, so they are kept whole and match nothing.
_TOKEN = re.compile(r"[0-9]+-[0-9]+|- +[0-9]+|(?:(?<![a-z])-)?[0-9]+(?:\.[0-9]+)?|[a-z]+|\S")
_TOKEN_OF_ANY_LETTERS = re.compile(_TOKEN.pattern.replace("[a-z]", r"[^\W\d_]"))
#: A letter and a number, as in "room a1".
CODE = re.compile(r"\b[^\W\d_][0-9]+\b")
_TOKEN_OR_CODE = re.compile(f"{CODE.pattern}|{_TOKEN_OF_ANY_LETTERS.pattern}")
_HYPHEN_OF_ANY_LETTERS = re.compile(r"(?<=[^\W_])-(?=[^\W\d_])")


def tokenize(
    text: str,
    *,
    any_letters: bool = False,
    codes: bool = False,
    adjectives: frozenset[str] = frozenset(),
) -> Tokens:
    """The words of one sentence. A question's last token is "?".

    With `any_letters`, words may be of any alphabet, and lose their accents. With `codes`, "a1"
    is one word. After one of `adjectives`, "one" is no number.

    >>> tokenize("B: box #twenty-one ISN'T safe?!")
    ('b', ',', 'box', 'number', '21', 'is', 'not', 'safe', '?')
    """
    text = unicodedata.normalize("NFKC", text.translate(_LOOKALIKES)).lower().strip()
    sentence = text.rstrip(".!?; ")
    asks = "?" in text[len(sentence) :]
    sentence = _CONTRACTION.sub(lambda match: " " + _ENDINGS[match[1]], sentence)
    words: list[str] = []
    previous = ""
    for raw in _split(sentence.replace("'", ""), any_letters, codes):
        pronoun = raw == "one" and (previous in _BEFORE_PRONOUN or previous in adjectives)
        if previous in _TENS and 0 < _UNITS.get(raw, 0) < 10:
            words[-1] = str(_TENS[previous] + _UNITS[raw])
        elif raw in _TENS or (raw in _UNITS and not pronoun):
            words.append(str(_TENS.get(raw) or _UNITS[raw]))
        else:
            for word in SPELLINGS.get(raw, (raw,)):
                if word != "," or (words and words[-1] != ","):
                    words.append(word)
        previous = raw
    if words[-1:] == [","]:
        words.pop()
    return (*words, "?") if asks else tuple(words)


def _split(sentence: str, any_letters: bool, codes: bool) -> list[str]:
    if not any_letters:
        return _TOKEN.findall(_WORD_HYPHEN.sub(" ", sentence))
    # Only letters lose their marks: a crossed-out "=" must not become "is".
    plain = "".join(map(_unaccented, sentence))
    token = _TOKEN_OR_CODE if codes else _TOKEN_OF_ANY_LETTERS
    return token.findall(_HYPHEN_OF_ANY_LETTERS.sub(" ", plain))


def _unaccented(character: str) -> str:
    if not character.isalpha():
        return character
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", character)))


def is_letter(token: str) -> bool:
    return len(token) == 1 and "a" <= token <= "z"
