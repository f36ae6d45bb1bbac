"""Training goes by a count of work and never by a clock, so that a seed repeats.

A unit is about a microsecond. The prices were fitted to the library's and the proving games.
"""

PER_GAME, PER_OPTION = 30, 0.16
PER_LINE = 0.07  # of Python, in the rules and the engine
PER_READING, PER_FEATURE = 5, 0.1
PER_STEP = 4.5  # times the cost of asking how each player stands
PER_BATCH, PER_BATCH_FEATURE, PER_BATCH_ROW, PER_UPDATE = 1_900, 0.05, 0.3, 0.17
PER_PRIORITY, PER_LESSON = 0.1, 20  # these two are estimates
PER_PROBE, PER_THING, PER_REHEARSED = 14, 0.3, 0.05
PER_CARD, PER_DICE = 2, 14  # of dealing an unseen card afresh, and of copying the dice to come
