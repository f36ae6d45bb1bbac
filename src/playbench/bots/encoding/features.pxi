# A feature is a 64-bit key and an amount. Keys are numbered in the order in which they are met, so
# nothing that a bot learns depends on the words that they were made from.

import numpy as np

ctypedef unsigned long long Key

cdef struct Slot:
    Key key
    int id
    int at  # where it was last written, so that repeats add up

cdef struct Cell:
    Key key
    int stamp
    int value

cdef enum:
    COUNTED = 13  # whole numbers up to this each have a feature of their own
    CELLS = 16384
    STATE_BIAS = 2
    OPTION_BIAS = 4


cdef inline Key mix(Key a, Key b) noexcept:
    a = (a * 0xD1342543DE82EF95ULL + b + 0x632BE59BD9B4E019ULL) * 0x9E3779B97F4A7C15ULL
    a = (a ^ a >> 31) * 0xBF58476D1CE4E5B9ULL
    return a ^ a >> 29


cdef inline Key mix3(Key a, Key b, Key c) noexcept:
    return mix(mix(a, b), c)


cdef inline int clamp(long value, int reach) noexcept:
    return reach if value > reach else -reach if value < -reach else value


cdef void* allocated(size_t count, size_t size) except NULL:
    cdef void* memory = PyMem_Calloc(count + 1, size)
    if memory == NULL:
        raise MemoryError
    return memory


cdef void* enlarged(void* memory, size_t size) except NULL:
    memory = PyMem_Realloc(memory, size)
    if memory == NULL:
        raise MemoryError
    return memory


@cython.final
cdef class Stream:
    """Random numbers that are quick to seed."""

    cdef Key state

    def __init__(self, seed):
        self.state = seed & 0xFFFFFFFFFFFFFFFF

    cpdef double random(self) noexcept:
        self.state += 1
        return (mix(self.state, 0) >> 11) / 9007199254740992.0

    cdef inline int below(self, int count) noexcept:
        return <int>(self.random() * count)

    cdef double normal(self) noexcept:
        cdef double radius = sqrt(-2 * log(1 - self.random()))
        return radius * cos(6.283185307179586 * self.random())


@cython.final
cdef class Counts:
    """Whole numbers by key, which can be wiped at no cost."""

    cdef Cell cells[CELLS]
    cdef int stamp, filled, spare

    cdef inline void wipe(self) noexcept:
        self.stamp, self.filled = self.stamp + 1, 0

    cdef inline int get(self, Key key) noexcept:
        cdef int at = key & (CELLS - 1)
        while self.cells[at].stamp == self.stamp:
            if self.cells[at].key == key:
                return self.cells[at].value
            at = (at + 1) & (CELLS - 1)
        return 0

    cdef inline int* cell(self, Key key) noexcept:
        cdef int at = key & (CELLS - 1)
        while self.cells[at].stamp == self.stamp:
            if self.cells[at].key == key:
                return &self.cells[at].value
            at = (at + 1) & (CELLS - 1)
        if self.filled > CELLS // 2:
            self.spare = 0
            return &self.spare
        self.filled += 1
        self.cells[at] = Cell(key, self.stamp, 0)
        return &self.cells[at].value

    cdef inline int add(self, Key key, int amount) noexcept:
        cdef int* value = self.cell(key)
        value[0] += amount
        return value[0]


@cython.final
cdef class Features:
    """A vocabulary of up to `limit` features, and those of the thing that is being read."""

    cdef Slot* slots
    cdef Key mask
    cdef Key* known
    cdef readonly int size, limit
    cdef readonly long long refused, written  # the second is a measure of work
    cdef Feature* data
    cdef int count, room, first  # `first` is where the present group of features began

    def __cinit__(self, int limit, keys=(STATE_BIAS, OPTION_BIAS)):
        self.limit, self.mask = limit, (4 << int(limit).bit_length() >> 1) - 1
        self.slots = <Slot*>allocated(self.mask + 1, sizeof(Slot))
        self.known = <Key*>allocated(limit, sizeof(Key))
        self.room = 1024
        self.data = <Feature*>allocated(self.room, sizeof(Feature))
        for key in keys:
            self.find(key)

    def __dealloc__(self):
        PyMem_Free(self.slots)
        PyMem_Free(self.known)
        PyMem_Free(self.data)

    def keys(self):
        """By number. An odd key only names something: those are many, and each is rare."""
        return np.frombuffer((<char*>self.known)[: self.size * sizeof(Key)], np.uint64)

    cdef inline Slot* find(self, Key key) noexcept:
        cdef Key at = key >> 1 & self.mask
        while self.slots[at].key != key:
            if not self.slots[at].key:
                if self.size == self.limit:
                    self.refused += 1
                    return NULL
                self.slots[at] = Slot(key, self.size, -1)
                self.known[self.size] = key
                self.size += 1
                break
            at = (at + 1) & self.mask
        return &self.slots[at]

    cdef inline void clear(self) noexcept:
        self.count = self.first = 0

    cdef inline void write(self, Key key, float x) noexcept:
        cdef Slot* slot = self.find(key)
        cdef void* more
        if slot == NULL:
            return
        self.written += 1
        if self.first <= slot.at < self.count and self.data[slot.at].id == slot.id:
            self.data[slot.at].x += x
            return
        if self.count == self.room:
            more = PyMem_Realloc(self.data, 2 * self.room * sizeof(Feature))
            if more == NULL:
                return
            self.data, self.room = <Feature*>more, 2 * self.room
        slot.at = self.count
        self.data[self.count] = Feature(slot.id, x)
        self.count += 1

    cdef Key group_key(self) noexcept:
        """Equal for groups with equal features, in any order."""
        cdef Key total = 1
        cdef int at
        for at in range(self.first, self.count):
            total += mix(self.data[at].id, <long long>(self.data[at].x * 1024))
        return total
