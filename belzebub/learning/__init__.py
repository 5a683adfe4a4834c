"""Learn an evaluation from games, by logistic regression: Texel's method."""

from belzebub.learning.examples import Example, Examples, load
from belzebub.learning.features import material, squares
from belzebub.learning.model import Model, fit
from belzebub.learning.selfplay import generate

__all__ = ["Example", "Examples", "Model", "fit", "generate", "load", "material", "squares"]
