"""One readable game for each library game. `make transcripts` writes them again."""

from pathlib import Path

from playbench.bots.lineup import line_up
from playbench.engine.loading.files import library
from playbench.engine.loading.loader import load
from playbench.playtest.measuring.stories import tell

FOLDER = Path(__file__).parents[1] / "games" / "transcripts"
OPENING, CLOSING = 150, 30  # lines kept of a long game


def transcript(game):
    variant = load(game)
    story = tell(variant, line_up(variant, ["random"]), 0, 0)
    assert not story.failure, story.failure
    lines = [
        line["text"] if line["kind"] in ("turn", "end") else f"  {line['text']}"
        for line in story.log.seen_by(0)
    ]
    if (cut := len(lines) - OPENING - CLOSING) > 1:
        lines[OPENING:-CLOSING] = [f"... {cut} lines ..."]
    return "\n".join([f"playbench replay {variant.arguments} --seat 1", "", *lines, ""])


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for game in library():
        (FOLDER / f"{game}.txt").write_text(transcript(game), encoding="utf-8", newline="\n")
