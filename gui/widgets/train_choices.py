"""The drop-downs of aims and of methods, which depend on the kind of target."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from engine.base.language import tr
from engine.base.settings import MethodName, Metric
from engine.evaluation.lead import lead_metric
from engine.evaluation.scorers import SCORERS
from engine.summaries.lead import meaning
from engine.tables.audit.problem import Problem
from engine.training.registry import PLUGINS
from engine.training.suitability import obeys, suits, weighs
from gui.app import theme
from gui.widgets.inputs import Choice

AUTOMATIC_METHOD = tr("Automatic tries every method that there is time for.")
# Each method's caption and description.
_METHODS = {
    MethodName.AUTO: (tr("automatic"), AUTOMATIC_METHOD),
    **{method: (tr(each.name).lower(), tr(each.description)) for method, each in PLUGINS.items()},
}


class AimChoice(Choice):
    def offer_for(self, problem: Problem) -> None:
        automatic = tr("Automatic")
        if not problem.obstacle:
            usual = SCORERS[lead_metric(None, problem.labels, problem.task, problem.sample_weight)]
            automatic = tr("Automatic ({metric})", metric=usual.caption)
        aims = [metric for metric in Metric if metric.task is problem.task]
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToContents)
        self.offer([(automatic, None), *((SCORERS[aim].caption, aim) for aim in aims)])
        for index, aim in enumerate(aims, start=1):
            self.setItemData(index, meaning(aim), Qt.ItemDataRole.ToolTipRole)


class MethodChoice(Choice):
    def offer_for(self, problem: Problem) -> None:
        """A method that cannot learn the target, obey or weigh stays in the list, to say so."""
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToContents)
        self.offer((caption, method) for method, (caption, _) in _METHODS.items())
        for index, (method, (caption, description)) in enumerate(_METHODS.items()):
            item = self.items.item(index)
            item.setToolTip(description)
            if problem.is_number and not suits(method, problem.task):
                item.setText(tr("{method} (for classes)", method=caption))
                item.setToolTip(tr("To use it, split the target into ranges on the Data step."))
            elif not obeys(method, problem):
                item.setText(tr("{method} (cannot keep to a direction)", method=caption))
                item.setToolTip(tr("To use it, set every direction to “any” on the Data step."))
            elif not weighs(method, problem):
                item.setText(tr("{method} (cannot use weights)", method=caption))
                item.setToolTip(tr("To use it, give the weights another role on the Data step."))
            else:
                continue
            item.setEnabled(False)
            item.setForeground(QColor(theme.colours().faint))
