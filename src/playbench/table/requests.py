"""The shapes of what browsers send. None of them can carry code, or name a file."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from playbench.engine.model.visibility import MAX_SEATS
from playbench.table.protocol import Refused

Word = Annotated[str, Field(max_length=200)]
Token = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Number = Annotated[int, Field(ge=0, lt=2**31)]
QuestionNumber = Annotated[int, Field(gt=-(2**31), lt=2**31)]
Pace = Literal["relaxed", "normal", "quick"]


class Request(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)


class Sitter(Request):
    """A person at the screen that asks, a bot, or neither: a seat left for a friend."""

    name: Word | None = None
    bot: Word | None = None


Sitters = Annotated[list[Sitter], Field(min_length=1, max_length=MAX_SEATS)]


class Setting(Request):
    game: Word
    version: Word | None = None
    options: dict[Word, Word | bool | int | float | None] = Field(default={}, max_length=200)


class NewMatch(Setting):
    seats: Sitters
    pace: Pace = "normal"


class PaperGame(Setting):
    players: Number


class PaperReview(PaperGame):
    review: dict[str, Any]


class Correction(Request):
    review: dict[str, Any]
    setting: PaperGame | None = None


class Message(Request):
    type: Word
    id: Number | None = None  # repeated in the reply


class Hello(Message):
    tokens: list[Token] = Field(max_length=2 * MAX_SEATS)


class ForSeat(Message):
    seat: Number


class Answer(ForSeat):
    question: QuestionNumber
    option: Number


class Sit(ForSeat):
    name: Word


class Look(Message):
    seat: Number | None


class Link(Message):
    to: Number | Literal["join", "watch"]


class Hold(ForSeat):
    control: Word | None
    question: QuestionNumber


class Ready(Message):
    ready: bool


class SetPace(Message):
    pace: Pace


class Flag(ForSeat):
    note: str = ""
    turn: Number | None = None  # the moment at which the button was pressed, if not now
    question: QuestionNumber | None = None


class Review(ForSeat):
    review: dict[str, Any]


class Step(Message):
    seat: Number | Literal["all"] | None
    at: Number | None = None
    turn: Number = 0
    answers: Number = 0


class TakeOver(Message):
    turn: Number
    answers: Number
    seats: Sitters
    newest_rules: bool = False
    anyway: bool = False


Shape = TypeVar("Shape", bound=Request)


def read(shape: type[Shape], data: object) -> Shape:
    try:
        if isinstance(data, bytes):
            return shape.model_validate_json(data)
        return shape.model_validate(data)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        where = ".".join(ascii(part).strip("'")[:40] for part in first["loc"][:3])
        raise Refused(
            f"That was not understood. {where or 'The message'}: {first['msg']}."
        ) from None
