"""A link that a phone's camera can read."""

from functools import lru_cache


@lru_cache(maxsize=256)
def qr_code(link: str) -> str:
    """An SVG image, as a data URL."""
    import segno

    return segno.make_qr(link).svg_data_uri(scale=5, border=2, light="white")
