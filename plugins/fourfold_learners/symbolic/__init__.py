"""Hypotheses that a person can read: conjunctions, version spaces, decision trees and tables of counts."""
