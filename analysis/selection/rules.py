"""The selection rules by name."""

from pqwh.analysis.selection.calibrated_rule import calibrated_rule
from pqwh.analysis.selection.paper_rule import paper_rule

RULES = {"calibrated": calibrated_rule, "paper": paper_rule}
