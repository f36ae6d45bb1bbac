# The state encoder: everything in one seat's view, each thing under the path that leads to it.


cdef class StateEncoder(Observer):
    cdef int begin(self, state, int seat, int origin) except -1:
        """Seats are counted from `origin`."""
        cdef int other
        if state.loose:
            state.adopt()
        self.state, self.players, self.seat, self.origin = state, state.players, seat, origin
        self.seats, self.direction, self.eyes = len(self.players), state.direction, 4 << seat
        self.counts.wipe()
        self.mention_count = self.scalar_count = self.spot_count = self.trail_count = 0
        self.contexts, self.lists, self.boards, self.maps, self.cited = [], [], [], [], []
        self.tops, self.wanting, self.held, self.laid, self.standing = [], [], [], [], []
        memset(self.mate, 0, sizeof(self.mate))
        if "team" in <dict>self.players[seat].__dict__:
            ours = side_of(self.players[seat], "team", self.eyes)
            for other in range(self.seats if ours else 0):
                self.mate[other] = side_of(self.players[other], "team", self.eyes) == ours

    cdef int table(self, Key root) except -1:
        cdef int turn, seat
        cdef double own = 0, best = -1e18, score
        cdef Key path
        state = self.state
        game, out, skips = <dict>state.game.__dict__, <tuple>state.out, <tuple>state.skips
        self.attributes(game, state.variant.not_shown, mix(root, TABLE), COMMON)
        for turn in range(self.seats):
            seat = (self.origin + turn * self.direction + self.seats) % self.seats
            player, path = self.players[seat], mix3(root, PLAYER, turn)
            self.attributes(player.__dict__, NOT_READ, path, seat)
            score = amount_of(player.score)
            if skips and seat in skips:
                self.flag(path, SKIPS)
            if seat == self.seat:
                own = score
            elif out and seat in out:
                self.flag(path, OUT)
            elif self.mate[seat]:
                self.flag(path, MATE)
            else:
                best = max(best, score)
        if best > -1e18:
            self.number(mix(root, LEAD), own - best)
        if type(game.get("round")) is not int:
            self.number(mix(root, ROUND), min(200, <long>state.round))
        if state.phase:
            self.flag(mix(root, PHASE), word(state.phase))

    cdef int attributes(self, dict values, frozenset skip, Key path, int owner) except -1:
        cdef Key key
        self.holder = owner
        for name, value in values.items():
            if name in skip:
                continue
            self.reading, key, kind = name, word(name), type(value)
            self.walk(value, mix(path, key), owner, 0, None)
            if not self.linking:
                continue
            if owner == COMMON or owner == self.seat:
                self.mention(key, mix(path, NAMED), value, True)
            if (kind is int or kind is float) and self.scalar_count < MOST_SCALARS:
                self.scalars[self.scalar_count] = (
                    Scalar(mix(path, key), owner, kind is int, amount_of(value))
                )
                self.scalar_count += 1
            elif owner == COMMON and is_reference(value):
                self.cited.append((mix3(path, key, CITED), value))

    cdef int walk(self, value, Key path, int owner, int depth, record) except -1:
        """`record` is the row of a list that the value is part of, if any."""
        cdef Key key
        cdef bint noted = self.linking and owner != NOBODY
        cdef int seat
        kind = type(value)
        if kind is int:
            self.number(path, amount_of(value))
            if noted:
                self.mention(mix(NUMBER, <long>amount_of(value)), path, None, False)
        elif kind is bool or value is None:
            self.flag(path, NOTHING if value is None else value is True)
        elif kind is str:
            self.flag(path, key := word(value))
            if noted:
                self.mention(key, path, record, False)
        elif is_a(value, pile_type):
            self.pile(value, path, owner)
        elif kind is place_type:
            self.place(value, path, owner, depth, record)
        elif is_a(value, player_type):
            seat = self.seat_of(value)
            self.flag(path, key := mix(PLAYER, self.relation(seat)))
            if self.mate[seat]:
                self.flag(path, MATE)
            if noted:
                self.mention(key, path, record, False)
        elif is_a(value, card_type):
            self.card(value, path, owner, record)
        elif is_a(value, enum_type):
            self.walk(value.name, path, owner, depth, record)
        elif isinstance(value, (int, float)):
            self.number(path, amount_of(value))
        elif kind is secret_type:
            if self.sees(value):
                self.walk(value._value, path, owner, depth, record)
            else:
                self.flag(path, SECRET)
        elif depth >= DEEPEST:
            self.drop(f"more than {DEEPEST} levels deep")
        elif is_a(value, board_type):
            self.board(value, path, owner, depth + 1)
        elif isinstance(value, (list, tuple, deque)):
            self.members(value, path, owner, depth + 1, record, True)
        elif isinstance(value, dict):
            self.entries(value, path, owner, depth + 1, value if depth else None)
        elif isinstance(value, (set, frozenset)):
            members = [each for _, _, each in sorted([(self.label(m), id(m), m) for m in value])]
            self.members(members, path, owner, depth + 1, record, False)
        elif (inside := contents(value)) is not value:
            self.walk(inside, path, owner, depth, record)
        else:
            self.walk(printed.parts_of(value), path, owner, depth + 1, record)

    cdef int members(self, given, Key path, int owner, int depth, record, bint ordered) except -1:
        cdef list members = given if type(given) is list else list(given)
        cdef int count = len(members), at, alike = 0
        if isinstance(given, tuple) and count <= IN_ORDER and not is_uniform(members):
            for at in range(count):  # a record
                self.walk(members[at], mix(path, at), owner, depth, given if depth > 1 else None)
            return 0
        self.number(mix(path, SIZE), count)
        if not count:
            return 0
        if count > MOST_MEMBERS:
            self.drop(f"all but the last {MOST_MEMBERS} of its members")
        first = members[0]
        is_set = is_a(first, player_type) or is_a(first, card_type) or type(first) is place_type
        if owner != NOBODY or is_set or not ordered:
            for at in range(max(0, count - MOST_MEMBERS), count):
                self.walk(members[at], mix(path, ANY), owner, depth, record)
        if not ordered or (is_set and owner == NOBODY):
            return 0
        self.walk(members[count - 1], mix(path, LAST), NOBODY, depth, None)
        if count > IN_ORDER:
            return 0
        for at in range(count if type(first) is not place_type else 0):
            self.walk(members[at], mix(path, at), NOBODY, depth, None)
        if owner == NOBODY:
            return 0
        if depth == 1:
            self.lists.append((path, members))
        if count == self.seats:  # perhaps one for each seat
            self.walk(members[self.origin], mix(path, MINE), NOBODY, depth, None)
        if type(first) is int and count > 2:  # perhaps dice
            for each in members:
                alike = max(alike, members.count(each))
            self.number(mix(path, ALIKE), alike)
            self.number(mix(path, UNSEEN), len({self.label(each) for each in members}))

    cdef int entries(self, entries, Key path, int owner, int depth, record) except -1:
        cdef Key key
        cdef int count = 0, holder
        self.number(mix(path, SIZE), len(entries))
        for name, value in entries.items():
            if type(name) is place_type and not count:
                if owner != NOBODY:
                    self.maps.append((path, name._plan, entries))
                if self.chart_of(name._plan).main > SMALL_BOARD:  # so it is read around places
                    return 0
            if (count := count + 1) > MOST_MEMBERS:
                return self.drop(f"all but the first {MOST_MEMBERS} of its members")
            key, holder = self.label(name), owner
            if owner != NOBODY and is_a(name, player_type):
                holder = self.seat_of(name)
            self.walk(value, mix(path, key), holder, depth, record)
            if self.linking and owner != NOBODY and (record is None or depth < 3):
                self.mention(key, path, value, True)
            if type(name) is int and len(entries) == self.seats and name == self.origin:
                self.walk(value, mix(path, MINE), NOBODY, depth, None)

    cdef void face(self, Face face, Key path, float times) noexcept:
        cdef int at
        self.naming(path, face.name, times)
        for at in range(face.numbers):
            self.numbers(mix(path, face.number_field[at]), face.number[at], times)
        for at in range(face.traits):
            if face.is_text[at]:
                self.features.write(mix(path, face.trait[at]) & ~1ULL, times)

    cdef int card(self, card, Key path, int owner, record) except -1:
        if card._now is not None:
            self.changes(card, path, NOBODY)
        if not self.sees_card(card):
            self.flag(path, BACK)
            return 0
        cdef Face face = face_of(card)
        self.face(face, path, 1)
        if self.linking and owner != NOBODY:
            self.mention(face.name, path, record, False)
            self.on_show([face], path, owner)

    cdef int changes(self, card, Key path, int owner) except -1:
        """A card's changing values and its place, which show even if its face does not."""
        cdef bint known = identifies(card, self.eyes)
        cdef Key what = face_of(card).name if known else BACK
        cdef Chart chart
        cdef dict values = values_of(card, known)
        for name, value in values.items():
            if not is_a(value, card_type):  # which could lead back to this one
                self.walk(value, mix3(path, VALUES, word(name)), NOBODY, DEEPEST - 2, None)
        if (place := place_of(card)) is None:
            return 0
        chart, path = self.chart_of(place._plan), mix(path, STANDING)
        self.number(path, 1)
        self.where(chart, place._id, path)
        if owner == NOBODY:
            return 0
        self.standing.append((chart, place._id, mix(path, what if owner == COMMON else 0)))
        if self.linking:
            self.mention(mix(PLACE, <long>place._id), path, values or None, False)
            self.locate(chart, place._id, path, owner == self.seat, False)

    cdef int on_show(self, list faces, Key path, int owner) except -1:
        """Cards that options may be compared with, or that want other cards."""
        cdef Face top = faces[len(faces) - 1]
        if top.wants:
            self.wanting.append(
                (path, owner >= 0 and owner != self.seat, faces[max(0, len(faces) - 8) :])
            )
        elif owner == COMMON or owner == self.seat:
            self.tops.append((path, top))
            if 1 < len(faces) <= self.seats:  # perhaps a trick
                self.tops.append((mix(path, FIRST), faces[0]))

    cdef int pile(self, pile, Key path, int owner) except -1:
        cdef Face face
        cdef list cards = pile._cards
        self.number(mix(path, SIZE), len(cards))
        if not cards:
            return 0
        if pile._state.changing:
            for card in in_sight_order(pile, self.eyes):
                if card._now is not None:
                    self.changes(card, path, owner)
        cdef list seen = self.visible(pile)
        if not seen:
            return 0
        for face in seen:
            face.times += 1
        for face in seen:
            if face.times:
                self.face(face, path, face.times)
                face.times = 0
                if face.cut:
                    self.drop(f"all but {MOST_FIELDS} of a card's fields")
        if owner == NOBODY:
            return 0
        kind, holder = pile._kind, pile._label.owner
        if kind == "deck":
            seen = seen[len(seen) - 1 :] if self.sees(cards[len(cards) - 1]) else []
        if seen and kind != "hand" and holder is None and len(cards) > 1:
            self.face(seen[len(seen) - 1], mix(path, TOP), 1)
        if not seen or not self.linking:
            return 0
        if holder is None:
            for face in seen:
                self.counts.add(mix(SPENT, face.name), 1)
            self.on_show(seen, path, COMMON)
        elif kind != "deck":
            self.count_cards(seen, holder, kind == "hand")
            if (<Face>seen[len(seen) - 1]).wants:
                self.on_show(seen, path, holder)

    cdef int count_cards(self, list seen, int seat, bint in_hand) except -1:
        cdef Key group = mix(PLAYER, seat) if seat != self.seat else HELD if in_hand else LAID
        cdef Face face
        cdef int at
        cdef bint new
        if seat == self.seat:
            (self.held if in_hand else self.laid).extend(seen)
        for face in seen:
            new = self.counts.add(mix(group, face.name), 1) == 1
            if seat != self.seat:
                self.counts.add(mix(RIVALS, face.name), 1)
            for at in range(face.traits):
                if new:  # a set is of different cards
                    self.counts.add(mix(group, face.trait[at]), 1)
                self.counts.add(mix3(group, WORD, face.trait_value[at]), 1)

    cdef int place(self, place, Key path, int owner, int depth, record) except -1:
        cdef Chart chart = self.chart_of(place._plan)
        cdef int number = place._id
        self.where(chart, number, path)
        if self.linking and owner != NOBODY:
            self.mention(mix(PLACE, number), path, record, False)
            self.locate(chart, number, path, owner == self.seat, depth < 2 and record is None)

    cdef int where(self, Chart chart, int number, Key path) except -1:
        face = chart.faces[number]
        if face is not None:
            self.face(face, path, 1)
            if chart.is_track:
                self.number(mix(path, AHEAD), number)
        elif chart.main <= SMALL_BOARD:
            self.naming(path, mix(PLACE, number), 1)

    cdef int board(self, board, Key path, int owner, int depth) except -1:
        cdef list marks = board._marks
        cdef Chart chart = self.chart_of(board._plan)
        cdef bytearray free = board._free
        cdef char* unmarked = free
        cdef int number, marked = 0
        cdef Key label
        if owner != NOBODY:
            self.boards.append((path, board, chart))
        for number in range(chart.places):
            marked += not unmarked[number]
        self.number(mix(path, MARK), marked)
        if chart.main > SMALL_BOARD:
            return self.drop("the marks that are far from any piece or option")
        for number in range(chart.places):
            if unmarked[number]:
                continue
            mark = marks[number]
            self.flag(mix(path, number), label := self.coarse(mark))
            if is_a(mark, player_type):
                self.flag(mix(path, ANY), label)
            else:
                self.walk(mark, mix(path, ANY), NOBODY, depth, None)
            if self.linking and owner != NOBODY and number < chart.main:
                self.locate(chart, number, mix(path, label), False, False)

    cdef Key coarse(self, mark) except? 0:
        """Whose a mark is, if it is anyone's, and otherwise what it is."""
        if type(mark) is tuple or type(mark) is list:
            for each in mark:
                if is_a(each, player_type):
                    return self.label(each)
        elif not is_a(mark, player_type) and not is_a(mark, card_type) and type(mark) is not str:
            for each in getattr(mark, "__dict__", NO_FIELDS).values():
                if is_a(each, player_type):
                    return self.label(each)
        return self.label(mark)


cdef frozenset NOT_READ = frozenset({"seat", "name"})
cdef dict NO_FIELDS = {}


cdef bint is_uniform(list members) except -1:
    for each in members:
        if (
            type(each) is not type(members[0])
            and not (is_a(each, card_type) and is_a(members[0], card_type))
        ):
            return False
    return True


cdef bint is_reference(value) except -1:
    """Whether something on the table is like an option, such as the last bid or a chosen team."""
    if type(value) is list and 0 < len(value) <= 8:
        return is_a(value[0], player_type)
    return (
        (type(value) is tuple and 0 < len(value) <= 4)
        or is_a(value, player_type) or type(value) is str
    )
