# Looks ahead by running the rules, one answer at a time, on copies that hold no dice to come.

from playbench.engine.api.loop import run
from playbench.engine.model.copying import copy_state
from playbench.engine.model.state import Unwind

cdef float BOLDNESS = 0.2  # UCB's constant
cdef float PATIENCE = 0.999  # for each move: win soon, and lose late
cdef float TRAPS = 0.002  # in a solved game, the weight of the mistakes that a rival could make
cdef int MOST_BRANCHES = 200


cdef class TooLarge(Exception):
    """A game cannot be solved in the work allowed, or has chance in it."""


@cython.final
cdef class Node:
    """A position: a checkpoint, and the answers and dice since.

    While it is being probed it is the decider. It repeats those, gives one more answer, and stops
    at the next real question, the next die or the end of the turn.
    """

    cdef Lookahead look
    cdef object checkpoint, state
    cdef tuple answers, dice, position
    cdef list children
    cdef float value[MOST_SEATS]
    cdef int choice, used, rolled, visits, branches
    cdef int width, start  # its options, and the one that was tried first
    cdef int actor, mover  # who answered last, and who answers next
    cdef bint chosen, closed, proved, between_turns
    cdef Key key

    cdef stop(self, question):
        if self.chosen:
            self.look.judge(self, self.state, question, True)
        self.state.stop()

    def random(self):
        if self.rolled < len(self.dice):
            self.rolled += 1
            return self.dice[self.rolled - 1]
        self.closed = True  # the value stands for the average over the dice
        self.stop(None)

    def between(self, state):
        if self.chosen:
            self.checkpoint, self.answers, self.dice, self.between_turns = state, (), (), True
            self.look.judge(self, state, None, False)
            raise Unwind

    cdef tuple repeat(self, int count):
        if self.used + count > len(self.answers):
            self.closed = True  # nobody can look past a sealed answer or a race
            self.stop(None)
        self.used += count
        return self.answers[self.used - count : self.used]

    def one(self, question):
        if self.used == len(self.answers):
            if (count := len(<list>question.options)) == 1:
                self.answers += (0,)
            elif self.chosen:
                self.stop(question)
            else:
                self.chosen, self.actor, self.branches = True, question.seat, count
                self.choice %= count
                self.answers += (self.choice,)
        self.used += 1
        return self.answers[self.used - 1]

    def each(self, questions):
        return list(self.repeat(len(questions)))

    def first(self, questions):
        seat, index = self.repeat(2)
        return [question.seat for question in questions].index(seat), index


