"""Games as PettingZoo and OpenSpiel environments."""
