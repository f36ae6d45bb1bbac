"""A network that scores each option, trained by proximal policy optimisation."""
