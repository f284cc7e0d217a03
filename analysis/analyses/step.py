"""Steps: functions that the build runs and caches, and how they name their inputs."""

import inspect
from annotationlib import Format
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol, cast, overload

from ..errors import NotComputable

Requirements = Callable[..., Any] | Sequence[Callable[..., Any]]
Find = Callable[..., list[Path]]


class Decorator(Protocol):
    """Returns the function that it is given."""

    def __call__[Function: Callable[..., Any]](self, function: Function, /) -> Function: ...


@dataclass(frozen=True)
class Input:
    """What a step needs, and the `parameter` that it fills.

    The `source` is an analysis, a plain name, or the class of some `declared` things.
    """

    source: Callable[..., Any] | str
    optional: bool = False
    parameter: str | None = None


@dataclass(frozen=True)
class Step:
    """How the build treats a function. Of its `inputs`, the first that lacks gives the reason."""

    kind: str
    inputs: tuple[Input, ...] = ()
    each: tuple[str, ...] = ()
    seconds: float = 0.0
    statement: str = ""


def use[Result](source: Callable[..., Result]) -> Result:
    """As a parameter's default, ask for the result of the analysis `source`.

    If that raised `NotComputable`, this step is skipped for the same reason.
    """
    return cast(Result, Input(source))


def optional[Result](source: Callable[..., Result]) -> Result | None:
    """Like `use`, but the parameter receives None if `source` is not computable."""
    return cast(Result, Input(source, optional=True))


def attempt[Result](step: Callable[..., Result], *arguments: Any) -> Result | None:
    """Call a step outside a build, and give what `optional` would."""
    with suppress(NotComputable):
        return step(*arguments)
    return None


def declare[Function: Callable[..., Any]](function: Function, item: object) -> Function:
    """Make `item` known to `declared`, under the name of `function`. For use in a decorator."""
    vars(function)["declared"] = item
    return function


def declared[Result](kind: type[Result]) -> dict[str, Result]:
    """As a parameter's default, ask for all of one `kind` that the topics `declare`, by name."""
    return cast(dict[str, Result], Input(kind))


def parameters_of(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    """A function's parameters, whose annotations may name what only a type checker imports."""
    return inspect.signature(function, annotation_format=Format.FORWARDREF).parameters


def mark(kind: str, requires: Requirements, **options: Any) -> Decorator:
    """Attach a `Step` to a function, which stays an ordinary function."""
    required = [requires] if callable(requires) or isinstance(requires, str) else requires
    in_parts = bool(options.get("each"))

    def attach[Function: Callable[..., Any]](function: Function) -> Function:
        inputs = [Input(source) for source in required]
        for name, parameter in parameters_of(function).items():
            if isinstance(parameter.default, Input):
                inputs.append(replace(parameter.default, parameter=name))
            elif parameter.default is parameter.empty and not (name == "part" and in_parts):
                inputs.append(Input(name, parameter=name))
        for needed in inputs:
            if not (isinstance(needed.source, str | type) or hasattr(needed.source, "step")):
                shown = getattr(needed.source, "__name__", needed.source)
                raise TypeError(f"{shown} is not declared with @analysis(), so it is no input")
        vars(function)["step"] = Step(kind, tuple(inputs), **options)
        return function

    return attach


@overload
def analysis(*, requires: Requirements = (), seconds: float = 0.0) -> Decorator: ...
@overload
def analysis[Result](
    *, each: Sequence[str], requires: Requirements = (), seconds: float = 0.0
) -> Callable[[Callable[..., Result]], Callable[..., dict[str, Result]]]: ...
def analysis(*, each: Sequence[str] = (), requires: Requirements = (), seconds: float = 0.0) -> Any:
    """Declare a cached computation, whose result other steps ask for with `use`.

    A parameter with no default is filled by its name, such as ``study`` or ``days``.

    Parameters
    ----------
    each
        Run once for each of these, in parallel, passed as the parameter ``part``. Other steps
        receive a dict of the parts that were computable; with none, the analysis is not.
    requires
        An analysis, or a list of them, that must be computable but is not passed in.
    seconds
        A rough running time (of one part), so that slow steps start first.
    """
    return mark("analysis", requires, each=tuple(each), seconds=seconds)


def source() -> Decorator:
    """Declare a function that finds a topic's own files, whose result steps ask for with `use`.

    It is given a `Find`, which lists the files that match some patterns in the project's folder,
    and has the build watch them. It runs whenever anything has changed, so it should leave the
    reading to an analysis. That is run again if the result, or a file whose path it holds, differs.
    """
    return mark("source", ())
