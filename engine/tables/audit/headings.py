"""What a heading suggests, for columns whose values could be either codes or quantities."""

from engine.tables.labels import name_words

_ID_WORDS = {"id", "uuid", "guid", "key", "no", "nr", "number", "index", "idx", "#", "row", "ref"}
_RECORDS = {"case", "record", "serial", "order", "invoice", "ticket"}
PEOPLE = {
    "customer",
    "cust",
    "client",
    "patient",
    "user",
    "member",
    "account",
    "subject",
    "person",
    "household",
    "participant",
    "employee",
    "student",
    "borrower",
    "respondent",
}
_QUANTITIES = {"price", "revenue", "amount", "amt", "cost", "income", "salary", "wage", "sales"}
_QUANTITIES |= {"turnover", "profit", "balance", "budget", "spend", "total", "value", "assets"}
_QUANTITIES |= {"population", "volume", "area", "size", "distance", "mileage", "weight", "score"}
_QUANTITIES |= {"age", "year", "month", "week", "day", "doy", "dayofyear", "hour", "minute"}
_CHINESE_QUANTITIES = (
    "价",
    "价格",
    "额",
    "收入",
    "成本",
    "利润",
    "面积",
    "人口",
    "年龄",
    "天",
    "年份",
)


def is_named_as_id(name: str) -> bool:
    words = name_words(name)
    return bool(words) and (
        words[-1] in _ID_WORDS - {"index", "number", "row"}
        or words[0] in ("id", "unnamed")
        or (set(words) <= _ID_WORDS | PEOPLE | _RECORDS and bool(set(words) & _ID_WORDS))
        or (words[-1].removesuffix("id") in PEOPLE and words[-1].endswith("id"))
        or name.endswith(("编号", "序号"))
    )


def is_named_as_quantity(name: str) -> bool:
    """The last word that says either way decides: an order total is one, a sales order is not."""
    for word in reversed(name_words(name)):
        if word in _ID_WORDS | _RECORDS | PEOPLE or word == "code":
            return False
        if {word, word.removesuffix("s")} & _QUANTITIES or word.endswith(_CHINESE_QUANTITIES):
            return True
    return False
