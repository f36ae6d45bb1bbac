"""The same game at many settings of its options: sweeps and tuning."""
