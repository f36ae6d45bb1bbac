# Adam, fitted to thousands of raw features of which few matter, and to little data.
#
# Steps are taken as if each feature were standardised, so a fortune and a flag learn alike, and the
# weights still apply to raw values. Row 0 is the state's bias, which takes up the centring. Only
# the rows that a minibatch used are touched, which leaves no room for momentum.

cdef float MEMORY = 0.99, DECAY = 0.1
# A feature starts slowly and speeds up as its weights grow, which keeps idle ones near zero.
cdef float UNPROVEN = 0.3, PROVEN_AT = 0.2


@cython.final
cdef class Adam:
    cdef readonly object means, paces  # by feature, for the learner to fill in
    cdef float[:, ::1] weights, gradient, squares, pace
    cdef float[::1] mean
    cdef int[::1] last, touched
    cdef unsigned char[::1] marked
    cdef int steps, count
    cdef readonly long long updated  # rows, which is a measure of work

    def __init__(self, weights):
        rows = len(weights)
        self.weights, self.gradient = weights, np.zeros(weights.shape, np.float32)
        self.mean = self.means = np.zeros(rows, np.float32)
        self.pace = self.paces = np.zeros((rows, 2), np.float32)
        self.squares, self.marked = np.zeros((rows, 2), np.float32), np.zeros(rows, np.uint8)
        self.last, self.touched = np.zeros(rows, np.intc), np.zeros(rows, np.intc)

    cdef inline void add(self, Feature* features, int count, float* gradient) noexcept:
        cdef int at, row
        add_to_rows(&self.gradient[0, 0], features, count, gradient)
        for at in range(count):
            row = features[at].id
            if not self.marked[row]:
                self.marked[row], self.touched[self.count] = True, row
                self.count += 1

    cdef void step(self, float rate) noexcept:
        cdef float bias[WIDTH]
        cdef float centring[WIDTH]
        cdef float* gradient
        cdef float* weights
        cdef float mean, kept, square, pace, decay, change, correction, size
        cdef int at, row, half, unit, idle
        self.steps += 1
        correction = 1 / (1 - pow(MEMORY, self.steps))
        memcpy(bias, &self.gradient[0, 0], sizeof(bias))
        memset(centring, 0, sizeof(centring))
        for at in range(self.count):
            row = self.touched[at]
            idle, mean = self.steps - self.last[row], self.mean[row]
            kept = MEMORY if idle == 1 else pow(MEMORY, idle)
            decay = min(0.5, rate * DECAY * idle) if row > 1 else 0
            self.last[row], self.marked[row] = self.steps, False
            for half in range(2):
                gradient, weights = (
                    &self.gradient[row, half * HIDDEN], &self.weights[row, half * HIDDEN]
                )
                for unit in range(HIDDEN):
                    gradient[unit] -= mean * bias[half * HIDDEN + unit]
                square = (
                    kept * self.squares[row, half]
                    + (1 - MEMORY) * dot(gradient, gradient, HIDDEN) / HIDDEN
                )
                self.squares[row, half], pace = square, self.pace[row, half]
                size = sqrtf(dot(weights, weights, HIDDEN) / HIDDEN)
                pace = min(pace, UNPROVEN * pace + size / PROVEN_AT)
                pace *= rate / (sqrtf(square * correction) + 1e-6)
                for unit in range(HIDDEN):
                    change = pace * gradient[unit] - decay * weights[unit]
                    weights[unit] += change
                    centring[half * HIDDEN + unit] += mean * change
                    gradient[unit] = 0
        for unit in range(WIDTH):
            self.weights[0, unit] -= centring[unit]
        self.updated, self.count = self.updated + self.count, 0
