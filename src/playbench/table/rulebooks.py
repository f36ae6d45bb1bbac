"""A game's rulebook, as a page shows it."""

from functools import lru_cache
from pathlib import Path

from playbench import disk
from playbench.engine.loading.files import rulebook_of


def text_beside(rules_file: Path) -> str:
    book = rulebook_of(rules_file)
    return disk.read_text(book) if book else ""


@lru_cache(maxsize=64)
def as_html(text: str) -> str:
    """The designer's own HTML stays text."""
    if not text:
        return ""
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    return str(markdown.render(text))
