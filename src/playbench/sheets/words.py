"""The headings that designers give their columns, in the main European languages."""

import re
import unicodedata


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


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
        количество колво кількість копии копий ποσοτητα
    """),
    _words("""
        amount amt frequency freq repeat repeats multiplicity indeck pcs menge stuck stk
        nombre nb cant unidades hoeveelheid maara liczba sztuk mnozstvi darab mennyiseg miktar
    """),
    _words("num number numero n # cards"),
)
NAMES = (
    _words("""
        name cardname kartenname nom nomdelacarte nomdecarte nombre nombredelacarta nombredecarta
        nome nomecarta nomedacarta naam kaartnaam namn navn nimi nazwa nazwakarty nazev jmeno nev
        nume isim название имя назва ονομα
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
    nel di mazzo carte no baralho kaarten spel
""")
TOTALS = _words("""
    total totals subtotal grandtotal totalcards sum summe gesamt insgesamt zwischensumme totale
    totaux soustotal somme suma soma totaal totalt summa razem celkem yhteensa итого всего
""")


def fold(heading: str) -> str:
    """A heading without its case, accents, punctuation or a remark in brackets."""
    text = unicodedata.normalize("NFKD", heading[:80]).casefold()
    text = re.sub(r"(?<=.)[(\[].*", "", text)
    return "".join(filter(str.isalnum, text)) or text.strip()


def rank(heading: str, tiers: tuple[frozenset[str], ...]) -> int | None:
    word = fold(heading)
    return next((index for index, tier in enumerate(tiers) if word in tier), None)


def _tokens(heading: str) -> list[str]:
    return [fold(word) for word in re.findall(r"[^\W_]+", heading[:80])]


def quantity_rank(heading: str) -> int | None:
    """Like `rank`, but also for a phrase, which is never as sure as the word alone."""
    found = rank(heading, QUANTITIES)
    rest = [word for word in _tokens(heading) if word not in _FILLERS]
    if found is None and len(rest) == 1 and rank(rest[0], QUANTITIES[:2]) is not None:
        return 1
    return found


def hints_at_quantity(heading: str) -> bool:
    return not QUANTITIES[0].isdisjoint(_tokens(heading))


def familiarity(cells: list[str]) -> int:
    """How much a row reads like a header."""
    words = {fold(cell) for cell in cells if cell}
    roles = sum(any(words & tier for tier in tiers) for tiers in (NAMES, QUANTITIES))
    return 2 * roles + len(words & FIELDS)
