# What never changes about a text, a card's face or a board, worked out once and kept in C.

from collections import deque
from enum import Enum

from playbench.bots.encoding import charts, printed
from playbench.engine.model.boards import Board, Place
from playbench.engine.model.cards import Card
from playbench.engine.model.changes import marks as marks_of, values_of
from playbench.engine.model.component import Component
from playbench.engine.model.goods import Bank
from playbench.engine.model.piles import Pile
from playbench.engine.model.player import Player
from playbench.engine.model.secret import Secret
from playbench.engine.model.supplies import Supply

cdef enum:
    MOST_FIELDS = 24
    MOST_WORDS = 8
    MOST_KEPT = 20000
    MOST_HOPS = 1000  # places, beyond which a distance is not worked out
    UNREACHED = 255

# Each part of a feature's key that is not a word of the game.
cdef enum:
    ABOVE = 100
    AFTER, AHEAD, ALIKE, ANY, AROUND, BACK, BAND, BEHIND, BELOW, BESIDE, BLOCKED, CHANCE, CITED
    COARSE, CONTEST, COPIES, DEALT, EDGE, EXACT, FACE, FIRST, FROM, FRONTIER, GAP, HELD, HIGHER
    INDEX, LACKS, LAID, LAST, LEAD, LINE, LINK, LOWER, MARK, MATE, MINE, MISSING, NAMED, NEAREST
    NEEDED, NEW, NOTHING, NUMBER, OPTION, OUT, PAIR, PATTERN, PICKED, PLACE, PLAYER, PROMPT
    RECENT, REPLACES, RIM, RIVALS, ROOM, ROUND, SAME, SEAT, SECRET, SHORT, SIZE, SKIPS, SOUGHT
    SPENT, STEPS, SUM, TABLE, TERM, TOKEN, TOP, TURN, TWIN, UNOWNED, UNSEEN, WALLS, WAY, WHOLE
    WORD, PHASE, STANDING, VALUES

cdef object card_type = Card, pile_type = Pile, player_type = Player, place_type = Place
cdef object board_type = Board, secret_type = Secret, enum_type = Enum
cdef object component_type = Component, bank_type = Bank, supply_type = Supply
cdef dict word_keys = {}, faces = {}


cdef inline bint is_a(value, kind) noexcept:
    return PyObject_TypeCheck(value, <PyTypeObject*>kind)


cdef inline Key word(text) except? 0:
    found = word_keys.get(text)
    if found is None:
        if len(word_keys) > MOST_KEPT:
            word_keys.clear()
        found = word_keys[text] = printed.key_of(text)
    return found


cdef inline object contents(value):
    """Of goods, a bank or a supply, the dict of what it holds. Of dice, what they show."""
    if is_a(value, component_type):
        return value.__dict__.get("showing", value.__dict__)
    if is_a(value, bank_type):
        return value._left
    return value._stacks if is_a(value, supply_type) else value


cdef inline object place_of(card):
    now = card._now
    return None if now is None else (<dict>now).get("place")


cdef inline double amount_of(value) except? -1:
    """A number of any size, as one that the networks can hold."""
    if -1000000000 < value < 1000000000:
        return value
    return 1e9 if value > 0 else -1e9 if value < 0 else 0


@cython.final
cdef class Face:
    """What is printed on a card or a space."""

    cdef Key name
    cdef int traits, numbers, wants
    cdef Key trait[MOST_FIELDS]  # a field with its value
    cdef Key trait_field[MOST_FIELDS]
    cdef Key trait_value[MOST_FIELDS]
    cdef bint is_text[MOST_FIELDS]
    cdef Key number_field[MOST_FIELDS]
    cdef double number[MOST_FIELDS]
    cdef Key wanted[MOST_FIELDS]  # the names in its lists, such as a recipe's or a price's
    cdef int wanted_count[MOST_FIELDS]
    cdef bint cut
    cdef int times  # in the pile that is being read

    def __init__(self, name, fields):
        traits, numbers, wants = printed.sort_fields(fields)
        self.name, self.cut = word(name), max(map(len, (traits, numbers, wants))) > MOST_FIELDS
        for field, value in traits[:MOST_FIELDS]:
            self.is_text[self.traits] = type(value) is str
            self.trait_field[self.traits] = word(field)
            self.trait_value[self.traits] = (
                word(value) if type(value) is str else mix(NUMBER, <long>amount_of(value))
            )
            self.trait[self.traits] = mix(word(field), self.trait_value[self.traits])
            self.traits += 1
        for field, value in numbers[:MOST_FIELDS]:
            self.number_field[self.numbers], self.number[self.numbers] = (
                word(field), amount_of(value)
            )
            self.numbers += 1
        for wanted, count in wants[:MOST_FIELDS]:
            self.wanted[self.wants], self.wanted_count[self.wants] = (
                word(wanted), <int>amount_of(count)
            )
            self.wants += 1

    cdef inline double* number_of(self, Key field) noexcept:
        cdef int at
        for at in range(self.numbers):
            if self.number_field[at] == field:
                return &self.number[at]
        return NULL

    cdef inline bint has(self, Key trait) noexcept:
        cdef int at
        for at in range(self.traits):
            if self.trait[at] == trait:
                return True
        return False


