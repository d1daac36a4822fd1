"""Where each class and function now is that a stored pickle may call by an earlier name.

To move one, add a line here. A module that is gone is made up when a pickle asks for it. One that
has only lost a name says ``__getattr__ = old_names_in(__name__)``.
"""

import sys
from collections.abc import Callable
from functools import cache, partial
from importlib.machinery import ModuleSpec
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

_MODULES = {
    "analysis.levels.falsify": "analysis.judging.falsify",
    "analysis.levels.inputs": "analysis.judging.inputs",
    "analysis.levels.judge": "analysis.judging.judge",
    "analysis.levels.measuring": "analysis.levels.measure",
    "analysis.levels.ranking": "analysis.levels.rank",
    "analysis.levels.runners": "analysis.judging.runners",
    "analysis.levels.suites": "analysis.judging.suite",
    "analysis.plot.canvas": "analysis.plot.on_graph.canvas",
    "analysis.plot.curves": "analysis.plot.common.curves",
    "analysis.plot.drawing": "analysis.plot.on_graph.drawing",
    "analysis.plot.figures": "analysis.plot.common.figures",
    "analysis.plot.insets": "analysis.plot.on_graph.insets",
    "analysis.plot.lettering": "analysis.plot.on_graph.lettering",
    "analysis.plot.marks": "analysis.plot.common.marks",
    "analysis.questions.census": "analysis.counting.census",
    "analysis.questions.difficulty": "analysis.routes.difficulty",
    "analysis.questions.explanation": "analysis.explanations.explanation",
    "analysis.questions.growth": "analysis.counting.formula",
    "analysis.questions.invariants": "analysis.structure.invariants",
    "analysis.questions.keys": "analysis.structure.check_key",
    "analysis.questions.summary": "analysis.counting.stats",
    "analysis.questions.survey": "analysis.survey.survey",
    "analysis.questions.symmetries": "analysis.structure.symmetries",
    "analysis.questions.symmetries.automorphisms": "analysis.structure.symmetries.automorphisms",
    "analysis.questions.symmetries.facts": "analysis.structure.symmetries.facts",
    "analysis.questions.symmetries.words": "analysis.structure.symmetries.words",
    "analysis.questions.tablebases": "analysis.counting.tablebase",
    "analysis.questions.tablebases.codes": "analysis.counting.tablebase.codes",
    "graphs.model.board_rules": "graphs.model.step_rules",
    "graphs.model.defined": "graphs.rules.goals",
    "graphs.model.errors": "graphs.common.errors",
    "graphs.model.given": "graphs.rules.given",
    "graphs.model.successors": "graphs.rules.from_successors",
    "graphs.search.edge_costs": "graphs.model.edge_costs",
    "graphs.search.problem": "graphs.search.algorithms.problem",
    "graphs.search.solution": "graphs.solution",
    "graphs.search.tracing": "graphs.search.trace",
}
"""The modules that have moved with all their names, but for those below."""

_NAMES = {
    "analysis._keys:_merged": "analysis.structure.quotient:merged_state",
    "analysis.questions.invariants:_Board": "analysis.structure.invariants:_CellsOfTerms",
    "analysis.questions.keys:merged_state": "analysis.structure.quotient:merged_state",
    "analysis.questions.tablebases.table:Table": "analysis.counting.tablebase.table:DistanceTable",
    "graphs.model.board_rules:_PositionCheck": "graphs.model.position_check:PositionCheck",
    "graphs.model.defined:_Defined": "graphs.rules.define:Defined",
    "graphs.model.defined:_DefinedOnBoard": "graphs.rules.define:DefinedOnBoard",
    "graphs.model.defined:_look_up": "graphs.rules.define:_look_up",
    "graphs.model.rerouted:Rerouted": "graphs.rules.record:Rules",
    # These two are found only in a cache that nothing reads, so any pair will hold them.
    "graphs.puzzles.traveling_cube:_Stop": "graphs.model.step_rules:Position",
    "graphs.puzzles.traveling_cube:ColoredTile": "graphs.model.step_rules:Position",
    "graphs.search.prices:Prices": "graphs.model.edge_costs:EdgeCosts",
}


def _upgrade_defined(fields: dict[str, Any]) -> None:
    """Fill in what was once told from a puzzle's functions."""
    from graphs.rules.move_tables import Edges, NamedMoves, Neighbors

    moves, test = fields["moves"], fields["is_goal"]
    source: Any = getattr(moves, "__self__", None)
    if type(source).__module__ == "graphs.rules.from_successors":
        fields["has_named_moves"] = False
        if hasattr(source, "graph"):
            fields["table"] = Edges(source.graph, source.has_weights)
        elif not callable(source.source):
            fields["table"] = Neighbors(source.source, source.is_weighted)
    elif isinstance(moves, partial) and moves.func is _present("graphs.model.defined", "_look_up"):
        fields["table"] = NamedMoves(moves.args[0])
    if isinstance(test, partial) and test.func is _present("graphs.model.defined", "_is_the_goal"):
        fields["has_goal"] = test.args[0] is not None
    if fields.get("caption") is None:
        fields.pop("caption", None)
    if "look" in fields:
        fields["board"] = fields.pop("look")


def _upgrade_survey(fields: dict[str, Any]) -> None:
    if "_prices" in fields:
        fields["_edge_costs"] = fields.pop("_prices")


_UPGRADES = {
    "analysis.questions.survey:Survey": _upgrade_survey,
    "graphs.model.defined:_Defined": _upgrade_defined,
    "graphs.model.defined:_DefinedOnBoard": _upgrade_defined,
}
"""For a class whose fields have changed too, what brings the stored ones up to date."""


@cache
def _present(module: str, name: str) -> Any:
    """Find what an old name stands for, or raise AttributeError."""
    old = f"{module}:{name}"
    if old not in _NAMES and (module not in _MODULES or name.startswith("__")):
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    found = resolve_name(_NAMES.get(old) or f"{_MODULES[module]}:{name}")
    if old not in _UPGRADES:
        return found

    class Stored(found):  # type: ignore[misc,valid-type]
        """Takes the fields from a pickle, and then becomes the present class."""

        def __setstate__(self, fields: dict[str, Any]) -> None:
            _UPGRADES[old](fields)
            self.__dict__.update(fields)
            object.__setattr__(self, "__class__", found)

    return Stored


def old_names_in(module: str) -> Callable[[str], Any]:
    """Make the ``__getattr__`` of a module that pickles may ask for names which it has lost."""
    return partial(_present, module)


class _GoneModules:
    """The last finder on ``sys.meta_path``, which is asked only for what does not exist."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if not name.startswith(("graphs.", "analysis.")):
            return None
        gone = [*_MODULES, *(old.partition(":")[0] for old in _NAMES)]
        if any(f"{module}.".startswith(f"{name}.") for module in gone):
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = old_names_in(module.__name__)


def serve_old_names() -> None:
    sys.meta_path.append(_GoneModules())
