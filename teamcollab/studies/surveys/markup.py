"""The tags in a form's HTML. It is the page that cleans it; this only rewrites its links."""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from html.parser import HTMLParser

LINKING = {"img": ("src",), "video": ("src", "poster"), "audio": ("src",), "source": ("src",)}
"""The attributes by which each tag fetches a picture, a video or a sound."""


@dataclass(frozen=True)
class Tag:
    name: str
    attributes: dict[str, str]
    source: str


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tags: list[Tag] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        self.tags.append(Tag(tag, attributes, self.get_starttag_text() or ""))


def tags(html: str) -> list[Tag]:
    reader = _Reader()
    # Older Pythons raise an error at a "<![" that starts no section which they know.
    reader.feed(html.replace("<![", "<!-["))
    return reader.tags


def rewritten(html: str, relink: Callable[[str], str]) -> str:
    """The page applies `data-style` itself, as its security policy forbids `style`.

    >>> rewritten("<p style='color: red'><img src=a.png></p>", str.upper)
    '<p data-style="color: red"><img src="A.PNG"></p>'
    """
    for tag in tags(html):
        links = LINKING.get(tag.name, ())
        attributes = {
            "data-style" if name == "style" else name: relink(value) if name in links else value
            for name, value in tag.attributes.items()
        }
        if attributes != tag.attributes:
            written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
            html = html.replace(tag.source, f"<{tag.name}{written}>")
    return html
