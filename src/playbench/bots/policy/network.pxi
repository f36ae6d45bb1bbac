# The network that scores options.
#
# Each feature has one row of weights in two halves. The state's rows add up to a hidden layer (and
# to the critic's, in training). An option's rows add up to a shift of that layer, and to the
# weights that read it out.

cdef enum:
    HIDDEN = 32
    WIDTH = 64

ROW_WIDTH = WIDTH


cdef inline float dot(float* a, float* b, int count) noexcept:
    """In lanes, since the compiler may not reorder one long sum."""
    cdef float lanes[8]
    cdef int block, lane
    memset(lanes, 0, sizeof(lanes))
    for block in range(count // 8):
        for lane in range(8):
            lanes[lane] += a[8 * block + lane] * b[8 * block + lane]
    return (
        (lanes[0] + lanes[4]) + (lanes[1] + lanes[5])
        + (lanes[2] + lanes[6]) + (lanes[3] + lanes[7])
    )


cdef inline float score_of(float* state, float* option) noexcept:
    """It leaves the hidden layer in the option's first half."""
    cdef int unit
    for unit in range(HIDDEN):
        option[unit] = max(0, option[unit] + state[unit])
    return dot(option, option + HIDDEN, HIDDEN)


cdef void softmax(float* scores, int count) noexcept:
    cdef float best = scores[0], total = 0
    cdef int at
    for at in range(count):
        best = max(best, scores[at])
    for at in range(count):
        scores[at] = expf(max(scores[at] - best, -30))  # tiny floats are very slow
        total += scores[at]
    for at in range(count):
        scores[at] /= total


cdef class PolicyNetwork:
    """`weights` has a row for every feature that the encoder may come to know."""

    cdef readonly Encoder encoder
    cdef float[:, ::1] rows
    cdef float* odds
    cdef int room, drawn  # the kind that was last drawn
    cdef float state[WIDTH]

    def __init__(self, Encoder encoder, weights):
        assert weights.shape == (encoder.features.limit, WIDTH)
        self.encoder, self.rows = encoder, weights

    def __dealloc__(self):
        PyMem_Free(self.odds)

    cdef int weigh(self, question, list options) except -1:
        cdef Encoder encoder = self.encoder
        cdef float option[WIDTH]
        cdef int kind
        encoder.read(question, options)
        if encoder.kinds > self.room:
            self.odds = <float*>enlarged(self.odds, 2 * encoder.kinds * sizeof(float))
            self.room = 2 * encoder.kinds
        cdef Feature* data = encoder.features.data
        cdef int* starts = encoder.starts
        add_rows(&self.rows[0, 0], data, starts[1], self.state)
        for kind in range(encoder.kinds):
            add_rows(
                &self.rows[0, 0], data + starts[kind + 1],
                starts[kind + 2] - starts[kind + 1], option
            )
            self.odds[kind] = score_of(self.state, option)
        softmax(self.odds, encoder.kinds)

    cpdef int choose(self, question, list options, Stream stream) except -1:
        """A kind by its odds, and any option of that kind."""
        cdef Encoder encoder = self.encoder
        cdef double point = stream.random()
        cdef int kind = 0, at, alike = 0, chosen = 0
        self.weigh(question, options)
        while kind + 1 < encoder.kinds and (point := point - self.odds[kind]) >= 0:
            kind += 1
        for at in range(encoder.options):
            alike += encoder.kind_of[at] == kind
        alike, self.drawn = stream.below(alike), kind
        for at in range(encoder.options):
            if encoder.kind_of[at] == kind and (alike := alike - 1) < 0:
                return at
        return 0

    def chances(self, question):
        """How likely it is to choose each option."""
        self.weigh(question, question.options)
        kinds = [self.encoder.kind_of[at] for at in range(self.encoder.options)]
        alike = np.bincount(kinds).tolist()
        return [self.odds[<int>kind] / alike[kind] for kind in kinds]
