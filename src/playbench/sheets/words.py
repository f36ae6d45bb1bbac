"""The headings that designers give their columns, in the most widely used languages."""
# ruff: noqa: RUF001

import re
import unicodedata
from functools import lru_cache


@lru_cache(maxsize=4096)
def fold(heading: str) -> str:
    """A heading without its case, accents, punctuation or a remark in brackets."""
    text = unicodedata.normalize("NFKD", heading[:80]).casefold()
    text = re.sub(r"(?<=.)[(\[].*", "", text)
    return "".join(filter(str.isalnum, text)) or text.strip()


def _words(text: str) -> frozenset[str]:
    return frozenset(map(fold, text.split()))


# From surest to least sure. A heading counts only when no surer one is present.
QUANTITIES = (
    _words("""
        qty qtys quantity quantities quant qnty qnt count counts cnt copies duplication duplicates
        dupes howmany cardcount cardqty cardquantity cardcopies copycount deckcount printcount
        printqty printquantity numcopies numcards numberofcopies numberofcards noofcopies
        noofcards ofcopies ofcards amountofcards qtyindeck countindeck copiesindeck numberindeck
        anzahl anz stuckzahl kartenanzahl anzahlkarten anzahlderkarten exemplare kopien
        quantite qte exemplaires nombredecartes nombredexemplaires nbcartes nbdecartes
        cantidad copias ejemplares numerodecopias numerodecartas quantitat
        quantita qta copie numerodicopie quantidade qtd qtde exemplares
        aantal exemplaren kopieen antal antall kopior kopier lukumaara kpl
        ilosc liczbakart liczbakopii kopie pocet darabszam cantitate adet
        количество колво кількість копии копий ποσοτητα kolicina kiekis kogus daudzums
        jumlah sốlượng 枚数 数量 數量 张数 張數 수량 매수 כמות الكمية العدد تعداد
    """),
    _words("""
        amount amt frequency freq repeat repeats multiplicity indeck pcs menge stuck stk
        nombre nb cant unidades hoeveelheid maara liczba sztuk mnozstvi darab mennyiseg miktar
        occurrences haufigkeit frequence frecuencia frequenza sayı sayısı kusu шт
    """),
    _words("num number numero n # cards"),
)
NAMES = (
    _words("""
        name cardname kartenname nom nomdelacarte nomdecarte nombre nombredelacarta nombredecarta
        nome nomecarta nomedacarta naam kaartnaam namn navn nimi nazwa nazwakarty nazev jmeno nev
        nume isim название имя назва ονομα naziv ime nama tên kartadı
        名前 カード名 名称 名稱 名字 卡名 이름 카드명 שם الاسم
    """),
    _words("title cardtitle titel titre titulo titolo tytul bezeichnung names"),
    _words("card cards karte carte carta kaart kort kortti karta карта label"),
)
# Other usual headings, which help to tell the header from a title or a card.
FIELDS = _words("""
    id cost text type effect description value suit rank power points image art color colour
    rules rulestext ability attack health flavor flavour kosten wert typ effekt beschreibung farbe
    cout valeur texte effet couleur coste costo valor texto tipo efecto testo valore custo
""")
# What may stand beside a quantity's heading without changing its sense, as in "Qty per deck".
_FILLERS = _words("""
    per in of to the total each deck card cards print set base box game needed
    pro im der karten spiel stapel par de du dans le paquet cartes jeu por en el mazo baraja cartas
    nel di mazzo carte no baralho kaarten spel this for a all kart karet карт в колоде
    w talii v balicku i leken
""")
_PLACES = _words(
    "deck print box stapel paquet mazo baraja mazzo baralho talii balicku leken колоде"
)
_UNITS = _words("""
    copy copies card cards pc pcs piece pieces times stk stuck st mal karte karten ex exemplaire
    exemplaires carte cartes copia copias carta cartas ud uds pz stuks szt ks db kpl шт 枚 张 張 장
""")
_TOTALS = _words("""
    total totals subtotal grandtotal totalcards decksize sum summe gesamt insgesamt zwischensumme
    gesamtanzahl gesamtzahl gesamtsumme totale totaux soustotal somme suma soma totaal totalt summa
    razem celkem yhteensa osszesen toplam ukupno итого всего разом συνολο 合計 合计 总计 합계
    average avg median durchschnitt mittelwert moyenne promedio gemiddelde среднее
""")


def rank(heading: str, tiers: tuple[frozenset[str], ...]) -> int | None:
    word = fold(heading)
    return next((index for index, tier in enumerate(tiers) if word in tier), None)


def _tokens(heading: str) -> list[str]:
    return [fold(word) for word in re.findall(r"[^\W_]+", heading[:80])]


def quantity_rank(heading: str) -> int | None:
    """Like `rank`, but also for a phrase, which is never as sure as the word alone."""
    found = rank(heading, QUANTITIES)
    tokens = _tokens(re.sub("(?i)how many", "howmany", heading))
    rest = [rank(word, QUANTITIES) for word in tokens if word not in _FILLERS]
    if found is not None or None in rest:
        return found
    placed = len(tokens) > 1 and not _PLACES.isdisjoint(tokens)
    counts = rest or "#" in heading or not {"cards", "no", "total", "karten"}.isdisjoint(tokens)
    return 1 if 0 in rest or 1 in rest or (placed and counts) else None


def surely_counts(heading: str) -> bool:
    """Whether a heading that may be the quantity's can hardly be anything else."""
    found = rank(heading, QUANTITIES)
    return (
        not (QUANTITIES[0] | _PLACES).isdisjoint(_tokens(heading)) if found is None else not found
    )


def hints_at_quantity(heading: str) -> bool:
    vague = fold(heading) in ("no", "nr", "total")
    return vague or not QUANTITIES[0].isdisjoint(_tokens(heading))


def is_unit_of_cards(word: str) -> bool:
    return fold(word) in _UNITS


def mentions_total(label: str) -> bool:
    return fold(label) in _TOTALS or not _TOTALS.isdisjoint(_tokens(label))


def sums_up(label: str) -> bool:
    """Whether a label is "Total" or "Average cost", and not "Total War"."""
    label = re.sub(r"\d", "", label[:80])
    known = (_TOTALS, _FILLERS, FIELDS, *QUANTITIES)
    plain = all(any(word in each for each in known) for word in _tokens(label))
    return fold(label) in _TOTALS or (plain and mentions_total(label))


def familiarity(cells: list[str]) -> int:
    """How much a row reads like a header."""
    words = {fold(cell) for cell in cells if cell}
    roles = sum(any(words & tier for tier in tiers) for tiers in (NAMES, QUANTITIES))
    return 2 * roles + len(words & FIELDS)
