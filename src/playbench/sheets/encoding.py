"""Turns a text file's bytes into text, whichever program saved it."""
# ruff: noqa: RUF001

import codecs
import re

from playbench.sheets.model import Grid

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WESTERN = ("äöüß", "àâçéèêëîïôùûœ", "áéíóúñüªº", "àèéìòù", "áâãàçéêíóôõúªº", "åäöé", "æøåé")
# Statistics fail on a list with three accents, so first try the alphabets of each code page.
_ALPHABETS = {
    "cp1252": _WESTERN,
    "cp1250": ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áéíóöőúüű", "ăâîşţ", "čćđšž"),
    "mac-roman": _WESTERN,
    "cp850": _WESTERN,
}
_OTHERS = ["cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1257", "cp932", "gb18030", "cp949"]
_SAVE_AS = "Save it as CSV UTF-8, or as .xlsx."


def decode(data: bytes, grid: Grid) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if not encoding and data[:200].count(0) * 4 > len(data[:200]):
        encoding = "utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding or _mostly_utf8(data):
            row = data.count(b"\n", 0, error.start) + 1
            raise grid.error(f"the text is damaged or mixes encodings. {_SAVE_AS}", row) from None
        text = _legacy(data, grid)
    if found := re.search(r"[\x00-\x08\x0e-\x19]", text):
        row = text.count("\n", 0, found.start()) + 1
        raise grid.error(
            f"this holds a control character ({found[0]!r}), so it is damaged or is not a card "
            "list. Playbench reads CSV, TSV, .xlsx and .ods.",
            row,
        )
    return text.rstrip("\x1a")


def _mostly_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    broken = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - broken >= broken


def _legacy(data: bytes, grid: Grid) -> str:
    sample = data[:200_000]
    encoding = _by_alphabet(sample)
    if not encoding:
        from charset_normalizer import from_bytes

        best = from_bytes(sample, cp_isolation=_OTHERS).best()
        encoding = best.encoding if best else "cp1252"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise grid.error(f"its encoding is not one that Playbench knows. {_SAVE_AS}") from None
    found = re.search(r"\w{0,15}[^\x00-\x7f]\w{0,15}", text)
    example = f" If {found[0]!r} looks wrong, save it as CSV UTF-8." if found else ""
    grid.note(f"The file is not UTF-8, so it was read as {encoding}.{example}")
    return text


def _by_alphabet(sample: bytes) -> str | None:
    """The code page in which the fewest characters are out of place, if few are."""
    high = sum(byte > 127 for byte in sample)
    if high < 2 * len(re.findall(rb"[\x80-\xff](?=[\x80-\xff]{2})", sample)):
        return "cp1251" if _cyrillic(sample) else None
    scores = {}
    for encoding, alphabets in _ALPHABETS.items():
        try:
            text = sample.decode(encoding)
        except UnicodeDecodeError:
            continue
        odd = len(re.findall(r"[a-z][À-ÖØ-ÞŒŠŽŸ]|[a-zA-Z][^\w\x00-\x7f’–—…\xa0][a-z]", text))
        letters = re.sub(r"[\x00-\x7f‘’“”„«»–—…•·×÷°±½¼¾€£¥©®™¡¿§\xa0]", "", text).lower()
        native = max(sum(map(letters.count, alphabet)) for alphabet in alphabets)
        known = sum(map(letters.count, set("".join(alphabets))))
        scores[encoding] = odd + len(letters) - known + (known - native) / 4
    best = min(scores, key=scores.__getitem__)
    # Windows-1252 is by far the likeliest, and a list may borrow names from several languages.
    if scores.get("cp1252", high) <= scores[best] + high / 16:
        best = "cp1252"
    return best if scores.get(best, high) <= high / 3 else None


def _cyrillic(sample: bytes) -> bool:
    letters = re.sub(r"[\x00-\x7f]", "", sample.decode("cp1251", "replace")).lower()
    return sum(map(letters.count, "оеаинтсрвл")) > len(letters) * 0.55
