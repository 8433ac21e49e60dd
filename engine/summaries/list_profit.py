"""What a scored list earns, in words."""

from engine.base.language import marked, tr
from engine.inference.list_profit import Contacts, ListProfit
from engine.tables.notices import counted


def money(value: float) -> str:
    return f"{value:z,.0f}" if abs(value) >= 100 or value == round(value) else f"{value:z,.2f}"


def about_list(found: ListProfit) -> str:
    """What the listed rows earn, and what the best cut would."""
    listed, best, sentences = found.listed, found.best, []

    def said(text: str, contacts: Contacts) -> str:
        gain = marked("a profit of about {money}")
        if contacts.profit < 0:
            gain = marked("a loss of about {money}")
        result = tr(gain, money=money(abs(contacts.profit)))
        rows = counted(contacts.count, "row")
        return tr(text, rows=rows, cost=money(contacts.cost), result=result)

    if listed and listed.count:
        sentences.append(
            said(marked("Contacting the top {rows} costs {cost}, for {result}."), listed)
        )
        if found.plan.campaign.affordable(listed.count) < listed.count:
            sentences.append(tr("They cost more than the budget."))
    if best and not best.count:
        sentences.append(tr("By the campaign's best cut, none of these rows is worth a contact."))
    elif best and best == listed:
        sentences.append(tr("That is the campaign's best cut."))
    elif best:
        text = marked("The campaign's best cut is the top {rows}: it costs {cost}, for {result}.")
        sentences.append(said(text, best))
    return " ".join(sentences)
