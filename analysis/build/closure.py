"""Following the links between steps, modules or chapters."""

from collections.abc import Callable, Iterable


def reachable[Item](starts: Iterable[Item], links: Callable[[Item], Iterable[Item]]) -> list[Item]:
    """`starts` and all that their `links` lead to, once each and the nearest first."""
    waiting, found = list(starts), dict[Item, None]()
    for item in waiting:  # which grows
        if item not in found:
            found[item] = None
            waiting += links(item)
    return list(found)
