"""The options of a campaign, which `train` and `export` share."""

import argparse
from collections.abc import Callable
from dataclasses import fields, replace

from engine.base.errors import InputError
from engine.base.settings import Campaign, Policy


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"“{text}” is not a number such as 1200.5") from None


def _share(text: str) -> float:
    return _number(text[:-1]) / 100 if text.endswith("%") else _number(text)


def _count(text: str) -> int:
    if not (number := _number(text)).is_integer():
        raise argparse.ArgumentTypeError(f"“{text}” is not a whole number")
    return int(number)


def _or_none(convert: Callable[[str], float]) -> Callable[[str], float | None]:
    return lambda text: None if text.lower() == "none" else convert(text)


def add_campaign(command: argparse.ArgumentParser) -> None:
    group = command.add_argument_group(
        "profit (saved in the model)", argument_default=argparse.SUPPRESS
    )
    add = group.add_argument
    add("--action-cost", type=_number, metavar="COST", help="of contacting one row")
    add(
        "--success-value", type=_share, metavar="VALUE",
        help="of one success; for a number, what to multiply the row's amount by",
    )  # fmt: skip
    add(
        "--success-rate", type=_share, metavar="SHARE",
        help="the share of the contacted rows of the class that succeed (default: 1)",
    )  # fmt: skip
    add("--budget", type=_or_none(_number), metavar="MONEY", help="the most to spend, or none")
    add(
        "--list-size", type=_or_none(_count), metavar="N",
        help="the rows to choose from (default: as many as the table has)",
    )  # fmt: skip
    add("--success-class", metavar="CLASS", help="the class to look for (default: the positive)")
    add("--top", type=_or_none(_count), metavar="N", help="also say what the best N rows earn")
    add(
        "--best-cut", action="store_true", default=False,
        help="of two classes, make the most profitable cut the threshold",
    )  # fmt: skip


def with_campaign(given: argparse.Namespace, policy: Policy) -> Policy:
    """The entries that are given replace those of the policy's campaign, and the others stay."""
    names = [field.name for field in fields(Campaign) if field.name in given]
    entries, campaign = {name: getattr(given, name) for name in names}, policy.campaign
    if campaign:
        campaign = replace(campaign, **entries)
    elif {"action_cost", "success_value"} <= entries.keys():
        campaign = Campaign(**entries)
    elif entries:
        raise InputError(
            f"--{names[0].replace('_', '-')} is for working out profit, which needs both "
            "--action-cost and --success-value."
        )
    if given.best_cut and given.threshold is not None:
        raise InputError("--best-cut and --threshold both set the threshold; give one of them.")
    if given.best_cut:
        return replace(policy, campaign=campaign, best_cut=True, threshold=None, cheapest=False)
    is_replaced = given.threshold is not None or bool(given.costs)
    return replace(policy, campaign=campaign, best_cut=policy.best_cut and not is_replaced)
