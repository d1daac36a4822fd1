from .explorer.page import Explorer as Explorer
from .explorer.page import explore as explore
from .levels.counterexamples import Counterexample as Counterexample
from .levels.counterexamples import falsify as falsify
from .levels.designing import Design as Design
from .levels.designing import design as design
from .levels.repairing import repairs as repairs
from .questions.explanation import Explanation as Explanation
from .questions.explanation import explain as explain
from .questions.keys import KeyCheck as KeyCheck
from .questions.keys import check_key as check_key
from .questions.keys import quotient as quotient
from .questions.layout import positions as positions
from .questions.routes import best_moves as best_moves
from .questions.routes import distances as distances
from .questions.routes import distances_to_goal as distances_to_goal
from .questions.routes import farthest_states as farthest_states
from .questions.routes import optimal_solutions as optimal_solutions
from .questions.routes import optimal_subgraph as optimal_subgraph
from .questions.summary import Stats as Stats
from .questions.summary import stats as stats
from .questions.summary import to_frame as to_frame
from .questions.survey import Survey as Survey
from .questions.traps import dead_states as dead_states
from .questions.traps import fatal_moves as fatal_moves
from .questions.traps import required_states as required_states

__version__: str
