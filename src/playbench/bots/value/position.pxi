# A position as features for the value network, and as an exact key for proofs.


cdef class PositionEncoder(Encoder):
    """Reads a position twice: with seats counted from the one that just moved, and as they are.

    The first lets all seats share their lessons. The second sees what belongs to one seat alone,
    such as its side of the board.
    """

    cdef int half  # where the second reading starts

    cdef int position(self, state, int actor, question, bint mid_turn) except -1:
        cdef Features features = self.features
        cdef int tower, mover
        cdef Key root
        if question is not None:
            mover = question.seat
        elif mid_turn:
            mover = actor
        elif state.next_seat is not None:
            mover = state.next_seat
        else:
            mover = 0 if state.current is None else state.seat_after(state.current)
        self.linking, self.bounded = False, True
        features.clear()
        for tower in range(2):
            self.half = features.first = features.count
            root = mix(WHOLE, tower)
            self.begin(state, actor, 0 if tower else actor)
            self.table(root)
            self.flag(mix3(root, TURN, mid_turn), self.relation(mover))
            self.flag(mix(root, SEAT), actor)
            for path, board, chart in self.boards:
                self.patterns(board._marks, chart, path)
            if mid_turn and not tower:
                self.know_names()
                self.earlier_answers()
                if question is None:
                    self.flag(root, CHANCE)
                else:
                    self.prompt(question.prompt, mix(word(question.site.calls), PROMPT))
        self.state = self.players = self.boards = None

    cdef int patterns(self, list marks, Chart chart, Key path) except -1:
        """Each small group of places: what is on it just there, and on its shape anywhere."""
        cdef int at
        cdef int* group
        cdef Key seen
        cdef Key* codes = chart.codes
        if not chart.patterns.shape[0]:
            return 0
        for at in range(chart.main):
            codes[at] = 0 if marks[at] is None else self.coarse(marks[at])
        for each, at, seen in self.standing:
            if each is chart:
                codes[at] += seen
        for at in range(chart.patterns.shape[0]):
            group = &chart.patterns[at, 0]
            seen = (
                codes[group[1]]
                + 31 * (codes[group[2]] + 31 * (codes[group[3]] + 31 * codes[group[4]]))
            )
            if seen:
                self.naming(path + at, seen, 1)
                self.features.write(mix(path - 1 - group[0], seen) & ~1ULL, 0.5)
                self.gap_in(group + 1, chart, mix(path, GAP))

    cdef inline void gap_in(self, int* group, Chart chart, Key path) noexcept:
        """Where one more mark would fill a group with like ones, and what lies around it."""
        cdef int at, gap = -1, there
        cdef Key label = 0, code
        for at in range(4):
            if not (code := chart.codes[group[at]]):
                if gap >= 0:
                    return
                gap = group[at]
            elif label and code != label:
                return
            else:
                label = code
        if gap < 0 or self.counts.add(mix3(path, label, gap), 1) > 1:
            return
        path = mix(path, label)
        self.naming(path, gap, 1)
        if chart.is_grid:
            for at in range(2):
                self.flag(mix3(path, LINE, at), chart.spot[gap, at])
            for at in range(4):
                there = chart.toward[gap, at]
                self.flag(mix3(path, BESIDE, at), there < 0 or chart.codes[there] != 0)


cdef class Unkeyable(Exception):
    """The game holds something whose equality is not known."""


cdef Key exact(value, int depth) except? 0:
    cdef Key total = word(type(value).__name__)
    kind = type(value)
    if kind is str:
        return word(value)
    if value is None or kind is bool or kind is float or is_a(value, enum_type):
        return mix(total, word(repr(value)))
    if kind is int:
        return mix(total, <long>value) if -2147483647 < value < 2147483647 else word(repr(value))
    if is_a(value, player_type):
        return mix(PLAYER, <long>value.seat)
    if kind is place_type:
        return mix(PLACE, <long>value._id)
    if is_a(value, card_type):
        total = mix(word(value._order), 0 if value._pile is None else <long>value._id)
        return total if value._now is None else mix(total, word(repr(marks_of(value))))
    value = contents(value)
    if depth > DEEPEST or kind is secret_type or callable(value):
        raise Unkeyable
    if is_a(value, pile_type):
        value = value._cards
    elif is_a(value, board_type):
        value = value._marks
    elif isinstance(value, dict):  # in order, since the rules may loop over it
        value = value.items()
    elif isinstance(value, (set, frozenset)):
        return mix(total, sum([exact(each, depth + 1) for each in value]) & 0xFFFFFFFFFFFFFFFF)
    elif not isinstance(value, (list, tuple, deque, range)):
        if not hasattr(value, "__dict__") or hasattr(value, "_playbench"):
            raise Unkeyable
        value = value.__dict__.items()
    for each in value:
        total = mix(total, NOTHING if each is None else exact(each, depth + 1))
    return total


cdef Key exact_key(state) except? 0:
    """Equal only for games, between turns, in which all that the rules can read is equal."""
    order = state.turn, state.round, state.played, state.current, state.next_seat, state.direction
    cdef Key total = mix(exact(order, 0), exact((state.out, state.skips, state.phase), 0))
    for holder in (state.game, *state.players):
        for name, value in (<dict>holder.__dict__).items():
            if (
                name != "_playbench" and name != "players"
                and (name != "name" or holder is state.game)
            ):
                total = mix3(total, word(name), exact(value, 0))
    return total
