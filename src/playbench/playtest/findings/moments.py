"""The moment in an example game that shows its flaw."""

from playbench.playtest.findings.verdicts import Finding
from playbench.playtest.measuring.runs import Run
from playbench.playtest.measuring.stories import tell

BEFORE, AFTER, ENDING = 5, 7, 12  # lines
LONGEST_LINE = 300
GAP = "…"


def excerpt(run: Run, number: int, finding: Finding) -> tuple[list[str], int]:
    """Some lines of the game's log, and which of them is the moment that matters."""
    story = tell(run.variant, run.lineup, run.seed, number, run.training)
    lines = story.log.seen_by("all")
    if not lines:
        return [], 0
    last, subject = len(lines) - 1, finding.subject
    turn = lines[last]["turn"] // 2 if finding.kind == "runaway-leader" else finding.turn
    name = str(subject.id) if subject and subject.type in ("card", "choice", "role", "team") else ""
    during = [at for at, line in enumerate(lines) if turn is None or line["turn"] == turn]
    marks = [at for at in during if name and name in lines[at]["text"]]
    prompt = finding.prompt  # only the start of a long one
    asked = [at for at in during if prompt and lines[at].get("prompt", "").startswith(prompt)]
    marks = [at for at in asked if at in marks] or asked or marks
    if finding.kind == "early-elimination":
        marks = [at for at, line in enumerate(lines) if line["kind"] == "out"]
    mark = next(iter(marks or (during if turn is not None else [])), last)
    start = max(0, last - ENDING if mark == last else mark - BEFORE)
    shown = [line["text"][:LONGEST_LINE] for line in lines[start : mark + AFTER + 1]]
    if mark + AFTER < last:
        shown += [GAP] * (mark + AFTER + 1 < last) + [lines[last]["text"][:LONGEST_LINE]]
    if story.result and any(scores := story.result.scores):
        shown.append(f"Scores, by seat: {', '.join(map(str, scores))}."[:LONGEST_LINE])
    return [GAP] * bool(start) + shown, mark - start + bool(start)
