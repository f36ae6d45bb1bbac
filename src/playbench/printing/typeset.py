"""Runs Typst in a scratch folder that holds only what a print needs."""

import functools
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import typst

from playbench import disk
from playbench.engine.errors import InputError
from playbench.printing.faces import digest

SOURCES = Path(__file__).parent / "typst"
MAX_TEMPLATE_FILES = 2_000


@functools.lru_cache(maxsize=4)
def _fonts(folder: Path | None) -> typst.Fonts:
    return typst.Fonts(font_paths=[str(folder)] if folder else [])


class Press:
    def __init__(self, work: Path, folder: Path, template: Path | None) -> None:
        self.work, self.template = work, template
        self.fonts = _fonts(folder / "fonts" if (folder / "fonts").is_dir() else None)
        self.look = ""  # changes when the template, or anything that it uses, does
        self.warnings: list[str] = []
        self.files = [template] if template else []  # and those that it uses
        for source in SOURCES.glob("*.typ"):
            disk.write(work / source.name, source.read_bytes())
        if template:
            self._adopt(template)
        else:
            disk.write(work / "own" / "card.typ", "")

    def _adopt(self, template: Path) -> None:
        if template.suffix != ".typ" or not template.is_file():
            raise InputError(
                f"{template}: a template is a Typst file, ending in .typ, that exists."
            )
        template = template.resolve()
        contents = []
        for count, path in enumerate(_used_by(template, template.parent, {template})):
            if count > MAX_TEMPLATE_FILES:
                raise InputError(f"{template}: it uses more than {MAX_TEMPLATE_FILES:,} files.")
            content = path.read_bytes()
            self.files.append(path)
            disk.write(self.work / "own" / path.relative_to(template.parent), content)
            contents.append(content.hex())
        disk.write(self.work / "own" / "card.typ", template.read_bytes())
        self.look = digest([template.read_bytes().hex(), sorted(contents)])

    def run(self, main: str, data: dict[str, Any], **output: Any) -> tuple[Any, list[Any]]:
        """The output, and the notes that the document left as it was laid out."""
        disk.write(self.work / "data.json", json.dumps(data))
        compiler = typst.Compiler(str(self.work / main), root=str(self.work), font_paths=self.fonts)
        try:
            made, warnings = compiler.compile_with_warnings(**output)
        except typst.TypstError as error:
            raise self._explain(error, data) from None
        if self.template:
            own = {each.message for each in warnings if re.search(r"own[/\\]", each.diagnostic)}
            self.warnings += [f"{self.template}: {message}." for message in sorted(own)]
        return made, json.loads(compiler.query("<playbench>", field="value"))

    def _explain(self, error: typst.TypstError, data: dict[str, Any]) -> Exception:
        if self.template and (at := re.search(r"own[/\\](.+?\.typ):(\d+)", error.diagnostic)):
            file = self.template if at[1] == "card.typ" else self.template.parent / at[1]
            message = re.sub(r"\(searched at .*?own[/\\]", "(searched at ", error.message)
            if "does not contain key" in message and data["cards"]:
                message += f". The list's fields are: {', '.join(data['cards'][0]['fields'])}"
            return InputError(f"{file}, line {at[2]}: {message}.")
        if self.template:
            return InputError(f"{self.template}: {error.message}.")
        if re.search("SVG|image", error.message):
            return InputError(f"One of the pictures cannot be drawn: {error.message}.")
        return error

    def missing_glyphs(self, texts: Iterable[str]) -> set[str]:
        """The characters that no font here can draw."""
        characters = sorted(
            character
            for character in set("".join(texts))
            if character > "\u017f"
            and unicodedata.category(character) not in ("Cf", "Mn", "Me", "Zs", "Zl", "Zp")
        )
        if not characters:
            return set()
        # Typst draws a box in silence, except in archival PDFs, where it names each character.
        probe = "".join(f'#text("\\u{{{ord(each):x}}}")\n\n' for each in characters)
        try:
            typst.compile(probe.encode(), font_paths=self.fonts, pdf_standards="a-2b", timestamp=0)
        except typst.TypstError as error:
            lines = re.findall(
                r"could not be displayed[^\n]*\n[^\n]*:(\d+):\d+\n", error.diagnostic
            )
            return {characters[int(line) // 2] for line in lines}
        return set()


def _used_by(source: Path, root: Path, seen: set[Path]) -> Iterator[Path]:
    """Files beside a template that its strings name: whole, by folder or by extension."""
    for text in re.findall(r'"([^"\n\\]{2,200})"', source.read_text("utf-8", errors="replace")):
        path = (source.parent / text).resolve()
        found: Iterable[Path] = [path]
        if re.fullmatch(r"\.\w{3,4}", text):
            found = source.parent.glob(f"*{text}")
        elif not path.is_relative_to(root) or path == root:
            continue
        elif path.is_dir():
            found = path.rglob("*")
        elif not path.exists() and path.parent != source.parent:
            found = path.parent.glob("*")
        for file in found:
            if file.is_file() and file not in seen:
                seen.add(file)
                yield file
                if file.suffix == ".typ":
                    yield from _used_by(file, root, seen)
