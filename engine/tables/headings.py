"""What a heading suggests, for columns whose values could be of either of two kinds."""

from engine.tables.labels import name_words

_ID_WORDS = {"id", "uuid", "guid", "key", "no", "nr", "number", "index", "idx", "#", "row", "ref"}
_RECORDS = {"case", "record", "serial", "order", "invoice", "ticket"}
_PEOPLE = {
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
_CATEGORIES = {"product", "sku", "item", "article", "brand", "category", "model", "type", "ledger"}
_CATEGORIES |= {"gl", "branch", "store", "shop", "outlet", "office", "department", "dept", "centre"}
_CATEGORIES |= {"center", "supplier", "vendor", "merchant", "industry", "occupation", "channel"}
_CATEGORIES |= {"campaign", "route", "airport", "warehouse", "diagnosis", "icd", "mcc", "job"}
_CATEGORIES |= {"produkt", "artikel", "filiale", "sachkonto", "produit", "producto", "sucursal"}
_CATEGORIES |= {"产品", "商品", "品牌", "类别", "型号", "科目", "门店", "网点", "部门", "供应商"}
_PLACES = {"postcode", "postal", "zip", "zipcode", "plz", "city", "town", "district", "county"}
_PLACES |= {"state", "region", "country", "邮编", "城市", "地区"}
_SUBJECTS = {"patient", "subject", "participant", "respondent", "speaker", "患者", "受试者"}


def _mentions(name: str, terms: set[str]) -> bool:
    """Chinese has no spaces, so its terms count anywhere in the name."""
    words = {form for word in name_words(name) for form in (word, word.removesuffix("id"))}
    return bool(words & terms) or any(term in name for term in terms if not term.isascii())


def is_named_as_category(name: str) -> bool:
    """Something that new rows will share, such as a product or a place; not a store's customer."""
    return _mentions(name, _CATEGORIES | _PLACES) and not _mentions(
        name, (_PEOPLE - {"account"}) | _SUBJECTS
    )


def is_named_as_place(name: str) -> bool:
    return _mentions(name, _PLACES)


def is_named_as_subject(name: str) -> bool:
    """Someone who is studied, so that a model is meant for others."""
    return is_named_as_person_code(name) and _mentions(name, _SUBJECTS)


def is_named_as_person_code(name: str) -> bool:
    """Such as a customer's or a patient's number. An account may be a ledger's."""
    words = set(name_words(name)) - _ID_WORDS - {"code", "nbr", "num", "name"}
    return len(words) == 1 and _mentions(name, (_PEOPLE - {"account"}) | _SUBJECTS)


def is_named_as_id(name: str) -> bool:
    words = name_words(name)
    return bool(words) and (
        words[-1] in _ID_WORDS - {"index", "number", "row"}
        or words[0] in ("id", "unnamed")
        or (set(words) <= _ID_WORDS | _PEOPLE | _RECORDS and bool(set(words) & _ID_WORDS))
        or (words[-1].removesuffix("id") in _PEOPLE and words[-1].endswith("id"))
        or name.endswith(("编号", "序号"))
    )


def is_named_as_quantity(name: str) -> bool:
    """The last word that says either way decides: an order total is one, a sales order is not."""
    for word in reversed(name_words(name)):
        if word in _ID_WORDS | _RECORDS | _PEOPLE or word == "code":
            return False
        if {word, word.removesuffix("s")} & _QUANTITIES or word.endswith(_CHINESE_QUANTITIES):
            return True
    return False
