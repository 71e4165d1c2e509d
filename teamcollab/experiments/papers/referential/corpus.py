"""Sentences by category: from the Brown corpus as NLTK packs it, or from any text."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from string import punctuation
from unicodedata import normalize
from zipfile import BadZipFile, ZipFile

from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.files import read_capped

MAX_BYTES = 50_000_000
_BROWN_FILE = re.compile(r"c([a-r])\d\d", re.IGNORECASE)
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_SENTENCE_BREAK = re.compile(
    r"(?:(?<=[.!?\u0964])|(?<=[.!?][\"'\u201d\u2019)]))\s+"
    r"|(?<=[\u3002\uff01\uff1f])(?![\u300d\u201d])|(?<=[\u3002\uff01\uff1f][\u300d\u201d])"
)
# Chinese and Japanese have no spaces, so each of their characters and marks counts as a word.
_UNSPACED = r"\u3001-\u30ff\u3400-\u9fff\uff01-\uff0f\uff1a-\uff1f"
# Not `\w`, which would cut words at the vowel signs of Hindi or Thai.
_LETTER = rf"[^\s{re.escape(punctuation)}\u00ab\u00bb\u0964\u2010-\u205e{_UNSPACED}]"
_WORD = re.compile(rf"{_LETTER}+(?:['\u2019-]{_LETTER}+)*|\S")
_WORDS_IN_THE_LONGEST_PROSE = 60


@dataclass(frozen=True, slots=True)
class Sentence:
    words: tuple[str, ...]
    category: str


def read_corpus(path: Path) -> list[Sentence]:
    """A zip or a folder gives its Brown files, or else each `.txt` file as a category."""
    try:
        files = dict(_files(path))
    except OSError as error:
        raise InputError(f"cannot read {error.filename or path}: {error.strerror}") from None
    except (BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise InputError(f"cannot unpack {path}: {error}") from None
    if not files:
        raise InputError(f"{path} holds neither Brown's files (ca01, ca02...) nor .txt files")
    sentences = []
    for name, content in files.items():
        text = _as_text(name, content)
        if brown := _BROWN_FILE.fullmatch(PurePosixPath(name).name):
            sentences += [Sentence(words, brown[1].lower()) for words in _tagged(text)]
        else:
            sentences += [Sentence(words, name) for words in _prose(text)]
    return sentences


def _files(path: Path) -> Iterator[tuple[str, bytes]]:
    if path.is_dir():
        found = {file.relative_to(path).as_posix(): file for file in path.rglob("*")}
        names = _wanted([name for name, file in found.items() if file.is_file()])
        _check_size(path, sum(found[name].stat().st_size for name in names))
        yield from ((name, found[name].read_bytes()) for name in names)
    elif path.suffix.lower() == ".zip":
        with ZipFile(path) as archive:
            names = _wanted(archive.namelist())
            _check_size(path, sum(archive.getinfo(name).file_size for name in names))
            yield from ((name, archive.read(name)) for name in names)
    else:
        content = read_capped(path, MAX_BYTES)
        _check_size(path, len(content))
        yield path.name, content


def _wanted(names: list[str]) -> list[str]:
    shown = sorted(name for name in names if not PurePosixPath(name).name.startswith("."))
    brown = [name for name in shown if _BROWN_FILE.fullmatch(PurePosixPath(name).name)]
    return brown or [name for name in shown if name.lower().endswith(".txt")]


def _check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{path} holds over {MAX_BYTES:,} bytes of text; use a part of it")


def _as_text(name: str, content: bytes) -> str:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise InputError(f"{name} is not UTF-8 text; save it as UTF-8")
    return "\n".join(normalize("NFC", text).splitlines())


def _tagged(text: str) -> Iterator[tuple[str, ...]]:
    """Brown has a sentence on each line, written as word/tag."""
    for line in text.splitlines():
        if words := tuple(token.rsplit("/", 1)[0] for token in line.split()):
            yield words


def _prose(text: str) -> Iterator[tuple[str, ...]]:
    for paragraph in _PARAGRAPH_BREAK.split(text):
        for sentence in _SENTENCE_BREAK.split(paragraph):
            # What runs on for this long without a stop has a sentence on each line.
            is_a_list = len(sentence.split()) > _WORDS_IN_THE_LONGEST_PROSE
            for part in sentence.splitlines() if is_a_list else [sentence]:
                if words := tuple(_WORD.findall(part)):
                    yield words
