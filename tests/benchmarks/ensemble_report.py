"""The ensemble benchmark's table, targets and plot."""

import os

import numpy as np
import suite

TITLES = {
    "discern_short": "Discern, short",
    "flaml_short": "FLAML, short",
    "discern_quick": "Discern, 5 s",
    "autogluon": "AutoGluon",
    "discern_standard": "Discern, 30 s",
    "autogluon_best": "AutoGluon best",
}
# Added to both log losses, so that near-perfect tables do not dominate a ratio.
FLOOR = 0.02


def geometric_mean(values):
    return float(np.exp(np.mean(np.log(values))))


def report(results, plot_path):
    names = list(results["autogluon"])

    def column(run, key, among=names):
        return np.array([results[run][name][key] for name in among])

    def ratio(run, peer, among=names):
        own, theirs = (column(each, "log_loss", among) + FLOOR for each in (run, peer))
        return geometric_mean(own / theirs)

    def cell(run, name):
        found = results[run][name]
        return f"{found['log_loss']:.3f} ({found['seconds']:.1f} s)"

    rows = [[name, *(cell(run, name) for run in TITLES)] for name in names]
    rows.append(["Ratio to AutoGluon", *(f"{ratio(run, 'autogluon'):.3f}" for run in TITLES)])
    rows.append(["Mean accuracy", *(f"{column(run, 'accuracy').mean():.2%}" for run in TITLES)])
    suite.print_table(["Test log loss", *TITLES.values()], rows)

    confirming = [name for name in names if name not in suite.TUNING_TABLES]
    for run, peer in (("discern_short", "autogluon"), ("discern_standard", "autogluon_best")):
        flattery = (column(run, "shown_accuracy") - column(run, "accuracy")).mean()
        overrun = (column(run, "seconds") - column(run, "limit")).max()
        print(
            f"{TITLES[run]}: log loss {ratio(run, peer):.3f}× {TITLES[peer]}'s "
            f"({ratio(run, peer, confirming):.3f}× on the {len(confirming)} tables not tuned on); "
            f"shown − test accuracy {100 * flattery:+.2f} points; worst overrun {overrun:+.2f} s."
        )
    sharing = ratio("discern_standard", "discern_ensemble")
    print(f"At 30 s, auto's log loss is {sharing:.4f}× ensemble's.")
    times = {run: geometric_mean(column(run, "seconds")) for run in TITLES}
    plot({TITLES[run]: (times[run], ratio(run, "autogluon")) for run in TITLES}, plot_path)


def report_numbers(results, published):
    import intervals

    names, titles = list(results["autogluon"]), {r: t for r, t in TITLES.items() if r in results}

    def column(run, key, among=names):
        return np.array([results[run][name][key] for name in among])

    def cell(found):
        rmse = found["rmse"]
        return f"{rmse:{',.0f' if rmse > 999 else '#.4g'}} ({found['seconds']:.1f} s)"

    rows = [[name, *(cell(results[run][name]) for run in titles)] for name in names]
    suite.print_table(["Test RMSE", *titles.values()], rows)
    confirming = [name for name in names if name not in suite.NUMERIC_TUNING_TABLES]
    for run, peer in (("discern_short", "autogluon"), ("discern_standard", "autogluon_best")):
        whole, unseen = (
            column(run, "rmse", among) / column(peer, "rmse", among)
            for among in (names, confirming)
        )
        print(
            f"{TITLES[run]}: RMSE {geometric_mean(whole):.3f}× {TITLES[peer]}'s (median "
            f"{np.median(whole):.3f}×; {geometric_mean(unseen):.3f}× on the {len(confirming)} "
            "tables not tuned on); shown ÷ test RMSE "
            f"{geometric_mean(column(run, 'shown_rmse') / column(run, 'rmse')):.3f}; predicted ÷ "
            f"true total {geometric_mean(column(run, 'total')):.3f}; worst overrun "
            f"{(column(run, 'seconds') - column(run, 'limit')).max():+.2f} s."
        )
    four_hours = published[published.method == "AutoGluon 1.4 best, 4 h"].set_index("table").error
    arena = [name for name in names if name in four_hours]
    ratios = column("discern_standard", "rmse", arena) / four_hours[arena]
    print(f"To four hours of AutoGluon: {geometric_mean(ratios):.3f}×", ratios.round(3).to_dict())
    intervals.print_ranges({name: results["discern_standard"][name]["ranges"] for name in names})


def plot(points, path):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    import pyqtgraph as pg

    pg.mkQApp()
    pg.setConfigOptions(background="w", foreground="#333", antialias=True)
    canvas = pg.PlotWidget(
        labels={"bottom": "Seconds of training", "left": "Test log loss ÷ AutoGluon's"},
        title="Geometric means over the suite; lower and further left is better",
    )
    canvas.resize(720, 420)
    canvas.showGrid(True, True, 0.15)
    canvas.getAxis("bottom").setTicks([[(np.log10(s), str(s)) for s in (1, 2, 5, 10, 20, 50, 100)]])
    for title, (seconds, loss) in points.items():
        colour = "#0072b2" if title.startswith("Discern") else "#d55e00"
        canvas.plot([np.log10(seconds)], [loss], symbol="o", symbolBrush=colour, symbolPen=None)
        text = pg.TextItem(
            title, colour, anchor=(1.1, 0.5) if title == "AutoGluon" else (-0.1, 0.5)
        )
        text.setPos(np.log10(seconds), loss)
        canvas.addItem(text)
    losses = [loss for _, loss in points.values()]
    canvas.setRange(xRange=(0, 2.3), yRange=(min(losses) - 0.02, max(losses) + 0.02))
    canvas.grab().save(str(path))
