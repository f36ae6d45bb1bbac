# How a card relates to the others in sight: its matches, its rank, and the lists that want it.

cdef enum:
    MOST_TOPS = 6
    MOST_OWN = 40


cdef class CardEncoder(StateEncoder):
    cdef dict copies  # of each card in a practice game, by the key of its name

    cdef void total(self, Key path, double value) noexcept:
        """A sum of card values, where hitting an exact number is often the point."""
        self.amount(path, value)
        self.flag(path, <long>value)
        self.flag(mix(path, COARSE), <long>floor(value / 4))

    cdef int lacks(self, Face face, bint even_in_hand) noexcept:
        """How much of a card's list the seat has not laid out."""
        cdef int at, short, found = 0
        for at in range(face.wants):
            short = face.wanted_count[at] - self.counts.get(mix(LAID, face.wanted[at]))
            if even_in_hand:
                short -= self.counts.get(mix(HELD, face.wanted[at]))
            found += max(0, short)
        return found

    cdef int holdings(self) except -1:
        """The seat's largest sets, and how near each list is to being met."""
        cdef Face face
        cdef Key group, path
        cdef int at, size, nearest
        cdef int* largest
        for group, cards in ((HELD, self.held), (LAID, self.laid)):
            for face in <list>cards:
                for at in range(face.traits):
                    size = self.counts.get(mix(group, face.trait[at]))
                    largest = self.counts.cell(mix3(group, ALIKE, face.trait_field[at]))
                    largest[0] = max(largest[0], size)
                for at in range(face.numbers):
                    self.counts.add(
                        mix3(group, SUM, face.number_field[at]), clamp(<long>face.number[at], 10000)
                    )
            for face in <list>cards:
                for at in range(face.traits):
                    path = mix3(group, ALIKE, face.trait_field[at])
                    if self.counts.add(mix(path, FIRST), 1) == 1:
                        self.number(path, self.counts.get(path))
                for at in range(face.numbers):
                    path = mix3(group, SUM, face.number_field[at])
                    if self.counts.add(mix(path, FIRST), 1) == 1:
                        self.total(path, self.counts.get(path))
        for path, theirs, wanting in self.wanting:
            if not theirs:
                nearest = 99
                for face in <list>wanting:
                    nearest = min(nearest, size := self.lacks(face, False))
                    self.number(mix(path, LACKS), size)
                    self.number(mix(path, MISSING), self.lacks(face, True))
                self.number(mix(path, NEAREST), nearest)

    cdef int relate_face(self, Face face, Key path, Key lies) except -1:
        """A card as an option. It `lies` among the seat's HELD or LAID cards, or neither."""
        cdef int at, owned
        cdef Key pile
        self.face(face, path, 1)
        if copies := self.copies.get(face.name):
            owned = self.counts.get(mix(HELD, face.name)) + self.counts.get(mix(LAID, face.name))
            owned += self.counts.get(mix(RIVALS, face.name))
            self.number(mix(path, UNOWNED), <int>copies - owned)
            self.number(
                mix(path, UNSEEN), <int>copies - owned - self.counts.get(mix(SPENT, face.name))
            )
        self.among(face, path, self.held, HELD, lies == HELD)
        self.among(face, path, self.laid, LAID, lies == LAID)
        for at in range(min(MOST_TOPS, len(self.tops))):
            pile, top = self.tops[at]
            self.against(face, top, mix(path, pile))
        if face.wants:
            self.number(mix(path, LACKS), self.lacks(face, False))
            self.number(mix(path, MISSING), self.lacks(face, True))
            self.rivalled(face, mix(path, REPLACES))
        self.relate_name(face.name, path, lies)

    cdef int among(self, Face face, Key path, list cards, Key group, bint is_there) except -1:
        cdef int at, count, lower, higher
        cdef double* theirs
        cdef Key field
        cdef Face other
        if not cards:
            return 0
        path = mix(path, group)
        for at in range(face.traits):
            if count := self.counts.get(mix(group, face.trait[at])):
                self.number(mix(path, face.trait_field[at]), count)
        for at in range(face.numbers):
            field = face.number_field[at]
            if not face.number[at]:
                continue
            count = self.counts.get(mix3(group, SUM, field))
            self.total(
                mix3(path, SUM, field), count + (-face.number[at] if is_there else face.number[at])
            )
            if is_there and len(cards) <= MOST_OWN:
                lower = higher = 0
                for other in cards:
                    if theirs := other.number_of(field):
                        lower += theirs[0] < face.number[at]
                        higher += theirs[0] > face.number[at]
                self.number(mix3(path, LOWER, field), lower)
                self.number(mix3(path, HIGHER, field), higher)

    cdef void against(self, Face face, Face top, Key path) noexcept:
        """Beside a card on the table: what matches, and which is higher where something does."""
        cdef int at
        cdef double* theirs
        cdef double gap
        cdef Key shared = 0, field
        if face.name == top.name:
            self.flag(path, TWIN)
        for at in range(face.traits):
            if face.is_text[at] and top.has(face.trait[at]):
                self.flag(mix(path, SAME), face.trait_field[at])
                shared += face.trait_field[at]
        for at in range(face.numbers):
            if (theirs := top.number_of(face.number_field[at])) and (theirs[0] or face.number[at]):
                gap, field = face.number[at] - theirs[0], mix(path, face.number_field[at])
                self.flag(field, clamp(<long>gap, 3))
                self.amount(mix(field, ABOVE if gap > 0 else BELOW), fabs(gap))
                if shared:
                    self.flag(mix(field, shared), gap > 0)

    cdef int rivalled(self, Face face, Key path) except -1:
        """How its list compares with those of like cards that the seat has laid already."""
        cdef Face other
        cdef int at, better
        for other in self.laid:
            if other is not face and other.wants:
                better = self.lacks(other, False) - self.lacks(face, False)
                for at in range(face.traits):
                    if other.has(face.trait[at]):
                        self.number(mix(path, face.trait_field[at]), better)

    cdef int relate_name(self, Key name, Key path, Key lies) except -1:
        """Who has cards of this name, and who wants them. A card is not its own copy."""
        cdef int laid = self.counts.get(mix(LAID, name)) - (lies == LAID)
        cdef int held = self.counts.get(mix(HELD, name)) - (lies == HELD)
        cdef int theirs = self.counts.get(mix(RIVALS, name)), asked, nearest, at
        cdef Face face
        cdef Key pile
        if held:
            self.number(mix3(path, COPIES, HELD), held)
        if laid:
            self.number(mix3(path, COPIES, LAID), laid)
        if theirs:
            self.number(mix3(path, COPIES, RIVALS), theirs)
        for pile, is_theirs, wanting in self.wanting:
            asked, nearest, pile = 0, 99, mix(path, pile)
            for face in <list>wanting:
                for at in range(face.wants):
                    if face.wanted[at] == name:
                        asked += face.wanted_count[at]
                        nearest = min(nearest, self.lacks(face, False))
            if asked and (is_theirs or asked <= laid):
                self.flag(pile, NAMED)
            elif asked:
                self.number(mix(pile, NEEDED), nearest)
                if not laid + held:
                    self.flag(pile, SOUGHT)
                if asked - laid > 1:
                    self.number(mix(pile, SHORT), asked - laid)

    cdef int relate_trait(self, Key value, Key path) except -1:
        """A word or a number may be a trait of the seat's cards, such as a suit or a rank."""
        cdef int count
        if count := self.counts.get(mix3(HELD, WORD, value)):
            self.number(mix3(path, WORD, HELD), count)
        if count := self.counts.get(mix3(LAID, WORD, value)):
            self.number(mix3(path, WORD, LAID), count)
