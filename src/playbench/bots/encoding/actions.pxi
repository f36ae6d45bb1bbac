# The action encoder: each option, linked to whatever the view says about its parts.

cdef enum:
    FEW = 12  # options, each of which is worth a closer look
    MOST_TERMS = 8
    MOST_LINKS = 12  # mentions of one thing
    MOST_GAPS = 8
    LARGE = 4  # smaller numbers are learnt well enough one by one


cdef class ActionEncoder(PlaceEncoder):
    cdef dict texts, ways
    cdef tuple names, card_names
    cdef bint closely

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
            self.flag(
                mix3(path, FROM, word(label.name)),
                0 if holder is None else 1 + self.relation(holder)
            )
            if holder == self.seat and kind != "deck":
                lies = HELD if kind == "hand" else LAID
            if pile._state.changing and not is_closed_hand(pile, self.eyes):
                self.changes(card, path, NOBODY)
                if (place := place_of(card)) is not None:
                    self.relate_place(self.chart_of(place._plan), place._id, path, self.closely)
                elif kind == "outward":  # the oldest card is often the one to let go
                    self.number(mix(path, INDEX), (<list>pile._cards).index(card))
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
                    self.shortfall(
                        amount_of(member), self.label(members[other]), mix3(path, at, other)
                    )
                elif is_a(member, player_type) and not is_a(members[other], card_type):
                    holder = mix(PLAYER, self.seat_of(member))
                    known = self.counts.get(mix3(holder, WORD, self.label(members[other])))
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
                self.flag(
                    mix(path, chart.spot[b, 0] - chart.spot[a, 0]),
                    chart.spot[b, 1] - chart.spot[a, 1]
                )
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
        if is_a(value, pile_type) or isinstance(value, (list, tuple, dict, set, supply_type)):
            self.number(mix(path, SIZE), len(value))
        elif not is_a(value, board_type):
            self.walk(value, path, NOBODY, DEEPEST - 2, None)

    cdef bint stock(self, Key name, double* found) except -1:
        """The number that the seat, or else the table, keeps under this name."""
        cdef int at = self.counts.get(mix(LINK, name))
        while at:  # from the last that was read, and the table is read before the players
            if self.mentions[at].is_key and self.mentions[at].owner in (self.seat, COMMON):
                if (
                    self.mentions[at].context >= 0
                    and type(value := self.contexts[self.mentions[at].context]) is int
                ):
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
                    self.number(
                        mix3(path, GAP, self.scalars[at].path), self.scalars[at].value - number
                    )

    cdef int as_index(self, number, Key path, bint alone) except -1:
        """A number may be a position in a list, from 0 or from 1."""
        cdef Key name
        cdef int shift
        if not 0 <= number <= IN_ORDER or not (alone or self.closely):
            return 0
        for name, members in self.lists[:4]:
            for shift in range(2):
                if 0 <= number - shift < len(members):
                    self.walk(
                        members[number - shift], mix3(mix(path, INDEX), name, shift),
                        NOBODY, DEEPEST - 3, None
                    )
