"""Selection by the arena principle."""

from collections.abc import Sequence


def arena(objectives: Sequence[Sequence[float]]) -> list[int]:
    """The positions of the pairs that no other pair dominates; both objectives are minimised.

    A champion meets each challenger, and the dominated one leaves. The last champion has not met
    those who survived an earlier champion, so it meets them before it is crowned. Of equal pairs,
    one stays.
    """
    waiting, crowned = list(range(len(objectives))), []
    while waiting:
        champion, unmet = waiting[0], 0
        survivors: list[int] = []
        first, second = objectives[champion]
        for challenger in waiting[1:]:
            their_first, their_second = objectives[challenger]
            if first <= their_first and second <= their_second:
                continue
            if their_first <= first and their_second <= second:
                champion, first, second = challenger, their_first, their_second
                unmet = len(survivors)
            else:
                survivors.append(challenger)
        rechecked = (
            earlier
            for earlier in survivors[:unmet]
            if objectives[earlier][0] < first or objectives[earlier][1] < second
        )
        waiting = [*rechecked, *survivors[unmet:]]
        crowned.append(champion)
    return sorted(crowned, key=lambda position: tuple(objectives[position]))