@cython.final
cdef class Lookahead:
    """`utilities` gives what an ended game is worth to each seat. `solved` has values by key."""

    cdef ValueNetwork network
    cdef object utilities
    cdef dict solved
    cdef int seats
    cdef bint keeping  # the features of positions, to learn from
    cdef int killers[MOST_SEATS]  # for each seat, the reply that last refuted one of its answers
    cdef readonly long long probes

    def __init__(self, ValueNetwork network, utilities, int seats, dict solved, bint keeping=False):
        self.network, self.utilities, self.seats = network, utilities, seats
        self.solved, self.keeping = solved, keeping

    cdef int judge(self, Node node, state, question, bint mid_turn) except -1:
        if self.network is None:
            node.key = 0 if mid_turn else exact_key(state)
            return 0
        self.network.judge(state, node.actor, question, mid_turn)
        memcpy(node.value, self.network.values, sizeof(node.value))
        if self.keeping:
            node.position = self.network.last_judged(node.actor)

    cdef Node probe(self, Node parent, int choice):
        cdef Node node = Node.__new__(Node)
        cdef int seat
        node.look, node.answers, node.dice, node.choice = self, parent.answers, parent.dice, choice
        node.checkpoint = parent.checkpoint
        node.state = state = copy_state(parent.checkpoint, chance=False)
        state.decider, state.random = node, node.random
        self.probes += 1
        try:
            run(state, node.between)
        finally:
            state.decider = state.random = node.state = node.look = None
        if state.result is not None:
            for seat, value in enumerate(self.utilities(state)):
                node.value[seat] = value
            node.closed = node.proved = True
        if not node.between_turns:
            state.clear_away()
        return node

    cdef int expand(self, Node node, Node rival=None, int seat=0) except -1:
        """Try more options. As in alpha-beta, stop at one that makes `seat` prefer `rival`."""
        cdef Node child
        cdef bint resumed = node.children is not None
        if (
            node.children is None
            and not self.open(node, 0 if rival is None else self.killers[seat])
        ):
            return 0
        while len(node.children) < node.width:
            child = node.children[len(node.children) - 1]
            if rival is not None and self.refutes(child, node.mover, rival, seat) and not resumed:
                self.killers[seat] = child.choice
                return 0
            resumed = False
            node.children.append(self.probe(node, (node.start + len(node.children)) % node.width))

    cdef inline bint refutes(self, Node child, int mover, Node rival, int seat) noexcept:
        if child.proved and child.value[mover] > 0.9:
            return True
        return (
            mover != seat and child.value[seat] < rival.value[seat]
            and child.value[mover] > rival.value[mover]
        )

    cdef bint open(self, Node node, int killer) except -1:
        cdef Node first = self.probe(node, killer)
        if first.chosen and first.branches <= MOST_BRANCHES:
            node.mover, node.width, node.children = first.actor, first.branches, [first]
            node.start = first.choice
            return True
        node.closed = True  # the dice, a sealed question or the end came before any choice
        if first.proved and not first.chosen:
            node.proved = True
            memcpy(node.value, first.value, sizeof(node.value))
        return False

    cdef void back_up(self, Node node) noexcept:
        cdef Node child, best = None
        cdef int seat
        node.proved = node.closed = len(node.children) == node.width
        for child in node.children:
            node.proved &= child.proved
            node.closed &= child.closed
            if best is None or self.rank(child, node.mover) > self.rank(best, node.mover):
                best = child
        if best.proved and best.value[node.mover] > 0.9:
            node.proved = node.closed = True
        for seat in range(self.seats):
            node.value[seat] = 0.5 + PATIENCE * (best.value[seat] - 0.5)

    cdef inline float rank(self, Node node, int seat) noexcept:
        """What is certain goes before what the network only believes."""
        cdef float value = node.value[seat]
        return (
            value + (0.2 if value > 0.9 else -0.2 if value < 0.1 else 0) if node.proved else value
        )

    cdef int deepen(self, Node node, Node rival=None, int seat=0) except -1:
        """Best-first max-n: expand the leaf that UCB leads to, and back up the best values."""
        cdef Node child, best = None, other = None
        cdef float top = -1, bound
        node.visits += 1
        if node.children is None or len(node.children) < node.width:
            self.expand(node, rival, seat)
        else:
            for child in node.children:
                bound = (
                    child.value[node.mover]
                    + BOLDNESS * sqrtf(logf(node.visits) / (1 + child.visits))
                )
                if not child.closed and bound > top:
                    top, best = bound, child
            for child in node.children:
                if (
                    child is not best
                    and (other is None or child.value[node.mover] > other.value[node.mover])
                ):
                    other = child
            self.deepen(best, other, node.mover)
        if node.children is not None:
            self.back_up(node)

    cdef int prove(self, Node node, long long limit, int depth) except -1:
        """Every line from here, so that the answer is known whatever a rival does."""
        cdef Node child, best = None
        cdef int seat
        if node.proved:
            return 0
        known = self.solved.get(node.key) if node.key else None
        if known is None:
            if node.closed or self.probes > limit or depth > 300:
                raise TooLarge
            self.expand(node)
            if node.children is None:
                return self.prove(node, limit, depth)
            for child in node.children:
                self.prove(child, limit, depth + 1)
                if best is None or child.value[node.mover] > best.value[node.mover]:
                    best = child
            known = tuple([
                (1 - TRAPS) * best.value[seat]
                + TRAPS * sum([child.value[seat] for child in node.children]) / len(node.children)
                for seat in range(self.seats)
            ])
            if depth:
                self.free(node)
            if node.key:
                self.solved[node.key] = known
        for seat in range(self.seats):
            node.value[seat] = known[seat]
        node.proved = True

    cdef int free(self, Node node) except -1:
        """Untie the games below, which spares the garbage collector."""
        cdef Node child
        for child in node.children or ():
            self.free(child)
            if child.between_turns:
                child.checkpoint.clear_away()
        node.children = None

    def weigh(self, checkpoint, tuple answers, tuple dice, long probes, in_time=None):
        """For each option: its rank, its value to each seat, and the position that it leads to.

        Without a network it proves them, or raises `TooLarge` after so many probes.
        """
        cdef Node root = Node.__new__(Node), child
        cdef long long limit = self.probes + probes
        memset(self.killers, 0, sizeof(self.killers))
        root.checkpoint, root.answers, root.dice = checkpoint, answers, dice
        if self.network is None:
            self.prove(root, limit, 0)
        else:
            self.deepen(root)
            while not root.closed and self.probes < limit and (in_time is None or in_time()):
                self.deepen(root)
        found = [
            (
                self.rank(child, root.mover),
                [child.value[seat] for seat in range(self.seats)], child.position
            )
            for child in root.children or ()
        ]
        self.free(root)
        return found
