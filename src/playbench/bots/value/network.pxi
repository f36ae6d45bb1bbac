# The value network: for each reading of a position, sparse rows add up to one hidden layer. Both
# layers vote on what the position is worth to each seat, from 0 to 1.

cdef float LEAK = 0.05, HEAD_RATE = 0.05
# A rare feature gets few lessons, so each counts for more. One that only names a thing is slow, or
# the network would learn its games by heart.
cdef float RAREST = 0.02, NAMING_PACE = 0.05


@cython.final
cdef class ValueNetwork:
    """`heads` has a readout for each reading and seat."""

    cdef readonly PositionEncoder encoder
    cdef float[:, ::1] rows
    cdef float[:, :, ::1] heads
    cdef float hidden[2][WIDTH]
    cdef float values[MOST_SEATS]
    cdef float[::1] usage  # by row, the sum of its squared amounts in all the lessons
    cdef Feature* paced
    cdef int seats, room
    cdef float lessons
    cdef readonly long long work  # rows that were read or changed in learning

    def __init__(self, PositionEncoder encoder, rows, heads):
        assert rows.shape == (encoder.features.limit, WIDTH) and heads.shape[::2] == (2, WIDTH)
        self.encoder, self.rows, self.heads, self.seats = encoder, rows, heads, heads.shape[1]
        self.usage = np.zeros(len(rows), np.float32)

    def __dealloc__(self):
        PyMem_Free(self.paced)

    cdef inline float* head(self, int tower, int seat, int actor) noexcept:
        return &self.heads[tower, seat if tower else (seat - actor + self.seats) % self.seats, 0]

    cdef void forward(self, Feature* features, int half, int count, int actor) noexcept:
        cdef int tower, unit, seat
        cdef float vote
        add_rows(&self.rows[0, 0], features, half, self.hidden[0])
        add_rows(&self.rows[0, 0], features + half, count - half, self.hidden[1])
        for tower in range(2):
            for unit in range(WIDTH):
                self.hidden[tower][unit] = (
                    max(self.hidden[tower][unit], LEAK * self.hidden[tower][unit])
                )
        for seat in range(self.seats):
            vote = dot(self.head(0, seat, actor), self.hidden[0], WIDTH)
            vote += dot(self.head(1, seat, actor), self.hidden[1], WIDTH)
            self.values[seat] = 1 / (1 + expf(-max(-20, min(20, vote))))

    cdef int judge(self, state, int actor, question, bint mid_turn) except -1:
        cdef PositionEncoder encoder = self.encoder
        encoder.position(state, actor, question, mid_turn)
        self.forward(encoder.features.data, encoder.half, encoder.features.count, actor)

    cdef tuple last_judged(self, int actor):
        cdef Features features = self.encoder.features
        return (<char*>features.data)[: features.count * sizeof(Feature)], self.encoder.half, actor

    cpdef int learn(self, tuple position, target, float rate) except -1:
        """One step of gradient descent, scaled by the input's size so that one rate fits all."""
        cdef bytes packed = position[0]
        cdef Feature* features = <Feature*><char*>packed
        cdef int count = len(packed) // sizeof(Feature), half = position[1], actor = position[2]
        cdef float back[WIDTH]
        cdef float* head
        cdef float* hidden
        cdef float error, size, step, pace, x
        cdef Key* keys = self.encoder.features.known
        cdef int tower, seat, unit, at, first, last
        self.forward(features, half, count, actor)
        self.work, self.lessons = self.work + count, self.lessons + 1
        if count > self.room:
            self.paced, self.room = (
                <Feature*>enlarged(self.paced, 2 * count * sizeof(Feature)), 2 * count
            )
        for tower in range(2):
            hidden, first, last = self.hidden[tower], half if tower else 0, count if tower else half
            step = rate * HEAD_RATE / max(1, dot(hidden, hidden, WIDTH) / 10)
            memset(back, 0, sizeof(back))
            for seat in range(self.seats):
                head, error = self.head(tower, seat, actor), <float>target[seat] - self.values[seat]
                for unit in range(WIDTH):
                    back[unit] += error * head[unit]
                    head[unit] += step * error * hidden[unit]
            size = 10
            for at in range(first, last):
                x, unit = features[at].x, features[at].id
                self.usage[unit] += x * x
                pace = (
                    (NAMING_PACE if keys[unit] & 1 else 1)
                    / (RAREST + self.usage[unit] / self.lessons)
                )
                self.paced[at] = Feature(unit, pace * x)
                size += pace * x * x
            for unit in range(WIDTH):
                back[unit] *= rate / size * (1 if hidden[unit] > 0 else LEAK)
            add_to_rows(&self.rows[0, 0], self.paced + first, last - first, back)

    def rehearse(self, list memory, int times, float rate, Stream stream):
        """Learn again from (position, target) pairs, picked at random."""
        for _ in range(times):
            position, target = <tuple>memory[stream.below(len(memory))]
            self.learn(position, target, rate)
