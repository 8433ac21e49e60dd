"""What a heading suggests about a column's tie to the target."""

from engine.tables.labels import name_words

_EARLIER = {"last", "previous", "prev", "prior", "past", "lag", "lagged", "ago", "yesterday", "old"}
_EARLIER |= {"opening", "open", "start", "starting", "initial", "before", "baseline", "original"}
_EARLIER |= {"list", "listed", "asking", "quote", "quoted", "estimate", "estimated", "forecast"}
_EARLIER |= {"budget", "budgeted", "planned", "scheduled", "expected", "eligible", "vorjahr"}
_EARLIER |= {"assessed", "appraised", "appraisal"}
_CHINESE_EARLIER = ("上月", "上年", "上期", "去年", "昨", "期初", "预算", "预计", "计划", "挂牌")
_RATIOS = {"per", "pro", "ratio", "rate", "average", "avg", "mean", "share", "pct", "psf", "ppsf"}
_RATIO_MARKS = ("/", "每", "率", "均")


def are_namesakes(name: str, target: str) -> bool:
    own, other = "".join(name_words(name)), "".join(name_words(target))
    return min(len(own), len(other)) >= 3 and (own in other or other in own)


def is_named_as_earlier(name: str, target: str) -> bool:
    """Such as last month's value or an asking price, unless the target is named so too."""
    words = {word.rstrip("0123456789") for word in set(name_words(name)) - set(name_words(target))}
    return bool(words & _EARLIER) or any(w in name and w not in target for w in _CHINESE_EARLIER)


def is_named_as_ratio(name: str) -> bool:
    return bool(set(name_words(name)) & _RATIOS) or any(mark in name for mark in _RATIO_MARKS)
