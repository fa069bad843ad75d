"""Small problems whose truth is known, for the course's questions about learning itself."""

from fourfold_data.concepts.boolean import BooleanConcept, ConceptAccuracy, Literals, Products
from fourfold_data.concepts.conjunctions import Conjunction, FindS, PacBound
from fourfold_data.concepts.surface import BiasAndX, ErrorSurface, NoisyLine

__all__ = [
    "BiasAndX",
    "BooleanConcept",
    "ConceptAccuracy",
    "Conjunction",
    "ErrorSurface",
    "FindS",
    "Literals",
    "NoisyLine",
    "PacBound",
    "Products",
]
