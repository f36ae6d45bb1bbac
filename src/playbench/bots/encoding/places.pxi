# Describes a place by what is around it, so that one lesson serves the whole board.

cdef enum:
    NEAR = 3  # steps that are followed round walls
    FAR = 4
    MOST_BOARDS = 3
    MOST_PIECES = 12
    OUTSIDE = 9999  # the code of the cell beyond the board's edge

cdef int OPPOSITE[8]
OPPOSITE[:] = [2, 3, 0, 1, 6, 7, 4, 5]


cdef class PlaceEncoder(CardEncoder):
    cdef Chart own_chart, flooded  # of the seat's piece; whose `steps` are filled in
    cdef int own
    cdef char* open  # for each place of `flooded`, whether it has no mark
    cdef bytearray blank

    cdef char* unmarked(self, Chart chart) except NULL:
        """On a grid's first board, a marked edge is a wall."""
        for _, board, each in self.boards:
            if each is chart:
                return <bytearray>board._free
        if self.blank is None or len(self.blank) < chart.places:
            self.blank = bytearray([1]) * chart.places
        return self.blank

    cdef int within(self, Chart chart, char* open, int start, int most, int* sizes) noexcept:
        """Fill the chart's queue with the cells up to `most` steps away, and count each ring."""
        cdef int* queue = chart.queue
        cdef int found = 1, done = 0, ring, end, here, way, there, at
        queue[0] = start
        for ring in range(most):
            end = found
            while done < end:
                here, done = queue[done], done + 1
                for way in range(4):
                    there = chart.toward[here, way]
                    if there >= 0 and open[chart.door[here, way]]:
                        at = 0
                        while at < found and queue[at] != there:
                            at += 1
                        if at == found:
                            queue[found], found = there, found + 1
            sizes[ring] = found - end
        return found

    cdef int room(self, Chart chart, int cell, Key path, int most) except -1:
        cdef int sizes[NEAR]
        cdef int ring
        self.within(chart, self.unmarked(chart), cell, most, sizes)
        for ring in range(most):
            self.number(mix3(path, ROOM, ring), sizes[ring])
        self.number(mix(path, RIM), chart.rim[cell])

    cdef int pieces(self) except -1:
        """Each piece: how much room it has, and how far it is from the seat's own."""
        cdef int at, told = 0
        cdef Spot spot
        cdef Chart chart
        cdef Key path
        self.own_chart = self.flooded = None
        for at in range(self.spot_count):
            spot = self.spots[at]
            if spot.mine and spot.piece and self.own_chart is None:
                self.own_chart, self.own = <Chart>spot.chart, spot.place
        for at in range(self.spot_count):
            spot = self.spots[at]
            if not spot.piece or (told := told + 1) > MOST_PIECES:
                continue
            chart, path = <Chart>spot.chart, self.trails[spot.trail]
            if chart.is_grid and spot.place < chart.main:
                self.room(chart, spot.place, path, NEAR)
                if spot.mine:
                    self.noted_around(chart, spot.place, path)
            if chart is self.own_chart and not (spot.mine and spot.place == self.own):
                self.number(mix(path, FROM), chart.apart(self.own, spot.place))
                if chart.is_grid:
                    self.number(
                        mix(path, BELOW),
                        clamp((chart.spot[spot.place, 0] - chart.spot[self.own, 0]) // 2, FAR)
                    )
                    self.number(
                        mix(path, BESIDE),
                        clamp((chart.spot[spot.place, 1] - chart.spot[self.own, 1]) // 2, FAR)
                    )
                elif chart.is_track:
                    self.number(mix(path, BEHIND), spot.place - self.own)

    cdef int noted(self, Chart chart, int cell, notes, Key path) except -1:
        """What a dict of places says of a cell, or else of the cells beside it."""
        cdef int at
        cdef Key label
        place = chart.cells[cell]
        if place in notes:
            self.flag(path, self.label(notes[place]))
            return 0
        self.flag(path, NEW)
        for at in range(chart.link_start[cell], chart.link_start[cell + 1]):
            if (other := chart.cells[chart.link[at]]) in notes:
                label = mix3(path, BESIDE, self.label(notes[other]))
                if self.counts.add(mix(label, self.features.first), 1) == 1:
                    self.flag(label, 0)

    cdef int noted_around(self, Chart chart, int cell, Key path) except -1:
        cdef int way, there
        cdef Key name
        for name, plan, notes in self.maps[:MOST_BOARDS]:
            if self.chart_of(plan) is not chart:
                continue
            self.noted(chart, cell, notes, mix(path, name))
            for way in range(4 if chart.is_grid and cell < chart.main else 0):
                if (there := chart.toward[cell, way]) < 0:
                    self.flag(mix3(path, name, way), BLOCKED)
                else:
                    self.noted(chart, there, notes, mix3(path, name, way))

    cdef int relate_way(self, int way, Key path) except -1:
        """An option that has been seen to move the seat's piece, as the cell that it leads to."""
        cdef Chart chart = self.own_chart
        if chart is None or not chart.is_grid or self.own >= chart.main:
            return 0
        cdef int there = chart.toward[self.own, way]
        if there < 0 or (way < 4 and not self.unmarked(chart)[chart.door[self.own, way]]):
            self.flag(path, BLOCKED)
        else:
            self.relate_place(chart, there, path, True)

    cdef int relate_place(self, Chart chart, int number, Key path, bint closely) except -1:
        cdef int at, told = 0
        cdef Key name
        cdef list marks
        if chart.is_grid and chart.sides[number, 0] >= 0:
            self.edge(self.edge_code(chart, number), path)
            if chart.main > SMALL_BOARD:
                return 0
        self.where(chart, number, path)
        for name, board, each in self.boards:
            if each is not chart or (told := told + 1) > MOST_BOARDS:
                continue
            marks, name = board._marks, mix(path, name)
            if marks[number] is not None:
                self.walk(marks[number], mix(name, MARK), NOBODY, DEEPEST - 2, None)
            for at in range(chart.link_start[number], chart.link_start[number + 1]):
                if marks[chart.link[at]] is not None:
                    self.flag(mix(name, BESIDE), self.coarse(marks[chart.link[at]]))
            if chart.is_grid and number < chart.main:
                self.runs(chart, marks, number, name)
        if chart.is_grid and number < chart.main:
            self.room(chart, number, path, NEAR if closely else 1)
        if self.maps:
            self.noted_around(chart, number, path)
        self.distances(chart, number, path, closely)

    cdef void distances(self, Chart chart, int number, Key path, bint closely) noexcept:
        """To the nearest thing of each kind, and how many of them are on or beside the place."""
        cdef int nearest[MOST_TRAILS]
        cdef int beside[MOST_TRAILS]
        cdef int at, apart
        cdef Spot spot
        for at in range(self.trail_count):
            nearest[at], beside[at] = UNREACHED + 1, 0
        for at in range(self.spot_count):
            spot = self.spots[at]
            if spot.chart == <PyObject*>chart:
                apart = chart.apart(number, spot.place)
                nearest[spot.trail] = min(nearest[spot.trail], apart)
                beside[spot.trail] += apart <= 1
                if chart.is_track and spot.mine and spot.piece:
                    self.number(mix(path, AHEAD), number - spot.place)
                elif chart.is_grid and spot.mine and spot.piece and closely:
                    self.amount(mix(path, BELOW), chart.spot[number, 0] - chart.spot[spot.place, 0])
                    self.amount(
                        mix(path, BESIDE), chart.spot[number, 1] - chart.spot[spot.place, 1]
                    )
        for at in range(self.trail_count):
            if nearest[at] <= UNREACHED:
                apart = nearest[at] if closely or not chart.is_grid else min(nearest[at], 2 * FAR)
                self.number(mix3(path, NEAREST, self.trails[at]), apart)
                self.amount(mix3(path, AROUND, self.trails[at]), beside[at])

    cdef int runs(self, Chart chart, list marks, int cell, Key path) except -1:
        """The lines of like marks that this cell would join, and their open ends."""
        cdef Key label[2]
        cdef int length[2]
        cdef int ends[2]
        cdef int way, side, at, free, direction
        for way in (0, 1, 4, 5):
            free = 0
            for side in range(2):
                direction, length[side], ends[side] = OPPOSITE[way] if side else way, 0, 0
                at = chart.toward[cell, direction]
                if at >= 0 and marks[at] is None:
                    free += 1
                elif at >= 0:
                    label[side] = self.coarse(marks[at])
                    while (
                        at >= 0 and marks[at] is not None and self.coarse(marks[at]) == label[side]
                    ):
                        length[side], at = length[side] + 1, chart.toward[at, direction]
                    ends[side] = at >= 0 and marks[at] is None
            if length[0] and length[1] and label[0] == label[1]:
                length[0], ends[0], length[1] = length[0] + length[1], ends[0] + ends[1], 0
            for side in range(2):
                if length[side]:
                    self.flag(
                        mix3(path, LINE, label[side]), 8 * min(length[side], 6) + ends[side] + free
                    )

    # A large grid has hundreds of edges, so each gets a code, and equal codes are read once.

    cdef inline int walls(self, Chart chart, int cell) noexcept:
        cdef int* door = &chart.door[cell, 0]
        return 4 - self.open[door[0]] - self.open[door[1]] - self.open[door[2]] - self.open[door[3]]

    cdef int flood(self, Chart chart) except -1:
        """Each cell's steps from the pieces, and beside another's piece how open the way on is."""
        cdef int sizes[NEAR]
        cdef int at, found, index, cell, far, way, onward
        cdef unsigned char* steps
        cdef Spot spot
        self.flooded, self.open = chart, self.unmarked(chart)
        memset(chart.steps, FAR, 2 * chart.main)
        memset(chart.steps + 2 * chart.main, 0, chart.main)
        for at in range(self.spot_count):
            spot = self.spots[at]
            if spot.chart != <PyObject*>chart or not spot.piece or spot.place >= chart.main:
                continue
            found = self.within(chart, self.open, spot.place, NEAR - 1, sizes)
            steps = chart.steps + (0 if spot.mine else chart.main)
            for index in range(found):
                cell, far = chart.queue[index], (index > 0) + (index > sizes[0])
                steps[cell] = min(steps[cell], far)
                if far == 1 and not spot.mine:
                    onward = 0
                    for way in range(4):
                        if chart.toward[cell, way] >= 0 and self.open[chart.door[cell, way]]:
                            onward += 4 - self.walls(chart, chart.toward[cell, way])
                    chart.steps[2 * chart.main + cell] = onward // 2

    cdef inline int cell_code(self, Chart chart, int cell) noexcept:
        if cell < 0:
            return OUTSIDE
        cdef unsigned char* steps = chart.steps + cell
        return (
            self.walls(chart, cell) + 10 * steps[0]
            + 100 * steps[chart.main] + 1000 * steps[2 * chart.main]
        )

    cdef inline int edge_code(self, Chart chart, int edge) except -1:
        if self.flooded is not chart:
            self.flood(chart)
        cdef int one = self.cell_code(chart, chart.sides[edge, 0])
        cdef int other = self.cell_code(chart, chart.sides[edge, 1])
        return min(one, other) * (OUTSIDE + 1) + max(one, other)

    cdef void edge(self, int code, Key path) noexcept:
        cdef int walls[2]
        cdef int mine[2]
        cdef int theirs[2]
        cdef int onward[2]
        cdef int side, cell
        path = mix(path, EDGE)
        for side in range(2):
            cell = code % (OUTSIDE + 1) if side else code // (OUTSIDE + 1)
            walls[side], mine[side] = cell % 10, cell // 10 % 10
            theirs[side], onward[side] = cell // 100 % 10, cell // 1000
            self.flag(mix(path, WALLS), walls[side])
            if mine[side] < FAR:
                self.flag(mix3(path, MINE, walls[side]), mine[side])
            if theirs[side] < FAR:
                self.flag(mix3(path, RIVALS, walls[side]), theirs[side])
        self.flag(mix3(path, STEPS, min(mine[0], mine[1])), max(mine[0], mine[1]))
        self.flag(mix3(path, FROM, min(theirs[0], theirs[1])), max(theirs[0], theirs[1]))
        side = theirs[1] < theirs[0]
        if theirs[side] < 2:
            path = mix3(path, NEAREST, theirs[side])
            self.flag(mix(path, walls[side]), walls[1 - side])
            self.amount(path, onward[side if theirs[side] else 1 - side] - 6)
