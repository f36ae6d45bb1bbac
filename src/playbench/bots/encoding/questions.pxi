# A whole question: the state, the prompt, what led up to it, and each option.


cdef class Encoder(ActionEncoder):
    """Reads a question as one group of features for the state, and one for each kind of option.

    Options that look alike are one kind. `copies` and `ways` come from the survey of the game.
    """

    cdef int* starts
    cdef int* kind_of
    cdef int kinds, options, capacity
    cdef Key table_key  # equal if nothing has changed but the earlier answers

    def __init__(self, Features features, copies, ways):
        StateEncoder.__init__(self, features)
        self.texts, self.names, self.ways, self.card_names = {}, (), dict(ways), tuple(copies)
        uneven = len(set(copies.values())) > 1
        self.copies = {word(name): count for name, count in copies.items() if uneven}

    def __dealloc__(self):
        PyMem_Free(self.starts)
        PyMem_Free(self.kind_of)

    def describe(self, question):
        """The features of the state and of each option, by key. Only tests need them so."""
        self.read(question, question.options)
        keys, data = self.features.keys().tolist(), self.features.data
        groups = [
            {
                keys[data[at].id]: data[at].x
                for at in range(self.starts[group], self.starts[group + 1])
            }
            for group in range(self.kinds + 1)
        ]
        return groups[0], [groups[1 + self.kind_of[at]] for at in range(self.options)]

    cdef int read(self, question, list options) except -1:
        cdef Features features = self.features
        cdef Key site = word(question.site.calls), path
        cdef int seat = question.seat, count = len(options), at
        if count + 2 > self.capacity:
            self.starts = <int*>enlarged(self.starts, 2 * (count + 2) * sizeof(int))
            self.kind_of = <int*>enlarged(self.kind_of, 2 * (count + 2) * sizeof(int))
            self.capacity = 2 * (count + 2)
        self.linking, self.bounded, self.closely = True, False, False
        features.clear()
        features.write(STATE_BIAS, 1)
        self.begin(question.state, seat, seat)
        self.know_names()
        self.anchor()
        self.table(0)
        self.holdings()
        self.pieces()
        self.contrasts()
        self.asked(question, site)
        self.table_key = features.group_key()
        self.earlier_answers()
        for path, value in self.cited:
            for each in value if type(value) is list else (value,):
                self.option(each, path, False)
        self.starts[0], self.starts[1], self.kinds, self.options = 0, features.count, 0, count
        self.closely, path = len(question.options) <= FEW, mix(site, OPTION)
        for at in range(count):
            self.kind_of[at] = self.kind(question, options[at], path)
        self.state = self.players = self.contexts = self.boards = None

    cdef int kind(self, question, option, Key path) except -1:
        cdef Features features = self.features
        cdef int* known = NULL
        cdef Chart chart
        cdef int number
        if type(option) is place_type and not self.closely:
            chart, number = self.chart_of(option._plan), option._id
            if chart.is_grid and chart.main > SMALL_BOARD and chart.sides[number, 0] >= 0:
                known = self.counts.cell(mix(EDGE, self.edge_code(chart, number)))
                if known[0]:
                    return known[0] - 1
        features.first = features.count
        features.write(OPTION_BIAS, 1)
        self.flag(path, OPTION)
        if known != NULL:
            self.relate_place(chart, number, path, False)
        else:
            self.option(option, path, True)
            self.beside_others(question, option, path)
            known = self.counts.cell(features.group_key())
            if known[0]:
                features.count = features.first
                return known[0] - 1
        self.kinds = known[0] = self.kinds + 1
        self.starts[self.kinds + 1] = features.count
        return self.kinds - 1

    cdef int beside_others(self, question, option, Key path) except -1:
        cdef list every = question.options
        cdef int at
        if type(option) is int and type(last := every[len(every) - 1]) is int:
            self.number(mix(path, SHORT), amount_of(last - option))
        if option is every[0] and (terms := question.terms):  # which say what accepting would do
            for at, term in enumerate(terms[:MOST_TERMS]):
                self.term(term, mix3(path, TERM, at))

    cdef int term(self, term, Key path) except -1:
        """Part of an offer. The view does not say where its cards lie, so neither does this."""
        if is_a(term, card_type) and self.sees_card(term):
            self.relate_face(face_of(term), path, 0)
        elif isinstance(term, (list, tuple)):
            for each in term[:MOST_TERMS]:
                self.term(each, path)
        elif type(term) is str:
            self.option(term, path, False)
        else:
            self.walk(term, path, NOBODY, 1, None)

    # The question, and what led up to it

    cdef int asked(self, question, Key site) except -1:
        whose = self.state.whose
        self.flag(site, TABLE)
        self.prompt(question.prompt, mix(site, PROMPT))
        if whose is not None and whose != self.seat:
            self.flag(TURN, self.relation(whose))
        # Seats that bid together must bid alike, or a report would find an advantage in a habit.
        if question.seconds or (question.kind != "sealed" and whose is not None):
            self.flag(SEAT, self.seat)
        if picked := question.picked:
            self.number(mix(site, PICKED), len(picked))
            for each in picked[max(0, len(picked) - MOST_TERMS) :]:
                self.option(each, mix(site, PICKED), False)

    cdef int prompt(self, prompt, Key path) except -1:
        """A prompt often carries the rules' local variables, as in "You rolled 4. Keep it?"."""
        cdef Text text = self.text(prompt)
        self.naming(path, text.pattern, 1)
        self.parts_of(text, path)
        for at, number in enumerate(text.numbers):
            self.mention(mix(NUMBER, <long>amount_of(number)), mix(path, at), None, False)

    cdef int anchor(self) except -1:
        """A place that the seat chose earlier in this turn is likely the piece that it moves."""
        cdef tuple recent = self.state.recent
        if recent:
            turn, seat, _, _, answer = recent[len(recent) - 1]
            if type(answer) is place_type and seat == self.seat and turn == self.state.turn:
                chart = self.chart_of(answer._plan)
                if chart.main <= SMALL_BOARD and <int>answer._id < chart.main:
                    self.locate(chart, answer._id, RECENT, True, True)

    cdef int earlier_answers(self) except -1:
        """The latest of each seat. Others see an answer without its question, or not at all."""
        cdef tuple recent = self.state.recent
        cdef int at, seat, nth
        cdef Key path
        now = self.state.turn
        for at in range(len(recent) - 1, -1, -1):
            turn, seat, site, kind, answer = <tuple>recent[at]
            nth = self.counts.add(mix(RECENT, seat), 1)
            if seat == self.seat and turn == now:
                path = mix(RECENT, word(site.calls))
                self.answer(answer, path, nth == 1)
            elif nth == 1 and self.linking and (kind != "secret" or seat == self.seat):
                self.answer(answer, path := mix(RECENT, self.relation(seat)), False)
            else:
                continue
            if self.linking and not is_a(answer, card_type) and type(answer) is not tuple:
                self.mention(self.label(answer), path, None, False)

    cdef int answer(self, answer, Key path, bint closely) except -1:
        cdef int at
        if type(answer) is tuple:
            for at in range(min(MOST_TERMS, len(answer))):
                self.answer(answer[at], mix(path, at), closely)
        elif is_a(answer, card_type):  # where it went, the table shows
            self.naming(path, BACK, 1)
        elif closely:
            self.walk(answer, path, NOBODY, 1, None)
        elif type(answer) is not place_type or self.chart_of(answer._plan).main <= SMALL_BOARD:
            self.naming(
                path, self.text(answer).pattern if type(answer) is str else self.label(answer), 1
            )

    cdef void contrasts(self) noexcept:
        """One side's number often meets another's, as attack meets armour, or a bat a ball."""
        cdef int one, other, mine = 0, theirs
        cdef Scalar a, b
        for one in range(self.scalar_count):
            a = self.scalars[one]
            if a.owner == COMMON and not a.whole:  # each seat has its own end of the court
                self.number(mix3(a.path, SEAT, self.seat), a.value)
            if a.owner != self.seat or (a.whole and a.value < LARGE) or (mine := mine + 1) > 3:
                continue
            theirs = 0
            for other in range(self.scalar_count):
                b = self.scalars[other]
                if a.whole:
                    if (
                        self.seats == 2 and b.owner == 1 - self.seat and b.whole
                        and b.value >= LARGE and (theirs := theirs + 1) <= 3
                    ):
                        self.number(
                            mix3(CONTEST, a.path, b.path), clamp(<long>(a.value - b.value), COUNTED)
                        )
                elif b.owner == COMMON and not b.whole and (theirs := theirs + 1) <= 6:
                    self.number(mix3(CONTEST, a.path, b.path), b.value - a.value)
