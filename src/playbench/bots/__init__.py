"""Players that need nothing from the designer."""