cdef inline Face face_of(card):
    found = faces.get(type(card))
    if found is None:
        if len(faces) > MOST_KEPT:
            faces.clear()
        shown = card._shown
        found = faces[type(card)] = Face(shown["name"], shown["fields"])
    return <Face>found


@cython.final
cdef class Text:
    """A prompt or an option, with its numbers and names taken out of its pattern."""

    cdef Key whole, pattern, verb
    cdef int words, way
    cdef Key word[MOST_WORDS]
    cdef list numbers, seats, names

    def __init__(self, text, players, cards, ways):
        pattern, self.numbers, self.seats, names = printed.take_apart(text, players, cards)
        self.whole, self.pattern, self.way = word(text), word(pattern), -1
        self.names = [word(name) for name in names]
        for each in pattern.split()[:MOST_WORDS]:
            self.word[self.words] = word(each)
            self.words += 1
            if each in ways:
                self.way = ways[each]
            else:
                self.verb = mix(self.verb, word(each))


@cython.final
cdef class Chart:
    """The plan of a board, by the numbers of its places."""

    cdef bint is_grid, is_track, is_open
    cdef int places, main
    cdef int[:, ::1] spot, toward, door, sides, patterns
    cdef int[::1] rim, link_start, link
    cdef list faces, cells
    cdef unsigned char* hops
    cdef unsigned char* steps  # scratch: from the seat's pieces, then from others', then onward
    cdef int* queue
    cdef Key* codes  # scratch: each place's mark

    def __init__(self, plan):
        self.is_grid, self.is_track = plan.facts["kind"] == "grid", plan.facts["kind"] == "track"
        self.is_open = plan.open
        self.places, self.main, self.cells = len(plan.places), len(plan.main), plan.places
        self.spot, self.toward, self.door, self.sides, self.rim = charts.geometry(plan)
        self.link_start, self.link = charts.links(plan)
        self.patterns = charts.patterns(plan)
        self.faces = [
            Face(each["name"], each["fields"]) if each["kind"] == "space" else None
            for each in plan.drawn
        ]
        self.steps = <unsigned char*>allocated(3 * self.places, 1)
        self.queue = <int*>allocated(self.places + 64, sizeof(int))
        self.codes = <Key*>allocated(self.places, sizeof(Key))
        if not self.is_grid and self.places <= MOST_HOPS:
            self.hops = <unsigned char*>allocated(self.places * self.places, 1)
            self.count_hops()

    def __dealloc__(self):
        PyMem_Free(self.hops)
        PyMem_Free(self.steps)
        PyMem_Free(self.queue)
        PyMem_Free(self.codes)

    cdef void count_hops(self) noexcept:
        cdef int start, done, found, here, at
        cdef unsigned char* row
        memset(self.hops, UNREACHED, self.places * self.places)
        for start in range(self.places):
            row = self.hops + start * self.places
            row[start], self.queue[0], done, found = 0, start, 0, 1
            while done < found:
                here, done = self.queue[done], done + 1
                for at in range(self.link_start[here], self.link_start[here + 1]):
                    if row[self.link[at]] == UNREACHED and row[here] < UNREACHED - 1:
                        row[self.link[at]], self.queue[found] = row[here] + 1, self.link[at]
                        found += 1

    cdef inline int apart(self, int a, int b) noexcept:
        if self.is_grid:  # spots count in half cells
            return (
                (abs(self.spot[a, 0] - self.spot[b, 0])
                 + abs(self.spot[a, 1] - self.spot[b, 1])) // 2
            )
        if self.hops:
            return self.hops[a * self.places + b]
        if not self.is_open:
            return abs(a - b)
        cdef int down = abs(self.spot[a, 0] - self.spot[b, 0])  # each row also gains half a hex
        return down + max(0, abs(self.spot[a, 1] - self.spot[b, 1]) - down) // 2
