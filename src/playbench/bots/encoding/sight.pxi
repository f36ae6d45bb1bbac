# What one seat may know, and how it is written down as features.
#
# Encoders read the game directly, because building a view costs more than the whole decision.
# Only `sees` and `visible` look at what is hidden, and the tests hold them to what a view shows.

from playbench.engine.inspect import identifies, is_closed_hand, side_of
from playbench.engine.observation.masking import in_sight_order

cdef enum:
    NOBODY = -2  # in place of an owner, where a thing is read a second time or only referred to
    COMMON = -1
    DEEPEST = 8
    MOST_MEMBERS = 200  # of one list or dict
    IN_ORDER = 16  # in a list this short, every position matters
    SMALL_BOARD = 100
    MOST_MENTIONS = 2048
    MOST_SCALARS = 48
    MOST_SPOTS = 192
    MOST_TRAILS = 16
    MOST_SEATS = 20

# Somewhere that the view refers to a number, a word, a card, a player or a place.
cdef struct Mention:
    Key path
    int count
    int context  # the value under it, or the record around it, in `contexts`; or -1
    bint is_key
    int owner
    int next

cdef struct Scalar:
    Key path
    int owner
    bint whole
    double value

# Something that stands on a board. Those that were read under one path share a trail.
cdef struct Spot:
    PyObject* chart
    int place
    int trail
    bint mine
    bint piece  # a place that something holds, as opposed to a mark


cdef class Observer:
    cdef readonly Features features
    cdef readonly set dropped  # what it could not read in full, and why
    cdef object state, reading
    cdef list players, contexts, lists, boards, maps, cited, tops, wanting, held, laid, seen_faces
    cdef list standing  # each piece on a board: its chart, its place, and whose or what it is
    cdef int seat, seats, origin, direction, holder
    cdef long eyes
    cdef dict charts
    cdef bint linking, bounded
    cdef bint mate[MOST_SEATS]
    cdef Counts counts
    cdef Mention mentions[MOST_MENTIONS]
    cdef Scalar scalars[MOST_SCALARS]
    cdef Spot spots[MOST_SPOTS]
    cdef Key trails[MOST_TRAILS]
    cdef int mention_count, scalar_count, spot_count, trail_count

    def __init__(self, Features features):
        self.features, self.dropped, self.counts = features, set(), Counts()
        self.charts = {}

    cdef inline Chart chart_of(self, plan):
        found = self.charts.get(plan)
        if found is None:
            if len(self.charts) > 200:
                self.charts.clear()
            found = self.charts[plan] = Chart(plan)
        return <Chart>found

    # Writing features

    cdef inline void flag(self, Key path, Key value) noexcept:
        self.features.write(mix(path, value) & ~1ULL, 1)

    cdef inline void naming(self, Key path, Key value, float times) noexcept:
        self.features.write(mix(path, value) | 1, times)

    cdef inline void amount(self, Key path, double value) noexcept:
        if self.bounded:  # for a network that does not standardise its inputs
            value = log1p(value) if value > 0 else -log1p(-value)
        if value:
            self.features.write(path & ~1ULL, value)

    cdef void numbers(self, Key path, double value, float times) noexcept:
        """A number as an amount, and as one of a few bands, so that both trends and cases show."""
        cdef double size
        self.amount(path, value * times)
        if fabs(value) <= COUNTED and value == <long>value:
            self.features.write(mix3(path, EXACT, <long>value) & ~1ULL, times)
        else:
            size = log2(fabs(value))
            size = floor(2 * size if size > 3 else max(-1, size))
            self.features.write(mix3(path, BAND + (value < 0), <long>size) & ~1ULL, times)
        if self.bounded and fabs(value) > 3:
            self.flag(mix(path, COARSE), <long>floor(value / 3))

    cdef inline void number(self, Key path, double value) noexcept:
        self.numbers(path, value, 1)

    cdef int drop(self, why) except -1:
        self.dropped.add((self.reading, why))

    # What the seat may know

    cdef inline bint sees(self, thing) except -1:
        return <long>thing._seen & self.eyes != 0

    cdef inline bint sees_card(self, card) except -1:
        return card._pile is None or self.sees(card)

    cdef list visible(self, pile):
        """The faces that the seat sees or remembers in a pile. Another's hand has no order."""
        if <long>pile._open & self.eyes:
            return [face_of(card) for card in <list>pile._cards]
        if not pile._told:
            return []
        cards = in_sight_order(pile, self.eyes)
        return [face_of(card) for card in <list>cards if self.sees(card)]

    cdef inline int relation(self, int seat) noexcept:
        """How many turns after the seat's own this seat comes."""
        return ((seat - self.origin) * self.direction + self.seats) % self.seats

    cdef inline int seat_of(self, player) except -1:
        cdef int seat
        for seat in range(self.seats):
            if self.players[seat] is player:
                return seat
        return player.seat  # of an earlier copy of the game

    cdef Key label(self, value) except? 0:
        """A mark, a key or an option as one key. Equal things get the same wherever they are."""
        cdef Key total = WHOLE
        kind = type(value)
        if kind is str:
            return word(value)
        if value is None:
            return NOTHING
        if is_a(value, player_type):
            return mix(PLAYER, self.relation(self.seat_of(value)))
        if kind is place_type:
            return mix(PLACE, <long>value._id)
        if is_a(value, enum_type):
            return word(value.name)
        if isinstance(value, (int, float)):
            return mix(NUMBER, <long>amount_of(value))
        if is_a(value, card_type):
            return face_of(value).name if self.sees_card(value) else BACK
        if kind is secret_type:
            return self.label(value._value) if self.sees(value) else SECRET
        if is_a(value, pile_type):
            cards = <list>value._cards
            return self.label(cards[len(cards) - 1]) if cards and value._kind != "hand" else NOTHING
        if isinstance(value, (tuple, list)):
            for each in value[:4]:
                total = mix(total, SIZE if isinstance(each, list) else self.label(each))
        return total

    # Noting where things are referred to

    cdef int mention(self, Key what, Key path, context, bint is_key) except -1:
        cdef int* head = self.counts.cell(mix(LINK, what))
        cdef int at = head[0]
        while at and context is None:
            if self.mentions[at].path == path and self.mentions[at].context < 0:
                self.mentions[at].count += 1
                return 0
            at = self.mentions[at].next
        if self.mention_count + 1 == MOST_MENTIONS:
            return 0
        self.mention_count = at = self.mention_count + 1
        self.mentions[at] = Mention(path, 1, -1, is_key, self.holder, head[0])
        head[0] = at
        if context is not None:
            self.mentions[at].context = len(self.contexts)
            self.contexts.append(context)
        return 0

    cdef void locate(self, Chart chart, int place, Key path, bint mine, bint piece) noexcept:
        cdef int trail = 0
        while trail < self.trail_count and self.trails[trail] != path:
            trail += 1
        if trail < MOST_TRAILS and self.spot_count < MOST_SPOTS:
            self.trails[trail], self.trail_count = path, max(self.trail_count, trail + 1)
            self.spots[self.spot_count] = Spot(<PyObject*>chart, place, trail, mine, piece)
            self.spot_count += 1
