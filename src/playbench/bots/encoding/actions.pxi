# The action encoder: each option, linked to whatever the view says about its parts.

cdef enum:
    FEW = 12  # options, each of which is worth a closer look
    MOST_TERMS = 8
    MOST_LINKS = 12  # mentions of one thing
    MOST_GAPS = 8
    LARGE = 4  # smaller numbers are learnt well enough one by one


cdef class Encoder(PlaceEncoder):
    """Reads a question as one group of features for the state, and one for each kind of option.

    Options that look alike are one kind. `copies` and `ways` come from the survey of the game.
    """

    cdef dict texts, ways
    cdef tuple names, card_names
    cdef int* starts
    cdef int* kind_of
    cdef int kinds, options, capacity
    cdef bint closely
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
            {keys[data[at].id]: data[at].x for at in range(self.starts[group], self.starts[group + 1])}
            for group in range(self.kinds + 1)
        ]
        return groups[0], [groups[1 + self.kind_of[at]] for at in range(self.options)]

    cdef int know_names(self) except -1:
        """Names differ from table to table, and a text may hold them."""
        names = tuple([player.name for player in self.players])
        if names != self.names or len(self.texts) > MOST_KEPT:
            self.names, self.texts = names, {}

    cdef inline Text text(self, text):
        found = self.texts.get(text)
        if found is None:
            found = self.texts[text] = Text(text, self.names, self.card_names, self.ways)
        return <Text>found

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

    cdef int parts_of(self, Text text, Key path) except -1:
        cdef int at
        for at in range(len(text.numbers)):
            self.number(mix3(path, NUMBER, at), text.numbers[at])
            if self.linking and not at:
                self.gaps(text.numbers[0], mix(path, NUMBER))
        for at in range(len(text.seats)):
            self.player(self.players[text.seats[at]], mix3(path, PLAYER, at))
        for at in range(len(text.names)):
            self.flag(mix3(path, NAMED, at), text.names[at])
            self.relate_name(text.names[at], mix3(path, NAMED, at), 0)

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
            self.naming(path, self.text(answer).pattern if type(answer) is str else self.label(answer), 1)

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
                    if self.seats == 2 and b.owner == 1 - self.seat and b.whole and b.value >= LARGE and (theirs := theirs + 1) <= 3:
                        self.number(mix3(CONTEST, a.path, b.path), clamp(<long>(a.value - b.value), COUNTED))
                elif b.owner == COMMON and not b.whole and (theirs := theirs + 1) <= 6:
                    self.number(mix3(CONTEST, a.path, b.path), b.value - a.value)

    # Options

    cdef int option(self, option, Key path, bint alone) except -1:
        kind = type(option)
        if kind is str:
            self.saying(self.text(option), path)
        elif is_a(option, card_type):
            self.offered_card(option, path)
        elif kind is place_type:
            self.relate_place(self.chart_of(option._plan), option._id, path, self.closely)
            self.links(mix(PLACE, <long>option._id), path)
        elif kind is int:
            self.number(path, amount_of(option))
            self.links(self.label(option), path)
            self.relate_trait(self.label(option), path)
            if alone:
                self.gaps(amount_of(option), path)
            self.as_index(option, path, alone)
        elif isinstance(option, tuple):
            self.compound(option, path)
        elif is_a(option, player_type):
            self.player(option, path)
        elif is_a(option, enum_type):
            self.saying(self.text(option.name), path)
        else:
            self.walk(option, path, NOBODY, DEEPEST - 2, None)

    cdef int saying(self, Text text, Key path) except -1:
        cdef int at
        self.flag(path, text.pattern)
        for at in range(text.words if text.words > 1 else 0):
            self.naming(mix(path, WORD), text.word[at], 1)
            self.links(text.word[at], mix(path, WORD))
        self.parts_of(text, path)
        self.links(text.whole, path)
        self.relate_trait(text.whole, path)
        if text.way >= 0:
            self.relate_way(text.way, mix3(path, WAY, text.verb))

    cdef int offered_card(self, card, Key path) except -1:
        cdef Key lies = 0
        cdef Face face
        cdef int at
        cdef double stock
        pile = card._pile
        if pile is not None:
            label, kind = pile._label, pile._kind
            holder = label.owner
            self.flag(mix3(path, FROM, word(label.name)), 0 if holder is None else 1 + self.relation(holder))
            if holder == self.seat and kind != "deck":
                lies = HELD if kind == "hand" else LAID
            if not (<long>pile._open & self.eyes or identifies(card, self.eyes)):
                self.flag(mix(path, BACK), word(card._back.name))
                return 0
        face = face_of(card)
        self.relate_face(face, path, lies)
        self.links(face.name, path)
        for at in range(face.traits):
            if face.is_text[at]:  # such as a suit that is trumps
                self.links(face.trait_value[at], mix(path, face.trait_field[at]))
        for at in range(face.numbers):  # such as a cost in a good that the seat has
            if face.number[at] and self.stock(face.number_field[at], &stock):
                self.number(mix3(path, GAP, face.number_field[at]), stock - face.number[at])

    cdef int player(self, player, Key path) except -1:
        cdef int seat = self.seat_of(player)
        cdef double best = -1e18
        cdef Key key = mix(PLAYER, self.relation(seat))
        player = self.players[seat]
        self.flag(path, key)
        if self.mate[seat]:
            self.flag(path, MATE)
        for other in self.players:
            best = max(best, amount_of(other.score))
        self.number(mix(path, BEHIND), best - amount_of(player.score))
        for name, value in (<dict>player.__dict__).items():
            if is_a(value, pile_type):
                self.number(mix3(path, word(name), SIZE), len(value._cards))
            elif name not in NOT_READ:
                self.glimpse(value, mix(path, word(name)))
        self.links(key, path)

    cdef int compound(self, members, Key path) except -1:
        """A tuple: each member, and each number beside how much there is of each other member."""
        cdef int count = min(len(members), MOST_TERMS), at, other, simple = 0, known
        cdef double stock
        for at in range(count):
            member = members[at]
            self.option(member, mix(path, at), False)
            simple += type(member) is int or type(member) is str
            for other in range(count if count <= 4 else 0):
                if other == at:
                    continue
                if type(member) is int:
                    self.shortfall(amount_of(member), self.label(members[other]), mix3(path, at, other))
                elif is_a(member, player_type) and not is_a(members[other], card_type):
                    known = self.counts.get(mix3(mix(PLAYER, self.seat_of(member)), WORD, self.label(members[other])))
                    self.number(mix3(path, at, other), known)
                elif other > at:
                    self.pair(member, members[other], mix3(path, at, other))
        if simple == len(members):
            self.naming(mix(path, WHOLE), self.label(members), 1)

    cdef int pair(self, one, other, Key path) except -1:
        cdef Chart chart
        cdef int a, b
        if type(one) is place_type and type(other) is place_type and one._plan is other._plan:
            chart, a, b = self.chart_of(one._plan), one._id, other._id
            self.number(path, chart.apart(a, b))
            if chart.is_grid:
                self.flag(mix(path, chart.spot[b, 0] - chart.spot[a, 0]), chart.spot[b, 1] - chart.spot[a, 1])
        elif is_a(one, card_type) and is_a(other, card_type):
            if identifies(one, self.eyes) and identifies(other, self.eyes):
                self.against(face_of(one), face_of(other), path)

    # Links

    cdef int links(self, Key what, Key path) except -1:
        """Each place where the view refers to this, and what it says there."""
        cdef int at = self.counts.get(mix(LINK, what)), told = 0
        cdef Mention mention
        cdef Key there
        while at and told < MOST_LINKS:
            mention = self.mentions[at]
            there, at, told = mix3(path, LINK, mention.path), mention.next, told + 1
            if mention.context < 0:
                self.number(there, mention.count)
            elif mention.is_key:
                self.glimpse(self.contexts[mention.context], there)
            else:
                self.record(self.contexts[mention.context], there)

    cdef int record(self, record, Key path) except -1:
        cdef Key whole = WHOLE
        cdef int at = 0
        self.flag(path, ANY)
        for value in record.values() if isinstance(record, dict) else record:
            self.glimpse(value, mix(path, at := at + 1))
            if type(value) is int or type(value) is bool:
                whole = mix(whole, clamp(<long>amount_of(value), COUNTED))
            elif type(value) is list:
                whole = mix3(whole, len(value), self.players[self.seat] in value)
        self.flag(path, whole)

    cdef int glimpse(self, value, Key path) except -1:
        """A value without its insides."""
        if is_a(value, pile_type) or isinstance(value, (list, tuple, dict, set)):
            self.number(mix(path, SIZE), len(value))
        elif not is_a(value, board_type):
            self.walk(value, path, NOBODY, DEEPEST - 2, None)

    cdef bint stock(self, Key name, double* found) except -1:
        """The number that the seat, or else the table, keeps under this name."""
        cdef int at = self.counts.get(mix(LINK, name))
        while at:  # from the last that was read, and the table is read before the players
            if self.mentions[at].is_key and self.mentions[at].owner in (self.seat, COMMON):
                if self.mentions[at].context >= 0 and type(value := self.contexts[self.mentions[at].context]) is int:
                    found[0] = amount_of(value)
                    return True
            at = self.mentions[at].next
        return False

    cdef int shortfall(self, double number, Key what, Key path) except -1:
        cdef int at = self.counts.get(mix(LINK, what)), told = 0
        cdef Mention mention
        while at and told < MOST_LINKS:
            mention = self.mentions[at]
            at, told = mention.next, told + 1
            if mention.context < 0:
                self.number(mix3(path, GAP, mention.path), number - mention.count)
            elif mention.is_key and type(value := self.contexts[mention.context]) is int:
                self.number(mix3(path, GAP, mention.path), number - amount_of(value))

    cdef void gaps(self, double number, Key path) noexcept:
        """A number beside the seat's own and the table's, as a bid is beside a purse."""
        cdef int at, told = 0
        for at in range(self.scalar_count):
            if self.scalars[at].owner == self.seat or self.scalars[at].owner == COMMON:
                if self.scalars[at].value and (told := told + 1) <= MOST_GAPS:
                    self.number(mix3(path, GAP, self.scalars[at].path), self.scalars[at].value - number)

    cdef int as_index(self, number, Key path, bint alone) except -1:
        """A number may be a position in a list, from 0 or from 1."""
        cdef Key name
        cdef int shift
        if not 0 <= number <= IN_ORDER or not (alone or self.closely):
            return 0
        for name, members in self.lists[:4]:
            for shift in range(2):
                if 0 <= number - shift < len(members):
                    self.walk(members[number - shift], mix3(mix(path, INDEX), name, shift), NOBODY, DEEPEST - 3, None)
