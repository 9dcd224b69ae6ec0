"""Telling which spellings name one currency. Any other text, such as "beers", is a currency of its own."""

from functools import lru_cache

from referee.schema import name_key

# ¥ and kr are left out, since each is the sign of several currencies.
_SPELLINGS = {
    "AMD": "֏ dram drams драм драма драмов",
    "BYN": "Br белруб",
    "CZK": "Kč",
    "EUR": "€ euro euros евро",
    "GBP": "£ pound pounds фунт фунта фунтов",
    "GEL": "₾ lari лари",
    "ILS": "₪ NIS shekel shekels шек шекель шекеля шекелей",
    "INR": "₹",
    "KZT": "₸ tenge тг тенге",
    "PLN": "zł zl zloty злотый злотых",
    "RUB": "₽ RUR rouble roubles ruble rubles р руб рубль рубля рубли рублей",
    "TRY": "₺",
    "UAH": "₴ hryvnia hryvnias грн гривна гривны гривен гривня гривень",
    "USD": "$ US$ dollar dollars долл доллар доллара доллары долларов",
}
_CODES = {name_key(spelling): code for code, others in _SPELLINGS.items() for spelling in (code, *others.split())}


@lru_cache(maxsize=256)
def currency_key(currency: str) -> str:
    """What two spellings of one currency have in common."""
    key = name_key(currency)
    return _CODES.get(key.replace(".", ""), key)


def is_known_currency(text: str) -> bool:
    return currency_key(text) in _SPELLINGS
