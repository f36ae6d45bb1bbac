"""The pages of a comparison, a sweep and a tuning. Each is one file that needs no network."""

import json
from typing import Any

from markupsafe import Markup

from playbench.playtest.tuning.axes import spelt, words
from playbench.report import curves, moves, settings
from playbench.report.page import templates


def to_html(kind: str, result: dict[str, Any]) -> str:
    # No text in the data can close its element, once every < is spelt as an escape.
    data = json.dumps(result, allow_nan=False, separators=(",", ":")).replace("<", "\\u003c")
    page = templates().get_template(f"{kind}.html")
    helpers = {
        "moves": moves,
        "settings": settings,
        "curves": curves,
        "spelt": spelt,
        "words": words,
    }
    return page.render(kind=kind, result=result, data=Markup(data), **helpers)
