"""The end of a game: who won, how, and the standings."""

from html import escape

from playbench.drawing.context import Context, label
from playbench.engine.api.declarations import Layout
from playbench.engine.observation.ending import cause, outcome, standings
from playbench.engine.observation.view import View


def draw_result(view: View, layout: Layout, context: Context) -> str:
    result, table = view["result"], standings(view, layout)
    headings = "".join(f'<th scope="col">{label(name)}</th>' for name in table[0].facts)
    rows = "".join(
        f'<tr{" data-won" * (each.fate == "won")}><th scope="row">{context.titles[each.seat]}'
        f"{' <small>you</small>' * (each.seat == view['seat'])}</th><td>{each.fate}</td>"
        f"{''.join(f'<td>{escape(fact)}</td>' for fact in each.facts.values())}</tr>"
        for each in table
    )
    head = headings and f"<thead><tr><td></td><td></td>{headings}</tr></thead>"
    return (
        f'<div class="pb-verdict"><p class="pb-prompt">{escape(outcome(result, context.names))}</p>'
        f" <p>{escape(cause(result))}</p></div>"
        f'<div class="pb-standings"><table aria-label="Standings">{head}'
        f"<tbody>{rows}</tbody></table></div>"
    )
