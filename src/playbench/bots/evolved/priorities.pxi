# Priorities: a small table of weights for each of the rules' questions.
#
# A row is a label, such as a card's name or a word, or a numeric field, such as a cost. Its columns
# are a base value, how often the seat has taken the option, and the round. Words and amounts also
# have one for each public number. An option is worth the sum of its rows, and the best is taken.

cdef enum:
    BASE, TAKEN, ROUND_COLUMN, LEAD_COLUMN, FIXED_COLUMNS
    COLUMNS = 64
    MOST_PARTS = 48
    SMALL_DICT = 6

PRIORITY_COLUMNS, PUBLIC_COLUMNS = COLUMNS, COLUMNS - FIXED_COLUMNS

# The size of a mutation. All fields share theirs, and so do all the public numbers.
cdef float BASE_STEP = 1, TAKEN_STEP = 0.7, ROUND_STEP = 0.5, NUMBERS_STEP = 1, FIELDS_STEP = 0.4
cdef float WILD = 0.1, WILD_STEP = 4  # one row in ten leaps
cdef float DRIFT = 0.002  # how fast the usual values of the numbers follow the play

cdef struct Row:
    int site  # the row that holds the usual numbers at its question
    int columns
    int fields  # of a question's row, how many fields its options have
    bint is_field
    float met, total, squares  # of a field's amounts


@cython.final
cdef class Priorities(StateEncoder):
    """`rows` and `columns` number the keys of `weights`."""

    cdef readonly Features columns
    cdef float[:, ::1] weights, centre, variance
    cdef Row* rows
    cdef float numbers_now[COLUMNS]
    cdef Feature parts[MOST_PARTS]
    cdef int part_count, site
    cdef Key site_key

    def __init__(self, Features rows, Features columns, weights):
        assert weights.shape == (rows.limit, COLUMNS) and columns.limit <= PUBLIC_COLUMNS
        StateEncoder.__init__(self, rows)
        self.columns, self.weights = columns, weights
        self.centre, self.variance = np.zeros((2, *weights.shape), np.float32)
        self.rows = <Row*>allocated(rows.limit, sizeof(Row))

    def __dealloc__(self):
        PyMem_Free(self.rows)

    cdef inline void column(self, Key key, double value) noexcept:
        cdef Slot* slot = self.columns.find(key | 1)
        if slot != NULL:
            self.numbers_now[FIXED_COLUMNS + slot.id] = value

    cdef int public_numbers(self, dict values, frozenset skip, Key whose) except -1:
        """Counters, sizes, small dicts, and the numbers on a lone card that lies face up."""
        cdef Key key
        cdef Face face
        cdef int at
        for name, value in values.items():
            if name in skip:
                continue
            key = mix(whose, word(name))
            if is_a(value, component_type) or is_a(value, bank_type):
                value = contents(value)
            if isinstance(value, (int, float)):
                self.column(key, amount_of(value))
            elif is_a(value, pile_type):
                self.column(key, len(cards := <list>value._cards))
                if len(cards) == 1 and value._kind == "pile":
                    face = face_of(cards[0])
                    for at in range(face.numbers):
                        self.column(mix(key, face.number_field[at]), face.number[at])
            elif isinstance(value, (list, dict)):
                self.column(key, len(value))
                if isinstance(value, dict) and len(value) <= SMALL_DICT:
                    for part, each in value.items():
                        if isinstance(each, (int, float)):
                            self.column(mix(key, self.label(part)), amount_of(each))

    cdef int look(self, question, bint learning) except -1:
        cdef int seat = question.seat, at
        cdef double best = -1e18
        cdef float gap, pace
        self.begin(state := question.state, seat, seat)
        memset(self.numbers_now, 0, sizeof(self.numbers_now))
        self.public_numbers(self.players[seat].__dict__, NOT_READ, MINE)
        self.public_numbers(state.game.__dict__, state.variant.not_shown, TABLE)
        if self.seats > 1:
            self.public_numbers(self.players[(seat + 1) % self.seats].__dict__, NOT_READ, AFTER)
        for at in range(self.seats):
            if at != seat:
                best = max(best, amount_of(self.players[at].score))
        self.numbers_now[ROUND_COLUMN] = state.round
        self.numbers_now[LEAD_COLUMN] = (
            amount_of(self.players[seat].score) - (best if self.seats > 1 else 0)
        )
        self.site_key = word(question.site.calls)
        cdef Slot* slot = self.features.find(self.site_key | 1)
        self.site = -1 if slot == NULL else slot.id
        if learning and slot != NULL:
            self.rows[self.site].met += 1
            pace = max(DRIFT, 1 / self.rows[self.site].met)
            for at in range(ROUND_COLUMN, FIXED_COLUMNS + self.columns.size):
                gap = self.numbers_now[at] - self.centre[self.site, at]
                self.centre[self.site, at] += pace * gap
                self.variance[self.site, at] = (
                    (1 - pace) * (self.variance[self.site, at] + pace * gap * gap)
                )

    cdef void part(self, Key key, double amount, bint is_field, bint reads_numbers) noexcept:
        cdef Slot* slot = self.features.find(mix3(self.site_key, key, is_field) | 1)
        if slot == NULL or self.part_count == MOST_PARTS:
            return
        cdef Row* row = &self.rows[slot.id]
        if not row.columns:
            row.site, row.is_field = self.site, is_field
            row.columns = COLUMNS if reads_numbers else LEAD_COLUMN
            self.rows[self.site].fields += is_field
        if is_field:
            row.met, row.total, row.squares = (
                row.met + 1, row.total + amount, row.squares + amount * amount
            )
        self.features.written += 1
        self.parts[self.part_count] = Feature(slot.id, amount)
        self.part_count += 1

    cdef int take_apart(self, option, Key position) except -1:
        """The option's rows. The first is its own."""
        cdef Face face = None
        cdef int at
        changed = place = None
        if is_a(option, card_type):
            if not identifies(option, self.eyes):
                self.part(mix(position, BACK), 1, False, False)
                return 0
            face = face_of(option)
            if option._now is not None:
                changed = values_of(option, True)
                place = place_of(option)
        elif type(option) is place_type:
            face = self.chart_of(option._plan).faces[option._id]
        if face is not None:
            self.part(mix(position, face.name), 1, False, False)
            for at in range(face.numbers):
                self.part(face.number_field[at], face.number[at], True, False)
            for name, value in changed.items() if changed else ():
                if isinstance(value, (int, float)):
                    self.part(mix(VALUES, word(name)), amount_of(value), True, False)
            if place is not None:
                self.take_apart(place, mix(position, STANDING))
        elif isinstance(option, tuple):
            for at in range(len(option)):
                self.take_apart(option[at], mix(position, at))
        elif type(option) is int or type(option) is float:
            self.part(mix(position, self.label(option)), 1, False, False)
            self.part(mix(position, NUMBER), amount_of(option), True, True)
        else:
            self.part(
                mix(position, self.label(option)), 1, False,
                type(option) is not place_type and not is_a(option, player_type)
            )


