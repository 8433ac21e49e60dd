"""Whether a threshold, costs, a coverage or a campaign suit a target."""

from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.base.settings import Campaign, Policy
from engine.evaluation.profit import check_campaign
from engine.tables.audit.target import Labelling
from engine.tables.labels import find
from engine.tables.notices import quoted
from engine.training import intervals


def check_policy(policy: Policy, labelling: Labelling) -> None:
    if policy.campaign:
        check_campaign(policy.campaign)
        success_label(policy.campaign, labelling)
    elif policy.best_cut:
        raise InputError(
            tr(
                "The best cut needs the cost of a contact and the value of a success "
                "(--action-cost and --success-value)."
            )
        )
    if labelling.is_number:
        if policy != Policy(coverage=policy.coverage, campaign=policy.campaign):
            raise InputError(
                tr(
                    "A threshold, costs and a share to decide are for classes, and this target "
                    "is a number."
                )
            )
        intervals.check_coverage(policy.coverage)
    elif policy.coverage != Policy.coverage:
        raise InputError(
            tr("A coverage is for the range around a number, and this target has classes.")
        )
    elif policy.sets_threshold and labelling.positive is None:
        raise InputError(tr("A threshold or costs need a target with two classes."))


def success_label(campaign: Campaign, labelling: Labelling) -> int | None:
    if labelling.is_number:
        if campaign.success_class is not None:
            raise InputError(
                tr("This target is a number, so it has no class to look for (--success-class).")
            )
        return None
    if campaign.success_class is not None:
        return find(campaign.success_class, labelling.classes, marked("class"))
    if labelling.positive is None:
        raise InputError(
            tr(
                "Profit needs the class to look for, one of {classes} (--success-class).",
                classes=quoted(labelling.classes, 12),
            )
        )
    return labelling.positive
