# A batch of decisions, and the gradient of proximal policy optimisation over it.

cdef float CLIP = 0.2

cdef struct Sample:
    int group  # the state's, which the groups of its kinds follow
    int kinds
    int chosen
    float chance  # of the chosen kind, when it was chosen


@cython.final
cdef class Batch:
    cdef PolicyNetwork network
    cdef Feature* data
    cdef int* starts
    cdef Sample* samples
    cdef float* sums
    cdef readonly int size, features
    cdef int groups, most_kinds, data_room, group_room, sample_room

    def __init__(self, PolicyNetwork network):
        self.network = network

    def __dealloc__(self):
        PyMem_Free(self.data)
        PyMem_Free(self.starts)
        PyMem_Free(self.samples)
        PyMem_Free(self.sums)

    def clear(self):
        self.size = self.features = self.groups = 0

    def keep(self):
        """Keep the network's last choice, if it was a real one. Returns a key for its state."""
        cdef PolicyNetwork network = self.network
        cdef Encoder encoder = network.encoder
        cdef int count = encoder.features.count, kinds = encoder.kinds, at
        cdef Key state = 1
        if kinds < 2:
            return 0
        if self.features + count > self.data_room:
            self.data_room = 2 * (self.features + count)
            self.data = <Feature*>enlarged(self.data, self.data_room * sizeof(Feature))
        if self.groups + kinds + 2 > self.group_room:
            self.group_room = 2 * (self.groups + kinds + 2)
            self.starts = <int*>enlarged(self.starts, self.group_room * sizeof(int))
        if self.size == self.sample_room:
            self.sample_room = 2 * self.size + 64
            self.samples = <Sample*>enlarged(self.samples, self.sample_room * sizeof(Sample))
        if kinds > self.most_kinds:
            self.sums = <float*>enlarged(self.sums, kinds * WIDTH * sizeof(float))
            self.most_kinds = kinds
        memcpy(self.data + self.features, encoder.features.data, count * sizeof(Feature))
        for at in range(kinds + 2):
            self.starts[self.groups + at] = self.features + encoder.starts[at]
        self.samples[self.size] = (
            Sample(self.groups, kinds, network.drawn, max(1e-9, network.odds[network.drawn]))
        )
        self.size, self.groups, self.features = (
            self.size + 1, self.groups + kinds + 1, self.features + count
        )
        return encoder.table_key | 1

    def moments(self):
        """By feature: its mean in states, its mean square, its presence, and if in options."""
        found = np.zeros((self.network.encoder.features.size, 4))
        cdef double[:, ::1] sums = found
        cdef int number, at, group, last
        cdef double share = 1.0 / self.size, option_share = 1.0 / (self.groups - self.size)
        cdef Feature feature
        for number in range(self.size):
            group = self.samples[number].group
            for at in range(self.starts[group], self.starts[group + 1]):
                feature = self.data[at]
                sums[feature.id, 0] += share * feature.x
                sums[feature.id, 1] += share * feature.x * feature.x
                sums[feature.id, 2] += share
            last = group + 1 + self.samples[number].kinds
            for at in range(self.starts[group + 1], self.starts[last]):
                feature = self.data[at]
                sums[feature.id, 1] += option_share * feature.x * feature.x
                sums[feature.id, 2] += option_share
                sums[feature.id, 3] = 1
        return found

    cdef inline void add_up(self, int group, float* out) noexcept:
        cdef int start = self.starts[group]
        add_rows(&self.network.rows[0, 0], self.data + start, self.starts[group + 1] - start, out)

    def critic_layer(self):
        found = np.zeros((self.size, WIDTH), np.float32)
        cdef float[:, ::1] sums = found
        cdef int number
        for number in range(self.size):
            self.add_up(self.samples[number].group, &sums[number, 0])
        return np.maximum(found[:, HIDDEN:], 0)

    def step(
        self, int[::1] part, float[::1] advantages, float[:, ::1] returns, float[:, ::1] critic,
        Adam adam, float rate, float entropy, float barrier,
    ):
        """Improve the rows on these samples. Returns the gradient of the critic's readout.

        `barrier` pulls towards even odds. Unlike entropy, it still pulls on an option that is
        almost never tried, so an early mistake can be undone.
        """
        found = np.zeros((2, HIDDEN), np.float32)
        cdef float[:, ::1] by_critic = found
        cdef float state[WIDTH]
        cdef float by_state[WIDTH]
        cdef float by_option[WIDTH]
        cdef float* odds = self.network.odds
        cdef float* option
        cdef float ratio, push, disorder, by_score, error, advantage
        cdef int at, kind, unit, head, group
        cdef Sample sample
        for at in range(part.shape[0]):
            sample, advantage = self.samples[part[at]], advantages[part[at]]
            self.add_up(sample.group, state)
            for kind in range(sample.kinds):
                self.add_up(sample.group + 1 + kind, self.sums + kind * WIDTH)
                odds[kind] = score_of(state, self.sums + kind * WIDTH)
            softmax(odds, sample.kinds)
            ratio, push, disorder = odds[sample.chosen] / sample.chance, 0, 0
            if ratio < 1 + CLIP if advantage > 0 else ratio > 1 - CLIP:
                push = advantage * min(ratio, 3)
            for kind in range(sample.kinds):
                disorder += odds[kind] * logf(odds[kind])
            memset(by_state, 0, sizeof(by_state))
            for kind in range(sample.kinds):
                by_score = odds[kind] * (entropy * (disorder - logf(odds[kind])) - push - barrier)
                by_score += barrier / sample.kinds + (push if kind == sample.chosen else 0)
                if fabs(by_score) < 1e-4:  # most options are never in doubt
                    continue
                option, group = self.sums + kind * WIDTH, sample.group + 1 + kind
                for unit in range(HIDDEN):
                    by_option[unit] = by_score * option[HIDDEN + unit] if option[unit] > 0 else 0
                    by_option[HIDDEN + unit] = by_score * option[unit]
                    by_state[unit] += by_option[unit]
                adam.add(
                    self.data + self.starts[group],
                    self.starts[group + 1] - self.starts[group], by_option
                )
            for unit in range(HIDDEN):
                state[HIDDEN + unit] = max(0, state[HIDDEN + unit])
            for head in range(2):
                error = returns[part[at], head] - dot(state + HIDDEN, &critic[head, 0], HIDDEN)
                for unit in range(HIDDEN):
                    by_critic[head, unit] += error * state[HIDDEN + unit]
                    if state[HIDDEN + unit] > 0:
                        by_state[HIDDEN + unit] += error * critic[head, unit]
            group = sample.group
            adam.add(
                self.data + self.starts[group],
                self.starts[group + 1] - self.starts[group], by_state
            )
        adam.step(rate)
        return found
