"""Fourfold: the learning-agent model, with all four parts swappable.

This is the whole public API, beside `fourfold.kernels` for compiled code.
"""

from fourfold import interrupts as _interrupts  # noqa: F401  (first, since the other imports take a while)
from fourfold.agent import Agent
from fourfold.api import resume, run
from fourfold.compiling import helper
from fourfold.component import Component, Context, State
from fourfold.contest import Advice, Candidate, Contest
from fourfold.errors import Diverged, FourfoldError, InputError, Outdated, RunError, require, suggest
from fourfold.exhibits import Exhibit, Picture, Plot, Replay, Series, Table
from fourfold.experience import (
    Clock,
    Experience,
    Schedule,
    ScheduledAmount,
    ScheduledProbability,
    ScheduledRate,
)
from fourfold.files import Source, read_text, write_text
from fourfold.hypothesis import Features, Hypothesis, ModelKernel
from fourfold.loop import loop
from fourfold.measure import Measure, Score
from fourfold.messages import Example, Exploration, Feedback, Lesson, Message, Problems, Trace
from fourfold.options import Count, NonNegative, Options, Positive, Probability, derived
from fourfold.plugins.hooks import hook
from fourfold.roles import Critic, LearningElement, PerformanceElement, ProblemGenerator
from fourfold.rows import Bools, Floats, Indices, Ints, Items, Rows
from fourfold.runs.folder import open_agent
from fourfold.runs.run import Run
from fourfold.scenario.scenario import Scenario
from fourfold.scenario.wire import LearnedAgent
from fourfold.task import Classification, History, Task
from fourfold.teaching import notebook as _notebook
from fourfold.teaching.explanation import Stepper, explain
from fourfold.terminal import remark, say, show
from fourfold.threads import in_threads

_notebook.attach()

__all__ = [
    "Advice",
    "Agent",
    "Bools",
    "Candidate",
    "Classification",
    "Clock",
    "Component",
    "Contest",
    "Context",
    "Count",
    "Critic",
    "Diverged",
    "Example",
    "Exhibit",
    "Experience",
    "Exploration",
    "Features",
    "Feedback",
    "Floats",
    "FourfoldError",
    "History",
    "Hypothesis",
    "Indices",
    "InputError",
    "Ints",
    "Items",
    "LearnedAgent",
    "LearningElement",
    "Lesson",
    "Measure",
    "Message",
    "ModelKernel",
    "NonNegative",
    "Options",
    "Outdated",
    "PerformanceElement",
    "Picture",
    "Plot",
    "Positive",
    "Probability",
    "ProblemGenerator",
    "Problems",
    "Replay",
    "Rows",
    "Run",
    "RunError",
    "Scenario",
    "Schedule",
    "ScheduledAmount",
    "ScheduledProbability",
    "ScheduledRate",
    "Score",
    "Series",
    "Source",
    "State",
    "Stepper",
    "Table",
    "Task",
    "Trace",
    "derived",
    "explain",
    "helper",
    "hook",
    "in_threads",
    "loop",
    "open_agent",
    "read_text",
    "remark",
    "require",
    "resume",
    "run",
    "say",
    "show",
    "suggest",
    "write_text",
]