@cython.final
cdef class Mutant:
    """One seat's priorities for one game. Only while `learning` do they differ from the table."""

    cdef Priorities table
    cdef Stream stream
    cdef bint learning
    cdef float[:, ::1] mutation
    cdef int[::1] mutated, taken, used  # by row. The first and last hold the game's number.
    cdef int game

    def __init__(self, Priorities table, bint learning):
        rows = table.features.limit
        self.table, self.learning = table, learning
        self.mutation = np.zeros((rows, COLUMNS), np.float32)
        self.mutated, self.taken, self.used = np.zeros((3, rows), np.intc)

    def start(self, seed):
        self.stream, self.game = Stream(seed), self.game + 1
        if self.table.features.size:
            memset(&self.taken[0], 0, self.table.features.size * sizeof(int))

    cdef void mutate(self, int number) noexcept:
        """Steps are sized for standardised numbers, and stored for the raw ones."""
        cdef Priorities table = self.table
        cdef Row row = table.rows[number]
        cdef float* change = &self.mutation[number, 0]
        cdef float size = WILD_STEP if self.stream.random() < WILD else 1, each, spread
        cdef int at, live = 0, columns = min(row.columns, FIXED_COLUMNS + table.columns.size)
        memset(change, 0, COLUMNS * sizeof(float))
        self.mutated[number] = self.game
        if row.is_field:
            spread = sqrtf(max(0, row.squares / row.met - (row.total / row.met) ** 2))
            size *= (
                FIELDS_STEP / sqrtf(table.rows[row.site].fields) / spread if spread > 0.01 else 0
            )
        for at in range(LEAD_COLUMN, columns):
            live += table.variance[row.site, at] > 1e-4
        each = NUMBERS_STEP / sqrtf(live) if live else ROUND_STEP
        change[BASE] = size * BASE_STEP * self.stream.normal()
        change[TAKEN] = size * TAKEN_STEP * self.stream.normal()
        for at in range(ROUND_COLUMN, columns):
            if table.variance[row.site, at] > 1e-4:
                change[at] = (
                    size * each * self.stream.normal()
                    / max(0.3, sqrtf(table.variance[row.site, at]))
                )
                change[BASE] -= change[at] * table.centre[row.site, at]

    cdef float worth(self) noexcept:
        cdef Priorities table = self.table
        cdef float total = 0
        cdef int at, number, columns
        if not table.part_count:
            return 0
        table.numbers_now[BASE], table.numbers_now[TAKEN] = 1, log1p(self.taken[table.parts[0].id])
        for at in range(table.part_count):
            number = table.parts[at].id
            columns = max(8, table.rows[number].columns)
            total += table.parts[at].x * dot(&table.weights[number, 0], table.numbers_now, columns)
            if self.learning:
                if self.mutated[number] != self.game:
                    self.mutate(number)
                total += (
                    table.parts[at].x * dot(&self.mutation[number, 0], table.numbers_now, columns)
                )
        return total

    def choose(self, question, list options):
        cdef Priorities table = self.table
        cdef float best = -1e30, worth
        cdef int at, chosen = 0, equal = 0
        table.look(question, self.learning)
        if table.site < 0:
            return self.stream.below(len(options))
        for at in range(len(options)):
            table.part_count = 0
            table.take_apart(options[at], 0)
            if (worth := self.worth()) > best:
                best, chosen, equal = worth, at, 1
            elif worth == best and not self.stream.below(equal := equal + 1):
                chosen = at
        table.part_count = 0
        table.take_apart(options[chosen], 0)
        for at in range(table.part_count):
            self.used[table.parts[at].id] = self.game
        if table.part_count:
            self.taken[table.parts[0].id] += 1
        table.state = table.players = None
        return chosen

    def pass_on(self, float share):
        """Move the table by this share of the mutation, in the rows that the seat picked."""
        cdef int number, at
        for number in range(self.table.features.size):
            if self.used[number] == self.game:
                for at in range(COLUMNS):
                    self.table.weights[number, at] += share * self.mutation[number, at]
