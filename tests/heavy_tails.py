"""Honest numeric targets, from light tails to very heavy ones."""

TAILS = {
    "normal": lambda random, n: random.normal(50, 10, n),
    "prices": lambda random, n: (2e5 * random.lognormal(0, 0.5, n)).round(-2),
    "spend": lambda random, n: random.lognormal(4, 1.5, n).round(2),
    "counts": lambda random, n: random.negative_binomial(1, 0.1, n).astype(float),
    "claims": lambda random, n: random.lognormal(7, 1.2, n) * (random.random(n) < 0.1),
    "losses": lambda random, n: 1000 * random.pareto(1.5, n),
    "returns": lambda random, n: random.standard_t(3, n),
}
